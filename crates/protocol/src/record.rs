//! The records of which frames and keyframes are made.

use crate::Change;
use crate::wire::{DecodeError, put, require, take};
use madang_rules::{MessageKind, UnitId};
use madang_sim::UnitView;
use xxhash_rust::xxh3::xxh3_64;

/// Where a client keeps a channel. A channel has the same lane for every viewer, so its frames can name it in
/// one byte and still be encoded once; no viewer has two channels of the same lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane(u8);

impl Lane {
    /// How many lanes a client has.
    pub const COUNT: usize = 9;

    /// The lane of the sector in this column and row. Any 3 by 3 sectors have different lanes.
    pub fn of_sector(column: usize, row: usize) -> Self {
        Self((row % 3 * 3 + column % 3) as u8)
    }

    /// Below [`Self::COUNT`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn decode(index: u16) -> Result<Self, DecodeError> {
        require(usize::from(index) < Self::COUNT).map(|()| Self(index as u8))
    }
}

/// A unit's short name within its home channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub u16);

/// A digest of all the units in a channel, whatever their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum(pub u32);

impl Checksum {
    /// Counts one unit in.
    pub fn add(&mut self, slot: Slot, id: UnitId, view: &UnitView) {
        let mut room = [0; 64];
        let bytes = postcard::to_slice(&(slot.0, id, view), &mut room).expect("a view is under 64 bytes");
        self.0 = self.0.wrapping_add(xxh3_64(bytes) as u32);
    }
}

/// One fact about a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record<'a> {
    /// Opens a frame: the records that follow are about this lane.
    Lane(Lane),
    /// A unit has made this channel its home. If the client knows the id, it is the same unit.
    Enter(Slot, UnitId, UnitView),
    /// The unit has left this channel, perhaps for another.
    Leave(Slot),
    /// The unit did something that was not expected.
    Change(Slot, Change),
    /// The unit's player sent one of the game's own messages.
    Said(Slot, MessageKind, &'a [u8]),
    /// The channel's checksum, after the records before this one.
    Checksum(Checksum),
}

/// A record opens with one number that holds both its operation and its slot or lane.
mod op {
    pub const BITS: u32 = 4;
    pub const LANE: u32 = 0;
    pub const ENTER: u32 = 1;
    pub const LEAVE: u32 = 2;
    pub const WALK: u32 = 3;
    pub const STOP: u32 = 4;
    pub const FACE: u32 = 5;
    pub const SWING: u32 = 6;
    pub const HIT: u32 = 7;
    pub const HEALTH: u32 = 8;
    pub const WHOLE: u32 = 9;
    pub const SAID: u32 = 10;
    pub const CHECKSUM: u32 = 11;
}

impl<'a> Record<'a> {
    /// Appends the record to a frame.
    #[inline]
    pub fn encode(&self, out: &mut Vec<u8>) {
        let key = |op: u32, slot: Slot| u32::from(slot.0) << op::BITS | op;
        match *self {
            Self::Lane(lane) => put(out, key(op::LANE, Slot(lane.0.into()))),
            Self::Enter(slot, id, view) => put(out, (key(op::ENTER, slot), id, view)),
            Self::Leave(slot) => put(out, key(op::LEAVE, slot)),
            Self::Change(slot, change) => match change {
                Change::Walk(heading) => put(out, (key(op::WALK, slot), heading)),
                Change::Stop => put(out, key(op::STOP, slot)),
                Change::Face(heading) => put(out, (key(op::FACE, slot), heading)),
                Change::Swing => put(out, key(op::SWING, slot)),
                Change::Hit { source, damage } => put(out, (key(op::HIT, slot), source, damage)),
                Change::Health(health) => put(out, (key(op::HEALTH, slot), health)),
                Change::Whole(view) => put(out, (key(op::WHOLE, slot), view)),
            },
            Self::Said(slot, kind, payload) => put(out, (key(op::SAID, slot), kind, payload)),
            Self::Checksum(checksum) => put(out, (op::CHECKSUM, checksum.0.to_le_bytes())),
        }
    }

    fn decode(bytes: &mut &'a [u8]) -> Result<Self, DecodeError> {
        let key: u32 = take(bytes)?;
        let slot = Slot((key >> op::BITS).try_into().map_err(|_| DecodeError::Malformed)?);
        let change = |change| Self::Change(slot, change);
        Ok(match key % (1 << op::BITS) {
            op::LANE => Self::Lane(Lane::decode(slot.0)?),
            op::ENTER => Self::Enter(slot, take(bytes)?, take(bytes)?),
            op::LEAVE => Self::Leave(slot),
            op::WALK => change(Change::Walk(take(bytes)?)),
            op::STOP => change(Change::Stop),
            op::FACE => change(Change::Face(take(bytes)?)),
            op::SWING => change(Change::Swing),
            op::HIT => change(Change::Hit { source: take(bytes)?, damage: take(bytes)? }),
            op::HEALTH => change(Change::Health(take(bytes)?)),
            op::WHOLE => change(Change::Whole(take(bytes)?)),
            op::SAID => Self::Said(slot, take(bytes)?, take(bytes)?),
            op::CHECKSUM => Self::Checksum(Checksum(u32::from_le_bytes(take(bytes)?))),
            _ => return Err(DecodeError::Malformed),
        })
    }
}

/// Reads the records of a tick or a keyframe. It ends after the first error.
#[derive(Clone, Debug)]
pub struct Records<'a>(pub &'a [u8]);

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>, DecodeError>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.0.is_empty()).then(|| Record::decode(&mut self.0).inspect_err(|_| self.0 = &[]))
    }
}
