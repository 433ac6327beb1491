//! What a running server has to tell its operator.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::SyncSender;
use std::time::Duration;

/// Something that an operator should know.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Comes after each second of game time.
    Figures(Figures),
    /// A connection was refused or ended by the server. Only the first 20 in a second are told one by one.
    Dropped {
        /// Where it came from.
        peer: SocketAddr,
        /// Why, in words.
        reason: String,
    },
    /// A gate is past its capacity and sends only on every second tick; or, if false, has recovered.
    Halving(bool),
    /// The zone fell too far behind to catch up, and its world has lost this much time.
    Slowed(Duration),
}

/// A server's running totals, and its latest second.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    /// Since the server started.
    pub uptime: Duration,
    /// Ticks made.
    pub ticks: u64,
    /// Players with a link.
    pub players: usize,
    /// How many skills have been cast so far.
    pub casts: u64,
    /// The units that act by themselves.
    pub minds: madang_zone::Census,
    /// The whole process's time on any core, user and system.
    pub cpu: Duration,
    /// Handed to sockets, with TLS.
    pub bytes_sent: u64,
    /// Connections refused or ended by the server.
    pub dropped: u64,
    /// The process's peak resident memory, where the system tells it.
    pub peak_rss_mib: Option<f64>,
    /// How long each tick since the last figures kept the zone's thread, from reading input to the last send.
    pub tick_times: Vec<Duration>,
}

const DROPS_TOLD_PER_SECOND: u64 = 20;

#[derive(Debug, Default)]
struct Totals {
    bytes_sent: AtomicU64,
    dropped: AtomicU64,
    dropped_lately: AtomicU64,
}

/// Any thread's way to the operator. It never waits: if no one is reading, notices are lost.
#[derive(Clone, Debug)]
pub(crate) struct Notifier {
    sender: SyncSender<Notice>,
    totals: Arc<Totals>,
}

impl Notifier {
    pub fn new(sender: SyncSender<Notice>) -> Self {
        Self { sender, totals: Arc::default() }
    }

    pub fn tell(&self, notice: Notice) {
        let _ = self.sender.try_send(notice);
    }

    pub fn dropped(&self, peer: SocketAddr, reason: impl ToString) {
        self.totals.dropped.fetch_add(1, Relaxed);
        if self.totals.dropped_lately.fetch_add(1, Relaxed) < DROPS_TOLD_PER_SECOND {
            self.tell(Notice::Dropped { peer, reason: reason.to_string() });
        }
    }

    pub fn count_sent(&self, bytes: u64) {
        self.totals.bytes_sent.fetch_add(bytes, Relaxed);
    }

    /// Adds the gates' totals to `figures`, and begins a new second.
    pub fn tell_figures(&self, figures: Figures) {
        self.totals.dropped_lately.store(0, Relaxed);
        let (bytes_sent, dropped) = (self.totals.bytes_sent.load(Relaxed), self.totals.dropped.load(Relaxed));
        self.tell(Notice::Figures(Figures { bytes_sent, dropped, ..figures }));
    }
}
