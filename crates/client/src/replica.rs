//! All that is in view, kept true by advancing it and applying surprises.

use crate::{Event, Seen};
use madang_nav::Doors;
use madang_protocol::{CarrierChange, Change, Checksum, DecodeError, Lane, Record, Records, Slot};
use madang_rules::{Point, Tick, UnitId};
use madang_sim::{Activity, CarrierId, CarrierView, Stage, UnitView};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// `None` between leaving one channel and entering another.
pub(crate) type Home = Option<(Lane, Slot)>;

#[derive(Clone, Copy, Debug)]
enum Occupant {
    Unit(UnitId),
    Carrier(CarrierId),
}

#[derive(Clone, Copy, Debug)]
struct SeenCarrier {
    view: CarrierView,
    before: Point,
    home: Home,
}

#[derive(Debug, Default)]
pub(crate) struct Replica {
    units: FxHashMap<UnitId, Seen>,
    carriers: FxHashMap<CarrierId, SeenCarrier>,
    doors: Doors,
    /// For each lane, its occupants by slot.
    lanes: [Vec<Option<Occupant>>; Lane::COUNT],
    /// Keyframes that describe the coming tick.
    keyframes: [Option<(Lane, Vec<u8>)>; Lane::COUNT],
    checksum: Checksum,
    drifted: bool,
}

impl Replica {
    pub fn units(&self) -> &FxHashMap<UnitId, Seen> {
        &self.units
    }

    pub fn carriers(&self) -> impl Iterator<Item = (CarrierId, &CarrierView)> {
        self.carriers.iter().map(|(&id, seen)| (id, &seen.view))
    }

    pub fn doors(&self) -> &Doors {
        &self.doors
    }

    /// A sector's keyframe also empties its hidden lane, unless a keyframe of that follows.
    pub fn hold_keyframe(&mut self, lane: Lane, records: &[u8]) {
        self.keyframes[lane.index()] = Some((lane, records.to_vec()));
        lane.hidden()
            .into_iter()
            .for_each(|hidden| self.keyframes[hidden.index()] = Some((hidden, Vec::new())));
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
        for seen in self.carriers.values_mut() {
            seen.before = seen.view.position;
            seen.view.advance(stage);
        }
        let keyframes = std::mem::take(&mut self.keyframes);
        for (lane, records) in keyframes.iter().flatten() {
            (0..self.lanes[lane.index()].len()).for_each(|slot| _ = self.leave(*lane, Slot(slot as u16)));
            if *lane == Lane::ZONE {
                self.doors = Doors::OPEN;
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
                    _ = self.report(stage, lane, &record, events)
                }
                (record, Some(lane)) => self.apply_record(stage, lane, record, events)?,
            }
        }
        // Only now is it known what left one channel without entering another.
        self.units.retain(|&id, seen| {
            seen.mark_trail(tick);
            events.extend(seen.home.is_none().then_some(Event::Vanished(id)));
            seen.home.is_some()
        });
        self.carriers.retain(|_, seen| seen.home.is_some() && stage.admits_carrier(&seen.view));
        Ok(!std::mem::take(&mut self.drifted))
    }

    fn apply_record(
        &mut self,
        stage: &Stage,
        lane: Lane,
        record: Record,
        events: &mut Vec<Event>,
    ) -> Result<(), DecodeError> {
        self.report(stage, lane, &record, events);
        let agrees = match record {
            Record::Enter(slot, id, view) if stage.admits(&view) => {
                self.enter(lane, slot, id, view.into_owned(), events)
            }
            Record::Launch(slot, id, view) if stage.admits_carrier(&view) => {
                let was_free = self.seat(lane, slot, Occupant::Carrier(id));
                self.carriers
                    .insert(id, SeenCarrier { view, before: view.position, home: Some((lane, slot)) });
                was_free
            }
            Record::Lane(_) | Record::Enter(..) | Record::Launch(..) => return Err(DecodeError::Malformed),
            Record::Leave(slot) => self.leave(lane, slot),
            Record::Change(slot, change) => self.change(stage, lane, slot, &change, events)?,
            Record::Veer(slot, change) => self.veer(stage, lane, slot, change)?,
            Record::Door(door, closed) => {
                self.doors.set_closed(door, closed);
                true
            }
            Record::Said(..) => true,
            Record::Checksum(checksum) => checksum == self.checksum(lane),
        };
        self.drifted |= !agrees;
        Ok(())
    }

    fn report(&self, stage: &Stage, lane: Lane, record: &Record, events: &mut Vec<Event>) -> Option<()> {
        let (Record::Change(slot, _) | Record::Said(slot, ..)) = record else { return None };
        let Occupant::Unit(id) = self.occupant(lane, *slot)? else { return None };
        events.push(match *record {
            Record::Change(_, ref change @ Change::Hit { source, effect, amount, absorbed }) => {
                change.suits(&self.units.get(&id)?.view, stage).then_some(())?;
                Event::Hit {
                    source: (source != UnitId::NOBODY).then_some(source),
                    target: id,
                    effect,
                    amount,
                    absorbed,
                }
            }
            Record::Change(_, Change::Flourish(skill)) if stage.rules().names.has(skill) => {
                Event::Cast(id, skill)
            }
            Record::Change(_, Change::Healed(amount)) => Event::Healed(id, amount),
            Record::Said(_, kind, payload) => {
                Event::Message { from: Some(id), kind, payload: payload.to_vec() }
            }
            _ => return None,
        });
        Some(())
    }

    fn occupant(&self, lane: Lane, slot: Slot) -> Option<Occupant> {
        *self.lanes[lane.index()].get(usize::from(slot.0))?
    }

    /// Returns whether the slot was free.
    fn seat(&mut self, lane: Lane, slot: Slot, occupant: Occupant) -> bool {
        let was_free = !self.leave(lane, slot);
        let slots = &mut self.lanes[lane.index()];
        slots.resize(slots.len().max(usize::from(slot.0) + 1), None);
        slots[usize::from(slot.0)] = Some(occupant);
        was_free
    }

    fn enter(&mut self, lane: Lane, slot: Slot, id: UnitId, view: UnitView, events: &mut Vec<Event>) -> bool {
        let (was_free, home) = (self.seat(lane, slot, Occupant::Unit(id)), Some((lane, slot)));
        match self.units.entry(id) {
            Entry::Occupied(known) => {
                let seen = known.into_mut();
                let was = (seen.view.activity, seen.view.status.alive);
                (seen.before, seen.view, seen.home) = (view.motion, view, home);
                note_news(id, was, &seen.view, events);
            }
            Entry::Vacant(new) => {
                new.insert(Seen::new(view, home));
                events.push(Event::Appeared(id));
            }
        }
        was_free
    }

    /// Returns whether the slot was taken.
    fn leave(&mut self, lane: Lane, slot: Slot) -> bool {
        let home = match self.lanes[lane.index()].get_mut(usize::from(slot.0)).and_then(Option::take) {
            Some(Occupant::Unit(id)) => self.units.get_mut(&id).map(|seen| &mut seen.home),
            Some(Occupant::Carrier(id)) => self.carriers.get_mut(&id).map(|seen| &mut seen.home),
            None => return false,
        };
        // Its new channel's frame may have come first.
        home.and_then(|home| home.take_if(|&mut home| home == (lane, slot)));
        true
    }

    fn change(
        &mut self,
        stage: &Stage,
        lane: Lane,
        slot: Slot,
        change: &Change,
        events: &mut Vec<Event>,
    ) -> Result<bool, DecodeError> {
        let Some(Occupant::Unit(id)) = self.occupant(lane, slot) else { return Ok(false) };
        let Some(seen) = self.units.get_mut(&id) else { return Ok(false) };
        if !change.suits(&seen.view, stage) {
            return Err(DecodeError::Malformed);
        }
        if seen.home != Some((lane, slot)) {
            return Ok(true); // It has entered another channel already, with this change made.
        }
        let was = (seen.view.activity, seen.view.status.alive);
        change.apply(&mut seen.view, &mut seen.before, stage);
        note_news(id, was, &seen.view, events);
        Ok(true)
    }

    fn veer(
        &mut self,
        stage: &Stage,
        lane: Lane,
        slot: Slot,
        change: CarrierChange,
    ) -> Result<bool, DecodeError> {
        let Some(Occupant::Carrier(id)) = self.occupant(lane, slot) else { return Ok(false) };
        let Some(seen) = self.carriers.get_mut(&id) else { return Ok(false) };
        let mut view = seen.view;
        change.apply(&mut view, seen.before);
        seen.view = Some(view).filter(|view| stage.admits_carrier(view)).ok_or(DecodeError::Malformed)?;
        Ok(true)
    }

    fn checksum(&mut self, lane: Lane) -> u32 {
        for (slot, occupant) in (0..=u16::MAX).map(Slot).zip(&self.lanes[lane.index()]) {
            match *occupant {
                Some(Occupant::Unit(id)) if let Some(seen) = self.units.get(&id) => {
                    self.checksum.add(slot, id, &seen.view)
                }
                Some(Occupant::Carrier(id)) if let Some(seen) = self.carriers.get(&id) => {
                    self.checksum.add(slot, id, &seen.view)
                }
                _ => {}
            }
        }
        self.checksum.finish()
    }
}

/// Reports the cast or the death by which `view` differs from what the unit `was`.
fn note_news(
    id: UnitId,
    (activity, was_alive): (Option<Activity>, bool),
    view: &UnitView,
    events: &mut Vec<Event>,
) {
    if let Some(now) = view.activity.filter(|now| now.is_new_after(activity)) {
        events.push(Event::Cast(id, now.skill));
    }
    events.extend((was_alive && !view.status.alive).then_some(Event::Died(id)));
}
