//! Things by index and generation. Which index comes next depends on the present state alone, so a restored
//! world hands out the same ones.

use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// An index and its generation.
pub(crate) type Key = (u16, u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)] // The generation shares a cache line with the start of the value.
struct Slot<T> {
    generation: u32,
    value: Option<T>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slots<T> {
    slots: Vec<Slot<T>>,
    /// Lowest first, which keeps ids short on the wire.
    #[serde(skip)]
    free: BinaryHeap<Reverse<u16>>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: BinaryHeap::new() }
    }
}

impl<T> Slots<T> {
    pub const MAX: usize = u16::MAX as usize;

    /// Finds the free indexes again after loading. `None` if there are too many.
    pub fn reindex(&mut self) -> Option<()> {
        let free = (0..=u16::MAX).zip(&self.slots).filter(|(_, slot)| slot.value.is_none());
        self.free = free.map(|(index, _)| Reverse(index)).collect();
        (self.slots.len() <= Self::MAX).then_some(())
    }

    /// One more than the highest index ever used.
    pub fn end(&self) -> usize {
        self.slots.len()
    }

    pub fn insert(&mut self, value: T) -> Option<Key> {
        let index = match self.free.pop() {
            Some(Reverse(index)) => index,
            None if self.slots.len() == Self::MAX => return None,
            None => {
                self.slots.push(Slot { generation: 0, value: None });
                (self.slots.len() - 1) as u16
            }
        };
        let slot = &mut self.slots[usize::from(index)];
        slot.value = Some(value);
        Some((index, slot.generation))
    }

    pub fn remove(&mut self, key: Key) -> Option<T> {
        let value = self.lend(key)?;
        self.release(key);
        Some(value)
    }

    /// Takes a value out and keeps its index, until it is [put back](Self::put_back) or [released](Self::release).
    pub fn lend(&mut self, (index, generation): Key) -> Option<T> {
        self.slots.get_mut(usize::from(index)).filter(|slot| slot.generation == generation)?.value.take()
    }

    pub fn put_back(&mut self, (index, _): Key, value: T) {
        self.slots[usize::from(index)].value = Some(value);
    }

    pub fn release(&mut self, (index, generation): Key) {
        self.slots[usize::from(index)].generation = generation.wrapping_add(1);
        self.free.push(Reverse(index));
    }

    #[inline]
    pub fn get(&self, (index, generation): Key) -> Option<&T> {
        self.slots.get(usize::from(index)).filter(|slot| slot.generation == generation)?.value.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, (index, generation): Key) -> Option<&mut T> {
        self.slots.get_mut(usize::from(index)).filter(|slot| slot.generation == generation)?.value.as_mut()
    }

    #[inline]
    pub fn at(&self, index: u16) -> Option<(Key, &T)> {
        let slot = self.slots.get(usize::from(index))?;
        Some(((index, slot.generation), slot.value.as_ref()?))
    }

    #[inline]
    pub fn at_mut(&mut self, index: u16) -> Option<(Key, &mut T)> {
        let slot = self.slots.get_mut(usize::from(index))?;
        Some(((index, slot.generation), slot.value.as_mut()?))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        (0..).zip(&self.slots).filter_map(|(index, slot): (u32, _)| {
            Some(((index as u16, slot.generation), slot.value.as_ref()?))
        })
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Key, &mut T)> {
        (0..).zip(&mut self.slots).filter_map(|(index, slot): (u32, _)| {
            Some(((index as u16, slot.generation), slot.value.as_mut()?))
        })
    }
}
