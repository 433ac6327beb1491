//! Bézier curves, end to end.

use super::Bezier;
use super::vector::distance;
use std::array::from_fn;

/// One or more Bézier curves, each beginning where the last one ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Spline<const N: usize> {
    pieces: Vec<Bezier<N>>,
}

impl<const N: usize> Spline<N> {
    /// `None` if there are no pieces, or they do not join.
    pub fn new(pieces: impl IntoIterator<Item = Bezier<N>>) -> Option<Self> {
        let pieces = Vec::from_iter(pieces);
        let join = pieces.windows(2).all(|pair| pair[0].controls().last() == pair[1].controls().first());
        (join && !pieces.is_empty()).then_some(Self { pieces })
    }

    /// Straight legs between `points`, and back to the first if it is `closed`. `None` if that makes no leg.
    pub fn straight(points: &[[f64; N]], closed: bool) -> Option<Self> {
        Self::new(legs(points.len(), closed).filter_map(|(from, to)| Bezier::new([points[from], points[to]])))
    }

    /// Smoothly through `points`, and back to the first if it is `closed`. `None` if that makes no leg.
    ///
    /// It is the centripetal Catmull-Rom spline, which has no loop or cusp in a leg however uneven the points are.
    pub fn through(points: &[[f64; N]], closed: bool) -> Option<Self> {
        let mut knots = points.to_vec();
        knots.dedup();
        knots.pop_if(|last| closed && Some(&*last) == points.first());
        if knots.len() < 2 {
            return Self::straight(points, closed);
        }
        let count = knots.len();
        let before = |at: usize| (closed || at > 0).then(|| knots[(at + count - 1) % count]);
        let after = |at: usize| (closed || at + 1 < count).then(|| knots[(at + 1) % count]);
        Self::new(legs(count, closed).filter_map(|(from, to)| {
            let (start, end) = (knots[from], knots[to]);
            Bezier::new([start, handle(before(from), start, end), handle(after(to), end, start), end])
        }))
    }

    /// Its curves, in order.
    pub fn pieces(&self) -> &[Bezier<N>] {
        &self.pieces
    }

    /// The point at `t`, from 0 to the number of its pieces.
    pub fn at(&self, t: f64) -> [f64; N] {
        let piece = (t as usize).min(self.pieces.len() - 1);
        self.pieces[piece].at((t - piece as f64).clamp(0.0, 1.0))
    }
}

impl<const N: usize> From<Bezier<N>> for Spline<N> {
    fn from(only: Bezier<N>) -> Self {
        Self { pieces: vec![only] }
    }
}

/// The indexes of the two ends of each leg.
fn legs(points: usize, closed: bool) -> impl Iterator<Item = (usize, usize)> {
    (0..points.saturating_sub(usize::from(!closed))).map(move |from| (from, (from + 1) % points))
}

/// The control point by which a leg leaves `knot` for `next`. With no leg on its other side, it sets off straight.
fn handle<const N: usize>(previous: Option<[f64; N]>, knot: [f64; N], next: [f64; N]) -> [f64; N] {
    let previous = previous.unwrap_or(from_fn(|axis| 2.0 * knot[axis] - next[axis]));
    // The time that a leg takes is the square root of its length.
    let [behind, ahead] = [previous, next].map(|other| distance(knot, other).sqrt());
    from_fn(|axis| {
        let (arriving, leaving) = ((knot[axis] - previous[axis]) / behind, (next[axis] - knot[axis]) / ahead);
        knot[axis] + (arriving * ahead + leaving * behind) / (behind + ahead) * ahead / 3.0
    })
}
