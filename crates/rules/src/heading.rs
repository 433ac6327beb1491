//! Directions on the ground plane.

use crate::{Length, Point};
use serde::{Deserialize, Serialize};

/// One of 256 directions, turning from +X (east) toward +Z (south).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Heading(pub u8);

impl Heading {
    /// Toward +X.
    pub const EAST: Self = Self(0);
    /// Toward +Z.
    pub const SOUTH: Self = Self(64);
    /// Toward -X.
    pub const WEST: Self = Self(128);
    /// Toward -Z.
    pub const NORTH: Self = Self(192);

    /// The step that covers `distance` in this direction. Opposite headings give opposite steps.
    pub fn step(self, distance: Length) -> Point {
        let along = |angle: u8| {
            let scaled = i64::from(distance.0) * i64::from(SINES[usize::from(angle)]);
            Length(((scaled + scaled.signum() * (ONE / 2)) / ONE) as i32)
        };
        Point { x: along(self.0.wrapping_add(64)), z: along(self.0) }
    }

    /// The direction nearest to the way from one point to another. `None` if they are the same.
    pub fn between(from: Point, to: Point) -> Option<Self> {
        let (x, z) = (i64::from(to.x.0) - i64::from(from.x.0), i64::from(to.z.0) - i64::from(from.z.0));
        // Within one quadrant, count the bisectors between neighbouring headings that the way lies beyond.
        let bisector = |at: usize| i64::from(SINES[at] + SINES[at + 1]);
        let (mut low, mut high) = (0, 64);
        while low < high {
            let middle = (low + high) / 2;
            match z.abs() * bisector(63 - middle) > x.abs() * bisector(middle) {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        let angle = if x < 0 { 128 - low as u8 } else { low as u8 };
        ((x, z) != (0, 0)).then_some(Self(if z < 0 { angle.wrapping_neg() } else { angle }))
    }

    /// How many 256ths of a turn lead the short way to `other`. Positive is from +X toward +Z.
    pub fn turn_to(self, other: Self) -> i8 {
        other.0.wrapping_sub(self.0) as i8
    }

    /// This direction, turned by `parts` 256ths of a turn.
    pub fn turned(self, parts: i32) -> Self {
        Self(self.0.wrapping_add(parts as u8))
    }

    /// How far `offset` lies along this direction, and how far across it.
    pub fn resolve(self, offset: Point) -> (Length, Length) {
        let [cosine, sine] = [self.0.wrapping_add(64), self.0].map(|at| i64::from(SINES[usize::from(at)]));
        let (x, z) = (i64::from(offset.x.0), i64::from(offset.z.0));
        (Length(((x * cosine + z * sine) / ONE) as i32), Length(((z * cosine - x * sine) / ONE) as i32))
    }
}

const ONE: i64 = 1 << 16;

/// Built by the compiler from additions and products alone, since `sin` differs between platforms.
const SINES: [i32; 256] = {
    let mut sines = [0; 256];
    let mut index = 0;
    while index <= 64 {
        let angle = index as f64 * std::f64::consts::PI / 128.0;
        let (mut sum, mut term, mut power) = (0.0, angle, 1.0);
        while power < 20.0 {
            sum += term;
            term *= -angle * angle / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        let sine = (sum * ONE as f64 + 0.5) as i32;
        sines[index] = sine;
        sines[128 - index] = sine;
        sines[128 + index] = -sine;
        sines[(256 - index) % 256] = -sine;
        index += 1;
    }
    sines
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_agree_with_trigonometry_and_cancel_out() {
        let distance = Length::metres(8);
        for index in 0..=255u8 {
            let (sine, cosine) = (f64::from(index) * std::f64::consts::PI / 128.0).sin_cos();
            let step = Heading(index).step(distance);
            assert!(step.distance_squared(Point::from_metres(8.0 * cosine, 8.0 * sine)) <= 2, "{index}");
            assert_eq!(step + Heading(index.wrapping_add(128)).step(distance), Point::default());
            assert_eq!(Heading::between(Point::default(), step), Some(Heading(index)));
            let (along, across) = Heading(index).resolve(step);
            assert!((along - distance).0.abs() <= 2 && across.0.abs() <= 2, "{index}");
        }
    }
}
