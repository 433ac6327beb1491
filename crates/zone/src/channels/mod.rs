//! The channels by which a world is told to its viewers, each encoded once for all of them.
//!
//! Each sector has a public channel, and a hidden one for each side that hides something there. The zone has one
//! more, for its doors.

mod channel;
mod grid;
mod messages;
mod surprises;

use crate::sectors::{Sector, Sectors};
use channel::Channel;
use grid::Grid;
use madang_nav::Doors;
use madang_protocol::{Checksum, Lane, Slot};
use madang_rules::{Tick, UnitId};
use madang_sim::{CarrierId, CarrierView, Side, Stage, UnitView};

/// A sector's public channel, or the hidden one of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Home {
    sector: Sector,
    hidden_with: Option<Side>,
}

/// What the viewers of something believe.
#[derive(Clone, Debug)]
struct Shadow<I, V> {
    id: I,
    view: V,
    home: Home,
    slot: Slot,
}

#[derive(Debug)]
pub(crate) struct Channels {
    sectors: Sectors,
    grid: Grid,
    zone: Channel,
    // The shadows, by index.
    units: Vec<Option<Shadow<UnitId, UnitView>>>,
    carriers: Vec<Option<(Shadow<CarrierId, CarrierView>, Tick)>>,
    doors: Doors,
    /// Until the first tick is recorded, even units at rest are news.
    is_new: bool,
    checksum: Checksum,
}

impl Channels {
    pub fn new(stage: &Stage) -> Self {
        let sectors = Sectors::new(stage.grid());
        Self {
            sectors,
            grid: Grid::new(sectors),
            zone: Channel::new(Lane::ZONE),
            units: Vec::new(),
            carriers: Vec::new(),
            doors: Doors::OPEN,
            is_new: true,
            checksum: Checksum::default(),
        }
    }

    /// Where the unit's player looks from, and for which side, from the first tick after its spawning.
    #[inline]
    pub fn viewpoint(&self, unit: UnitId) -> Option<(Sector, Side)> {
        let shadow = self.units.get(usize::from(unit.index))?.as_ref()?;
        Some((shadow.home.sector, shadow.view.side))
    }

    pub fn clear_frames(&mut self) {
        self.zone.frame.clear();
        self.grid.clear_frames();
    }
}
