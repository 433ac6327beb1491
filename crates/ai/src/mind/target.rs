//! Picking the target among the known enemies, alone or with a squad.

use super::foes::{Contact, Foe};
use super::reading::Scope;
use super::{Mind, Thinking};
use crate::Surroundings;
use crate::squads::Sighting;
use madang_rules::*;
use smallvec::SmallVec;
use std::cmp::Reverse;

impl<S: Surroundings> Thinking<'_, S> {
    pub(super) fn choose_target(&mut self, threat: &Threat) {
        let shared = self.listen_to_squad();
        let fight = &mut self.mind.fight;
        let top =
            fight.foes.known.iter().copied().max_by_key(|foe| (foe.threat, Some(foe.id) == fight.taunter));
        fight.taunter = fight.taunter.filter(|&id| top.is_some_and(|top| top.id == id));
        let ordered = [fight.taunter, shared].into_iter().flatten().find(|&id| self.can_get_at(id));
        let order = self.by_worth(threat);
        let reachable = ordered.or_else(|| order.iter().map(|foe| foe.id).find(|&id| self.can_get_at(id)));
        let offender = order.iter().find(|foe| foe.threat.holds()).map(|foe| foe.id);
        self.mind.fight.target = reachable.or(offender).or_else(|| self.within_shot(&order));

        let is_sniped = top.is_some_and(|top| top.is_unanswered && !self.answers(top.id));
        self.count_stranded(is_sniped || reachable.is_none() && offender.is_some());
        self.tell_squad();
    }

    /// The known enemies, the best target first.
    fn by_worth(&mut self, threat: &Threat) -> SmallVec<[Foe; 3]> {
        let mut order = self.mind.fight.foes.known.clone();
        order.sort_by_cached_key(|foe| {
            let worth = threat.prefer.as_ref().map_or(foe.threat, |prefer| {
                self.within(Scope { target: Some(foe.id), ..self.scope }, |thinking| thinking.number(prefer))
            });
            let apart = foe.at.distance_squared(self.at);
            match self.mind.fight.target == Some(foe.id) {
                // Among equals it keeps its target too, until another is at half the distance.
                true => (Reverse(worth + worth.abs() * (threat.switch.0 - Fixed::ONE)), apart / 4, foe.id),
                false => (Reverse(worth), apart, foe.id),
            }
        });
        order
    }

    /// The first that it cannot get at, but that its longest skill reaches from here.
    fn within_shot(&mut self, order: &[Foe]) -> Option<UnitId> {
        let mut seen = order.iter().filter(|foe| foe.contact == Contact::Seen);
        seen.find(|foe| foe.at.distance(self.at) <= self.reach().any && self.can_touch(foe.id))
            .map(|foe| foe.id)
    }

    /// Whether it could now strike back at an enemy that has done it damage.
    fn answers(&mut self, id: UnitId) -> bool {
        let answers = self.world.view(id).is_some_and(|view| !view.is_hidden_from(self.unit.view.side))
            && self.can_get_at(id);
        self.mind
            .fight
            .foes
            .known
            .iter_mut()
            .filter(|foe| foe.id == id)
            .for_each(|foe| foe.is_unanswered = !answers);
        answers
    }

    /// It wears off slowly, so that stepping into reach for a moment gains nothing.
    fn count_stranded(&mut self, is_stranded: bool) {
        let (Ticks(stranded), Ticks(period)) = (self.mind.fight.stranded, Mind::period(self.rules));
        self.mind.fight.stranded = Ticks(if is_stranded {
            stranded.saturating_add(period)
        } else {
            stranded.saturating_sub(period / 2)
        });
    }

    fn can_touch(&self, id: UnitId) -> bool {
        self.world.view(id).is_some_and(|view| !view.status.states.has(State::Untargetable))
    }

    /// Whether all of its skills reach the unit, from here or from as near as it can walk.
    pub(super) fn can_get_at(&mut self, id: UnitId) -> bool {
        let Some((at, view)) = self.place_of(id).zip(self.world.view(id)).filter(|_| self.can_touch(id))
        else {
            return false;
        };
        let (reach, body) = (self.reach().all, self.rules.body(view.kind));
        let serves = |from: Point| {
            from.distance_squared(at) <= (reach + body.radius).squared()
                && (body.movement == Movement::Fly || self.stage.grid().sees(from, at, self.world.doors()))
        };
        serves(self.at) || serves(self.commons.planner.nearest_reachable(self.body, self.at, at))
    }

    fn sharing(&self) -> Sharing {
        self.squad().map_or(Sharing::Alone, |squad| self.rules.spawners[squad.spawner].squad.targets)
    }

    /// The latest sighting of its squad, unless every member has thought twice since.
    fn fresh_sighting(&self) -> Option<Sighting> {
        let sighting = self.squad()?.sighting?;
        let is_fresh = self.now.since(sighting.when).0 <= 2 * Mind::period(self.rules).0;
        (is_fresh && self.is_enemy(self.world.view(sighting.enemy)?)).then_some(sighting)
    }

    /// Returns the target that it is to take.
    fn listen_to_squad(&mut self) -> Option<UnitId> {
        let sighting = self.fresh_sighting()?;
        self.mind.fight.foes.note(sighting);
        (self.sharing() == Sharing::Focus && self.leader() != self.id).then_some(sighting.enemy)
    }

    fn tell_squad(&mut self) -> Option<()> {
        let (squad, _) = self.mind.squad.filter(|_| self.sharing() != Sharing::Alone)?;
        let foe = *self.mind.fight.foes.get(self.mind.fight.target?).filter(|foe| foe.noted == self.now)?;
        if self.leader() == self.id || self.fresh_sighting().is_none_or(|told| told.enemy == foe.id) {
            self.commons.squads.get_mut(squad)?.sighting = Some(foe.sighting());
        }
        Some(())
    }
}
