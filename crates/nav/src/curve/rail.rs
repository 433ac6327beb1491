//! Walking a spline by distance.

use super::Spline;
use super::vector::{distance, mix, nearest_between};

/// A spline that is walked by distance, and so at constant speed.
///
/// It is a polyline with its corners on the spline, and as many of them as its tolerance needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Rail<const N: usize> {
    /// At least two.
    corners: Vec<(f64, [f64; N])>,
}

impl<const N: usize> Rail<N> {
    /// It is nowhere further than `tolerance` from `spline`. A quarter of the tolerance takes twice the memory.
    pub fn new(spline: &Spline<N>, tolerance: f64) -> Self {
        let mut last = (0.0, spline.pieces()[0].controls()[0]);
        let mut corners = vec![last];
        for piece in spline.pieces() {
            piece.flatten(tolerance, &mut |point| {
                last = (last.0 + distance(last.1, point), point);
                corners.push(last);
            });
        }
        Self { corners }
    }

    /// From end to end.
    pub fn length(&self) -> f64 {
        self.corners[self.corners.len() - 1].0
    }

    /// The point at `distance` along it, or its nearer end.
    pub fn at(&self, distance: f64) -> [f64; N] {
        let next =
            self.corners.partition_point(|&(along, _)| along <= distance).clamp(1, self.corners.len() - 1);
        let ((start, from), (end, to)) = (self.corners[next - 1], self.corners[next]);
        if end > start { mix(from, to, ((distance - start) / (end - start)).clamp(0.0, 1.0)) } else { to }
    }

    /// How far along it first comes nearest to `point`. It tries every leg.
    pub fn nearest(&self, point: [f64; N]) -> f64 {
        let legs = self.corners.array_windows().map(|&[(start, from), (end, to)]| {
            let (share, gap) = nearest_between(from, to, point);
            (gap, start + (end - start) * share)
        });
        legs.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(0.0, |(_, along)| along)
    }

    /// Its ends and corners, each with its distance along it.
    pub fn corners(&self) -> &[(f64, [f64; N])] {
        &self.corners
    }
}
