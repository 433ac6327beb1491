//! What follows from the rest of a unit's state: its stats, its view, and when it next has something to do.

use super::{Existence, Unit};
use crate::Gauge;
use madang_rules::*;

impl Unit {
    /// Works out its stats and states again. Call it whenever its buffs change.
    pub(crate) fn restat(&mut self, rules: &Rules) {
        let defs = &rules.game.stats;
        let base = |stat: StatId| {
            let stated = rules.units[self.view.kind].stats.0.iter().find(|&&(own, _)| own == stat);
            stated.map_or(defs[stat].default, |&(_, base)| base).0
        };
        let value = |stat: StatId, derived: Fixed| {
            let (mut sum, mut percent, mut times) = (base(stat) + derived, Fixed::ONE, Fixed::ONE);
            for held in &self.buffs {
                let stacks = Fixed::whole(held.stacks.into());
                for change in held.modifications.iter().filter(|change| change.stat == stat) {
                    sum = sum + change.add * stacks;
                    percent = percent + change.percent * stacks;
                    times = times * change.times.pow(stacks);
                }
            }
            let (def, value) = (&defs[stat], sum * percent.max(Fixed::ZERO) * times);
            value.max(def.min.map_or(Fixed::MIN, |min| min.0)).min(def.max.map_or(Fixed::MAX, |max| max.0))
        };
        let plain: Vec<Fixed> = defs.iter().map(|(stat, _)| value(stat, Fixed::ZERO)).collect();
        let read = |reading| match reading {
            Reading::Of(_, Attribute::Stat(stat)) => Some(plain[stat.index()]),
            _ => Some(Fixed::ZERO),
        };
        let derived = defs.iter().map(|(stat, def)| match &def.derived {
            Some(formula) => value(stat, formula.evaluate(read).unwrap_or_default()),
            None => plain[stat.index()],
        });
        self.stats = derived.collect();
        self.view.status.states =
            self.buffs.iter().flat_map(|held| &rules.buffs[held.buff].states).copied().collect();
        for (resource, _) in rules.game.resources.iter() {
            self.set_resource(rules, resource, self.resource(resource));
        }
    }

    /// Brings its view up to date, after all that acts on it on the tick `now` and before it moves.
    pub(crate) fn settle(&mut self, rules: &Rules, id: UnitId, now: Tick) {
        self.take_course();
        self.view.motion.speed = self.stride(rules);
        self.view.activity = self.casting.map(|casting| casting.activity(rules, now));
        let whole = |amount: Fixed| amount.ceil().clamp(0, u32::MAX.into()) as u32;
        let mut status = std::mem::take(&mut self.view.status);
        (status.alive, status.shield) = (self.is_alive(), whole(self.shield()));
        status.gauges.clear();
        status.gauges.extend(rules.public_resources().iter().map(|&resource| Gauge {
            now: whole(self.resource(resource)),
            max: whole(self.capacity(rules, resource)),
        }));
        status.buffs.clear();
        status.buffs.extend(
            self.buffs
                .iter()
                .filter(|held| rules.buffs[held.buff].shown)
                .map(|held| (held.buff, held.stacks)),
        );
        self.view.status = status;
        self.wake = self.next_wake(rules, id, now);
    }

    pub(crate) fn shield(&self) -> Fixed {
        self.buffs.iter().fold(Fixed::ZERO, |sum, held| sum + held.shield)
    }

    fn stride(&self, rules: &Rules) -> Length {
        if !self.is_alive() || self.has_state(State::Stun) || self.has_state(State::Root) {
            return Length(0);
        }
        let slow = self.buffs.iter().map(|held| held.slow).max().unwrap_or_default();
        let share = (Fixed::ONE - slow) * self.casting.map_or(Fixed::ONE, |casting| casting.moving);
        let full = (self.stat(StatId::SPEED) * share).clamp(Fixed::ZERO, Speed::QUANTITY.max);
        rules.tick_rate.stride(self.pace.of(full))
    }

    /// The first tick after `now` on which it has something to do.
    pub(crate) fn next_wake(&self, rules: &Rules, id: UnitId, now: Tick) -> Tick {
        let turning = self.casting.is_some_and(|casting| casting.aim != casting.wanted);
        let once = [
            (turning || self.buffered.is_some()).then_some(now),
            self.casting.map(|casting| casting.until),
            self.casting.and_then(|casting| casting.pulse),
            self.landing.as_ref().map(|timer| timer.due),
            match self.existence {
                Existence::Gone => None,
                _ => self.summoned.and_then(|summoned| summoned.until),
            },
            match self.existence {
                Existence::Alive => self.regenerates(rules).then(|| next_regen(rules, id, now)),
                Existence::Dead { until, .. } => until,
                Existence::Gone => None,
            },
        ];
        let windows = self.skills.iter().filter_map(|slot| Some(slot.window()?.1.floor().next()));
        let buffs =
            self.buffs.iter().filter(|_| self.existence != Existence::Gone).filter_map(|held| held.due());
        let timers = self.timers.iter().map(|timer| timer.due);
        once.into_iter()
            .flatten()
            .chain(windows)
            .chain(buffs)
            .chain(timers)
            .min()
            .map_or(Tick::NEVER, |due| due.max(now.next()))
    }

    /// What one round of regeneration would leave of `resource`. It never kills.
    fn regenerated(&self, rules: &Rules, resource: ResourceId) -> Fixed {
        let (amount, rate) = (self.resource(resource), self.stat(rules.stats_of(resource).regen));
        if rate == Fixed::ZERO {
            return amount;
        }
        let least = if resource == rules.vital() { amount.min(Fixed::ONE) } else { Fixed::ZERO };
        let gain = rate * rules.tick_rate.seconds(regen_period(rules).into());
        (amount + gain).min(self.capacity(rules, resource)).max(least)
    }

    fn regenerates(&self, rules: &Rules) -> bool {
        rules
            .game
            .resources
            .iter()
            .any(|(resource, _)| self.regenerated(rules, resource) != self.resource(resource))
    }

    /// Regenerates, if `now` is one of its ticks for that.
    pub(crate) fn regenerate(&mut self, rules: &Rules, id: UnitId, now: Tick) {
        if self.is_alive() && next_regen(rules, id, now - Ticks(1)) == now {
            for (resource, _) in rules.game.resources.iter() {
                self.resources[resource.index()] = self.regenerated(rules, resource);
            }
        }
    }
}

fn regen_period(rules: &Rules) -> Ticks {
    rules.tick_rate.ticks_in(rules.game.regen_every.0).max(Ticks(1))
}

/// Units take turns, so that no one tick has all the work.
fn next_regen(rules: &Rules, id: UnitId, after: Tick) -> Tick {
    let period = u64::from(regen_period(rules).0);
    Tick(after.0 + period - (after.0 + u64::from(id.index)) % period)
}
