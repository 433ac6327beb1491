//! Cells one metre square: their walls, heights and doors.

use crate::{DoorId, Doors};
use madang_rules::{Length, Point};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// A column and a row. It may lie outside a grid, where all is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// A height is outside [`Grid::HEIGHTS`], or the step outside [`Grid::STEPS`].
    #[error("a height or the step is out of range")]
    Height,
    /// There are more doors than [`Doors::MAX`], or more cells in them than [`Grid::DOOR_CELLS_MAX`].
    #[error("a map has at most {} doors, of {} cells in all", Doors::MAX, Grid::DOOR_CELLS_MAX)]
    TooManyDoors,
    /// A door is empty, off the map, or in another door.
    #[error("a door needs cells on the map that no other door has")]
    Door,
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
    step: Length,
    /// One for each cell, or none while all are zero.
    heights: Vec<Length>,
    /// By the index of the cell. Few cells are in doors, and only a body that enters a new cell asks.
    door_cells: BTreeMap<u32, DoorId>,
    door_centres: Vec<Point>,
    doors_at_start: Doors,
}

#[derive(Deserialize)]
struct Stored {
    width: u32,
    height: u32,
    edge: Edge,
    blocked: Vec<u8>,
    step: Length,
    heights: Vec<Length>,
    door_cells: BTreeMap<u32, DoorId>,
    door_centres: Vec<Point>,
    doors_at_start: Doors,
}

impl TryFrom<Stored> for Grid {
    type Error = GridError;

    fn try_from(stored: Stored) -> Result<Self, GridError> {
        let Stored { width, height, edge, blocked, step, heights, door_cells, door_centres, doors_at_start } =
            stored;
        let grid =
            Self { width, height, edge, blocked, step, heights, door_cells, door_centres, doors_at_start };
        let cells = Self::cells_in(width, height)?;
        if grid.blocked.len() != cells.div_ceil(8) || ![0, cells].contains(&grid.heights.len()) {
            return Err(GridError::Cells);
        }
        if !Self::STEPS.contains(&step) || !grid.heights.iter().all(|height| Self::HEIGHTS.contains(height)) {
            return Err(GridError::Height);
        }
        let doors = grid.door_count();
        if doors > Doors::MAX || grid.door_cells.len() > Self::DOOR_CELLS_MAX {
            return Err(GridError::TooManyDoors);
        }
        let doors_are_sound = grid.door_centres.iter().all(|&centre| grid.contains(centre))
            && grid
                .door_cells
                .iter()
                .all(|(&index, door)| (index as usize) < cells && usize::from(door.0) < doors)
            && !(doors..Doors::MAX).any(|absent| grid.doors_at_start.is_closed(DoorId(absent as u16)));
        if doors_are_sound { Ok(grid) } else { Err(GridError::Door) }
    }
}

impl Grid {
    /// The most cells on a side.
    pub const SIDE_MAX: u32 = 4096;
    /// How low and high the ground may lie.
    pub const HEIGHTS: RangeInclusive<Length> = Length::metres(-1000)..=Length::metres(1000);
    /// What the [step](Self::step) may be.
    pub const STEPS: RangeInclusive<Length> = Length(0)..=Length::metres(1000);
    /// The most cells in all doors together.
    pub const DOOR_CELLS_MAX: usize = 1 << 16;

    /// Flat, open ground, with a step of half a metre.
    pub fn open(width: u32, height: u32) -> Result<Self, GridError> {
        Ok(Self {
            width,
            height,
            edge: Edge::default(),
            blocked: vec![0; Self::cells_in(width, height)?.div_ceil(8)],
            step: Length(Length::METRE.0 / 2),
            heights: Vec::new(),
            door_cells: BTreeMap::new(),
            door_centres: Vec::new(),
            doors_at_start: Doors::OPEN,
        })
    }

    fn cells_in(width: u32, height: u32) -> Result<usize, GridError> {
        let sides = 1..=Self::SIDE_MAX;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(GridError::Size(width, height));
        }
        Ok((width * height) as usize)
    }

    /// The same ground with another [step](Self::step), brought within [`Self::STEPS`].
    pub fn with_step(self, step: Length) -> Self {
        Self { step: step.clamp(*Self::STEPS.start(), *Self::STEPS.end()), ..self }
    }

    /// The same ground with another kind of edge.
    pub fn with_edge(self, edge: Edge) -> Self {
        Self { edge, ..self }
    }

    /// Makes `cell` a wall. Outside the grid it is one already.
    pub fn block(&mut self, cell: Cell) {
        if let Some(bit) = self.index(cell) {
            self.blocked[bit / 8] |= 1 << (bit % 8);
        }
    }

    /// Puts the ground of `cell` at `height`, brought within [`Self::HEIGHTS`].
    pub fn set_height(&mut self, cell: Cell, height: Length) {
        if let Some(index) = self.index(cell).filter(|_| height != self.height_at(cell)) {
            self.heights.resize((self.width * self.height) as usize, Length(0));
            self.heights[index] = height.clamp(*Self::HEIGHTS.start(), *Self::HEIGHTS.end());
        }
    }

    /// Makes a door of `cells`, which cease to be walls.
    pub fn add_door(&mut self, cells: &[Cell], closed_at_start: bool) -> Result<DoorId, GridError> {
        if self.door_count() == Doors::MAX || self.door_cells.len() + cells.len() > Self::DOOR_CELLS_MAX {
            return Err(GridError::TooManyDoors);
        }
        let free = |&cell: &Cell| self.index(cell).filter(|_| self.door_at(cell).is_none());
        let indices: Option<Vec<_>> = cells.iter().map(free).collect();
        let door = DoorId(self.door_count() as u16);
        for index in indices.filter(|indices| !indices.is_empty()).ok_or(GridError::Door)? {
            self.blocked[index / 8] &= !(1 << (index % 8));
            self.door_cells.insert(index as u32, door);
        }
        let mean = |axis: fn(Point) -> Length| {
            let sum: i64 = cells.iter().map(|cell| i64::from(axis(cell.centre()).0)).sum();
            Length((sum / cells.len() as i64) as i32)
        };
        self.door_centres.push(Point { x: mean(|centre| centre.x), z: mean(|centre| centre.z) });
        self.doors_at_start.set_closed(door, closed_at_start);
        Ok(door)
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
        self.index(cell).is_some_and(|bit| self.blocked[bit / 8] & (1 << (bit % 8)) == 0)
    }

    /// Whether `point` is on the map.
    pub fn contains(&self, point: Point) -> bool {
        self.has(Cell::containing(point))
    }

    /// The greatest rise or drop between neighbouring cells that can be walked. More is a cliff.
    pub fn step(&self) -> Length {
        self.step
    }

    /// How high the ground of `cell` lies. Off the map it is zero.
    pub fn height_at(&self, cell: Cell) -> Length {
        self.index(cell).and_then(|index| self.heights.get(index)).copied().unwrap_or_default()
    }

    /// How many doors there are. Their ids lie below this.
    pub fn door_count(&self) -> usize {
        self.door_centres.len()
    }

    /// The mean of the cells of `door`; the map's corner if there is no such door.
    pub fn door_centre(&self, door: DoorId) -> Point {
        self.door_centres.get(usize::from(door.0)).copied().unwrap_or_default()
    }

    /// The door that `cell` is part of.
    pub fn door_at(&self, cell: Cell) -> Option<DoorId> {
        self.door_cells.get(&(self.index(cell)? as u32)).copied()
    }

    /// Every cell that is part of a door, row by row.
    pub fn door_cells(&self) -> impl Iterator<Item = (Cell, DoorId)> {
        let cell = |index: u32| Cell { x: (index % self.width) as i32, z: (index / self.width) as i32 };
        self.door_cells.iter().map(move |(&index, &door)| (cell(index), door))
    }

    /// The doors as the map's author left them.
    pub fn doors_at_start(&self) -> &Doors {
        &self.doors_at_start
    }

    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    pub(crate) fn closed_door_at(&self, cell: Cell, doors: &Doors) -> Option<DoorId> {
        self.door_at(cell).filter(|&door| doors.is_closed(door))
    }

    pub(crate) fn is_cliff(&self, one: Cell, other: Cell) -> bool {
        (self.height_at(one) - self.height_at(other)).0.abs() > self.step.0
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.heights.is_empty()
    }

    /// Whether walls are all that can stop a body.
    pub(crate) fn has_only_walls(&self) -> bool {
        self.is_flat() && self.door_centres.is_empty()
    }

    /// The point on the map that is nearest to `point`.
    pub(crate) fn clamp(&self, point: Point) -> Point {
        let within = |at: Length, side: u32| at.clamp(Length(0), Length::metres(side as i32) - Length(1));
        Point { x: within(point.x, self.width), z: within(point.z, self.height) }
    }

    fn index(&self, Cell { x, z }: Cell) -> Option<usize> {
        let (x, z) = (x as u32, z as u32);
        (x < self.width && z < self.height).then(|| (z * self.width + x) as usize)
    }
}
