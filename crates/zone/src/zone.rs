//! A zone's state, and the order of its tick.

use crate::channels::Channels;
use crate::link::{Link, Links};
use crate::receive::InputQueue;
use crate::sessions::Sessions;
use crate::{Batch, LinkId, Origin, PackedStage};
use madang_ai::Minds;
use madang_protocol::{Hello, Reason, ToClient, timing};
use madang_rules::{MessageKind, TickRate, Ticks, UnitId};
use madang_sim::{Happening, Intent, Order, World};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::SeedableRng;
use std::collections::VecDeque;
use std::time::Duration;

/// How a zone is set up, beyond its world.
#[derive(Clone, Debug)]
pub struct ZoneConfig {
    /// The most sessions at once.
    pub players_max: usize,
    /// Once this many units wait for players from one origin, each join from there removes the oldest.
    pub absent_per_origin: usize,
    /// Resume tokens come from it, so outside tests it must be secret and random.
    pub seed: [u8; 32],
}

/// The player's unit fits nowhere on the map.
#[derive(Debug, thiserror::Error)]
#[error("the player's unit fits nowhere on the map: open some ground, or give the unit a smaller radius")]
pub struct NoRoom;

/// The protocol's spans at this zone's tick rate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spans {
    pub patience: Ticks,
    pub timeout: Ticks,
    pub resume: Ticks,
    pub lead_max: Ticks,
    /// Keyframes are dear, so one link gets a full set no more often than this.
    pub between_resets: Ticks,
}

impl Spans {
    fn at(rate: TickRate) -> Self {
        Self {
            patience: rate.ticks(timing::PATIENCE),
            timeout: rate.ticks(timing::TIMEOUT),
            resume: rate.ticks(timing::RESUME),
            lead_max: rate.ticks(timing::LEAD_MAX),
            between_resets: rate.ticks(Duration::from_secs(1)),
        }
    }
}

/// A world and its players.
#[derive(Debug)]
pub struct Zone {
    pub(crate) world: World,
    pub(crate) minds: Minds,
    casts: u64,
    pub(crate) channels: Channels,
    pub(crate) links: Links,
    pub(crate) sessions: Sessions,
    pub(crate) inputs: InputQueue,
    /// Hellos that wait for their answer: at most one a link.
    pub(crate) lobby: VecDeque<(LinkId, Hello)>,
    /// Units for the next players who join.
    pub(crate) offered: VecDeque<UnitId>,

    // For the coming tick.
    pub(crate) orders: Vec<Order>,
    pub(crate) said: Vec<(UnitId, MessageKind, Vec<u8>)>,
    pub(crate) closed: Vec<(LinkId, Reason)>,
    /// Found while publishing, when the frames are final and so the world must not change.
    pub(crate) overdue: Vec<(LinkId, Reason)>,

    pub(crate) stage: PackedStage,
    pub(crate) players_max: usize,
    pub(crate) absent_per_origin: usize,
    pub(crate) spans: Spans,
    pub(crate) random: ChaCha20Rng,
    pub(crate) epoch: Duration,
}

impl Zone {
    /// Opens `world`, new or restored, to players.
    pub fn new(world: World, config: &ZoneConfig) -> Result<Self, NoRoom> {
        Ok(Self {
            stage: PackedStage::new(world.stage().clone())?,
            spans: Spans::at(world.stage().rules().tick_rate),
            minds: Minds::new(&world),
            casts: 0,
            channels: Channels::new(world.stage()),
            world,
            links: Links::default(),
            sessions: Sessions::default(),
            inputs: InputQueue::default(),
            lobby: VecDeque::new(),
            offered: VecDeque::new(),
            orders: Vec::new(),
            said: Vec::new(),
            closed: Vec::new(),
            overdue: Vec::new(),

            players_max: config.players_max,
            absent_per_origin: config.absent_per_origin,

            random: ChaCha20Rng::from_seed(config.seed),
            epoch: Duration::ZERO,
        })
    }

    /// Makes the next tick, and replaces the contents of `batch` with what the links are to be sent.
    pub fn tick(&mut self, batch: &mut Batch) {
        while let Some((link, reason)) = self.overdue.pop() {
            self.close(link, reason);
        }
        self.end_abandoned_sessions();
        self.answer_hellos();
        self.take_due_inputs();

        self.minds.think(&mut self.world, &mut self.orders);
        self.world.step(&self.orders);
        self.orders.clear();
        let is_cast = |happening: &&Happening| matches!(happening, Happening::Cast { .. });
        self.casts += self.world.outcome().happenings.iter().filter(is_cast).count() as u64;

        self.channels.record(&self.world);
        for (unit, kind, payload) in self.said.drain(..) {
            self.channels.record_said(unit, kind, &payload);
        }
        self.channels.record_checksums(&self.world);

        self.publish(batch);
        self.channels.clear_frames();
    }

    /// The true state of play.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The units that act by themselves.
    pub fn minds(&self) -> &Minds {
        &self.minds
    }

    /// How many skills have been cast so far.
    pub fn casts(&self) -> u64 {
        self.casts
    }

    /// How many players have a link.
    pub fn players(&self) -> usize {
        self.sessions.present()
    }

    /// Says when tick 0 was due, since the Unix epoch. Call it again when the schedule slips.
    pub fn set_schedule(&mut self, epoch: Duration) {
        self.epoch = epoch;
        for link in self.links.iter_mut() {
            if link.player().is_some() {
                link.send(ToClient::Schedule(epoch));
            }
        }
    }
}

/// What the owner of the connections reports. See also [`Zone::receive`].
impl Zone {
    /// A connection has opened.
    pub fn connect(&mut self, link: LinkId, origin: Origin) {
        if let Some(stale) = self.links.occupant(link.index) {
            self.disconnect(stale);
        }
        self.links.insert(Link::new(link, origin, self.world.tick()));
    }

    /// A connection was lost. Its unit stops, and waits for its player to resume.
    pub fn disconnect(&mut self, link: LinkId) {
        self.release(link, true);
    }

    /// A connection's unsent bytes are piling up, so it skips frames until it has caught up.
    pub fn congested(&mut self, link: LinkId) {
        if let Some(link) = self.links.get(link) {
            link.pause(self.world.tick());
        }
    }

    /// Ends a link with the next batch, and its session too unless the reason allows a resume.
    pub fn close(&mut self, link: LinkId, reason: Reason) {
        if self.release(link, reason.allows_resume() || reason == Reason::Replaced) {
            self.closed.push((link, reason));
        }
    }

    /// Forgets a link, and returns whether it was known.
    fn release(&mut self, link: LinkId, keep_session: bool) -> bool {
        let Some(mut link) = self.links.remove(link) else { return false };
        let origin = link.origin;
        if let Some(player) = link.player() {
            self.sessions.detach(player.unit, origin, self.world.tick());
            if keep_session { self.order(player.unit, Intent::Stop) } else { self.despawn(player.unit) }
        }
        true
    }

    fn end_abandoned_sessions(&mut self) {
        while let Some((since, unit)) = self.sessions.longest_away()
            && self.world.tick().since(since) >= self.spans.resume
        {
            self.despawn(unit);
        }
    }
}

/// What the server's own code can do between ticks.
impl Zone {
    /// The world, for its commands. Step it, restage it and remove players' units only through the zone.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Gives `unit` to the next player who joins, in place of a new one. It must be no player's and no summon.
    pub fn offer(&mut self, unit: UnitId) {
        self.world.hold(unit);
        self.offered.push_back(unit);
    }

    /// The minds, for their commands, and the world that those need.
    pub fn minds_mut(&mut self) -> (&mut Minds, &World) {
        (&mut self.minds, &self.world)
    }

    /// Removes a unit. If a player holds it, that ends the session.
    pub fn despawn(&mut self, unit: UnitId) {
        let link = self.sessions.link_of(unit);
        self.sessions.end(unit);

        self.world.despawn(unit);
        if let Some(link) = link {
            self.close(link, Reason::SessionEnded);
        }
    }

    /// Gives a unit an intent for the coming tick, as if its player had.
    pub fn order(&mut self, unit: UnitId, intent: Intent) {
        self.orders.push(Order::new(unit, intent));
        if let Some(player) = self.link_of(unit).and_then(Link::player) {
            player.needs_correction = true;
        }
    }

    /// Sends one of the game's own messages to the player of `unit` alone. Returns false if that player has no
    /// link, or the game defines no such message of this length.
    #[must_use]
    pub fn tell(&mut self, unit: UnitId, kind: MessageKind, payload: &[u8]) -> bool {
        let def = self.world.stage().rules().game.messages.get(kind);
        let fits = def.is_some_and(|def| payload.len() <= def.max_bytes.count() as usize);
        self.link_of(unit).filter(|_| fits).map(|link| link.send(ToClient::Game(kind, payload))).is_some()
    }

    fn link_of(&mut self, unit: UnitId) -> Option<&mut Link> {
        self.links.get(self.sessions.link_of(unit)?)
    }
}
