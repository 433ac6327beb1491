//! One unit's turn: all that it does on a tick besides moving.

use super::{Reader, Realm, Run};
use crate::unit::{Existence, Press};
use crate::{Aim, CarrierView, Intent, Phase, Refusal, Stage, Unit};
use madang_nav::Doors;
use madang_rules::{Attribute, Fixed, Moment, SkillId, Step, Tick, Ticks, UnitId};

impl Run<'_> {
    pub fn take_turn(&mut self, id: UnitId, intents: impl Iterator<Item = (Intent, Moment)>) -> Option<()> {
        self.run_own_timers(id);
        if self.unit(id)?.existence == Existence::Gone {
            return None;
        }
        // What ends on this tick ends first, so that a press on the tick of a stun's end is cast.
        self.run_buffs(id);
        self.carry_on_casting(id);
        self.retry_buffered(id);
        for (intent, stamp) in intents {
            let earliest = self.now - self.stage.rewind() - Ticks(1);
            self.intend(id, intent, stamp.clamp(earliest.into(), self.now.into()));
        }
        self.turn_aim(id);
        self.close_windows(id);
        let (rules, now) = (self.rules, self.now);
        self.unit_mut(id)?.regenerate(rules, id, now);
        self.age(id)
    }

    fn intend(&mut self, id: UnitId, intent: Intent, stamp: Moment) -> Option<()> {
        let (rules, stage, now) = (self.rules, self.stage, self.now);
        let on_map = |aim| match aim {
            Aim::At(point) => Aim::At(stage.clamp(point)),
            Aim::Unit(target, point) => Aim::Unit(target, stage.clamp(point)),
            _ => aim,
        };
        let unit = self.unit_mut(id)?;
        match intent {
            Intent::Walk(heading) => {
                unit.view.motion.walk();
                unit.turn(heading);
                self.set_off(id)
            }
            Intent::Stop => {
                unit.view.motion.stop();
                unit.course = None;
                Some(())
            }
            Intent::Go(way) => {
                unit.view.motion.go(way);
                unit.course = None;
                self.set_off(id)
            }
            Intent::Face(heading) => {
                unit.view.motion.stop();
                unit.turn(heading);
                Some(())
            }
            Intent::Pace(pace) => {
                unit.pace = pace;
                Some(())
            }
            Intent::Cast(skill, aim) => {
                let is_in_time =
                    |stamp| unit.skill(skill).is_some_and(|slot| slot.open_step(stamp).is_some());
                // Pressing again too late must not cost a combo the press that came in time.
                if unit.buffered.is_some_and(|press| press.skill == skill && is_in_time(press.stamp))
                    && !is_in_time(stamp)
                {
                    return None;
                }
                let until = now + rules.tick_rate.ticks_in(rules.game.input_buffer.0);
                self.press(id, Press { skill, aim: on_map(aim), stamp, released: false, until }, false)
            }
            Intent::Release(skill) => {
                unit.buffered
                    .iter_mut()
                    .filter(|press| press.skill == skill)
                    .for_each(|press| press.released = true);
                let casting = unit.casting.as_mut().filter(|casting| casting.skill == skill)?;
                casting.released.get_or_insert(stamp);
                self.carry_on_casting(id)
            }
            Intent::Aim(aim) => self.steer(id, on_map(aim)),
            Intent::Cancel => {
                unit.buffered = None;
                self.interrupt(id, 0)
            }
        }
    }

    /// Ends a cast that walking cancels, if the unit's new course is to walk.
    fn set_off(&mut self, id: UnitId) -> Option<()> {
        let unit = self.unit(id).filter(|unit| unit.view.motion.walking)?;
        unit.casting.filter(|casting| casting.step(self.rules).walk_cancels)?;
        self.interrupt(id, 0)
    }
}

impl Unit {
    /// Makes `tick` for this unit alone, as far as its own client can know it, given the intents that apply on it,
    /// each with its stamp. The missiles and areas that it makes are added to `launched`, before their first move.
    pub fn foresee(
        &mut self,
        stage: &Stage,
        doors: &Doors,
        (id, tick): (UnitId, Tick),
        intents: impl Iterator<Item = (Intent, Moment)>,
        launched: &mut Vec<CarrierView>,
    ) {
        let mut intents = intents.peekable();
        if self.wake <= tick || intents.peek().is_some() {
            Run::new(stage, tick, Realm::Own { id, unit: self, doors, launched, spent: 0 })
                .take_turn(id, intents);
            self.settle(stage.rules(), id, tick);
        }
        self.view.advance_among(stage, doors);
    }

    /// The step that a press of `skill` would cast on the tick after `tick`, whatever it is aimed at.
    pub fn can_cast<'a>(
        &self,
        stage: &'a Stage,
        (id, tick): (UnitId, Tick),
        skill: SkillId,
    ) -> Result<&'a Step, Refusal> {
        let reader = Reader::own(stage, tick.next(), id, self, &Doors::OPEN);
        let ends = self
            .casting
            .is_some_and(|casting| casting.phase == Phase::Recovery && casting.until <= tick.next());
        let (_, step) = reader.judge_press(id, skill, tick.next().into(), ends)?;
        Ok(stage.rules().skills[skill].step(step))
    }

    /// Whether nothing but the cast that is under way keeps it from pressing `skill`.
    pub fn could_cast_when_free(&self, stage: &Stage, (id, tick): (UnitId, Tick), skill: SkillId) -> bool {
        Reader::own(stage, tick.next(), id, self, &Doors::OPEN)
            .judge_press(id, skill, tick.next().into(), true)
            .is_ok()
    }

    /// What a formula would read of this unit after `tick`, as far as its own client can know it.
    pub fn attribute(
        &self,
        stage: &Stage,
        (id, tick): (UnitId, Tick),
        attribute: Attribute,
    ) -> Option<Fixed> {
        let scope = super::Scope::around(super::Cast::innate(id), id, self);
        Reader::own(stage, tick, id, self, &Doors::OPEN).attribute(id, self, attribute, &scope)
    }

    /// The unit that a press of `skill` on the tick after `tick` is bound to aim at, by an earlier step's mark.
    pub fn marked(&self, stage: &Stage, (id, tick): (UnitId, Tick), skill: SkillId) -> Option<UnitId> {
        let slot = self.skill(skill)?;
        let step = stage.rules().skills[skill].step(slot.open_step(tick.into())?);
        let cast = super::Cast { caster: id, skill: Some(skill), began: slot.combo?.began, rank: slot.rank };
        match self.recall(cast, step.marked?)? {
            crate::unit::Value::Unit(target) => Some(target),
            _ => None,
        }
    }
}
