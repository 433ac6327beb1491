//! Getting within reach of a unit, and taking a place in the ring around it.

use super::course::Course;
use super::foes::Contact;
use super::tree::Status;
use super::walks::slack;
use super::{Mind, Thinking};
use crate::Surroundings;
use crate::rings::Claim;
use crate::surroundings::{sees, travel};
use madang_rules::task::Chase;
use madang_rules::*;
use madang_sim::Motion;

/// Those who fight from further off than this do not surround their victim.
const RING_MAX: Length = Length::metres(5);
/// A chaser joins the ring from this far outside.
const RING_APPROACH: Length = Length::metres(8);
/// One that stands this many 256ths of a turn from its place is there.
const RING_SLACK: u8 = 10;

/// Well within `reach`, so that a small step of the other does not undo it.
fn comfortably(reach: Length) -> Length {
    Length(reach.0 * 3 / 4)
}

impl<S: Surroundings> Thinking<'_, S> {
    pub(super) fn chase(&mut self, work: &Chase) -> Option<Status> {
        let stated = work.within.as_ref().map(|within| self.length(within));
        let Some(victim) = self.who(work.chase) else {
            let (place, reach) = (self.place(work.chase)?, self.reach().all);
            self.walk(place, stated.unwrap_or(reach));
            return Some(Status::Running);
        };
        let (motion, view) = (self.motion_of(victim)?, self.world.view(victim)?);
        let within = stated.unwrap_or(self.reach().all + self.rules.body(view.kind).radius);
        let has_line = match self.mind.fight.foes.get(victim).map(|foe| foe.contact) {
            Some(Contact::Seen) => true,
            Some(Contact::Lost) => false,
            Some(Contact::Sensed) | None => sees(self.world, self.at, view),
        };
        if !(work.surround
            && has_line
            && within <= RING_MAX
            && self.surround(victim, &motion, within).is_some())
        {
            self.close_in(&motion, within, has_line);
        }
        Some(Status::Running)
    }

    /// Where `motion` will be by the time that the unit has covered `distance`, or in a second.
    fn intercept(&mut self, motion: &Motion, distance: Length) -> Point {
        if !motion.is_moving() {
            return motion.position;
        }
        let (period, second) = (Mind::period(self.rules).0 as i32, i32::from(self.rules.tick_rate.0));
        let ticks = (distance.0.max(0) / self.stride().0.max(1) + 1).saturating_mul(period).min(second);
        let ahead = motion.position + travel(motion, ticks);
        if self.is_clear(motion.position, ahead) { ahead } else { motion.position }
    }

    fn close_in(&mut self, motion: &Motion, within: Length, has_line: bool) {
        let apart = self.at.distance(motion.position);
        let near_enough = if self.unit.view.motion.walking { comfortably(within) } else { within };
        if has_line && apart <= near_enough {
            return self.ask(Course::Stand);
        }
        let ahead = self.intercept(motion, apart - within);
        let short = ahead.toward(self.at, comfortably(within));
        let goal =
            if has_line && self.is_clear(self.at, short) { short } else { self.nearest_reachable(ahead) };
        self.ask(Course::to(goal, slack(apart - comfortably(within))));
    }

    /// `None` if it is too far off for a place.
    fn surround(&mut self, victim: UnitId, motion: &Motion, within: Length) -> Option<()> {
        let (grid, doors, body, apart) =
            (self.stage.grid(), self.world.doors(), self.body, self.at.distance(motion.position));
        let bearing = Heading::between(motion.position, self.at).unwrap_or(Heading(self.id.index as u8));
        let claim = Claim {
            id: self.id,
            bearing,
            radius: comfortably(within),
            width: Length(self.body.radius.0 * 5 / 2),
        };
        let has_room =
            |middle: Point, place: Point| grid.fits(place, body) && grid.sees(place, middle, doors);
        let ring = self.commons.rings.around(victim, self.id, apart <= within + RING_APPROACH)?;
        let place = ring
            .place(claim, motion.position, (self.now, self.rules), |place| has_room(motion.position, place));

        let is_near_enough = if self.unit.view.motion.walking {
            apart <= place.out
        } else {
            apart <= place.out + within - claim.radius
        };
        if is_near_enough
            && apart >= place.out - claim.radius
            && place.bearing.turn_to(bearing).unsigned_abs() <= RING_SLACK
        {
            self.ask(Course::Stand);
            return Some(());
        }
        let middle = self.intercept(motion, apart - within);
        let goal = middle + place.bearing.step(place.out);
        if has_room(middle, goal) && self.nearest_reachable(goal) == goal {
            self.ask(Course::to(goal, slack(self.at.distance(goal)).max(Length(within.0 / 6))));
        } else {
            self.close_in(motion, within + place.out - claim.radius, true);
        }
        Some(())
    }
}
