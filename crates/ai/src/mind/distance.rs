//! Tasks that keep from another unit: at a distance, as far as can be, or out of its sight.

use super::Thinking;
use super::course::Course;
use super::tree::{Progress, Status};
use crate::{Journey, Surroundings};
use madang_rules::task::{Flee, Hide, KeepAway};
use madang_rules::*;

/// How far one who flees looks ahead, where there is room.
const FLIGHT: Length = Length::metres(8);
/// Ways to try, in 256ths of a turn from the best.
const FAN: [i32; 11] = [0, 16, -16, 32, -32, 48, -48, 64, -64, 80, -80];

impl<S: Surroundings> Thinking<'_, S> {
    pub(super) fn keep_away(&mut self, work: &KeepAway, progress: &mut Progress) -> Option<Status> {
        let (from, least) = (self.place(work.from)?, self.length(&work.keep_away));
        let most = work.up_to.as_ref().map_or(least + Length::metres(3), |most| self.length(most)).max(least);
        let (apart, middle) = (self.at.distance(from), Length((least.0 + most.0) / 2));
        let is_in_sight = self.who(work.from).is_none_or(|id| self.is_in_sight(id));
        if apart > most || !is_in_sight {
            *progress = Progress::None;
            self.walk(from, if is_in_sight { middle } else { Length(0) });
        } else if apart < least
            || progress.bound().is_some_and(|refuge| self.at.distance(refuge) > Journey::ARRIVED)
                && apart < middle
        {
            self.retreat(from, (middle - apart).max(Length::metres(2)), progress);
        } else {
            *progress = Progress::None;
        }
        self.ask(Course::Stand);
        Some(Status::Running)
    }

    pub(super) fn flee(&mut self, work: &Flee, progress: &mut Progress) -> Option<Status> {
        let from = self.place(work.flee)?;
        if self.at.distance(from) >= self.length(&work.distance) {
            return Some(Status::Done);
        }
        self.retreat(from, FLIGHT, progress).map(|()| Status::Running)
    }

    /// Walks about `distance` further from a place. `None` if it is cornered.
    fn retreat(&mut self, from: Point, distance: Length, progress: &mut Progress) -> Option<()> {
        let (at, stride) = (self.at, self.stride());
        let gains =
            |refuge: Point| refuge.distance(from) > at.distance(from) + Length(at.distance(refuge).0 / 8);
        let refuge =
            progress.bound().filter(|&refuge| gains(refuge) && at.distance(refuge) > stride).or_else(|| {
                let away = Heading::between(from, at).unwrap_or(self.unit.view.motion.heading);
                let lengths = [distance, FLIGHT, Length(distance.0 / 2), Length::METRE];
                let mut refuges = lengths
                    .into_iter()
                    .flat_map(|length| FAN.map(|turn| at + away.turned(turn).step(length)));
                refuges.find(|&refuge| gains(refuge) && self.is_clear(at, refuge))
            });
        *progress = refuge.map_or(Progress::None, Progress::Bound);
        refuge.map(|goal| self.ask(Course::to(goal, Journey::ARRIVED)))
    }

    pub(super) fn hide(&mut self, work: &Hide, progress: &mut Progress) -> Option<Status> {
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
        let cover = progress.bound().filter(|&place| is_cover(place)).or_else(|| {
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
        })?;
        *progress = Progress::Bound(cover);
        self.ask(Course::to(cover, Journey::ARRIVED));
        Some(Status::Running)
    }
}
