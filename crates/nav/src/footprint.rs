//! The cells under a body, and whether it can be on them.

use crate::{Cell, Doors, Grid};
use madang_rules::{Body, Length, Movement, Point};
use std::ops::RangeInclusive;

impl Grid {
    /// Whether `body` at `centre` lies wholly on the map and, if it walks, on no wall and across no cliff.
    /// Doors play no part, since one may close on a body.
    pub fn fits(&self, centre: Point, body: Body) -> bool {
        let (columns, rows) = (covered(centre.x, body), covered(centre.z, body));
        let first = Cell { x: *columns.start(), z: *rows.start() };
        let is_level = |cell @ Cell { x, z }| {
            (x == first.x || !self.is_cliff(cell, Cell { x: x - 1, z }))
                && (z == first.z || !self.is_cliff(cell, Cell { x, z: z - 1 }))
        };
        match body.movement {
            Movement::Walk => footprint(centre, body)
                .all(|cell| self.is_open(cell) && (self.has_only_walls() || is_level(cell))),
            Movement::Fly => self.has(first) && self.has(Cell { x: *columns.end(), z: *rows.end() }),
        }
    }

    pub(crate) fn is_in_closed_door(&self, centre: Point, body: Body, doors: &Doors) -> bool {
        body.movement == Movement::Walk
            && footprint(centre, body).any(|cell| self.closed_door_at(cell, doors).is_some())
    }
}

pub(crate) fn footprint(centre: Point, body: Body) -> impl Iterator<Item = Cell> {
    covered(centre.z, body).flat_map(move |z| covered(centre.x, body).map(move |x| Cell { x, z }))
}

/// The lines of cells that a body covers on one axis. Its far side is excluded, so a body exactly as wide
/// as a corridor fits in it.
#[inline]
pub(crate) fn covered(centre: Length, body: Body) -> RangeInclusive<i32> {
    line_at(centre, -reach(body))..=line_at(centre, reach(body) - 1)
}

/// The radius, but never nothing: a body that covered no cell would pass through walls.
#[inline]
pub(crate) fn reach(body: Body) -> i64 {
    body.radius.0.max(1).into()
}

/// The line of cells at `offset` from `centre`. The sum is wide, so that no input overflows it.
#[inline]
pub(crate) fn line_at(centre: Length, offset: i64) -> i32 {
    ((i64::from(centre.0) + offset) >> Length::METRE.0.ilog2()) as i32
}
