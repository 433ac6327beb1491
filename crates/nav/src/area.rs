//! Shapes on the ground.

use crate::Grid;
use madang_rules::{Length, Point};
use serde::{Deserialize, Serialize};

/// A part of the ground. One from outside must prove [valid](Self::is_valid) before any other use.
///
/// A rectangle or polygon has its north and west borders but not the others, so neighbours share no point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Area {
    /// A single place.
    Point(Point),
    /// Along the axes. A turned rectangle is a polygon.
    Rectangle {
        /// The north-west corner.
        min: Point,
        /// The south-east corner.
        max: Point,
    },
    /// Turned any way.
    Ellipse {
        /// Its middle.
        centre: Point,
        /// The steps from the middle to the end of each axis.
        half_axes: [Point; 2],
    },
    /// Its corners in order. Where it overlaps itself, it has a hole.
    Polygon(Vec<Point>),
}

impl Area {
    /// The most corners of a polygon.
    pub const CORNERS_MAX: usize = 256;
    /// No coordinate is further from zero. It lets an area hang over the edge of any map.
    pub const COORDINATE_MAX: Length = Length::metres(2 * Grid::SIDE_MAX as i32);

    /// Whether it is within the limits and has a point inside.
    pub fn is_valid(&self) -> bool {
        let limits = -Self::COORDINATE_MAX..=Self::COORDINATE_MAX;
        let near =
            |points: &[Point]| points.iter().all(|at| limits.contains(&at.x) && limits.contains(&at.z));
        match self {
            &Self::Point(point) => near(&[point]),
            &Self::Rectangle { min, max } => near(&[min, max]) && min.x < max.x && min.z < max.z,
            &Self::Ellipse { centre, half_axes: [u, v] } => near(&[centre, u, v]) && cross(u, v) != 0,
            Self::Polygon(corners) => {
                corners.len() <= Self::CORNERS_MAX && near(corners) && inner_point(corners).is_some()
            }
        }
    }

    /// The north-west and south-east corners of a box that holds every point inside, borders included.
    pub fn bounds(&self) -> [Point; 2] {
        match self {
            &Self::Point(point) => [point; 2],
            &Self::Rectangle { min, max } => [min, max + Point { x: Length(-1), z: Length(-1) }],
            &Self::Ellipse { centre, half_axes: [u, v] } => {
                let reach = |u: Length, v: Length| Length((u.squared() + v.squared()).isqrt() as i32);
                let (x, z) = (reach(u.x, v.x), reach(u.z, v.z));
                [centre + Point { x: -x, z: -z }, centre + Point { x, z }]
            }
            Self::Polygon(corners) => [Ord::min, Ord::max].map(|extreme: fn(Length, Length) -> Length| {
                let outer = |a: Point, b: Point| Point { x: extreme(a.x, b.x), z: extreme(a.z, b.z) };
                corners.iter().copied().reduce(outer).unwrap_or_default()
            }),
        }
    }

    /// Whether `point`, which may lie anywhere, is inside.
    pub fn contains(&self, point: Point) -> bool {
        let in_bounds = || {
            let [min, max] = self.bounds();
            (min.x..=max.x).contains(&point.x) && (min.z..=max.z).contains(&point.z)
        };
        match self {
            Self::Point(_) | Self::Rectangle { .. } => in_bounds(),
            Self::Ellipse { .. } if !in_bounds() => false,
            &Self::Ellipse { centre, half_axes: [u, v] } => {
                let offset = Point { x: point.x - centre.x, z: point.z - centre.z };
                cross(offset, u).pow(2) + cross(offset, v).pow(2) <= cross(u, v).pow(2)
            }
            Self::Polygon(corners) => crossings(corners, point.z).filter(|&x| x <= point.x).count() % 2 == 1,
        }
    }

    /// The point inside that 64 `random` bits select. All are as likely, except in a sliver.
    pub fn pick(&self, mut random: u64) -> Point {
        const TRIES: usize = 64;
        let [min, max] = self.bounds();
        let mut between = |low: Length, high: Length| {
            // Knuth's linear congruential generator, whose upper half is the good one.
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            low + Length((((random >> 32) * (u64::from(high.0.abs_diff(low.0)) + 1)) >> 32) as i32)
        };
        let mut tries = (0..TRIES).map(|_| Point { x: between(min.x, max.x), z: between(min.z, max.z) });
        tries.find(|&point| self.contains(point)).unwrap_or_else(|| match self {
            Self::Point(_) | Self::Rectangle { .. } => min,
            &Self::Ellipse { centre, .. } => centre,
            Self::Polygon(corners) => inner_point(corners).unwrap_or(min),
        })
    }
}

fn cross(a: Point, b: Point) -> i128 {
    i128::from(a.x.0) * i128::from(b.z.0) - i128::from(a.z.0) * i128::from(b.x.0)
}

fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Where the sides of a polygon cross the line at `z`.
fn crossings(corners: &[Point], z: Length) -> impl Iterator<Item = Length> {
    sides(corners).filter(move |(a, b)| (a.z <= z) != (b.z <= z)).map(move |(a, b)| {
        // Always from the north end, so that two polygons round a shared side alike.
        let (a, b) = if a.z < b.z { (a, b) } else { (b, a) };
        a.x + Length((i64::from((b.x - a.x).0) * i64::from((z - a.z).0) / i64::from((b.z - a.z).0)) as i32)
    })
}

fn inner_point(corners: &[Point]) -> Option<Point> {
    let middle = |a: Length, b: Length| Length((a.0 + b.0) >> 1);
    sides(corners).map(|(a, b)| middle(a.z, b.z)).find_map(|z| {
        let mut crossings: Vec<_> = crossings(corners, z).collect();
        crossings.sort_unstable();
        let &[west, east] = crossings.as_chunks().0.iter().find(|[west, east]| west < east)?;
        Some(Point { x: middle(west, east), z })
    })
}
