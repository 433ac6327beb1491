//! The life of a cast: press, wind-up, hold, going off, channel and recovery.
//!
//! Any list of effects may kill or interrupt its own caster. So each phase is entered before its effects run, and
//! the cast is read afresh after them.

use super::aiming::prevents;
use super::buffs::Lasting;
use super::triggers::Stimulus;
use super::{Cast, Run, Scope};
use crate::unit::{Casting, Press};
use crate::{Ending, Happening, Phase, Refusal};
use madang_rules::reflect::Pairs;
use madang_rules::*;

impl Run<'_> {
    pub(super) fn retry_buffered(&mut self, id: UnitId) -> Option<()> {
        let press = self.unit_mut(id)?.buffered.take()?;
        self.press(id, press, true)
    }

    /// Casts, buffers or refuses a press. One that has `waited` is timed from now.
    pub(super) fn press(&mut self, id: UnitId, press: Press, waited: bool) -> Option<()> {
        if self.switch_off(id, press.skill).is_some() {
            return Some(());
        }
        let reader = self.reader();
        let judged = reader.judge_press(id, press.skill, press.stamp, false).and_then(|(scope, step)| {
            Ok((
                scope,
                step,
                reader.resolve_aim(self.rules.skills[press.skill].step(step), press.aim, &scope)?,
            ))
        });
        let (scope, step, aim) = match judged {
            Ok(judged) => judged,
            Err(why) => return self.refuse(id, press, why),
        };
        let stamp = if waited { self.now.into() } else { press.stamp };
        let casting = Casting {
            skill: press.skill,
            rank: scope.cast.rank,
            began: scope.cast.began,
            step,
            phase: Phase::WindUp,
            since: (self.now, stamp),
            until: self.now,
            released: press.released.then_some(stamp),
            held: Fixed::ZERO,
            pulse: None,
            pulses: 0,
            aim,
            wanted: aim,
            moving: Fixed::ONE,
        };
        self.begin(id, casting)
    }

    fn refuse(&mut self, id: UnitId, press: Press, why: Refusal) -> Option<()> {
        if why.may_pass() && self.now < press.until {
            self.unit_mut(id)?.buffered = Some(press);
        } else {
            self.note(Happening::Refused { unit: id, skill: press.skill, why });
        }
        None
    }

    fn switch_off(&mut self, id: UnitId, skill: SkillId) -> Option<()> {
        let unit = self.living(id)?;
        let held = unit.switch(self.rules, skill)?;
        let (serial, scope, now) = (held.serial, Scope::around(held.cast, id, unit), self.now);
        self.unit_mut(id)?.slot_mut(skill).filter(|slot| slot.pressed < now)?.pressed = now;
        self.end_buff(id, serial, Ending::Removed, &scope);
        Some(())
    }

    fn begin(&mut self, id: UnitId, mut casting: Casting) -> Option<()> {
        let (def, step) = (&self.rules.skills[casting.skill], casting.step(self.rules));
        let overlaps = def.while_casting == WhileCasting::Overlap;
        if !overlaps {
            self.cancel(id, 0);
            self.living(id)?;
        }
        let scope = self.scope_of(id, &casting)?;
        casting.until = self.now + self.ticks(&step.wind_up, &scope).unwrap_or_default();
        casting.moving = self.number(&step.moving, &scope).unwrap_or(Fixed::ONE);
        self.pay(id, &step.cost, &scope);
        self.note_press(id, &casting, &scope);
        self.note(Happening::Cast { unit: id, skill: casting.skill, step: casting.step });

        let unit = self.unit_mut(id)?;
        if !overlaps {
            (unit.casting, unit.buffered) = (Some(casting), None);
            if !unit.view.motion.walking {
                unit.view.motion.heading = casting.aim.heading;
            }
        }
        self.fire(id, Occasion::Cast, &Stimulus { tags: &def.tags, other: None, ..Stimulus::of(&scope) });
        if self.living(id).is_none_or(|unit| !overlaps && unit.casting.is_none()) {
            return self.conclude(id, casting.skill);
        }
        self.block(step.on_start, &scope);
        if overlaps {
            self.go_off(id, &casting, casting.since.1);
            return self.conclude(id, casting.skill);
        }
        self.carry_on_casting(id)
    }

    pub(super) fn pay(
        &mut self,
        id: UnitId,
        cost: &Pairs<ResourceId, Formula<Amount>>,
        scope: &Scope,
    ) -> Option<()> {
        for (resource, amount) in &cost.0 {
            let (amount, rules) = (self.number(amount, scope)?, self.rules);
            let unit = self.unit_mut(id)?;
            // A cost that depends on chance may have passed its check by luck.
            let least = if *resource == rules.vital() { Fixed::millionths(1) } else { Fixed::ZERO };
            unit.set_resource(rules, *resource, (unit.resource(*resource) - amount).max(least));
        }
        Some(())
    }

    pub(super) fn scope_of(&self, id: UnitId, casting: &Casting) -> Option<Scope> {
        let cast = Cast { caster: id, skill: Some(casting.skill), began: casting.began, rank: casting.rank };
        let (around, aim, step) =
            (Scope::around(cast, id, self.unit(id)?), casting.aim, casting.step(self.rules));
        let heading = match aim.point.and_then(|point| Heading::between(around.here, point)) {
            _ if step.aim == AimKind::Caster => self.unit(id)?.view.motion.heading,
            toward => toward.unwrap_or(aim.heading),
        };
        let here = aim.point.unwrap_or(around.here);
        Some(Scope { target: aim.target, here, heading, held: casting.held, rewinds: step.rewind, ..around })
    }

    /// Goes through every phase that is over by now.
    pub(super) fn carry_on_casting(&mut self, id: UnitId) -> Option<()> {
        loop {
            let casting = self.unit(id)?.casting?;
            let is_over = casting.until <= self.now;
            match casting.phase {
                Phase::Channel if casting.pulse.is_some_and(|due| due <= self.now) => self.pulse(id, casting),
                Phase::Hold if is_over || casting.released.is_some() => self.release(id, casting),
                _ if !is_over => return Some(()),
                Phase::WindUp => self.end_wind_up(id, casting),
                Phase::Hold | Phase::Channel => self.end_channel(id, casting),
                Phase::Recovery => self.cancel(id, 0),
            }?;
        }
    }

    /// Starts a phase at the moment `stamp`.
    fn enter(
        &mut self,
        id: UnitId,
        casting: Casting,
        phase: Phase,
        span: Ticks,
        stamp: Moment,
    ) -> Option<Casting> {
        let wanted = if phase == Phase::Recovery { casting.aim } else { casting.wanted };
        let entered = Casting { phase, since: (self.now, stamp), until: self.now + span, wanted, ..casting };
        self.unit_mut(id)?.casting = Some(entered);
        Some(entered)
    }

    fn end_wind_up(&mut self, id: UnitId, casting: Casting) -> Option<()> {
        let stamp = casting.since.1 + self.now.since(casting.since.0).into();
        match self.ticks(&casting.step(self.rules).hold, &self.scope_of(id, &casting)?).unwrap_or_default() {
            Ticks(0) => self.loose(id, casting, stamp),
            hold => self.enter(id, casting, Phase::Hold, hold, stamp).map(drop),
        }
    }

    fn release(&mut self, id: UnitId, casting: Casting) -> Option<()> {
        let (since, stamp) = casting.since;
        let longest = Moment::from(casting.until.since(since));
        // The stamps say how long, but a press that claims to be early gains at most a tick.
        let allowed = longest.min(Moment::from(self.now.since(since)) + Moment::TICK);
        let held = casting.released.map_or(longest, |released| (released - stamp).clamp(Moment(0), allowed));
        self.loose(id, Casting { held: self.rules.tick_rate.seconds(held), ..casting }, stamp + held)
    }

    /// Enters the channel or the recovery, and goes off.
    fn loose(&mut self, id: UnitId, casting: Casting, stamp: Moment) -> Option<()> {
        let (step, scope) = (casting.step(self.rules), self.scope_of(id, &casting)?);
        let entered = match self.ticks(&step.channel, &scope).unwrap_or_default() {
            Ticks(0) => self.recover(id, casting, &scope),
            channel => {
                let pulse = self.interval(&step.every, &scope).map(|every| self.now + every);
                self.enter(id, Casting { pulse, ..casting }, Phase::Channel, channel, stamp)
            }
        };
        self.go_off(id, &entered?, stamp);
        Some(())
    }

    fn recover(&mut self, id: UnitId, casting: Casting, scope: &Scope) -> Option<Casting> {
        let span = self.interval(&casting.step(self.rules).recovery, scope).unwrap_or(Ticks(1));
        self.enter(id, Casting { pulse: None, ..casting }, Phase::Recovery, span, self.now.into())
    }

    fn go_off(&mut self, id: UnitId, casting: &Casting, stamp: Moment) -> Option<()> {
        let (def, scope) = (&self.rules.skills[casting.skill], self.scope_of(id, casting)?);
        self.note_going_off(id, casting, stamp, &scope);
        if let Some(buff) = def.toggle.filter(|_| casting.step == 0) {
            self.apply_buff(id, buff, Lasting::Stated(None), 1, Fixed::ZERO, &scope);
        }
        self.block(def.step(casting.step).effects, &scope);
        Some(())
    }

    fn pulse(&mut self, id: UnitId, casting: Casting) -> Option<()> {
        let (step, scope) =
            (casting.step(self.rules), Scope { index: casting.pulses, ..self.scope_of(id, &casting)? });
        if !self.reader().can_pay(id, &step.upkeep, &scope) {
            return self.cancel(id, 0);
        }
        let pulse = self.interval(&step.every, &scope).map(|every| self.now + every);
        self.unit_mut(id)?.casting =
            Some(Casting { pulse, pulses: casting.pulses.saturating_add(1), ..casting });
        self.pay(id, &step.upkeep, &scope);
        self.block(step.on_tick, &scope);
        Some(())
    }

    fn end_channel(&mut self, id: UnitId, casting: Casting) -> Option<()> {
        let scope = self.scope_of(id, &casting)?;
        self.recover(id, casting, &scope);
        self.block(casting.step(self.rules).on_end, &scope);
        Some(())
    }

    /// Cancels a cast that has yet to reach its recovery.
    pub(super) fn interrupt(&mut self, id: UnitId, depth: u8) -> Option<()> {
        self.unit(id)?.casting.filter(|casting| casting.phase != Phase::Recovery)?;
        self.cancel(id, depth)
    }

    /// Interrupts a cast that one of the unit's states now forbids.
    pub(super) fn interrupt_if_prevented(&mut self, id: UnitId, depth: u8) -> Option<()> {
        let unit = self.unit(id)?;
        unit.casting.filter(|casting| prevents(unit, &self.rules.skills[casting.skill]))?;
        self.interrupt(id, depth)
    }

    /// Ends the cast, in any phase. The cause was of the generation `depth`.
    pub(super) fn cancel(&mut self, id: UnitId, depth: u8) -> Option<()> {
        let casting = self.unit(id)?.casting?;
        self.unit_mut(id)?.casting = None;
        self.conclude(id, casting.skill);
        if casting.phase != Phase::Recovery {
            self.note(Happening::Cancelled { unit: id, skill: casting.skill });
            let scope = self.scope_of(id, &casting)?;
            if self.living(id).is_some() && depth < limits::GENERATIONS {
                self.block(
                    casting.step(self.rules).on_cancel,
                    &Scope { depth: scope.depth.max(depth + 1), ..scope },
                );
            }
        }
        Some(())
    }
}
