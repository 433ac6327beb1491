//! A server's connections on one thread.

use crate::driver::Driver;
use crate::listener::{Lingering, Permit};
use crate::prefetch::prefetch;
use crate::stream::{Stream, TOO_SLOW};
use crate::tls::{Handshake, plain_alert};
use crate::{Accepted, DriverKind, Identity, StreamError};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// A connection of one endpoint. An id outlives its connection safely: it then finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConnId {
    /// Dense, and reused.
    pub slot: u32,
    /// Tells it from the slot's earlier connections.
    pub generation: u32,
}

/// How an endpoint is set up.
#[derive(Clone, Debug)]
pub struct EndpointConfig {
    /// How it talks to the system.
    pub driver: DriverKind,
    /// `None` for plain streams.
    pub identity: Option<Identity>,
    /// The most connections at once.
    pub capacity: usize,
    /// From accepting a connection until it must be open.
    pub handshake_timeout: Duration,
    /// What one connection may send in a second, in the long run. It may send four seconds' worth at once.
    pub bytes_per_second: u32,
}

const BURST: Duration = Duration::from_secs(4);

/// What happened on a connection.
#[derive(Debug)]
pub enum Event<'a> {
    /// It is ready for data. The address is the one that it counts against, unless it is exempt.
    Opened(ConnId, Option<IpAddr>),
    /// Its next bytes, decrypted.
    Data(ConnId, &'a [u8]),
    /// It went over its rate, and is no longer read. It waits to be [closed](Endpoint::close).
    Flooding(ConnId),
    /// It was open, and is gone.
    Lost(ConnId, SocketAddr, StreamError),
    /// It went before it was open.
    Failed(SocketAddr, StreamError),
}

struct Conn {
    stream: Stream,
    generation: u32,
    /// The time by which its rate will have paid for all that it has sent.
    paid_until: Instant,
    /// It is in the queue of handshakes.
    queued: bool,
    peer: SocketAddr,
    permit: Permit,
}

/// Runs many connections, and never waits. It must stay on the thread that made it.
pub struct Endpoint {
    config: EndpointConfig,
    driver: Box<dyn Driver>,
    conns: Vec<Option<Conn>>,
    /// Lowest first, which keeps a pass over all connections dense.
    free: BinaryHeap<Reverse<u32>>,
    generation: u32,
    /// Connections with handshake work to do.
    handshakes: VecDeque<ConnId>,
    deadlines: VecDeque<(Instant, ConnId)>,
    /// To be detached by the next flush.
    closing: Vec<(u32, Permit)>,
    lingering: Lingering,
    bytes_sent: u64,
}

fn find(conns: &mut [Option<Conn>], id: ConnId) -> Option<&mut Conn> {
    conns.get_mut(id.slot as usize)?.as_mut().filter(|conn| conn.generation == id.generation)
}

impl Endpoint {
    /// Fails if the driver cannot be used here.
    pub fn new(config: EndpointConfig) -> io::Result<Self> {
        Ok(Self {
            driver: config.driver.open(config.capacity)?,
            config,
            conns: Vec::new(),
            free: BinaryHeap::new(),
            generation: 0,
            handshakes: VecDeque::new(),
            deadlines: VecDeque::new(),
            closing: Vec::new(),
            lingering: Lingering::default(),
            bytes_sent: 0,
        })
    }

    /// Takes on a connection.
    pub fn adopt(&mut self, now: Instant, accepted: Accepted, mut report: impl FnMut(Event)) {
        let (peer, origin) = (accepted.peer, accepted.permit.origin());
        match self.try_adopt(now, accepted) {
            Ok(id) if self.config.identity.is_none() => report(Event::Opened(id, origin)),
            Ok(id) => self.deadlines.push_back((now + self.config.handshake_timeout, id)),
            Err(error) => report(Event::Failed(peer, error)),
        }
    }

    fn try_adopt(
        &mut self,
        now: Instant,
        Accepted { socket, peer, permit }: Accepted,
    ) -> Result<ConnId, StreamError> {
        let stream = match &self.config.identity {
            Some(identity) => Stream::Shaking(Handshake::server(identity.config.clone())?),
            None => Stream::Plain,
        };
        let slot = self.free.peek().map_or(self.conns.len() as u32, |&Reverse(slot)| slot);
        if slot as usize >= self.config.capacity || self.driver.attach(slot, socket).is_err() {
            return Err(StreamError::Refused(crate::Refusal::Full));
        }
        if self.free.pop().is_none() {
            self.conns.push(None);
        }
        self.generation = self.generation.wrapping_add(1);
        let generation = self.generation;
        self.conns[slot as usize] =
            Some(Conn { stream, generation, paid_until: now, queued: false, peer, permit });
        Ok(ConnId { slot, generation })
    }

    /// Reports all that has arrived, and ends handshakes that have taken too long.
    pub fn poll(&mut self, now: Instant, mut report: impl FnMut(Event)) {
        let mut ended = Vec::new();
        let per_byte = Duration::from_secs(1) / self.config.bytes_per_second;
        self.driver.poll(&mut |slot, bytes| {
            let Some(conn) = &mut self.conns[slot as usize] else { return ControlFlow::Break(()) };
            let id = ConnId { slot, generation: conn.generation };
            let received = bytes.ok_or(StreamError::Closed).and_then(|bytes| {
                conn.paid_until = conn.paid_until.max(now) + per_byte * bytes.len() as u32;
                conn.stream.receive(bytes, |data| report(Event::Data(id, data)))
            });
            match received {
                Err(error) => ended.push((id, conn.stream.is_open(), error)),
                Ok(()) if !conn.stream.is_open() => {
                    self.handshakes.extend((!std::mem::replace(&mut conn.queued, true)).then_some(id));
                    return ControlFlow::Continue(());
                }
                Ok(()) if conn.paid_until > now + BURST => report(Event::Flooding(id)),
                Ok(()) => return ControlFlow::Continue(()),
            }
            ControlFlow::Break(())
        });
        while let Some((_, id)) = self.deadlines.pop_front_if(|(deadline, _)| *deadline <= now) {
            if find(&mut self.conns, id).is_some_and(|conn| !conn.stream.is_open()) {
                self.driver.outbox(id.slot).extend(plain_alert(TOO_SLOW));
                ended.push((id, false, StreamError::SlowHandshake));
            }
        }
        for (id, was_open, error) in ended {
            self.end(id, was_open, error, &mut report);
        }
        self.lingering.expire(now);
    }

    /// Does the next connection's handshake work, which can take a few hundred microseconds, and returns whether
    /// there was any. Calling this is the only way in which handshakes cost time, so the owner can budget them.
    pub fn shake_hands(&mut self, mut report: impl FnMut(Event)) -> bool {
        let Some(id) = self.handshakes.pop_front() else { return false };
        let Some(conn) = find(&mut self.conns, id) else { return true };
        conn.queued = false;
        let mut answer = Vec::new();
        let progress = conn.stream.shake_hands(&mut answer);
        if !answer.is_empty() {
            self.bytes_sent += answer.len() as u64;
            self.driver.outbox(id.slot).append(&mut answer);
        }
        let result = progress.and_then(|opened| {
            let Some(mut rest) = opened else { return Ok(()) };
            report(Event::Opened(id, conn.permit.origin()));
            conn.stream.receive(&mut rest, |data| report(Event::Data(id, data)))
        });
        if let Err(error) = result {
            let was_open = conn.stream.is_open();
            self.end(id, was_open, error, &mut report);
        }
        true
    }

    fn end(&mut self, id: ConnId, was_open: bool, error: StreamError, report: &mut impl FnMut(Event)) {
        if let Some(peer) = self.close_with(id, error == StreamError::Corrupt) {
            report(if was_open { Event::Lost(id, peer, error) } else { Event::Failed(peer, error) });
        }
    }

    /// One more than the highest slot ever used.
    pub fn slot_end(&self) -> u32 {
        self.conns.len() as u32
    }

    /// The open connection in `slot`, if there is one.
    #[inline]
    pub fn open_in(&self, slot: u32) -> Option<ConnId> {
        let conn = self.conns.get(slot as usize)?.as_ref().filter(|conn| conn.stream.is_open())?;
        Some(ConnId { slot, generation: conn.generation })
    }

    /// Queues `parts` for an open connection. They leave, at the latest, with the next [flush](Self::flush).
    /// Returns how many bytes are held up because the peer is not taking them; the owner must bound that.
    #[inline]
    pub fn send<'a>(&mut self, id: ConnId, parts: impl Iterator<Item = &'a [u8]>) -> usize {
        // Owners send in the order of slots, and a tick is long enough for the cache to forget every key.
        self.conns.get(id.slot as usize + 3).inspect(|&soon| prefetch(soon));
        let Some(conn) = find(&mut self.conns, id) else { return 0 };
        let out = self.driver.outbox(id.slot);
        let before = out.len();
        conn.stream.send(parts, out);
        self.bytes_sent += (out.len() - before) as u64;
        self.driver.unsent(id.slot)
    }

    /// Ends a connection with the next flush, after whatever of its output the system will take.
    /// Returns its peer, unless it was gone already.
    pub fn close(&mut self, id: ConnId) -> Option<SocketAddr> {
        self.close_with(id, false)
    }

    fn close_with(&mut self, id: ConnId, corrupt: bool) -> Option<SocketAddr> {
        let mut conn =
            self.conns.get_mut(id.slot as usize)?.take_if(|conn| conn.generation == id.generation)?;
        conn.stream.close(corrupt, self.driver.outbox(id.slot));
        self.closing.push((id.slot, conn.permit));
        Some(conn.peer)
    }

    /// Offers the system all output.
    pub fn flush(&mut self, now: Instant) {
        self.driver.flush();
        for (slot, permit) in self.closing.drain(..) {
            if let Some(socket) = self.driver.detach(slot) {
                self.lingering.push(now, socket, Some(permit));
            }
            self.free.push(Reverse(slot));
        }
    }

    /// All that has been queued for sockets so far, with its encryption and handshakes.
    pub fn bytes_sent(&self) -> u64 {
        self.bytes_sent
    }
}
