//! Tasks that go to one place, or stay.

use super::Thinking;
use super::course::Course;
use super::tree::{Frame, Status};
use crate::squads::station;
use crate::{Journey, Surroundings};
use madang_rules::task::{Explore, Face, Go, Wait};
use madang_rules::*;
use madang_sim::Pace;

/// How many places an explorer weighs, and how many of those that it has been to it remembers.
const SIGHTS: usize = 8;
const VISITED_MAX: usize = 16;
/// A unit on an errand makes for its own spot from this far before it.
const APPROACH: Length = Length::metres(6);

/// An order from the server, which comes before the unit's tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Errand {
    /// The same for the whole group, so that they share their search.
    pub goal: Point,
    /// Its own place, in a straight line from there.
    pub spot: Point,
}

impl<S: Surroundings> Thinking<'_, S> {
    /// Walks until it is `within` reach of `to`. It fails once it is as near as it can get.
    pub(super) fn walk(&mut self, to: Point, within: Length) -> Status {
        let (within, apart) = (within.max(Journey::ARRIVED), self.at.distance(to));
        if apart <= within && self.nearest_reachable(to).distance(to) <= within {
            return Status::Done;
        }
        let nearest = self.nearest_reachable(to);
        if self.at.distance(nearest) <= Journey::ARRIVED {
            return Status::Failed;
        }
        // With room to spare, it stops short by itself and needs no further intent.
        let short = to.toward(self.at, within - Journey::ARRIVED);
        let stops_short = within > Length::METRE && self.is_clear(self.at, short);
        self.mind.goal = self.mind.goal.or(self.course.is_none().then_some(to));
        self.ask(Course::To {
            goal: if stops_short { short } else { nearest },
            slack: slack(apart - within),
        });
        Status::Running
    }

    pub(super) fn go(&mut self, work: &Go, frame: &mut Frame) -> Option<Status> {
        // A place that is left to chance is drawn once.
        let is_drawn =
            matches!(&work.go.0, Code::Ops(ops) if ops.contains(&Op::Read(Reading::Local(Local::Random))));
        let to = frame.point.filter(|_| is_drawn).or_else(|| self.location(&work.go))?;
        let within = self.length(&work.within);
        Some(self.walk(*frame.point.insert(to), within))
    }

    pub(super) fn run_errand(&mut self) -> Option<Status> {
        let Errand { goal, spot } = self.mind.errand?;
        let is_near =
            self.at.distance(goal) <= goal.distance(spot) + APPROACH && self.is_clear(self.at, spot);
        if self.walk(if is_near { spot } else { goal }, Length(0)) == Status::Running {
            return Some(Status::Running);
        }
        (self.mind.errand, self.mind.home) = (None, Some(self.at));
        None
    }

    pub(super) fn reset(&mut self) -> Status {
        self.mind.forget();
        self.mind.is_resetting = self.walk(self.home(), Length(0)) == Status::Running;
        if self.mind.is_resetting { Status::Running } else { Status::Done }
    }

    pub(super) fn explore(&mut self, work: &Explore, frame: &mut Frame) -> Option<Status> {
        let to = match frame.point {
            Some(to) => to,
            None => {
                let radius = self.length(&work.explore);
                *frame.point.insert(self.least_visited(radius)?)
            }
        };
        Some(self.walk(to, Length(0)))
    }

    fn least_visited(&mut self, radius: Length) -> Option<Point> {
        let (home, mut best) = (self.home(), None);
        for _ in 0..SIGHTS {
            let out = Length((self.mind.random.i64(0..=radius.squared())).isqrt() as i32);
            let place = home + Heading(self.mind.random.u8(..)).step(out);
            let novelty =
                self.mind.visited.iter().chain([&self.at]).map(|been| been.distance_squared(place)).min();
            if best.is_none_or(|(most, _)| novelty > most)
                && self.stage.grid().fits(place, self.body)
                && self.nearest_reachable(place) == place
            {
                best = Some((novelty, place));
            }
        }
        let (_, place) = best?;
        self.mind.visited.drain(..self.mind.visited.len().saturating_sub(VISITED_MAX - 1));
        Some(*self.mind.visited.push_mut(place))
    }

    pub(super) fn keep_station(&mut self) -> Option<Status> {
        let squad = self.commons.squads.get(self.mind.squad)?;
        let rank = squad.living.iter().position(|&id| id == self.id).filter(|&rank| rank > 0)?;
        let lead = self.motion_of(squad.living[0])?;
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
        self.ask_at(Course::To { goal, slack: Length(Length::METRE.0 / 2) }, pace);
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

    pub(super) fn wait(&mut self, work: &Wait, frame: &mut Frame) -> Option<Status> {
        if frame.is_new {
            frame.until = self.now + self.ticks(&work.wait);
        }
        Some(if self.now < frame.until { Status::Running } else { Status::Done })
    }
}

/// How far a goal may move before it is worth a new way, at this distance from it.
pub(super) fn slack(apart: Length) -> Length {
    Length(apart.0 / 4).clamp(Journey::ARRIVED, Length::metres(8))
}
