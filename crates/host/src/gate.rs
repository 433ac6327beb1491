//! A gate owns sockets. It passes their bytes to the zone and fans the zone's batches out, and reads no world.

use crate::Notice;
use crate::inbox::{Arrival, Inbox};
use crate::notice::Notifier;
use crate::shedding::Shedding;
use madang_net::{Accepted, ConnId, Endpoint, EndpointConfig, Event, StreamError};
use madang_protocol::Reason;
use madang_rules::Tick;
use madang_zone::{Batch, LinkId};
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A link with this much unsent skips frames. Private messages still queue, and at the limit it is dropped.
const UNSENT_CONGESTED: usize = 256 << 10;
const UNSENT_MAX: usize = 4 << 20;

/// Handshakes get up to this share of a tick, from time that would be idle. So that a busy server can still be
/// joined, a few steps are taken on every tick regardless; a handshake is two.
const HANDSHAKE_SHARE: u32 = 4;
const HANDSHAKE_STEPS_MIN: u32 = 8;

#[derive(Clone, Debug)]
pub(crate) struct GateConfig {
    pub endpoint: EndpointConfig,
    pub period: Duration,
    pub may_halve: bool,
    pub notifier: Notifier,
}

/// Which of a zone's gates this is. Their links are interleaved, so that the zone's indexes stay dense.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub number: u32,
    pub of: u32,
}

impl Share {
    fn link(self, conn: ConnId) -> LinkId {
        LinkId { index: conn.slot * self.of + self.number, generation: conn.generation }
    }

    fn conn(self, link: LinkId) -> Option<ConnId> {
        (link.index % self.of == self.number)
            .then_some(ConnId { slot: link.index / self.of, generation: link.generation })
    }
}

/// Turns what happens on sockets into arrivals for the zone and notices for the operator.
struct Reporter {
    share: Share,
    inbox: Inbox,
    notifier: Notifier,
}

impl Reporter {
    fn report(&mut self, event: Event) {
        match event {
            Event::Opened(conn, origin) => self.inbox.push(self.share.link(conn), Arrival::Opened(origin)),
            Event::Data(conn, data) => self.inbox.push_data(self.share.link(conn), data),
            Event::Flooding(conn) => {
                self.inbox.push(self.share.link(conn), Arrival::Misbehaved(Reason::Flood))
            }
            Event::Lost(conn, peer, error) => {
                self.inbox.push(self.share.link(conn), Arrival::Lost);
                self.report(Event::Failed(peer, error));
            }
            Event::Failed(_, StreamError::Closed) => {}
            Event::Failed(peer, error) => self.notifier.dropped(peer, error),
        }
    }
}

pub(crate) struct Gate {
    endpoint: Endpoint,
    reporter: Reporter,
    period: Duration,
    shedding: Option<Shedding>,
    /// Batches not yet sent: one, or two while halving.
    held: Vec<Arc<Batch>>,
    last_tick: Option<Tick>,
    bytes_counted: u64,
    // Spent on handshakes since the last batch.
    handshake_steps: u32,
    handshake_time: Duration,
}

impl Gate {
    pub fn new(config: GateConfig, share: Share) -> io::Result<Self> {
        Ok(Self {
            endpoint: Endpoint::new(config.endpoint)?,
            reporter: Reporter { share, inbox: Inbox::default(), notifier: config.notifier },
            period: config.period,
            shedding: config.may_halve.then(|| Shedding::new(config.period)),
            held: Vec::new(),
            last_tick: None,
            bytes_counted: 0,
            handshake_steps: 0,
            handshake_time: Duration::ZERO,
        })
    }

    pub fn inbox(&mut self) -> &mut Inbox {
        &mut self.reporter.inbox
    }

    pub fn adopt(&mut self, now: Instant, accepted: Accepted) {
        self.endpoint.adopt(now, accepted, |event| self.reporter.report(event));
    }

    pub fn read(&mut self, now: Instant) {
        if !self.reporter.inbox.is_full() {
            self.endpoint.poll(now, |event| self.reporter.report(event));
        }
    }

    /// Works on handshakes and backlogs, within the budget and, but for its minimum, only until `next_tick`.
    pub fn use_idle_time(&mut self, next_tick: Instant) {
        let began = Instant::now();
        let until =
            next_tick.min(began + (self.period / HANDSHAKE_SHARE).saturating_sub(self.handshake_time));
        while (self.handshake_steps < HANDSHAKE_STEPS_MIN || Instant::now() < until)
            && self.endpoint.shake_hands(|event| self.reporter.report(event))
        {
            self.handshake_steps += 1;
        }
        self.endpoint.flush(began);
        self.handshake_time += began.elapsed();
    }

    /// Sends the batch of a tick that was `due`, or holds it to go with the next.
    pub fn deliver(&mut self, batch: Arc<Batch>, due: Instant) {
        (self.handshake_steps, self.handshake_time) = (0, Duration::ZERO);
        // The zone never waits for a gate. If it had to skip this one, every stream here has a hole.
        if self.last_tick.replace(batch.tick()).is_some_and(|last| last.next() != batch.tick()) {
            self.close_all(Reason::Overloaded);
        }
        self.held.push(batch);
        let halving = self.shedding.as_ref().is_some_and(Shedding::is_halving);
        if halving && self.held.len() < 2 {
            return;
        }
        self.send_held();
        if let Some(shedding) = &mut self.shedding {
            shedding.observe(due.elapsed());
            if shedding.is_halving() != halving {
                self.reporter.notifier.tell(Notice::Halving(!halving));
            }
        }
    }

    fn send_held(&mut self) {
        let share = self.reporter.share;
        for slot in 0..self.endpoint.slot_end() {
            let Some(conn) = self.endpoint.open_in(slot) else { continue };
            let link = share.link(conn);
            let mut parts = self.held.iter().flat_map(|batch| batch.parts(link)).peekable();
            if parts.peek().is_some() {
                match self.endpoint.send(conn, parts) {
                    ..UNSENT_CONGESTED => {}
                    UNSENT_CONGESTED..UNSENT_MAX => self.reporter.inbox.push(link, Arrival::Congested),
                    UNSENT_MAX.. => self.reporter.inbox.push(link, Arrival::Misbehaved(Reason::TooSlow)),
                }
            }
        }
        for batch in std::mem::take(&mut self.held) {
            for (conn, reason) in
                batch.closed().iter().filter_map(|&(link, reason)| Some((share.conn(link)?, reason)))
            {
                self.say_goodbye(conn, reason);
            }
        }
        self.endpoint.flush(Instant::now());
        let total = self.endpoint.bytes_sent();
        self.reporter.notifier.count_sent(total - std::mem::replace(&mut self.bytes_counted, total));
    }

    fn say_goodbye(&mut self, conn: ConnId, reason: Reason) {
        self.endpoint.send(conn, std::iter::once(reason.goodbye().as_slice()));
        if let Some(peer) = self.endpoint.close(conn)
            && !matches!(reason, Reason::Left | Reason::ShuttingDown)
        {
            self.reporter.notifier.dropped(peer, reason);
        }
    }

    pub fn close_all(&mut self, reason: Reason) {
        self.send_held();
        for slot in 0..self.endpoint.slot_end() {
            if let Some(conn) = self.endpoint.open_in(slot) {
                self.say_goodbye(conn, reason);
                self.reporter.inbox.push(self.reporter.share.link(conn), Arrival::Lost);
            }
        }
        self.endpoint.flush(Instant::now());
    }
}
