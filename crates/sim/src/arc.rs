//! The flight of a missile that bends.

use madang_nav::{Bezier, Rail};
use madang_rules::{Fixed, Length, Missile, Point};
use serde::{Deserialize, Serialize};
use std::num::NonZeroU16;

/// How far a flight strays from its curve, as a share of its chord: 3 mm at the longest.
const TOLERANCE: f64 = 1e-4;

/// The shape of a missile's flight, from (0, 0) to (1, 0), with its right along the second axis. Each launch only
/// turns and scales it. `None` if it flies straight.
pub(crate) fn arc_shape(missile: &Missile) -> Option<Rail<2>> {
    if missile.bend.is_empty() || missile.flight.is_guided() {
        return None;
    }
    let legs = (missile.bend.len() + 1) as f64;
    let rights = [0.0].into_iter().chain(missile.bend.iter().map(|share| share.0.as_f64())).chain([0.0]);
    let curve = Bezier::new(rights.enumerate().map(|(at, right)| [at as f64 / legs, right]))?;
    Some(Rail::new(&curve.into(), TOLERANCE))
}

/// The furthest that a missile gets from its start, as a multiple of how far it ends from there.
pub fn arc_reach(missile: &Missile) -> Fixed {
    let Some(shape) = arc_shape(missile) else { return Fixed::ONE };
    let distances = shape.corners().iter().map(|(_, [along, right])| (along * along + right * right).sqrt());
    distances.filter_map(Fixed::from_f64).fold(Fixed::ONE, Fixed::max)
}

/// How one launch turns and scales the curve of its missile's `bend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MissileArc {
    /// From its start to its end.
    pub chord: Point,
    /// How long the whole flight takes.
    pub ticks: NonZeroU16,
}

impl MissileArc {
    /// What it covers on the tick before which it has `left` to go. All its steps add up to its chord exactly.
    pub(crate) fn step(self, shape: &Rail<2>, left: u32) -> Point {
        self.offset(shape, left.saturating_sub(1)) - self.offset(shape, left)
    }

    fn offset(self, shape: &Rail<2>, left: u32) -> Point {
        let flown = 1.0 - f64::from(left) / f64::from(self.ticks.get());
        let ([along, right], [x, z]) =
            (shape.at(flown * shape.length()), [self.chord.x.0, self.chord.z.0].map(f64::from));
        let [x, z] = [x * along - z * right, z * along + x * right].map(|units| Length(units.round() as i32));
        Point { x, z }
    }
}
