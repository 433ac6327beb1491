//! One channel: who is in it, and this tick's records about them.

use madang_protocol::{Lane, Record, Slot};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A unit, or a missile or an area, by its index in the world.
#[derive(Clone, Copy, Debug)]
pub(super) enum Member {
    Unit(u16),
    Carrier(u16),
}

#[derive(Debug)]
pub(super) struct Channel {
    pub lane: Lane,
    /// This tick's records.
    pub frame: Vec<u8>,
    /// If not, whoever gets this tick's frame gets a keyframe too, and reads only its events.
    pub is_viewed: bool,
    /// By slot.
    members: Vec<Option<Member>>,
    /// Lowest first, since low slots take fewer bytes.
    free: BinaryHeap<Reverse<Slot>>,
}

impl Channel {
    pub fn new(lane: Lane) -> Self {
        Self { lane, frame: Vec::new(), is_viewed: true, members: Vec::new(), free: BinaryHeap::new() }
    }

    #[inline]
    pub fn write(&mut self, record: Record) {
        if !self.is_viewed && !record.is_event() {
            return;
        }
        if self.frame.is_empty() {
            Record::Lane(self.lane).encode(&mut self.frame);
        }
        record.encode(&mut self.frame);
    }

    /// Gives `member` a slot, and writes the record that `announce` makes of it.
    pub fn enter<'a>(&mut self, member: Member, announce: impl FnOnce(Slot) -> Record<'a>) -> Slot {
        let Reverse(slot) = self.free.pop().unwrap_or_else(|| {
            self.members.push(None);
            Reverse(Slot((self.members.len() - 1) as u16))
        });
        self.members[usize::from(slot.0)] = Some(member);
        self.write(announce(slot));
        slot
    }

    pub fn leave(&mut self, slot: Slot) {
        self.members[usize::from(slot.0)] = None;
        self.free.push(Reverse(slot));
        self.write(Record::Leave(slot));
    }

    pub fn members(&self) -> impl Iterator<Item = (Slot, Member)> {
        self.members.iter().enumerate().filter_map(|(slot, member)| Some((Slot(slot as u16), (*member)?)))
    }

    pub fn is_empty(&self) -> bool {
        self.free.len() == self.members.len()
    }
}
