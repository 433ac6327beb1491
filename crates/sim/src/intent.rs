//! What a player, a bot or a monster wants its unit to do.

use madang_rules::{Heading, Moment, Point, SkillId, Ticks, UnitId};
use serde::{Deserialize, Serialize};

/// A wish. The unit does what it may of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Walk this way until told otherwise.
    Walk(Heading),
    /// Stand still.
    Stop,
    /// Press a skill's key.
    Cast(SkillId, Aim),
    /// Let go of a skill's key, which ends its hold.
    Release(SkillId),
    /// Point the cast that is under way somewhere else.
    Aim(Aim),
    /// Give up the cast that is under way, and any buffered press.
    Cancel,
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
