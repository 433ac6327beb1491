//! Applying, stacking, ticking and ending buffs.

use super::triggers::Stimulus;
use super::{Cast, Run, Scope};
use crate::unit::{Modification, any_of};
use crate::{Ending, Happening, HeldBuff, Outline};
use madang_rules::*;

/// An aura's buff outlasts the wait for its next giving, so it never flickers.
const AURA_EVERY: Fixed = Fixed::millionths(500_000);
const AURA_LASTS: Fixed = Fixed::ONE;

/// How long a buff is given for.
#[derive(Clone, Copy)]
pub(super) enum Lasting<'a> {
    /// This long, or else as its definition says.
    Stated(Option<&'a Formula<Span>>),
    /// For as long as an aura reaches its bearer, whatever its `refresh`.
    InAura,
}

impl Run<'_> {
    pub(super) fn apply_buff(
        &mut self,
        id: UnitId,
        buff: BuffId,
        lasting: Lasting,
        stacks: u16,
        shield: Fixed,
        outer: &Scope,
    ) -> Option<()> {
        let def = &self.rules.buffs[buff];
        self.living(id).filter(|_| stacks > 0)?;
        self.resist(id, &def.tags, outer)?;
        let unit = self.unit(id)?;
        let old = unit.buffs.iter().find(|held| match def.copies {
            Copies::One => held.buff == buff,
            Copies::PerCaster => held.buff == buff && held.caster() == outer.cast.caster,
            Copies::Many => false,
        });
        if old.is_none() && unit.buffs.len() >= limits::UNIT_BUFFS {
            return self.curb(outer, "buffs on one unit");
        }
        let had = old.map_or(0, |old| old.stacks);
        let mut scope = Scope { target: Some(id), bearer: id, stacks: had, ..*outer };
        scope.stacks = had.saturating_add(stacks).min(self.count(&def.max_stacks, &scope)?);
        let (span, refresh) = match lasting {
            Lasting::InAura => (Some(self.rules.tick_rate.ticks_in(AURA_LASTS)), Refresh::Longer),
            Lasting::Stated(duration) => match duration.or(def.duration.as_ref()) {
                Some(formula) => {
                    (Some(self.ticks(formula, &scope).filter(|&span| span > Ticks(0))?), def.refresh)
                }
                None => (None, def.refresh),
            },
        };
        let mut held = self.work_out(buff, unit.next_serial, span, shield, &scope)?;
        if let Some(old) = old {
            self.merge(&mut held, old, span, refresh);
        }

        let (rules, serial) = (self.rules, held.serial);
        let unit = self.unit_mut(id)?;
        match unit.buff_mut(serial) {
            Some(old) => *old = held,
            None => {
                unit.buffs.push(held);
                unit.next_serial = serial.saturating_add(1);
            }
        }
        unit.restat(rules);
        if !unit.pushed && def.states.iter().any(|state| matches!(state, State::Stun | State::Root)) {
            unit.end_rush();
        }
        self.note(Happening::Gained { unit: id, buff, stacks: scope.stacks });
        self.interrupt_if_prevented(id, scope.depth);
        self.fire_buff(id, serial, Occasion::Apply, &Stimulus::of(outer));
        Some(())
    }

    /// A new copy, with its formulas worked out.
    fn work_out(
        &self,
        buff: BuffId,
        serial: u32,
        span: Option<Ticks>,
        shield: Fixed,
        scope: &Scope,
    ) -> Option<HeldBuff> {
        let def = &self.rules.buffs[buff];
        let modification = |modifier: &Modifier| {
            let (add, percent) = (self.number(&modifier.add, scope)?, self.number(&modifier.percent, scope)?);
            Some(Modification {
                stat: modifier.stat,
                add,
                percent,
                times: self.number(&modifier.times, scope)?,
            })
        };
        Some(HeldBuff {
            buff,
            stacks: scope.stacks,
            until: span.map(|span| self.now + span),
            shield,
            serial,
            cast: scope.cast,
            depth: scope.depth,
            next_tick: match &def.every {
                Some(every) => Some(self.now + self.interval(every, scope)?),
                None => None,
            },
            ticks: 0,
            next_aura: def.aura.as_ref().map(|_| self.now.next()),
            slow: self.number(&def.slow, scope)?,
            modifications: def.modifiers.iter().map(modification).collect::<Option<_>>()?,
        })
    }

    /// Makes `held`, which would last `span` by itself, the continuation of `old`.
    fn merge(&self, held: &mut HeldBuff, old: &HeldBuff, span: Option<Ticks>, refresh: Refresh) {
        let (def, stacked) = (&self.rules.buffs[held.buff], held.stacks > old.stacks);
        let left = old.until.map(|until| until.since(self.now));
        if old.until.is_none() && span.is_some() {
            held.cast = old.cast; // A passing copy must not take over a passive or a toggle.
        }
        held.until = match refresh {
            _ if old.until.is_none() => None,
            Refresh::Keep => old.until,
            Refresh::Longer => held.until.zip(old.until).map(|(new, old)| new.max(old)),
            Refresh::Extend => held.until.zip(left).map(|(until, left)| (until + left).min(Tick::MAX)),
            Refresh::Restart => held.until.zip(span).map(|(until, span)| {
                let most =
                    (Fixed::whole(span.0.into()) * def.carry_over.0).round().min(u32::MAX.into()) as u32;
                until + left.unwrap_or_default().min(Ticks(most))
            }),
        };
        if def.ticking_on_stack.filter(|_| stacked).unwrap_or(def.ticking) == Ticking::Keep {
            (held.next_tick, held.ticks) = (old.next_tick.or(held.next_tick), old.ticks);
        }
        held.shield = if stacked { held.shield + old.shield } else { held.shield.max(old.shield) };
        (held.serial, held.next_aura) = (old.serial, old.next_aura.or(held.next_aura));
    }

    /// Calls `visit` with the serial of each buff that the unit has now and still has when its turn comes.
    pub(super) fn each_buff(
        &mut self,
        id: UnitId,
        mut visit: impl FnMut(&mut Self, u32, BuffId),
    ) -> Option<()> {
        let (mut next, end) = (0, self.unit(id)?.next_serial);
        loop {
            let buffs = &self.unit(id)?.buffs;
            let held = buffs
                .get(buffs.partition_point(|held| held.serial < next))
                .filter(|held| held.serial < end)?;
            next = held.serial + 1;
            visit(self, next - 1, held.buff);
        }
    }

    /// Does what is due for each of the unit's buffs.
    pub(super) fn run_buffs(&mut self, id: UnitId) {
        self.each_buff(id, |run, serial, buff| {
            let now = run.now;
            let is_due = |run: &Self, time: fn(&HeldBuff) -> Option<Tick>| {
                run.unit(id).and_then(|unit| time(unit.buff(serial)?)).is_some_and(|due| due <= now)
            };
            if !is_due(run, HeldBuff::due) {
                return;
            }
            if is_due(run, |held| held.next_aura) {
                run.give_aura(id, serial, buff);
            }
            if is_due(run, |held| held.next_tick) {
                run.tick_buff(id, serial, buff);
            }
            if is_due(run, |held| held.until)
                && let Some(scope) = run.scope_of_buff(id, serial)
            {
                run.end_buff(id, serial, Ending::Expired, &scope);
            }
        });
    }

    pub(super) fn scope_of_buff(&self, id: UnitId, serial: u32) -> Option<Scope> {
        let unit = self.unit(id)?;
        Some(scope_of(id, unit, unit.buff(serial)?))
    }

    fn tick_buff(&mut self, id: UnitId, serial: u32, buff: BuffId) -> Option<()> {
        let (def, scope) = (&self.rules.buffs[buff], self.scope_of_buff(id, serial)?);
        let next =
            def.every.as_ref().and_then(|every| self.interval(every, &scope)).map(|every| self.now + every);
        self.unit_mut(id)?.buff_mut(serial)?.next_tick = next;
        self.living(id)?;
        if !self.reader().can_pay(id, &def.upkeep, &scope) {
            return self.end_buff(id, serial, Ending::Removed, &scope);
        }
        self.pay(id, &def.upkeep, &scope);
        self.fire_buff(id, serial, Occasion::Tick, &Stimulus { other: None, ..Stimulus::of(&scope) });
        self.unit_mut(id)?.buff_mut(serial).map(|held| held.ticks = held.ticks.saturating_add(1))
    }

    fn give_aura(&mut self, id: UnitId, serial: u32, buff: BuffId) -> Option<()> {
        let (aura, scope) = (self.rules.buffs[buff].aura.as_ref(), self.scope_of_buff(id, serial)?);
        let next = aura.map(|_| self.now + self.rules.tick_rate.ticks_in(AURA_EVERY));
        self.unit_mut(id)?.buff_mut(serial)?.next_aura = next;
        let (aura, _) = aura.zip(self.living(id)).filter(|_| scope.depth < limits::GENERATIONS)?;
        let outline = Outline::circle(self.number(&aura.radius, &scope)?.into());
        let scope =
            Scope { cast: Cast { caster: id, ..scope.cast }, depth: scope.depth + 1, own: false, ..scope };
        for found in self.gather(&aura.targets, outline, &scope)? {
            self.apply_buff(found.id, aura.buff, Lasting::InAura, 1, Fixed::ZERO, &scope);
        }
        Some(())
    }

    pub(super) fn remove(&mut self, id: UnitId, remove: &Remove, scope: &Scope) -> Option<()> {
        let stacks = remove.stacks.as_ref().map_or(Some(u16::MAX), |stacks| self.count(stacks, scope))?;
        self.each_buff(id, |run, serial, buff| {
            let caster = run.unit(id).and_then(|unit| unit.buff(serial)).map(HeldBuff::caster);
            if buff == remove.remove && (!remove.mine || caster == Some(scope.cast.caster)) {
                run.take_stacks(id, serial, stacks, Ending::Removed, scope);
            }
        })
    }

    pub(super) fn dispel(&mut self, id: UnitId, dispel: &Dispel, scope: &Scope) -> Option<()> {
        let count = dispel.count.as_ref().map_or(Some(u16::MAX), |count| self.count(count, scope))?;
        let matching = self
            .unit(id)?
            .buffs
            .iter()
            .rev()
            .filter(|held| any_of(&dispel.dispel, &self.rules.buffs[held.buff].tags));
        for serial in matching.take(count.into()).map(|held| held.serial).collect::<Vec<_>>() {
            self.end_buff(id, serial, Ending::Dispelled, scope);
        }
        Some(())
    }

    pub(super) fn take_stacks(
        &mut self,
        id: UnitId,
        serial: u32,
        stacks: u16,
        how: Ending,
        cause: &Scope,
    ) -> Option<()> {
        let rules = self.rules;
        let unit = self.unit_mut(id)?;
        let held = unit.buff_mut(serial)?;
        if held.stacks <= stacks {
            return self.end_buff(id, serial, how, cause);
        }
        held.stacks -= stacks;
        unit.restat(rules);
        Some(())
    }

    /// The buff is gone before its last triggers run, so that they can apply it anew.
    pub(super) fn end_buff(&mut self, id: UnitId, serial: u32, how: Ending, cause: &Scope) -> Option<()> {
        let rules = self.rules;
        let unit = self.unit_mut(id)?;
        let held = unit.buffs.remove(unit.buffs.iter().position(|held| held.serial == serial)?);
        unit.restat(rules);
        let scope = scope_of(id, unit, &held);
        self.note(Happening::Lost { unit: id, buff: held.buff, how });
        let (occasion, other) = match how {
            Ending::Expired => (Some(Occasion::Expire), None),
            Ending::Dispelled => (Some(Occasion::Dispel), Some(cause.cast.caster)),
            Ending::Broken => (Some(Occasion::Break), Some(cause.cast.caster)),
            Ending::Removed => (None, None),
        };
        for occasion in occasion.into_iter().chain([Occasion::End]) {
            self.run_triggers(
                &rules.buffs[held.buff].triggers,
                occasion,
                &Stimulus { other, ..Stimulus::of(cause) },
                |_| Some(scope),
            );
        }
        Some(())
    }
}

fn scope_of(id: UnitId, unit: &crate::Unit, held: &HeldBuff) -> Scope {
    let around = Scope::around(held.cast, id, unit);
    Scope { buff: Some(held.serial), stacks: held.stacks, index: held.ticks, depth: held.depth, ..around }
}
