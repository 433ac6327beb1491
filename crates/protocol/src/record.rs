//! The records of which frames and keyframes are made.

use crate::view::{put_carrier, put_view, take_carrier, take_view};
use crate::wire::{DecodeError, put, take};
use crate::{CarrierChange, Change, Lane, Legs, Slot};
use madang_nav::DoorId;
use madang_rules::{MessageKind, UnitId};
use madang_sim::{CarrierId, CarrierView, UnitView};
use std::borrow::Cow;

/// One fact about a channel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Record<'a> {
    /// Opens a frame: the records that follow are about this lane.
    Lane(Lane),
    /// A unit has made this channel its home. If the client knows the id, it is the same unit.
    Enter(Slot, UnitId, Cow<'a, UnitView>),
    /// The same for a missile or an area.
    Launch(Slot, CarrierId, CarrierView),
    /// What had the slot has left this channel, perhaps for another.
    Leave(Slot),
    /// The unit did something that was not expected.
    Change(Slot, Change),
    /// The missile or area did.
    Veer(Slot, CarrierChange),
    /// The unit's player sent one of the game's own messages.
    Said(Slot, MessageKind, &'a [u8]),
    /// Whether a door is closed.
    Door(DoorId, bool),
    /// The channel's [checksum](crate::Checksum), after the records before this one.
    Checksum(u32),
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
    pub const CAST: u32 = 6;
    pub const HIT: u32 = 7;
    pub const VITAL: u32 = 8;
    pub const SPEED: u32 = 9;
    pub const ACTIVITY: u32 = 10;
    /// With one leg.
    pub const GO: u32 = 11;
    pub const LAUNCH: u32 = 12;
    pub const STEER: u32 = 13;
    pub const HEALED: u32 = 14;
    /// One of the [`rare`](super::rare) operations follows, as a byte.
    pub const RARE: u32 = 15;
}

mod rare {
    pub const CHECKSUM: u8 = 0;
    pub const RUSH: u8 = 1;
    pub const MOTION: u8 = 2;
    pub const SHIELDED_HIT: u8 = 3;
    pub const COURSE: u8 = 4;
    pub const SAID: u8 = 5;
    pub const DOOR: u8 = 6;
    pub const FLOURISH: u8 = 7;
    pub const STATUS: u8 = 8;
    pub const BENT_LAUNCH: u8 = 9;
    /// A new way of several legs is this plus their count.
    pub const GO: u8 = 16;
}

fn key(op: u32, slot: Slot) -> u32 {
    u32::from(slot.0) << op::BITS | op
}

impl<'a> Record<'a> {
    /// Whether it tells of something that a keyframe after it would not show.
    #[inline]
    pub fn is_event(&self) -> bool {
        matches!(
            self,
            Self::Said(..) | Self::Change(_, Change::Hit { .. } | Change::Healed(_) | Change::Flourish(_))
        )
    }

    /// Appends the record to a frame.
    #[inline]
    pub fn encode(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Lane(lane) => put(out, key(op::LANE, Slot(lane.index() as u16))),
            Self::Enter(slot, id, ref view) => {
                put(out, (key(op::ENTER, slot), id));
                put_view(out, view);
            }
            Self::Launch(slot, id, ref view) => {
                match view.arc {
                    None => put(out, (key(op::LAUNCH, slot), id)),
                    Some(arc) => put(out, (key(op::RARE, slot), rare::BENT_LAUNCH, arc, id)),
                }
                put_carrier(out, view);
            }
            Self::Leave(slot) => put(out, key(op::LEAVE, slot)),
            Self::Change(slot, ref change) => encode_change(slot, change, out),
            Self::Veer(slot, CarrierChange::Steer(heading)) => put(out, (key(op::STEER, slot), heading)),
            Self::Veer(slot, CarrierChange::Course(position, heading, speed)) => {
                put(out, (key(op::RARE, slot), rare::COURSE, position, heading, speed))
            }
            Self::Said(slot, kind, payload) => put(out, (key(op::RARE, slot), rare::SAID, kind, payload)),
            Self::Door(door, closed) => put(out, (op::RARE, rare::DOOR, door, closed)),
            Self::Checksum(checksum) => put(out, (op::RARE, rare::CHECKSUM, checksum.to_le_bytes())),
        }
    }

    fn decode(bytes: &mut &'a [u8]) -> Result<Self, DecodeError> {
        let key: u32 = take(bytes)?;
        let slot = Slot((key >> op::BITS).try_into().map_err(|_| DecodeError::Malformed)?);
        let change = |change| Self::Change(slot, change);
        let hit =
            |(source, effect, amount), absorbed| change(Change::Hit { source, effect, amount, absorbed });
        Ok(match key % (1 << op::BITS) {
            op::LANE => Self::Lane(Lane::decode(slot.0)?),
            op::ENTER => Self::Enter(slot, take(bytes)?, Cow::Owned(take_view(bytes)?)),
            op::LEAVE => Self::Leave(slot),
            op::WALK => change(Change::Walk(take(bytes)?)),
            op::STOP => change(Change::Stop),
            op::FACE => change(Change::Face(take(bytes)?)),
            op::CAST => change(Change::Cast(take(bytes)?)),
            op::HIT => hit(take(bytes)?, 0),
            op::VITAL => change(Change::Vital(take(bytes)?)),
            op::SPEED => change(Change::Speed(take(bytes)?)),
            op::ACTIVITY => change(Change::Activity(take(bytes)?)),
            op::GO => change(Change::Go(Legs::take(bytes, 1)?)),
            op::LAUNCH => Self::Launch(slot, take(bytes)?, take_carrier(bytes, None)?),
            op::STEER => Self::Veer(slot, CarrierChange::Steer(take(bytes)?)),
            op::HEALED => change(Change::Healed(take(bytes)?)),
            _ => match take(bytes)? {
                rare::CHECKSUM => Self::Checksum(u32::from_le_bytes(take(bytes)?)),
                rare::RUSH => change(Change::Rush(take(bytes)?)),
                rare::MOTION => change(Change::Motion(take(bytes)?)),
                rare::SHIELDED_HIT => hit(take(bytes)?, take(bytes)?),
                rare::COURSE => {
                    Self::Veer(slot, CarrierChange::Course(take(bytes)?, take(bytes)?, take(bytes)?))
                }
                rare::SAID => Self::Said(slot, take(bytes)?, take(bytes)?),
                rare::FLOURISH => change(Change::Flourish(take(bytes)?)),
                rare::STATUS => change(Change::Status(take(bytes)?)),
                rare::BENT_LAUNCH => {
                    let (arc, id) = take(bytes)?;
                    Self::Launch(slot, id, take_carrier(bytes, Some(arc))?)
                }
                byte @ rare::GO.. => change(Change::Go(Legs::take(bytes, byte - rare::GO)?)),
                rare::DOOR => Self::Door(take(bytes)?, take(bytes)?),
                _ => return Err(DecodeError::Malformed),
            },
        })
    }
}

#[inline]
fn encode_change(slot: Slot, change: &Change, out: &mut Vec<u8>) {
    let key = |op| key(op, slot);
    match change {
        Change::Walk(heading) => put(out, (key(op::WALK), heading)),
        Change::Stop => put(out, key(op::STOP)),
        Change::Face(heading) => put(out, (key(op::FACE), heading)),
        Change::Go(legs) => {
            match legs.count() {
                1 => put(out, key(op::GO)),
                count => put(out, (key(op::RARE), rare::GO + count)),
            }
            legs.put(out);
        }
        Change::Speed(speed) => put(out, (key(op::SPEED), speed)),
        Change::Rush(rush) => put(out, (key(op::RARE), rare::RUSH, rush)),
        Change::Motion(motion) => put(out, (key(op::RARE), rare::MOTION, motion)),
        Change::Cast(skill) => put(out, (key(op::CAST), skill)),
        Change::Flourish(skill) => put(out, (key(op::RARE), rare::FLOURISH, skill)),
        Change::Activity(activity) => put(out, (key(op::ACTIVITY), activity)),
        Change::Hit { source, effect, amount, absorbed: 0 } => {
            put(out, (key(op::HIT), source, effect, amount))
        }
        Change::Hit { source, effect, amount, absorbed } => {
            put(out, (key(op::RARE), rare::SHIELDED_HIT, source, effect, amount, absorbed))
        }
        Change::Healed(amount) => put(out, (key(op::HEALED), amount)),
        Change::Vital(now) => put(out, (key(op::VITAL), now)),
        Change::Status(status) => put(out, (key(op::RARE), rare::STATUS, status)),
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
