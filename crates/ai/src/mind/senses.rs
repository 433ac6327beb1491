//! Noticing enemies, and picking the target among them.

use super::foes::Shock;
use super::reading::Scope;
use super::{Mind, Thinking};
use crate::Surroundings;
use crate::squads::Sighting;
use crate::surroundings::sees;
use madang_rules::*;
use madang_sim::UnitView;
use smallvec::SmallVec;
use std::cmp::Reverse;

/// A unit that has a target looks for strangers only in one thought of this many.
const GLANCE_EVERY: u32 = 3;
/// In a crowd, only this many of the nearest strangers are looked at in one thought.
const STRANGERS_MAX: usize = 12;

/// Units with the squares of their distances.
pub(super) type Nearest<'a> = SmallVec<[(i64, UnitId, &'a UnitView); 8]>;

impl<'a, S: Surroundings> Thinking<'a, S> {
    /// The nearest `count` others within `reach` that live, do not hide and are `wanted`, in order.
    pub(super) fn nearest(
        &self,
        reach: Length,
        count: usize,
        wanted: impl Fn(UnitId, &UnitView) -> bool,
    ) -> Nearest<'a> {
        let mut found = Nearest::new();
        self.world.near(self.at, reach).for_each(|(id, view)| {
            let apart = view.motion.position.distance_squared(self.at);
            let shows = || view.status.alive && !view.is_hidden_from(self.unit.view.side);
            if id != self.id && apart <= reach.squared() && wanted(id, view) && shows() {
                // The world gives them in no order that a mind may depend on.
                found.insert(
                    found.partition_point(|&(other, rival, _)| (other, rival) < (apart, id)),
                    (apart, id, view),
                );
                found.truncate(count);
            }
        });
        found
    }

    pub(super) fn sense(&mut self, def: &BehaviourDef) {
        if self.mind.is_resetting {
            return;
        }
        let taunter = self.take_shocks(&def.threat);
        self.follow_foes(def);
        self.notice_strangers(&def.senses);
        let shared = self.listen_to_squad();
        let (target, is_reachable) = match taunter.or(shared).filter(|&id| self.mind.knows(id)) {
            Some(id) if taunter.is_some() || self.can_get_at(id) => (Some(id), self.can_get_at(id)),
            _ => self.pick_target(&def.threat),
        };
        self.mind.target = target;
        self.mind.stranded =
            self.mind.stranded.or(Some(self.now)).filter(|_| target.is_some() && !is_reachable);
        self.tell_squad();
    }

    fn is_enemy(&self, view: &UnitView) -> bool {
        view.status.alive && !self.unit.view.side.is_with(view.side, self.rules)
    }

    /// Returns who taunted it last.
    fn take_shocks(&mut self, threat: &Threat) -> Option<UnitId> {
        let mut taunter = None;
        for (source, shock) in std::mem::take(&mut self.mind.foes.shocks) {
            let Some(view) = self.world.view(source).filter(|view| self.is_enemy(view)) else { continue };
            let mut weigh = |formula, amount| {
                self.within(Scope { other: Some(source), amount, ..self.scope }, |thinking| {
                    thinking.number(formula)
                })
            };
            let (gain, at) = match shock {
                Shock::Hurt(amount) => (weigh(&threat.damage, amount), view.motion.position),
                Shock::Healed(_) if threat.healing.is_zero() => continue,
                Shock::Healed(amount) => (weigh(&threat.healing, amount), view.motion.position),
                Shock::Provoked { amount, .. } => (amount, view.motion.position),
                Shock::Told(at) => (Fixed::ZERO, at),
            };
            let taunts = matches!(shock, Shock::Provoked { taunts: true, .. });
            let top = self.mind.foes.known.iter().map(|foe| foe.threat).max().filter(|_| taunts);
            let foe = self.mind.foes.note(source, at, self.now);
            foe.threat = (top.unwrap_or(foe.threat) + gain).max(Fixed::ZERO);
            taunter = taunts.then_some(source).or(taunter);
        }
        taunter
    }

    /// Whether it sees the unit, if it senses it at all.
    fn perceives(&self, senses: &Senses, view: &UnitView, field: Fixed) -> Option<bool> {
        let is_within = |range: Constant<Distance>| {
            range.0.holds()
                && view.motion.position.distance_squared(self.at) <= Length::from(range.0).squared()
        };
        let is_ahead = || {
            let way = Heading::between(self.at, view.motion.position);
            way.is_none_or(|way| {
                2 * i32::from(self.unit.view.facing().turn_to(way).unsigned_abs()) <= field.degrees_as_parts()
            })
        };
        if view.is_hidden_from(self.unit.view.side) {
            None
        } else if is_within(senses.sight)
            && (field == Spread::QUANTITY.max || is_ahead())
            && sees(self.world, self.at, view)
        {
            Some(true)
        } else {
            let is_noisy = view.motion.is_moving() || view.activity.is_some();
            (is_within(senses.smell) || is_noisy && is_within(senses.hearing)).then_some(false)
        }
    }

    fn follow_foes(&mut self, def: &BehaviourDef) {
        if self.mind.foes.known.is_empty() {
            return;
        }
        let rate = self.rules.tick_rate;
        let (memory, period) =
            (rate.ticks_in(def.senses.memory.0), rate.seconds(Mind::period(self.rules).into()));
        let kept =
            if def.threat.fade.0.holds() { (Fixed::ONE - def.threat.fade.0).pow(period) } else { Fixed::ONE };
        let mut known = std::mem::take(&mut self.mind.foes.known);
        known.retain_mut(|foe| {
            let Some(view) = self.world.view(foe.id).filter(|view| self.is_enemy(view)) else { return false };
            let perceived = self.perceives(&def.senses, view, Spread::QUANTITY.max);
            if perceived.is_some() {
                (foe.at, foe.sensed) = (view.motion.position, self.now);
            }
            (foe.is_seen, foe.threat) = (perceived == Some(true), foe.threat * kept);
            self.now.since(foe.sensed) <= memory
        });
        self.mind.foes.known = known;
    }

    fn notice_strangers(&mut self, senses: &Senses) {
        let is_absorbed = self.mind.target.is_some_and(|target| self.mind.knows(target))
            && self.now.since(self.mind.looked).0 < GLANCE_EVERY * Mind::period(self.rules).0;
        let room = limits::UNIT_FOES - self.mind.foes.known.len();
        if is_absorbed || room == 0 {
            return;
        }
        self.mind.looked = self.now;
        let is_stranger = |id, view: &UnitView| {
            self.is_enemy(view) && !view.status.states.has(State::Untargetable) && !self.mind.knows(id)
        };
        for (_, id, view) in self.nearest(senses.reach(), room.min(STRANGERS_MAX), is_stranger) {
            if let Some(is_seen) = self.perceives(senses, view, senses.field.0) {
                self.mind.foes.note(id, view.motion.position, self.now).is_seen = is_seen;
            }
        }
    }

    fn sharing(&self) -> Sharing {
        let squad = self.commons.squads.get(self.mind.squad);
        squad.map_or(Sharing::Alone, |squad| self.rules.spawners[squad.spawner].squad.targets)
    }

    /// The latest sighting of its squad, unless every member has thought twice since.
    fn fresh_sighting(&self) -> Option<Sighting> {
        let sighting = self.commons.squads.get(self.mind.squad)?.sighting?;
        let is_fresh = self.now.since(sighting.when).0 <= 2 * Mind::period(self.rules).0;
        (is_fresh && self.is_enemy(self.world.view(sighting.enemy)?)).then_some(sighting)
    }

    /// Returns the target that it is to take.
    fn listen_to_squad(&mut self) -> Option<UnitId> {
        let Sighting { enemy, at, when } = self.fresh_sighting()?;
        self.mind.foes.note(enemy, at, when);
        (self.sharing() == Sharing::Focus && self.leader() != self.id).then_some(enemy)
    }

    fn tell_squad(&mut self) -> Option<()> {
        let foe = *self.mind.foes.get(self.mind.target?).filter(|foe| foe.sensed == self.now)?;
        let has_the_word =
            self.leader() == self.id || self.fresh_sighting().is_none_or(|told| told.enemy == foe.id);
        if has_the_word && self.sharing() != Sharing::Alone {
            self.commons.squads.get_mut(self.mind.squad)?.sighting =
                Some(Sighting { enemy: foe.id, at: foe.at, when: self.now });
        }
        Some(())
    }

    /// The target, and whether it can get at it.
    fn pick_target(&mut self, threat: &Threat) -> (Option<UnitId>, bool) {
        let mut order = SmallVec::<[_; 4]>::new();
        for index in 0..self.mind.foes.known.len() {
            let foe = self.mind.foes.known[index];
            let worth = threat.prefer.as_ref().map_or(foe.threat, |prefer| {
                self.within(Scope { target: Some(foe.id), ..self.scope }, |thinking| thinking.number(prefer))
            });
            let mut apart = Fixed::from(foe.at.distance(self.at));
            let mut lead = Fixed::ZERO;
            if self.mind.target == Some(foe.id) {
                // Among equals it keeps its target too, until another is much nearer.
                (lead, apart) = (worth.abs() * (threat.switch.0 - Fixed::ONE), apart / Fixed::whole(2));
            }
            order.push((Reverse(worth + lead), apart, foe.id, foe.threat.holds()));
        }
        order.sort_unstable();
        match order.iter().find(|&&(_, _, id, _)| self.can_get_at(id)) {
            Some(&(_, _, id, _)) => (Some(id), true),
            None => (order.iter().find(|&&(.., is_threat)| is_threat).map(|&(_, _, id, _)| id), false),
        }
    }

    /// Whether it can walk to a place from which its skills reach the unit.
    pub(super) fn can_get_at(&mut self, id: UnitId) -> bool {
        let (Some(at), Some(view)) = (self.place_of(id), self.world.view(id)) else { return false };
        let reach = self.reach() + self.rules.body(view.kind).radius;
        let flies = self.rules.body(view.kind).movement == Movement::Fly;
        let serves = |from: Point| {
            from.distance_squared(at) <= reach.squared()
                && (flies || self.stage.grid().sees(from, at, self.world.doors()))
        };
        let nearest = self.commons.planner.nearest_reachable(self.body, self.at, at);
        nearest == at || serves(nearest) || serves(self.at)
    }
}
