//! Checking a unit that came from a file or over the network.

use super::{Aimed, Unit, Value};
use crate::{Aim, Stage};
use madang_rules::{Moment, Tick, UnitId, limits};

impl Unit {
    /// The unit `id` as it was after `tick`, ready to be stepped, if it could occur on `stage`.
    pub fn admit(mut self, stage: &Stage, id: UnitId, tick: Tick) -> Option<Self> {
        self.is_sound(stage).then(|| {
            self.restat(stage.rules());
            self.wake = self.next_wake(stage.rules(), id, tick);
            self
        })
    }

    /// Only what could make a step panic or run long is judged: ids, places, sizes and times.
    fn is_sound(&self, stage: &Stage) -> bool {
        let rules = stage.rules();
        let is_time = |tick: Tick| tick.0 <= 2 * Tick::MAX.0;
        let is_moment = |moment: Moment| moment.0 >= 0 && is_time(moment.floor());
        let is_step =
            |skill, step: u8| rules.skills.get(skill).is_some_and(|def| usize::from(step) <= def.combo.len());
        let is_aimed = |aimed: Aimed| aimed.point.is_none_or(|point| stage.grid().contains(point));
        let skills = self.skills.iter().all(|slot| {
            let combo = slot.combo.is_none_or(|combo| is_step(slot.skill, combo.done));
            let window =
                slot.window().is_none_or(|(step, closes)| is_step(slot.skill, step) && is_moment(closes));
            is_step(slot.skill, 0) && is_time(slot.full_at) && combo && window
        });
        let casting = self.casting.is_none_or(|casting| {
            is_step(casting.skill, casting.step)
                && [casting.until, casting.since.0].into_iter().all(is_time)
                && [casting.since.1].into_iter().chain(casting.released).all(is_moment)
                && is_aimed(casting.aim)
                && is_aimed(casting.wanted)
        });
        let buffered = self.buffered.is_none_or(|press| {
            is_moment(press.stamp)
                && !matches!(press.aim, Aim::At(at) | Aim::Unit(_, at) if !stage.grid().contains(at))
        });
        let buffs = self.buffs.iter().all(|held| {
            rules.names.has(held.buff)
                && held.cast.is_sound(rules)
                && held.until.is_none_or(is_time)
                && held.stacks > 0
        });
        let mut values = self.memories.iter().flat_map(|memory| &memory.values);
        stage.admits(&self.view)
            && self.resources.len() == rules.game.resources.0.len()
            && self.skills.len() <= limits::UNIT_SKILLS
            && self.buffs.len() <= limits::UNIT_BUFFS
            && self.buffs.is_sorted_by(|a, b| a.serial < b.serial)
            && self.timers.len() <= limits::UNIT_TIMERS.into()
            && (skills && casting && buffered && buffs)
            && self.timers.iter().chain(self.landing.as_deref()).all(|timer| timer.is_sound(stage))
            && !values
                .any(|(_, value)| matches!(value, Value::Place(point) if !stage.grid().contains(*point)))
    }
}
