//! The rules in `game.toml`.

use crate::reflect::ById;
use crate::*;

record! {
    /// The rules of a whole game.
    pub struct GameDef {
        /// The unit that a new player gets. Several are dealt out in turn.
        player: Vec<UnitKind> where required,
        /// The numbers that every unit has and buffs modify. `speed` always exists, and so do `max_NAME` and
        /// `NAME_regen` (a second) for each resource.
        stats: ById<StatId, StatDef>,
        /// The numbers that every unit spends and refills. Exactly one must be `vital`.
        resources: ById<ResourceId, ResourceDef> where required,
        /// The sorts of damage.
        damage_types: ById<DamageType, DamageTypeDef>,
        /// What all damage to the vital resource comes to, after its type's formula and before shields. It reads
        /// `amount`, `caster` and `target`.
        damage: Option<Formula<Amount>>,
        /// What all healing of the vital resource comes to. It reads `amount`, `caster` and `target`.
        healing: Option<Formula<Amount>>,
        /// The sides. A unit with no team is the enemy of all but its owner and its owner's summons.
        teams: ById<TeamId, TeamDef>,
        /// How often resources regenerate. Each time costs a few bytes for every viewer of a hurt unit.
        regen_every: Constant<Span> = Constant::whole(1),
        /// A press that comes up to this much too early is cast as soon as it can be.
        input_buffer: Constant<Span> = Constant::thousandths(200),
        /// How much of the usual work, some 3 ms, a zone may spend on paths in one tick. Further searches wait.
        path_budget: Constant<Factor> = Constant::whole(1),
        /// The game's own messages, which a player may send to all who see its unit.
        messages: ById<MessageKind, MessageDef>,
    }

    /// A stat. Its value is `(base + derived + adds) * (1 + percents) * times`, kept from `min` to `max`.
    pub struct StatDef {
        /// The base of a unit that states none.
        default: Constant<Number>,
        /// A part that follows from the unit's other stats, as in `"10 * bearer.strength"`. A stat that has such a
        /// part itself is read without it.
        derived: Option<Formula<Number>>,
        /// The least value.
        min: Option<Constant<Number>>,
        /// The greatest value.
        max: Option<Constant<Number>>,
    }

    /// A resource. A unit has from 0 up to its `max_NAME` stat.
    pub struct ResourceDef {
        /// A unit dies when it runs out. Damage and healing go to it unless they name another.
        vital: bool,
        /// Everyone in view sees it, as they always do the vital one. Otherwise only its player does.
        public: bool,
        /// How full it is when a unit spawns or respawns.
        start: Constant<Share> = Constant::whole(1),
        /// A unit that respawns has as much as when it died, as of a score. The vital resource is never kept.
        kept: bool,
    }

    /// A sort of damage.
    pub struct DamageTypeDef {
        /// What the damage comes to, as in `"amount * 100 / (100 + target.armour)"`.
        formula: Option<Formula<Amount>>,
        /// What it drains, if not the vital resource.
        resource: Option<ResourceId>,
        /// A unit that is immune to one of these takes none.
        tags: Vec<Declared<Tag>>,
    }

    /// A team.
    pub struct TeamDef {
        /// A player whose unit states no team joins the smallest of the teams that say this.
        players: bool,
        /// Teams that are not its enemies. It is enough for one of the two to say so.
        allies: Vec<TeamId>,
    }

    /// A message of the game's own.
    pub struct MessageDef {
        /// The longest payload.
        max_bytes: Constant<Bytes> where required,
        /// From one to the next, for one player. One that comes sooner is not passed on.
        cooldown: Constant<Span> where required,
    }
}
