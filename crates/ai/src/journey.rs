//! Walking to a place: a path, handed over a few waypoints at a time.

use madang_nav::path::{Path, Planner};
use madang_rules::{Body, Heading, Length, Point};
use madang_sim::{Motion, Way};

/// A new way costs bytes for every viewer, so it is not given for a turn under this many 256ths.
const TURN_MIN: u8 = 10;
/// A search under way is not given up for a goal that has moved less than this.
const DRIFT_MAX: Length = Length::metres(8);
/// Further waypoints are handed over when fewer ticks' walk than this are left.
const NOTICE: i32 = 16;

/// After this many detours that bring it no nearer, a unit walks through whoever is in the way.
const DETOURS_MAX: u8 = 6;

/// One unit's way to its goal. It serves a monster and a click alike.
#[derive(Clone, Debug, Default)]
pub struct Journey {
    goal: Option<Point>,
    awaits_path: bool,
    /// The last waypoint that has been handed over.
    handed: Point,
    /// Those after it, the next last.
    rest: Vec<Point>,
    /// The least that was left to walk at any detour, and how many have come since.
    detours: Option<(Length, u8)>,
}

/// What a journey needs now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Nothing: the unit is on its way, or there, or a path is being searched for.
    Nothing,
    /// The unit must be given this way.
    Way(Way),
    /// A path to the goal must be found, and [taken](Journey::take).
    Path,
}

impl Journey {
    /// A unit this near to a point is there. Waypoints are rounded by less.
    pub const ARRIVED: Length = Length(Length::METRE.0 / 8);

    /// Keeps a unit going to `goal`, which it must be able to reach. Call it a few times a second. A goal that has moved
    /// by no more than `slack` is the same goal.
    pub fn head_for(
        &mut self,
        planner: &mut Planner,
        (motion, body): (&Motion, Body),
        goal: Point,
        slack: Length,
    ) -> Need {
        let (at, moved) = (motion.position, self.goal.map(|old| old.distance(goal)));
        if moved.is_some_and(|moved| moved <= slack) {
            // With no way left anywhere else, something has stopped it.
            if self.awaits_path || !motion.way.is_empty() || at.distance(self.handed) <= Self::ARRIVED {
                return self.top_up(motion);
            }
        } else if self.is_good_for_now(motion, goal, slack) {
            return Need::Nothing;
        }
        if planner.is_clear(body, at, goal) {
            let is_there = !motion.walking && at.distance(goal) <= Self::ARRIVED;
            let way = self.adopt(Way::new([goal]));
            return if is_there { Need::Nothing } else { Need::Way(way) };
        }
        if self.awaits_path && moved.is_some_and(|moved| moved <= DRIFT_MAX) {
            return Need::Nothing;
        }
        (self.goal, self.awaits_path) = (Some(goal), true);
        self.rest.clear();
        Need::Path
    }

    /// Whether the last leg still leads toward a goal that has moved on.
    fn is_good_for_now(&self, motion: &Motion, goal: Point, slack: Length) -> bool {
        let (at, left) = (motion.position, length(motion));
        self.goal.is_some()
            && !self.awaits_path
            && motion.way.len() == 1
            && self.rest.is_empty()
            && (Length(motion.speed.0 * NOTICE / 3)..=at.distance(goal) + slack).contains(&left)
            && Heading::between(at, goal)
                .is_some_and(|way| motion.heading.turn_to(way).unsigned_abs() < TURN_MIN)
    }

    fn top_up(&mut self, motion: &Motion) -> Need {
        if self.rest.is_empty() || motion.way.len() == Way::MAX || length(motion).0 > motion.speed.0 * NOTICE
        {
            return Need::Nothing;
        }
        Need::Way(self.hand_over(motion.way.points()))
    }

    /// The way of the `first` points and as many further ones as it holds.
    fn hand_over(&mut self, first: impl Iterator<Item = Point>) -> Way {
        let way = Way::new(first.chain(std::iter::from_fn(|| self.rest.pop())).take(Way::MAX));
        self.handed = way.points().last().unwrap_or(self.handed);
        way
    }

    /// Sets off along a path that was needed, for a unit that is now `at`. `None` if it is needed no more.
    pub fn take(&mut self, path: Path, at: Point) -> Option<Way> {
        std::mem::take(&mut self.awaits_path).then(|| {
            (self.rest, self.handed, self.detours) = (path.points, at, None);
            self.rest.reverse();
            self.hand_over(std::iter::empty())
        })
    }

    /// Takes `way` for the whole journey, and returns it.
    pub fn adopt(&mut self, way: Way) -> Way {
        (self.goal, self.awaits_path, self.detours) = (way.points().last(), false, None);
        self.handed = self.goal.unwrap_or_default();
        self.rest.clear();
        way
    }

    /// Whether it has needed a path, and not yet taken one.
    pub fn awaits_path(&self) -> bool {
        self.awaits_path
    }

    /// The present `way` of a unit that is `at` a place, by way of `corner`, unless it is going in circles.
    pub fn divert(&mut self, at: Point, corner: Point, way: Way) -> Way {
        let left = span(at, way.points().chain(self.rest.iter().rev().copied()));
        let (least, futile) = self.detours.get_or_insert((left, 0));
        (*least, *futile) =
            if left + Self::ARRIVED < *least { (left, 0) } else { (*least, futile.saturating_add(1)) };
        if *futile > DETOURS_MAX {
            return way;
        }
        self.rest.extend(way.points().skip(Way::MAX - 1));
        self.hand_over(std::iter::once(corner).chain(way.points().take(Way::MAX - 1)))
    }

    /// Doors have changed. If one is now in the way, the next [`head_for`](Self::head_for) looks for another.
    pub fn review(&mut self, planner: &mut Planner, (motion, body): (&Motion, Body)) {
        let (mut from, mut ahead) =
            (motion.position, motion.way.points().chain(self.rest.iter().rev().copied()));
        if !self.awaits_path && !ahead.all(|to| planner.is_clear(body, std::mem::replace(&mut from, to), to))
        {
            self.goal = None;
        }
    }

    /// Forgets the goal. The unit is not stopped by that.
    pub fn abandon(&mut self) {
        self.adopt(Way::default());
    }
}

/// How much of its way the unit has yet to walk.
pub(crate) fn length(motion: &Motion) -> Length {
    span(motion.position, motion.way.points())
}

fn span(start: Point, points: impl Iterator<Item = Point>) -> Length {
    let legs = points.scan(start, |from, to| Some(std::mem::replace(from, to).distance(to)));
    Length(legs.fold(0, |sum: i32, leg| sum.saturating_add(leg.0)).min(i32::MAX / 2))
}
