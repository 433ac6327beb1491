//! Skills, buffs and their prediction, where a game's own tests cannot reach: liars, bytes, reloads and random rules.

mod dice;
mod random;

use std::time::Duration;

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}
