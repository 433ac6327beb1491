//! Which spots can be reached from which.
//!
//! A region is a connected set of spots that lie in the same doors, most often in none. Regions never change. An
//! island is a set of regions that are joined as the doors now stand.

use super::bits::{Bits, Ranked};
use super::lattice::{Gates, Lattice};
use super::spot::{Direction::*, Spot};
use crate::{DoorId, Doors, Grid};
use std::collections::{BTreeMap, BTreeSet};

pub type RegionId = u32;
/// An island goes by the id of its first region.
pub type Island = u32;

/// Spots of one region that follow each other in a row.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: Spot,
    pub last_x: i16,
    pub region: RegionId,
}

/// The north-west and south-east spots of a box.
pub type Bounds = [Spot; 2];

fn union([min, max]: Bounds, [other_min, other_max]: Bounds) -> Bounds {
    [
        Spot { x: min.x.min(other_min.x), z: min.z.min(other_min.z) },
        Spot { x: max.x.max(other_max.x), z: max.z.max(other_max.z) },
    ]
}

struct Region {
    bounds: Bounds,
    doors: Vec<DoorId>,
    /// In the first region of an island, the box around all of it.
    island_bounds: Bounds,
}

pub struct Regions {
    spots: Bits,
    run_starts: Ranked,
    runs: Vec<Run>,
    regions: Vec<Region>,
    /// Pairs of regions that touch.
    borders: BTreeSet<[RegionId; 2]>,
    /// The regions that a door can affect, in order.
    near_doors: Vec<RegionId>,
    islands: Partition,
    in_closed_door: Vec<bool>,
}

impl Regions {
    /// With every door open. `spots` includes those in doors, which `closed` lacks.
    pub fn new(grid: &Grid, side: i16, spots: Bits, closed: &Lattice, gates: &Gates) -> Self {
        let run_starts = Ranked::new(spots.without(closed.steps(West)));
        let run_at = |spot| run_starts.rank(spot) as u32;
        let ends = spots.without(closed.steps(East));
        let runs = run_starts.bits.iter().zip(ends.iter());
        let mut runs: Vec<_> = runs.map(|(first, last)| Run { first, last_x: last.x, region: 0 }).collect();

        let doors = doors_by_spot(grid, side, &spots);
        let mut partition = Partition::new(runs.len());
        // One step southward joins two runs; those beside it would say the same.
        for spot in closed.steps(South).without(closed.steps(SouthWest)).iter() {
            partition.join(run_at(spot), run_at(spot.moved(South, 1)));
        }
        let (within, across): (Vec<_>, Vec<_>) =
            gates.straight_steps().partition(|[from, to]| doors.get(from) == doors.get(to));
        within.into_iter().for_each(|[from, to]| partition.join(run_at(from), run_at(to)));

        let mut regions = Vec::<Region>::new();
        for index in 0..runs.len() {
            let (Run { first, last_x, .. }, root) = (runs[index], partition.root(index as u32) as usize);
            let bounds = [first, Spot { x: last_x, ..first }];
            if root == index {
                runs[index].region = regions.len() as RegionId;
                let doors = doors.get(&first).cloned().unwrap_or_default();
                regions.push(Region { bounds, doors, island_bounds: bounds });
            }
            runs[index].region = runs[root].region;
            let region = &mut regions[runs[index].region as usize];
            region.bounds = union(region.bounds, bounds);
            region.island_bounds = region.bounds;
        }

        let region_at = |spot| runs[run_starts.rank(spot)].region;
        let borders = across.into_iter().map(|step| step.map(region_at)).filter(|[a, b]| a < b).collect();
        let near_doors = Vec::from_iter(BTreeSet::from_iter(gates.spots.iter().map(region_at)));
        let (islands, in_closed_door) = (Partition::new(regions.len()), vec![false; regions.len()]);
        let mut this =
            Self { spots, run_starts, runs, regions, borders, near_doors, islands, in_closed_door };
        this.set_doors(&Doors::OPEN);
        this
    }

    pub fn set_doors(&mut self, doors: &Doors) {
        for &id in &self.near_doors {
            let region = &mut self.regions[id as usize];
            self.in_closed_door[id as usize] = region.doors.iter().any(|&door| doors.is_closed(door));
            (self.islands.parents[id as usize], region.island_bounds) = (id, region.bounds);
        }
        for &[one, other] in &self.borders {
            if self.is_open(one) && self.is_open(other) {
                self.islands.join(one, other);
            }
        }
        for &id in &self.near_doors {
            let (island, bounds) = (self.islands.root(id), self.regions[id as usize].bounds);
            self.islands.parents[id as usize] = island;
            let island_bounds = &mut self.regions[island as usize].island_bounds;
            *island_bounds = union(*island_bounds, bounds);
        }
    }

    pub fn len(&self) -> usize {
        self.regions.len()
    }

    /// `None` where the body does not fit.
    pub fn at(&self, spot: Spot) -> Option<RegionId> {
        self.spots.has(spot).then(|| self.runs[self.run_starts.rank(spot)].region)
    }

    pub fn doors(&self, region: RegionId) -> &[DoorId] {
        &self.regions[region as usize].doors
    }

    pub fn is_open(&self, region: RegionId) -> bool {
        !self.in_closed_door[region as usize]
    }

    /// `None` in a closed door.
    pub fn island(&self, region: RegionId) -> Option<Island> {
        self.is_open(region).then(|| self.islands.parents[region as usize])
    }

    pub fn island_at(&self, spot: Spot) -> Option<Island> {
        self.island(self.at(spot)?)
    }

    pub fn bounds(&self, island: Island) -> Bounds {
        self.regions[island as usize].island_bounds
    }

    /// All runs in order: those that begin no later than `spot`, and the rest.
    pub fn runs_around(&self, spot: Spot) -> (&[Run], &[Run]) {
        self.runs.split_at(self.run_starts.count_through(spot))
    }
}

/// The doors that a body of `side` cells lies in, at each of `spots` where it lies in any.
fn doors_by_spot(grid: &Grid, side: i16, spots: &Bits) -> BTreeMap<Spot, Vec<DoorId>> {
    let mut by_spot = BTreeMap::<_, Vec<_>>::new();
    for (cell, door) in grid.door_cells() {
        let (last, over) = (Spot::at(cell), |line: i16| (line - side + 1).max(0)..=line);
        let covering = over(last.z).flat_map(|z| over(last.x).map(move |x| Spot { x, z }));
        for spot in covering.filter(|&spot| spots.has(spot)) {
            let doors = by_spot.entry(spot).or_default();
            if let Err(place) = doors.binary_search(&door) {
                doors.insert(place, door);
            }
        }
    }
    by_spot
}

/// Disjoint sets, each named by its least member.
struct Partition {
    parents: Vec<u32>,
}

impl Partition {
    fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other) as usize] = one.min(other);
    }
}
