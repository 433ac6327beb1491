//! Straight lines over the ground, for eyes and for things in flight.

use crate::{Cell, Doors, Grid};
use madang_rules::{Length, Point};
use std::cmp::Ordering;

const METRE: i64 = Length::METRE.0 as i64;

impl Grid {
    /// Whether `to` can be seen from `from`: both are on the map, and a [ray](Self::ray) at the height of
    /// the viewer's cell is clear.
    pub fn sees(&self, from: Point, to: Point, doors: &Doors) -> bool {
        self.contains(to) && self.ray(from, to, self.height_at(Cell::containing(from)), doors).is_none()
    }

    /// The last clear point on the way from `from` to `to`, which is on the map; `None` if all is clear.
    ///
    /// The edge, walls, closed doors and ground more than the step above `level` block the way, and so does
    /// the corner where two such cells touch. The cell that it starts in does not, so that a body over a wall
    /// can look out.
    pub fn ray(&self, from: Point, to: Point, level: Length, doors: &Doors) -> Option<Point> {
        if !self.contains(from) {
            return Some(self.clamp(from));
        }
        let ceiling = Length(level.0.saturating_add(self.step().0));
        let is_plain = self.has_only_walls() && ceiling >= Length(0);
        let blocks = |x, z| {
            let cell = Cell { x, z };
            !self.is_open(cell)
                || !is_plain && (self.height_at(cell) > ceiling || self.closed_door_at(cell, doors).is_some())
        };
        let (mut x, mut z) = (Course::new(from.x, to.x), Course::new(from.z, to.z));
        loop {
            let order = match (x.has_arrived(), z.has_arrived()) {
                (true, true) => return None,
                (false, true) => Ordering::Less,
                (true, false) => Ordering::Greater,
                (false, false) => (x.to_border() * z.span.abs()).cmp(&(z.to_border() * x.span.abs())),
            };
            let next_x = if order.is_le() { x.next_line() } else { x.line };
            let next_z = if order.is_ge() { z.next_line() } else { z.line };
            if blocks(next_x, next_z) || order.is_eq() && blocks(next_x, z.line) && blocks(x.line, next_z) {
                let crossing = if order.is_le() { &x } else { &z };
                return Some(Point { x: x.at_border_of(crossing), z: z.at_border_of(crossing) });
            }
            (x.line, z.line) = (next_x, next_z);
        }
    }
}

/// A segment's progress along one axis. Fractions of it are compared by cross products, so nothing rounds.
struct Course {
    start: i64,
    span: i64,
    line: i32,
    last_line: i32,
}

impl Course {
    fn new(from: Length, to: Length) -> Self {
        let start = i64::from(from.0);
        Self { start, span: i64::from(to.0) - start, line: from.floor_metres(), last_line: to.floor_metres() }
    }

    fn has_arrived(&self) -> bool {
        self.line == self.last_line
    }

    fn next_line(&self) -> i32 {
        self.line + self.span.signum() as i32
    }

    /// From the start to where the present line of cells is left.
    fn to_border(&self) -> i64 {
        (i64::from(self.line.max(self.next_line())) * METRE - self.start).abs()
    }

    /// The coordinate at the moment that `crossing` leaves its line, kept inside this course's own.
    fn at_border_of(&self, crossing: &Self) -> Length {
        let at = self.start + self.span * crossing.to_border() / crossing.span.abs();
        let low = i64::from(self.line) * METRE;
        Length(at.clamp(low, low + METRE - 1) as i32)
    }
}
