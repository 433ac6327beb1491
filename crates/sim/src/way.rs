//! The next few waypoints of a unit.

use madang_rules::{Length, Point};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// The next few waypoints. Whoever plans a path hands it over a few points at a time, so the simulation searches
/// nothing, and a client foresees it exactly.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Way {
    len: u8,
    /// Zero from `len` on, so that equal ways have equal bits.
    grains: [[u16; 2]; Self::MAX],
}

const _: () = assert!(Length::metres(madang_nav::Grid::SIDE_MAX as i32).0 / Way::GRAIN.0 <= 1 << u16::BITS);

impl Way {
    /// The most points.
    pub const MAX: usize = 4;
    /// Each coordinate is a multiple of this.
    pub const GRAIN: Length = Length(Length::METRE.0 / 16);
    /// No points.
    pub const NONE: Self = Self { len: 0, grains: [[0; 2]; Self::MAX] };

    /// Through the first [`MAX`](Self::MAX) of `points`, each [rounded](Self::round).
    pub fn new(points: impl IntoIterator<Item = Point>) -> Self {
        Self::from_grains(points.into_iter().map(Self::grains_of))
    }

    /// The nearest point that a way can hold.
    pub fn round(point: Point) -> Point {
        point_at(Self::grains_of(point))
    }

    /// Its points, the next first.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        self.grains.into_iter().take(self.len()).map(point_at)
    }

    /// How many points it has.
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The X and Z of a [rounded](Self::round) point, counted in [grains](Self::GRAIN).
    pub fn grains_of(Point { x, z }: Point) -> [u16; 2] {
        let nearest = |at: Length| at.0.saturating_add(Self::GRAIN.0 / 2) / Self::GRAIN.0;
        [x, z].map(|at| nearest(at).clamp(0, u16::MAX.into()) as u16)
    }

    /// As [`Self::new`], for points that are counted in grains.
    pub fn from_grains(points: impl IntoIterator<Item = [u16; 2]>) -> Self {
        let mut way = Self::NONE;
        for (own, point) in way.grains.iter_mut().zip(points) {
            (*own, way.len) = (point, way.len + 1);
        }
        way
    }

    /// Its points, counted in grains.
    pub fn grains(&self) -> &[[u16; 2]] {
        &self.grains[..self.len()]
    }

    /// Without its first point.
    pub(crate) fn rest(&self) -> Self {
        Self::from_grains(self.grains().iter().skip(1).copied())
    }
}

fn point_at(grains: [u16; 2]) -> Point {
    let [x, z] = grains.map(|count| Length(i32::from(count) * Way::GRAIN.0));
    Point { x, z }
}

impl fmt::Debug for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.points().map(Point::as_metres)).finish()
    }
}

impl Serialize for Way {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.grains().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Way {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::NONE)
    }
}

impl<'de> Visitor<'de> for Way {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at most {} points", Self::MAX)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut points: A) -> Result<Self, A::Error> {
        while let Some(point) = points.next_element()? {
            if self.len() == Self::MAX {
                return Err(A::Error::invalid_length(Self::MAX + 1, &self));
            }
            (self.grains[self.len()], self.len) = (point, self.len + 1);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_first_four_points_rounded_and_clamped() {
        let far = Point { x: Length(i32::MIN), z: Length(i32::MAX) };
        let way = Way::new([Point::from_metres(1.03, 1.04), far].into_iter().cycle());
        let kept = [Point::from_metres(1.0, 1.0625), Point::from_metres(0.0, 4095.9375)];
        assert!(way.points().eq(kept.into_iter().cycle().take(4)));
        assert_eq!(way.rest().rest(), Way::new(kept));
        assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&way).unwrap()), Ok(way));
        assert!(postcard::from_bytes::<Way>(&[5; 11]).is_err());
    }
}
