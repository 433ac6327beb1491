//! The files in `units/`.

use crate::reflect::{Pairs, choice};
use crate::*;

record! {
    /// A kind of unit.
    pub struct UnitDef {
        /// Its base stats, as in `{ max_health = 500, speed = "5m/s" }`.
        stats: Pairs<StatId, Constant<Number>>,
        /// Half the side of the square that it keeps out of walls, and the radius by which shapes touch it.
        radius: Constant<Girth> = Constant::thousandths(250),
        /// How it gets about.
        movement: Movement,
        /// Its team. A summon takes its owner's instead.
        team: Option<TeamId>,
        /// For filters and formulas.
        tags: Vec<Declared<Tag>>,
        /// Effects, buffs and damage types with one of these tags do nothing to it.
        immune: Vec<Tag>,
        /// Its skills. One that acts by itself tries them in this order.
        skills: Vec<Learned>,
        /// Buffs that it gets when it spawns or respawns.
        buffs: Vec<BuffId>,
        /// What it does by itself when something happens to it.
        triggers: Vec<Trigger>,
        /// How long its body stays after it dies, unless it will respawn. A player's always stays.
        corpse: Constant<Span>,
        /// How long after dying it comes back. If absent, it does not. A summon never does.
        respawn: Option<Formula<Span>>,
        /// Where it comes back.
        respawn_at: RespawnAt,
        /// What it does when no player holds it.
        behaviour: Option<BehaviourId>,
    }

    /// A skill that a unit has. Its name alone means rank 1.
    pub struct Learned {
        /// The skill.
        skill: SkillId where required,
        /// At 0 it cannot be used until a `learn` effect raises it.
        rank: Constant<Rank> = Constant::whole(1),
    }
}

choice! {
    /// Where a unit respawns.
    pub enum RespawnAt {
        /// A player's unit at a spawn point of its team, and any other where it first stood.
        Spawn = "spawn",
        /// Where it died.
        Corpse = "corpse",
    }
}

impl UnitDef {
    /// What the ground needs to know of it.
    pub fn body(&self) -> Body {
        Body { radius: self.radius.0.into(), movement: self.movement }
    }
}
