//! What only the formulas of a behaviour can ask about. Its unit's mind has the answers, and the world has not.

use super::Who;
use crate::reflect::choice;
use crate::{Names, RegionId};
use serde::{Deserialize, Serialize};

choice! {
    /// A number that a unit has in mind.
    pub enum Notion {
        /// How long the zone has been running.
        Clock = "clock",
        /// How long the task has been going on.
        Time = "time",
        /// For how long it has been unable to strike back: at any who has threat, or at the one with the most while that hurts
        /// it. Otherwise it counts down, half as fast.
        Stranded = "stranded",
        /// How many enemies it knows of.
        Enemies = "enemies",
        /// How many of its squad live, itself included.
        Squad = "squad",
        /// How many players the zone has.
        Players = "players",
    }

    /// What a party is to the unit.
    pub enum Regard {
        /// Its number in the unit's threat table.
        Threat = "threat",
        /// The unit sees it now.
        Seen = "seen",
        /// The unit can walk to where its skills reach it.
        Reachable = "reachable",
        /// A player holds it.
        Player = "player",
    }

    /// A step along the ground that belongs to a party.
    pub enum Bearing {
        /// The way that the party faces, of length 1.
        Facing = "facing",
        /// To the party's right, of length 1.
        Right = "right",
        /// How the party moves, in metres a second.
        Velocity = "velocity",
    }
}

/// One question of a behaviour's formula.
///
/// A formula for a place is run once for each axis, and the questions about places answer for that axis. So places need
/// no operations of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thought {
    /// Its word alone.
    Notion(Notion),
    /// `WHO.…`.
    Of(Who, Regard),
    /// `WHO` as a number: there is such a party.
    Exists(Who),
    /// `WHO` as a place.
    Place(Who),
    /// `facing(WHO)` and the like.
    Bearing(Bearing, Who),
    /// `direction(A, B)`: from A toward B, of length 1.
    Direction(Who, Who),
    /// `region(NAME)`: the middle of the nearest region of that name.
    Region(RegionId),
    /// 0 for X and 1 for Z.
    Axis,
}

impl Thought {
    /// The parties that it asks about.
    pub fn parties(&mut self) -> impl Iterator<Item = &mut Who> {
        let parties = match self {
            Self::Of(who, _) | Self::Exists(who) | Self::Place(who) | Self::Bearing(_, who) => {
                [Some(who), None]
            }
            Self::Direction(a, b) => [Some(a), Some(b)],
            Self::Notion(_) | Self::Region(_) | Self::Axis => [None, None],
        };
        parties.into_iter().flatten()
    }

    pub(super) fn is_named_in(mut self, names: &Names) -> bool {
        !matches!(self, Self::Region(region) if !names.has(region))
            && self.parties().all(|who| who.is_named_in(names))
    }

    pub(super) fn text(self, names: &Names) -> String {
        match self {
            Self::Notion(notion) => notion.word().to_owned(),
            Self::Of(who, regard) => format!("{}.{}", who.word(names), regard.word()),
            Self::Exists(who) | Self::Place(who) => who.word(names).to_owned(),
            Self::Bearing(bearing, who) => format!("{}({})", bearing.word(), who.word(names)),
            Self::Direction(a, b) => format!("direction({}, {})", a.word(names), b.word(names)),
            Self::Region(region) => format!("region({})", names.of(region)),
            Self::Axis => "axis".to_owned(),
        }
    }
}
