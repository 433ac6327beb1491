//! How far back a player's hits may be judged.

use madang_rules::{Tick, Ticks};

/// Jitter, and where within a tick an input falls.
const LEEWAY: u32 = 2;

/// A link's round trip plus its view delay, as its latest inputs and heartbeats measure it.
///
/// A client says which tick it was viewing, and could name an old one for just the shot that needs it. So no input
/// gets much more than the least of the last few seconds. One that always lies is only a player with a slower link, and
/// the world caps that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lag {
    /// The least claim of the period before, and of the one that began at `since`.
    least: [Ticks; 2],
    since: Tick,
}

impl Lag {
    pub fn new(now: Tick) -> Self {
        Self { least: [Ticks(u32::MAX); 2], since: now }
    }

    /// Notes what an input claims, and returns what it is granted.
    pub fn grant(&mut self, claimed: Ticks, now: Tick, period: Ticks) -> Ticks {
        if now.since(self.since) >= period {
            *self = Self { least: [self.least[1], claimed], since: now };
        }
        self.least[1] = self.least[1].min(claimed);
        claimed.min(Ticks(self.least[0].min(self.least[1]).0.saturating_add(LEEWAY)))
    }
}
