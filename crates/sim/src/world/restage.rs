//! Going on with other rules or another map.

use super::World;
use super::state::{key, unit_id};
use crate::unit::Existence;
use crate::{SkillSlot, Stage, Unit};
use madang_nav::Grid;
use madang_rules::{Fixed, Length, Point, Rules, Tick};
use std::sync::Arc;

impl World {
    /// Goes on with `stage`, in which every name of the present rules must have kept its id, and the tick rate its
    /// value.
    ///
    /// Units keep their places, resources, cooldowns and buffs. What was in flight or under way ends, since the
    /// effects that it would run are no more; an area first runs its `on_exit`.
    /// A unit that no longer fits is moved, or removed if it fits nowhere.
    pub fn restage(&mut self, stage: Arc<Stage>) {
        let old = self.stage.clone();
        let is_same_map = old.grid() == stage.grid() && old.landmarks() == stage.landmarks();
        let doors =
            if is_same_map { self.state.doors.clone() } else { stage.grid().doors_at_start().clone() };
        let refit = |unit: &Unit, at: Point| {
            let (body, anywhere) =
                (stage.rules().body(unit.view.kind), Length::metres(2 * Grid::SIDE_MAX as i32));
            if stage.grid().fits(at, body) {
                Some(at)
            } else {
                stage.grid().nearest_place(at, body, anywhere, &doors)
            }
        };
        for key in self.state.carriers.iter().map(|(key, _)| key).collect::<Vec<_>>() {
            let Some(mut carrier) = self.state.carriers.remove(key) else { continue };
            self.command(|run| run.empty(&mut carrier));
        }
        let mut places = Vec::new();
        for id in self.units().map(|(id, _)| id).collect::<Vec<_>>() {
            self.command(|run| run.halt(id));
            let entry =
                self.state.entry(id).filter(|entry| is_same_map || entry.spawn.is_none() || entry.unit.held);
            match entry.and_then(|entry| {
                refit(&entry.unit, entry.unit.position()).zip(refit(&entry.unit, entry.home))
            }) {
                Some((at, home)) => places.push((id, at, home)),
                None => self.despawn(id),
            }
        }
        self.drop_what_is_over();

        self.state.history.clear();
        places.retain(|&(id, at, home)| {
            let Some(entry) = self.state.units.get_mut(key(id)) else { return false };
            (entry.unit.view.motion.position, entry.home, entry.carriers, entry.timers) = (at, home, 0, 0);
            entry.unit.adopt(old.rules(), stage.rules());
            self.state.history.plant(id, at);
            true
        });
        self.state.doors = doors;
        self.state.reindex(&stage);
        self.stage = stage;
        self.renew_innate_buffs(places.into_iter().map(|(id, ..)| id));
        if !is_same_map {
            self.populate();
        }
    }

    fn drop_what_is_over(&mut self) {
        let state = &mut self.state;
        let gone = state.units.iter().filter(|(_, entry)| entry.unit.existence == Existence::Gone);
        gone.map(|(key, _)| unit_id(key)).collect::<Vec<_>>().into_iter().for_each(|id| state.remove(id));
        state
            .carriers
            .iter()
            .map(|(key, _)| key)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|key| _ = state.carriers.remove(key));
        state.timers.clear();
        // Clients start afresh, and no step can be foreseen from a unit of the old rules.
        state.before.clear();
        state.happenings.clear();
    }
}

impl Unit {
    /// Follows the changes to its definition. Its innate buffs go, to be worked out anew.
    fn adopt(&mut self, old: &Rules, new: &Rules) {
        let (before, after) = (&old.units[self.view.kind].skills, &new.units[self.view.kind].skills);
        let is_dropped = |slot: &SkillSlot| {
            before.iter().any(|known| known.skill == slot.skill)
                && after.iter().all(|known| known.skill != slot.skill)
        };
        self.skills.retain(|slot| !is_dropped(slot));
        for known in after.iter().filter(|known| !before.contains(known)) {
            let (rank, has_room) =
                (known.rank.count() as u8, self.skills.len() < madang_rules::limits::UNIT_SKILLS);
            match self.slot_mut(known.skill) {
                Some(slot) => slot.rank = rank,
                None => self.skills.extend(has_room.then(|| SkillSlot::new(known.skill, rank))),
            }
        }
        self.skills.iter_mut().for_each(|slot| slot.combo = None);
        let is_innate = |buff, skill: Option<_>| match skill {
            Some(skill) => old.skills[skill].passive == Some(buff),
            None => old.units[self.view.kind].buffs.contains(&buff),
        };
        self.buffs.retain(|held| !(held.cast.began == Tick(0) && is_innate(held.buff, held.cast.skill)));
        // A new resource is full, as far as the unit can hold it.
        self.resources.resize(new.game.resources.0.len(), Fixed::MAX);
        self.timers.clear();
        self.memories.iter_mut().for_each(|memory| {
            memory.values.retain(|(_, value)| !matches!(value, crate::unit::Value::Place(_)))
        });
    }
}
