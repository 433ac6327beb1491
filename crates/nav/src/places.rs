//! Finding a place where a body can stand: any one, or the nearest.

use crate::{Cell, Doors, Grid};
use madang_rules::{Body, Length, Point};

/// The cells of a grid at whose centre a body fits, counted by row.
#[derive(Clone, Debug)]
pub struct Places {
    body: Body,
    /// For each row, how many such cells lie in the rows above it.
    before_row: Vec<u32>,
    count: u32,
}

impl Places {
    /// `None` if the body fits nowhere.
    pub fn new(grid: &Grid, body: Body) -> Option<Self> {
        let (mut before_row, mut count) = (Vec::new(), 0);
        for z in 0..grid.height() {
            before_row.push(count);
            count += centres(grid, body, z).count() as u32;
        }
        (count > 0).then_some(Self { body, before_row, count })
    }

    /// The place that 64 `random` bits select on the grid that these places were counted on.
    pub fn pick(&self, grid: &Grid, random: u64) -> Point {
        let rank = (((random >> 32) * u64::from(self.count)) >> 32) as u32;
        let row = self.before_row.partition_point(|&before| before <= rank) - 1;
        let centre = centres(grid, self.body, row as u32)
            .nth((rank - self.before_row[row]) as usize)
            .expect("the places were counted on this grid");
        let offset = |bits: u64| Length(i32::from(bits as u16) % Length::METRE.0 - Length::METRE.0 / 2);
        let step = Point { x: offset(random), z: offset(random >> 16) };
        grid.slide(centre, self.body, step, &Doors::OPEN).to
    }
}

fn centres(grid: &Grid, body: Body, z: u32) -> impl Iterator<Item = Point> {
    let row = (0..grid.width() as i32).map(move |x| Cell { x, z: z as i32 }.centre());
    row.filter(move |&centre| grid.fits(centre, body))
}

impl Grid {
    /// `around` itself if the body can stand there, or else the nearest centre of a cell `within` reach
    /// where it can. To stand, it must [fit](Self::fits) and, if it walks, be in no closed door.
    pub fn nearest_place(&self, around: Point, body: Body, within: Length, doors: &Doors) -> Option<Point> {
        let can_stand = |at: Point| self.fits(at, body) && !self.is_in_closed_door(at, body, doors);
        if can_stand(around) {
            return Some(around);
        }
        // Unlike `Point::distance_squared`, this holds for a point at any distance from the map.
        let squared = |one: Length, other: Length| u64::from(one.0.abs_diff(other.0)).pow(2);
        let distance_squared = |to: Point| squared(around.x, to.x) + squared(around.z, to.z);
        let start = self.clamp(around);
        let (mut nearest, mut to_beat) = (None, squared(within.max(Length(0)), Length(0)) + 1);
        for radius in 0..self.width().max(self.height()) as i32 {
            let ring_at_least = squared(Length::metres((radius - 1).max(0)), Length(0));
            if distance_squared(start) + ring_at_least >= to_beat {
                break;
            }
            for centre in ring(Cell::containing(start), radius).map(Cell::centre) {
                if distance_squared(centre) < to_beat && can_stand(centre) {
                    (nearest, to_beat) = (Some(centre), distance_squared(centre));
                }
            }
        }
        nearest
    }
}

/// The outline of the square that reaches `radius` cells from `middle`.
fn ring(middle: Cell, radius: i32) -> impl Iterator<Item = Cell> {
    (-radius..=radius).flat_map(move |z| {
        let stride = if z.abs() == radius { 1 } else { 2 * radius as usize };
        (-radius..=radius).step_by(stride).map(move |x| Cell { x: middle.x + x, z: middle.z + z })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_open_cell_is_as_likely_as_any_other() {
        let mut grid = Grid::open(3, 3).unwrap();
        [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1)].into_iter().for_each(|(x, z)| grid.block(Cell { x, z }));
        let (places, mut random) =
            (Places::new(&grid, Body::walking(Length(256))).unwrap(), fastrand::Rng::with_seed(1));
        let mut counts = [0i32; 9];
        for _ in 0..8000 {
            let cell = Cell::containing(places.pick(&grid, random.u64(..)));
            counts[(cell.z * 3 + cell.x) as usize] += 1;
        }
        assert_eq!(counts.map(|count| (count + 200) / 400), [0, 0, 0, 5, 0, 0, 5, 5, 5], "{counts:?}");
        assert!(Places::new(&grid, Body::walking(Length::METRE)).is_none());
    }
}
