//! The units in view, kept true by advancing them and applying surprises.

use crate::Event;
use madang_protocol::{Change, Checksum, DecodeError, Lane, Record, Records, Slot};
use madang_rules::{Moment, Point, Tick, UnitId};
use madang_sim::{Motion, Stage, UnitView};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// How many ticks into the past a unit can be drawn.
const TRAIL: u64 = 16;

pub(crate) fn between(from: Point, to: Point, fraction: f32) -> [f32; 2] {
    let (from, to) = (from.as_metres(), to.as_metres());
    std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * fraction)
}

/// A unit in view.
#[derive(Clone, Debug)]
pub struct Seen {
    view: UnitView,
    before: Motion,
    /// `None` between leaving one channel and entering another.
    home: Option<(Lane, Slot)>,
    /// Its positions from `first` to `last`, by tick.
    trail: [Point; TRAIL as usize],
    first: Tick,
    last: Tick,
}

impl Seen {
    /// Exactly as the server had it on the latest tick that was applied.
    pub fn view(&self) -> &UnitView {
        &self.view
    }

    /// Where to draw it at the [viewed moment](crate::Client::viewed), in metres.
    pub fn position(&self, at: Moment) -> [f32; 2] {
        let first = self.first.0.max(self.last.0.saturating_sub(TRAIL - 1));
        let on = |tick: Tick| self.trail[(tick.0.clamp(first, self.last.0) % TRAIL) as usize];
        between(on(at.floor()), on(at.floor().next()), at.fraction())
    }

    fn mark_trail(&mut self, tick: Tick) {
        if tick != self.last.next() {
            self.first = tick;
        }
        (self.last, self.trail[(tick.0 % TRAIL) as usize]) = (tick, self.view.motion.position);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Replica {
    units: FxHashMap<UnitId, Seen>,
    /// For each lane, its units by slot.
    lanes: [Vec<Option<UnitId>>; Lane::COUNT],
    /// Keyframes that describe the coming tick.
    keyframes: [Option<(Lane, Vec<u8>)>; Lane::COUNT],
    drifted: bool,
}

impl Replica {
    pub fn units(&self) -> &FxHashMap<UnitId, Seen> {
        &self.units
    }

    pub fn hold_keyframe(&mut self, lane: Lane, records: &[u8]) {
        self.keyframes[lane.index()] = Some((lane, records.to_vec()));
    }

    /// Makes `tick`. Returns whether the replica still agrees with the server, as far as it can tell.
    pub fn apply(
        &mut self,
        stage: &Stage,
        tick: Tick,
        frames: &[u8],
        events: &mut Vec<Event>,
    ) -> Result<bool, DecodeError> {
        for seen in self.units.values_mut() {
            seen.before = seen.view.motion;
            seen.view.advance(stage);
        }
        let keyframes = std::mem::take(&mut self.keyframes);
        for (lane, records) in keyframes.iter().flatten() {
            for slot in 0..self.lanes[lane.index()].len() {
                self.leave(*lane, Slot(slot as u16));
            }
            Records(records).try_for_each(|record| self.apply_record(stage, *lane, record?, events))?;
        }
        let mut current = None;
        for record in Records(frames) {
            match (record?, current) {
                (Record::Lane(lane), _) => current = Some(lane),
                (_, None) => return Err(DecodeError::Malformed),
                // The lane's keyframe already holds the result of its frame, but not the events.
                (record, Some(lane)) if keyframes[lane.index()].is_some() => {
                    self.report(lane, record, events)
                }
                (record, Some(lane)) => self.apply_record(stage, lane, record, events)?,
            }
        }
        // Only now is it known who left one channel without entering another.
        self.units.retain(|&id, seen| {
            seen.mark_trail(tick);
            events.extend(seen.home.is_none().then_some(Event::Vanished(id)));
            seen.home.is_some()
        });
        Ok(!std::mem::take(&mut self.drifted))
    }

    fn apply_record(
        &mut self,
        stage: &Stage,
        lane: Lane,
        record: Record,
        events: &mut Vec<Event>,
    ) -> Result<(), DecodeError> {
        let agrees = match record {
            Record::Enter(_, _, view) | Record::Change(_, Change::Whole(view)) if !stage.admits(&view) => {
                return Err(DecodeError::Malformed);
            }
            Record::Lane(_) => return Err(DecodeError::Malformed),
            Record::Enter(slot, id, view) => self.enter(lane, slot, id, view, events),
            Record::Leave(slot) => self.leave(lane, slot),
            Record::Change(slot, change) => self.change(stage, lane, slot, change, events),
            Record::Said(..) => true,
            Record::Checksum(checksum) => checksum == self.checksum(lane),
        };
        self.drifted |= !agrees;
        self.report(lane, record, events);
        Ok(())
    }

    fn report(&self, lane: Lane, record: Record, events: &mut Vec<Event>) {
        events.extend(match record {
            Record::Change(slot, Change::Hit { source, damage }) => {
                self.occupant(lane, slot).map(|target| Event::Hit { source, target, damage })
            }
            Record::Said(slot, kind, payload) => self.occupant(lane, slot).map(|id| Event::Message {
                from: Some(id),
                kind,
                payload: payload.to_vec(),
            }),
            _ => None,
        });
    }

    fn occupant(&self, lane: Lane, slot: Slot) -> Option<UnitId> {
        *self.lanes[lane.index()].get(usize::from(slot.0))?
    }

    fn enter(&mut self, lane: Lane, slot: Slot, id: UnitId, view: UnitView, events: &mut Vec<Event>) -> bool {
        let was_free = !self.leave(lane, slot);
        let slots = &mut self.lanes[lane.index()];
        slots.resize(slots.len().max(usize::from(slot.0) + 1), None);
        slots[usize::from(slot.0)] = Some(id);
        let home = Some((lane, slot));
        match self.units.entry(id) {
            Entry::Occupied(known) => {
                let seen = known.into_mut();
                events.extend((view.swing > seen.view.swing).then_some(Event::Swung(id)));
                (seen.view, seen.before, seen.home) = (view, view.motion, home);
            }
            Entry::Vacant(new) => {
                let trail = [view.motion.position; TRAIL as usize];
                new.insert(Seen { view, before: view.motion, home, trail, first: Tick(0), last: Tick(0) });
                events.push(Event::Appeared(id));
            }
        }
        was_free
    }

    /// Returns whether the slot was taken.
    fn leave(&mut self, lane: Lane, slot: Slot) -> bool {
        let Some(id) = self.lanes[lane.index()].get_mut(usize::from(slot.0)).and_then(Option::take) else {
            return false;
        };
        // Its new channel's frame may have come first.
        if let Some(seen) = self.units.get_mut(&id) {
            seen.home.take_if(|&mut home| home == (lane, slot));
        }
        true
    }

    fn change(
        &mut self,
        stage: &Stage,
        lane: Lane,
        slot: Slot,
        change: Change,
        events: &mut Vec<Event>,
    ) -> bool {
        let Some((id, seen)) = self.occupant(lane, slot).and_then(|id| Some((id, self.units.get_mut(&id)?)))
        else {
            return false;
        };
        let swing = seen.view.swing;
        change.apply(&mut seen.view, seen.before, stage);
        if let Change::Whole(view) = change {
            seen.before = view.motion; // The old place may not fit its new kind.
        }
        events.extend((seen.view.swing > swing).then_some(Event::Swung(id)));
        true
    }

    fn checksum(&self, lane: Lane) -> Checksum {
        let mut checksum = Checksum::default();
        for (slot, id) in (0..=u16::MAX).zip(&self.lanes[lane.index()]) {
            if let Some((&id, seen)) = id.and_then(|id| self.units.get_key_value(&id)) {
                checksum.add(Slot(slot), id, &seen.view);
            }
        }
        checksum
    }
}
