//! Sums on points of any number of axes.

use std::array::from_fn;

/// The point `share` of the way from one to the other. It is exact at both ends.
pub(super) fn mix<const N: usize>(from: [f64; N], to: [f64; N], share: f64) -> [f64; N] {
    from_fn(|axis| from[axis] * (1.0 - share) + to[axis] * share)
}

pub(super) fn distance<const N: usize>(from: [f64; N], to: [f64; N]) -> f64 {
    dot(from, to, to).sqrt()
}

/// How far along the straight line from one to the other it comes nearest to `point`, as a share, and how near.
pub(super) fn nearest_between<const N: usize>(from: [f64; N], to: [f64; N], point: [f64; N]) -> (f64, f64) {
    let whole = dot(from, to, to);
    let share = if whole > 0.0 { (dot(from, to, point) / whole).clamp(0.0, 1.0) } else { 0.0 };
    (share, distance(mix(from, to, share), point))
}

/// The dot product of the offsets of two points from `origin`.
fn dot<const N: usize>(origin: [f64; N], one: [f64; N], other: [f64; N]) -> f64 {
    (0..N).map(|axis| (one[axis] - origin[axis]) * (other[axis] - origin[axis])).sum()
}
