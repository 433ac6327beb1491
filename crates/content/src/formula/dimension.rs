//! What a number measures, as powers of metres, seconds and degrees, and of having two axes.

use madang_rules::Measure;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Dimension([i8; 4]);

impl Dimension {
    pub const NONE: Self = Self([0, 0, 0, 0]);
    pub const LENGTH: Self = Self([1, 0, 0, 0]);
    pub const TIME: Self = Self([0, 1, 0, 0]);
    pub const ANGLE: Self = Self([0, 0, 1, 0]);
    pub const DIRECTION: Self = Self([0, 0, 0, 1]);
    pub const PLACE: Self = Self([1, 0, 0, 1]);
    pub const VELOCITY: Self = Self([1, -1, 0, 1]);
    const SPEED: Self = Self([1, -1, 0, 0]);
    const TURN_RATE: Self = Self([0, -1, 1, 0]);

    /// Each unit, with its size in the base unit. One that begins another comes after it.
    pub const UNITS: [(&str, f64, Self); 12] = [
        ("m/s", 1.0, Self::SPEED),
        ("cm/s", 0.01, Self::SPEED),
        ("deg/s", 1.0, Self::TURN_RATE),
        ("°/s", 1.0, Self::TURN_RATE),
        ("m", 1.0, Self::LENGTH),
        ("cm", 0.01, Self::LENGTH),
        ("s", 1.0, Self::TIME),
        ("ms", 0.001, Self::TIME),
        ("min", 60.0, Self::TIME),
        ("h", 3600.0, Self::TIME),
        ("deg", 1.0, Self::ANGLE),
        ("°", 1.0, Self::ANGLE),
    ];

    /// What a field of this measure must have, or `None` if anything will do.
    pub fn of(measure: Measure) -> Option<Self> {
        match measure {
            Measure::Any | Measure::Truth => None,
            Measure::Whole | Measure::Share => Some(Self::NONE),
            Measure::Length => Some(Self::LENGTH),
            Measure::Time => Some(Self::TIME),
            Measure::Speed => Some(Self::SPEED),
            Measure::Angle => Some(Self::ANGLE),
            Measure::TurnRate => Some(Self::TURN_RATE),
            Measure::Place => Some(Self::PLACE),
        }
    }

    /// Times `other` to the `power`. `None` if the powers grow beyond all sense.
    pub fn times(self, other: Self, power: i64) -> Option<Self> {
        let axis = |at: usize| i8::try_from(i64::from(self.0[at]) + i64::from(other.0[at]) * power).ok();
        Some(Self([axis(0)?, axis(1)?, axis(2)?, axis(3)?]))
    }

    pub fn has_axes(self) -> bool {
        self.0[3] != 0
    }

    pub fn root(self) -> Option<Self> {
        self.0.iter().all(|power| power % 2 == 0).then(|| Self(self.0.map(|power| power / 2)))
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::NONE => "a number with no unit",
            Self::LENGTH => "a length",
            Self::TIME => "a time",
            Self::ANGLE => "an angle",
            Self::SPEED => "a speed",
            Self::TURN_RATE => "a rate of turning",
            Self::PLACE => "a place",
            Self::DIRECTION => "a direction",
            Self::VELOCITY => "a velocity",
            _ => "a product of units",
        }
    }

    /// How to write one.
    pub fn advice(self) -> String {
        let (units, example) = match self {
            Self::LENGTH => ("m or cm", "1.5m"),
            Self::TIME => ("s, ms, min or h", "1.5s"),
            Self::ANGLE => ("deg", "90deg"),
            Self::SPEED => ("m/s", "1.5m/s"),
            Self::TURN_RATE => ("deg/s", "90deg/s"),
            Self::PLACE => return "write a party or `[x, z]`, and add steps to it, as in \"target + 2m * facing(target)\"".to_owned(),
            _ => return "drop the unit, or divide by it, as in `held / 1s`".to_owned(),
        };
        format!("write it in {units}, like \"{example}\"")
    }
}
