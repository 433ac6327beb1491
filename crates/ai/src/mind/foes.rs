//! The threat table: the enemies that a unit knows of.

use super::Mind;
use crate::squads::Sighting;
use madang_rules::{Fixed, Heading, Point, Tick, UnitId, limits};
use smallvec::SmallVec;

/// The most others that a mind takes note of between two thoughts, besides those who taunt it.
const SHOCKS_MAX: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Foes {
    pub known: SmallVec<[Foe; 3]>,
    /// What others have done to it since it last thought: of each, one of a sort.
    pub shocks: Vec<(UnitId, Shock)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Foe {
    pub id: UnitId,
    pub threat: Fixed,
    /// Where it last was, as far as is known, and how it faced.
    pub at: Point,
    pub heading: Heading,
    /// When there was last word of it.
    pub noted: Tick,
    pub contact: Contact,
    /// It has done damage, and has not been where it could be got at since.
    pub is_unanswered: bool,
}

/// How an enemy is sensed in this thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contact {
    Lost,
    /// Heard or smelled.
    Sensed,
    Seen,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shock {
    Hurt(Fixed),
    /// It healed one of the unit's enemies.
    Healed(Fixed),
    Provoked(Fixed),
    Taunted(Fixed),
    /// An ally says where it was, and when.
    Told(Point, Tick),
}

impl Foes {
    pub fn get(&self, id: UnitId) -> Option<&Foe> {
        self.known.iter().find(|foe| foe.id == id)
    }

    pub fn has_news(&self) -> bool {
        !self.shocks.is_empty()
    }

    /// Notes where an enemy was, unless more recent word says otherwise.
    pub fn note(&mut self, Sighting { enemy: id, at, when }: Sighting) -> &mut Foe {
        let index = self.known.iter().position(|foe| foe.id == id).unwrap_or_else(|| {
            let least = (0..self.known.len())
                .min_by_key(|&index| (self.known[index].threat, self.known[index].noted));
            least
                .filter(|_| self.known.len() == limits::UNIT_FOES)
                .map(|least| self.known.swap_remove(least));
            let (threat, heading, is_unanswered) = Default::default();
            self.known.push(Foe {
                id,
                threat,
                at,
                heading,
                noted: when,
                contact: Contact::Lost,
                is_unanswered,
            });
            self.known.len() - 1
        });
        let foe = &mut self.known[index];
        if when > foe.noted {
            (foe.at, foe.noted) = (at, when);
        }
        foe
    }
}

impl Foe {
    pub fn sighting(&self) -> Sighting {
        Sighting { enemy: self.id, at: self.at, when: self.noted }
    }
}

impl Shock {
    /// Both as one, if they are of a sort.
    fn and(self, later: Self) -> Option<Self> {
        Some(match (self, later) {
            (Self::Hurt(a), Self::Hurt(b)) => Self::Hurt(a + b),
            (Self::Healed(a), Self::Healed(b)) => Self::Healed(a + b),
            (Self::Provoked(a), Self::Provoked(b)) => Self::Provoked(a + b),
            (Self::Taunted(a), Self::Taunted(b)) => Self::Taunted(a + b),
            (Self::Told(_, a), Self::Told(_, b)) => {
                if a > b {
                    self
                } else {
                    later
                }
            }
            _ => return None,
        })
    }
}

impl Mind {
    pub(crate) fn knows(&self, id: UnitId) -> bool {
        self.fight.foes.get(id).is_some()
    }

    pub(crate) fn shock(&mut self, source: UnitId, shock: Shock) {
        let shocks = &mut self.fight.foes.shocks;
        if self.behaviour.is_none() || self.agenda.is_resetting {
            return;
        }
        let mut earlier = shocks.iter_mut().filter(|(other, _)| *other == source);
        let is_merged = earlier.any(|(_, earlier)| earlier.and(shock).map(|both| *earlier = both).is_some());
        if !is_merged && (shocks.len() < SHOCKS_MAX || matches!(shock, Shock::Taunted(_))) {
            shocks.push((source, shock));
        }
    }
}
