//! The zone, its players, and the clock.

use crate::truth::Truth;
use crate::{Latency, Player};
use madang_rules::{Point, Tick, TickRate};

use madang_protocol::KnownStage;
use madang_sim::{Unit, World};
use madang_zone::{Batch, LinkId, Zone, ZoneConfig};
use std::ops::{Index, IndexMut};
use std::time::Duration;

/// As often as a real server reads its sockets.
const READS_PER_TICK: u32 = 4;
/// Clients run a frame on each step.
const STEPS_PER_TICK: u32 = 5 * READS_PER_TICK;

/// A player's place in a [`Rig`], by which it can be indexed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat(usize);

/// A zone and its players. Time passes only when it is told to.
#[derive(Debug)]
pub struct Rig {
    /// The real zone.
    pub zone: Zone,
    players: Vec<Player>,
    seed: u64,
    random: fastrand::Rng,
    rate: TickRate,
    now: Duration,
    steps: u64,
    server_stalled_until: Duration,
    /// By how much the server's schedule has slipped.
    lost: Duration,
    links: u32,
    batch: Batch,
    truth: Truth,
}

impl Rig {
    /// The zone's [`ZoneConfig::absent_per_origin`].
    pub const ABSENT_PER_ORIGIN: usize = 8;

    /// Hosts `world` for up to `players_max`. Everything random follows from `seed`.
    pub fn new(world: World, players_max: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let rate = world.stage().rules().tick_rate;
        let now = rate.duration(world.tick().into());
        let config = ZoneConfig {
            players_max,
            absent_per_origin: Self::ABSENT_PER_ORIGIN,
            seed: std::array::from_fn(|_| random.u8(..)),
        };
        Self {
            zone: Zone::new(world, &config).expect("the player's unit fits on the map"),
            players: Vec::new(),
            seed,
            random,
            rate,
            now,
            steps: 0,
            server_stalled_until: Duration::ZERO,
            lost: Duration::ZERO,
            links: 0,
            batch: Batch::default(),
            truth: Truth::default(),
        }
    }

    /// Adds a player, who begins to join.
    pub fn connect(&mut self, latency: Latency) -> Seat {
        self.connect_knowing(latency, None)
    }

    /// As [`Self::connect`], for a client that may hold a stage already.
    pub(crate) fn connect_knowing(&mut self, latency: Latency, stage: Option<KnownStage>) -> Seat {
        self.players.push(Player::new(latency, self.random.u64(..), stage));
        let seat = Seat(self.players.len() - 1);
        self.reconnect(seat);
        seat
    }

    /// Adds a player, and runs until it is playing.
    pub fn join(&mut self, latency: Latency) -> Seat {
        let seat = self.connect(latency);
        self.run_until(Duration::from_secs(10), |rig| rig[seat].client.is_playing());
        seat
    }

    /// As [`Self::join`], and then runs until its client knows that it stands at `x`, `z`.
    pub fn join_at(&mut self, latency: Latency, x: f64, z: f64) -> Seat {
        let (seat, at) = (self.join(latency), Point::from_metres(x, z));
        let unit = self[seat].unit();
        assert!(self.zone.world_mut().place(unit, at), "the unit fits there");
        let knows = |player: &Player| {
            player.client.predicted(player.now()).is_some_and(|(_, own)| own.position() == at)
        };
        self.run_until(Duration::from_secs(10), |rig| knows(&rig[seat]));
        seat
    }

    /// Cuts the player's link without a word, and opens a new one.
    pub fn reconnect(&mut self, seat: Seat) {
        let link = LinkId { index: self.links, generation: 0 };
        self.links += 1;
        self.zone.connect(link, self[seat].origin);
        self.players[seat.0].connect(link, self.random.u64(..));
    }

    /// Cuts the player's link, and tells the server, as a closed socket does.
    pub fn hang_up(&mut self, seat: Seat) {
        self[seat].link.into_iter().for_each(|link| self.zone.disconnect(link));
        self[seat].cut();
    }

    /// Sends the server `bytes` on the player's link, behind its client's back.
    pub fn inject(&mut self, seat: Seat, bytes: &[u8]) {
        let player = &mut self.players[seat.0];
        player.up.write(self.now, player.latency, bytes);
    }

    /// Holds back all that is on the player's link, both ways, for `span`.
    pub fn stall(&mut self, seat: Seat, span: Duration) {
        let player = &mut self.players[seat.0];
        (player.up.stalled_until, player.down.stalled_until) = (self.now + span, self.now + span);
    }

    /// Freezes the server for `span`. Then it catches up.
    pub fn stall_server(&mut self, span: Duration) {
        self.server_stalled_until = self.now + span;
    }

    /// Freezes the server for `span`, which its world then never makes up.
    pub fn slow_server(&mut self, span: Duration) {
        self.stall_server(span);
        self.lost += span;
    }

    /// Every player so far.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.players.len()).map(Seat)
    }

    /// The player's unit as the server has it.
    pub fn unit(&self, seat: Seat) -> &Unit {
        self.zone.world().unit(self[seat].unit()).expect("the player's unit is in the world")
    }

    /// Lets `span` pass.
    pub fn run(&mut self, span: Duration) {
        let end = self.now + span;
        while self.now < end {
            self.step();
        }
    }

    /// Runs until `done`, and returns how long that took. Panics if it takes longer than `limit`.
    #[track_caller]
    pub fn run_until(&mut self, limit: Duration, mut done: impl FnMut(&Self) -> bool) -> Duration {
        let began = self.now;
        while !done(self) {
            assert!(self.now - began < limit, "not done after {limit:?}, with seed {}", self.seed);
            self.step();
        }
        self.now - began
    }

    /// Lets one frame of the clients pass, which is a twentieth of a tick.
    pub fn step(&mut self) {
        let step = self.rate.period() / STEPS_PER_TICK;
        (self.now, self.steps) = (self.now + step, self.steps + 1);
        let coming = self.zone.world().tick().next();
        let wait =
            |due: Tick| (self.lost + self.rate.duration(due.max(coming).into())).saturating_sub(self.now);
        self.players.iter_mut().for_each(|player| player.arrive(self.now, wait));
        if self.steps.is_multiple_of((STEPS_PER_TICK / READS_PER_TICK).into())
            && self.now >= self.server_stalled_until
        {
            self.serve();
        }
        for player in &mut self.players {
            player.run(self.now, step, &self.truth, self.seed);
        }
    }

    fn serve(&mut self) {
        let moment = self.rate.moment(self.now.saturating_sub(self.lost));
        for player in &mut self.players {
            if let Some(link) = player.link.filter(|_| !player.arrived.is_empty()) {
                self.zone.receive(link, &std::mem::take(&mut player.arrived), moment);
            }
        }
        while self.zone.world().tick() < moment.floor() {
            self.zone.tick(&mut self.batch);
            self.truth.record(self.zone.world());
            for player in &mut self.players {
                let Some(link) = player.link else { continue };
                let mut bytes: Vec<u8> = self.batch.parts(link).flatten().copied().collect();
                if let Some(&(_, reason)) = self.batch.closed().iter().find(|(closed, _)| *closed == link) {
                    bytes.extend(reason.goodbye());
                    player.closed = Some(reason);
                }
                player.down.write(self.now, player.latency, &bytes);
            }
        }
    }
}

impl Index<Seat> for Rig {
    type Output = Player;
    fn index(&self, seat: Seat) -> &Player {
        &self.players[seat.0]
    }
}

impl IndexMut<Seat> for Rig {
    fn index_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.0]
    }
}
