//! The units of a world, by id. Which id comes next depends on the present state alone, so a restored
//! world hands out the same ones.

use crate::Unit;
use madang_rules::UnitId;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Slot {
    generation: u32,
    unit: Option<Unit>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Units {
    slots: Vec<Slot>,
    /// Lowest first, which keeps ids short on the wire.
    free: BinaryHeap<Reverse<u16>>,
}

impl Units {
    pub const MAX: usize = u16::MAX as usize;

    pub fn from_slots(slots: Vec<Slot>) -> Option<Self> {
        let free = (0..=u16::MAX).zip(&slots).filter(|(_, slot)| slot.unit.is_none());
        let free = free.map(|(index, _)| Reverse(index)).collect();
        (slots.len() <= Self::MAX).then_some(Self { slots, free })
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn insert(&mut self, unit: Unit) -> Option<UnitId> {
        let index = match self.free.pop() {
            Some(Reverse(index)) => index,
            None if self.slots.len() == Self::MAX => return None,
            None => {
                self.slots.push(Slot::default());
                (self.slots.len() - 1) as u16
            }
        };
        let slot = &mut self.slots[usize::from(index)];
        slot.unit = Some(unit);
        Some(UnitId { index, generation: slot.generation })
    }

    pub fn remove(&mut self, id: UnitId) -> Option<Unit> {
        self.get(id)?;
        self.free.push(Reverse(id.index));
        let slot = &mut self.slots[usize::from(id.index)];
        slot.generation = slot.generation.wrapping_add(1);
        slot.unit.take()
    }

    pub fn get(&self, id: UnitId) -> Option<&Unit> {
        self.at(id.index).filter(|&(held, _)| held == id).map(|(_, unit)| unit)
    }

    pub fn get_mut(&mut self, id: UnitId) -> Option<&mut Unit> {
        self.slots
            .get_mut(usize::from(id.index))
            .filter(|slot| slot.generation == id.generation)?
            .unit
            .as_mut()
    }

    pub fn at(&self, index: u16) -> Option<(UnitId, &Unit)> {
        let slot = self.slots.get(usize::from(index))?;
        Some((UnitId { index, generation: slot.generation }, slot.unit.as_ref()?))
    }

    pub fn iter(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        (0..self.slots.len() as u16).filter_map(|index| self.at(index))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (UnitId, &mut Unit)> {
        self.slots.iter_mut().enumerate().filter_map(|(index, slot)| {
            Some((UnitId { index: index as u16, generation: slot.generation }, slot.unit.as_mut()?))
        })
    }
}
