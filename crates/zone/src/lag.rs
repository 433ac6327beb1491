//! How far back a player's hits may be judged.

use madang_rules::Ticks;

/// Jitter, and where within a tick an input falls.
const LEEWAY: u8 = 2;

/// A link's round trip plus its view delay, as its latest inputs and heartbeats measure it.
///
/// A client says which tick it was viewing, and could name an old one for just the shot that needs it. So no input
/// gets much more than the least of the recent ones. One that always lies is only a player with a slower link, and
/// the world caps that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lag([u8; 8]);

impl Default for Lag {
    fn default() -> Self {
        Self([u8::MAX; _])
    }
}

impl Lag {
    /// Notes what an input claims, and returns what it is granted.
    pub fn grant(&mut self, claimed: Ticks) -> Ticks {
        let claimed = claimed.0.try_into().unwrap_or(u8::MAX);
        self.0.rotate_right(1);
        self.0[0] = claimed;
        Ticks(claimed.min(self.0.into_iter().min().unwrap_or(0).saturating_add(LEEWAY)).into())
    }
}
