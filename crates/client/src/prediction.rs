//! The own unit, ahead of the server.
//!
//! No predicted state is kept. A prediction is the confirmed state with the unanswered intents replayed on
//! it, a few steps of one unit, so there is nothing to roll back and nothing that can go stale.

use crate::seen::between;
use madang_nav::Doors;
use madang_rules::{Moment, Tick, UnitId};
use madang_sim::{CarrierView, Intent, Stage, Unit};
use std::time::Duration;

/// The own unit as the server had it after `tick`, and the doors then.
#[derive(Clone, Debug)]
pub(crate) struct Confirmed {
    pub id: UnitId,
    pub tick: Tick,
    pub unit: Unit,
    pub doors: Doors,
}

impl Confirmed {
    /// The unit after `tick`, or as confirmed if that is later, with the tick that it is after. An overdue intent
    /// applies at once, which is the soonest that the server could. `each` sees every tick on the way, with what the
    /// unit launched on it.
    pub fn predict(
        &self,
        stage: &Stage,
        tick: Tick,
        intents: impl Iterator<Item = (Intent, Moment)>,
        mut each: impl FnMut(Tick, &Unit, &[CarrierView]),
    ) -> (Tick, Unit) {
        let (mut unit, mut intents, mut launched) = (self.unit.clone(), intents.peekable(), Vec::new());
        for now in (self.tick.0 + 1..=tick.0).map(Tick) {
            let due = std::iter::from_fn(|| intents.next_if(|(_, stamp)| stamp.floor() < now));
            unit.foresee(stage, &self.doors, (self.id, now), due, &mut launched);
            each(now, &unit, &launched);
            launched.clear();
        }
        (tick.max(self.tick), unit)
    }

    /// The predicted position at any moment, in metres.
    pub fn position(
        &self,
        stage: &Stage,
        at: Moment,
        intents: impl Iterator<Item = (Intent, Moment)>,
    ) -> [f32; 2] {
        let mut from = self.unit.position();
        let (_, after) = self.predict(stage, at.floor().next(), intents, |tick, unit, _| {
            from = if tick <= at.floor() { unit.position() } else { from };
        });
        between(from, after.position(), at.fraction())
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
