//! Forgetting what nothing refers to any more: units that are gone, and the variables of finished casts.

use super::State;
use super::state::{CastKey, key, unit_id};
use crate::run::Cast;
use crate::unit::Existence;
use madang_rules::{Tick, UnitId};

/// Looking now and then costs less than counting references on every buff, timer and missile.
const TICKS_BETWEEN: u64 = 64;

impl State {
    pub(super) fn sweep_if_due(&mut self) {
        if !self.tick.0.is_multiple_of(TICKS_BETWEEN) {
            return;
        }
        let is_suspect = |unit: &crate::Unit| unit.existence == Existence::Gone || !unit.memories.is_empty();
        let suspects: Vec<UnitId> = self
            .units
            .iter()
            .filter(|(_, entry)| is_suspect(&entry.unit))
            .map(|(key, _)| unit_id(key))
            .collect();
        if suspects.is_empty() && self.given.is_empty() {
            return;
        }
        let live = self.live_casts();
        let is_live = |cast: &CastKey| live.binary_search(cast).is_ok();
        self.given.retain(|cast, _| is_live(cast));
        for id in suspects {
            let Some(entry) = self.entry(id) else { continue };
            let is_kept = |cast: (_, Tick)| cast.1 == Tick(0) || is_live(&(id, cast));
            let is_caster = live
                .get(live.partition_point(|&(caster, _)| caster < id))
                .is_some_and(|&(caster, _)| caster == id);
            // An index is not reused before an outcome has told of its unit's leaving.
            if entry.unit.existence == Existence::Gone && !is_caster && entry.left.next() < self.tick {
                self.units.remove(key(id));
            } else if entry.unit.memories.iter().any(|memory| !is_kept(memory.cast))
                && let Some(unit) = self.touch(id)
            {
                unit.memories.retain(|memory| is_kept(memory.cast));
            }
        }
    }

    /// Every cast of which something may yet run, in order.
    fn live_casts(&self) -> Vec<CastKey> {
        let of = |cast: Cast| (cast.caster, cast.key());
        let mut live: Vec<CastKey> =
            self.carriers.iter().map(|(_, carrier)| of(carrier.scope.cast)).collect();
        live.extend(self.timers.values().flatten().map(|timer| of(timer.scope.cast)));
        for (key, entry) in self.units.iter() {
            let (id, unit) = (unit_id(key), &entry.unit);
            live.extend(unit.timers.iter().chain(unit.landing.as_deref()).map(|timer| of(timer.scope.cast)));
            if unit.existence != Existence::Gone {
                live.push(of(Cast::innate(id)));
                live.extend(unit.buffs.iter().map(|held| of(held.cast)));
                live.extend(unit.casting.map(|casting| (id, (Some(casting.skill), casting.began))));
                let combos = unit.skills.iter().filter(|slot| slot.window().is_some());
                live.extend(combos.filter_map(|slot| Some((id, (Some(slot.skill), slot.combo?.began)))));
            }
        }
        live.sort_unstable();
        live
    }
}
