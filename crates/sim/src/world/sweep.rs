//! Forgetting what nothing refers to any more: units that are gone, and the variables of finished casts.

use super::State;
use super::state::{CastKey, Entry, key};
use crate::Unit;
use crate::run::Cast;
use crate::unit::Existence;
use madang_rules::{Tick, UnitId};

/// Looking now and then costs less than counting references on every buff, timer and missile.
const TICKS_BETWEEN: u64 = 64;

/// Whether a sweep may take something from the unit, or must keep something of another's for it.
pub(super) fn concerns_sweep(id: UnitId, unit: &Unit) -> bool {
    is_suspect(unit) || held_casts(id, unit).any(|(caster, _)| caster != id)
}

fn is_suspect(unit: &Unit) -> bool {
    unit.existence == Existence::Gone || !unit.memories.is_empty()
}

fn key_of(cast: Cast) -> CastKey {
    (cast.caster, cast.key())
}

/// The casts, its own or others', of which something in the unit may yet run.
fn held_casts(id: UnitId, unit: &Unit) -> impl Iterator<Item = CastKey> {
    let timers = unit.timers.iter().chain(unit.landing.as_deref()).map(|timer| key_of(timer.scope.cast));
    let buffs = unit.buffs.iter().map(|held| held.cast).chain([Cast::innate(id)]).map(key_of);
    let casting = unit.casting.map(|casting| (casting.skill, casting.began));
    let combos = unit.skills.iter().filter(|slot| slot.window().is_some());
    let presses = combos.filter_map(|slot| Some((slot.skill, slot.combo?.began))).chain(casting);
    let in_play = buffs.chain(presses.map(move |(skill, began)| (id, (Some(skill), began))));
    timers.chain(in_play.take_while(|_| unit.existence != Existence::Gone))
}

impl State {
    pub(super) fn sweep_if_due(&mut self) {
        if !self.tick.0.is_multiple_of(TICKS_BETWEEN) {
            return;
        }
        let suspects = Vec::from_iter(self.swept().filter(|(_, unit)| is_suspect(unit)).map(|(id, _)| id));
        if suspects.is_empty() && self.given.is_empty() {
            return;
        }
        let live = self.live_casts();
        let is_live = |cast: &CastKey| live.binary_search(cast).is_ok();
        self.given.retain(|cast @ &(caster, _), _| {
            let holds = |entry: &Entry| held_casts(caster, &entry.unit).any(|own| own == *cast);
            is_live(cast) || self.units.get(key(caster)).is_some_and(holds)
        });
        for id in suspects {
            let Some(entry) = self.entry(id) else { continue };
            let is_kept = |cast: (_, Tick)| cast.1 == Tick(0) || is_live(&(id, cast));
            let is_caster = live
                .get(live.partition_point(|&(caster, _)| caster < id))
                .is_some_and(|&(caster, _)| caster == id);
            // An index is not reused before an outcome has told of its unit's leaving.
            if entry.unit.existence == Existence::Gone && !is_caster && entry.left.next() < self.tick {
                self.remove(id);
            } else if entry.unit.memories.iter().any(|memory| !is_kept(memory.cast))
                && let Some(unit) = self.touch(id)
            {
                unit.memories.retain(|memory| is_kept(memory.cast));
            }
        }
    }

    fn swept(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units_at(self.stirring.swept())
    }

    /// Every cast of which something may yet run, in order, but for those that only their own caster holds, at rest.
    fn live_casts(&self) -> Vec<CastKey> {
        let mut live = Vec::from_iter(self.carriers.iter().map(|(_, carrier)| key_of(carrier.scope.cast)));
        live.extend(self.timers.values().flatten().map(|timer| key_of(timer.scope.cast)));
        live.extend(self.swept().flat_map(|(id, unit)| held_casts(id, unit)));
        live.sort_unstable();
        live
    }
}
