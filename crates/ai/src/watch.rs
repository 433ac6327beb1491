//! Which parts of the map a player could see, and who sleeps in the others.

use madang_nav::Grid;
use madang_rules::{Length, Point, Tick, Ticks, UnitId, limits};
use madang_sim::World;
use rustc_hash::FxHashSet;

#[derive(Debug)]
pub(crate) struct Watch {
    /// Units keep their sector and the eight around it awake, as far as a client sees.
    pub players: FxHashSet<UnitId>,
    pub others: Vec<UnitId>,
    columns: usize,
    sectors: Vec<Sector>,
    looked: Option<Tick>,
}

#[derive(Clone, Debug, Default)]
struct Sector {
    /// The latest look that found it watched, and the latest that found a watcher in it.
    watched: Option<Tick>,
    occupied: Option<Tick>,
    sleepers: Vec<UnitId>,
}

fn line(coordinate: Length) -> usize {
    (coordinate.0 / limits::REACH.0) as usize
}

impl Watch {
    pub fn new(grid: &Grid) -> Self {
        let [columns, rows] = [grid.width(), grid.height()].map(|side| line(Length::metres(side as i32)) + 1);
        let (players, others, looked) = Default::default();
        Self { players, others, columns, sectors: vec![Sector::default(); columns * rows], looked }
    }

    pub fn sector(&self, at: Point) -> usize {
        line(at.z) * self.columns + line(at.x)
    }

    /// Finds what is watched now, and hands over those who sleep there.
    pub fn look(&mut self, world: &World, mut wake: impl FnMut(UnitId)) {
        let (now, columns, rows) = (Some(world.tick()), self.columns, self.sectors.len() / self.columns);
        self.looked = now;
        for unit in self.players.iter().chain(&self.others).filter_map(|&id| world.unit(id)) {
            let (x, z) = (line(unit.position().x), line(unit.position().z));
            if std::mem::replace(&mut self.sectors[z * columns + x].occupied, now) == now {
                continue;
            }
            for row in z.saturating_sub(1)..rows.min(z + 2) {
                for sector in &mut self.sectors[row * columns..][x.saturating_sub(1)..columns.min(x + 2)] {
                    sector.watched = now;
                    sector.sleepers.drain(..).for_each(&mut wake);
                }
            }
        }
    }

    pub fn is_older_than(&self, span: Ticks, now: Tick) -> bool {
        self.looked.is_none_or(|looked| now.since(looked) >= span)
    }

    pub fn is_watched(&self, sector: usize) -> bool {
        self.sectors[sector].watched == self.looked
    }

    pub fn put_to_bed(&mut self, world: &World, id: UnitId, sector: usize) {
        let sleepers = &mut self.sectors[sector].sleepers;
        // Some may have left the world in their sleep.
        if sleepers.len() == sleepers.capacity() {
            sleepers.retain(|&id| world.unit(id).is_some());
            sleepers.reserve(sleepers.len());
        }
        sleepers.push(id);
    }

    /// For the world's present map, with no one asleep.
    pub fn start_over(&mut self, world: &World) {
        let old = std::mem::replace(self, Self::new(world.stage().grid()));
        (self.players, self.others) = (old.players, old.others);
        self.players.retain(|&id| world.unit(id).is_some());
    }
}
