//! Random maps, and plain, slow answers about them that rest on `Grid::fits` and `Grid::slide` alone.

use fastrand::Rng;
use madang_nav::path::{Path, Planner};
use madang_nav::{Cell, DoorId, Doors, Grid};
use madang_rules::{Body, Length, Point};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// A map of walls, cliffs, ramps and doors, with a body on it.
pub struct Scene {
    pub grid: Grid,
    pub doors: Doors,
    pub body: Body,
    pub planner: Planner,
    pub random: Rng,
}

impl Scene {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (long, short) = (random.i32(1..150), random.i32(1..30));
        let (width, height) = if random.bool() { (long, short) } else { (short, long) };
        let mut grid = Grid::open(width as u32, height as u32).unwrap();
        let (size, kinds) = (random.i32(1..7), random.u32(1..=4));
        for _ in 0..width * height / (size * random.i32(3..30)) {
            let (x, z) = (random.i32(0..width), random.i32(0..height));
            let (columns, rows) = (x..x + random.i32(1..=size), z..z + random.i32(1..=size));
            let cells: Vec<_> = rows.flat_map(|z| columns.clone().map(move |x| Cell { x, z })).collect();
            let height = Length(random.i32(0..4) * 400);
            match (random.u32(..kinds) + seed as u32) % 4 {
                0 => _ = grid.add_door(&cells, random.bool()),
                1 => cells.iter().for_each(|&cell| grid.set_height(cell, height)),
                _ => cells.iter().for_each(|&cell| grid.block(cell)),
            }
        }
        let radius = random.choice([64, 256, 384, 512, 512, 576, 1024, 1280]).unwrap();
        let (doors, planner) = (grid.doors_at_start().clone(), Planner::new(&grid));
        Self { grid, doors, body: Body::walking(Length(radius)), planner, random }
    }

    pub fn shuffle_doors(&mut self) {
        (0..self.grid.door_count())
            .for_each(|door| self.doors.set_closed(DoorId(door as u16), self.random.bool()));
        self.planner.set_doors(&self.doors);
    }

    /// On the map or just off it, and often on a border of cells.
    pub fn anywhere(&mut self) -> Point {
        let grain = if self.random.bool() { 512 } else { 64 };
        let [x, z] = [self.grid.width(), self.grid.height()]
            .map(|side| Length(self.random.i32(-1024..(side as i32 + 1) * 1024) / grain * grain));
        Point { x, z }
    }

    /// A place where the body can stand, with its size class on whole cells.
    pub fn spot(&mut self) -> Option<Point> {
        let half_side = (self.body.radius.0 as u32).next_multiple_of(512) as i32;
        (0..50).find_map(|_| {
            let [x, z] = [self.grid.width(), self.grid.height()]
                .map(|side| Length(self.random.i32(0..side as i32) * 1024 + half_side));
            Some(Point { x, z }).filter(|&spot| self.can_stand(spot))
        })
    }

    pub fn can_stand(&self, at: Point) -> bool {
        self.grid.nearest_place(at, self.body, Length(0), &self.doors) == Some(at)
    }

    /// Whether a step of a metre or less on each axis succeeds, whichever axis goes first.
    pub fn can_step(&self, from: Point, to: Point) -> bool {
        let slides = |from, to| self.grid.slide(from, self.body, to - from, &self.doors).to == to;
        slides(from, to) && slides(to, from)
    }

    /// Dijkstra's search: the metres to each spot that can be reached from `start`.
    pub fn distances(&self, start: Point) -> HashMap<Point, f64> {
        let (mut settled, mut heap) = (HashMap::new(), BinaryHeap::from([(Reverse(0), start.x, start.z)]));
        while let Some((Reverse(bits), x, z)) = heap.pop() {
            let (here, metres) = (Point { x, z }, f64::from_bits(bits));
            if settled.contains_key(&here) {
                continue;
            }
            settled.insert(here, metres);
            for (x, z) in (0..9).map(|index| (f64::from(index % 3 - 1), f64::from(index / 3 - 1))) {
                let next = here + Point::from_metres(x, z);
                if !settled.contains_key(&next) && self.can_step(here, next) {
                    heap.push((Reverse((metres + x.hypot(z)).to_bits()), next.x, next.z));
                }
            }
        }
        settled
    }

    /// Slides along `path` as a unit does. Returns where it ends, and how long the path is.
    #[track_caller]
    pub fn walk(&self, mut at: Point, path: &Path) -> (Point, f64) {
        const STRIDE: i32 = 250;
        let mut metres = 0.0;
        for &corner in &path.points {
            metres += between(at, corner);
            let from = at;
            for strides in 1..from.distance(corner).0 / STRIDE + 4 {
                let aim = from.toward(corner, Length(strides * STRIDE));
                at = self.grid.slide(at, self.body, aim - at, &self.doors).to;
            }
            assert_eq!(at, corner, "stuck with {:?} on {path:?}", self.body);
        }
        (at, metres)
    }
}

pub fn between(one: Point, other: Point) -> f64 {
    (one.distance_squared(other) as f64).sqrt() / 1024.0
}
