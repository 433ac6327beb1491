//! The map as it is now, and whether a body can walk a straight line over it.

use super::bits::Bits;
use super::meter::{Meter, STEP_MAX};
use super::spot::Spot;
use crate::footprint::{covered, footprint, reach};
use crate::{Cell, Doors, Grid};
use madang_rules::{Body, Length, Movement, Point};

const METRE: i64 = Length::METRE.0 as i64;
/// Rows that a line skips at once where nothing is near it.
const BAND: i16 = 8;
const LINE_WORK: usize = 9;
const BAND_WORK: usize = 3;
const ROW_WORK: usize = 2;
// Any line is tried in one step.
const _: () = {
    let rows = Grid::SIDE_MAX as usize;
    assert!(LINE_WORK + BAND_WORK * rows / BAND as usize + ROW_WORK * rows <= STEP_MAX);
};

pub struct Terrain {
    pub grid: Grid,
    pub doors: Doors,
    pub open: Bits,
    pub door_cells: Bits,
    /// The cells with a cliff on their east side.
    pub east_cliffs: Bits,
    pub south_cliffs: Bits,
    walls: Bits,
    /// For each band of rows, the columns with any wall, door or cliff.
    bands: Bits,
}

impl Terrain {
    pub fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let walls = Bits::from_fn(width, height, |x, z| !grid.is_open(Cell { x, z }));
        let open = Bits::from_fn(width, height, |_, _| true).without(&walls);
        let [east_cliffs, south_cliffs] = [(1, 0), (0, 1)].map(|(east, south)| {
            let is_cliff = |x, z| grid.is_cliff(Cell { x, z }, Cell { x: x + east, z: z + south });
            if grid.is_flat() { Bits::new(width, height) } else { Bits::from_fn(width, height, is_cliff) }
        });
        let mut door_cells = Bits::new(width, height);
        grid.door_cells().for_each(|(cell, _)| door_cells.insert(Spot::at(cell)));
        let bands = walls.or(&door_cells).or(&east_cliffs).or(&south_cliffs).squashed(BAND as usize);
        let (grid, doors) = (grid.clone(), grid.doors_at_start().clone());
        Self { grid, doors, open, door_cells, east_cliffs, south_cliffs, walls, bands }
    }

    /// Whether the body fits at `centre`, and is in no closed door.
    pub fn can_stand(&self, body: Body, centre: Point) -> bool {
        self.grid.fits(centre, body) && !self.is_in_closed_door(body, centre)
    }

    /// The body must be on the map.
    pub fn is_in_closed_door(&self, body: Body, centre: Point) -> bool {
        let is_door = |cell| self.door_cells.has(Spot::at(cell));
        self.grid.door_count() > 0
            && footprint(centre, body).any(is_door)
            && self.grid.is_in_closed_door(centre, body, &self.doors)
    }

    /// The nearest point to `centre` at which the body is on the map, or the middle of a map too small for it.
    pub fn keep_on_map(&self, body: Body, centre: Point) -> Point {
        let within = |at: Length, cells: u32| {
            let side = i64::from(cells) * METRE;
            let margin = reach(body).min(side / 2);
            Length(i64::from(at.0).clamp(margin, side - margin) as i32)
        };
        Point { x: within(centre.x, self.grid.width()), z: within(centre.z, self.grid.height()) }
    }

    pub fn is_clear(&self, body: Body, from: Point, to: Point, meter: &mut Meter) -> bool {
        let flier = Body { movement: Movement::Fly, ..body };
        if !self.grid.fits(from, flier) || !self.grid.fits(to, flier) {
            return false;
        }
        body.movement == Movement::Fly || self.sweeps_clear(&Sweep::new(body, from, to), meter)
    }

    fn sweeps_clear(&self, sweep: &Sweep, meter: &mut Meter) -> bool {
        meter.spend(LINE_WORK);
        (sweep.first_row / BAND..=sweep.last_row / BAND).all(|band| {
            let first = sweep.first_row.max(band * BAND);
            let end = (sweep.last_row + 1).min((band + 1) * BAND);
            let (x, count) = sweep.columns(first, end);
            meter.spend(BAND_WORK);
            !self.bands.has_any(Spot { x, z: band }, count) || {
                meter.spend(ROW_WORK * (end - first) as usize);
                (first..end).all(|z| self.is_row_clear(sweep, z))
            }
        })
    }

    #[inline]
    fn is_row_clear(&self, sweep: &Sweep, z: i16) -> bool {
        let (x, count) = sweep.columns(z, z + 1);
        !self.walls.has_any(Spot { x, z }, count)
            && (self.grid.has_only_walls() || !self.meets_cliff_or_door(sweep, Spot { x, z }, count))
    }

    #[inline(never)] // Keeps the loop short for maps of walls alone.
    fn meets_cliff_or_door(&self, sweep: &Sweep, first: Spot, count: i16) -> bool {
        let crosses_south_cliff = || {
            let (x, count) = sweep.columns(first.z + 1, first.z + 1);
            self.south_cliffs.has_any(Spot { x, ..first }, count)
        };
        // As in a slide, a door does not stop a body that is in it already.
        let is_in =
            |door| footprint(sweep.from, sweep.body).any(|cell| self.grid.door_at(cell) == Some(door));
        let is_barred = |x: i16| {
            let cell = Cell { x: x.into(), z: first.z.into() };
            self.door_cells.has(Spot::at(cell))
                && self.grid.closed_door_at(cell, &self.doors).is_some_and(|door| !is_in(door))
        };
        self.east_cliffs.has_any(first, count - 1)
            || first.z < sweep.last_row && crosses_south_cliff()
            || self.door_cells.has_any(first, count) && (first.x..first.x + count).any(is_barred)
    }
}

/// The ground that a body passes over on a straight line.
struct Sweep {
    body: Body,
    from: Point,
    first_row: i16,
    last_row: i16,
    /// The line's northern end, and how far south it runs.
    north: Point,
    depth: i64,
    /// Eastward for each unit southward, with [`Self::FRACTION_BITS`].
    slope: i64,
    /// How far the body reaches west and east of the line, with the same fraction.
    margins: [i64; 2],
}

impl Sweep {
    const FRACTION_BITS: u32 = 32;
    /// More than rounding the slope can add up to, so that a body which only touches a wall gets past.
    const ROUNDING: i64 = METRE * Grid::SIDE_MAX as i64;

    fn new(body: Body, from: Point, to: Point) -> Self {
        let (north, south) = if from.z <= to.z { (from, to) } else { (to, from) };
        let (width, depth) = (i64::from((south.x - north.x).0), i64::from((south.z - north.z).0));
        // A line along a row has no slope: all of it counts as body.
        let (slope, level) = (width << Self::FRACTION_BITS).checked_div(depth).map_or((0, width), |s| (s, 0));
        let margins = [-level.min(0), level.max(0)]
            .map(|extra| ((reach(body) + extra) << Self::FRACTION_BITS) - Self::ROUNDING);
        let (first_row, last_row) = (*covered(north.z, body).start(), *covered(south.z, body).end());
        Self {
            body,
            from,
            first_row: first_row as i16,
            last_row: last_row as i16,
            north,
            depth,
            slope,
            margins,
        }
    }

    /// The first column, and how many, that the body covers between the northern borders of two rows.
    #[inline]
    fn columns(&self, first_row: i16, end_row: i16) -> (i16, i16) {
        let x_at = |row: i16, offset: i64| {
            let southward = (i64::from(row) * METRE + offset - i64::from(self.north.z.0)).max(0);
            (i64::from(self.north.x.0) << Self::FRACTION_BITS) + self.slope * southward.min(self.depth)
        };
        let (enters, leaves) = (x_at(first_row, -reach(self.body)), x_at(end_row, reach(self.body)));
        let column = |x: i64| (x >> (Self::FRACTION_BITS + METRE.ilog2())) as i16;
        let first = column(enters.min(leaves) - self.margins[0]);
        (first, column(enters.max(leaves) + self.margins[1]) - first + 1)
    }
}
