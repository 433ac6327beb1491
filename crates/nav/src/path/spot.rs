//! Spots on a lattice, the eight steps between them, and what those cost.

use crate::Cell;

/// A length in which a straight step is [`STRAIGHT`].
pub type Cost = u64;

/// The two are a convergent of √2, right to two parts in a billion. Paths rank as by their true lengths unless
/// their counts of diagonal steps differ by more than [`STRAIGHT`].
pub const STRAIGHT: u32 = 13_860;
pub const DIAGONAL: u32 = 19_601;

/// Where a body of whole cells stands, named by the cell under its north-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    // First, so that spots sort row by row.
    pub z: i16,
    pub x: i16,
}

impl Spot {
    /// `cell` must be on a map, or near one.
    pub fn at(cell: Cell) -> Self {
        Self { x: cell.x as i16, z: cell.z as i16 }
    }

    pub fn moved(self, direction: Direction, steps: i16) -> Self {
        let [x, z] = direction.offset();
        Self { x: self.x + x * steps, z: self.z + z * steps }
    }

    pub fn transposed(self) -> Self {
        Self { x: self.z, z: self.x }
    }

    /// How many straight and diagonal steps lead to `other` if nothing is in the way.
    pub fn steps_to(self, other: Self) -> [u32; 2] {
        let (x, z) = (self.x.abs_diff(other.x), self.z.abs_diff(other.z));
        [x.abs_diff(z), x.min(z)].map(u32::from)
    }

    pub fn cost_to(self, other: Self) -> u32 {
        let [straight, diagonal] = self.steps_to(other);
        straight * STRAIGHT + diagonal * DIAGONAL
    }

    /// Where the way to `other` turns, if it takes its diagonal steps first.
    pub fn bend_toward(self, other: Self) -> Self {
        let diagonal = self.steps_to(other)[1] as i16;
        let toward = |from: i16, to: i16| from + (to - from).clamp(-diagonal, diagonal);
        Self { x: toward(self.x, other.x), z: toward(self.z, other.z) }
    }
}

/// The straight ones come first, so that they can index an array of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    East,
    South,
    West,
    North,
    SouthEast,
    SouthWest,
    NorthWest,
    NorthEast,
}

use Direction::*;

impl Direction {
    pub const ALL: [Self; 8] = [East, South, West, North, SouthEast, SouthWest, NorthWest, NorthEast];
    pub const STRAIGHTS: [Self; 4] = [East, South, West, North];
    pub const DIAGONALS: [Self; 4] = [SouthEast, SouthWest, NorthWest, NorthEast];

    pub fn offset(self) -> [i16; 2] {
        [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]][self as usize]
    }

    /// The two straight directions that a diagonal one lies between, clockwise.
    pub fn sides(self) -> [Self; 2] {
        [Self::STRAIGHTS[self as usize % 4], Self::STRAIGHTS[(self as usize + 1) % 4]]
    }

    /// The direction whose offset has the signs of the way from `from` to `to`, if they differ.
    pub fn between(from: Spot, to: Spot) -> Option<Self> {
        let offset = [(to.x - from.x).signum(), (to.z - from.z).signum()];
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }
}
