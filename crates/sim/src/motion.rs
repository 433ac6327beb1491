//! How a unit moves if nothing interferes: straight on, along a way, or in a rush.

use crate::{Stage, Way};
use madang_nav::Doors;
use madang_rules::{Heading, Length, Point, UnitKind};
use serde::{Deserialize, Serialize};

/// How a unit moves if nothing interferes. It reads no other unit and no stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    /// The centre of its footprint.
    pub position: Point,
    /// The distance that it covers in a tick of walking. It is zero while it cannot walk.
    pub speed: Length,
    /// Where it faces.
    pub heading: Heading,
    /// Whether it means to walk: along its way if it has one, and else as it faces.
    pub walking: bool,
    /// A dash or a knockback, which takes the place of walking while it lasts.
    pub rush: Option<Rush>,
    /// The points that it has yet to reach. Only a unit that is walking has any.
    pub way: Way,
}

/// A dash or a knockback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rush {
    /// What it covers in a tick.
    pub step: Point,
    /// For how many more ticks.
    pub left: u16,
}

impl Motion {
    /// Whether it is going anywhere.
    #[inline]
    pub fn is_moving(&self) -> bool {
        self.rush.is_some() || self.walking && self.speed > Length(0)
    }

    /// From now on it walks as it faces.
    pub fn walk(&mut self) {
        (self.walking, self.way) = (true, Way::NONE);
    }

    /// From now on it follows `way`, or stands if that is empty.
    pub fn go(&mut self, way: Way) {
        (self.walking, self.way) = (!way.is_empty(), way);
    }

    /// From now on it stands.
    pub fn stop(&mut self) {
        self.go(Way::NONE);
    }

    /// Stops, if it is on a way. A way holds only from where it was planned, while a held key holds anywhere.
    pub(crate) fn end_way(&mut self) {
        if !self.way.is_empty() {
            self.stop();
        }
    }

    /// Is at `to`, with no step between.
    pub(crate) fn jump(&mut self, to: Point) {
        self.position = to;
        self.end_way();
    }

    /// One tick later, for a unit of `kind`.
    #[inline(always)] // Its callers are loops over a crowd.
    pub fn advance(&mut self, kind: UnitKind, stage: &Stage, doors: &Doors) {
        let slide = |step| stage.grid().slide(self.position, stage.rules().body(kind), step, doors);
        if let Some(Rush { step, left }) = self.rush {
            (self.position, self.rush) = (slide(step).to, (left > 1).then(|| Rush { step, left: left - 1 }));
        } else if self.walking && self.way.is_empty() {
            let slide = slide(self.heading.step(self.speed));
            (self.position, self.walking) = (slide.to, !slide.stopped);
        } else if self.is_moving() {
            self.follow_way(kind, stage, doors);
        }
    }

    #[inline(never)] // Keeps a plain walk short.
    fn follow_way(&mut self, kind: UnitKind, stage: &Stage, doors: &Doors) {
        let (body, mut stride) = (stage.rules().body(kind), self.speed);
        while stride > Length(0)
            && let Some(goal) = self.way.points().next()
        {
            let (from, approach) =
                (self.position, stage.grid().approach(self.position, body, goal, stride, doors));
            self.heading = Heading::between(from, goal).unwrap_or(self.heading);
            self.position = approach.to;
            // Rounding may have put the point just inside a wall that the path only grazed.
            let miss = goal - approach.to;
            let is_as_near_as_can_be =
                approach.spare > Length(0) && miss.x.0.abs().max(miss.z.0.abs()) <= Way::GRAIN.0;
            if approach.to != goal && !is_as_near_as_can_be {
                if approach.spare == self.speed {
                    self.stop();
                }
                return;
            }
            self.go(self.way.rest());
            stride = approach.spare;
        }
    }
}
