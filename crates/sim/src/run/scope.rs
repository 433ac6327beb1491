//! The circumstances in which an effect runs.

use crate::{Stage, Unit};
use madang_rules::{Fixed, Heading, Point, Rules, SkillId, Tick, UnitId};
use serde::{Deserialize, Serialize};

/// One use of a skill, with all its steps, missiles and buffs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub caster: UnitId,
    /// `None` for what a unit has by its definition.
    pub skill: Option<SkillId>,
    /// Tick 0 for what is never pressed, which so keeps its variables for good.
    pub began: Tick,
    pub rank: u8,
}

impl Cast {
    pub fn innate(caster: UnitId) -> Self {
        Self { caster, skill: None, began: Tick(0), rank: 1 }
    }

    /// Whether it is a [command's](crate::World::perform).
    pub fn is_performed(self) -> bool {
        self.skill.is_none() && self.began > Tick(0)
    }

    /// Tells it from its caster's other casts.
    pub fn key(self) -> (Option<SkillId>, Tick) {
        (self.skill, self.began)
    }

    pub fn is_sound(self, rules: &Rules) -> bool {
        self.skill.is_none_or(|skill| rules.names.has(skill))
    }
}

/// All that an effect's parties and local numbers stand for. Each effect passes a changed copy to those within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scope {
    pub cast: Cast,
    pub target: Option<UnitId>,
    pub bearer: UnitId,
    pub other: Option<UnitId>,
    /// Always on the map.
    pub here: Point,
    pub heading: Heading,
    /// The serial of the bearer's buff whose trigger this is.
    pub buff: Option<u32>,
    pub stacks: u16,
    pub index: u16,
    pub found: u16,
    pub amount: Fixed,
    pub excess: Fixed,
    pub held: Fixed,
    /// How many triggers, buffs and summons lie between this and a press.
    pub depth: u8,
    /// It came about by the caster alone, so the caster's client may be told of its delays.
    pub own: bool,
    /// It comes straight from an aimed press, so others are where the player saw them.
    pub rewinds: bool,
}

impl Scope {
    /// With `unit` as bearer and target, where it stands and as it faces.
    pub fn around(cast: Cast, id: UnitId, unit: &Unit) -> Self {
        Self {
            cast,
            target: Some(id),
            bearer: id,
            other: None,
            here: unit.position(),
            heading: unit.view.facing(),
            buff: None,
            stacks: 0,
            index: 0,
            found: 0,
            amount: Fixed::ZERO,
            excess: Fixed::ZERO,
            held: Fixed::ZERO,
            depth: unit.summoned.map_or(0, |summoned| summoned.depth),
            own: cast.caster == id,
            rewinds: false,
        }
    }

    /// For something that was found at `here`, which no client could have foreseen.
    pub fn upon(&self, target: Option<UnitId>, here: Point, index: usize) -> Self {
        Self { target, here, index: index.min(u16::MAX.into()) as u16, own: false, ..*self }
    }

    pub fn is_sound(&self, stage: &Stage) -> bool {
        self.cast.is_sound(stage.rules()) && stage.grid().contains(self.here)
    }
}
