//! The whole engine on real sockets: as a library, and as a program.

mod cases;
mod commands;
mod guards;
mod models;
mod paths;
mod pictures;
mod tools;

use madang::client::{Client, Detail, Ended, Event};
use madang::content::Game;
use madang::host::{Notice, Server, ServerConfig};
use madang::nav::Grid;
use madang::net::{Dialer, DriverKind, Invite, Link};
use madang::rules::{Point, UnitId};
use madang::sim::{Stage, Unit, World};
use std::io::Write;
use std::time::{Duration, Instant};

const CROWD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/crowd");

fn drivers() -> Vec<DriverKind> {
    if DriverKind::best() == DriverKind::Uring {
        return vec![DriverKind::Uring, DriverKind::Poll];
    }
    assert!(
        !cfg!(target_os = "linux") || std::env::var_os("MADANG_NO_SKIP").is_none(),
        "io_uring is not available"
    );
    std::io::stderr().write_all(b"skipped: io_uring is not available\n").unwrap();
    vec![DriverKind::Poll]
}

/// Runs `test` at once on each driver, and with the sockets on threads of their own.
fn on_every_setup(test: impl Fn(Table) + Sync) {
    let setups = drivers().into_iter().map(|driver| (driver, 0)).chain([(DriverKind::best(), 2)]);
    std::thread::scope(|scope| {
        for (driver, gate_threads) in setups {
            let config = ServerConfig { driver: Some(driver), gate_threads, ..ServerConfig::default() };
            let thread =
                std::thread::Builder::new().name(format!("{driver} with {gate_threads} gate threads"));
            thread.spawn_scoped(scope, || test(Table::new(config))).unwrap();
        }
    });
}

struct Player {
    client: Client,
    link: Link,
    started: Instant,
    clock_speed: f64,
    reading: bool,
    writing: bool,
    events: Vec<Event>,
    ended: Option<Ended>,
}

impl Player {
    fn connect(invite: &Invite) -> Self {
        let (mut client, link) =
            (Client::new(Detail::Full, None), Dialer::new(invite).unwrap().dial().unwrap());
        client.connect(Duration::ZERO);
        let (started, events) = (Instant::now(), Vec::new());
        Self { client, link, started, clock_speed: 1.0, reading: true, writing: true, events, ended: None }
    }

    fn now(&self) -> Duration {
        self.started.elapsed().mul_f64(self.clock_speed)
    }

    fn unit(&self) -> UnitId {
        self.client.unit().unwrap()
    }

    fn frame(&mut self) {
        let now = self.now();
        if self.reading && self.ended.is_none() {
            let mut arrived = Vec::new();
            let read = self.link.read(&mut [0; 8192], |bytes| arrived.extend_from_slice(bytes));
            self.ended = self.client.receive(now, &arrived, &mut self.events).err();
            assert!(read.is_ok() || self.ended.is_some(), "the link ended with no goodbye: {read:?}");
            assert!(!self.events.contains(&Event::Drifted));
            self.events.retain(|event| !matches!(event, Event::Tick(_) | Event::Answered { .. }));
        }
        if self.writing && self.ended.is_none() {
            let _silence = self.client.update(now);
            self.link.write(self.client.outgoing());
        }
    }
}

/// A server, and players on this thread.
struct Table {
    server: Server,
    players: Vec<Player>,
    drops: Vec<String>,
}

impl Table {
    fn new(config: ServerConfig) -> Self {
        let rules = Game::load(CROWD.as_ref()).unwrap().rules().clone();
        let stage = Stage::new(rules, Grid::open(300, 300).unwrap(), Default::default()).unwrap();
        Self {
            server: Server::start(World::new(stage.into(), 1), config).unwrap(),
            players: Vec::new(),
            drops: Vec::new(),
        }
    }

    fn join(&mut self, places: impl IntoIterator<Item = (f64, f64)>) {
        let (first, places): (_, Vec<_>) = (self.players.len(), places.into_iter().collect());
        self.players.extend(places.iter().map(|_| Player::connect(self.server.invite())));
        self.run_until(|table| table.players[first..].iter().all(|player| player.client.is_playing()));
        let moves: Vec<_> = self.players[first..].iter().map(Player::unit).zip(places).collect();
        assert!(self.server.with_zone(|zone| {
            moves.into_iter().all(|(unit, (x, z))| zone.world_mut().place(unit, Point::from_metres(x, z)))
        }));
        self.run(Duration::from_millis(300));
    }

    fn truth(&self, player: usize) -> Unit {
        let unit = self.players[player].unit();
        self.server.with_zone(move |zone| zone.world().unit(unit).unwrap().clone())
    }

    #[track_caller]
    fn run_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "not done in time; drops: {:?}", self.drops);
            std::thread::sleep(Duration::from_millis(10));
            self.players.iter_mut().for_each(Player::frame);
            for notice in self.server.notices().try_iter() {
                if let Notice::Dropped { reason, .. } = notice {
                    self.drops.push(reason);
                }
            }
        }
    }

    fn run(&mut self, span: Duration) {
        let began = Instant::now();
        self.run_until(|_| began.elapsed() >= span);
    }
}

fn undisturbed(players: &[Player]) -> bool {
    players.iter().all(|player| player.ended.is_none() && !player.events.contains(&Event::Skipped))
}
