//! The own unit, ahead of the server.
//!
//! No predicted state is kept. A prediction is the confirmed state with the unanswered intents replayed on
//! it, a few steps of one unit, so there is nothing to roll back and nothing that can go stale.

use crate::replica::between;
use madang_rules::{Moment, Tick};
use madang_sim::{Intent, Stage, Unit};
use std::time::Duration;

/// The own unit as the server had it after `tick`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Confirmed {
    pub tick: Tick,
    pub unit: Unit,
}

impl Confirmed {
    /// The unit after `tick`, or as confirmed if that is later. An overdue intent applies at once, which is
    /// the soonest that the server could.
    pub fn predict(self, stage: &Stage, tick: Tick, intents: impl Iterator<Item = (Tick, Intent)>) -> Unit {
        let (mut unit, mut intents) = (self.unit, intents.peekable());
        for now in (self.tick.0 + 1..=tick.0).map(Tick) {
            let due = std::iter::from_fn(|| intents.next_if(|&(due, _)| due <= now));
            unit.step(stage, now, due.map(|(_, intent)| intent));
        }
        unit
    }

    /// The predicted position at any moment, in metres.
    pub fn position(
        self,
        stage: &Stage,
        at: Moment,
        intents: impl Iterator<Item = (Tick, Intent)> + Clone,
    ) -> [f32; 2] {
        let after = |tick| self.predict(stage, tick, intents.clone()).view.motion.position;
        between(after(at.floor()), after(at.floor().next()), at.fraction())
    }
}

const HALF_LIFE: Duration = Duration::from_millis(60);
/// Gliding further than this would look worse than appearing there.
const SNAP_METRES: f32 = 4.0;

/// Hides a jump of the prediction as an offset that fades.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Smoothing {
    offset: [f32; 2],
    since: Duration,
}

impl Smoothing {
    pub fn apply(&self, now: Duration, [x, z]: [f32; 2]) -> [f32; 2] {
        let left = 0.5f32.powf(now.saturating_sub(self.since).div_duration_f32(HALF_LIFE));
        [x + self.offset[0] * left, z + self.offset[1] * left]
    }

    /// The prediction for `now` has jumped from `before` to `after`.
    pub fn absorb(&mut self, now: Duration, before: [f32; 2], after: [f32; 2]) {
        let shown = self.apply(now, before);
        let offset = [shown[0] - after[0], shown[1] - after[1]];
        *self = Self {
            offset: if offset[0].hypot(offset[1]) > SNAP_METRES { [0.0; 2] } else { offset },
            since: now,
        };
    }
}
