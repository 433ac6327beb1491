//! What the minds of one zone share.

use crate::Musing;
use crate::rings::Rings;
use crate::squads::Squads;
use madang_nav::Doors;
use madang_nav::path::Planner;
use madang_rules::{Length, Point, UnitId};
use madang_sim::Stage;

/// The map as prepared for paths, and all that minds tell each other.
#[derive(Debug)]
pub struct Commons {
    pub(crate) planner: Planner,
    /// How often the doors have changed.
    pub(crate) door_changes: u32,
    pub(crate) rings: Rings,
    pub(crate) squads: Squads,
    /// Calls for help that have yet to be delivered.
    pub(crate) calls: Vec<Call>,
    pub(crate) players: usize,
    /// `None` unless minds are to explain themselves.
    pub(crate) musings: Option<Vec<Musing>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub caller: UnitId,
    pub radius: Length,
    pub enemy: (UnitId, Point),
}

impl Commons {
    /// For minds on `stage`.
    pub fn new(stage: &Stage) -> Self {
        let (door_changes, rings, squads, calls, players, musings) = Default::default();
        Self { planner: Planner::new(stage.grid()), door_changes, rings, squads, calls, players, musings }
    }

    pub(crate) fn set_doors(&mut self, doors: &Doors) {
        self.door_changes = self.door_changes.wrapping_add(self.planner.set_doors(doors).into());
    }
}
