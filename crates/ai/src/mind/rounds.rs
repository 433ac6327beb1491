//! Tasks that go round and round: along a route, or through corridors.

use super::Thinking;
use super::course::Course;
use super::tree::{Frame, Status};
use crate::{Journey, Surroundings, journey};
use madang_nav::Cell;
use madang_rules::task::{Patrol, Prowl};
use madang_rules::*;
use madang_sim::{Stage, Way};

/// In the order in which a prowler prefers them.
const WAYS: [Heading; 4] = [Heading::NORTH, Heading::WEST, Heading::SOUTH, Heading::EAST];
/// The most cells that a prowler plans in one thought.
const CELLS_MAX: usize = 32;

pub(crate) fn route_named(stage: &Stage, name: &str) -> Option<usize> {
    stage.landmarks().routes.iter().position(|route| route.name.eq_ignore_ascii_case(name))
}

impl<S: Surroundings> Thinking<'_, S> {
    /// Within this distance of the end of its way, a unit must know how it goes on, or it would halt before it next thinks.
    fn notice(&self) -> Length {
        Length(self.stride().0 * 5 / 4) + Journey::ARRIVED
    }

    /// `frame.round` is the route, and `frame.index` counts the corners that it has made for.
    pub(super) fn patrol(&mut self, work: &Patrol, frame: &mut Frame) -> Option<Status> {
        if frame.is_new {
            frame.round =
                work.route.as_ref().map_or(self.mind.route, |name| route_named(self.stage, name))?;
            let track = self.stage.track(frame.round);
            let along = track.nearest(self.at);
            frame.index = track
                .corners()
                .partition_point(|&(distance, _)| distance <= along)
                .min(track.corners().len() - 1);
        }
        let (corners, is_closed) =
            (self.stage.track(frame.round).corners(), self.stage.landmarks().routes[frame.round].closed);
        let last = corners.len().checked_sub(1).filter(|&last| last > 0)?;
        let corner = |count: usize| {
            corners[if is_closed { count % last } else { last - last.abs_diff(count % (2 * last)) }].1
        };
        self.mind.home = Some(self.at);

        let (motion, mut goal) = (&self.unit.view.motion, self.nearest_reachable(corner(frame.index)));
        let is_last_leg =
            motion.way.points().last().is_some_and(|end| end.distance(goal) <= Journey::ARRIVED);
        let is_nearly_there = is_last_leg && journey::length(motion) <= self.notice();
        let has_arrived = self.at.distance(goal) <= Journey::ARRIVED;
        if is_nearly_there || has_arrived {
            // It is given as many corners as a way holds, while each leads straight to the next.
            let mut points: Vec<Point> = motion.way.points().filter(|_| is_nearly_there).collect();
            let known = points.len();
            while points.len() < Way::MAX && self.is_clear(goal, corner(frame.index + 1)) {
                frame.index += 1;
                goal = *points.push_mut(corner(frame.index));
            }
            if points.len() > known {
                self.mind.goal.get_or_insert(goal);
                self.ask(Course::Along(Way::new(points)));
            } else if has_arrived {
                frame.index += 1;
                goal = self.nearest_reachable(corner(frame.index));
            }
        }
        self.ask(Course::To { goal, slack: Journey::ARRIVED });
        Some(Status::Running)
    }

    /// `frame.point` is the last cell that it has settled on, and `frame.index` the way that it enters that.
    pub(super) fn prowl(&mut self, work: &Prowl, frame: &mut Frame) -> Option<Status> {
        let (goal, motion) = (self.location(&work.prowl)?, &self.unit.view.motion);
        self.mind.goal.get_or_insert(goal);
        let is_on_its_way = frame.point == Some(motion.way.points().last().unwrap_or(self.at));
        let mut points: Vec<Point> = motion.way.points().filter(|_| is_on_its_way).collect();
        let (mut cell, mut came) = match frame.point.filter(|_| is_on_its_way) {
            Some(cell) => (cell, WAYS.get(frame.index).copied()),
            None => (*points.push_mut(Cell::containing(self.at).centre()), None),
        };
        let mut left = if is_on_its_way { journey::length(motion) } else { self.at.distance(cell) };
        for _ in 0..if left > self.notice() { 0 } else { CELLS_MAX } {
            let is_open = WAYS.map(|way| self.is_clear(cell, cell + way.step(Length::METRE)));
            let open = WAYS.into_iter().zip(is_open).filter_map(|(way, is_open)| is_open.then_some(way));
            let onward = open.clone().filter(|way| came != Some(way.turned(128)));
            // A choice is left as late as can be, and a corridor is walked in one go.
            if left > self.notice() && onward.clone().count() > 1 {
                break;
            }
            let nearest = onward.min_by_key(|way| (cell + way.step(Length::METRE)).distance_squared(goal));
            let Some(way) = nearest.or(open.clone().next()) else { break };
            if came == Some(way) {
                points.pop();
            } else if points.len() == Way::MAX {
                break;
            }
            (cell, came, left) =
                (*points.push_mut(cell + way.step(Length::METRE)), Some(way), left + Length::METRE);
        }
        (frame.point, frame.index) =
            (Some(cell), WAYS.iter().position(|&way| came == Some(way)).unwrap_or(WAYS.len()));
        self.ask(Course::Along(Way::new(points)));
        Some(Status::Running)
    }
}
