//! What the world really was on recent ticks, and what a client should therefore see.

use madang_client::Client;
use madang_rules::{Tick, UnitId};
use madang_sim::{UnitView, World};
use madang_zone::SECTOR;
use std::collections::VecDeque;

/// More than a client can be behind and still be sent anything.
const TICKS_KEPT: usize = 4096;

#[derive(Debug, Default)]
pub(crate) struct Truth(VecDeque<(Tick, Vec<(UnitId, UnitView)>)>);

impl Truth {
    pub fn record(&mut self, world: &World) {
        self.0.truncate(TICKS_KEPT);
        self.0.push_front((world.tick(), world.units().map(|(id, unit)| (id, unit.view)).collect()));
    }

    /// Works out the view from the rule alone, with none of the zone's code.
    pub fn assert_seen_by(&self, client: &Client, tick: Tick, seed: u64) {
        let (_, units) = &self.0[self.0[0].0.since(tick).0 as usize];
        let sector =
            |view: &UnitView| [view.motion.position.x, view.motion.position.z].map(|at| at.0 / SECTOR.0);
        let (_, own) = units.iter().find(|(id, _)| Some(*id) == client.unit()).expect("a player has a unit");
        let near = |view: &UnitView| {
            sector(view).iter().zip(sector(own)).all(|(theirs, ours)| theirs.abs_diff(ours) <= 1)
        };
        let expected: Vec<_> = units.iter().copied().filter(|(_, view)| near(view)).collect();
        let mut seen: Vec<_> = client.units().map(|(id, seen)| (id, *seen.view())).collect();
        seen.sort_by_key(|&(id, _)| id);
        assert_eq!(seen, expected, "a wrong view of {tick:?}, with seed {seed}");
    }
}
