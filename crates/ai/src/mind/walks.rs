//! Tasks that go to one place, or stay.

use super::Thinking;
use super::course::Course;
use super::tree::{Progress, Status};
use crate::squads::station;
use crate::{Journey, Surroundings};
use madang_rules::task::{Explore, Face, Go, Wait};
use madang_rules::*;
use madang_sim::Pace;
use std::time::Duration;

/// How many places an explorer weighs, and how many of those that it has been to it remembers.
const SIGHTS: usize = 8;
const VISITED_MAX: usize = 16;
/// A unit on an errand makes for its own spot from this far before it.
const APPROACH: Length = Length::metres(6);

/// A unit gives its errand up once it has been unable to walk for this long.
const ERRAND_PATIENCE: Duration = Duration::from_secs(10);

/// An order from the server, which comes before the unit's tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Errand {
    /// The same for the whole group, so that they share their search.
    pub goal: Point,
    /// Its own place, in a straight line from there.
    pub spot: Point,
    /// When it was sent, or last could walk.
    pub lively: Tick,
}

impl<S: Surroundings> Thinking<'_, S> {
    /// Walks until it is `within` reach of `to`. It fails once it is as near as it can get.
    pub(super) fn walk(&mut self, to: Point, within: Length) -> Status {
        let nearest = self.nearest_reachable(to);
        self.walk_to((nearest, false), to, within)
    }

    fn walk_to(&mut self, (nearest, through_doors): (Point, bool), to: Point, within: Length) -> Status {
        let (within, apart) = (within.max(Journey::ARRIVED), self.at.distance(to));
        if apart <= within && nearest.distance(to) <= within {
            return Status::Done;
        } else if self.at.distance(nearest) <= Journey::ARRIVED {
            return Status::Failed;
        }
        // With room to spare, it stops short by itself and needs no further intent.
        let short = to.toward(self.at, within - Journey::ARRIVED);
        let goal = if within > Length::METRE && self.is_clear(self.at, short) { short } else { nearest };
        self.mind.legs.goal = self.mind.legs.goal.or(self.course.is_none().then_some(to));
        self.ask(Course::To { goal, slack: slack(apart - within), through_doors });
        Status::Running
    }

    /// The nearest point to `to` that it can reach, and whether that is only once doors have opened.
    pub(super) fn destination(&mut self, to: Point) -> (Point, bool) {
        let (nearest, to) = (self.nearest_reachable(to), self.stage.clamp(to));
        let may_wait = nearest != to && self.def.is_some_and(|def| def.waits_at_doors);
        let beyond = self
            .commons
            .unbarred
            .as_mut()
            .filter(|_| may_wait)
            .map(|planner| planner.nearest_reachable(self.body, self.at, to));
        beyond
            .filter(|beyond| beyond.distance(to) + Length::METRE < nearest.distance(to))
            .map_or((nearest, false), |beyond| (beyond, true))
    }

    pub(super) fn go(&mut self, work: &Go, progress: &mut Progress) -> Option<Status> {
        // A place that is left to chance is drawn once.
        let is_drawn =
            matches!(&work.go.0, Code::Ops(ops) if ops.contains(&Op::Read(Reading::Local(Local::Random))));
        let to = progress.bound().filter(|_| is_drawn).or_else(|| self.location(&work.go))?;
        let (within, destination) = (self.length(&work.within), self.destination(to));
        *progress = Progress::Bound(to);
        Some(self.walk_to(destination, to, within))
    }

    pub(super) fn run_errand(&mut self) -> Option<Status> {
        let errand = self.mind.legs.errand.as_mut()?;
        errand.lively = if self.unit.view.motion.speed > Length(0) { self.now } else { errand.lively };
        let Errand { goal, spot, lively } = *errand;
        let is_stuck = self.now.since(lively) > self.rules.tick_rate.ticks(ERRAND_PATIENCE);
        let is_near =
            self.at.distance(goal) <= goal.distance(spot) + APPROACH && self.is_clear(self.at, spot);
        if !is_stuck && self.walk(if is_near { spot } else { goal }, Length(0)) == Status::Running {
            return Some(Status::Running);
        }
        (self.mind.legs.errand, self.mind.home) = (None, Some(self.at));
        None
    }

    pub(super) fn reset(&mut self) -> Status {
        self.mind.forget();
        self.mind.agenda.is_resetting = self.walk(self.home(), Length(0)) == Status::Running;
        if self.mind.agenda.is_resetting { Status::Running } else { Status::Done }
    }

    pub(super) fn explore(&mut self, work: &Explore, progress: &mut Progress) -> Option<Status> {
        let to = progress.bound().or_else(|| {
            let radius = self.length(&work.explore);
            self.least_visited(radius)
        })?;
        *progress = Progress::Bound(to);
        Some(self.walk(to, Length(0)))
    }

    fn least_visited(&mut self, radius: Length) -> Option<Point> {
        let (home, mut best) = (self.home(), None);
        let [min, max] = [-radius, radius].map(|side| self.stage.clamp(home + Point { x: side, z: side }));
        for _ in 0..SIGHTS {
            let mut between = |low: Length, high: Length| Length(self.mind.random.i32(low.0..=high.0));
            let place = home.toward(Point { x: between(min.x, max.x), z: between(min.z, max.z) }, radius);
            let novelty = self
                .mind
                .legs
                .visited
                .iter()
                .chain([&self.at])
                .map(|been| been.distance_squared(place))
                .min();
            if best.is_none_or(|(most, _)| novelty > most)
                && self.stage.grid().fits(place, self.body)
                && self.nearest_reachable(place) == place
            {
                best = Some((novelty, place));
            }
        }
        let (_, place) = best?;
        self.mind.legs.visited.drain(..self.mind.legs.visited.len().saturating_sub(VISITED_MAX - 1));
        Some(*self.mind.legs.visited.push_mut(place))
    }

    pub(super) fn keep_station(&mut self) -> Option<Status> {
        let (squad, (_, rank)) = (self.squad()?, self.mind.squad.filter(|&(_, rank)| rank > 0)?);
        let lead = self.motion_of(*squad.living.first()?)?;
        let offset =
            station(&self.rules.spawners[squad.spawner].squad, (rank, squad.living.len()), lead.heading);
        // It makes for its place at the end of the leader's leg, and so needs one intent a leg.
        let ahead = lead
            .way
            .points()
            .next()
            .unwrap_or(lead.position + crate::surroundings::travel(&lead, self.rules.tick_rate.0.into()));
        let (goal, pace) = match self.is_clear(ahead, ahead + offset) {
            true => (
                ahead + offset,
                self.pace_to_match(
                    lead.speed,
                    self.at.distance(ahead + offset),
                    lead.position.distance(ahead),
                ),
            ),
            // Where there is no room for the formation, it falls in behind.
            false => (lead.position.toward(self.at, offset.distance(Point::default())), self.scope.pace),
        };
        let goal = self.nearest_reachable(goal);
        self.mind.home = Some(lead.position + offset);
        self.ask_at(Course::to(goal, Length(Length::METRE.0 / 2)), pace);
        Some(Status::Running)
    }

    /// The pace at which it covers `own` while one with the stride `speed` covers `theirs`.
    fn pace_to_match(&self, speed: Length, own: Length, theirs: Length) -> Pace {
        let full = self.stride().0 as f32 / super::Mind::period(self.rules).0 as f32;
        // What it lags is made up within the next few metres, however long the leg is.
        let share =
            speed.0 as f32 / full * (1.0 + (own - theirs).as_metres() / theirs.as_metres().clamp(1.0, 4.0));
        if theirs == Length(0) { self.scope.pace } else { Pace::nearest(share.min(self.scope.pace.share())) }
    }

    pub(super) fn face(&mut self, work: &Face) -> Option<Status> {
        let way = Heading::between(self.at, self.location(&work.face)?);
        self.ask(way.map_or(Course::Stand, Course::Face));
        Some(Status::Done)
    }

    pub(super) fn wait(&mut self, work: &Wait, progress: &mut Progress) -> Option<Status> {
        let until = if let Progress::Waiting { until } = *progress {
            until
        } else {
            self.now + self.ticks(&work.wait)
        };
        *progress = Progress::Waiting { until };
        Some(if self.now < until { Status::Running } else { Status::Done })
    }
}

/// How far a goal may move before it is worth a new way, at this distance from it.
pub(super) fn slack(apart: Length) -> Length {
    Length(apart.0 / 4).clamp(Journey::ARRIVED, Length::metres(8))
}
