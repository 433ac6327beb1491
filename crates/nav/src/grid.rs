//! Open and blocked cells, one metre square.

use madang_rules::{Length, Point};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A column and a row. It may lie outside a grid, where all is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The column, from the left.
    pub x: i32,
    /// The row, from the top.
    pub z: i32,
}

impl Cell {
    /// The cell that `point` lies in.
    pub fn containing(point: Point) -> Self {
        Self { x: point.x.floor_metres(), z: point.z.floor_metres() }
    }

    /// The point at its middle.
    pub fn centre(self) -> Point {
        let half = Length(Length::METRE.0 / 2);
        Point { x: Length::metres(self.x) + half, z: Length::metres(self.z) + half }
    }
}

/// What the outer edge of a map does to a unit that walks into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edge {
    /// It slides along, as along any wall.
    #[default]
    Slide,
    /// It stops walking.
    Stop,
}

/// Why a grid cannot be made.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    /// A side is zero or above [`Grid::SIDE_MAX`].
    #[error("a map is 1 to {max} cells on a side, not {0} by {1}", max = Grid::SIDE_MAX)]
    Size(u32, u32),
    /// The stored cells do not fill the stated size.
    #[error("the map's cells do not match its size")]
    Cells,
}

/// The static map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Grid {
    width: u32,
    height: u32,
    edge: Edge,
    /// One bit a cell, so that a large map stays in the cache.
    blocked: Vec<u8>,
}

#[derive(Deserialize)]
struct Stored {
    width: u32,
    height: u32,
    edge: Edge,
    blocked: Vec<u8>,
}

impl TryFrom<Stored> for Grid {
    type Error = GridError;

    fn try_from(Stored { width, height, edge, blocked }: Stored) -> Result<Self, GridError> {
        if blocked.len() != Self::bytes_for(width, height)? {
            return Err(GridError::Cells);
        }
        Ok(Self { width, height, edge, blocked })
    }
}

impl Grid {
    /// The most cells on a side.
    pub const SIDE_MAX: u32 = 4096;

    /// Open ground.
    pub fn open(width: u32, height: u32) -> Result<Self, GridError> {
        Ok(Self { width, height, edge: Edge::default(), blocked: vec![0; Self::bytes_for(width, height)?] })
    }

    fn bytes_for(width: u32, height: u32) -> Result<usize, GridError> {
        let sides = 1..=Self::SIDE_MAX;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(GridError::Size(width, height));
        }
        Ok((width * height).div_ceil(8) as usize)
    }

    /// The same ground with another kind of edge.
    pub fn with_edge(self, edge: Edge) -> Self {
        Self { edge, ..self }
    }

    /// Makes `cell` a wall. Outside the grid it is one already.
    pub fn block(&mut self, cell: Cell) {
        if let Some(bit) = self.bit(cell) {
            self.blocked[bit / 8] |= 1 << (bit % 8);
        }
    }

    /// Columns, and metres along X.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Rows, and metres along Z.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// What the outer edge does.
    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// Whether `cell` is on the map and no wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.bit(cell).is_some_and(|bit| self.blocked[bit / 8] & (1 << (bit % 8)) == 0)
    }

    /// Whether the square that reaches `radius` from `centre` lies wholly on open cells.
    pub fn fits(&self, centre: Point, radius: Length) -> bool {
        // The centre comes first: once it is on the map, adding the radius cannot overflow.
        self.is_open(Cell::containing(centre))
            && covered(centre.z, radius)
                .all(|z| covered(centre.x, radius).all(|x| self.is_open(Cell { x, z })))
    }

    fn bit(&self, Cell { x, z }: Cell) -> Option<usize> {
        let (x, z) = (x as u32, z as u32);
        (x < self.width && z < self.height).then(|| (z * self.width + x) as usize)
    }
}

/// The lines of cells that a body covers on one axis. Its far side is excluded, so a body exactly as wide
/// as a corridor fits in it.
pub(crate) fn covered(centre: Length, radius: Length) -> RangeInclusive<i32> {
    (centre - radius).floor_metres()..=(centre + radius - Length(1)).floor_metres()
}
