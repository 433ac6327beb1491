//! Between the simulation's integers and steering's floats.

use super::geometry::wrap;
use glam::Vec2;
use madang_rules::{Heading, Length, Point};
use std::f32::consts::TAU;

/// The largest coordinate. It leaves room in an `i32` for sums, differences and distances of points.
const FARTHEST: Length = Length::metres(1 << 18);

const RADIANS_PER_HEADING: f32 = TAU / 256.0;

/// A point in metres.
pub fn to_vec(point: Point) -> Vec2 {
    point.as_metres().into()
}

/// The nearest point, saturating at about 262 km each way.
pub fn to_point(vec: Vec2) -> Point {
    let coordinate = |metres: f32| Length::from_metres(metres.into()).clamp(-FARTHEST, FARTHEST);
    Point { x: coordinate(vec.x), z: coordinate(vec.y) }
}

/// A heading's angle, from zero up to a full turn.
pub fn to_radians(heading: Heading) -> f32 {
    f32::from(heading.0) * RADIANS_PER_HEADING
}

/// The heading nearest to any angle.
pub fn to_heading(radians: f32) -> Heading {
    Heading::EAST.turned((wrap(radians) / RADIANS_PER_HEADING).round() as i32)
}
