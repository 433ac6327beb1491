//! Running a list of effects: what they all have in common, and which action goes where.

use super::buffs::Lasting;
use super::{Realm, Resume, Run, Scope};
use crate::unit::Value;
use crate::{Ending, Happening};
use madang_rules::*;

impl Run<'_> {
    #[inline]
    pub(super) fn block(&mut self, block: Block, scope: &Scope) {
        if !block.is_empty() {
            self.effects(block, *scope);
        }
    }

    fn effects(&mut self, block: Block, mut scope: Scope) {
        for id in block.ids() {
            if self.charge(&scope, 1).is_none() {
                return;
            }
            match self.ticks(&self.rules.effect(id).delay, &scope) {
                Some(Ticks(0)) => self.effect(id, &mut scope),
                Some(delay) => self.schedule(delay, Resume::Delayed(id), &scope),
                None => None,
            };
        }
    }

    /// Counts work against the caster's share of this tick.
    pub(super) fn charge(&mut self, scope: &Scope, work: u32) -> Option<()> {
        let spent = match &mut self.realm {
            Realm::Whole(state) => state.spent_by(scope.cast.caster),
            Realm::Own { spent, .. } => spent,
        };
        *spent = spent.saturating_add(work);
        if *spent > limits::EFFECTS_PER_TICK { self.curb(scope, "effects in one tick") } else { Some(()) }
    }

    /// Runs an effect whose delay is over. It leaves in `outer` what it found.
    pub(super) fn effect(&mut self, id: EffectId, outer: &mut Scope) -> Option<()> {
        let effect = self.rules.effect(id);
        let lucky = |chance: &Formula<Share>| {
            Some(self.reader().read(Reading::Local(Local::Random), outer)? < self.number(chance, outer)?)
        };
        if !(self.reader().holds(&effect.r#if, outer)? && effect.chance.as_ref().map_or(Some(true), lucky)?) {
            self.block(effect.r#else, outer);
            return Some(());
        }
        let scope = &self.placed(effect, *outer)?;
        let subject = match effect.on {
            Some(_) => scope.target,
            None if effect.action.acts_on_caster() => Some(scope.cast.caster),
            None => scope.target,
        };
        if let Some(subject) = subject.filter(|_| effect.action.acts_on_a_unit()) {
            self.resist(subject, &effect.tags, scope)?;
            if effect.action.needs_target() {
                self.resist_skill(subject, scope)?;
            }
        }
        match &effect.action {
            Action::Damage(damage) => self.damage(subject?, id, damage, scope),
            Action::Prevent(prevent) => {
                let amount = self.reckon("prevented", &prevent.prevent, scope)?;
                self.threat = (self.threat - amount).max(Fixed::ZERO);
                Some(())
            }
            Action::Heal(heal) => self.heal(subject?, heal, &effect.tags, scope),
            Action::Adjust(adjust) => self.adjust(subject?, adjust, scope),
            Action::Shield(shield) => {
                let amount = self.reckon("shield", &shield.shield, scope).filter(|amount| amount.holds())?;
                self.apply_buff(
                    subject?,
                    shield.r#as,
                    Lasting::Stated(shield.duration.as_ref()),
                    1,
                    amount,
                    scope,
                )
            }
            Action::Buff(buff) => {
                let stacks = self.count(&buff.stacks, scope)?;
                self.apply_buff(
                    subject?,
                    buff.buff,
                    Lasting::Stated(buff.duration.as_ref()),
                    stacks,
                    Fixed::ZERO,
                    scope,
                )
            }
            Action::Remove(remove) => self.remove(subject?, remove, scope),
            Action::Spend(spend) => self.take_stacks(
                scope.bearer,
                scope.buff?,
                self.count(&spend.spend, scope)?,
                Ending::Removed,
                scope,
            ),
            Action::Dispel(dispel) => self.dispel(subject?, dispel, scope),
            Action::Missile(missile) => self.launch(id, missile, scope),
            Action::Area(area) => self.spread(id, area, scope),
            Action::Summon(summon) => self.summon(summon, scope),
            Action::Dismiss(dismiss) => self.dismiss(subject.filter(|_| dismiss.dismiss)?),
            Action::Revive(revive) => {
                self.revive(subject?, Some(self.number(&revive.revive, scope)?), scope.depth)
            }
            Action::Dash(dash) => self.dash(subject?, dash, scope),
            Action::Knockback(knockback) => self.knock_back(subject?, knockback, scope),
            Action::Teleport(teleport) => {
                self.teleport(subject?, self.reader().place(teleport.teleport, scope)??)
            }
            Action::Cooldown(cooldown) => self.shift_cooldowns(subject?, cooldown, scope),
            Action::Recast(recast) => self.reopen(self.ticks(&recast.recast, scope)?, scope),
            Action::Invoke(invoke) => self.invoke(invoke.invoke, scope),
            Action::Learn(learn) => self.learn(subject?, learn, scope),
            Action::Interrupt(interrupt) => {
                self.interrupt(subject.filter(|_| interrupt.interrupt)?, scope.depth)
            }
            Action::Provoke(provoke) => {
                let (source, target) = (scope.cast.caster, subject?);
                let amount = self.reckon("threat", &provoke.provoke, scope)?;
                self.note(Happening::Provoked { source, target, amount, taunts: provoke.taunt });
                Some(())
            }
            Action::Door(door) => self.work_doors(door, scope),
            Action::Chain(_) => self.chain(id, vec![subject?], scope),
            Action::Select(select) => self.select(select, scope).map(|found| outer.found = found),
            Action::Repeat(repeat) => self.repeat(id, 0, self.count(&repeat.repeat, scope)?, scope),
            Action::Set(set) => {
                let number = self.reckon("variable", &set.to, scope)?;
                self.remember(set.set.0, Value::Number(number), scope)
            }
            Action::Mark(mark) => {
                self.remember(mark.mark.0, scope.target.map_or(Value::Place(scope.here), Value::Unit), scope)
            }
            Action::Sequence(sequence) => {
                self.block(sequence.then, scope);
                Some(())
            }
        }
    }

    /// The scope with the effect's `on`, `at`, `toward`, `turn` and `ahead` applied. `None` if a party is absent.
    fn placed(&self, effect: &Effect, mut scope: Scope) -> Option<Scope> {
        let reader = self.reader();
        // All three name the parties as they were, or `on = "other", toward = "target"` could not be said.
        let before = scope;
        // Another's place may be a secret, so a delay that keeps it stays on the server.
        scope.own &= [effect.at, effect.toward]
            .into_iter()
            .flatten()
            .all(|who| matches!(who, Who::Caster | Who::Here));
        if let Some(who) = effect.on {
            scope.target = if who == Who::Here { None } else { Some(reader.who(who, &before)??) };
        }
        if let Some(who) = effect.at {
            scope.here = reader.place(who, &before)??;
        }
        if let Some(who) = effect.toward {
            let goal = reader.place(who, &before)??;
            let mover = match &effect.action {
                Action::Missile(missile) => missile.from,
                Action::Dash(_) if effect.on.is_none() => Who::Caster,
                Action::Dash(_) | Action::Knockback(_) => Who::Target,
                _ if scope.here == goal => Who::Caster,
                _ => Who::Here,
            };
            scope.heading = Heading::between(reader.place(mover, &scope)??, goal).unwrap_or(scope.heading);
        }
        if !effect.turn.is_zero() {
            scope.heading = scope.heading.turned(reader.number(&effect.turn, &scope)?.degrees_as_parts());
        }
        if !effect.ahead.is_zero() {
            let ahead = scope.heading.step(reader.number(&effect.ahead, &scope)?.into());
            scope.here = self.stage.clamp(scope.here + ahead);
        }
        Some(scope)
    }

    fn invoke(&mut self, skill: SkillId, scope: &Scope) -> Option<()> {
        if scope.depth >= limits::GENERATIONS {
            return self.curb(scope, "skills that invoke each other");
        }
        self.block(self.rules.skills[skill].first.effects, &Scope { depth: scope.depth + 1, ..*scope });
        Some(())
    }

    fn remember(&mut self, variable: Variable, value: Value, scope: &Scope) -> Option<()> {
        if let Value::Unit(id) = value
            && scope.cast.is_performed()
        {
            self.whole()?.marks.insert(variable, id);
        }
        self.unit_mut(scope.cast.caster).map(|caster| caster.remember(scope.cast, variable, value))
    }

    /// Runs the rounds from `first` on that are due now.
    pub(super) fn repeat(&mut self, id: EffectId, first: u16, rounds: u16, scope: &Scope) -> Option<()> {
        let Action::Repeat(repeat) = &self.rules.effect(id).action else { return None };
        for index in first..rounds {
            let round = Scope { index, ..*scope };
            self.charge(scope, 1)?;
            self.block(repeat.then, &round);
            let pause = self.ticks(&repeat.every, &round)?;
            if pause > Ticks(0) && index + 1 < rounds {
                return self.schedule(pause, Resume::Repeat { effect: id, next: index + 1, rounds }, scope);
            }
        }
        Some(())
    }

    fn work_doors(&mut self, door: &Door, scope: &Scope) -> Option<()> {
        let (grid, radius) = (self.stage.grid(), Length::from(self.number(&door.radius, scope)?));
        let doors = &mut self.whole()?.doors;
        for id in (0..grid.door_count() as u16).map(madang_nav::DoorId) {
            if grid.door_centre(id).distance_squared(scope.here) <= radius.squared() {
                let closed = match door.door {
                    DoorChange::Toggle => !doors.is_closed(id),
                    change => change == DoorChange::Close,
                };
                doors.set_closed(id, closed);
            }
        }
        Some(())
    }
}
