//! Starting, and going on with other rules or another map.

use super::Minds;
use crate::Commons;
use crate::spawners::Spawners;
use madang_rules::{Body, SpawnerId};
use madang_sim::World;

impl Minds {
    /// Prepares the map for every size of unit that may need a path, so that no tick has to.
    pub(super) fn prepare_paths(&mut self) {
        let rules = self.stage.rules();
        let own = rules.units.iter().map(|(kind, _)| (kind, None));
        let members = rules.spawners.0.iter().flat_map(|def| &def.waves).flat_map(|wave| &wave.units);
        for (kind, role) in own.chain(members.map(|member| (member.unit, member.role))) {
            if let Some(behaviour) = role.or(rules.units[kind].behaviour) {
                let count = 1 + usize::from(rules.behaviours[behaviour].waits_at_doors);
                self.commons.planners().take(count).for_each(|planner| planner.prepare(rules.body(kind)));
            }
        }
    }

    /// Prepares the map for a body that has no behaviour, before it is first [sent](Self::send) anywhere.
    pub fn prepare(&mut self, body: Body) {
        self.commons.planner.prepare(body);
    }

    pub(super) fn start_spawners(&mut self, world: &mut World) {
        let stale: Vec<_> = world.units().map(|(id, _)| id).filter(|&id| world.is_from_spawner(id)).collect();
        stale.into_iter().for_each(|id| world.despawn(id));
        self.working_spawners().into_iter().for_each(|spawner| self.spawners.start(spawner, world));
    }

    fn working_spawners(&self) -> Vec<SpawnerId> {
        self.only.clone().unwrap_or_else(|| self.stage.rules().spawners.iter().map(|(id, _)| id).collect())
    }

    /// Goes on after `world` has been [restaged](World::restage). Units keep their enemies and squads, and start their
    /// trees over. A spawner starts afresh only if it or the map has changed.
    pub fn restage(&mut self, world: &mut World) {
        let old = std::mem::replace(&mut self.stage, world.stage().clone());
        let stage = self.stage.clone();
        let is_same_map = old.grid() == stage.grid() && old.landmarks() == stage.landmarks();
        if !is_same_map {
            let squads = std::mem::take(&mut self.commons.squads);
            self.commons = Commons { squads, musings: self.commons.musings.take(), ..Commons::new(&stage) };

            (self.spawners, self.has_started) = (Spawners::new(self.random.u64(..)), false);
        }
        for spawner in self.working_spawners().into_iter().filter(|_| self.has_started) {
            if old.rules().spawners.get(spawner) != Some(&stage.rules().spawners[spawner]) {
                self.spawners.stop(spawner, world);
                self.spawners.start(spawner, world);
            }
        }
        self.watch.start_over(world);
        self.spawners.forget_the_gone(world);
        for id in self.roster.ids() {
            let (Some(unit), Some(seat)) = (world.unit(id), self.roster.get_mut(id)) else {
                self.dismiss(id);
                continue;
            };
            seat.mind.start_over(seat.role.or(stage.rules().units[unit.view.kind].behaviour));
            self.commons.cancel(id);
            self.assign_route(world, id);
            self.roster.get_up(id);
        }
        self.prepare_paths();
    }
}
