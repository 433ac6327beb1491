//! The files in `buffs/`, and triggers.

use crate::reflect::{Pairs, choice};
use crate::*;

record! {
    /// Something that stays on a unit, for good or ill. In its formulas and triggers, `caster` gave it, `bearer`
    /// and `target` have it, and the variables are those of the cast that gave it last.
    pub struct BuffDef {
        /// How long it lasts, unless the effect that gives it says. If absent, until it is removed.
        duration: Option<Formula<Span>>,
        /// For `dispel`, `immune` and formulas.
        tags: Vec<Declared<Tag>>,
        /// Changes to stats, for each stack. They are worked out when the buff is applied or applied again.
        modifiers: Vec<Modifier>,
        /// The share of its speed that the bearer loses. Only the strongest slow counts.
        slow: Formula<Share>,
        /// What the bearer is while it lasts.
        states: Vec<State>,
        /// Effects, buffs and damage types with one of these tags do nothing to the bearer.
        immune: Vec<Tag>,
        /// As a shield, the damage types that it absorbs. If empty, all.
        absorbs: Vec<DamageType>,
        /// How often its `tick` triggers run. The first comes this long after it is applied.
        every: Option<Formula<Span>>,
        /// Paid by the bearer on each tick. The buff ends if it cannot be.
        upkeep: Pairs<ResourceId, Formula<Amount>>,
        /// A buff that it keeps on the units around its bearer.
        aura: Option<Aura>,
        /// How many copies a unit can have. Applying it to a unit with no room for another applies it again.
        copies: Copies,
        /// Applying it again adds stacks, up to this many.
        max_stacks: Formula<Several> = Formula::whole(1),
        /// What applying it again does to its duration. A copy that has no end never gets one.
        refresh: Refresh,
        /// With `refresh = "restart"`, the time that was left is added, up to this share of the duration.
        carry_over: Constant<Factor>,
        /// What applying it again does to its next tick.
        ticking: Ticking,
        /// What applying it again does to its next tick, if that adds a stack. If absent, as `ticking`.
        ticking_on_stack: Option<Ticking>,
        /// What the bearer's death does to it.
        on_death: OnDeath,
        /// What the bearer's logging out does to it.
        on_logout: OnLogout,
        /// Whether other players see it.
        shown: bool = true,
        /// What it does when something happens.
        triggers: Vec<Trigger>,
    }

    /// A change to one stat.
    pub struct Modifier {
        /// The stat.
        stat: StatId where required,
        /// Added to the base.
        add: Formula<Number>,
        /// Summed with the other percents, and then applied.
        percent: Formula<Gain>,
        /// Multiplied in last.
        times: Formula<Factor> = Formula::whole(1),
    }

    /// A buff for all who are near. It is applied twice a second, with its `apply` triggers, and lasts one second.
    pub struct Aura {
        /// The buff that they get, from the aura's bearer.
        buff: BuffId where required,
        /// How near.
        radius: Formula<Distance> where required,
        /// Who gets it.
        targets: Filter = Filter { select: Relation::Allies, ..Filter::default() },
    }

    /// Effects that run when something happens to a unit.
    pub struct Trigger {
        /// What sets it off.
        on: Occasion where required,
        /// Only damage of these types. If empty, any damage to the vital resource.
        r#type: Vec<DamageType>,
        /// With `emptied`, only this resource.
        resource: Option<ResourceId>,
        /// Only a damage or healing effect, or a skill, with one of these tags.
        tags: Vec<Tag>,
        /// Not an effect or a skill with one of these tags, such as the trigger's own damage.
        except: Vec<Tag>,
        /// Only if this holds.
        r#if: Option<Formula<Condition>>,
        /// What happens. The target is the bearer, and `here` is where it stands.
        then: Block where required,
    }
}

choice! {
    /// What a buff can make its bearer.
    pub enum State {
        /// It cannot walk, turn, dash or cast, and its cast is interrupted.
        Stun = "stun",
        /// It cannot walk or dash.
        Root = "root",
        /// It cannot cast, and its cast is interrupted.
        Silence = "silence",
        /// Only its own team is told of it, and no one else can aim at it. Shapes and missiles still touch it.
        Stealth = "stealth",
        /// Its stealth does not work.
        Revealed = "revealed",
        /// No enemy's aim, shape or missile finds it.
        Untargetable = "untargetable",
    }

    /// How many copies of a buff a unit can have.
    pub enum Copies {
        /// One, which belongs to whoever applied it last.
        One = "one",
        /// One from each caster.
        PerCaster = "per_caster",
        /// Any number, each with its own duration.
        Many = "many",
    }

    /// What applying a buff again does to its duration.
    pub enum Refresh {
        /// It starts over.
        Restart = "restart",
        /// It ends when it would have.
        Keep = "keep",
        /// The new duration is added to what is left.
        Extend = "extend",
        /// It ends at the later of the two times.
        Longer = "longer",
    }

    /// What applying a buff again does to its next tick.
    pub enum Ticking {
        /// It comes when it would have.
        Keep = "keep",
        /// It comes a whole interval from now.
        Restart = "restart",
    }

    /// What its bearer's death does to a buff.
    pub enum OnDeath {
        /// It ends.
        Remove = "remove",
        /// It stays and its time runs, but it does not tick while the bearer is dead.
        Keep = "keep",
    }

    /// What its bearer's logging out does to a buff.
    pub enum OnLogout {
        /// It is gone on logging in.
        Remove = "remove",
        /// It stays, and its time runs while the player is away.
        Keep = "keep",
        /// It stays, and its time stands still.
        Pause = "pause",
    }

    /// What sets a trigger off. The first six are about a buff itself, so a unit's own triggers cannot use them.
    pub enum Occasion {
        /// The buff is applied, or applied again.
        Apply = "apply",
        /// The buff ticks. A tick that falls on its last moment still counts.
        Tick = "tick",
        /// The buff's time runs out.
        Expire = "expire",
        /// The buff is dispelled, by `other`.
        Dispel = "dispel",
        /// The buff's shield is used up, by `other`.
        Break = "break",
        /// The buff ends in any way, after the trigger for that way.
        End = "end",
        /// The bearer deals `amount` of damage to `other`, counting what shields took.
        Hit = "hit",
        /// The bearer is about to take `amount` of damage from `other`, after formulas and before shields. A `prevent`
        /// effect lessens it.
        Threatened = "threatened",
        /// The bearer is immune to something that `other` did to it.
        Resisted = "resisted",
        /// The bearer takes `amount` of damage from `other`, counting what shields took, and lives.
        Hurt = "hurt",
        /// The bearer is healed by `other`, and gains `amount`.
        Healed = "healed",
        /// The bearer, or its summon, kills `other`.
        Kill = "kill",
        /// Damage from `other`, after formulas and shields, has emptied the bearer's vital resource; `amount` is the whole blow.
        /// If the trigger refills any, the bearer lives and no further such trigger runs.
        KillingBlow = "killing_blow",
        /// The bearer dies, by `other`. It still has its buffs.
        Death = "death",
        /// Damage from `other`, or an `adjust`, empties one of the bearer's other resources.
        Emptied = "emptied",
        /// The bearer presses a skill, and none of the skill's effects has run yet. The direction is the skill's aim.
        Cast = "cast",
    }
}

impl Occasion {
    /// Whether it is about a buff itself, and not its bearer.
    pub fn concerns_buff(self) -> bool {
        (self as u8) <= Self::End as u8
    }
}
