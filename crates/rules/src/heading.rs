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
        }
    }
}
