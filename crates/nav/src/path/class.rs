//! All that is prepared for bodies of one size.

use super::beacons::Beacons;
use super::cone::Cone;
use super::corners::{Corners, Scan};
use super::hierarchy::Hierarchy;
use super::lattice::{Gates, Lattice};
use super::meter::{Meter, Paused};
use super::regions::Regions;
use super::spot::Spot;
use super::terrain::Terrain;
use crate::Grid;
use crate::footprint::{line_at, reach};
use madang_rules::{Body, Length, Point};

const HALF_CELL: i32 = Length::METRE.0 / 2;
/// The most work to spend on making searches faster, for each 1,024 by 1,024 cells. Only a map strewn with walls
/// needs all of it, and is then prepared in about 60 ms.
const CONTRACTION_WORK: usize = 35_000_000;
const BEACON_WORK: usize = 7_500_000;

pub struct Class {
    /// In whole cells.
    pub side: i16,
    /// The south-east cell of the map.
    pub last_spot: Spot,
    /// With every door closed, so that its steps can always be taken.
    lattice: Lattice,
    pub gates: Gates,
    pub regions: Regions,
    corners: Corners,
    pub hierarchy: Hierarchy,
    pub beacons: Beacons,
}

impl Class {
    /// The side of the class that `body` belongs to. Bodies that fit on no map share one.
    pub fn side_for(body: Body) -> i16 {
        (reach(body) as u32).div_ceil(HALF_CELL as u32).min(Grid::SIDE_MAX + 1) as i16
    }

    pub fn new(terrain: &Terrain, side: i16) -> Self {
        let grid = &terrain.grid;
        let open = Lattice::new(terrain, terrain.open.clone(), side);
        let lattice = Lattice::new(terrain, terrain.open.without(&terrain.door_cells), side);
        let gates = Gates::new(&open, &lattice);
        let mut regions = Regions::new(grid, side, open.spots, &lattice, &gates);
        let corners = Corners::new(&lattice, &gates.spots);
        let scale = (grid.width() * grid.height()).div_ceil(1024 * 1024) as usize;
        let hierarchy = Hierarchy::new(&lattice, &corners, &gates, &regions, CONTRACTION_WORK * scale);
        // Measured while every door is open: closing one makes no way shorter, so the bounds hold.
        let beacons = Beacons::new(&hierarchy, &regions, BEACON_WORK * scale);
        regions.set_doors(&terrain.doors);
        let last_spot = Spot { x: grid.width() as i16 - 1, z: grid.height() as i16 - 1 };
        Self { side, last_spot, lattice, gates, regions, corners, hierarchy, beacons }
    }

    pub fn cells(&self) -> usize {
        (self.side as usize).pow(2)
    }

    pub fn half_side(&self) -> Length {
        Length(i32::from(self.side) * HALF_CELL)
    }

    pub fn centre(&self, spot: Spot) -> Point {
        let [x, z] = [spot.x, spot.z].map(|line| Length::metres(line.into()) + self.half_side());
        Point { x, z }
    }

    /// The spot on the map whose centre is nearest to `point`.
    pub fn spot_near(&self, point: Point) -> Spot {
        let offset = i64::from(HALF_CELL - self.half_side().0);
        let line = |at: Length, last: i16| line_at(at, offset).clamp(0, last.into()) as i16;
        Spot { x: line(point.x, self.last_spot.x), z: line(point.z, self.last_spot.z) }
    }

    /// Whether diagonal steps and then straight ones lead from `from` to `to`, through no door.
    pub fn is_direct(&self, from: Spot, to: Spot, meter: &mut Meter) -> bool {
        let (bend, [straight, diagonal]) = (from.bend_toward(to), from.steps_to(to));
        [(from, bend, diagonal), (bend, to, straight)].into_iter().all(|(from, to, steps)| {
            let taken = self.lattice.steps_along(from, to);
            meter.spend(taken as usize);
            taken == steps
        })
    }

    /// Begins `cone` anew, with the edges that join `spot` to the hierarchy. `scan` is `None` until that is under way.
    pub fn link(
        &self,
        spot: Spot,
        cone: &mut Cone,
        scan: &mut Option<Scan>,
        meter: &mut Meter,
    ) -> Result<(), Paused> {
        let is_new = scan.is_none();
        if is_new {
            cone.clear(meter)?;
        }
        let mut add = |corner| cone.link(self.hierarchy.link(spot, self.corners.spots.rank(corner), corner));
        if is_new && self.gates.spots.has(spot) {
            add(spot);
        }
        self.corners.around(&self.lattice, spot, scan.get_or_insert_default(), meter, add)?;
        *scan = None;
        Ok(())
    }
}
