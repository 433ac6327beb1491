//! The spots where a path may have to turn, and which of them are in plain reach of a spot.
//!
//! Two spots are in plain reach if their straight and diagonal steps can be taken in every order, and no order
//! meets a corner on the way: the edges of a subgoal graph (Uras, Koenig and Hernández, 2013). Here a corner counts
//! only for paths that can graze it. One that heads at its wall, or straight away, never needs to turn there.

use super::bits::{Bits, Ranked};
use super::lattice::Lattice;
use super::meter::{Meter, Paused};
use super::spot::{Direction, Direction::*, Spot};

/// What it costs to use a corner that was found.
const FOUND_WORK: usize = 16;

pub struct Corners {
    pub spots: Ranked,
    /// For paths that run south-east or north-west, and for those that run south-west or north-east.
    slants: [Slant; 2],
}

/// The corners that paths of one slant can graze.
struct Slant {
    corners: Bits,
    /// For each straight direction, where a run of steps ends. Those for south and north are transposed.
    stops: [Bits; 4],
}

/// How far a search around one spot has come.
#[derive(Clone, Copy, Default)]
pub struct Scan {
    /// The straight lines are the first part, and each quadrant is another.
    parts_done: u8,
    /// Where it paused on a diagonal, and how far it could still look to the left and right.
    paused: Option<(Spot, [i16; 2])>,
}

/// What lies in a straight direction.
#[derive(Clone, Copy)]
struct Look {
    /// How many steps can be taken without meeting a corner.
    reach: i16,
    /// The next step meets one.
    ends_at_corner: bool,
}

impl Look {
    /// Reports the corner that a look from `from` met, if any, and returns its reach.
    #[inline(always)]
    fn report(self, from: Spot, side: Direction, meter: &mut Meter, found: &mut impl FnMut(Spot)) -> i16 {
        if self.ends_at_corner {
            meter.spend(FOUND_WORK);
            found(from.moved(side, self.reach + 1));
        }
        self.reach
    }
}

impl Corners {
    /// The corners of `lattice`, and `gates` as if they were corners of both slants.
    pub fn new(lattice: &Lattice, gates: &Bits) -> Self {
        let slants = [[NorthEast, SouthWest], [NorthWest, SouthEast]].map(|[one, other]| {
            let corners = lattice.corners(one).or(&lattice.corners(other)).or(gates);
            let stops = Direction::STRAIGHTS.map(|side| {
                let stops = lattice.spots.without(lattice.steps(side)).or(&corners);
                if matches!(side, East | West) { stops } else { stops.transposed() }
            });
            Slant { corners, stops }
        });
        Self { spots: Ranked::new(slants[0].corners.or(&slants[1].corners)), slants }
    }

    /// Finds the corners in plain reach of `from`, each once.
    pub fn around(
        &self,
        lattice: &Lattice,
        from: Spot,
        scan: &mut Scan,
        meter: &mut Meter,
        mut found: impl FnMut(Spot),
    ) -> Result<(), Paused> {
        let [falling, rising] = &self.slants;
        loop {
            meter.check()?;
            match scan.parts_done {
                0 => {
                    for side in Direction::STRAIGHTS {
                        if let Some(corner) = self.straight(lattice, from, side) {
                            meter.spend(FOUND_WORK);
                            found(corner);
                        }
                    }
                }
                1 => falling.quadrant(lattice, from, SouthEast, scan, meter, &mut found)?,
                2 => falling.quadrant(lattice, from, NorthWest, scan, meter, &mut found)?,
                3 => rising.quadrant(lattice, from, SouthWest, scan, meter, &mut found)?,
                4 => rising.quadrant(lattice, from, NorthEast, scan, meter, &mut found)?,
                _ => return Ok(()),
            }
            scan.parts_done += 1;
        }
    }

    /// Finds the corners that a path through `corner` may turn at next. Of any two such, one finds the other.
    pub fn after(&self, lattice: &Lattice, corner: Spot, mut found: impl FnMut(Spot)) {
        for side in [East, South] {
            self.straight(lattice, corner, side).into_iter().for_each(&mut found);
        }
        let [falling, rising] = &self.slants;
        let (scan, never_pauses) = (&mut Scan::default(), &mut Meter::unlimited());
        if falling.corners.has(corner) {
            _ = falling.quadrant(lattice, corner, SouthEast, scan, never_pauses, &mut found);
        }
        if rising.corners.has(corner) {
            _ = rising.quadrant(lattice, corner, SouthWest, scan, never_pauses, &mut found);
        }
    }

    /// The first corner of either slant.
    #[inline(always)]
    fn straight(&self, lattice: &Lattice, from: Spot, side: Direction) -> Option<Spot> {
        let [falling, rising] = &self.slants;
        let (one, other) = (falling.first_look(lattice, from, side), rising.first_look(lattice, from, side));
        let nearest = if one.reach < other.reach { one } else { other };
        nearest.ends_at_corner.then(|| from.moved(side, nearest.reach + 1))
    }
}

impl Slant {
    /// Walks a diagonal, and looks along its two sides from each spot: never farther than from the one before.
    #[inline(always)] // So that the directions are constants.
    fn quadrant(
        &self,
        lattice: &Lattice,
        from: Spot,
        diagonal: Direction,
        scan: &mut Scan,
        meter: &mut Meter,
        found: &mut impl FnMut(Spot),
    ) -> Result<(), Paused> {
        let [left, right] = diagonal.sides();
        let (mut at, [mut left_reach, mut right_reach]) = match scan.paused.take() {
            Some(paused) => paused,
            None => {
                meter.spend(30);
                (
                    from,
                    [self.first_look(lattice, from, left).reach, self.first_look(lattice, from, right).reach],
                )
            }
        };
        while lattice.steps(diagonal).has(at) {
            meter.check().inspect_err(|_| scan.paused = Some((at, [left_reach, right_reach])))?;
            at = at.moved(diagonal, 1);
            if self.corners.has(at) {
                meter.spend(FOUND_WORK);
                found(at);
                break;
            }
            meter.spend(5 + (left_reach + right_reach) as usize / 128);
            left_reach = self.look(at, left, left_reach).report(at, left, meter, found);
            right_reach = self.look(at, right, right_reach).report(at, right, meter, found);
        }
        Ok(())
    }

    /// With no limit, and from a spot that may itself be a corner.
    #[inline(always)]
    fn first_look(&self, lattice: &Lattice, from: Spot, side: Direction) -> Look {
        if !lattice.steps(side).has(from) {
            return Look { reach: 0, ends_at_corner: false };
        }
        let look = self.look(from.moved(side, 1), side, i16::MAX / 2);
        Look { reach: look.reach + 1, ..look }
    }

    #[inline(always)]
    fn look(&self, from: Spot, side: Direction, limit: i16) -> Look {
        let stops = &self.stops[side as usize];
        let gap = match side {
            East => stops.gap_east(from, limit + 1),
            West => stops.gap_west(from, limit + 1),
            South => stops.gap_east(from.transposed(), limit + 1),
            _ => stops.gap_west(from.transposed(), limit + 1),
        };
        let ends_at_corner = gap <= limit && self.corners.has(from.moved(side, gap));
        Look { reach: gap.min(limit) - i16::from(ends_at_corner), ends_at_corner }
    }
}
