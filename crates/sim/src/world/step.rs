//! The order of a tick.

use super::state::key;
use super::{State, World};
use crate::run::{Realm, Run};
use crate::unit::Existence;
use crate::{Order, Stage};
use madang_rules::{Action, Length, Rules, UnitId};

impl World {
    /// Makes the next tick. One unit's orders apply as given; those of a unit that is gone do not.
    ///
    /// Everything acts before anything moves, so a dash starts on the tick of its press, and a motion needs no more
    /// than one correction a tick.
    pub fn step(&mut self, orders: &[Order]) {
        self.orders.clear();
        self.orders.extend(orders.iter().filter(|order| self.state.entry(order.unit).is_some()));
        self.orders.sort_by_key(|order| order.unit.index);
        let (stage, state) = (&*self.stage, &mut self.state);
        state.tick = state.tick.next();
        state.spent.clear();

        state.run_timers(stage);
        state.take_turns(stage, &self.orders);
        state.move_carriers(stage);
        state.sweep_if_due();
        state.settle(stage.rules());
        state.move_units(stage);

        self.outcome.surprised.clear();
        self.outcome.surprised.extend(state.surprises(stage, &self.orders));
        self.outcome.touched.clear();
        self.outcome.touched.append(&mut state.touched);
        self.outcome.happenings.clear();
        self.outcome.happenings.append(&mut state.happenings);
    }
}

fn orders_of(orders: &[Order], id: UnitId) -> &[Order] {
    let rest = &orders[orders.partition_point(|order| order.unit.index < id.index)..];
    &rest[..rest.iter().take_while(|order| order.unit == id).count()]
}

impl State {
    fn run<'a>(&'a mut self, stage: &'a Stage) -> Run<'a> {
        Run::new(stage, self.tick, Realm::Whole(self))
    }

    fn run_timers(&mut self, stage: &Stage) {
        while let Some(due) = self.timers.first_entry().filter(|first| *first.key() <= self.tick) {
            for timer in due.remove() {
                if let Some(entry) = self.entry_mut(timer.scope.cast.caster) {
                    entry.timers = entry.timers.saturating_sub(1);
                }
                self.run(stage).resume(timer);
            }
        }
    }

    fn take_turns(&mut self, stage: &Stage, orders: &[Order]) {
        let mut due = std::mem::take(&mut self.due);
        due.extend(orders.iter().map(|order| order.unit));
        due.sort_unstable();
        due.dedup();
        // A command may have put off what was due.
        due.retain(|&id| {
            !orders_of(orders, id).is_empty()
                || self.entry(id).is_some_and(|entry| entry.unit.wake <= self.tick)
        });
        // Of two who strike on the same tick one must be first, and it should not always be the same one.
        if self.tick.0 % 2 == 1 {
            due.reverse();
        }
        for id in due.drain(..) {
            let orders = orders_of(orders, id);
            if let Some((order, entry)) = orders.last().zip(self.entry_mut(id)) {
                entry.lag = order.lag.min(stage.rewind());
            }
            self.run(stage).take_turn(id, orders.iter().map(|order| (order.intent, order.stamp)));
        }
        self.due = due;
    }

    /// Areas go first, so that missiles meet them where they are now. What is made here first moves on the next tick.
    fn move_carriers(&mut self, stage: &Stage) {
        let rules = stage.rules();
        let mut keys: Vec<_> =
            self.carriers.iter().map(|(key, carrier)| (carrier.view.is_missile(rules), key)).collect();
        keys.sort_unstable();
        self.barriers.1 = Length(0);
        for (_, key) in keys {
            let Some(mut carrier) = self.carriers.lend(key) else { continue };
            let from = carrier.view.position;
            let goes_on = match &rules.effect(carrier.view.effect).action {
                Action::Missile(missile) => self.run(stage).fly(&mut carrier, missile),
                Action::Area(area) => self.run(stage).linger(&mut carrier, area),
                _ => false,
            };
            if carrier.is_barrier(rules) {
                self.barriers.0.remove(key.0, from);
                if goes_on {
                    self.barriers.0.insert(key.0, carrier.view.position);
                    self.barriers.1 = self.barriers.1.max(carrier.reach());
                }
            }
            if goes_on {
                self.carriers.put_back(key, carrier);
            } else {
                self.carriers.release(key);
                if let Some(entry) = self.entry_mut(carrier.scope.cast.caster) {
                    entry.carriers = entry.carriers.saturating_sub(1);
                }
            }
        }
    }

    fn settle(&mut self, rules: &Rules) {
        for &id in &self.touched {
            if let Some(entry) = self.units.get_mut(key(id)) {
                entry.touched = false;
                entry.unit.settle(rules, id, self.tick);
            }
        }
    }

    /// The one pass over all units that stir, which also finds whose turn comes next.
    fn move_units(&mut self, stage: &Stage) {
        let (span, next) = (self.history.span(), self.tick.next());
        let row = self.history.begin_row();
        row.stride = Length(0);
        self.stirring.visit(&mut self.units, (next, span), |id, unit| {
            let from = unit.position();
            if unit.existence != Existence::Gone {
                unit.view.advance_among(stage, &self.doors);
            }
            let (to, step) = (unit.position(), unit.position() - from);
            self.neighbours.moved(id.index, from, to);
            row.positions[usize::from(id.index)] = to;
            row.stride = row.stride.max(Length(step.x.0.abs().max(step.z.0.abs())));
            if unit.wake <= next {
                self.due.push(id);
            }
        });
    }

    /// Does as the clients of touched units did, and names the units that came out differently. So nobody marks by
    /// hand what can be foreseen, and no mistake about that can leave a client wrong.
    fn surprises(&mut self, stage: &Stage, orders: &[Order]) -> impl Iterator<Item = UnitId> {
        let (units, doors, tick, mut launched) = (&self.units, &self.doors, self.tick, Vec::new());
        self.before.drain(..).filter_map(move |(id, mut foreseen)| {
            let intents = orders_of(orders, id).iter().map(|order| (order.intent, order.stamp));
            foreseen.foresee(stage, doors, (id, tick), intents, &mut launched);
            (units.get(key(id))?.unit != foreseen).then_some(id)
        })
    }

    /// Brings the views of units that a command has touched up to date. They stay touched for the coming step.
    pub(super) fn settle_commanded(&mut self, rules: &Rules) {
        let mut units = self.commanded.take().unwrap_or_default();
        units.dedup();
        for id in units {
            if let Some(entry) = self.units.get_mut(key(id)) {
                let unit = &mut entry.unit;
                unit.settle(rules, id, self.tick);
                // The tick's move is over, and has counted the cast down.
                unit.view.activity = unit.view.activity.and_then(|activity| activity.advanced());
                self.due.extend((unit.wake <= self.tick.next()).then_some(id));
            }
        }
    }
}
