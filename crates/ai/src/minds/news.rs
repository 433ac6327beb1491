//! Telling minds, squads and spawners what the latest step did.

use super::Minds;
use crate::Mind;
use crate::mind::Shock;
use crate::squads::SquadId;
use madang_rules::{BehaviourId, Fixed, UnitId, limits};
use madang_sim::{Happening, Unit, World};

impl Minds {
    pub(super) fn take_news(&mut self, world: &World) {
        let mut resents_healers = None;
        for happening in &world.outcome().happenings {
            match *happening {
                Happening::Hit { source, target, amount, absorbed, .. } => {
                    self.roster.shock(target, source, Shock::Hurt(amount + absorbed))
                }
                Happening::Provoked { source, target, amount, taunts } => self.roster.shock(
                    target,
                    source,
                    if taunts { Shock::Taunted(amount) } else { Shock::Provoked(amount) },
                ),
                Happening::Healed { source, target, amount } if source != target && amount.holds() => {
                    let any =
                        || self.stage.rules().behaviours.0.iter().any(|def| !def.threat.healing.is_zero());
                    if *resents_healers.get_or_insert_with(any) {
                        self.resent_healer(world, source, target, amount);
                    }
                }
                Happening::Died { unit, .. } => self.mourn(world, unit),
                Happening::Revived { unit } => self.shake_squad(unit),
                Happening::Left { unit } => self.unseat(world, unit),
                _ => {}
            }
        }
        world.outcome().touched.iter().for_each(|&id| self.notice(world, id));
        std::mem::take(&mut self.shaken).into_iter().for_each(|squad| self.muster(world, squad));
    }

    fn resent_healer(&mut self, world: &World, healer: UnitId, healed: UnitId, amount: Fixed) {
        let Some(at) = world.unit(healed).map(|unit| unit.position()) else { return };
        for (id, _) in world.near(at, limits::REACH) {
            if self.mind(id).is_some_and(|mind| mind.knows(healed)) {
                self.roster.shock(id, healer, Shock::Healed(amount));
            }
        }
    }

    fn mourn(&mut self, world: &World, id: UnitId) {
        let comes_back =
            |unit: &Unit| unit.is_alive() || self.stage.rules().units[unit.view.kind].respawn.is_some();
        if !world.unit(id).is_some_and(comes_back) {
            self.spawners.lose(id, world);
        }
        self.shake_squad(id);
        // It may live again before it next thinks.
        if let Some(seat) = self.roster.get_mut(id) {
            seat.mind.die();
            self.commons.cancel(id);
        }
    }

    /// The unit is new, or something has happened to it.
    pub(super) fn notice(&mut self, world: &World, id: UnitId) {
        match world.unit(id) {
            Some(unit) if unit.is_held() && self.watch.players.insert(id) => self.dismiss(id),
            Some(unit) if unit.is_held() => {}
            Some(_) if self.roster.get(id).is_some() => self.roster.wake(id),
            Some(_) => self.seat(world, id, None),
            None => {}
        }
    }

    /// Gives the unit a mind, if it has a behaviour and none yet.
    pub(super) fn seat(&mut self, world: &World, id: UnitId, role: Option<BehaviourId>) {
        if let Some(unit) = world.unit(id).filter(|unit| !unit.is_held() && self.roster.get(id).is_none())
            && let Some(behaviour) = role.or(self.stage.rules().units[unit.view.kind].behaviour)
        {
            self.roster.insert(id, Mind::new(Some(behaviour), unit, self.random.u64(..)), role);
            self.assign_route(world, id);
        }
    }

    pub(super) fn assign_route(&mut self, world: &World, id: UnitId) {
        let Some(mind) = self.roster.get_mut(id).map(|seat| &mut seat.mind) else { return };
        let of_squad = mind
            .squad
            .and_then(|(squad, _)| self.commons.squads.get(squad))
            .map(|squad| &self.stage.rules().spawners[squad.spawner].route);
        let name = of_squad.or(world.spawn_of(id).map(|spawn| &spawn.route)).and_then(Option::as_deref);
        mind.route = name.and_then(|name| crate::mind::route_named(&self.stage, name));
    }

    pub(super) fn unseat(&mut self, world: &World, id: UnitId) {
        self.watch.players.remove(&id);
        self.spawners.lose(id, world);
        self.dismiss(id);
    }

    pub(super) fn dismiss(&mut self, id: UnitId) {
        self.shake_squad(id);
        if self.roster.remove(id) {
            self.commons.cancel(id);
        }
    }

    fn shake_squad(&mut self, id: UnitId) {
        self.shaken.extend(self.mind(id).and_then(|mind| mind.squad).map(|(squad, _)| squad));
    }

    /// Finds who of a squad lives, and tells each its rank.
    pub(super) fn muster(&mut self, world: &World, squad: SquadId) {
        self.commons.squads.muster(squad, world);
        for (rank, &id) in
            self.commons.squads.get(squad).into_iter().flat_map(|squad| &squad.living).enumerate()
        {
            self.roster.get_mut(id).into_iter().for_each(|seat| seat.mind.squad = Some((squad, rank)));
        }
    }
}
