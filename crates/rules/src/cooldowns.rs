//! How often a player may say each of a game's own messages. Client and server both keep count.

use crate::{MessageKind, Tick, Ticks};

/// When each message may next be said.
#[derive(Clone, Debug, Default)]
pub struct MessageCooldowns(Vec<Tick>);

impl MessageCooldowns {
    /// Starts the message's cooldown and returns true, unless it is running.
    pub fn start(&mut self, kind: MessageKind, now: Tick, cooldown: Ticks) -> bool {
        let index = usize::from(kind.0);
        self.0.resize(self.0.len().max(index + 1), Tick(0));
        let ready = now >= self.0[index];
        if ready {
            self.0[index] = now + cooldown;
        }
        ready
    }
}
