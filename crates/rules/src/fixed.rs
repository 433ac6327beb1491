//! The numbers of gameplay.

use crate::Length;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// A number in millionths. The steps are decimal so that 15% of 200 is exactly the 30 that a designer expects.
///
/// No operation fails: results stop at ±[`MAX`](Self::MAX), and dividing by zero gives zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct Fixed(i64);

const SCALE: i64 = 1_000_000;

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(SCALE);
    /// A million million.
    pub const MAX: Self = Self(SCALE * SCALE * SCALE);
    /// Its negative.
    pub const MIN: Self = Self(-Self::MAX.0);

    /// So many millionths.
    pub const fn millionths(count: i64) -> Self {
        Self::saturate(count as i128)
    }

    /// A whole number.
    pub const fn whole(number: i64) -> Self {
        Self::saturate(number as i128 * SCALE as i128)
    }

    /// The nearest number to a fraction.
    pub fn ratio(above: i64, below: i64) -> Self {
        Self::quotient(above, SCALE, below)
    }

    /// The nearest number, unless it is out of range. For loading: the simulation uses no floats.
    pub fn from_f64(number: f64) -> Option<Self> {
        let scaled = (number * SCALE as f64).round();
        (scaled.abs() <= Self::MAX.0 as f64).then_some(Self(scaled as i64))
    }

    /// The number, for drawing and reports.
    pub fn as_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    const fn saturate(millionths: i128) -> Self {
        let most = Self::MAX.0 as i128;
        Self(if millionths > most {
            most
        } else if millionths < -most {
            -most
        } else {
            millionths
        } as i64)
    }

    /// `a * b / below` in millionths, with halves rounded away from zero.
    #[inline]
    fn quotient(a: i64, b: i64, below: i64) -> Self {
        let half = (below / 2).abs();
        // A 128-bit division is a library call, and everyday numbers do not need it.
        match a.checked_mul(b).filter(|above| above.unsigned_abs() < 1 << 62) {
            _ if below == 0 => Self::ZERO,
            Some(above) => Self::millionths((above + above.signum() * half) / below),
            None => {
                let above = i128::from(a) * i128::from(b);
                Self::saturate((above + above.signum() * i128::from(half)) / i128::from(below))
            }
        }
    }

    /// The whole number at or below it.
    pub const fn floor(self) -> i64 {
        self.0.div_euclid(SCALE)
    }

    /// The whole number at or above it.
    pub const fn ceil(self) -> i64 {
        -(-self.0).div_euclid(SCALE)
    }

    /// The nearest whole number. Halves go away from zero.
    pub const fn round(self) -> i64 {
        (self.0 + self.0.signum() * (SCALE / 2)) / SCALE
    }

    /// Without its sign.
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The square root, or zero for a negative number.
    pub fn sqrt(self) -> Self {
        Self((i128::from(self.0.max(0)) * i128::from(SCALE)).isqrt() as i64)
    }

    /// Raised to `exponent`. A negative number's exponent is first rounded down to a whole one.
    pub fn pow(self, exponent: Self) -> Self {
        if exponent < Self::ZERO {
            // By way of the larger number, which loses no digits.
            return if self.abs() < Self::ONE {
                (Self::ONE / self).pow(-exponent)
            } else {
                Self::ONE / self.pow(-exponent)
            };
        }
        let (mut result, mut square, mut whole) = (Self::ONE, self, exponent.floor());
        while whole > 0 {
            result = if whole & 1 == 1 { result * square } else { result };
            (square, whole) = (square * square, whole >> 1);
        }
        // Each binary digit of the fraction stands for one more square root.
        let (mut root, mut fraction) = (self, if self < Self::ZERO { 0 } else { exponent.0 % SCALE });
        for _ in 0..if fraction == 0 { 0 } else { 20 } {
            (root, fraction) = (root.sqrt(), fraction * 2);
            if fraction >= SCALE {
                (result, fraction) = (result * root, fraction - SCALE);
            }
        }
        result
    }

    /// What is left after taking out whole `divisor`s. It is never negative, and zero for a zero divisor.
    pub fn remainder(self, divisor: Self) -> Self {
        Self(self.0.checked_rem_euclid(divisor.0).unwrap_or(0))
    }

    /// As a condition: anything but zero holds.
    pub const fn holds(self) -> bool {
        self.0 != 0
    }

    /// Degrees as the nearest number of 256ths of a turn.
    pub fn degrees_as_parts(self) -> i32 {
        (self * Self::whole(256) / Self::whole(360)).round().clamp(-1 << 20, 1 << 20) as i32
    }
}

/// Millionths that nothing vouches for. It keeps a bare integer from passing for a number elsewhere.
#[derive(Deserialize)]
struct Stored(i64);

impl From<Stored> for Fixed {
    fn from(Stored(count): Stored) -> Self {
        Self::millionths(count)
    }
}

impl From<bool> for Fixed {
    fn from(holds: bool) -> Self {
        Self::whole(holds.into())
    }
}

impl From<Length> for Fixed {
    /// In metres.
    fn from(length: Length) -> Self {
        Self::ratio(length.0.into(), Length::METRE.0.into())
    }
}

impl From<Fixed> for Length {
    /// From metres, and no further than any map is wide.
    fn from(metres: Fixed) -> Self {
        Self((metres * Fixed::whole(Self::METRE.0.into())).round().clamp(-1 << 23, 1 << 23) as i32)
    }
}

impl Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::millionths(self.0 + other.0)
    }
}

impl Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::millionths(self.0 - other.0)
    }
}

impl Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::quotient(self.0, other.0, SCALE)
    }
}

impl Div for Fixed {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        Self::ratio(self.0, other.0)
    }
}

impl fmt::Display for Fixed {
    /// With no trailing zeros. A precision is the most decimals to show.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = 10u64.pow(6 - f.precision().unwrap_or(6).min(6) as u32);
        let size = (self.0.unsigned_abs() + step / 2) / step * step;
        let sign = if self.0 < 0 && size > 0 { "-" } else { "" };
        let text = format!("{sign}{}.{:06}", size / SCALE as u64, size % SCALE as u64);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fixed(number: f64) -> Fixed {
        Fixed::from_f64(number).unwrap()
    }

    #[test]
    fn everyday_sums_are_exact_and_wild_ones_have_their_stated_result() {
        assert_eq!(fixed(0.15) * fixed(200.0), fixed(30.0));
        assert_eq!(fixed(-2.0) / fixed(3.0), fixed(-0.666667));
        assert_eq!(fixed(2.0) / fixed(-3.0), fixed(-0.666667));
        assert_eq!(fixed(1e6) * fixed(1e5), fixed(1e11));
        assert_eq!(fixed(0.85).pow(fixed(2.0)), fixed(0.7225));
        assert_eq!(fixed(0.1).pow(fixed(-7.0)), fixed(1e7));
        assert_eq!(fixed(4.0).pow(fixed(-1.5)), fixed(0.125));
        assert!((fixed(10.0).pow(fixed(1.3)).as_f64() - 10f64.powf(1.3)).abs() < 1e-3);
        assert_eq!(
            [Fixed::MAX * Fixed::MAX, Fixed::MAX + Fixed::MAX, fixed(2.0).pow(Fixed::MAX)],
            [Fixed::MAX; 3]
        );
        assert_eq!([Fixed::MIN * Fixed::MAX, Fixed::MIN / fixed(1e-6)], [Fixed::MIN; 2]);
        assert_eq!(
            [Fixed::ONE / Fixed::ZERO, Fixed::ONE.remainder(Fixed::ZERO), fixed(-4.0).sqrt()],
            [Fixed::ZERO; 3]
        );
        assert_eq!(
            format!("{} {:.2} {:.1} {}", fixed(100.0), fixed(-1.005), fixed(-0.01), fixed(0.5)),
            "100 -1.01 0 0.5"
        );
    }
}
