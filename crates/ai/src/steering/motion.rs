//! How a body moves within its limits. Only this file tells kinematic agents from accelerated ones.

use super::Wish;
use super::geometry::{bearing, capped, direction, turn_between, wrap};
use glam::Vec2;

/// A round body on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Agent {
    /// Its centre.
    pub position: Vec2,
    /// In metres a second.
    pub velocity: Vec2,
    /// The angle at which it looks. While it moves, its velocity decides that instead.
    pub orientation: f32,
    /// How fast it turns, in radians a second.
    pub rotation: f32,
    /// In metres.
    pub radius: f32,
}

impl Agent {
    /// The angle at which it walks, or else looks.
    pub(super) fn facing(&self) -> f32 {
        if self.velocity == Vec2::ZERO { wrap(self.orientation) } else { bearing(self.velocity) }
    }

    /// The unit vector away from `point`. From its own centre, that is straight ahead.
    pub(super) fn away_from(&self, point: Vec2) -> Vec2 {
        (self.position - point).try_normalize().unwrap_or_else(|| direction(self.facing()))
    }

    /// Where it will be in `seconds` if it keeps going.
    pub(super) fn position_in(&self, seconds: f32) -> Vec2 {
        self.position + self.velocity * seconds
    }
}

/// The most that an agent can do. `None` accelerations make it kinematic. A negative limit counts as zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// In metres a second.
    pub speed: f32,
    /// In radians a second. It may be infinite.
    pub turn_rate: f32,
    /// In metres a second squared, for speeding up, braking and cornering together.
    pub acceleration: Option<f32>,
    /// In radians a second squared.
    pub turn_acceleration: Option<f32>,
}

/// An agent about to decide how to move. Its methods are the behaviours.
#[derive(Clone, Copy, Debug)]
pub struct Steerer {
    /// Who steers.
    pub agent: Agent,
    /// What it can do.
    pub limits: Limits,
    /// Seconds until it decides again. It keeps one velocity for that long.
    pub dt: f32,
}

impl Steerer {
    /// The agent `dt` later, within its limits.
    ///
    /// With no opinion on velocity it comes to rest. It walks the way that it faces, so it turns toward where it
    /// goes, and the wish for rotation counts only while it stands.
    pub fn step(&self, wish: Wish) -> Agent {
        if self.dt <= 0.0 {
            return self.agent;
        }
        let wanted = wish.velocity.unwrap_or_default().clamp_length_max(self.top_speed());
        let (gap, most) = (wanted - self.agent.velocity, self.walking().change_per_step());
        let reachable =
            if gap.length() <= most { wanted } else { self.agent.velocity + gap.clamp_length_max(most) };

        let mut next = match reachable {
            Vec2::ZERO => self.stand(wish.rotation.unwrap_or_default()),
            _ => self.walk(reachable, wanted),
        };
        next.position = next.position_in(self.dt);
        let overflowed = !(next.position.is_finite() && next.orientation.is_finite());
        if overflowed { Agent { velocity: Vec2::ZERO, rotation: 0.0, ..self.agent } } else { next }
    }

    fn stand(&self, wanted_rotation: f32) -> Agent {
        let rotation = self.turning().approach(self.agent.rotation, wanted_rotation);
        let orientation = wrap(self.agent.facing() + rotation * self.dt);
        Agent { velocity: Vec2::ZERO, orientation, rotation, ..self.agent }
    }

    /// Takes `velocity`, which is a step toward `wanted`, as far as its turning allows.
    fn walk(&self, velocity: Vec2, wanted: Vec2) -> Agent {
        let (turning, facing, course) = (self.turning(), self.agent.facing(), bearing(velocity));
        let turn = turn_between(facing, course);
        let rotation = turning.approach(self.agent.rotation, turning.rate_to_stop_in(turn));
        let whole_turn = turn / self.dt;
        // Leftover spin never swings a walker past its course or away from it: it would weave.
        let share = rotation / whole_turn;
        if turn == 0.0 || share >= 1.0 {
            return Agent { velocity, orientation: course, rotation: whole_turn, ..self.agent };
        }
        let rotation = if share > 0.0 { rotation } else { 0.0 };
        let orientation = wrap(facing + rotation * self.dt);
        let ahead = direction(orientation);
        let speed = self.cornering_speed(ahead, wanted).min(velocity.dot(ahead)).max(0.0);
        Agent { velocity: ahead * speed, orientation, rotation, ..self.agent }
    }

    /// The speed at which to go `ahead` while still turning toward `wanted`. It falls to zero at 45° off course,
    /// as fast as the brakes allow. Falling to zero only at 90° would leave it circling a near goal.
    fn cornering_speed(&self, ahead: Vec2, wanted: Vec2) -> f32 {
        let cosine = wanted.normalize_or_zero().dot(ahead).max(0.0);
        let (grip, sideways) = (self.walking().change_per_step(), self.agent.velocity.perp_dot(ahead));
        let slowest = self.agent.velocity.dot(ahead) - (grip * grip - sideways * sideways).max(0.0).sqrt();
        (wanted.length() * (2.0 * cosine * cosine - 1.0)).max(slowest)
    }

    pub(super) fn top_speed(&self) -> f32 {
        self.limits.speed.max(0.0)
    }

    pub(super) fn walking(&self) -> Drive {
        Drive::new(self.limits.speed, self.limits.acceleration, self.dt)
    }

    pub(super) fn turning(&self) -> Drive {
        Drive::new(self.limits.turn_rate, self.limits.turn_acceleration, self.dt)
    }
}

/// The limits on one quantity, be it a distance or an angle. A kinematic drive has infinite acceleration.
#[derive(Clone, Copy)]
pub(super) struct Drive {
    top_rate: f32,
    acceleration: f32,
    dt: f32,
}

impl Drive {
    fn new(top_rate: f32, acceleration: Option<f32>, dt: f32) -> Self {
        Self {
            top_rate: top_rate.max(0.0),
            acceleration: acceleration.map_or(f32::INFINITY, |most| most.max(0.0)),
            dt: dt.max(f32::MIN_POSITIVE),
        }
    }

    fn change_per_step(self) -> f32 {
        self.acceleration * self.dt
    }

    /// The rate nearest to `wanted` that it can have after one step.
    fn approach(self, rate: f32, wanted: f32) -> f32 {
        let (wanted, most) = (capped(wanted, self.top_rate), self.change_per_step());
        if (wanted - rate).abs() <= most { wanted } else { rate + most.copysign(wanted - rate) }
    }

    /// The highest rate that covers no more than `gap` in one step.
    pub fn rate_to_reach(self, gap: f32) -> f32 {
        capped(gap / self.dt, self.top_rate)
    }

    /// The highest rate from which it can brake to rest within `gap`.
    ///
    /// The textbook's `sqrt(2 a gap)` overshoots when steps are long. Here rates of `r, r - c, …, r - n c`, each
    /// kept for a step, add up to the gap exactly.
    pub fn rate_to_stop_in(self, gap: f32) -> f32 {
        let (at_once, change) = (gap.abs() / self.dt, self.change_per_step());
        if at_once <= change {
            return self.rate_to_reach(gap);
        }
        if change == 0.0 {
            return 0.0;
        }
        let braking_steps = ((0.25 + 2.0 * at_once / change).sqrt() - 0.5).floor();
        (at_once / (braking_steps + 1.0) + change * braking_steps / 2.0).min(self.top_rate).copysign(gap)
    }

    /// About how far it slides while it brakes from `rate`, if it can brake at all.
    pub fn skid(self, rate: f32) -> f32 {
        if self.acceleration > 0.0 { rate * rate.abs() / (2.0 * self.acceleration) } else { 0.0 }
    }
}
