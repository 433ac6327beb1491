//! The one pass over all links on each tick: who has timed out, and which bytes each of the others gets.

use crate::channels::Channels;
use crate::link::{Feed, Link, PRIVATE_BYTES_MAX, Role};
use crate::zone::Spans;
use crate::{Batch, Zone};
use madang_protocol::{Reason, ToClient};
use madang_rules::{Tick, UnitId};
use madang_sim::{Intent, Order, World};

impl Zone {
    pub(crate) fn publish(&mut self, batch: &mut Batch) {
        for &unit in &self.world.outcome().surprised {
            let link = self.sessions.link_of(unit).and_then(|link| self.links.get(link));
            if let Some(player) = link.and_then(Link::player) {
                player.needs_correction = true;
            }
        }
        let now = self.world.tick();
        batch.begin(now, self.links.index_end());
        let mut stage = None;
        for link in self.links.iter_mut() {
            if let Some(reason) = reason_to_close(link, now, &self.spans) {
                self.overdue.push((link.id, reason));
                continue;
            }
            if let Some(unit) = hush_if_silent(link, now, &self.spans) {
                self.orders.push(Order::new(unit, Intent::Stop));
            }
            if link.player().is_some_and(|player| std::mem::take(&mut player.needs_stage)) {
                // What it was told before the reload comes first, since a welcome is read by the old stage.
                flush_private(link, batch);
                let parts = |out: &mut Vec<u8>| self.stage.parts().for_each(|part| part.encode(out));
                let span = stage.get_or_insert_with(|| batch.store(parts)).clone();
                batch.deliver(link.id, span);
            }
            serve(link, &self.world, &mut self.channels, &self.spans, batch);
        }
        batch.end(&mut self.closed);
    }
}

#[inline]
fn reason_to_close(link: &Link, now: Tick, spans: &Spans) -> Option<Reason> {
    let too_long = |since: Tick| now.since(since) > spans.timeout;
    match &link.role {
        Role::Guest { waiting: true, .. } => None, // The delay is ours.
        _ if too_long(link.heard) => {
            Some(if link.deframer.is_midway() { Reason::Malformed } else { Reason::Silent })
        }
        _ if link.private.len() > PRIVATE_BYTES_MAX => Some(Reason::TooSlow),
        Role::Player(player) if matches!(player.feed, Feed::Paused { since } if too_long(since)) => {
            Some(Reason::TooSlow)
        }
        _ => None,
    }
}

/// Returns the unit to stop, once for each silence. The pause ensures a reset, and so a correction.
#[inline]
fn hush_if_silent(link: &mut Link, now: Tick, spans: &Spans) -> Option<UnitId> {
    let silent = now.since(link.heard) >= spans.patience;
    let player = link.player().filter(|player| silent && !player.hushed)?;
    player.hushed = true;
    let unit = player.unit;
    link.pause(now);
    Some(unit)
}

#[inline]
fn serve(link: &mut Link, world: &World, channels: &mut Channels, spans: &Spans, batch: &mut Batch) {
    let Link { private, role, .. } = link;
    let now = world.tick();
    // The sector whose surroundings it holds, if any, and the one that it is in.
    let mut view = None;
    if let Role::Player(player) = role {
        if let Some(ack) = player.ack.take() {
            ToClient::Ack(ack).encode(private);
        }
        let reset =
            player.wants_reset && player.reset.is_none_or(|last| now.since(last) >= spans.between_resets);
        view = channels.viewpoint(player.unit).and_then(|home| match player.feed {
            _ if reset => Some((None, home)),
            Feed::Live(held) => Some((Some(held), home)),
            Feed::Paused { .. } => None,
        });
        if reset {
            (player.reset, player.wants_reset, player.needs_correction) = (Some(now), false, true);
            ToClient::Reset(now).encode(private);
        }
        if let Some((_, (home, _))) = view {
            player.feed = Feed::Live(home);
            if std::mem::take(&mut player.needs_correction)
                && let Some(unit) = world.unit_for_its_player(player.unit)
            {
                ToClient::Correction(unit.into()).encode(private);
            }
        }
    }
    flush_private(link, batch);
    if let Some((held, home)) = view {
        channels.deliver(link.id, held, home, batch);
    }
}

#[inline]
fn flush_private(Link { id, private, .. }: &mut Link, batch: &mut Batch) {
    if !private.is_empty() {
        let span = batch.store(|out| out.append(private));
        batch.deliver(*id, span);
        private.shrink_to(256); // A stage part or a burst is rare, and ten thousand links add up.
    }
}
