//! How a viewer and a channel name each other and what is in them.

use crate::wire::{DecodeError, require};

/// Where a client keeps a channel. A channel has the same lane for every viewer, so its frames can name it in
/// a byte or two and still be encoded once; no viewer has two channels of the same lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane(u8);

const SECTORS: u8 = 9;

impl Lane {
    /// How many lanes a client has.
    pub const COUNT: usize = Self::ZONE.0 as usize + 1;

    /// What all the zone's players are told: the doors.
    pub const ZONE: Self = Self(2 * SECTORS);

    /// The lane of the sector in this column and row. Any 3 by 3 sectors have different lanes.
    pub fn of_sector(column: usize, row: usize) -> Self {
        Self((row % 3 * 3 + column % 3) as u8)
    }

    /// For a sector's lane, the lane of what the viewer's own side hides there.
    pub fn hidden(self) -> Option<Self> {
        (self.0 < SECTORS).then(|| Self(self.0 + SECTORS))
    }

    /// Below [`Self::COUNT`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn decode(index: u16) -> Result<Self, DecodeError> {
        require(usize::from(index) < Self::COUNT).map(|()| Self(index as u8))
    }
}

/// The short name of a unit, missile or area within its home channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub u16);
