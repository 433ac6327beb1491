//! What a step did, to be read after it.

use madang_rules::{BuffId, EffectId, Fixed, ResourceId, SkillId, UnitId};

/// What the latest step did, with the commands before it.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// In order.
    pub happenings: Vec<Happening>,
    /// Every unit that may have done more than keep its course, once each.
    pub touched: Vec<UnitId>,
    /// Players' units that did not do as their clients [foresaw](crate::Unit::foresee).
    pub surprised: Vec<UnitId>,
}

/// One line of the combat log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Happening {
    /// A unit pressed this `step` of a skill, counting from 0, and paid for it.
    Cast { unit: UnitId, skill: SkillId, step: u8 },
    /// A press came to nothing.
    Refused { unit: UnitId, skill: SkillId, why: Refusal },
    /// A cast ended before its recovery.
    Cancelled { unit: UnitId, skill: SkillId },
    /// A damage effect took `amount` from a resource, even if less was left, after shields had `absorbed` theirs.
    Hit { source: UnitId, target: UnitId, effect: EffectId, amount: Fixed, absorbed: Fixed },
    /// The target gained `amount` of its vital resource.
    Healed { source: UnitId, target: UnitId, amount: Fixed },
    /// A `provoke` effect asks for `amount` more threat.
    Provoked { source: UnitId, target: UnitId, amount: Fixed, taunts: bool },
    /// An `adjust` effect left a resource at `to`.
    Adjusted { unit: UnitId, resource: ResourceId, to: Fixed },
    /// An effect did nothing to a unit that is immune to it.
    Resisted { unit: UnitId },
    /// A buff was applied, or applied again, and now has `stacks`.
    Gained { unit: UnitId, buff: BuffId, stacks: u16 },
    /// A buff ended.
    Lost { unit: UnitId, buff: BuffId, how: Ending },
    /// The `killer` has the credit: for a summon's blow, that is its owner.
    Died { unit: UnitId, killer: UnitId },
    /// An effect made a missile or an area.
    Launched { caster: UnitId, effect: EffectId },
    /// A dash, a knockback or a teleport, by its word in the files, is taking a unit `distance` metres.
    Moved { unit: UnitId, how: &'static str, distance: Fixed },
    /// A dead unit lives again.
    Revived { unit: UnitId },
    /// An effect made a unit.
    Summoned { unit: UnitId, owner: UnitId },
    /// A unit is no longer in the world.
    Left { unit: UnitId },
    /// One of the [limits](madang_rules::limits) kept something that `caster` set off from happening.
    Curbed { caster: UnitId, limit: &'static str },
    /// How a number of the next line came about. Only a world that is told to [explain](crate::World::explain) says.
    Reckoned { what: &'static str, sum: String, result: Fixed },
}

/// How a buff ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Its time ran out.
    Expired,
    /// A `dispel` effect took it.
    Dispelled,
    /// Its shield was used up.
    Broken,
    /// It was removed, spent or switched off, or its bearer died or could not pay for it.
    Removed,
}

/// Why a press comes to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Refusal {
    #[error("the unit has not learned it, or it is passive")]
    Unknown,
    #[error("the unit is dead")]
    Dead,
    #[error("the unit is stunned or silenced")]
    Prevented,
    #[error("the unit is casting")]
    Busy,
    #[error("it is cooling down")]
    CoolingDown,
    #[error("the unit cannot pay for it")]
    Cost,
    #[error("its `needs` does not hold")]
    Needs,
    #[error("it is aimed at no unit that it can target and see")]
    NoTarget,
    #[error("its target is out of range")]
    OutOfRange,
}

impl Refusal {
    /// Whether a moment's wait may mend it, so that the press is worth buffering.
    pub(crate) fn may_pass(self) -> bool {
        matches!(self, Self::Prevented | Self::Busy | Self::CoolingDown)
    }
}
