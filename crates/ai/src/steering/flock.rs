//! Behaviours among neighbours: those of `others` whose centres are nearer than `within`.
//!
//! Each has no opinion without a neighbour, and expects `others` to leave out the agent itself. Each also expects
//! the neighbours to do their share: if all went the whole way in one step, they would swap places for ever.

use super::wish::Mean;
use super::{Agent, Steerer, Wish};
use glam::Vec2;

/// Cohesion asks for the speed that would reach the centre in this many seconds. So it is weak near the centre,
/// where separation has to win.
const GATHERING_TIME: f32 = 1.0;

impl Steerer {
    /// Moves away from the `others` that are nearer than `within`, heeding the nearest most. No opinion if none is.
    ///
    /// Agents in the very same place go the ways that they face, so those must differ for them to part.
    pub fn separate(&self, others: &[Agent], within: f32) -> Wish {
        let mut shift = Mean::default();
        shift.extend(self.neighbours(others, within).map(|other| {
            let intrusion = within - self.agent.position.distance(other.position);
            (self.agent.away_from(other.position) * intrusion / 2.0, intrusion)
        }));
        shift.get().map_or(Wish::NONE, |shift| Wish::going(self.velocity_to_shift(shift)))
    }

    /// Moves toward the centre of itself and the `others` that are nearer than `within`. No opinion if none is.
    pub fn cohere(&self, others: &[Agent], within: f32) -> Wish {
        let centre = self.group_mean(others, within, |member| member.position - self.agent.position);
        centre.map_or(Wish::NONE, |offset| {
            Wish::going(self.velocity_to_shift(offset).clamp_length_max(offset.length() / GATHERING_TIME))
        })
    }

    /// Takes the mean velocity of itself and the `others` that are nearer than `within`. No opinion if none is.
    pub fn match_velocity(&self, others: &[Agent], within: f32) -> Wish {
        let mean = self.group_mean(others, within, |member| member.velocity);
        mean.map_or(Wish::NONE, |velocity| Wish::going(velocity.clamp_length_max(self.top_speed())))
    }

    fn neighbours<'a>(&self, others: &'a [Agent], within: f32) -> impl Iterator<Item = &'a Agent> {
        let (here, within) = (self.agent.position, within.max(0.0));
        others.iter().filter(move |other| other.position.distance_squared(here) < within * within)
    }

    fn group_mean(&self, others: &[Agent], within: f32, of: impl Fn(&Agent) -> Vec2) -> Option<Vec2> {
        let (sum, members) = self
            .neighbours(others, within)
            .fold((of(&self.agent), 1.0), |(sum, members), other| (sum + of(other), members + 1.0));
        (members > 1.0).then(|| sum / members)
    }
}
