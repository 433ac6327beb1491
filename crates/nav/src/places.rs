//! Choosing evenly among the places where a body can stand.

use crate::{Cell, Grid};
use madang_rules::{Length, Point};

/// The cells of a grid at whose centre a body fits, counted by row.
#[derive(Clone, Debug)]
pub struct Places {
    radius: Length,
    /// For each row, how many such cells lie in the rows above it.
    before_row: Vec<u32>,
    count: u32,
}

impl Places {
    /// `None` if the body fits nowhere.
    pub fn new(grid: &Grid, radius: Length) -> Option<Self> {
        let (mut before_row, mut count) = (Vec::new(), 0);
        for z in 0..grid.height() {
            before_row.push(count);
            count += centres(grid, radius, z).count() as u32;
        }
        (count > 0).then_some(Self { radius, before_row, count })
    }

    /// The place that 64 `random` bits select on the grid that these places were counted on.
    pub fn pick(&self, grid: &Grid, random: u64) -> Point {
        let rank = (((random >> 32) * u64::from(self.count)) >> 32) as u32;
        let row = self.before_row.partition_point(|&before| before <= rank) - 1;
        let centre = centres(grid, self.radius, row as u32)
            .nth((rank - self.before_row[row]) as usize)
            .expect("the places were counted on this grid");
        let offset = |bits: u64| Length(i32::from(bits as u16) % Length::METRE.0 - Length::METRE.0 / 2);
        grid.slide(centre, self.radius, Point { x: offset(random), z: offset(random >> 16) }).to
    }
}

fn centres(grid: &Grid, radius: Length, z: u32) -> impl Iterator<Item = Point> {
    let row = (0..grid.width() as i32).map(move |x| Cell { x, z: z as i32 }.centre());
    row.filter(move |&centre| grid.fits(centre, radius))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_open_cell_is_as_likely_as_any_other() {
        let mut grid = Grid::open(3, 3).unwrap();
        [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1)].into_iter().for_each(|(x, z)| grid.block(Cell { x, z }));
        let (places, mut random) = (Places::new(&grid, Length(256)).unwrap(), fastrand::Rng::with_seed(1));
        let mut counts = [0i32; 9];
        for _ in 0..8000 {
            let cell = Cell::containing(places.pick(&grid, random.u64(..)));
            counts[(cell.z * 3 + cell.x) as usize] += 1;
        }
        assert_eq!(counts.map(|count| (count + 200) / 400), [0, 0, 0, 5, 0, 0, 5, 5, 5], "{counts:?}");
        assert!(Places::new(&grid, Length::METRE).is_none());
    }
}
