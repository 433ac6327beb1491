//! Which doors are closed. Where they stand is the grid's business.

use serde::{Deserialize, Serialize};

/// A door of a grid, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DoorId(pub u16);

/// The state of every door at one moment. By default all are open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Doors {
    /// One bit a door. With a fixed size, each state has one form and every form is valid.
    closed: [u64; Self::MAX / 64],
}

impl Doors {
    /// The most doors on a map.
    pub const MAX: usize = 1024;

    /// Every door open.
    pub const OPEN: Self = Self { closed: [0; _] };

    /// Whether `door` is closed. One past the limit never is.
    pub fn is_closed(&self, DoorId(door): DoorId) -> bool {
        self.closed.get(usize::from(door / 64)).is_some_and(|word| word >> (door % 64) & 1 == 1)
    }

    /// Closes or opens `door`. One past the limit stays open.
    pub fn set_closed(&mut self, DoorId(door): DoorId, closed: bool) {
        if let Some(word) = self.closed.get_mut(usize::from(door / 64)) {
            *word = *word & !(1 << (door % 64)) | u64::from(closed) << (door % 64);
        }
    }
}
