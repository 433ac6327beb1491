//! All the bots, swept once a tick.
//!
//! A sweep simply tries to read every socket. Nearly all have data, so asking first would only add work; and a
//! socket that is being waited on makes its sender pay for the wake-up, which would be measured as the server's.

use crate::Report;
use crate::bot::{Bot, Shared};
use crate::report::Tally;
use madang_client::Detail;
use madang_net::{Dialer, Invite};
use madang_protocol::KnownStage;
use madang_rules::{MessageKind, Moment, TickRate};
use std::io;
use std::time::{Duration, Instant, SystemTime};

const DIALS_PER_SWEEP: usize = 48;
/// With more than this under way, a busy server's queue would outlast the bots' patience.
const JOINING_MAX: usize = 600;

/// What to run.
#[derive(Clone, Debug)]
pub struct SwarmConfig {
    /// The server.
    pub invite: Invite,
    /// The game as the bots know it. If the server's differs, they download that, once between them.
    pub stage: KnownStage,
    /// How many bots.
    pub count: usize,
    /// How many of them, spread evenly, decode everything and check it. The rest read and decrypt every byte.
    pub decoding: usize,
    /// For their scripts.
    pub seed: u64,
    /// One of the game's own messages, which each then says every five seconds.
    pub say: Option<MessageKind>,
}

/// Bots that join, play and count.
pub struct Swarm {
    config: SwarmConfig,
    bots: Vec<Bot>,
    shared: Shared,
    /// The server's schedule, once a bot has played.
    epoch: Option<Duration>,
    next_sweep: Duration,
}

impl Swarm {
    /// Looks the server up. No bot connects before the first [`sweep`](Self::sweep).
    pub fn new(config: SwarmConfig) -> io::Result<Self> {
        let shared = Shared {
            dialer: Dialer::new(&config.invite)?,
            started: Instant::now(),
            started_wall: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            say: config.say,
            buffer: vec![0; 64 << 10],
            events: Vec::new(),
            tally: Tally::default(),
        };
        Ok(Self {
            bots: Vec::with_capacity(config.count),
            config,
            shared,
            epoch: None,
            next_sweep: Duration::ZERO,
        })
    }

    /// Waits for its turn in the next tick, then lets every bot read once and act.
    pub fn sweep(&mut self) {
        std::thread::sleep(self.next_sweep.saturating_sub(self.shared.started.elapsed()));
        let began = self.shared.started.elapsed();
        self.add_bots();
        self.bots.iter_mut().for_each(|bot| bot.run(&mut self.shared));
        if let Some(client) = self.bots.iter().map(|bot| &bot.client).find(|client| client.is_playing())
            && let Some(stage) = client.stage()
        {
            (self.epoch, self.config.stage) = (Some(client.schedule()), stage.clone());
        }
        self.next_sweep = self.turn_after(began);
    }

    /// The bots' turn is the middle of a tick. A sweep that overran is followed at once, and skips no turn.
    fn turn_after(&self, began: Duration) -> Duration {
        let (rate, epoch) = (self.rate(), self.epoch.unwrap_or(self.shared.started_wall));
        let half = Moment(Moment::TICK.0 / 2);
        let into_schedule = rate.moment((self.shared.started_wall + began).saturating_sub(epoch));
        let turn = Moment::from((into_schedule - half).floor().next()) + half;
        (epoch + rate.duration(turn)).saturating_sub(self.shared.started_wall).min(began + rate.period())
    }

    fn rate(&self) -> TickRate {
        self.config.stage.stage().rules().tick_rate
    }

    /// The first goes alone, to fetch the server's stage for all, or to find that there is no way in.
    fn add_bots(&mut self) {
        let SwarmConfig { count, decoding, seed, ref stage, .. } = self.config;
        let allowed = if self.epoch.is_some() { count } else { count.min(1) };
        if self.bots.len() < allowed {
            let room = JOINING_MAX.saturating_sub(self.bots.iter().filter(|bot| bot.is_joining()).count());
            for index in (self.bots.len()..allowed).take(room.min(DIALS_PER_SWEEP)) {
                let decodes = index * decoding % count < decoding;
                let detail = if decodes { Detail::Full } else { Detail::Blind };
                self.bots.push(Bot::new(seed << 32 | index as u64, detail, stage.clone()));
            }
        }
    }

    /// Whether some bot has yet to play or fail.
    pub fn is_joining(&self) -> bool {
        let more_to_come =
            self.bots.len() < self.config.count && (self.epoch.is_some() || self.bots.is_empty());
        more_to_come || self.bots.iter().any(Bot::is_joining)
    }

    /// Whether every bot has given up.
    pub fn is_gone(&self) -> bool {
        !self.is_joining() && self.bots.iter().all(Bot::is_gone)
    }

    /// Forgets the measurements so far, but not the faults.
    pub fn begin_measuring(&mut self) {
        self.shared.tally.begin_measuring();
    }

    /// What the bots have seen.
    pub fn report(&self) -> Report {
        self.shared.tally.report()
    }
}

impl Drop for Swarm {
    /// The bots leave properly, so that their units do not wait for them.
    fn drop(&mut self) {
        self.bots.iter_mut().for_each(Bot::leave);
    }
}
