//! A zone's gates: one on the zone's own thread, or several on threads of their own.

use crate::gate::{Gate, GateConfig, Share};
use crate::inbox::Inbox;
use crate::schedule::Schedule;
use madang_net::Accepted;
use madang_protocol::Reason;
use madang_zone::{Batch, Zone};
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender, TrySendError};
use std::thread::JoinHandle;
use std::time::Instant;

/// A gate that is this many ticks behind misses batches, and then closes its links.
const BATCHES_QUEUED: usize = 128;
const INBOXES_QUEUED: usize = 64;
/// How often in a tick a gate's thread reads its sockets.
const READS_PER_TICK: u32 = 8;

pub(crate) enum Gates {
    Inline(Box<Gate>),
    Threads { gates: Vec<GateThread>, next: usize },
}

impl Gates {
    pub fn start(config: GateConfig, threads: u32) -> io::Result<Self> {
        if threads == 0 {
            return Ok(Self::Inline(Box::new(Gate::new(config, Share { number: 0, of: 1 })?)));
        }
        let gates =
            (0..threads).map(|number| GateThread::start(config.clone(), Share { number, of: threads }));
        Ok(Self::Threads { gates: gates.collect::<io::Result<_>>()?, next: 0 })
    }

    pub fn adopt(&mut self, now: Instant, accepted: Accepted) {
        match self {
            Self::Inline(gate) => gate.adopt(now, accepted),
            Self::Threads { gates, next } => {
                *next = (*next + 1) % gates.len();
                gates[*next].sockets.send(accepted).expect("a gate's thread has died");
            }
        }
    }

    /// Gives the zone all that has arrived.
    pub fn read(&mut self, now: Instant, zone: &mut Zone, schedule: &Schedule) {
        match self {
            Self::Inline(gate) => {
                gate.read(now);
                gate.inbox().drain_into(zone, schedule.moment(now));
            }
            Self::Threads { gates, .. } => {
                for mut inbox in gates.iter().flat_map(|gate| gate.inboxes.try_iter().take(INBOXES_QUEUED)) {
                    inbox.drain_into(zone, schedule.moment(now));
                }
            }
        }
    }

    pub fn deliver(&mut self, batch: &Arc<Batch>, due: Instant) {
        match self {
            Self::Inline(gate) => gate.deliver(batch.clone(), due),
            Self::Threads { gates, .. } => gates.iter().for_each(|gate| {
                let sent = gate.batches.try_send((batch.clone(), due));
                assert!(!matches!(sent, Err(TrySendError::Disconnected(_))), "a gate's thread has died");
            }),
        }
    }

    pub fn use_idle_time(&mut self, next_tick: Instant) {
        if let Self::Inline(gate) = self {
            gate.use_idle_time(next_tick);
        }
    }

    /// Says goodbye to everyone.
    pub fn shut_down(self) {
        match self {
            Self::Inline(mut gate) => gate.close_all(Reason::ShuttingDown),
            Self::Threads { gates, .. } => {
                // Dropping the channels is the signal, so all are dropped before any is waited for.
                let threads: Vec<_> = gates.into_iter().map(|gate| gate.thread).collect();
                threads.into_iter().for_each(|thread| thread.join().expect("a gate's thread has died"));
            }
        }
    }
}

pub(crate) struct GateThread {
    /// The listener's limits bound this queue.
    sockets: Sender<Accepted>,
    batches: SyncSender<(Arc<Batch>, Instant)>,
    inboxes: Receiver<Inbox>,
    thread: JoinHandle<()>,
}

impl GateThread {
    fn start(config: GateConfig, share: Share) -> io::Result<Self> {
        let (sockets, adopting) = mpsc::channel();
        let (batches, delivering) = mpsc::sync_channel(BATCHES_QUEUED);
        let (handing_over, inboxes) = mpsc::sync_channel(INBOXES_QUEUED);
        let period = config.period;
        let run = move |mut gate: Gate| {
            let mut next_tick = Instant::now();
            loop {
                match delivering.recv_timeout(period / READS_PER_TICK) {
                    Ok((batch, due)) => {
                        gate.deliver(batch, due);
                        next_tick = due + period;
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return gate.close_all(Reason::ShuttingDown),
                }
                let now = Instant::now();
                adopting.try_iter().for_each(|accepted| gate.adopt(now, accepted));
                gate.read(now);
                gate.use_idle_time(next_tick);
                if !gate.inbox().is_empty()
                    && let Err(TrySendError::Full(kept)) = handing_over.try_send(std::mem::take(gate.inbox()))
                {
                    *gate.inbox() = kept;
                }
            }
        };
        let thread = spawn_prepared(format!("gate {}", share.number), move || Gate::new(config, share), run)?;
        Ok(Self { sockets, batches, inboxes, thread })
    }
}

/// Starts a thread, and waits until it has made what it runs. A ring belongs to the thread that made it.
pub(crate) fn spawn_prepared<T>(
    name: String,
    prepare: impl FnOnce() -> io::Result<T> + Send + 'static,
    run: impl FnOnce(T) + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    let (report, prepared) = mpsc::channel();
    let thread = std::thread::Builder::new().name(name).spawn(move || match prepare() {
        Ok(made) => {
            let _ = report.send(Ok(()));
            run(made);
        }
        Err(error) => drop(report.send(Err(error))),
    })?;
    prepared.recv().map_err(io::Error::other)?.map(|()| thread)
}
