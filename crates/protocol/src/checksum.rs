//! Letting a client notice that its view has drifted.

use crate::Slot;
use crate::wire::put;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

/// A digest of all that is in a channel, whatever its order.
#[derive(Clone, Debug, Default)]
pub struct Checksum {
    sum: u32,
    room: Vec<u8>,
}

impl Checksum {
    /// Counts in one unit, missile or area, by its id and its view.
    pub fn add(&mut self, slot: Slot, id: impl Serialize, view: &impl Serialize) {
        self.room.clear();
        put(&mut self.room, (slot.0, id, view));
        self.sum = self.sum.wrapping_add(xxh3_64(&self.room) as u32);
    }

    /// The digest of what was counted since the last call.
    pub fn finish(&mut self) -> u32 {
        std::mem::take(&mut self.sum)
    }
}
