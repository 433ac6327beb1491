//! Behaviours that keep the wanted speed and turn aside no more than they must.

use super::geometry::{CLEARANCE, bearing, direction, turn_between};
use super::{Agent, Steerer, Wish};
use glam::Vec2;
use std::f32::consts::PI;

/// The angle between the courses that are tried. Coarse steps also keep a course the same for longer.
const NOTCH: f32 = PI / 12.0;

/// Two courses whose angle has a cosine above this go the same way: within about 45°.
const SAME_WAY: f32 = 0.7;

/// The courses to try on each side of the wanted one.
#[derive(Clone, Copy)]
struct Fan {
    /// How many notches it may turn.
    notches: u8,
    /// How many notches worse a turn to the left counts than the same turn to the right.
    right_bias: f32,
}

/// A wall may force a turn right round.
const PAST_WALLS: Fan = Fan { notches: 12, right_bias: 0.0 };
/// It is better to wait for units than to turn back. All keep right, or two that mirror each other would never pass.
const PAST_UNITS: Fan = Fan { notches: 7, right_bias: 1.5 };

impl Steerer {
    /// Turns the `wanted` velocity to the nearest course that is clear for `reach` metres, or stops if none is.
    /// No opinion if the way is free.
    ///
    /// `is_clear` says whether the body can walk straight between two places; it is asked at most 25 times. `reach`
    /// should cover a step and the room to turn or brake.
    pub fn avoid_walls(
        &self,
        wanted: Vec2,
        reach: f32,
        mut is_clear: impl FnMut(Vec2, Vec2) -> bool,
    ) -> Wish {
        let here = self.agent.position;
        let mut is_free = |velocity: Vec2| {
            // An accelerated agent slides sideways before it is on a new course.
            let course = velocity.normalize_or_zero();
            let skid = self.walking().skid(course.perp_dot(self.agent.velocity));
            is_clear(here, here + course.rotate(Vec2::new(reach, skid)))
        };
        if wanted == Vec2::ZERO || is_free(wanted) {
            Wish::NONE
        } else {
            self.veer(wanted, PAST_WALLS, is_free)
        }
    }

    /// Turns the `wanted` velocity to the nearest course that meets none of `others` within `horizon` seconds, or
    /// stops if all do. No opinion if no collision is coming, or if it means to stand.
    ///
    /// `horizon` should be no longer than the time left to the goal, or it shies from units that stand beyond.
    pub fn avoid_units(&self, wanted: Vec2, others: &[Agent], horizon: f32) -> Wish {
        let is_free = |velocity, margin| {
            others.iter().all(|other| self.time_to_meet(other, velocity, margin) >= horizon)
        };
        if wanted == Vec2::ZERO || is_free(wanted, 0.0) {
            return Wish::NONE;
        }
        self.veer(wanted, PAST_UNITS, |velocity| is_free(velocity, CLEARANCE))
    }

    /// Seconds until it comes within `margin` of `other`, if it takes `velocity` now.
    fn time_to_meet(&self, other: &Agent, velocity: Vec2, margin: f32) -> f32 {
        let offset = other.position - self.agent.position;
        let contact = self.agent.radius + other.radius + margin;
        let if_it_holds = time_to_contact(offset, velocity - other.velocity, contact);
        let course = self.agent.velocity.normalize_or_zero();
        if course == Vec2::ZERO || course.dot(other.velocity.normalize_or(course)) > SAME_WAY {
            return if_it_holds;
        }
        // Someone who meets or crosses us may make the same turn. Were that ignored, both would swerve, see the
        // way free, swerve back, and so on.
        let new_course = velocity.normalize_or_zero();
        let same_turn = Vec2::new(course.dot(new_course), course.perp_dot(new_course));
        if_it_holds.min(time_to_contact(offset, velocity - same_turn.rotate(other.velocity), contact))
    }

    /// The least turn of `wanted` that `is_free`. Changing sides costs twice the turn that it has already made, so
    /// that it sees a swerve through.
    fn veer(&self, wanted: Vec2, fan: Fan, mut is_free: impl FnMut(Vec2) -> bool) -> Wish {
        let swerve = turn_between(bearing(wanted), self.agent.facing()) / NOTCH;
        let commitment = if self.agent.velocity == Vec2::ZERO { 0.0 } else { 2.0 * swerve };
        let left_handicap = fan.right_bias + commitment;
        let (mut right, mut left) = (0, 0);
        for _ in 0..2 * fan.notches {
            let right_is_cheaper = f32::from(right) <= f32::from(left) + left_handicap;
            let notches = if left == fan.notches || (right < fan.notches && right_is_cheaper) {
                right += 1;
                f32::from(right)
            } else {
                left += 1;
                -f32::from(left)
            };
            let velocity = direction(notches * NOTCH).rotate(wanted);
            if is_free(velocity) {
                return Wish::going(velocity);
            }
        }
        Wish::STOP
    }
}

/// Seconds until a point with `velocity` is within `contact` of `offset`, or infinity. Bodies that already overlap
/// collide only if they press closer, so they are free to part.
fn time_to_contact(offset: Vec2, velocity: Vec2, contact: f32) -> f32 {
    let (closing, room) = (offset.dot(velocity), offset.length_squared() - contact * contact);
    let discriminant = closing * closing - velocity.length_squared() * room;
    if closing > 0.0 && discriminant > 0.0 {
        room.max(0.0) / (closing + discriminant.sqrt())
    } else {
        f32::INFINITY
    }
}
