//! The things that an effect can do.

use crate::reflect::choice;
use crate::*;

record! {
    /// Hurts the target. The amount goes through its type's formula, the game's, and the target's shields.
    pub struct Damage {
        /// How much.
        damage: Formula<Amount> where required,
        /// Its type.
        r#type: Option<DamageType>,
        /// Who deals it, for formulas, triggers and the kill.
        from: Who,
    }

    /// In a `threatened` trigger, lessens the damage that is about to land.
    pub struct Prevent {
        /// By how much.
        prevent: Formula<Amount> where required,
    }

    /// Heals the target, through the game's healing formula.
    pub struct Heal {
        /// How much.
        heal: Formula<Amount> where required,
    }

    /// Changes one of the target's resources, past all formulas and shields. Emptying the vital one kills.
    pub struct Adjust {
        /// The resource.
        adjust: ResourceId where required,
        /// Sets it to this.
        to: Option<Formula<Amount>>,
        /// Then adds this, which may be negative.
        by: Formula<Number>,
    }

    /// Gives the target a buff that absorbs damage, and ends when it is used up.
    pub struct Shield {
        /// How much it absorbs. Applying it again keeps the greater amount, or the sum if that adds a stack.
        shield: Formula<Amount> where required,
        /// The buff, which says how long it lasts and how it stacks.
        r#as: BuffId where required,
        /// In place of the buff's own.
        duration: Option<Formula<Span>>,
    }

    /// Gives the target a buff.
    pub struct Buff {
        /// The buff.
        buff: BuffId where required,
        /// In place of the buff's own.
        duration: Option<Formula<Span>>,
        /// How many stacks.
        stacks: Formula<Count> = Formula::whole(1),
    }

    /// Takes a buff from the target. Only its `end` triggers run.
    pub struct Remove {
        /// The buff.
        remove: BuffId where required,
        /// Takes only this many stacks from each copy.
        stacks: Option<Formula<Count>>,
        /// Only what the caster gave.
        mine: bool,
    }

    /// In a buff's trigger, takes stacks from that buff. With the last it ends, and does not expire.
    pub struct Spend {
        /// How many stacks.
        spend: Formula<Count> where required,
    }

    /// Takes buffs from the target, the newest first, and sets off their `dispel` triggers.
    pub struct Dispel {
        /// Buffs with one of these tags.
        dispel: Vec<Tag> where required,
        /// At most this many.
        count: Option<Formula<Count>>,
    }

    /// Launches a missile in the effect's direction. In its lists, `here` is where the missile is.
    pub struct Missile {
        /// What it looks like: a word for the game's art.
        missile: String where required,
        /// How fast it flies.
        speed: Formula<Speed> = Formula::whole(20),
        /// How far it flies.
        range: Formula<Distance> = Formula::whole(10),
        /// How near it must pass to a unit's body.
        radius: Formula<Distance> = Fixed::ratio(1, 4).into(),
        /// Where it starts.
        from: Who,
        /// How it flies.
        flight: Flight,
        /// Makes it fly a Bézier curve to where it would end flying straight. These are the control points, evenly
        /// spaced along the straight line, each that share of its length to the right of it. There are at most 8.
        bend: Vec<Constant<Bend>>,
        /// Which units it hits. It hits none twice, and none at all if `on_hit` is empty.
        targets: Filter,
        /// How many units it passes through before the one that stops it.
        pierce: Formula<Count>,
        /// Whether walls, closed doors and higher ground end it.
        walls: bool = true,
        /// For each unit that it hits, which is the target.
        on_hit: Block,
        /// When it ends, unless an area destroyed it. There is no target.
        on_end: Block,
    }

    /// Makes a lasting area at `here`. The fields of a [shape](Shape) stand beside these.
    pub struct Area {
        /// What it looks like: a word for the game's art.
        area: String where required,
        /// Its shape.
        shape: Shape where flat,
        /// How long it lasts.
        duration: Formula<Span> where required,
        /// How fast it drifts in the effect's direction.
        speed: Formula<Speed>,
        /// It stays on this unit, and ends if the unit dies.
        follow: Option<Who>,
        /// Which units count as inside.
        targets: Filter,
        /// How often it ticks. The first tick comes this long after it is made.
        every: Formula<Span> = Formula::whole(1),
        /// For each unit that comes to be inside, which is the target.
        on_enter: Block,
        /// On each tick, for each unit inside.
        on_tick: Block,
        /// For each unit that stops being inside, also when the area ends.
        on_exit: Block,
        /// When it ends. There is no target.
        on_end: Block,
        /// It ends once `on_enter` and `on_tick` have run for this many units in all, as a trap does.
        uses: Option<Formula<Several>>,
        /// Only the caster's team is told of it.
        hidden: bool,
        /// What it does to missiles.
        crossing: Option<Crossing>,
    }

    /// What an area does to a missile that comes to touch it. A word alone is its `missiles`.
    pub struct Crossing {
        /// Whose missiles.
        missiles: Relation,
        /// Whether it destroys them, so that they do nothing more.
        destroy: bool = true,
        /// Whether it launches each anew from there, back at its caster, as the area's caster's own.
        reflect: bool,
        /// For each of them. `here` is where it crosses, `other` is its caster, and there is no target.
        then: Block,
    }

    /// Makes a unit at the nearest free place to `here`. It belongs to the caster's `owner`, and goes when that
    /// leaves the world.
    pub struct Summon {
        /// The unit.
        summon: UnitKind where required,
        /// How long it stays. If absent, until it dies or is dismissed.
        duration: Option<Formula<Span>>,
        /// The most of this unit that the owner may have. One more removes the oldest.
        limit: Formula<Several> = Formula::whole(10),
        /// With the summon as the target.
        then: Block,
    }

    /// Removes the target from the world, with no death: a summon, or a corpse. A corpse that will respawn or is a
    /// player's stays, but no filter finds it again. A living player is not affected.
    pub struct Dismiss {
        /// Write `true`.
        dismiss: bool where required,
    }

    /// Brings a dead target back where it lies.
    pub struct Revive {
        /// How full its vital resource is. The others are as it left them.
        revive: Formula<Share> where required,
    }

    /// Moves the caster, or the unit that `on` names, in the effect's direction. It slides along walls. A root or
    /// a stun prevents it, and ends it.
    pub struct Dash {
        /// How far. `"distance(caster, here)"` goes to the point or unit that was aimed at.
        dash: Formula<Offset> where required,
        /// How fast.
        speed: Formula<Speed> = Formula::whole(20),
        /// On arriving, unless something ended the dash. The unit is the target, and `here` is where it is.
        then: Block,
    }

    /// Pushes the target in the effect's direction, whatever its states. To pull it, add `toward = "caster"`.
    pub struct Knockback {
        /// How far.
        knockback: Formula<Offset> where required,
        /// How fast.
        speed: Formula<Speed> = Formula::whole(20),
    }

    /// Puts the caster, or the unit that `on` names, at the nearest free place within 3 m of a party.
    pub struct Teleport {
        /// Where to: usually `"here"`.
        teleport: Who where required,
    }

    /// Changes the running cooldowns of the caster, or of the unit that `on` names. Unless it names skills or tags,
    /// it means the skill that was cast, and then counts even if that cooldown has yet to start.
    pub struct Cooldown {
        /// How much longer. A negative time shortens it.
        cooldown: Formula<Shift> where required,
        /// These skills.
        skills: Vec<SkillId>,
        /// Skills with one of these tags.
        tagged: Vec<Tag>,
    }

    /// Lets the caster press the next step of this cast's `combo`.
    pub struct Recast {
        /// For how long. `"0s"` ends the combo.
        recast: Formula<Span> where required,
    }

    /// Runs the `effects` of another skill as part of this cast, at this cast's rank and with this effect's target,
    /// place and direction. It costs nothing, and the caster need not know the skill.
    pub struct Invoke {
        /// The skill.
        invoke: SkillId where required,
    }

    /// Raises a skill of the caster, or of the unit that `on` names, and teaches it if need be.
    pub struct Learn {
        /// The skill.
        learn: SkillId where required,
        /// By how many ranks. A negative number lowers it.
        ranks: Formula<Number> = Formula::whole(1),
    }

    /// Cancels what the target is casting. Give it `tags`, so that some casts can be immune.
    pub struct Interrupt {
        /// Write `true`.
        interrupt: bool where required,
    }

    /// Makes a target that acts by itself know of the caster, and changes the caster's threat to it.
    pub struct Provoke {
        /// By how much. A negative number lowers it.
        provoke: Formula<Number> where required,
        /// It first raises the caster to the top of the threat table, and makes it the target.
        taunt: bool,
    }

    /// Works the map's doors around `here`.
    pub struct Door {
        /// What it does to them.
        door: DoorChange where required,
        /// How near a door's middle must be.
        radius: Formula<Distance> = Formula::whole(3),
    }

    /// Acts on the target, and then jumps from unit to nearest unit, never to one twice. It goes on from a unit
    /// that has died.
    pub struct Chain {
        /// The most jumps.
        chain: Formula<Count> where required,
        /// The longest jump.
        radius: Formula<Distance> where required,
        /// Which units it jumps to.
        targets: Filter,
        /// How long a jump takes.
        every: Formula<Span>,
        /// For each unit, which is the target. `index` is 0 for the first.
        then: Block where required,
    }

    /// Finds units, the nearest first. The fields of a [filter](Filter) and a [shape](Shape) stand beside these.
    pub struct Select {
        /// Which units.
        filter: Filter where flat,
        /// Where.
        shape: Shape where flat,
        /// At most this many. It then leaves out units that are hidden from the caster.
        count: Option<Formula<Count>>,
        /// Takes first the units for which this is lowest, such as `"target.health"` or `"random"`.
        lowest: Option<Formula<Number>>,
        /// For each unit. It is the target, `here` is where it is, and the direction is away from the shape's origin.
        then: Block,
        /// If it finds no one.
        none: Block,
    }

    /// Does something several times. The first is at once.
    pub struct Repeat {
        /// How many times.
        repeat: Formula<Count> where required,
        /// From one to the next.
        every: Formula<Span>,
        /// Each time. `index` counts from 0.
        then: Block where required,
    }

    /// Sets a variable of this cast, which its later steps, missiles, areas and buffs read by its name.
    pub struct Set {
        /// The variable.
        set: Declared<Variable> where required,
        /// Its value.
        to: Formula<Number> where required,
    }

    /// Remembers the target, or `here` if there is none, as a party that this cast can name. Add `on = "here"` to
    /// remember the place and not the unit.
    pub struct Mark {
        /// Its name.
        mark: Declared<Variable> where required,
    }

    /// Several effects in order, so that they can share an `if`, a `delay` or a target.
    pub struct Sequence {
        /// The effects.
        then: Block where required,
    }
}

choice! {
    /// How a missile flies.
    pub enum Flight {
        /// Straight on, for its whole range.
        Straight = "straight",
        /// Straight on, and no further than `here` is.
        ToHere = "to_here",
        /// After the target, while the caster can see that, and hitting no one else.
        Homing = "homing",
        /// As `homing`, but hitting others on the way. With `on = "caster"` and `from = "here"`, it is a boomerang.
        Seeking = "seeking",
    }

    /// What an effect does to a door.
    pub enum DoorChange {
        /// It opens a closed one, and closes an open one.
        Toggle = "toggle",
        /// It opens it.
        Open = "open",
        /// It closes it.
        Close = "close",
    }
}

impl Flight {
    /// Whether it turns after its target.
    pub fn is_guided(self) -> bool {
        matches!(self, Self::Homing | Self::Seeking)
    }
}
