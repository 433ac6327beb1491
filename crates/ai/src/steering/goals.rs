//! Behaviours toward or away from one thing.

use super::geometry::{GRAIN, bearing, turn_between};
use super::{Agent, Steerer, Wish};
use glam::Vec2;

impl Steerer {
    /// Heads for `to` at top speed, without braking, but asks for no step that would pass it.
    pub fn seek(&self, to: Vec2) -> Wish {
        let (way, distance) = (to - self.agent.position).normalize_and_length();
        Wish::going(way * self.walking().rate_to_reach(distance))
    }

    /// Runs straight away from `from`. No opinion beyond `within`.
    pub fn flee(&self, from: Vec2, within: f32) -> Wish {
        if self.agent.position.distance(from) > within { Wish::NONE } else { self.run_from(from) }
    }

    /// Heads for `at` as fast as still lets it stop there. Wants to stop once `within` that distance.
    pub fn arrive(&self, at: Vec2, within: f32) -> Wish {
        let offset = at - self.agent.position;
        if offset.length() <= within.max(GRAIN) {
            Wish::STOP
        } else {
            Wish::going(self.velocity_to_shift(offset))
        }
    }

    /// Turns the short way to `orientation`, as fast as still lets it stop there.
    pub fn align(&self, orientation: f32) -> Wish {
        Wish::turning(self.turning().rate_to_stop_in(turn_between(self.agent.facing(), orientation)))
    }

    /// Turns to look at `point`. No opinion if it stands on it.
    pub fn face(&self, point: Vec2) -> Wish {
        let offset = point - self.agent.position;
        if offset.length() <= GRAIN { Wish::NONE } else { self.align(bearing(offset)) }
    }

    /// Seeks the place where it can meet `quarry`, looking at most `foresight` seconds ahead.
    pub fn pursue(&self, quarry: &Agent, foresight: f32) -> Wish {
        let offset = quarry.position - self.agent.position;
        let meeting = time_to_intercept(offset, quarry.velocity, self.top_speed());
        self.seek(quarry.position_in(meeting.min(foresight).max(0.0)))
    }

    /// Flees from where `hunter` will be in at most `foresight` seconds. No opinion while it is beyond `within`.
    pub fn evade(&self, hunter: &Agent, foresight: f32, within: f32) -> Wish {
        let distance = self.agent.position.distance(hunter.position);
        if distance > within {
            return Wish::NONE;
        }
        // Looking further than the soonest meeting could put the hunter on the far side, and send us toward it.
        let soonest = distance / (hunter.velocity.length() + self.top_speed());
        self.run_from(hunter.position_in(soonest.min(foresight).max(0.0)))
    }

    /// The highest velocity that lets it move by `offset` and stop.
    pub(super) fn velocity_to_shift(&self, offset: Vec2) -> Vec2 {
        let (way, distance) = offset.normalize_and_length();
        way * self.walking().rate_to_stop_in(distance)
    }

    fn run_from(&self, point: Vec2) -> Wish {
        Wish::going(self.agent.away_from(point) * self.top_speed())
    }
}

/// The first `t` at which `|offset + velocity t| = speed t`. Infinite if the quarry cannot be caught.
fn time_to_intercept(offset: Vec2, velocity: Vec2, speed: f32) -> f32 {
    let (receding, distance_squared) = (offset.dot(velocity), offset.length_squared());
    if distance_squared == 0.0 {
        return 0.0;
    }
    // This form of the root also holds when the speeds are equal.
    let discriminant = receding * receding + (speed * speed - velocity.length_squared()) * distance_squared;
    let closing = discriminant.sqrt() - receding;
    if closing > 0.0 { distance_squared / closing } else { f32::INFINITY }
}
