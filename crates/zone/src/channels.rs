//! Finding each tick's surprises, and encoding them once for all who will see them.
//!
//! The zone keeps a shadow of every unit: what its viewers believe. It advances the shadow as they do, and
//! whatever then differs from the world is written to the frame of the unit's home sector.

use crate::batch::{Batch, Span};
use crate::sectors::{Sector, Sectors};
use madang_protocol::{Change, Checksum, Lane, Record, Slot, ToClient};
use madang_rules::{MessageKind, Tick, UnitId};
use madang_sim::{Hit, Stage, UnitView, World};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Debug)]
struct Shadow {
    id: UnitId,
    view: UnitView,
    sector: Sector,
    slot: Slot,
}

#[derive(Debug)]
struct Channel {
    lane: Lane,
    /// This tick's records.
    frame: Vec<u8>,
    /// Unit indexes by slot.
    members: Vec<Option<u16>>,
    /// Lowest first, since low slots take fewer bytes.
    free: BinaryHeap<Reverse<Slot>>,
}

impl Channel {
    #[inline]
    fn write(&mut self, record: Record) {
        if self.frame.is_empty() {
            Record::Lane(self.lane).encode(&mut self.frame);
        }
        record.encode(&mut self.frame);
    }

    fn enter(&mut self, id: UnitId, view: UnitView) -> Slot {
        let Reverse(slot) = self.free.pop().unwrap_or_else(|| {
            self.members.push(None);
            Reverse(Slot((self.members.len() - 1) as u16))
        });
        self.members[usize::from(slot.0)] = Some(id.index);
        self.write(Record::Enter(slot, id, view));
        slot
    }

    fn leave(&mut self, slot: Slot) {
        self.members[usize::from(slot.0)] = None;
        self.free.push(Reverse(slot));
        self.write(Record::Leave(slot));
    }

    fn shadows<'a>(&'a self, shadows: &'a [Option<Shadow>]) -> impl Iterator<Item = &'a Shadow> {
        self.members.iter().flatten().filter_map(|&index| shadows[usize::from(index)].as_ref())
    }
}

/// Bytes that are put in a batch when the first viewer needs them, and shared by the rest.
#[derive(Clone, Debug, Default)]
struct Shared {
    tick: Tick,
    span: Span,
}

impl Shared {
    #[inline]
    fn get(&mut self, batch: &mut Batch, write: impl FnOnce(&mut Vec<u8>)) -> Span {
        if self.tick != batch.tick() {
            *self = Self { tick: batch.tick(), span: batch.store(write) };
        }
        self.span.clone()
    }
}

#[derive(Debug)]
pub(crate) struct Channels {
    sectors: Sectors,
    /// By unit index.
    shadows: Vec<Option<Shadow>>,
    // These three are by sector.
    channels: Vec<Channel>,
    ticks: Vec<Shared>,
    keyframes: Vec<Shared>,
    /// Units whose health may differ from their shadow's once the hits are counted.
    unsettled: Vec<UnitId>,
}

impl Channels {
    pub fn new(stage: &Stage) -> Self {
        let sectors = Sectors::new(stage.grid());
        let channel = |sector| Channel {
            lane: sectors.lane(sector),
            frame: Vec::new(),
            members: Vec::new(),
            free: BinaryHeap::new(),
        };
        let channels: Vec<_> = sectors.all().map(channel).collect();
        let shared = vec![Shared::default(); channels.len()];
        Self {
            sectors,
            shadows: Vec::new(),
            channels,
            ticks: shared.clone(),
            keyframes: shared,
            unsettled: Vec::new(),
        }
    }

    pub fn sectors(&self) -> Sectors {
        self.sectors
    }

    /// The unit's sector, from the first tick after its spawning.
    #[inline]
    pub fn home(&self, unit: UnitId) -> Option<Sector> {
        Some(self.shadows.get(usize::from(unit.index))?.as_ref()?.sector)
    }

    pub fn remove(&mut self, unit: UnitId) {
        let shadow = self.shadows.get_mut(usize::from(unit.index));
        if let Some(shadow) = shadow.and_then(|shadow| shadow.take_if(|shadow| shadow.id == unit)) {
            self.channels[shadow.sector.index()].leave(shadow.slot);
        }
    }

    /// Writes all that the latest step did which viewers could not have expected.
    pub fn record(&mut self, world: &World) {
        let stage = &**world.stage();
        for (id, unit) in world.units() {
            self.follow(stage, id, &unit.view);
        }
        // Health comes after the hits, since a hit usually explains it for free.
        for &Hit { source, target, damage } in &world.outcome().hits {
            self.change(stage, target, Change::Hit { source, damage });
            self.unsettled.push(target);
        }
        while let Some(id) = self.unsettled.pop() {
            let believed = self.shadows[usize::from(id.index)].map(|shadow| shadow.view.health);
            if let Some(unit) = world.unit(id).filter(|unit| Some(unit.view.health) != believed) {
                self.change(stage, id, Change::Health(unit.view.health));
            }
        }
    }

    /// Brings the unit's shadow up to `truth` in all but health.
    #[inline]
    fn follow(&mut self, stage: &Stage, id: UnitId, truth: &UnitView) {
        let (index, sector) = (usize::from(id.index), self.sectors.containing(truth.motion.position));
        if self.shadows.len() <= index {
            self.shadows.resize(index + 1, None);
        }
        let Some(shadow) = &mut self.shadows[index] else {
            let slot = self.channels[sector.index()].enter(id, *truth);
            self.shadows[index] = Some(Shadow { id, view: *truth, sector, slot });
            return;
        };
        if shadow.view.health != truth.health {
            self.unsettled.push(id);
        }
        let (before, truth) = (shadow.view.motion, UnitView { health: shadow.view.health, ..*truth });
        if shadow.sector != sector {
            self.channels[shadow.sector.index()].leave(shadow.slot);
            *shadow =
                Shadow { id, view: truth, sector, slot: self.channels[sector.index()].enter(id, truth) };
            return;
        }
        shadow.view.advance(stage);
        if shadow.view != truth {
            for change in Change::between(shadow.view, &truth, before, stage) {
                self.channels[sector.index()].write(Record::Change(shadow.slot, change));
            }
            shadow.view = truth;
        }
    }

    fn change(&mut self, stage: &Stage, unit: UnitId, change: Change) {
        if let Some(Shadow { view, sector, slot, .. }) = &mut self.shadows[usize::from(unit.index)] {
            change.apply(view, view.motion, stage);
            self.channels[sector.index()].write(Record::Change(*slot, change));
        }
    }

    pub fn record_said(&mut self, unit: UnitId, kind: MessageKind, payload: &[u8]) {
        let shadow = self.shadows.get(usize::from(unit.index)).copied().flatten();
        if let Some(shadow) = shadow.filter(|shadow| shadow.id == unit) {
            self.channels[shadow.sector.index()].write(Record::Said(shadow.slot, kind, payload));
        }
    }

    /// Ends the frames of some sectors with a checksum, so that each has one every second. It is taken from
    /// the world and not the shadows, so it also catches a fault in finding surprises.
    pub fn record_checksums(&mut self, world: &World) {
        let period = u64::from(world.stage().rules().tick_rate.0);
        let first = (world.tick().0 % period) as usize;
        for channel in self.channels.iter_mut().skip(first).step_by(period as usize) {
            let mut checksum = Checksum::default();
            for shadow in channel.shadows(&self.shadows) {
                if let Some(unit) = world.unit(shadow.id) {
                    checksum.add(shadow.slot, shadow.id, &unit.view);
                }
            }
            channel.write(Record::Checksum(checksum));
        }
    }

    /// The tick message for every viewer in `centre`.
    #[inline]
    pub fn tick_message(&mut self, centre: Sector, batch: &mut Batch) -> Span {
        self.ticks[centre.index()].get(batch, |out| {
            let frames = self.sectors.seen_from(centre).map(|sector| &*self.channels[sector.index()].frame);
            ToClient::encode_tick(out, &frames);
        })
    }

    pub fn keyframe_message(&mut self, sector: Sector, batch: &mut Batch) -> Span {
        self.keyframes[sector.index()].get(batch, |out| {
            let channel = &self.channels[sector.index()];
            let mut records = Vec::with_capacity(24 * channel.members.len());
            for shadow in channel.shadows(&self.shadows) {
                Record::Enter(shadow.slot, shadow.id, shadow.view).encode(&mut records);
            }
            ToClient::Keyframe(channel.lane, &records).encode(out);
        })
    }

    pub fn clear_frames(&mut self) {
        self.channels.iter_mut().for_each(|channel| channel.frame.clear());
    }
}
