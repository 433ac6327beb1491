//! Units that belong together.

use crate::steering::{self, to_point};
use madang_rules::{Heading, Point, SpawnerId, SquadDef, Tick, UnitId};
use madang_sim::World;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SquadId(u64);

#[derive(Debug, Default)]
pub(crate) struct Squads {
    squads: FxHashMap<SquadId, Squad>,
    latest: SquadId,
}

#[derive(Debug)]
pub(crate) struct Squad {
    /// It says how they work together.
    pub spawner: SpawnerId,
    members: Vec<UnitId>,
    /// The leader first.
    pub living: Vec<UnitId>,
    /// The target that a member last told of.
    pub sighting: Option<Sighting>,
}

/// Word of where an enemy was.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub enemy: UnitId,
    pub at: Point,
    pub when: Tick,
}

impl Squads {
    pub fn form(&mut self, spawner: SpawnerId, members: Vec<UnitId>) -> SquadId {
        self.latest.0 += 1;
        self.squads.insert(self.latest, Squad { spawner, living: members.clone(), members, sighting: None });
        self.latest
    }

    pub fn get(&self, id: SquadId) -> Option<&Squad> {
        self.squads.get(&id)
    }

    pub fn get_mut(&mut self, id: SquadId) -> Option<&mut Squad> {
        self.squads.get_mut(&id)
    }

    /// Members have died, come back or left.
    pub fn muster(&mut self, id: SquadId, world: &World) {
        let Some(squad) = self.squads.get_mut(&id) else { return };
        squad.members.retain(|&member| world.unit(member).is_some());
        squad.living.clone_from(&squad.members);
        squad.living.retain(|&member| world.unit(member).is_some_and(|unit| unit.is_alive()));
        if squad.members.is_empty() {
            self.squads.remove(&id);
        }
    }
}

/// From a leader that looks toward `facing`, to the place of the member `rank` among `count`.
pub(crate) fn station(def: &SquadDef, (rank, count): (usize, usize), facing: Heading) -> Point {
    let offset = to_point(steering::place_in(def.formation, rank, count) * def.spacing.0.as_f64() as f32);
    facing.step(offset.x) + facing.turned(64).step(offset.z)
}
