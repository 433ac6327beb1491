//! What a bot of the crowd workload does.

use madang_rules::Heading;
use madang_sim::Intent;
use std::time::Duration;

/// Every 0.5 to 1.5 s it walks a new way, or one time in five stops; and every 1 to 3 s it attacks.
#[derive(Clone, Debug)]
pub struct Script {
    random: fastrand::Rng,
    heading: Heading,
    next_move: Duration,
    next_attack: Duration,
}

impl Script {
    /// A script that begins at `now`. Its first steps come at random times, so that bots do not act in step.
    pub fn new(seed: u64, now: Duration) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let [next_move, next_attack] =
            [1000, 2000].map(|most| now + Duration::from_millis(random.u64(..most)));
        Self { random, heading: Heading::SOUTH, next_move, next_attack }
    }

    /// The intents that have come due.
    pub fn intents(&mut self, now: Duration) -> impl Iterator<Item = Intent> + use<> {
        let walk = (now >= self.next_move).then(|| {
            self.next_move += Duration::from_millis(self.random.u64(500..1500));
            if self.random.u8(..5) == 0 {
                return Intent::Stop;
            }
            self.heading = Heading(self.random.u8(..));
            Intent::Walk(self.heading)
        });
        let attack = (now >= self.next_attack).then(|| {
            self.next_attack += Duration::from_millis(self.random.u64(1000..3000));
            Intent::Attack { aim: self.heading }
        });
        walk.into_iter().chain(attack)
    }
}
