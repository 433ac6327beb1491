//! Judging what links send, and holding their inputs until they are due.

use crate::link::Role;
use crate::{LinkId, Zone};
use madang_protocol::{Ack, Deframer, Input, Reason, ToServer, timing};
use madang_rules::{MessageKind, Moment, Ticks};
use madang_sim::{Intent, Order};
use std::collections::VecDeque;

#[derive(Debug)]
struct Queued {
    link: LinkId,
    order: Option<Order>,
    ack: Ack,
}

/// Inputs by the tick that they apply on, from the coming one onward, so that a tick looks at no other.
#[derive(Debug, Default)]
pub(crate) struct InputQueue(VecDeque<Vec<Queued>>);

impl InputQueue {
    fn push(&mut self, wait: Ticks, input: Queued) {
        let wait = wait.0 as usize;
        if self.0.len() <= wait {
            self.0.resize_with(wait + 1, Vec::new);
        }
        self.0[wait].push(input);
    }
}

impl Zone {
    /// A connection sent `bytes`, which were read at the moment `at` of the zone's schedule. Anything wrong
    /// with them closes that link, and costs no one else anything.
    pub fn receive(&mut self, id: LinkId, bytes: &[u8], at: Moment) {
        let Some(link) = self.links.get(id) else { return };
        // However late the zone is running, what it reads before a tick is in time for that tick.
        let at = at.min(self.world.tick().next().into());
        let mut deframer = std::mem::replace(&mut link.deframer, Deframer::from_client());
        match deframer.feed(bytes, |message, body| self.handle(id, ToServer::decode(message, body)?, at)) {
            Ok(()) => self
                .links
                .get(id)
                .into_iter()
                .for_each(|link| std::mem::swap(&mut link.deframer, &mut deframer)),
            Err(reason) => self.close(id, reason),
        }
    }

    fn handle(&mut self, id: LinkId, message: ToServer, at: Moment) -> Result<(), Reason> {
        let now = self.world.tick();
        let Some(link) = self.links.get(id) else { return Ok(()) };
        link.spend_allowance(now)?;
        link.heard = link.heard.max(now);
        match (message, &mut link.role) {
            (ToServer::Leave, _) => return Err(Reason::Left),
            (ToServer::Hello(hello), Role::Guest { waiting: waiting @ false, .. }) => {
                *waiting = true;
                self.lobby.push_back((id, hello));
            }
            (ToServer::Input(input), Role::Player(_)) => self.queue_input(id, input, at)?,
            (ToServer::Resync, Role::Player(player)) => player.wants_reset = true,
            (ToServer::Game(kind, payload), Role::Player(_)) => self.relay(id, kind, payload)?,
            _ => return Err(Reason::OutOfTurn),
        }
        Ok(())
    }

    fn queue_input(&mut self, id: LinkId, input: Input, at: Moment) -> Result<(), Reason> {
        let now = self.world.tick();
        let Some(link) = self.links.get(id) else { return Ok(()) };
        let Role::Player(player) = &mut link.role else { return Ok(()) };
        if input.sequence != player.sequence + 1 {
            return Err(Reason::OutOfTurn);
        }
        if input.stamp.floor() > now + self.spans.lead_max || input.viewed > now {
            return Err(Reason::FromTheFuture);
        }
        if matches!(input.intent, Some(Intent::Cast(skill, _)) if !self.world.stage().rules().names.has(skill))
        {
            return Err(Reason::Malformed);
        }
        if usize::from(player.queued_inputs) >= timing::INPUTS_IN_FLIGHT {
            return Err(Reason::Flood);
        }
        // A late input applies on the coming tick, and none overtakes an earlier one.
        let due = input.due().max(now.next()).max(player.last_due);
        (player.sequence, player.last_due, player.hushed) = (input.sequence, due, false);
        player.queued_inputs += 1;
        let ack = Ack { sequence: input.sequence, slack: Moment::from(input.due()) - at };
        let lag = player.lag.grant(due.since(input.viewed.next()), now, self.spans.patience);
        let order = input.intent.map(|intent| Order { unit: player.unit, intent, stamp: input.stamp, lag });
        self.inputs.push(due.since(now.next()), Queued { link: id, order, ack });

        // Counting from the due tick keeps a zone that is catching up from taking its haste for silence.
        link.heard = due;
        // The kernel buffers a minute of frames without complaint, so only the client can show that it lags.
        if now.since(input.viewed.max(player.reset.unwrap_or(now))) > self.spans.patience {
            link.pause(now);
        }
        Ok(())
    }

    fn relay(&mut self, id: LinkId, kind: MessageKind, payload: &[u8]) -> Result<(), Reason> {
        let rules = self.world.stage().rules();
        let def = rules.game.messages.get(kind).ok_or(Reason::UnknownMessage)?;
        if payload.len() > def.max_bytes.count() as usize {
            return Err(Reason::Oversized);
        }
        if let Some(player) = self.links.get(id).and_then(|link| link.player())
            && self.sessions.may_say(
                player.unit,
                kind,
                self.world.tick(),
                rules.tick_rate.ticks_in(def.cooldown.0),
            )
        {
            self.said.push((player.unit, kind, payload.to_vec()));
        }
        Ok(())
    }

    pub(crate) fn take_due_inputs(&mut self) {
        let Some(mut due) = self.inputs.0.pop_front() else { return };
        for Queued { link, order, ack } in due.drain(..) {
            let Some(player) = self.links.get(link).and_then(|link| link.player()) else { continue };
            player.queued_inputs -= 1;
            player.ack = Some(ack);
            self.orders.extend(order);
        }
        self.inputs.0.push_back(due); // For its capacity.
    }
}
