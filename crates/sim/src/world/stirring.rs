//! Which units a tick must look at. The others are at rest, and cost it nothing.
//!
//! To look at a unit at rest would change nothing. So none of this is saved: a restored world starts with every
//! unit stirring, and goes on just as the original does.

use super::indexes::Indexes;
use super::slots::Slots;
use super::state::{Entry, unit_id};
use super::sweep::concerns_sweep;
use crate::Unit;
use madang_rules::{Tick, Ticks, UnitId};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub(crate) struct Stirring {
    units: Indexes,
    /// Those, and the units at rest that a sweep must look at all the same.
    swept: Indexes,
    /// By index: for how many ticks each has done nothing.
    idle: Vec<u16>,
    /// When units at rest have something to do again.
    alarms: BTreeSet<(Tick, u16)>,
}

impl Stirring {
    /// Call it before anything changes the unit, while its `wake` is still the one that it came to rest with.
    #[inline]
    pub fn stir(&mut self, index: u16, wake: Tick) {
        self.idle.resize(self.idle.len().max(usize::from(index) + 1), 0);
        self.idle[usize::from(index)] = 0;
        if self.units.insert(index) {
            self.swept.insert(index);
            self.alarms.remove(&(wake, index));
        }
    }

    /// For a unit that is no more.
    pub fn forget(&mut self, index: u16, wake: Tick) {
        self.units.remove(index);
        self.swept.remove(index);
        self.alarms.remove(&(wake, index));
    }

    /// Visits, in order, each unit that stirs or is due on the tick `next`. One that has done nothing for longer than
    /// `patience` then comes to rest.
    #[inline]
    pub fn visit(
        &mut self,
        all: &mut Slots<Entry>,
        (next, patience): (Tick, Ticks),
        mut visit: impl FnMut(UnitId, &mut Unit),
    ) {
        while let Some((wake, index)) = self.alarms.first().copied().filter(|&(wake, _)| wake <= next) {
            self.alarms.pop_first();
            self.stir(index, wake);
        }
        let Self { units, swept, idle, alarms } = self;
        units.retain(|index| {
            let Some((key, Entry { unit, .. })) = all.at_mut(index) else { return false };
            let is_busy = unit.view.motion.is_moving() || unit.view.activity.is_some() || unit.wake <= next;
            visit(unit_id(key), unit);
            let idle = &mut idle[usize::from(index)];
            *idle = if is_busy { 0 } else { *idle + 1 };
            let rests = u32::from(*idle) > patience.0;
            if rests {
                alarms.extend((unit.wake != Tick::NEVER).then_some((unit.wake, index)));
                if !concerns_sweep(unit_id(key), unit) {
                    swept.remove(index);
                }
            }
            !rests
        });
    }

    #[inline]
    pub fn units(&self) -> impl Iterator<Item = u16> {
        self.units.iter()
    }

    pub fn swept(&self) -> impl Iterator<Item = u16> {
        self.swept.iter()
    }
}
