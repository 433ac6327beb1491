//! Moving a square body without entering what stops it.

use crate::footprint::{covered, footprint, line_at, reach};
use crate::{Cell, Doors, Edge, Grid};
use madang_rules::{Body, Length, Movement, Point};

/// Where a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The body's new centre.
    pub to: Point,
    /// The body met the edge of a map whose edge is [`Edge::Stop`].
    pub stopped: bool,
}

#[derive(Clone, Copy)]
enum Axis {
    X,
    Z,
}

impl Axis {
    /// The coordinates of `point` along this axis and across it.
    fn split(self, point: Point) -> (Length, Length) {
        match self {
            Self::X => (point.x, point.z),
            Self::Z => (point.z, point.x),
        }
    }

    fn cell(self, along: i32, across: i32) -> Cell {
        match self {
            Self::X => Cell { x: along, z: across },
            Self::Z => Cell { x: across, z: along },
        }
    }
}

/// The lines of cells that a body's leading side is in before and after a step along one axis.
#[inline]
fn leading_lines(along: Length, body: Body, step: Length) -> (i32, i32) {
    let lead = if step.0 < 0 { -reach(body) } else { reach(body) - 1 };
    (line_at(along, lead), line_at(along, lead + i64::from(step.0)))
}

impl Grid {
    /// Moves a body that [fits](Self::fits) at `from` by `step`, along X and then along Z. Each part ends
    /// at the first obstacle, however long it is, and the other part still counts: that is the slide.
    ///
    /// A closed door does not stop a body that is in it already, so no door traps one.
    #[inline]
    pub fn slide(&self, from: Point, body: Body, step: Point, doors: &Doors) -> Slide {
        let enters_line =
            |along, step| matches!(leading_lines(along, body, step), (first, last) if first != last);
        // Most steps enter no new line of cells, and so need read none.
        if enters_line(from.x, step.x) | enters_line(from.z, step.z) {
            return self.slide_into_lines(from, body, step, doors);
        }
        let [x, z] = [(from.x, step.x), (from.z, step.z)].map(|(at, step)| Length(at.0.wrapping_add(step.0)));
        Slide { to: Point { x, z }, stopped: false }
    }

    fn slide_into_lines(&self, from: Point, body: Body, step: Point, doors: &Doors) -> Slide {
        let (x, wall_x) = self.sweep(Axis::X, from, body, step.x, doors);
        let (z, wall_z) = self.sweep(Axis::Z, Point { x, ..from }, body, step.z, doors);
        let is_edge = |wall: Option<i32>, side: u32| wall.is_some_and(|line| line as u32 >= side);
        let at_edge = is_edge(wall_x, self.width()) || is_edge(wall_z, self.height());
        Slide { to: Point { x, z }, stopped: at_edge && self.edge() == Edge::Stop }
    }

    /// Moves along one axis. Returns the new centre, and the line of cells that was in the way.
    #[inline(always)] // So that `axis` is a constant.
    fn sweep(
        &self,
        axis: Axis,
        from: Point,
        body: Body,
        step: Length,
        doors: &Doors,
    ) -> (Length, Option<i32>) {
        let ((along, across), reach) = (axis.split(from), reach(body));
        let ((mut line, last), onward) = (leading_lines(along, body, step), if step.0 < 0 { -1 } else { 1 });
        while line != last {
            line += onward;
            let may_enter = match body.movement {
                Movement::Walk => {
                    covered(across, body).all(|across| self.is_open(axis.cell(line, across)))
                        && (self.has_only_walls()
                            || self.may_step_onto(axis, line, onward, from, body, doors))
                }
                Movement::Fly => self.has(axis.cell(line, 0)),
            };
            if !may_enter {
                let face = i64::from(if onward < 0 { line + 1 } else { line }) * i64::from(Length::METRE.0);
                return (Length((face - reach * i64::from(onward)) as i32), Some(line));
            }
        }
        (Length(along.0.wrapping_add(step.0)), None)
    }

    /// Whether the part of `line` before a body has no cliff, at its brink or within it, and no closed door.
    #[inline(never)] // Keeps the loop short for maps of walls alone.
    fn may_step_onto(
        &self,
        axis: Axis,
        line: i32,
        onward: i32,
        from: Point,
        body: Body,
        doors: &Doors,
    ) -> bool {
        let front = covered(axis.split(from).1, body);
        let is_inside = |door| footprint(from, body).any(|cell| self.door_at(cell) == Some(door));
        front.clone().all(|across| {
            let cell = axis.cell(line, across);
            !self.is_cliff(cell, axis.cell(line - onward, across))
                && (across == *front.start() || !self.is_cliff(cell, axis.cell(line, across - 1)))
                && self.closed_door_at(cell, doors).is_none_or(is_inside)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BODY: Body = Body::walking(Length(256));

    fn with_wall_at_column_5() -> Grid {
        let mut grid = Grid::open(10, 10).unwrap();
        (0..10).for_each(|z| grid.block(Cell { x: 5, z }));
        grid
    }

    #[test]
    fn a_slanted_step_into_a_wall_goes_on_along_it() {
        let slide = with_wall_at_column_5().slide(
            Point::from_metres(4.5, 2.0),
            BODY,
            Point::from_metres(1.0, 1.0),
            &Doors::OPEN,
        );
        assert_eq!(slide, Slide { to: Point::from_metres(4.75, 3.0), stopped: false });
    }

    #[test]
    fn a_long_step_does_not_pass_through_a_thin_wall() {
        let slide = with_wall_at_column_5().slide(
            Point::from_metres(9.0, 2.0),
            BODY,
            Point::from_metres(-8.0, 0.0),
            &Doors::OPEN,
        );
        assert_eq!(slide.to, Point::from_metres(6.25, 2.0));
    }

    #[test]
    fn only_a_stopping_edge_stops() {
        let (near_edge, near_wall) = (Point::from_metres(0.3, 2.0), Point::from_metres(6.3, 2.0));
        let step = Point::from_metres(-0.2, 0.2);
        assert!(!with_wall_at_column_5().slide(near_edge, BODY, step, &Doors::OPEN).stopped);
        let grid = with_wall_at_column_5().with_edge(Edge::Stop);
        assert!(grid.slide(near_edge, BODY, step, &Doors::OPEN).stopped);
        assert!(!grid.slide(near_wall, BODY, step, &Doors::OPEN).stopped);
    }
}
