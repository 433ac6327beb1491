//! The files in `skills/`.

use crate::reflect::{Pairs, choice};
use crate::*;

record! {
    /// A skill. The fields of its first [step](Step) stand beside these.
    pub struct SkillDef {
        /// How far `learn` can raise it. In any formula, a list such as `[10, 20, 30]` gives a value for each rank,
        /// and its last for all above.
        ranks: Constant<Rank> = Constant::whole(1),
        /// How long a charge takes to come back.
        cooldown: Formula<Span>,
        /// When the charge is spent.
        cooldown_starts: CooldownStart,
        /// How many uses it stores. They come back one after another.
        charges: Formula<Several> = Formula::whole(1),
        /// For `cancels`, `cooldown` effects and triggers. An enemy that is immune to one of these is immune to all that
        /// the skill does to it, but for what its buffs do later.
        tags: Vec<Declared<Tag>>,
        /// What a press does while the unit is casting.
        while_casting: WhileCasting,
        /// A press cancels the cast of any skill with one of these tags.
        cancels: Vec<Tag>,
        /// States that neither prevent nor interrupt it.
        ignores: Vec<State>,
        /// A buff that the unit has while it knows the skill. With no `effects`, the skill cannot be pressed.
        passive: Option<BuffId>,
        /// A buff that the skill gives its caster. While that lasts, a press removes it, free and at once.
        toggle: Option<BuffId>,
        /// The first step.
        first: Step where flat,
        /// Further steps, each cast by pressing again. They need no charge.
        combo: Vec<ComboStep>,
    }

    /// A later step of a skill. The fields of any [step](Step) stand beside these.
    pub struct ComboStep {
        /// For how long the step can be pressed, from when the one before goes off. If absent, only a `recast`
        /// effect opens it.
        window: Option<Formula<Span>>,
        /// If this is false when its turn comes, the step is skipped for the next. So a talent can swap a step.
        r#if: Option<Formula<Condition>>,
        /// The step.
        step: Step where flat,
    }

    /// What one press does. It pays its cost, winds up, holds, goes off, channels and recovers, and skips each
    /// phase that takes no time.
    pub struct Step {
        /// What the player points at.
        aim: AimKind,
        /// How far away that may be. A further point is drawn in, and a further unit is refused.
        range: Formula<Distance> = Formula::whole(10),
        /// Which units can be aimed at.
        targets: Filter,
        /// Aims at the unit that an earlier step marked, whatever the player points at. It needs `aim = "unit"`.
        marked: Option<Variable>,
        /// A press is refused unless this holds.
        needs: Option<Formula<Condition>>,
        /// Paid on the press, as in `{ energy = 20 }`. The last of the vital resource cannot be spent.
        cost: Pairs<ResourceId, Formula<Amount>>,
        /// From the press until it goes off.
        wind_up: Formula<Span>,
        /// After the wind-up it waits for the key's release, for up to this long. Formulas read `held`.
        hold: Formula<Span>,
        /// How long it channels after going off.
        channel: Formula<Span>,
        /// How often the channel ticks. The first tick comes this long after it goes off.
        every: Formula<Span> = Formula::whole(1),
        /// Paid on each tick of the channel, which ends if it cannot be.
        upkeep: Pairs<ResourceId, Formula<Amount>>,
        /// How long the unit is busy afterward. It is at least one tick of the game.
        recovery: Formula<Span>,
        /// The share of its speed that the caster keeps, from the press to the end of the recovery.
        moving: Formula<Factor> = Formula::whole(1),
        /// Whether setting off to walk cancels it.
        walk_cancels: bool,
        /// How fast the aim follows the player's after the press. If absent, at once.
        turn: Option<Formula<TurnRate>>,
        /// Until the recovery, effects, buffs and damage types with one of these tags do nothing to the caster.
        immune: Vec<Tag>,
        /// Whether its selections find units where the player saw them. Turn it off for a blow that is announced
        /// on the ground, so that stepping out in time always works.
        rewind: bool = true,
        /// On the press.
        on_start: Block,
        /// When it goes off.
        effects: Block,
        /// On each tick of the channel.
        on_tick: Block,
        /// When the channel has run its whole length.
        on_end: Block,
        /// When it is cancelled or interrupted before its recovery, and the caster lives.
        on_cancel: Block,
    }
}

choice! {
    /// What a player points at.
    pub enum AimKind {
        /// Nothing. The target is the caster, and `here` is where it stands.
        Caster = "self",
        /// A unit. It is the target, and `here` is where it was at the press.
        Unit = "unit",
        /// A point, which is `here`. There is no target.
        Point = "point",
        /// A direction. There is no target, and `here` is where the caster stands.
        Direction = "direction",
    }

    /// When a skill spends its charge.
    pub enum CooldownStart {
        /// On the first press.
        Press = "press",
        /// When the first step goes off, so that a cancelled cast keeps it.
        Effect = "effect",
        /// When the cast is over and no further step can be pressed. It does not wait for a `recast` that a missile has
        /// yet to earn.
        End = "end",
    }

    /// What a press does while its unit is casting.
    pub enum WhileCasting {
        /// It is buffered, or else refused.
        Wait = "wait",
        /// It cancels the cast of any other skill.
        Cancel = "cancel",
        /// It goes off at once, with no phases, and the other cast goes on.
        Overlap = "overlap",
    }
}

impl SkillDef {
    /// The first step, or the one that many after it.
    pub fn step(&self, index: u8) -> &Step {
        index.checked_sub(1).map_or(&self.first, |later| &self.combo[usize::from(later)].step)
    }

    /// Every step, in order.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        std::iter::once(&self.first).chain(self.combo.iter().map(|later| &later.step))
    }

    /// Whether it works only by being known.
    pub fn is_passive(&self) -> bool {
        self.passive.is_some() && self.toggle.is_none() && self.first.blocks().iter().all(Block::is_empty)
    }
}

impl Step {
    /// All of its lists of effects.
    pub fn blocks(&self) -> [Block; 5] {
        [self.on_start, self.effects, self.on_tick, self.on_end, self.on_cancel]
    }
}
