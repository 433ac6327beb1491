//! Game time. It counts ticks in 64 bits, so nothing ever wraps.

use crate::{Fixed, Length};
use serde::{Deserialize, Serialize};
use std::ops::{Add, RangeInclusive, Sub};
use std::time::Duration;

/// The number of a step of the world. A new world is at tick 0, and its first step makes tick 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// Over 500 years at the highest rate. Decoders refuse later ticks, so sums of times cannot overflow.
    pub const MAX: Self = Self(1 << 40);

    /// Later than any tick that a world reaches.
    pub const NEVER: Self = Self(u64::MAX);

    /// The tick after this one.
    pub const fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// How long ago `earlier` was; zero if it is not earlier.
    pub fn since(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0).try_into().unwrap_or(u32::MAX))
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;
    fn add(self, span: Ticks) -> Self {
        Self(self.0 + u64::from(span.0))
    }
}

impl Sub<Ticks> for Tick {
    type Output = Self;
    /// No earlier than tick 0.
    fn sub(self, span: Ticks) -> Self {
        Self(self.0.saturating_sub(span.0.into()))
    }
}

/// A span of whole ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticks(pub u32);

/// A time, or a signed span, in 1/256 of a tick. Tick `n` is due at the moment `256 * n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub i64);

impl Moment {
    /// The span of one tick.
    pub const TICK: Self = Self(256);

    /// The latest tick that was due by this moment.
    pub fn floor(self) -> Tick {
        Tick((self.0 / Self::TICK.0).max(0) as u64)
    }

    /// How far this moment is from one tick to the next, from 0 up to 1.
    pub fn fraction(self) -> f32 {
        self.0.rem_euclid(Self::TICK.0) as f32 / Self::TICK.0 as f32
    }
}

impl From<Tick> for Moment {
    fn from(tick: Tick) -> Self {
        Self(tick.0 as i64 * Self::TICK.0)
    }
}

impl From<Ticks> for Moment {
    fn from(span: Ticks) -> Self {
        Self(i64::from(span.0) * Self::TICK.0)
    }
}

impl Add for Moment {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Moment {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// Ticks per second: the bridge between game time and real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TickRate(pub u8);

const NANOS: u128 = 1_000_000_000;

impl TickRate {
    /// The rates that a game may choose.
    pub const RANGE: RangeInclusive<u8> = 10..=60;

    /// The real time from one tick to the next.
    pub fn period(self) -> Duration {
        self.duration(Moment::TICK)
    }

    /// `span` in whole ticks, rounded to the nearest.
    pub fn ticks(self, span: Duration) -> Ticks {
        let ticks = (span.as_nanos() * u128::from(self.0) + NANOS / 2) / NANOS;
        Ticks(ticks.try_into().unwrap_or(u32::MAX))
    }

    /// `seconds` in whole ticks, rounded to the nearest. Any time above zero takes at least one.
    pub fn ticks_in(self, seconds: Fixed) -> Ticks {
        let ticks = (seconds * Fixed::whole(self.0.into())).round();
        Ticks(ticks.clamp((seconds > Fixed::ZERO).into(), u32::MAX.into()) as u32)
    }

    /// `span` in seconds.
    pub fn seconds(self, span: Moment) -> Fixed {
        Fixed::ratio(span.0, self.moments_per_second() as i64)
    }

    /// The distance covered in one tick at `speed` metres a second.
    pub fn stride(self, speed: Fixed) -> Length {
        Length::from(speed / Fixed::whole(self.0.into()))
    }

    /// `span` in game time, rounded down.
    pub fn moment(self, span: Duration) -> Moment {
        let per_second = self.moments_per_second();
        let fraction = u64::from(span.subsec_nanos()) * per_second / NANOS as u64;
        Moment((span.as_secs() * per_second + fraction) as i64)
    }

    /// `span` in real time, rounded up so that [`Self::moment`] gives it back; zero if it is negative.
    pub fn duration(self, span: Moment) -> Duration {
        let (span, per_second) = (span.0.max(0) as u64, self.moments_per_second());
        Duration::new(span / per_second, (span % per_second * NANOS as u64).div_ceil(per_second) as u32)
    }

    fn moments_per_second(self) -> u64 {
        u64::from(self.0) * Moment::TICK.0 as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn game_time_survives_the_trip_through_real_time_for_a_century() {
        for rate in TickRate::RANGE.map(TickRate) {
            for moment in [0, 1, 255, 256, 70_000 * 256 + 3, 100 * 365 * 86_400 * 60 * 256].map(Moment) {
                assert_eq!(rate.moment(rate.duration(moment)), moment);
            }
        }
        assert_eq!(TickRate(20).period(), Duration::from_millis(50));
        assert_eq!(TickRate(20).ticks(Duration::from_millis(300)), Ticks(6));
    }
}
