//! What a zone knows of each connection.

use crate::lag::Lag;
use crate::sectors::Sector;
use madang_protocol::{Ack, Deframer, Reason, ToClient};
use madang_rules::{Tick, UnitId};

/// A connection, as its owner numbers it. Keep indexes dense, and change the generation when reusing one:
/// then whatever is still on its way to or from the old link finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkId {
    /// Its place in the zone's tables.
    pub index: u32,
    /// Tells it from earlier links with this index.
    pub generation: u32,
}

/// Where a link comes from, or `None` for a place that no limit applies to.
pub type Origin = Option<std::net::IpAddr>;

/// How many messages a link may send at once, as after a stall, and how many a tick in the long run.
const MESSAGE_BURST: u32 = 512;
const MESSAGES_PER_TICK: u32 = 8;
/// Private messages are never skipped, so a link that is owed more than this on one tick is dropped.
pub(crate) const PRIVATE_BYTES_MAX: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct Link {
    pub id: LinkId,
    pub origin: Origin,
    pub role: Role,
    /// The tick of its latest whole message.
    pub heard: Tick,
    /// Messages for this link alone, since the last batch.
    pub private: Vec<u8>,
    pub deframer: Deframer,
    allowance: u32,
    allowance_at: Tick,
}

#[derive(Debug)]
pub(crate) enum Role {
    Guest {
        /// How many parts of the stage it has been sent.
        parts_sent: usize,
        /// Its hello is in the lobby.
        waiting: bool,
    },
    Player(Player),
}

#[derive(Debug)]
pub(crate) struct Player {
    pub unit: UnitId,
    pub feed: Feed,
    /// When its view was last started over.
    pub reset: Option<Tick>,
    pub wants_reset: bool,
    pub needs_correction: bool,
    pub needs_stage: bool,
    pub lag: Lag,
    /// Its unit has been stopped for its present silence.
    pub hushed: bool,
    /// The last input received, and the tick that it applies on.
    pub sequence: u64,
    pub last_due: Tick,
    pub queued_inputs: u16,
    pub ack: Option<Ack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feed {
    /// It holds the channels around this sector.
    Live(Sector),
    Paused {
        since: Tick,
    },
}

impl Player {
    pub fn new(unit: UnitId, now: Tick) -> Self {
        Self {
            unit,
            feed: Feed::Paused { since: now },
            reset: None,
            wants_reset: true,
            needs_correction: false,
            needs_stage: false,
            lag: Lag::new(now),
            hushed: false,
            sequence: 0,
            last_due: now,
            queued_inputs: 0,
            ack: None,
        }
    }
}

impl Link {
    pub fn new(id: LinkId, origin: Origin, now: Tick) -> Self {
        Self {
            id,
            origin,
            role: Role::Guest { parts_sent: 0, waiting: false },
            heard: now,
            private: Vec::new(),
            deframer: Deframer::from_client(),
            allowance: MESSAGE_BURST,
            allowance_at: now,
        }
    }

    pub fn player(&mut self) -> Option<&mut Player> {
        match &mut self.role {
            Role::Player(player) => Some(player),
            Role::Guest { .. } => None,
        }
    }

    pub fn send(&mut self, message: ToClient) {
        // Past the bound the link is doomed, and more would only take memory.
        if self.private.len() <= PRIVATE_BYTES_MAX {
            message.encode(&mut self.private);
        }
    }

    /// Counts one message against the link's rate.
    pub fn spend_allowance(&mut self, now: Tick) -> Result<(), Reason> {
        let earned = now.since(self.allowance_at).0.saturating_mul(MESSAGES_PER_TICK);
        let allowance = self.allowance.saturating_add(earned).min(MESSAGE_BURST);
        (self.allowance, self.allowance_at) = (allowance.checked_sub(1).ok_or(Reason::Flood)?, now);
        Ok(())
    }

    /// Stops its frames until it has read up to here and asks for keyframes.
    pub fn pause(&mut self, now: Tick) {
        if let Some(player) = self.player().filter(|player| matches!(player.feed, Feed::Live(_))) {
            (player.feed, player.wants_reset) = (Feed::Paused { since: now }, false);
            self.send(ToClient::Paused);
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Links(Vec<Option<Link>>);

impl Links {
    pub fn insert(&mut self, link: Link) {
        let index = link.id.index as usize;
        if self.0.len() <= index {
            self.0.resize_with(index + 1, || None);
        }
        self.0[index] = Some(link);
    }

    pub fn occupant(&self, index: u32) -> Option<LinkId> {
        Some(self.0.get(index as usize)?.as_ref()?.id)
    }

    pub fn get(&mut self, id: LinkId) -> Option<&mut Link> {
        self.0.get_mut(id.index as usize)?.as_mut().filter(|link| link.id == id)
    }

    pub fn remove(&mut self, id: LinkId) -> Option<Link> {
        self.0.get_mut(id.index as usize)?.take_if(|link| link.id == id)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Link> {
        self.0.iter_mut().flatten()
    }

    /// One more than the highest index ever used.
    pub fn index_end(&self) -> usize {
        self.0.len()
    }
}
