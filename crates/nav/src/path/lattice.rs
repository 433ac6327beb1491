//! Where a body of whole cells fits, and which steps it can take from there.

use super::bits::Bits;
use super::spot::{Direction, Direction::*, Spot};
use super::terrain::Terrain;

pub struct Lattice {
    pub spots: Bits,
    /// For each direction, the spots from which a step goes that way.
    steps: [Bits; 8],
}

impl Lattice {
    /// For a body of `side` cells that may stand on `ground`.
    pub fn new(terrain: &Terrain, ground: Bits, side: i16) -> Self {
        let level = |direction, cliffs| ground.and(&ground.beside(direction)).without(cliffs);
        let (east, south) = (level(East, &terrain.east_cliffs), level(South, &terrain.south_cliffs));
        let mut lattice = Self::with_steps(ground, east, south);
        for _ in 1..side {
            // A body one cell larger fits where this one can step diagonally. It spans any cliff that it would cross.
            let spots = lattice.steps(SouthEast).clone();
            let [east, south] = [East, South].map(|direction| spots.and(&spots.beside(direction)));
            lattice = Self::with_steps(spots, east, south);
        }
        lattice
    }

    fn with_steps(spots: Bits, east: Bits, south: Bits) -> Self {
        // No corner is cut: a diagonal step needs all four sides of its square.
        let squares = east.and(&east.beside(South)).and(&south).and(&south.beside(East));
        let (west, north) = (east.beside(West), south.beside(North));
        let [south_west, north_west, north_east] = [West, NorthWest, North].map(|to| squares.beside(to));
        Self { spots, steps: [east, south, west, north, squares, south_west, north_west, north_east] }
    }

    pub fn steps(&self, direction: Direction) -> &Bits {
        &self.steps[direction as usize]
    }

    /// How many steps can be taken from `from` on the straight or diagonal line to `to`.
    pub fn steps_along(&self, from: Spot, to: Spot) -> u32 {
        let count = from.steps_to(to).iter().sum::<u32>() as i16;
        Direction::between(from, to).map_or(0, |direction| {
            (0..count).take_while(|&step| self.steps(direction).has(from.moved(direction, step))).count()
                as u32
        })
    }

    /// The spots that lack the step along `diagonal`, though they have both of those beside it. Anywhere else, the
    /// steps of a shortest path can swap places, so it never has to turn there.
    pub fn corners(&self, diagonal: Direction) -> Bits {
        let [left, right] = diagonal.sides().map(|side| self.steps(side));
        left.and(right).without(self.steps(diagonal))
    }
}

/// The steps that depend on a door.
pub struct Gates {
    /// The spots at either end of such a step, and those in a door.
    pub spots: Bits,
    /// Both ways, sorted by where they begin.
    steps: Vec<[Spot; 2]>,
}

impl Gates {
    /// The difference between a lattice with every door open and one with every door closed.
    pub fn new(open: &Lattice, closed: &Lattice) -> Self {
        let (mut spots, mut steps) = (open.spots.without(&closed.spots), Vec::new());
        for direction in Direction::ALL {
            for from in open.steps(direction).without(closed.steps(direction)).iter() {
                spots.insert(from);
                steps.push([from, from.moved(direction, 1)]);
            }
        }
        steps.sort_unstable();
        Self { spots, steps }
    }

    pub fn straight_steps(&self) -> impl Iterator<Item = [Spot; 2]> {
        self.steps.iter().copied().filter(|[from, to]| from.x == to.x || from.z == to.z)
    }

    pub fn steps_from(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let first = self.steps.partition_point(|&[from, _]| from < spot);
        self.steps[first..].iter().take_while(move |&&[from, _]| from == spot).map(|&[_, to]| to)
    }
}
