//! Accepting connections, within limits.

use crate::tls::plain_alert;
use rustls::AlertDescription;
use socket2::{Domain, Socket, Type};
use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};
use std::net::{IpAddr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How many connections a listener lets in.
#[derive(Clone, Copy, Debug)]
pub struct ListenerLimits {
    /// From everywhere together.
    pub total: usize,
    /// From one IPv4 address, or one IPv6 /64, which is what a household gets.
    pub per_address: usize,
    /// Whether `per_address` spares loopback, where load tests and proxies come from.
    pub exempt_loopback: bool,
}

/// Why a connection is turned away before any handshake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// See [`ListenerLimits::total`].
    #[error("the server is full: try again later")]
    Full,
    /// See [`ListenerLimits::per_address`].
    #[error("too many connections come from this address")]
    Crowded,
}

impl Refusal {
    fn alert(self) -> AlertDescription {
        match self {
            Self::Full => AlertDescription::InternalError,
            Self::Crowded => AlertDescription::AccessDenied,
        }
    }

    pub(crate) fn from_alert(alert: AlertDescription) -> Option<Self> {
        [Self::Full, Self::Crowded].into_iter().find(|refusal| refusal.alert() == alert)
    }

    /// The refusal as a TLS alert, which a [`Link`](crate::Link) turns back into words.
    pub fn tls_alert(self) -> Vec<u8> {
        plain_alert(self.alert()).into()
    }
}

#[derive(Debug, Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

fn lock(counts: &Mutex<Counts>) -> MutexGuard<'_, Counts> {
    counts.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A connection's place within the limits, given back when it is dropped.
#[derive(Debug)]
pub(crate) struct Permit {
    counts: Arc<Mutex<Counts>>,
    origin: IpAddr,
    exempt: bool,
}

impl Permit {
    pub fn origin(&self) -> Option<IpAddr> {
        (!self.exempt).then_some(self.origin)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        counts.total -= 1;
        if let Entry::Occupied(mut held) = counts.by_address.entry(self.origin) {
            *held.get_mut() -= 1;
            if *held.get() == 0 {
                held.remove();
            }
        }
    }
}

/// A connection for an [`Endpoint`](crate::Endpoint), on any thread.
#[derive(Debug)]
pub struct Accepted {
    pub(crate) socket: TcpStream,
    pub(crate) peer: SocketAddr,
    pub(crate) permit: Permit,
}

/// A connection that was turned away.
#[derive(Clone, Copy, Debug)]
pub struct Refused {
    /// Where it came from.
    pub peer: SocketAddr,
    /// Why.
    pub refusal: Refusal,
}

/// Sockets that have had their last word. Closing one with unread input resets it, and a reset can destroy
/// that word on its way, so each is left alone for a moment first.
#[derive(Debug, Default)]
pub(crate) struct Lingering(VecDeque<(Instant, TcpStream, Option<Permit>)>);

impl Lingering {
    const SPAN: Duration = Duration::from_secs(1);

    pub fn push(&mut self, now: Instant, socket: TcpStream, permit: Option<Permit>) {
        if socket.shutdown(Shutdown::Write).is_ok() {
            self.0.push_back((now + Self::SPAN, socket, permit));
        }
    }

    pub fn expire(&mut self, now: Instant) {
        while self.0.pop_front_if(|(until, ..)| *until <= now).is_some() {}
    }
}

/// A listening socket that never waits.
#[derive(Debug)]
pub struct Listener {
    socket: TcpListener,
    limits: ListenerLimits,
    counts: Arc<Mutex<Counts>>,
    refused: Lingering,
}

impl Listener {
    /// The most refused sockets that are held open, beyond [`ListenerLimits::total`].
    pub const REFUSED_MAX: usize = 64;

    /// Listens on `address`.
    pub fn bind(address: SocketAddr, limits: ListenerLimits) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        #[cfg(unix)]
        socket.set_reuse_address(true)?;
        // Accepted sockets inherit these. Clients send little, so a small buffer bounds a flood early.
        socket.set_recv_buffer_size(32 << 10)?;
        #[cfg(target_os = "linux")]
        tune_for_linux(&socket)?;
        socket.bind(&address.into())?;
        socket.listen(i32::MAX)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket: socket.into(), limits, counts: Arc::default(), refused: Lingering::default() })
    }

    /// The address in use, with the port that the system chose if it was asked to.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Takes the next connection, if one is waiting. One beyond the limits is sent `last_word` and closed.
    pub fn accept(
        &mut self,
        now: Instant,
        last_word: impl FnOnce(Refusal) -> Vec<u8>,
    ) -> Option<Result<Accepted, Refused>> {
        self.refused.expire(now);
        // Any failure concerns one connection, or is a shortage that passes. Either way, the next call retries.
        let (mut socket, peer) = self.socket.accept().ok()?;
        socket.set_nonblocking(true).and_then(|()| socket.set_nodelay(true)).ok()?;
        Some(match self.admit(peer.ip()) {
            Ok(permit) => Ok(Accepted { socket, peer, permit }),
            Err(refusal) => {
                if socket.write_all(&last_word(refusal)).is_ok() && self.refused.0.len() < Self::REFUSED_MAX {
                    self.refused.push(now, socket, None);
                }
                Err(Refused { peer, refusal })
            }
        })
    }

    fn admit(&self, address: IpAddr) -> Result<Permit, Refusal> {
        let address = address.to_canonical();
        let origin = match address {
            IpAddr::V4(_) => address,
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        };
        let mut counts = lock(&self.counts);
        let exempt = self.limits.exempt_loopback && address.is_loopback();
        if !exempt && counts.by_address.get(&origin).is_some_and(|&held| held >= self.limits.per_address) {
            return Err(Refusal::Crowded);
        }
        if counts.total >= self.limits.total {
            return Err(Refusal::Full);
        }
        counts.total += 1;
        *counts.by_address.entry(origin).or_default() += 1;
        Ok(Permit { counts: self.counts.clone(), origin, exempt })
    }
}

#[cfg(target_os = "linux")]
fn tune_for_linux(socket: &Socket) -> io::Result<()> {
    // A game never fills its pipe, so BBR's model has nothing to measure, while its pacing timers and bookkeeping
    // cost on every send. Reno does the least, and any user may choose it.
    let _ = socket.set_tcp_congestion(b"reno");
    // What a slow client has not been sent stays with us, where it can be measured, and not in the kernel.
    socket.set_tcp_notsent_lowat(32 << 10)
}
