//! One Bézier curve.

use super::vector::{mix, nearest_between};

/// The highest degree of a [`Bezier`]. The work for a point grows with its square.
pub const DEGREE_MAX: usize = 63;
/// However small the tolerance, a curve is halved no more often than this.
const HALVINGS_MAX: u32 = 16;

/// A Bézier curve in `N` dimensions.
#[derive(Clone, Debug, PartialEq)]
pub struct Bezier<const N: usize> {
    controls: Vec<[f64; N]>,
}

impl<const N: usize> Bezier<N> {
    /// The curve of these control points. `None` if there are none, or its degree would be above [`DEGREE_MAX`].
    pub fn new(controls: impl IntoIterator<Item = [f64; N]>) -> Option<Self> {
        let controls = Vec::from_iter(controls);
        (1..=DEGREE_MAX + 1).contains(&controls.len()).then_some(Self { controls })
    }

    /// Its control points. It begins at the first and ends at the last.
    pub fn controls(&self) -> &[[f64; N]] {
        &self.controls
    }

    /// One less than the number of its control points.
    pub fn degree(&self) -> usize {
        self.controls.len() - 1
    }

    /// The point at `t`, from 0 to 1. Equal steps of `t` are not equally long: for that, see [`Rail`](super::Rail).
    pub fn at(&self, t: f64) -> [f64; N] {
        let mut room = [[0.0; N]; DEGREE_MAX + 1];
        let controls = &mut room[..self.controls.len()];
        controls.copy_from_slice(&self.controls);
        cut(controls, t, |_| {});
        controls[0]
    }

    /// The same curve in two parts, which meet at `t`.
    pub fn split(&self, t: f64) -> (Self, Self) {
        let (mut before, mut after) = (vec![self.controls[0]], self.clone());
        cut(&mut after.controls, t, |control| before.push(control));
        (Self { controls: before }, after)
    }

    /// Visits the far end of each leg of a polyline that stays within `tolerance` of it. Those for a larger tolerance
    /// are among those for a smaller one.
    pub(super) fn flatten(&self, tolerance: f64, visit: &mut impl FnMut([f64; N])) {
        self.halve_until_flat(tolerance, HALVINGS_MAX, visit);
    }

    fn halve_until_flat(&self, tolerance: f64, halvings: u32, visit: &mut impl FnMut([f64; N])) {
        let (start, end) = (self.controls[0], self.controls[self.degree()]);
        // A curve lies within the hull of its control points.
        let strays = self.controls.iter().any(|&control| nearest_between(start, end, control).1 > tolerance);
        if strays && halvings > 0 {
            let (before, after) = self.split(0.5);
            [before, after].iter().for_each(|half| half.halve_until_flat(tolerance, halvings - 1, visit));
        } else {
            visit(end);
        }
    }
}

/// De Casteljau's construction. It takes only means of points, so it loses no precision at a high degree.
///
/// It leaves the control points of the part after `t`, and visits those of the part before, from its second.
fn cut<const N: usize>(controls: &mut [[f64; N]], t: f64, mut visit: impl FnMut([f64; N])) {
    for count in (1..controls.len()).rev() {
        (0..count).for_each(|at| controls[at] = mix(controls[at], controls[at + 1], t));
        visit(controls[0]);
    }
}
