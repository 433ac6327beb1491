//! A buff that a unit has.

use crate::run::Cast;
use madang_rules::{BuffId, Fixed, StatId, Tick, UnitId};
use serde::{Deserialize, Serialize};

/// One copy of a buff. Its numbers were worked out when it was applied, so its bearer needs no other unit to
/// know what it does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeldBuff {
    /// Its definition.
    pub buff: BuffId,
    /// At least 1.
    pub stacks: u16,
    /// When it expires, if ever.
    pub until: Option<Tick>,
    /// What it can still absorb.
    pub shield: Fixed,
    /// Tells it from the unit's other buffs, past and present.
    pub(crate) serial: u32,
    pub(crate) cast: Cast,
    pub(crate) depth: u8,
    pub(crate) next_tick: Option<Tick>,
    pub(crate) ticks: u16,
    pub(crate) next_aura: Option<Tick>,
    pub(crate) slow: Fixed,
    pub(crate) modifications: Vec<Modification>,
}

/// A [`Modifier`](madang_rules::Modifier), for one stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Modification {
    pub stat: StatId,
    pub add: Fixed,
    pub percent: Fixed,
    pub times: Fixed,
}

impl HeldBuff {
    /// Who applied it last. A client finds [`UnitId::NOBODY`] here if that unit was hidden from it.
    pub fn caster(&self) -> UnitId {
        self.cast.caster
    }

    /// When it next has something to do.
    pub(crate) fn due(&self) -> Option<Tick> {
        [self.until, self.next_tick, self.next_aura].into_iter().flatten().min()
    }
}
