//! The channels by which a world is told to its viewers, each encoded once for all of them.
//!
//! Each sector has a public channel, and a hidden one for each side that hides something there. The zone has one
//! more, for its doors.

mod channel;
mod messages;
mod surprises;

use crate::sectors::{Sector, Sectors};
use channel::Channel;
use madang_nav::Doors;
use madang_protocol::{Checksum, Lane, Slot};
use madang_rules::{Tick, UnitId};
use madang_sim::{CarrierId, CarrierView, Side, Stage, UnitView};
use messages::Shared;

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
struct SectorChannels {
    public: Channel,
    hidden: Vec<(Side, Channel)>,
    /// The tick message of the viewers in this sector, and the public channel's keyframe.
    tick: Shared,
    keyframe: Shared,
}

/// Every sector's channels.
#[derive(Debug)]
struct Grid {
    by_sector: Vec<SectorChannels>,
    /// How many hidden channels there are. With none, no viewer need look for any.
    hidden: usize,
}

impl Grid {
    /// A hidden channel exists from when it is first needed until it is empty again.
    #[inline]
    fn channel(&mut self, home: Home) -> &mut Channel {
        let SectorChannels { public, hidden, .. } = &mut self.by_sector[home.sector.index()];
        let Some((side, lane)) = home.hidden_with.zip(public.lane.hidden()) else { return public };
        let at = hidden.iter().position(|(own, _)| *own == side).unwrap_or_else(|| {
            hidden.push((side, Channel::new(lane)));
            self.hidden += 1;
            hidden.len() - 1
        });
        &mut hidden[at].1
    }

    fn hidden(&self, sector: Sector, side: Side) -> Option<&Channel> {
        self.by_sector[sector.index()].hidden.iter().find(|(own, _)| *own == side).map(|(_, channel)| channel)
    }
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
    checksum: Checksum,
}

impl Channels {
    pub fn new(stage: &Stage) -> Self {
        let sectors = Sectors::new(stage.grid());
        let by_sector = sectors.all().map(|sector| SectorChannels {
            public: Channel::new(sectors.lane(sector)),
            hidden: Vec::new(),
            tick: Shared::default(),
            keyframe: Shared::default(),
        });
        Self {
            sectors,
            grid: Grid { by_sector: by_sector.collect(), hidden: 0 },
            zone: Channel::new(Lane::ZONE),
            units: Vec::new(),
            carriers: Vec::new(),
            doors: Doors::OPEN,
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
        self.grid.hidden = 0;
        for SectorChannels { public, hidden, .. } in &mut self.grid.by_sector {
            public.frame.clear();
            hidden.retain(|(_, channel)| !channel.is_empty());
            hidden.iter_mut().for_each(|(_, channel)| channel.frame.clear());
            self.grid.hidden += hidden.len();
        }
    }
}
