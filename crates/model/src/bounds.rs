//! Boxes along the axes.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec3A};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Bounds {
    /// The least of each coordinate.
    pub min: Vec3,
    /// The greatest.
    pub max: Vec3,
}

impl Bounds {
    /// Holds no point.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The least box that holds `points`.
    pub fn of(points: impl IntoIterator<Item = impl Into<Vec3A>>) -> Self {
        let widen = |(min, max): (Vec3A, Vec3A), point: Vec3A| (min.min(point), max.max(point));
        let (min, max) =
            points.into_iter().map(Into::into).fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), widen);
        Self { min: min.into(), max: max.into() }
    }

    /// Whether it holds no point.
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The least box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its middle, or the origin if it is empty.
    pub fn centre(&self) -> Vec3 {
        if self.is_empty() { Vec3::ZERO } else { self.min.midpoint(self.max) }
    }

    /// Its width, height and depth.
    pub fn size(&self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO)
    }

    /// The least box that holds this one after `matrix`.
    pub fn transformed(&self, matrix: &Affine3A) -> Self {
        if self.is_empty() {
            return *self;
        }
        let (centre, half) =
            (matrix.transform_point3(self.centre()), matrix.matrix3.abs() * (self.size() / 2.0));
        Self { min: centre - half, max: centre + half }
    }
}
