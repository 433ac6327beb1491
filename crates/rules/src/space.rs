//! Lengths and places on the ground plane.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Neg, Sub};

/// A distance in 1/1024 of a metre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Length(pub i32);

impl Length {
    const FRACTION_BITS: u32 = 10;

    /// One metre, which is also the side of a map's cell.
    pub const METRE: Self = Self::metres(1);

    /// A whole number of metres.
    pub const fn metres(metres: i32) -> Self {
        Self(metres << Self::FRACTION_BITS)
    }

    /// The nearest length to `metres`. For loading and input: the simulation uses no floats.
    pub fn from_metres(metres: f64) -> Self {
        Self((metres * f64::from(Self::METRE.0)).round() as i32)
    }

    /// Whole metres, rounded down: the cell that a coordinate lies in.
    pub const fn floor_metres(self) -> i32 {
        self.0 >> Self::FRACTION_BITS
    }

    /// The length in metres, for drawing and reports.
    pub fn as_metres(self) -> f32 {
        self.0 as f32 / Self::METRE.0 as f32
    }

    /// The exact square, for comparing with [`Point::distance_squared`].
    pub const fn squared(self) -> i64 {
        self.0 as i64 * self.0 as i64
    }
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Length {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// A place on the ground, or a step along it. Y is up, so a map's columns run along X and its rows along Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    /// East of the map's top left corner.
    pub x: Length,
    /// South of the map's top left corner.
    pub z: Length,
}

impl Point {
    /// The nearest point to a place given in metres.
    pub fn from_metres(x: f64, z: f64) -> Self {
        Self { x: Length::from_metres(x), z: Length::from_metres(z) }
    }

    /// X and Z in metres, for drawing and reports.
    pub fn as_metres(self) -> [f32; 2] {
        [self.x.as_metres(), self.z.as_metres()]
    }

    /// The exact square of the distance to `other`.
    pub fn distance_squared(self, other: Self) -> i64 {
        (self.x - other.x).squared() + (self.z - other.z).squared()
    }

    /// The distance to `other`, rounded down.
    pub fn distance(self, other: Self) -> Length {
        Length(self.distance_squared(other).isqrt() as i32)
    }

    /// The point on the way to `goal` that is at most `distance` from here.
    pub fn toward(self, goal: Self, distance: Length) -> Self {
        let (whole, way) = (self.distance(goal), goal - self);
        let part =
            |side: Length| Length((i64::from(side.0) * i64::from(distance.0) / i64::from(whole.0)) as i32);
        if whole <= distance.max(Length(0)) { goal } else { self + Self { x: part(way.x), z: part(way.z) } }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, z: self.z - other.z }
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, z: self.z + other.z }
    }
}
