//! The spots where a path may have to turn, and which of them are in plain reach of a spot.
//!
//! Two spots are in plain reach if their straight and diagonal steps can be taken in every order, and no order
//! meets a corner on the way. These are the edges of a subgoal graph (Uras, Koenig and Hernández, 2013).

use super::bits::{Bits, Ranked};
use super::lattice::Lattice;
use super::meter::Meter;
use super::spot::{Direction, Direction::*, Spot};

pub struct Corners {
    pub spots: Ranked,
    /// For each straight direction, where a run of steps ends. Those for south and north are transposed.
    stops: [Bits; 4],
}

impl Corners {
    /// The corners of `lattice`, and `gates` as if they were corners too.
    pub fn new(lattice: &Lattice, gates: &Bits) -> Self {
        let spots = lattice.corners().or(gates);
        let stops = Direction::STRAIGHTS.map(|direction| {
            let stops = lattice.spots.without(lattice.steps(direction)).or(&spots);
            if matches!(direction, East | West) { stops } else { stops.transposed() }
        });
        Self { spots: Ranked::new(spots), stops }
    }

    pub fn has(&self, spot: Spot) -> bool {
        self.spots.bits.has(spot)
    }

    /// Finds the corners in plain reach of `from`, each once.
    pub fn around(&self, lattice: &Lattice, from: Spot, meter: &mut Meter, mut found: impl FnMut(Spot)) {
        self.south_of(lattice, from, meter, &mut found);
        self.quadrant(lattice, from, NorthWest, meter, &mut found);
        self.quadrant(lattice, from, NorthEast, meter, &mut found);
    }

    /// Finds half of them: of any two corners in plain reach, one finds the other.
    pub fn south_of(&self, lattice: &Lattice, from: Spot, meter: &mut Meter, found: &mut impl FnMut(Spot)) {
        self.quadrant(lattice, from, SouthEast, meter, found);
        self.quadrant(lattice, from, SouthWest, meter, found);
    }

    /// Walks a diagonal, and looks along its two sides from each spot: never farther than from the one before.
    #[inline(always)] // So that the directions are constants.
    fn quadrant(
        &self,
        lattice: &Lattice,
        from: Spot,
        diagonal: Direction,
        meter: &mut Meter,
        found: &mut impl FnMut(Spot),
    ) {
        let [left, right] = diagonal.sides();
        let mut left_reach = self.first_look(lattice, from, left, found);
        // A corner straight along the right side is for the next quadrant to report.
        let mut right_reach = self.first_look(lattice, from, right, &mut |_| {});
        let mut at = from;
        meter.spend(12);
        while lattice.steps(diagonal).has(at) {
            at = at.moved(diagonal, 1);
            if self.has(at) {
                return found(at);
            }
            meter.spend(4 + (left_reach + right_reach) as usize / 128);
            left_reach = self.look(at, left, left_reach, found);
            right_reach = self.look(at, right, right_reach, found);
        }
    }

    /// Like [`Self::look`], from a spot that may itself be a corner.
    #[inline(always)]
    fn first_look(
        &self,
        lattice: &Lattice,
        from: Spot,
        side: Direction,
        found: &mut impl FnMut(Spot),
    ) -> i16 {
        const ANY: i16 = i16::MAX / 2;
        if lattice.steps(side).has(from) { 1 + self.look(from.moved(side, 1), side, ANY, found) } else { 0 }
    }

    /// Looks up to `reach` steps along `side`. Returns how many can be taken without meeting a corner.
    #[inline(always)]
    fn look(&self, from: Spot, side: Direction, reach: i16, found: &mut impl FnMut(Spot)) -> i16 {
        let stops = &self.stops[side as usize];
        let gap = match side {
            East => stops.gap_east(from, reach + 1),
            West => stops.gap_west(from, reach + 1),
            South => stops.gap_east(from.transposed(), reach + 1),
            _ => stops.gap_west(from.transposed(), reach + 1),
        };
        if gap > reach {
            return reach;
        }
        let stop = from.moved(side, gap);
        if self.has(stop) {
            found(stop);
            return gap - 1;
        }
        gap
    }
}
