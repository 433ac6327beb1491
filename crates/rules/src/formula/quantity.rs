//! What a number in a definition measures, and the values that it may take.

use crate::{Fixed, limits};
use serde::{Deserialize, Serialize};

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Whatever the game means by it, in any unit or none.
    Any,
    /// A whole number. A formula's fraction is dropped.
    Whole,
    /// A part of a whole, written as `15%` or `0.15`.
    Share,
    /// True or false. Anything but zero is true.
    Truth,
    /// Metres.
    Length,
    /// Seconds.
    Time,
    /// Metres a second.
    Speed,
    /// Degrees.
    Angle,
    /// Degrees a second.
    TurnRate,
    /// A place on the ground, in metres along each axis.
    Place,
}

impl Measure {
    /// Its base unit, as it is written after a number.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Any | Self::Whole | Self::Share | Self::Truth | Self::Place => "",
            Self::Length => "m",
            Self::Time => "s",
            Self::Speed => "m/s",
            Self::Angle => "deg",
            Self::TurnRate => "deg/s",
        }
    }
}

/// A measure and its range. A constant outside the range is a mistake; a formula is kept within it.
#[derive(Debug, PartialEq, Eq)]
pub struct Quantity {
    /// What it measures.
    pub measure: Measure,
    /// The least value, in the base unit.
    pub min: Fixed,
    /// The greatest.
    pub max: Fixed,
}

/// A type that stands for a [`Quantity`].
pub trait Kind {
    /// The quantity.
    const QUANTITY: &Quantity;
}

macro_rules! quantities {
    ($($(#[$doc:meta])* $name:ident: $measure:ident from $min:expr, to $max:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub struct $name;

        impl Kind for $name {
            const QUANTITY: &Quantity = &Quantity { measure: Measure::$measure, min: $min, max: $max };
        }
    )*};
}

const fn whole(number: i64) -> Fixed {
    Fixed::whole(number)
}

const REACH: i64 = limits::REACH.floor_metres() as i64;
const WEEK: i64 = 7 * 24 * 3600;

quantities! {
    /// Any number.
    Number: Any from Fixed::MIN, to Fixed::MAX;
    /// How much of a resource.
    Amount: Any from Fixed::ZERO, to whole(limits::AMOUNT);
    /// A condition.
    Condition: Truth from Fixed::MIN, to Fixed::MAX;
    /// How many.
    Count: Whole from Fixed::ZERO, to whole(1000);
    /// How many, where there must be one.
    Several: Whole from Fixed::ONE, to whole(1000);
    /// How many, where there may be a crowd.
    Multitude: Whole from Fixed::ZERO, to whole(u16::MAX as i64);
    /// A rank of a skill.
    Rank: Whole from Fixed::ZERO, to whole(100);
    /// The length of a message.
    Bytes: Whole from Fixed::ZERO, to whole(512);
    /// From none to all.
    Share: Share from Fixed::ZERO, to Fixed::ONE;
    /// A share that may be more than all.
    Factor: Share from Fixed::ZERO, to whole(1000);
    /// A share gained or lost.
    Gain: Share from whole(-1000), to whole(1000);
    /// A share of a distance, to its right or left.
    Bend: Share from whole(-2), to whole(2);
    /// A distance within what a player sees.
    Distance: Length from Fixed::ZERO, to whole(REACH);
    /// A distance forward or back.
    Offset: Length from whole(-REACH), to whole(REACH);
    /// A distance on a map.
    Extent: Length from Fixed::ZERO, to whole(4096);
    /// A place on a map, or near one.
    Location: Place from whole(-16_384), to whole(16_384);
    /// The radius of a unit.
    Girth: Length from Fixed::millionths(50_000), to whole(8);
    /// How long.
    Span: Time from Fixed::ZERO, to whole(WEEK);
    /// How much later or sooner.
    Shift: Time from whole(-WEEK), to whole(WEEK);
    /// How fast.
    Speed: Speed from Fixed::ZERO, to whole(limits::SPEED);
    /// How wide a cone is.
    Spread: Angle from Fixed::ZERO, to whole(360);
    /// A turn either way.
    Turn: Angle from whole(-36_000), to whole(36_000);
    /// How fast something turns.
    TurnRate: TurnRate from Fixed::ZERO, to whole(36_000);
}
