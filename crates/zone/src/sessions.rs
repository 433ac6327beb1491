//! Who holds which unit. A session outlives its link, for a while.

use crate::{LinkId, Origin};
use madang_protocol::Token;
use madang_rules::{MessageCooldowns, MessageKind, Tick, Ticks, UnitId};
use rustc_hash::FxHashMap;
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Copy, Debug)]
enum Presence {
    On(LinkId),
    Away(Origin, Tick),
}

#[derive(Debug)]
struct Session {
    token: Token,
    presence: Presence,
    /// Kept here so that reconnecting gains nothing.
    cooldowns: MessageCooldowns,
}

#[derive(Debug, Default)]
pub(crate) struct Sessions {
    by_unit: FxHashMap<UnitId, Session>,
    /// Clients choose what is looked up here, so this map keeps the keyed hash.
    by_token: HashMap<Token, UnitId>,
    away: BTreeSet<(Tick, UnitId)>,
    away_by_origin: BTreeSet<(Origin, Tick, UnitId)>,
}

impl Sessions {
    pub fn count(&self) -> usize {
        self.by_unit.len()
    }

    pub fn present(&self) -> usize {
        self.by_unit.len() - self.away.len()
    }

    pub fn begin(&mut self, unit: UnitId, token: Token, link: LinkId) {
        self.by_token.insert(token, unit);
        self.by_unit.insert(
            unit,
            Session { token, presence: Presence::On(link), cooldowns: MessageCooldowns::default() },
        );
    }

    pub fn end(&mut self, unit: UnitId) {
        let Some(session) = self.by_unit.remove(&unit) else { return };
        self.by_token.remove(&session.token);
        self.forget_absence(unit, session.presence);
    }

    fn forget_absence(&mut self, unit: UnitId, presence: Presence) {
        if let Presence::Away(origin, since) = presence {
            self.away.remove(&(since, unit));
            self.away_by_origin.remove(&(origin, since, unit));
        }
    }

    pub fn unit_of(&self, token: Token) -> Option<UnitId> {
        self.by_token.get(&token).copied()
    }

    pub fn link_of(&self, unit: UnitId) -> Option<LinkId> {
        match self.by_unit.get(&unit)?.presence {
            Presence::On(link) => Some(link),
            Presence::Away(..) => None,
        }
    }

    pub fn attach(&mut self, unit: UnitId, link: LinkId) {
        let Some(session) = self.by_unit.get_mut(&unit) else { return };
        let before = std::mem::replace(&mut session.presence, Presence::On(link));
        self.forget_absence(unit, before);
    }

    pub fn detach(&mut self, unit: UnitId, origin: Origin, now: Tick) {
        if let Some(session) = self.by_unit.get_mut(&unit) {
            session.presence = Presence::Away(origin, now);
            self.away.insert((now, unit));
            self.away_by_origin.insert((origin, now, unit));
        }
    }

    /// The unit whose player has been away longest, and since when.
    pub fn longest_away(&self) -> Option<(Tick, UnitId)> {
        self.away.first().copied()
    }

    /// The units whose players were last at `origin` and are away, the longest absent first.
    pub fn away_from(&self, origin: Origin) -> impl Iterator<Item = UnitId> {
        let from_first = self.away_by_origin.range((origin, Tick(0), UnitId { index: 0, generation: 0 })..);
        from_first.take_while(move |&&(other, ..)| other == origin).map(|&(.., unit)| unit)
    }

    /// Starts the message's cooldown, unless it is running.
    pub fn may_say(&mut self, unit: UnitId, kind: MessageKind, now: Tick, cooldown: Ticks) -> bool {
        self.by_unit.get_mut(&unit).is_some_and(|session| session.cooldowns.start(kind, now, cooldown))
    }
}
