//! What a player, a bot or a monster wants its unit to do.

use crate::Way;
use madang_rules::{Fixed, Heading, Moment, Point, SkillId, Ticks, UnitId};
use serde::{Deserialize, Serialize};

/// A wish. The unit does what it may of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Walk this way until told otherwise.
    Walk(Heading),
    /// Stand still.
    Stop,
    /// Walk through these points in turn, and stop at the last. With none, stand still.
    Go(Way),
    /// Stand still, facing this way.
    Face(Heading),
    /// Walk at this share of full speed, until told another.
    Pace(Pace),
    /// Press a skill's key.
    Cast(SkillId, Aim),
    /// Let go of a skill's key, which ends its hold.
    Release(SkillId),
    /// Point the cast that is under way somewhere else.
    Aim(Aim),
    /// Give up the cast that is under way, and any buffered press.
    Cancel,
}

/// A share of full speed in sixteenths, from one to all, as an analogue stick gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Pace(u8);

impl Pace {
    /// Full speed, which a unit has until told otherwise.
    pub const FULL: Self = Self(16);

    /// The nearest to `share`, where 1 is full speed.
    pub fn nearest(share: f32) -> Self {
        Self(((share * f32::from(Self::FULL.0)).round() as u8).clamp(1, Self::FULL.0))
    }

    /// As a number, where 1 is full speed.
    pub fn share(self) -> f32 {
        f32::from(self.0) / f32::from(Self::FULL.0)
    }

    pub(crate) fn of(self, speed: Fixed) -> Fixed {
        speed * Fixed::ratio(self.0.into(), Self::FULL.0.into())
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::FULL
    }
}

impl TryFrom<u8> for Pace {
    type Error = &'static str;

    fn try_from(sixteenths: u8) -> Result<Self, Self::Error> {
        (1..=Self::FULL.0)
            .contains(&sixteenths)
            .then_some(Self(sixteenths))
            .ok_or("a pace is 1 to 16 sixteenths")
    }
}

/// What the player points at. A skill takes from it what it needs, so any aim suits any skill but one that needs
/// a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    /// The way that the unit faces.
    Ahead,
    /// A direction.
    Toward(Heading),
    /// A point.
    At(Point),
    /// A unit, and where the player saw it.
    Unit(UnitId, Point),
}

/// An intent for one unit on the coming tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// Who.
    pub unit: UnitId,
    /// What.
    pub intent: Intent,
    /// When the player acted. Holds and combo windows go by it. It counts as no later than the tick, and no
    /// earlier than [`REWIND`](madang_rules::limits::REWIND) before it.
    pub stamp: Moment,
    /// How many ticks before the latest one the player saw other units. It counts as at most `REWIND`.
    pub lag: Ticks,
}

impl Order {
    /// From something that runs on the server, and so has no lag.
    pub fn new(unit: UnitId, intent: Intent) -> Self {
        Self { unit, intent, stamp: Moment(i64::MAX), lag: Ticks(0) }
    }
}
