//! Turns that no shortest path takes.

use super::lattice::Lattice;
use super::spot::{Direction, Spot};

/// A set of steps from one spot: a bit for each direction, clockwise from east.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Steps(u8);

impl Steps {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);
    const DIAGONALS: u8 = 0b1010_1010;

    /// The one or two steps that a way to a spot in plain reach can begin with.
    pub fn toward(from: Spot, to: Spot) -> Self {
        const BY_SIGNS: [[u8; 3]; 3] =
            [[1 << 5, 1 << 6, 1 << 7], [1 << 4, 0, 1 << 0], [1 << 3, 1 << 2, 1 << 1]];
        let sign = |from: i16, to: i16| ((to - from).signum() + 1) as usize;
        let step = |from: Spot, to: Spot| BY_SIGNS[sign(from.z, to.z)][sign(from.x, to.x)];
        let bend = from.bend_toward(to);
        Self(step(from, bend) | step(bend, to))
    }

    pub fn diagonals_at(lattice: &Lattice, spot: Spot) -> Self {
        let open = Direction::DIAGONALS.map(|diagonal| u8::from(lattice.steps(diagonal).has(spot)));
        Self(open[0] << 1 | open[1] << 3 | open[2] << 5 | open[3] << 7)
    }

    /// The steps that make too sharp a turn with any of these, at a spot with these `open` diagonals. A turn of less
    /// than a right angle can always be cut short, and so can a right angle unless it goes round a wall.
    pub fn too_sharp(self, open: Self) -> Self {
        let widened = |steps: u8| steps | steps.rotate_left(1) | steps.rotate_right(1);
        Self(widened(self.0 | widened(self.0) & (open.0 | !Self::DIAGONALS)))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
