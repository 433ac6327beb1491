//! Finding the nearest few, at a cost that stays bounded in a horde.

use super::Thinking;
use crate::Surroundings;
use madang_rules::{Length, Point, UnitId};
use madang_sim::UnitView;
use smallvec::SmallVec;

/// With more others than this within reach, a unit is in a horde.
const HORDE: usize = 64;
/// In a horde, those of one side in a square of this side share their list of enemies.
const SQUARE: Length = Length::metres(8);

/// Units with the squares of their distances, the nearest first.
pub(super) type Nearest<'a> = SmallVec<[(i64, UnitId, &'a UnitView); 8]>;

impl<'a, S: Surroundings> Thinking<'a, S> {
    /// The nearest `count` others within `reach` that are `wanted`. In a horde, it is the nearest of some.
    pub(super) fn neighbours(
        &self,
        reach: Length,
        count: usize,
        wanted: impl Fn(&UnitView) -> bool,
    ) -> Nearest<'a> {
        self.nearest(self.world.near(self.at, reach).take(HORDE), reach, count, |_, view| wanted(view))
    }

    /// The nearest `count` enemies within `reach` that are `wanted`, however many allies there are.
    pub(super) fn nearest_enemies(
        &mut self,
        reach: Length,
        count: usize,
        wanted: impl Fn(&Self, UnitId, &UnitView) -> bool,
    ) -> Nearest<'a> {
        let (world, mut around) = (self.world, self.world.near(self.at, reach));
        let is_wanted =
            |thinking: &Self, id, view: &UnitView| thinking.is_enemy(view) && wanted(thinking, id, view);
        let found =
            self.nearest(around.by_ref().take(HORDE), reach, count, |id, view| is_wanted(self, id, view));
        if around.next().is_none() {
            return found;
        }
        let middle = |at: Length| Length(at.0 / SQUARE.0 * SQUARE.0 + SQUARE.0 / 2);
        let key = (self.unit.view.side, Point { x: middle(self.at.x), z: middle(self.at.z) }, reach);
        if !self.commons.enemies.contains_key(&key) {
            let enemies = world.near(key.1, reach + SQUARE).filter(|(_, view)| self.is_enemy(view));
            let enemies = enemies.map(|(id, _)| id).collect();
            self.commons.enemies.insert(key, enemies);
        }
        let enemies = self.commons.enemies[&key].iter().filter_map(|&id| Some((id, world.view(id)?)));
        self.nearest(enemies, reach, count, |id, view| is_wanted(self, id, view))
    }

    /// Only those count that live and do not hide.
    fn nearest(
        &self,
        among: impl Iterator<Item = (UnitId, &'a UnitView)>,
        reach: Length,
        count: usize,
        wanted: impl Fn(UnitId, &UnitView) -> bool,
    ) -> Nearest<'a> {
        let mut found = Nearest::new();
        for (id, view) in among {
            let apart = view.motion.position.distance_squared(self.at);
            let shows = || view.status.alive && !view.is_hidden_from(self.unit.view.side);
            if id != self.id && apart <= reach.squared() && wanted(id, view) && shows() {
                let rank = found.partition_point(|&(other, rival, _)| (other, rival) < (apart, id));
                found.insert(rank, (apart, id, view));
                found.truncate(count);
            }
        }
        found
    }
}
