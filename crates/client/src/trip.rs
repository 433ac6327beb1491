//! Click to move. The client finds the path and sends its waypoints, so it is predicted like any other walking, and
//! costs the server no search.

use crate::Client;
use madang_ai::{Journey, Need};
use madang_nav::path::Planner;
use madang_rules::{Length, Point, Tick};
use madang_sim::{Intent, Motion};
use std::time::Duration;

#[derive(Debug)]
pub(crate) struct Trip {
    goal: Point,
    journey: Journey,
    /// The predicted tick on which it was last looked after. `None` until it sets off.
    tended: Option<Tick>,
}

impl Trip {
    pub fn afresh(self) -> Self {
        Self { journey: Journey::default(), tended: None, ..self }
    }
}

impl Client {
    /// Walks the shortest way to `goal`, or as near as can be, and finds another if a door closes. Death ends it, and so
    /// does a change of the [intended](Self::intend) course.
    pub fn go_to(&mut self, goal: Point) {
        self.trip = Some(Trip { goal, journey: Journey::default(), tended: None });
    }

    /// Stops, whether it walks by a key or for a click.
    pub fn halt(&mut self) {
        self.trip = None;
        self.intend(Intent::Stop);
    }

    /// Prepares the map for the player's unit. Otherwise the first click does, which takes up to 100 ms on a large map.
    pub fn prepare_paths(&mut self) {
        if let Some((known, seen)) = self.stage.as_ref().zip(self.unit().and_then(|unit| self.seen(unit))) {
            let (stage, kind) = (known.stage(), seen.view().kind);
            self.planner
                .get_or_insert_with(|| Planner::new(stage.grid()).into())
                .prepare(stage.rules().body(kind));
        }
    }

    pub(crate) fn travel(&mut self, now: Duration) -> Option<()> {
        let tended = self.trip.as_ref()?.tended;
        // Until the last way has been sent, the prediction does not show it.
        let is_told = tended.is_none() || !matches!(self.wishes.course, Some(Intent::Go(_)));
        let (tick, unit) = self.predicted(now).filter(|&(tick, _)| Some(tick) != tended && is_told)?;
        let (stage, mut trip) = (self.stage.as_ref()?.stage(), self.trip.take().filter(|_| unit.is_alive())?);
        let planner = self.planner.get_or_insert_with(|| Planner::new(stage.grid()).into());
        let (at, walker) = (unit.position(), (&unit.view.motion, stage.rules().body(unit.view.kind)));
        if planner.set_doors(self.replica.doors()) {
            trip.journey.review(planner, walker);
        }
        let goal = planner.nearest_reachable(walker.1, at, stage.clamp(trip.goal));
        let way = match trip.journey.head_for(planner, walker, goal, Length(0)) {
            Need::Way(way) => Some(way),
            Need::Path => trip.journey.take(planner.find(walker.1, at, goal), at),
            Need::Nothing => None,
        };
        way.inspect(|&way| self.wishes.note(Intent::Go(way)));
        // It ends only once the server has got there too, or a key that says "stop" would cut the last step off.
        let is_there =
            |motion: &Motion| motion.position.distance(goal) <= Journey::ARRIVED && !motion.walking;
        let has_arrived = is_there(&unit.view.motion)
            && self.seen(self.unit()?).is_none_or(|seen| is_there(&seen.view().motion));
        self.trip = (!has_arrived).then_some(Trip { tended: Some(tick), ..trip });
        Some(())
    }
}
