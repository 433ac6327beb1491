//! Making the channels' frames and keyframes into one viewer's messages.

use super::Channels;
use super::channel::{Channel, Member};
use crate::LinkId;
use crate::batch::{Batch, Span};
use crate::sectors::Sector;
use madang_nav::{DoorId, Doors};
use madang_protocol::{Lane, Record, ToClient};
use madang_rules::Tick;
use madang_sim::Side;
use std::borrow::Cow;

/// Bytes that are put in a batch when the first viewer needs them, and shared by the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct Shared {
    tick: Tick,
    span: Span,
}

impl Shared {
    #[inline]
    fn get(&self, batch: &Batch) -> Option<Span> {
        (self.tick == batch.tick()).then(|| self.span.clone())
    }

    fn keep(&mut self, batch: &Batch, span: Span) -> Span {
        *self = Self { tick: batch.tick(), span: span.clone() };
        span
    }
}

impl Channels {
    /// Delivers the tick to a viewer in `centre`, after keyframes of what it did not see from the sector it `held`.
    #[inline]
    pub fn deliver(
        &mut self,
        link: LinkId,
        held: Option<Sector>,
        (centre, side): (Sector, Side),
        batch: &mut Batch,
    ) {
        if held != Some(centre) {
            self.deliver_keyframes(link, held, (centre, side), batch);
        }
        let has_secrets = self.grid.hidden > 0
            && self
                .sectors
                .seen_from(centre)
                .into_iter()
                .any(|sector| !self.grid.secrets(sector, side).is_empty());
        let span = match self.grid.by_sector[centre.index()].tick.get(batch) {
            Some(span) if !has_secrets => span,
            _ => {
                let seen = self.sectors.seen_from(centre);
                seen.into_iter().for_each(|sector| self.grid.view(sector));
                let mut frames = [&*self.zone.frame; Lane::COUNT];
                for (pair, sector) in frames.chunks_exact_mut(2).zip(seen) {
                    pair[0] = &self.grid.by_sector[sector.index()].public.frame;
                    pair[1] = if has_secrets { self.grid.secrets(sector, side) } else { &[] };
                }
                let span = batch.store(|out| ToClient::encode_tick(out, &frames));
                if has_secrets { span } else { self.grid.by_sector[centre.index()].tick.keep(batch, span) }
            }
        };
        batch.deliver(link, span);
    }

    fn deliver_keyframes(
        &mut self,
        link: LinkId,
        held: Option<Sector>,
        (centre, side): (Sector, Side),
        batch: &mut Batch,
    ) {
        let held = held.map(|centre| self.sectors.seen_from(centre));
        if held.is_none() {
            let mut records = Vec::new();
            let closed = (0..Doors::MAX as u16).map(DoorId).filter(|&door| self.doors.is_closed(door));
            closed.for_each(|door| Record::Door(door, true).encode(&mut records));
            let span = batch.store(|out| ToClient::Keyframe(Lane::ZONE, &records).encode(out));
            batch.deliver(link, span);
        }
        for sector in self
            .sectors
            .seen_from(centre)
            .into_iter()
            .filter(|sector| !held.is_some_and(|held| held.contains(sector)))
        {
            let span = self.grid.by_sector[sector.index()].keyframe.get(batch).unwrap_or_else(|| {
                let span = self.keyframe(&self.grid.by_sector[sector.index()].public, batch);
                self.grid.by_sector[sector.index()].keyframe.keep(batch, span)
            });
            batch.deliver(link, span);
            if let Some(channel) = self.grid.hidden(sector, side) {
                let span = self.keyframe(channel, batch);
                batch.deliver(link, span);
            }
        }
    }

    fn keyframe(&self, channel: &Channel, batch: &mut Batch) -> Span {
        let record = |(slot, member)| match member {
            Member::Unit(index) => self.units[usize::from(index)]
                .as_ref()
                .map(|unit| Record::Enter(slot, unit.id, Cow::Borrowed(&unit.view))),
            Member::Carrier(index) => self.carriers[usize::from(index)]
                .as_ref()
                .map(|(carrier, _)| Record::Launch(slot, carrier.id, carrier.view)),
        };
        let mut records = Vec::with_capacity(512);
        channel.members().filter_map(record).for_each(|record| record.encode(&mut records));
        batch.store(|out| ToClient::Keyframe(channel.lane, &records).encode(out))
    }
}
