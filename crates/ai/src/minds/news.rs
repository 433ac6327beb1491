//! Telling minds, squads and spawners what the latest step did.

use super::Minds;
use crate::Mind;
use crate::mind::Shock;
use madang_rules::{BehaviourId, Fixed, UnitId, limits};
use madang_sim::{Happening, World};

impl Minds {
    pub(super) fn take_news(&mut self, world: &World) {
        for happening in &world.outcome().happenings {
            match *happening {
                Happening::Hit { source, target, amount, absorbed, .. } => {
                    self.roster.shock(target, source, Shock::Hurt(amount + absorbed))
                }
                Happening::Provoked { source, target, amount, taunts } => {
                    self.roster.shock(target, source, Shock::Provoked { amount, taunts })
                }
                Happening::Healed { source, target, amount } if source != target && amount.holds() => {
                    self.resent_healer(world, source, target, amount)
                }
                Happening::Died { unit, .. } => {
                    let respawns = world
                        .unit(unit)
                        .is_some_and(|unit| self.stage.rules().units[unit.view.kind].respawn.is_some());
                    (!respawns).then(|| self.spawners.lose(unit, world));
                    self.muster(world, unit);
                    // It may live again before it next thinks.
                    self.roster.get_mut(unit).into_iter().for_each(|seat| seat.mind.die());
                }
                Happening::Revived { unit } => self.muster(world, unit),
                Happening::Left { unit } => self.unseat(world, unit),
                _ => {}
            }
        }
        world.outcome().touched.iter().for_each(|&id| self.notice(world, id));
    }

    fn resent_healer(&mut self, world: &World, healer: UnitId, healed: UnitId, amount: Fixed) {
        let is_resented = self.stage.rules().behaviours.0.iter().any(|def| !def.threat.healing.is_zero());
        let Some(at) = world.unit(healed).filter(|_| is_resented).map(|unit| unit.position()) else { return };
        for (id, unit) in world.near(at, limits::REACH) {
            if !unit.is_held() && self.mind(id).is_some_and(|mind| mind.knows(healed)) {
                self.roster.shock(id, healer, Shock::Healed(amount));
            }
        }
    }

    /// The unit is new, or something has happened to it.
    pub(super) fn notice(&mut self, world: &World, id: UnitId) {
        match world.unit(id) {
            Some(unit) if unit.is_held() && self.watch.players.insert(id) => self.dismiss(world, id),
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
        let of_squad = self
            .commons
            .squads
            .get(mind.squad)
            .map(|squad| &self.stage.rules().spawners[squad.spawner].route);
        let name = of_squad.or(world.spawn_of(id).map(|spawn| &spawn.route)).and_then(Option::as_deref);
        mind.route = name.and_then(|name| crate::mind::route_named(&self.stage, name));
    }

    pub(super) fn unseat(&mut self, world: &World, id: UnitId) {
        self.watch.players.remove(&id);
        self.spawners.lose(id, world);
        self.dismiss(world, id);
    }

    pub(super) fn dismiss(&mut self, world: &World, id: UnitId) {
        self.muster(world, id);
        if self.roster.remove(id).is_some() {
            self.commons.planner.cancel(id.index.into());
        }
    }

    fn muster(&mut self, world: &World, id: UnitId) {
        if let Some(squad) = self.mind(id).and_then(|mind| mind.squad) {
            self.commons.squads.muster(squad, world);
        }
    }
}
