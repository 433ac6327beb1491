//! Behaviours that keep going, and remember one number between steps.

use super::geometry::{GRAIN, direction, wrap};
use super::{Steerer, Wish};
use glam::Vec2;

/// The fastest that a wanderer turns, in radians a second.
const WANDER_TURN_RATE: f32 = 1.0;

impl Steerer {
    /// Walks in smooth, aimless curves.
    ///
    /// `drift` is its state, and may start at zero: an angle whose sine says how hard it turns. That moves by
    /// `jitter` radians a second, times a fresh `random` number from -1 to 1.
    pub fn wander(&self, drift: &mut f32, jitter: f32, random: f32) -> Wish {
        let drifted = *drift + jitter * random * self.dt;
        if drifted.is_finite() {
            *drift = wrap(drifted);
        }
        let turn = WANDER_TURN_RATE * libm::sinf(*drift) * self.dt;
        Wish::going(direction(self.agent.facing() + turn) * self.top_speed())
    }

    /// Heads for the place `lead` metres further along a path. A long lead cuts corners; one shorter than its
    /// braking distance swings wide of them.
    ///
    /// `path` gives the place at a distance along it. If it gives its end for any distance beyond, the agent stops
    /// there. `progress` is how far the agent has come. It only grows, so a path may cross itself or loop.
    pub fn follow_path(&self, path: impl Fn(f32) -> Vec2, progress: &mut f32, lead: f32) -> Wish {
        // Any shorter lead would hold it below top speed.
        let stride = self.top_speed() * self.dt;
        let lead = lead.max(stride);
        *progress = (*progress + ground_gained(&path, *progress, lead, self.agent.position)).min(f32::MAX);

        let (walking, target) = (self.walking(), path(*progress + lead));
        let (way, distance) = (target - self.agent.position).normalize_and_length();
        // Only the path that carries on this way is room to brake in, so it slows for bends as well as for the end.
        let beyond = path(*progress + lead + stride + walking.skid(self.top_speed()));
        let room = distance + (beyond - target).dot(way).max(0.0);
        if room <= GRAIN {
            return Wish::STOP;
        }
        Wish::going(way * walking.rate_to_stop_in(room).min(walking.rate_to_reach(distance)))
    }
}

/// How far `position` lies along the stretch of `path` that starts at `progress` and is `lead` long.
fn ground_gained(path: impl Fn(f32) -> Vec2, progress: f32, lead: f32, position: Vec2) -> f32 {
    let start = path(progress);
    let (way, chord) = (path(progress + lead) - start).normalize_and_length();
    if chord > GRAIN {
        return (position - start).dot(way).max(0.0).min(chord);
    }
    // The stretch ends where it starts: either the path is over, or it doubles back and would trap the agent.
    let doubles_back = path(progress + lead / 2.0).distance(start) > GRAIN;
    if doubles_back { lead / 2.0 } else { 0.0 }
}
