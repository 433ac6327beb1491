//! When each tick is due. Lateness does not add up: a late tick makes the next no later.

use madang_rules::{Moment, Tick, TickRate};
use std::time::{Duration, Instant, SystemTime};

/// A zone that is behind by up to this catches up. Beyond it, the schedule slips by all but half of this.
const CATCH_UP_MAX: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    rate: TickRate,
    /// `tick` was due at `instant`.
    tick: Tick,
    instant: Instant,
}

impl Schedule {
    pub fn new(rate: TickRate, tick: Tick, instant: Instant) -> Self {
        Self { rate, tick, instant }
    }

    pub fn due(&self, tick: Tick) -> Instant {
        self.instant + self.rate.duration(Moment::from(tick) - self.tick.into())
    }

    pub fn moment(&self, now: Instant) -> Moment {
        Moment::from(self.tick) + self.rate.moment(now.saturating_duration_since(self.instant))
    }

    /// When tick 0 was due, or would have been, since the Unix epoch.
    pub fn epoch(&self) -> Duration {
        let wall = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        wall.saturating_sub(self.instant.elapsed() + self.rate.duration(self.tick.into()))
    }

    /// Gives up time if `coming` is hopelessly late, and returns how much.
    pub fn slip(&mut self, coming: Tick, now: Instant) -> Option<Duration> {
        let late = now.saturating_duration_since(self.due(coming));
        let lost = (late > CATCH_UP_MAX).then(|| late - CATCH_UP_MAX / 2)?;
        self.instant += lost;
        Some(lost)
    }
}
