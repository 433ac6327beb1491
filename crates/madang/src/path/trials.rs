//! What doors and crowds cost on a map.

use madang::bots::rounded;
use madang::nav::path::Planner;
use madang::nav::{Cell, DoorId, Doors, Grid};
use madang::rules::{Body, Point};
use serde::Serialize;
use std::fmt;

/// The result of `work`, and its milliseconds of CPU time.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = cpu_time::ThreadTime::now();
    (work(), began.elapsed().as_secs_f64() * 1000.0)
}

/// Adds open doors: one around the start of a trip, which splits its island, and the others across the middle of
/// one each. A door that would overlap another is left out.
pub fn add_doors(grid: &mut Grid, body: Body, trips: &[[Point; 2]], count: usize) {
    const RING_RADIUS: i32 = 4;
    const HALF_WIDTH_MAX: i32 = 8;
    let mut planner = Planner::new(grid);
    for (index, &[from, to]) in
        trips.iter().rev().step_by((trips.len() / count).max(1)).take(count).enumerate()
    {
        let Some(path) = planner.find_exact(body, from, to) else { continue };
        let cells: Vec<_> = if index == 0 {
            let (start, side) = (Cell::containing(from), -RING_RADIUS..=RING_RADIUS);
            let square = side.clone().flat_map(|z| side.clone().map(move |x| (x, z)));
            let ring = square.filter(|(x, z)| x.abs().max(z.abs()) == RING_RADIUS);
            ring.map(|(x, z)| Cell { x: start.x + x, z: start.z + z })
                .filter(|&cell| grid.is_open(cell))
                .collect()
        } else {
            let middle = Cell::containing(path.points[path.points.len() / 2]);
            let across = |(x, z): (i32, i32)| {
                let cell = move |step| Cell { x: middle.x + x * step, z: middle.z + z * step };
                let reach =
                    |way: i32| (1..=HALF_WIDTH_MAX).take_while(|step| grid.is_open(cell(step * way))).count();
                (-(reach(-1) as i32)..=reach(1) as i32).map(cell).collect::<Vec<_>>()
            };
            std::cmp::min_by_key(across((1, 0)), across((0, 1)), Vec::len)
        };
        let _overlaps = grid.add_door(&cells, false);
    }
}

/// Turns each door over and back.
pub fn slowest_door_ms(planner: &mut Planner, grid: &Grid, doors: &Doors) -> f64 {
    let states = (0..grid.door_count() as u16).map(DoorId).flat_map(|door| {
        let mut turned = doors.clone();
        turned.set_closed(door, !doors.is_closed(door));
        [turned, doors.clone()]
    });
    rounded(states.map(|doors| timed(|| planner.set_doors(&doors)).1).fold(0.0, f64::max))
}

#[derive(Serialize)]
pub struct Crowd {
    units: usize,
    own_goals: Orders,
    one_goal: Orders,
}

#[derive(Default, Serialize)]
struct Orders {
    ticks: u32,
    /// In ticks' budgets.
    work: f64,
    slowest_tick_ms: f64,
}

impl Crowd {
    /// Sends a unit on each of the first `units` trips, and then all of them to the goal of the first.
    pub fn order(planner: &mut Planner, body: Body, trips: &[[Point; 2]], units: usize) -> Self {
        let trips = &trips[..units.min(trips.len())];
        let [own_goals, one_goal] = [None, trips.first().map(|&[_, to]| to)].map(|goal| {
            for (&[from, to], ticket) in trips.iter().zip(0..) {
                planner.request(ticket, body, from, goal.unwrap_or(to));
            }
            let mut orders = Orders::default();
            while planner.waiting() > 0 {
                let (spent, ms) = timed(|| planner.work(Planner::BUDGET, |_, _| {}));
                orders.ticks += 1;
                orders.work = rounded(orders.work + f64::from(spent) / f64::from(Planner::BUDGET));
                orders.slowest_tick_ms = orders.slowest_tick_ms.max(rounded(ms));
            }
            orders
        });
        Self { units: trips.len(), own_goals, one_goal }
    }
}

impl fmt::Display for Crowd {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Paths for a crowd of {} came", self.units)?;
        for (goals, orders) in [("a goal each", &self.own_goals), ("one goal", &self.one_goal)] {
            let Orders { ticks, work, slowest_tick_ms } = orders;
            write!(
                out,
                "\n  to {goals} by tick {ticks}: {work:.2} budgets, at most {slowest_tick_ms:.2} ms a tick"
            )?;
        }
        Ok(())
    }
}
