//! Tasks that go round and round: along a route, or through corridors.

use super::Thinking;
use super::course::Course;
use super::tree::{Progress, Status};
use crate::{Journey, Surroundings, journey};
use madang_nav::{Cell, Track};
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
    pub(super) fn notice(&self) -> Length {
        Length(self.stride().0 * 5 / 4) + Journey::ARRIVED
    }

    pub(super) fn patrol(&mut self, work: &Patrol, progress: &mut Progress) -> Option<Status> {
        let (route, mut count) = match *progress {
            Progress::Patrolling { route, corner } => (route.into(), corner as usize),
            _ => {
                let route =
                    work.route.as_ref().map_or(self.mind.route, |name| route_named(self.stage, name))?;
                (route, self.next_corner(self.stage.track(route)))
            }
        };
        let (track, corners) = (self.stage.track(route), self.stage.track(route).corners());
        let last = corners.len().checked_sub(1).filter(|&last| last > 0)?;
        let corner = |count: usize| {
            corners[if track.is_closed() { count % last } else { last - last.abs_diff(count % (2 * last)) }].1
        };
        self.mind.home = Some(self.at);

        let (motion, (mut goal, mut through_doors)) =
            (&self.unit.view.motion, self.destination(corner(count)));
        let is_last_leg =
            motion.way.points().last().is_some_and(|end| end.distance(goal) <= Journey::ARRIVED);
        let is_nearly_there = is_last_leg && journey::length(motion) <= self.notice();
        let has_arrived = self.at.distance(goal) <= Journey::ARRIVED;
        if is_nearly_there || has_arrived {
            // It is given as many corners as a way holds, while each leads straight to the next.
            let mut points: Vec<Point> = motion.way.points().filter(|_| is_nearly_there).collect();
            let known = points.len();
            while points.len() < Way::MAX && self.is_clear(goal, corner(count + 1)) {
                count += 1;
                goal = *points.push_mut(corner(count));
                // Its count must not turn back long before it does.
                if count.is_multiple_of(last) {
                    break;
                }
            }
            if points.len() > known {
                self.mind.legs.goal.get_or_insert(goal);
                self.ask(Course::Along(Way::new(points)));
            } else if has_arrived {
                count += 1;
                (goal, through_doors) = self.destination(corner(count));
            }
        }
        self.ask(Course::To { goal, slack: Journey::ARRIVED, through_doors });
        count %= 2 * last;
        self.mind.legs.heads_back = count == 0 || count > last;
        *progress = Progress::Patrolling { route: route as u16, corner: count as u32 };
        Some(Status::Running)
    }

    /// The corner after the nearest point of a route, the way that it was going.
    fn next_corner(&self, track: &Track) -> usize {
        let (along, last) = (track.nearest(self.at), track.corners().len().saturating_sub(1));
        let next = track.corners().partition_point(|&(distance, _)| distance <= along).min(last);
        if self.mind.legs.heads_back && !track.is_closed() { 2 * last + 1 - next } else { next }
    }

    pub(super) fn prowl(&mut self, work: &Prowl, progress: &mut Progress) -> Option<Status> {
        let (goal, motion) = (self.location(&work.prowl)?, &self.unit.view.motion);
        self.mind.legs.goal.get_or_insert(goal);
        let end = motion.way.points().last().unwrap_or(self.at);
        let settled = match *progress {
            Progress::Prowling { cell, came } if cell == end => Some((cell, came)),
            _ => None,
        };
        let is_on_its_way = settled.is_some();
        let mut points: Vec<Point> = motion.way.points().filter(|_| is_on_its_way).collect();
        let (mut cell, mut came) =
            settled.unwrap_or_else(|| (*points.push_mut(Cell::containing(self.at).centre()), None));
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
        *progress = Progress::Prowling { cell, came };
        self.ask(Course::Along(Way::new(points)));
        Some(Status::Running)
    }
}
