//! One stride of a body toward a point, round whatever grazes it.

use crate::{Doors, Grid};
use madang_rules::{Body, Length, Point};

/// Where a stride toward a point ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Approach {
    /// The body's new centre.
    pub to: Point,
    /// What is left of the stride, since the body arrived or could get no nearer.
    pub spare: Length,
}

impl Grid {
    /// [Slides](Self::slide) a body from `from` toward `goal`, by at most `stride` and past it on neither axis.
    ///
    /// When one axis is blocked, the rest of the stride goes to the other. So a body finds its way into a corridor that
    /// is exactly as wide as it is. The edge of the map counts as a wall.
    pub fn approach(&self, from: Point, body: Body, goal: Point, stride: Length, doors: &Doors) -> Approach {
        let slide = |from: Point, to: Point| self.slide(from, body, to - from, doors).to;
        let (whole, offset) = (span(from, goal), goal - from);
        let part =
            |side: Length| Length((i64::from(side.0) * i64::from(stride.0) / i64::from(whole.0)) as i32);
        let aimed =
            if whole <= stride { goal } else { from + Point { x: part(offset.x), z: part(offset.z) } };
        let mut to = slide(from, aimed);
        if to.x != aimed.x {
            to = slide(to, aimed); // X goes first, and may have met a corner that the straight line clears.
        }
        if to == aimed && to != from {
            return Approach { to, spare: (stride - whole).max(Length(0)) };
        }
        let (mut spare, x_is_blocked) = (stride - span(from, to), to.x != aimed.x);
        for along_z in [x_is_blocked, !x_is_blocked] {
            let corner = if along_z { Point { z: goal.z, ..to } } else { Point { x: goal.x, ..to } };
            let next = slide(to, to.toward(corner, spare));
            (to, spare) = (next, spare - to.distance(next));
        }
        Approach { to, spare }
    }
}

/// The distance, rounded up so that no turn gains a body any ground.
fn span(from: Point, to: Point) -> Length {
    let below = from.distance(to);
    below + Length((below.squared() < from.distance_squared(to)).into())
}
