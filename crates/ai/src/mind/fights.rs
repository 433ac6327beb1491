//! Tasks that move by another unit: toward it, away from it, or out of its sight.

use super::Thinking;
use super::course::Course;
use super::tree::{Frame, Status};
use super::walks::slack;
use crate::surroundings::travel;
use crate::{Journey, Surroundings};
use madang_rules::task::{Chase, Flee, Hide, KeepAway};
use madang_rules::*;
use madang_sim::Motion;

/// Those who fight from further off than this do not surround their victim.
const RING_MAX: Length = Length::metres(5);
/// A chaser asks for its place in the ring from this far outside.
const RING_APPROACH: Length = Length::metres(8);
/// How far one who flees looks ahead, where there is room.
const FLIGHT: Length = Length::metres(8);
/// Ways to try, in 256ths of a turn from the best.
const FAN: [i32; 11] = [0, 16, -16, 32, -32, 48, -48, 64, -64, 80, -80];

/// Well within `reach`, so that a small step of the other does not undo it.
fn comfortably(reach: Length) -> Length {
    Length(reach.0 * 3 / 4)
}

impl<S: Surroundings> Thinking<'_, S> {
    pub(super) fn chase(&mut self, work: &Chase) -> Option<Status> {
        let Some(victim) = self.who(work.chase) else {
            let (place, reach) = (self.place(work.chase)?, self.reach());
            let within = work.within.as_ref().map_or(reach, |within| self.length(within));
            self.walk(place, within);
            return Some(Status::Running);
        };
        let (motion, girth) =
            (self.motion_of(victim)?, self.rules.body(self.world.view(victim)?.kind).radius);
        let within = match &work.within {
            Some(within) => self.length(within),
            None => self.reach() + girth,
        };
        let is_in_sight = self.is_in_sight(victim);
        let surrounds = work.surround
            && is_in_sight
            && within <= RING_MAX
            && self.at.distance(motion.position) <= within + RING_APPROACH;
        if !(surrounds && self.surround(victim, &motion, within).is_some()) {
            self.close_in(&motion, within, is_in_sight);
        }
        Some(Status::Running)
    }

    /// Where `motion` will be by the time that the unit has covered `distance`, or in a second.
    fn intercept(&mut self, motion: &Motion, distance: Length) -> Point {
        let (period, second) = (super::Mind::period(self.rules).0 as i32, i32::from(self.rules.tick_rate.0));
        let ticks = (distance.0.max(0) / self.stride().0.max(1) + 1).saturating_mul(period).min(second);
        let ahead = motion.position + travel(motion, ticks);
        if ahead == motion.position || self.is_clear(motion.position, ahead) {
            ahead
        } else {
            motion.position
        }
    }

    fn close_in(&mut self, motion: &Motion, within: Length, is_in_sight: bool) {
        let apart = self.at.distance(motion.position);
        let near_enough = if self.unit.view.motion.walking { comfortably(within) } else { within };
        if is_in_sight && apart <= near_enough {
            return self.ask(Course::Stand);
        }
        let ahead = self.intercept(motion, apart - within);
        let short = ahead.toward(self.at, comfortably(within));
        let goal =
            if is_in_sight && self.is_clear(self.at, short) { short } else { self.nearest_reachable(ahead) };
        self.ask(Course::To { goal, slack: slack(apart - comfortably(within)) });
    }

    /// `None` if a wall leaves it no place.
    fn surround(&mut self, victim: UnitId, motion: &Motion, within: Length) -> Option<()> {
        let (radius, width) = (comfortably(within), Length(self.body.radius.0 * 5 / 2));
        let capacity = (6 * radius.0 / width.0.max(1)).max(2) as usize;
        let bearing = Heading::between(motion.position, self.at).unwrap_or(Heading(self.id.index as u8));
        let place = self.commons.rings.place(victim, (self.id, bearing), capacity, self.now, self.rules);
        let (apart, out) =
            (self.at.distance(motion.position), radius + Length(width.0 * i32::from(place.row)));
        let is_in_place =
            place.bearing.turn_to(bearing).unsigned_abs() <= 10 && (place.row == 0 && apart <= within);
        if is_in_place && !(self.unit.view.motion.walking && apart > radius) {
            self.ask(Course::Stand);
            return Some(());
        }
        let middle = self.intercept(motion, apart - within);
        let goal = middle + place.bearing.step(out);
        let has_room = self.stage.grid().fits(goal, self.body)
            && self.stage.grid().sees(goal, middle, self.world.doors());
        (has_room && self.nearest_reachable(goal) == goal).then(|| {
            self.ask(Course::To { goal, slack: slack(self.at.distance(goal)).max(Length(within.0 / 6)) })
        })
    }

    pub(super) fn keep_away(&mut self, work: &KeepAway, frame: &mut Frame) -> Option<Status> {
        let (from, least) = (self.place(work.from)?, self.length(&work.keep_away));
        let most = work.up_to.as_ref().map_or(least + Length::metres(3), |most| self.length(most)).max(least);
        let (apart, middle) = (self.at.distance(from), Length((least.0 + most.0) / 2));
        let is_in_sight = self.who(work.from).is_none_or(|id| self.is_in_sight(id));
        if apart > most || !is_in_sight {
            frame.point = None;
            self.walk(from, if is_in_sight { middle } else { Length(0) });
        } else if apart < least
            || frame.point.is_some_and(|refuge| self.at.distance(refuge) > Journey::ARRIVED) && apart < middle
        {
            self.retreat(from, (middle - apart).max(Length::metres(2)), frame);
        } else {
            frame.point = None;
        }
        self.ask(Course::Stand);
        Some(Status::Running)
    }

    pub(super) fn flee(&mut self, work: &Flee, frame: &mut Frame) -> Option<Status> {
        let from = self.place(work.flee)?;
        if self.at.distance(from) >= self.length(&work.distance) {
            return Some(Status::Done);
        }
        self.retreat(from, FLIGHT, frame).map(|()| Status::Running)
    }

    /// Walks about `distance` further from a place. `None` if it is cornered.
    fn retreat(&mut self, from: Point, distance: Length, frame: &mut Frame) -> Option<()> {
        let (at, stride) = (self.at, self.stride());
        let gains =
            |refuge: Point| refuge.distance(from) > at.distance(from) + Length(at.distance(refuge).0 / 8);
        frame.point =
            frame.point.filter(|&refuge| gains(refuge) && at.distance(refuge) > stride).or_else(|| {
                let away = Heading::between(from, at).unwrap_or(self.unit.view.motion.heading);
                let lengths = [distance, Length(distance.0 / 2), Length::METRE];
                let mut refuges = lengths
                    .into_iter()
                    .flat_map(|length| FAN.map(|turn| at + away.turned(turn).step(length)));
                refuges.find(|&refuge| gains(refuge) && self.is_clear(at, refuge))
            });
        frame.point.map(|goal| self.ask(Course::To { goal, slack: Journey::ARRIVED }))
    }

    pub(super) fn hide(&mut self, work: &Hide, frame: &mut Frame) -> Option<Status> {
        let (from, at, radius) = (self.place(work.hide)?, self.at, self.length(&work.radius));
        let (grid, doors, girth) =
            (self.stage.grid(), self.world.doors(), self.body.radius + Length(Length::METRE.0 / 4));
        // Its flanks must be covered too.
        let is_cover = |place: Point| {
            let across = Heading::between(from, place).unwrap_or_default().turned(64);
            [-girth, Length(0), girth]
                .into_iter()
                .all(|side| !grid.sees(from, place + across.step(side), doors))
        };
        frame.point = frame.point.filter(|&place| is_cover(place)).or_else(|| {
            let away = Heading::between(from, at).unwrap_or_default();
            let ring = |out: i32| {
                (0..16).map(move |index: i32| {
                    let turn = (index + 1) / 2 * if index % 2 == 0 { 16 } else { -16 };
                    at + away.turned(turn).step(Length::metres(out))
                })
            };
            let mut places = std::iter::once(at).chain((1..=radius.floor_metres()).flat_map(ring));
            places.find(|&place| {
                grid.fits(place, self.body) && is_cover(place) && self.nearest_reachable(place) == place
            })
        });
        self.ask(Course::To { goal: frame.point?, slack: Journey::ARRIVED });
        Some(Status::Running)
    }
}
