//! The threat table: the enemies that a unit knows of.

use super::Mind;
use madang_rules::{Fixed, Point, Tick, UnitId, limits};
use smallvec::SmallVec;

/// The most shocks that a mind takes in between two thoughts. Further damage counts with the last.
const SHOCKS_MAX: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Foes {
    pub known: SmallVec<[Foe; 3]>,
    /// What others have done to it since it last thought.
    pub shocks: Vec<(UnitId, Shock)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Foe {
    pub id: UnitId,
    pub threat: Fixed,
    /// Where it was when it was last sensed.
    pub at: Point,
    pub sensed: Tick,
    pub is_seen: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shock {
    Hurt(Fixed),
    /// It healed one of the unit's enemies.
    Healed(Fixed),
    Provoked {
        amount: Fixed,
        taunts: bool,
    },
    /// An ally says that it is there.
    Told(Point),
}

impl Foes {
    pub fn get(&self, id: UnitId) -> Option<&Foe> {
        self.known.iter().find(|foe| foe.id == id)
    }

    pub fn has_news(&self) -> bool {
        !self.shocks.is_empty()
    }

    /// Notes that an enemy was `at` a place `when`, unless more recent word says otherwise.
    pub fn note(&mut self, id: UnitId, at: Point, when: Tick) -> &mut Foe {
        let index = self.known.iter().position(|foe| foe.id == id).unwrap_or_else(|| {
            let least = (0..self.known.len())
                .min_by_key(|&index| (self.known[index].threat, self.known[index].sensed));
            least
                .filter(|_| self.known.len() == limits::UNIT_FOES)
                .map(|least| self.known.swap_remove(least));
            self.known.push(Foe { id, threat: Fixed::ZERO, at, sensed: when, is_seen: false });
            self.known.len() - 1
        });
        let foe = &mut self.known[index];
        if when > foe.sensed {
            (foe.at, foe.sensed) = (at, when);
        }
        foe
    }
}

impl Mind {
    pub(crate) fn knows(&self, id: UnitId) -> bool {
        self.foes.get(id).is_some()
    }

    pub(crate) fn shock(&mut self, source: UnitId, shock: Shock) {
        let shocks = &mut self.foes.shocks;
        if self.behaviour.is_none() || self.is_resetting {
            return;
        }
        if shocks.len() < SHOCKS_MAX {
            shocks.push((source, shock));
        } else if let Shock::Hurt(more) = shock
            && let Some((_, Shock::Hurt(amount))) = shocks.iter_mut().rfind(|(earlier, _)| *earlier == source)
        {
            *amount = *amount + more;
        }
    }
}
