//! What the world really was on recent ticks, and what a client should therefore see.

use madang_client::Client;
use madang_nav::Doors;
use madang_rules::{Point, Tick, UnitId};
use madang_sim::{CarrierId, CarrierView, Side, UnitView, World};
use madang_zone::SECTOR;
use std::collections::VecDeque;

/// More than a client can be behind and still be sent anything.
const TICKS_KEPT: usize = 4096;

#[derive(Debug)]
struct Snapshot {
    tick: Tick,
    units: Vec<(UnitId, UnitView)>,
    carriers: Vec<(CarrierId, CarrierView, Option<Side>)>,
    doors: Doors,
}

#[derive(Debug, Default)]
pub(crate) struct Truth(VecDeque<Snapshot>);

impl Truth {
    pub fn record(&mut self, world: &World) {
        self.0.truncate(TICKS_KEPT);
        self.0.push_front(Snapshot {
            tick: world.tick(),
            units: world.units().map(|(id, unit)| (id, unit.view.clone())).collect(),
            carriers: world.carriers().map(|(id, view, hidden_with)| (id, *view, hidden_with)).collect(),
            doors: world.doors().clone(),
        });
    }

    /// Works out the view from the rule alone, with none of the zone's code.
    pub fn assert_seen_by(&self, client: &Client, tick: Tick, seed: u64) {
        let Snapshot { units, carriers, doors, .. } = &self.0[self.0[0].tick.since(tick).0 as usize];
        let (_, own) = units.iter().find(|(id, _)| Some(*id) == client.unit()).expect("a player has a unit");
        let sector = |point: Point| [point.x, point.z].map(|at| at.0 / SECTOR.0);
        let is_told = |point: Point, hidden_with: Option<Side>| {
            sector(point)
                .iter()
                .zip(sector(own.motion.position))
                .all(|(theirs, ours)| theirs.abs_diff(ours) <= 1)
                && hidden_with.is_none_or(|side| side == own.side)
        };

        let told = units.iter().filter(|(_, view)| is_told(view.motion.position, view.hidden_with()));
        let mut seen: Vec<_> = client.units().map(|(id, seen)| (id, seen.view())).collect();
        seen.sort_by_key(|&(id, _)| id);
        assert_eq!(
            seen,
            told.map(|(id, view)| (*id, view)).collect::<Vec<_>>(),
            "wrong units on {tick:?}, with seed {seed}"
        );

        let told = carriers.iter().filter(|(_, view, hidden_with)| is_told(view.position, *hidden_with));
        let mut seen: Vec<_> = client.carriers().collect();
        seen.sort_by_key(|&(id, _)| id);
        assert_eq!(
            seen,
            told.map(|(id, view, _)| (*id, view)).collect::<Vec<_>>(),
            "wrong carriers on {tick:?}, with seed {seed}"
        );
        assert_eq!(client.doors(), doors, "wrong doors on {tick:?}, with seed {seed}");
    }
}
