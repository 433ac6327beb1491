//! The zone's thread.

use crate::Notice;
use crate::gates::Gates;
use crate::meter::Meter;
use crate::notice::Notifier;
use crate::schedule::Schedule;
use madang_net::{Listener, Refusal};
use madang_protocol::Reason;
use madang_zone::{Batch, Zone};
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Instant;

/// Input never wakes the thread, since a wake-up costs as much as several sends. It wakes itself this often in a
/// tick, which is how finely it can tell clients when their inputs arrived.
const READS_PER_TICK: u32 = 4;
const ACCEPTS_PER_READ: usize = 64;
/// Enough for the batches that halving and a gate's thread hold on to.
const BATCHES_KEPT: usize = 4;

pub(crate) type Errand = Box<dyn FnOnce(&mut Zone) + Send>;

pub(crate) struct Runner {
    pub zone: Zone,
    pub listener: Listener,
    pub encrypted: bool,
    pub gates: Gates,
    pub notifier: Notifier,
    /// When its sender is dropped, the server shuts down.
    pub errands: Receiver<Errand>,
}

impl Runner {
    pub fn run(mut self) {
        let rate = self.zone.world().stage().rules().tick_rate;
        let mut schedule = Schedule::new(rate, self.zone.world().tick(), Instant::now());
        let mut meter = Meter::new(Instant::now(), rate);
        let mut batches = VecDeque::new();
        self.zone.set_schedule(schedule.epoch());
        while self.run_errand() {
            let (now, coming) = (Instant::now(), self.zone.world().tick().next());
            self.accept(now);
            self.gates.read(now, &mut self.zone, &schedule);

            if now >= schedule.due(coming) {
                if let Some(lost) = schedule.slip(coming, now) {
                    self.zone.set_schedule(schedule.epoch());
                    self.notifier.tell(Notice::Slowed(lost));
                }
                let batch = self.tick(&mut batches);
                self.gates.deliver(batch, schedule.due(coming));
                if let Some(figures) = meter.count_tick(now, &self.zone) {
                    self.notifier.tell_figures(figures);
                }
            }

            let next_tick = schedule.due(self.zone.world().tick().next());
            self.gates.use_idle_time(next_tick);
            let (idle, slice) =
                (next_tick.saturating_duration_since(Instant::now()), rate.period() / READS_PER_TICK);
            std::thread::sleep(idle / idle.div_duration_f32(slice).round().max(1.0) as u32);
        }
        self.gates.shut_down();
    }

    /// Returns whether to go on.
    fn run_errand(&mut self) -> bool {
        self.errands.try_recv().map(|errand| errand(&mut self.zone)) != Err(TryRecvError::Disconnected)
    }

    fn accept(&mut self, now: Instant) {
        let encrypted = self.encrypted;
        let last_word = |refusal| match refusal {
            _ if encrypted => Refusal::tls_alert(refusal),
            Refusal::Full => Reason::Full.goodbye(),
            Refusal::Crowded => Reason::Crowded.goodbye(),
        };
        for incoming in std::iter::from_fn(|| self.listener.accept(now, last_word)).take(ACCEPTS_PER_READ) {
            match incoming {
                Ok(accepted) => self.gates.adopt(now, accepted),
                Err(refused) => self.notifier.dropped(refused.peer, refused.refusal),
            }
        }
    }

    /// Ticks into the oldest batch if no gate still holds it, so that its memory is reused.
    fn tick<'a>(&mut self, batches: &'a mut VecDeque<Arc<Batch>>) -> &'a Arc<Batch> {
        let spare = batches.pop_front_if(|oldest| Arc::get_mut(oldest).is_some());
        if batches.len() >= BATCHES_KEPT {
            batches.pop_front();
        }
        let mut batch = spare.unwrap_or_default();
        self.zone.tick(Arc::make_mut(&mut batch));
        batches.push_back_mut(batch)
    }
}
