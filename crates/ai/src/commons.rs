//! What the minds of one zone share.

use crate::Musing;
use crate::rings::Rings;
use crate::squads::{Sighting, Squads};
use madang_nav::Doors;
use madang_nav::path::Planner;
use madang_rules::{Length, Point, Rules, Tick, UnitId};
use madang_sim::{Side, Stage};
use rustc_hash::FxHashMap;

/// The map as prepared for paths, and all that minds tell each other.
#[derive(Debug)]
pub struct Commons {
    pub(crate) planner: Planner,
    /// With every door open, if the map has any.
    pub(crate) unbarred: Option<Planner>,
    /// How often the doors have changed.
    pub(crate) door_changes: u32,
    pub(crate) rings: Rings,
    pub(crate) squads: Squads,
    /// Calls for help that have yet to be delivered.
    pub(crate) calls: Vec<Call>,
    /// For this tick, the enemies of a side within some reach of a square, by its middle.
    pub(crate) enemies: FxHashMap<(Side, Point, Length), Vec<UnitId>>,
    pub(crate) players: usize,
    /// `None` unless minds are to explain themselves.
    pub(crate) musings: Option<Vec<Musing>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub caller: UnitId,
    pub from: Point,
    pub radius: Length,
    pub sighting: Sighting,
}

/// A path that a unit needs from where it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub goal: Point,
    pub through_doors: bool,
}

impl Commons {
    /// For minds on `stage`.
    pub fn new(stage: &Stage) -> Self {
        let mut unbarred = (stage.grid().door_count() > 0).then(|| Planner::new(stage.grid()));
        unbarred.iter_mut().for_each(|planner| _ = planner.set_doors(&Doors::OPEN));
        let (door_changes, rings, squads, calls, enemies, players, musings) = Default::default();
        Self {
            planner: Planner::new(stage.grid()),
            unbarred,
            door_changes,
            rings,
            squads,
            calls,
            enemies,
            players,
            musings,
        }
    }

    pub(crate) fn set_doors(&mut self, doors: &Doors) {
        self.door_changes = self.door_changes.wrapping_add(self.planner.set_doors(doors).into());
    }

    pub(crate) fn planner_for(&mut self, search: Search) -> &mut Planner {
        self.unbarred.as_mut().filter(|_| search.through_doors).unwrap_or(&mut self.planner)
    }

    pub(crate) fn planners(&mut self) -> impl Iterator<Item = &mut Planner> {
        std::iter::once(&mut self.planner).chain(&mut self.unbarred)
    }

    /// Gives up the unit's search, if it has one.
    pub(crate) fn cancel(&mut self, id: UnitId) {
        self.planners().for_each(|planner| planner.cancel(id.index.into()));
    }

    /// Forgets what held only for the thoughts of this tick.
    pub(crate) fn tidy(&mut self, now: Tick, rules: &Rules) {
        self.calls.clear();
        self.enemies.clear();
        self.rings.tidy(now, rules);
    }
}
