//! Moving a square body without entering a wall.

use crate::grid::covered;
use crate::{Cell, Edge, Grid};
use madang_rules::{Length, Point};

/// Where a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The body's new centre.
    pub to: Point,
    /// The body met the edge of a map whose edge is [`Edge::Stop`].
    pub stopped: bool,
}

impl Grid {
    /// Moves a body that [fits](Self::fits) at `from` by `step`, along X and then along Z. Each part ends
    /// at the first wall, however long it is, and the other part still counts: that is the slide.
    #[inline]
    pub fn slide(&self, from: Point, radius: Length, step: Point) -> Slide {
        let (x, wall_x) =
            sweep(from.x, radius, step.x, |x| covered(from.z, radius).all(|z| self.is_open(Cell { x, z })));
        let (z, wall_z) =
            sweep(from.z, radius, step.z, |z| covered(x, radius).all(|x| self.is_open(Cell { x, z })));
        let is_edge = |wall: Option<i32>, side: u32| wall.is_some_and(|line| line as u32 >= side);
        let at_edge = is_edge(wall_x, self.width()) || is_edge(wall_z, self.height());
        Slide { to: Point { x, z }, stopped: at_edge && self.edge() == Edge::Stop }
    }
}

/// Moves along one axis. Returns the new centre, and the line of cells that was in the way.
#[inline]
fn sweep(from: Length, radius: Length, step: Length, is_open: impl Fn(i32) -> bool) -> (Length, Option<i32>) {
    let (lead, onward) = if step.0 < 0 { (-radius, -1) } else { (radius - Length(1), 1) };
    let (mut line, last) = ((from + lead).floor_metres(), (from + lead + step).floor_metres());
    // Most steps enter no new line, and so read no cell.
    while line != last {
        line += onward;
        if !is_open(line) {
            let flush =
                if onward < 0 { Length::metres(line + 1) + radius } else { Length::metres(line) - radius };
            return (flush, Some(line));
        }
    }
    (from + step, None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Places;
    use madang_rules::Heading;

    const RADIUS: Length = Length(256);

    fn with_wall_at_column_5() -> Grid {
        let mut grid = Grid::open(10, 10).unwrap();
        (0..10).for_each(|z| grid.block(Cell { x: 5, z }));
        grid
    }

    #[test]
    fn a_slanted_step_into_a_wall_goes_on_along_it() {
        let slide =
            with_wall_at_column_5().slide(Point::from_metres(4.5, 2.0), RADIUS, Point::from_metres(1.0, 1.0));
        assert_eq!(slide, Slide { to: Point::from_metres(4.75, 3.0), stopped: false });
    }

    #[test]
    fn a_long_step_does_not_pass_through_a_thin_wall() {
        let slide = with_wall_at_column_5().slide(
            Point::from_metres(9.0, 2.0),
            RADIUS,
            Point::from_metres(-8.0, 0.0),
        );
        assert_eq!(slide.to, Point::from_metres(6.25, 2.0));
    }

    #[test]
    fn only_a_stopping_edge_stops() {
        let (near_edge, near_wall) = (Point::from_metres(0.3, 2.0), Point::from_metres(6.3, 2.0));
        let step = Point::from_metres(-0.2, 0.2);
        assert!(!with_wall_at_column_5().slide(near_edge, RADIUS, step).stopped);
        let grid = with_wall_at_column_5().with_edge(Edge::Stop);
        assert!(grid.slide(near_edge, RADIUS, step).stopped);
        assert!(!grid.slide(near_wall, RADIUS, step).stopped);
    }

    #[test]
    fn no_walk_of_any_body_ends_in_a_wall() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut grid = Grid::open(40, 30).unwrap();
            (0..80).for_each(|_| grid.block(Cell { x: random.i32(0..40), z: random.i32(0..30) }));
            let radius = Length(random.i32(51..1500));
            let mut at = Places::new(&grid, radius).unwrap().pick(&grid, random.u64(..));
            for _ in 0..500 {
                assert!(grid.fits(at, radius), "seed {seed}: {at:?}");
                at = grid.slide(at, radius, Heading(random.u8(..)).step(Length(random.i32(0..5000)))).to;
            }
        }
    }
}
