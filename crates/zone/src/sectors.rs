//! The squares by which a map is shared out among viewers.

use madang_nav::Grid;
use madang_protocol::Lane;
use madang_rules::{Length, Point, limits};

/// The side of a sector. A player sees its own sector and the eight around it.
pub const SECTOR: Length = Length::metres(32);
const _: () = assert!(limits::REACH.0 <= SECTOR.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sector(u32);

impl Sector {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A ring of empty sectors surrounds the map, so that every viewer has nine and no edge is special.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sectors {
    columns: u32,
    rows: u32,
}

impl Sectors {
    pub fn new(grid: &Grid) -> Self {
        let lines = |side: u32| side.div_ceil(SECTOR.floor_metres() as u32) + 2;
        Self { columns: lines(grid.width()), rows: lines(grid.height()) }
    }

    pub fn all(self) -> impl Iterator<Item = Sector> {
        self.every(1, 0)
    }

    /// One in `period`, from the `first`.
    pub fn every(self, period: usize, first: u32) -> impl Iterator<Item = Sector> {
        (first..self.columns * self.rows).step_by(period).map(Sector)
    }

    #[inline]
    pub fn containing(self, point: Point) -> Sector {
        let line = |coordinate: Length| coordinate.0 as u32 / SECTOR.0 as u32 + 1;
        Sector(line(point.z) * self.columns + line(point.x))
    }

    pub fn lane(self, sector: Sector) -> Lane {
        Lane::of_sector((sector.0 % self.columns) as usize, (sector.0 / self.columns) as usize)
    }

    pub fn seen_from(self, centre: Sector) -> [Sector; 9] {
        let first = centre.0 - self.columns - 1;
        std::array::from_fn(|at| Sector(first + at as u32 / 3 * self.columns + at as u32 % 3))
    }
}
