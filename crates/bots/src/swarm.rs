//! All the bots, swept once a tick.
//!
//! A sweep reads the sockets in the order in which the server writes them, and naps when it has caught up. It
//! does not wait on them: on loopback, the sender would pay for each wake-up, and be measured for it.

use crate::Report;
use crate::bot::{Bot, Shared, Turn};
use crate::piloted::Fleet;
use crate::report::Tally;
use madang_client::Detail;
use madang_net::{Dialer, Invite, prefetch};
use madang_protocol::KnownStage;

use std::io;
use std::time::{Duration, Instant, SystemTime};

const NAP: Duration = Duration::from_millis(2);
/// A join costs each end about this much, and a sweep begins only as many as its spare time pays for.
const JOIN_COST: Duration = Duration::from_micros(500);
const DIALS_PER_SWEEP_MIN: usize = 4;
/// With more than this under way, a busy server's queue would outlast the bots' patience.
const JOINING_MAX: usize = 1000;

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
    /// The name of one of the server's game's messages, which each then says every five seconds.
    pub say: Option<String>,
    /// Whether they cast every skill whenever they can, and not only their first now and then. All then decode.
    pub eager: bool,
    /// The name of one of the server's game's behaviours, by which they then play. All then decode.
    pub behaviour: Option<String>,
}

/// Bots that join, play and count.
pub struct Swarm {
    config: SwarmConfig,
    bots: Vec<Bot>,
    shared: Shared,
    has_played: bool,
    /// In the latest sweep.
    napped: Duration,
}

impl Swarm {
    /// Looks the server up. No bot connects before the first [`sweep`](Self::sweep).
    pub fn new(config: SwarmConfig) -> io::Result<Self> {
        let shared = Shared {
            dialer: Dialer::new(&config.invite)?,
            started: Instant::now(),
            started_wall: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            say: config.say.clone(),
            eager: config.eager,
            fleet: config.behaviour.clone().map(Fleet::new),
            buffer: vec![0; 64 << 10],
            events: Vec::new(),
            tally: Tally::default(),
        };
        Ok(Self {
            bots: Vec::with_capacity(config.count),
            config,
            shared,
            has_played: false,
            napped: Duration::ZERO,
        })
    }

    /// Lets every bot read its next tick and act. It takes about one tick.
    pub fn sweep(&mut self) {
        let period = self.config.stage.stage().rules().tick_rate.period();
        let began = Instant::now();
        let waits_until = began + period + period / 4;
        self.add_bots();
        self.napped = Duration::ZERO;
        for index in 0..self.bots.len() {
            self.bots.get(index + 1).inspect(|&next| prefetch(next));
            while self.bots[index].run(&mut self.shared) == Turn::TooEarly && Instant::now() < waits_until {
                std::thread::sleep(NAP);
                self.napped += NAP;
            }
        }
        match self.bots.iter().find(|bot| bot.is_playing()).and_then(|bot| bot.client.stage()) {
            Some(stage) => (self.has_played, self.config.stage) = (true, stage.clone()),
            None => std::thread::sleep(period.saturating_sub(began.elapsed())),
        }
    }

    /// The first goes alone, to fetch the server's stage for all, or to find that there is no way in.
    fn add_bots(&mut self) {
        let SwarmConfig { count, decoding, seed, ref stage, .. } = self.config;
        let allowed = if self.has_played { count } else { count.min(1) };
        if self.bots.len() < allowed {
            let room = JOINING_MAX.saturating_sub(self.bots.iter().filter(|bot| bot.is_joining()).count());
            let dials = (self.napped.div_duration_f32(JOIN_COST) as usize).max(DIALS_PER_SWEEP_MIN);
            for index in (self.bots.len()..allowed).take(room.min(dials)) {
                let decodes =
                    self.config.eager || self.shared.fleet.is_some() || index * decoding % count < decoding;
                let detail = if decodes { Detail::Full } else { Detail::Blind };
                self.bots.push(Bot::new(seed << 32 | index as u64, detail, stage.clone()));
            }
        }
    }

    /// Whether some bot has yet to play or fail.
    pub fn is_joining(&self) -> bool {
        let more_to_come = self.bots.len() < self.config.count && (self.has_played || self.bots.is_empty());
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

    /// The server's rules and map, once a bot has played.
    pub fn stage(&self) -> &KnownStage {
        &self.config.stage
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
