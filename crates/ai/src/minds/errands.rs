//! Sending a group of units somewhere.

use super::Minds;
use crate::Mind;
use crate::mind::Errand;
use madang_rules::{Heading, Length, Point, UnitId};
use madang_sim::World;

/// The golden angle in 65,536ths of a turn. Points that turn by it, as a sunflower's seeds do, fill a disc evenly.
const GOLDEN_ANGLE: usize = 25_033;
/// How many seeds are tried for each unit. Those beyond a wall are passed over.
const TRIES: usize = 4;

impl Minds {
    /// Has `units` walk to `goal`, or as near as each can get, and stand around it. They share one search, and their
    /// behaviours wait until they are there. Players' units are left out.
    pub fn send(&mut self, world: &World, units: &[UnitId], goal: Point) {
        let (stage, mut seeds) = (self.stage.clone(), 0..TRIES * units.len());
        self.commons.set_doors(world.doors());
        for (id, unit) in
            units.iter().filter_map(|&id| Some((id, world.unit(id).filter(|unit| !unit.is_held())?)))
        {
            self.seat(world, id, None);
            if self.roster.get(id).is_none() {
                self.roster.insert(id, Mind::new(None, unit, self.random.u64(..)), None);
            }
            let (body, planner) = (stage.rules().body(unit.view.kind), &mut self.commons.planner);
            let middle = planner.nearest_reachable(body, unit.position(), stage.clamp(goal));
            let seed = |index: usize| {
                let out = Length((index as i64 * 3 * body.radius.squared()).isqrt() as i32);
                middle + Heading((index * GOLDEN_ANGLE / 256) as u8).step(out)
            };
            let spot = seeds.by_ref().map(seed).find(|&spot| planner.is_clear(body, middle, spot));
            self.roster.get_mut(id).into_iter().for_each(|seat| {
                seat.mind.send(Errand { goal: middle, spot: spot.unwrap_or(middle), lively: world.tick() })
            });
            self.roster.hurry(id);
        }
    }
}
