//! Noticing enemies, and forgetting them.

use super::foes::{Contact, Foe, Shock};
use super::reading::Scope;
use super::{Mind, Thinking};
use crate::Surroundings;
use crate::squads::Sighting;
use crate::surroundings::sees;
use madang_rules::*;
use madang_sim::UnitView;

/// A unit that has a target looks for strangers only in one thought of this many.
const GLANCE_EVERY: u32 = 3;
/// In a crowd, only this many of the nearest strangers are looked at in one thought.
const STRANGERS_MAX: usize = 12;

impl<S: Surroundings> Thinking<'_, S> {
    pub(super) fn sense(&mut self, def: &BehaviourDef) {
        if !self.mind.agenda.is_resetting {
            for (source, shock) in std::mem::take(&mut self.mind.fight.foes.shocks) {
                self.take_shock(&def.threat, source, shock);
            }
            self.follow_foes(def);
            self.notice_strangers(&def.senses);
            self.choose_target(&def.threat);
        }
    }

    pub(super) fn is_enemy(&self, view: &UnitView) -> bool {
        view.status.alive && !self.unit.view.side.is_with(view.side, self.rules)
    }

    fn take_shock(&mut self, threat: &Threat, source: UnitId, shock: Shock) -> Option<()> {
        let view = self.world.view(source).filter(|view| self.is_enemy(view))?;
        // Only the first blow gives away one that hides, or its poison would lead the way to it.
        let is_hidden = view.is_hidden_from(self.unit.view.side);
        let known = self.mind.fight.foes.get(source).filter(|_| is_hidden).map(|foe| foe.at);
        let mut sighting =
            Sighting { enemy: source, at: known.unwrap_or(view.motion.position), when: self.now };
        let mut weigh = |formula, amount| {
            self.within(Scope { other: Some(source), amount, ..self.scope }, |thinking| {
                thinking.number(formula)
            })
        };
        let gain = match shock {
            Shock::Hurt(amount) => weigh(&threat.damage, amount),
            Shock::Healed(_) if threat.healing.is_zero() || is_hidden && known.is_none() => return None,
            Shock::Healed(amount) => weigh(&threat.healing, amount),
            Shock::Provoked(amount) | Shock::Taunted(amount) => amount,
            Shock::Told(at, when) => {
                (sighting.at, sighting.when) = (at, when);
                Fixed::ZERO
            }
        };
        let (fight, is_taunt) = (&mut self.mind.fight, matches!(shock, Shock::Taunted(_)));
        let top = fight.foes.known.iter().map(|foe| foe.threat).max().filter(|_| is_taunt);
        let foe = fight.foes.note(sighting);
        foe.threat = (top.unwrap_or(foe.threat) + gain).max(Fixed::ZERO);
        foe.is_unanswered |= matches!(shock, Shock::Hurt(_));
        fight.taunter = is_taunt.then_some(source).or(fight.taunter);
        Some(())
    }

    fn contact(&self, senses: &Senses, (id, view): (UnitId, &UnitView), field: Fixed) -> Contact {
        let is_within = |range: Constant<Distance>| {
            range.0.holds()
                && view.motion.position.distance_squared(self.at) <= Length::from(range.0).squared()
        };
        let is_ahead = || {
            let off = Heading::between(self.at, view.motion.position)
                .map_or(0, |way| self.unit.view.facing().turn_to(way));
            2 * i32::from(off.unsigned_abs()) <= field.degrees_as_parts()
        };
        // A cast may have begun and ended since it last listened.
        let has_cast = || {
            self.world.last_press(id).is_some_and(|when| {
                when > self.mind.fight.looked.max(self.now - Ticks(GLANCE_EVERY * Mind::period(self.rules).0))
            })
        };
        let is_noisy = || view.motion.is_moving() || view.activity.is_some() || has_cast();
        if view.is_hidden_from(self.unit.view.side) {
            Contact::Lost
        } else if is_within(senses.sight)
            && (field == Spread::QUANTITY.max || is_ahead())
            && sees(self.world, self.at, view)
        {
            Contact::Seen
        } else if is_within(senses.smell) || is_within(senses.hearing) && is_noisy() {
            Contact::Sensed
        } else {
            Contact::Lost
        }
    }

    fn follow_foes(&mut self, def: &BehaviourDef) {
        if self.mind.fight.foes.known.is_empty() {
            return;
        }
        let rate = self.rules.tick_rate;
        let (memory, period) =
            (rate.ticks_in(def.senses.memory.0), rate.seconds(Mind::period(self.rules).into()));
        let kept =
            if def.threat.fade.0.holds() { (Fixed::ONE - def.threat.fade.0).pow(period) } else { Fixed::ONE };
        let mut known = std::mem::take(&mut self.mind.fight.foes.known);
        known.retain_mut(|foe| {
            let Some(view) = self.world.view(foe.id).filter(|view| self.is_enemy(view)) else { return false };
            foe.update(self.contact(&def.senses, (foe.id, view), Spread::QUANTITY.max), view, self.now);
            foe.threat = foe.threat * kept;
            self.now.since(foe.noted) <= memory
        });
        self.mind.fight.foes.known = known;
    }

    fn notice_strangers(&mut self, senses: &Senses) {
        let fight = &self.mind.fight;
        let is_absorbed = fight.target.is_some_and(|target| self.mind.knows(target))
            && self.now.since(fight.looked).0 < GLANCE_EVERY * Mind::period(self.rules).0;
        let room = limits::UNIT_FOES - fight.foes.known.len();
        if is_absorbed || room == 0 {
            return;
        }
        let is_stranger = |thinking: &Self, id, view: &UnitView| {
            !view.status.states.has(State::Untargetable) && !thinking.mind.knows(id)
        };
        for (_, id, view) in self.nearest_enemies(senses.reach(), room.min(STRANGERS_MAX), is_stranger) {
            let contact = self.contact(senses, (id, view), senses.field.0);
            if contact != Contact::Lost {
                let sighting = Sighting { enemy: id, at: view.motion.position, when: self.now };
                self.mind.fight.foes.note(sighting).update(contact, view, self.now);
            }
        }
        self.mind.fight.looked = self.now;
    }
}

impl Foe {
    fn update(&mut self, contact: Contact, view: &UnitView, now: Tick) {
        self.contact = contact;
        if contact != Contact::Lost {
            (self.at, self.heading, self.noted) = (view.motion.position, view.motion.heading, now);
        }
    }
}
