//! The planner's public face.

use super::class::Class;
use super::ends::Placing;
use super::meter::{Meter, STEP_MAX};
use super::queue::{Job, Queue};
use super::search::Search;
use super::terrain::Terrain;
use super::{ExactPath, Path};
use crate::{Doors, Grid};
use madang_rules::{Body, Movement, Point};
use std::collections::BTreeMap;
use std::fmt;

/// How many goals the queue keeps a flow field for.
const FIELDS: usize = 4;

/// Plans for bodies of any size on one map. It is deterministic: it uses integers only, and reads no clock.
///
/// Any point may be given. A body that is in a wall or off the map first goes to the nearest place where it can
/// stand, and one in a closed door walks out of it. A flying body goes straight.
///
/// ```
/// use madang_nav::{Cell, Grid, path::Planner};
/// use madang_rules::{Body, Length, Point};
///
/// let mut grid = Grid::open(9, 9)?;
/// (0..8).for_each(|z| grid.block(Cell { x: 4, z }));
/// let (mut planner, body) = (Planner::new(&grid), Body::walking(Length::from_metres(0.4)));
///
/// planner.request(7, body, Point::from_metres(1.0, 1.0), Point::from_metres(8.0, 1.0));
/// planner.work(Planner::BUDGET, |ticket, path| assert!(ticket == 7 && path.reaches && path.points.len() == 3));
/// assert_eq!(planner.waiting(), 0);
/// # Ok::<(), madang_nav::GridError>(())
/// ```
pub struct Planner {
    terrain: Terrain,
    /// By their side.
    classes: BTreeMap<i16, Class>,
    /// Apart from the queue's, so that a call between two ticks does not disturb a paused search.
    at_once: Search,
    queued: Search,
    queue: Queue,
    /// Those that the queue's search and flow fields were begun under.
    queued_doors: Doors,
}

impl Planner {
    /// The default work for one tick: about 3 ms on a server's core.
    pub const BUDGET: u32 = 1_600_000;
    /// The least budget that makes progress. A step of a search begins only while this much is left.
    pub const BUDGET_MIN: u32 = STEP_MAX as u32;

    /// With the doors as at the start, and no size class prepared.
    pub fn new(grid: &Grid) -> Self {
        Self {
            terrain: Terrain::new(grid),
            classes: BTreeMap::new(),
            at_once: Search::new(1),
            queued: Search::new(FIELDS),
            queue: Queue::default(),
            queued_doors: grid.doors_at_start().clone(),
        }
    }

    /// Builds the size class of `body`: its side, rounded up to whole cells. Other calls do so if need be.
    pub fn prepare(&mut self, body: Body) {
        if body.movement == Movement::Walk {
            self.classes.entry(Class::side_for(body)).or_insert_with_key(|&side| {
                let class = Class::new(&self.terrain, side);
                self.at_once.make_room(&class);
                self.queued.make_room(&class);
                class
            });
        }
    }

    /// Returns whether any door changed. If so, the search under way begins again, but only once. Through later
    /// changes it keeps the doors that it began again with, so its path may come already barred.
    pub fn set_doors(&mut self, doors: &Doors) -> bool {
        if self.terrain.doors == *doors {
            return false;
        }
        self.use_doors(doors);
        self.at_once.drop_fields();
        true
    }

    fn use_doors(&mut self, doors: &Doors) {
        if self.terrain.doors != *doors {
            self.terrain.doors = doors.clone();
            self.classes.values_mut().for_each(|class| class.regions.set_doors(doors));
        }
    }

    /// `to` if the body can walk there from `from`, or else the nearest point to it that it can reach. It needs no
    /// search. If the body has nowhere to go, that point is `from`.
    pub fn nearest_reachable(&mut self, body: Body, from: Point, to: Point) -> Point {
        if body.movement == Movement::Fly {
            return self.terrain.keep_on_map(body, to);
        }
        self.prepare(body);
        let class = &self.classes[&Class::side_for(body)];
        let ends = Placing::default().resume(&self.terrain, class, body, [from, to], &mut Meter::unlimited());
        ends.unwrap_or_default().map_or(from, |ends| ends.end)
    }

    /// Whether the body can walk the straight line, past walls, cliffs and closed doors.
    pub fn is_clear(&mut self, body: Body, from: Point, to: Point) -> bool {
        self.terrain.is_clear(body, from, to, &mut Meter::unlimited())
    }

    /// Finds a path at once, with no budget.
    pub fn find(&mut self, body: Body, from: Point, to: Point) -> Path {
        self.prepare(body);
        let mut job = Job::new(body, from, to);
        job.resume(&self.terrain, &self.classes, &mut self.at_once, &mut Meter::unlimited())
            .unwrap_or_default()
    }

    /// The unsmoothed path on foot, between the nearest places where the body's size class lies on whole cells.
    /// `None` if the body cannot stand at both points, or no way joins them.
    pub fn find_exact(&mut self, body: Body, from: Point, to: Point) -> Option<ExactPath> {
        let body = Body::walking(body.radius);
        self.prepare(body);
        let class = &self.classes[&Class::side_for(body)];
        let (start, goal) = (class.spot_near(from), class.spot_near(to));
        let can_stand = |at| self.terrain.can_stand(body, at);
        if !can_stand(from)
            || !can_stand(to)
            || class.regions.island_at(start) != class.regions.island_at(goal)
        {
            return None;
        }
        self.at_once.begin(start, goal);
        let route = self.at_once.resume(class, &mut Meter::unlimited()).ok()?;
        let mut path = ExactPath { points: Vec::with_capacity(2 * route.len()), ..ExactPath::default() };
        path.points.push(class.centre(start));
        for &[from, to] in route.array_windows() {
            let [straight, diagonal] = from.steps_to(to);
            path.points.extend((diagonal > 0).then(|| class.centre(from.bend_toward(to))));
            path.points.extend((straight > 0).then(|| class.centre(to)));
            path.straight_steps += straight;
            path.diagonal_steps += diagonal;
        }
        Some(path)
    }

    /// Queues a search. It replaces an earlier one with the same ticket, and takes its place in the queue. A ticket
    /// whose search is replaced twice while under way goes to the back.
    pub fn request(&mut self, ticket: u32, body: Body, from: Point, to: Point) {
        self.prepare(body);
        self.queue.insert(ticket, Job::new(body, from, to));
    }

    /// Forgets the search with this ticket, if there is one.
    pub fn cancel(&mut self, ticket: u32) {
        self.queue.remove(ticket);
    }

    /// How many searches are queued.
    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// Works on the queue, oldest first, from where it left off. Returns what it spent, which is at most `budget`.
    ///
    /// That holds for bodies up to 64 m wide: the ground under one is looked at in a single step.
    pub fn work(&mut self, budget: u32, mut deliver: impl FnMut(u32, Path)) -> u32 {
        let Some(limit) = budget.checked_sub(Self::BUDGET_MIN) else { return 0 };
        let mut meter = Meter::new(limit.into());
        let doors = self.terrain.doors.clone();
        while let Some((ticket, path)) = self.resume_oldest(&doors, &mut meter) {
            deliver(ticket, path);
        }
        self.use_doors(&doors);
        meter.spent().try_into().unwrap_or(u32::MAX)
    }

    /// Takes the oldest job off the queue, if it ends. It leaves the doors as that job sees them.
    fn resume_oldest(&mut self, doors: &Doors, meter: &mut Meter) -> Option<(u32, Path)> {
        if self.queued_doors != *doors && self.queue.oldest()?.1.try_restart() {
            self.queued_doors = doors.clone();
            self.queued.drop_fields();
        }
        self.use_doors(&self.queued_doors.clone());
        let &mut (ticket, ref mut job) = self.queue.oldest()?;
        let path = job.resume(&self.terrain, &self.classes, &mut self.queued, meter).ok()?;
        self.queue.remove(ticket);
        Some((ticket, path))
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Planner");
        fields
            .field("classes", &self.classes.keys())
            .field("waiting", &self.waiting())
            .finish_non_exhaustive()
    }
}
