//! Who holds which unit. A session outlives its link, for a while.

use crate::LinkId;
use madang_protocol::Token;
use madang_rules::{MessageKind, Tick, Ticks, UnitId};
use rustc_hash::FxHashMap;
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Copy, Debug)]
enum Presence {
    On(LinkId),
    AwaySince(Tick),
}

#[derive(Debug)]
struct Session {
    token: Token,
    presence: Presence,
    /// When each of the game's messages may next be said. It is kept here so that reconnecting gains nothing.
    message_ready: Vec<Tick>,
}

#[derive(Debug, Default)]
pub(crate) struct Sessions {
    by_unit: FxHashMap<UnitId, Session>,
    /// Clients choose what is looked up here, so this map keeps the keyed hash.
    by_token: HashMap<Token, UnitId>,
    away: BTreeSet<(Tick, UnitId)>,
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
        self.by_unit.insert(unit, Session { token, presence: Presence::On(link), message_ready: Vec::new() });
    }

    pub fn end(&mut self, unit: UnitId) {
        let Some(session) = self.by_unit.remove(&unit) else { return };
        self.by_token.remove(&session.token);
        if let Presence::AwaySince(since) = session.presence {
            self.away.remove(&(since, unit));
        }
    }

    pub fn unit_of(&self, token: Token) -> Option<UnitId> {
        self.by_token.get(&token).copied()
    }

    pub fn link_of(&self, unit: UnitId) -> Option<LinkId> {
        match self.by_unit.get(&unit)?.presence {
            Presence::On(link) => Some(link),
            Presence::AwaySince(_) => None,
        }
    }

    pub fn attach(&mut self, unit: UnitId, link: LinkId) {
        let Some(session) = self.by_unit.get_mut(&unit) else { return };
        if let Presence::AwaySince(since) = std::mem::replace(&mut session.presence, Presence::On(link)) {
            self.away.remove(&(since, unit));
        }
    }

    pub fn detach(&mut self, unit: UnitId, now: Tick) {
        if let Some(session) = self.by_unit.get_mut(&unit) {
            session.presence = Presence::AwaySince(now);
            self.away.insert((now, unit));
        }
    }

    /// The unit whose player has been away longest, and since when.
    pub fn longest_away(&self) -> Option<(Tick, UnitId)> {
        self.away.first().copied()
    }

    /// Starts the message's cooldown, unless it is running.
    pub fn may_say(&mut self, unit: UnitId, kind: MessageKind, now: Tick, cooldown: Ticks) -> bool {
        let (Some(session), index) = (self.by_unit.get_mut(&unit), usize::from(kind.0)) else { return false };
        if session.message_ready.len() <= index {
            session.message_ready.resize(index + 1, Tick(0));
        }
        let ready = now >= session.message_ready[index];
        if ready {
            session.message_ready[index] = now + cooldown;
        }
        ready
    }
}
