//! `serve`: hosting one zone of a game.

mod line;
mod reload;

pub use line::{Line, Stats};

use crate::{Output, StopSignal};
use anyhow::{Context, Result, bail};
use madang_content::{Game, Map, ZoneDef, load_map};
use madang_host::{Server, ServerConfig, StartError};
use madang_net::{DriverKind, Identity, Invite};
use madang_sim::{Stage, World};
use reload::Reloader;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

/// The arguments of `serve`.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The game's folder.
    game: PathBuf,
    /// The address and port to listen on. Port 0 takes any free one.
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7777", value_parser = resolve)]
    listen: SocketAddr,
    /// The host and port to put in the invite, if players reach the server by another than --listen.
    #[arg(long, value_name = "HOST:PORT", value_parser = host_and_port)]
    public_address: Option<String>,
    /// Where the server keeps its certificate and writes its invite.
    #[arg(long, value_name = "DIR", default_value = "madang-data")]
    data: PathBuf,
    /// The zone to host [default: the game's first].
    #[arg(long, value_name = "NAME")]
    zone: Option<String>,
    /// A map to use in place of the zone's own.
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Your own certificate chain, as PEM [default: one made on the first run].
    #[arg(long, value_name = "FILE", requires = "key")]
    cert: Option<PathBuf>,
    /// The private key of --cert, as PEM.
    #[arg(long, value_name = "FILE", requires = "cert")]
    key: Option<PathBuf>,
    /// Turn encryption off, as behind a tunnel that adds its own.
    #[arg(long, conflicts_with = "cert")]
    plain: bool,
    #[command(flatten)]
    io: IoArguments,
    /// The most players at once [default: the zone's max_players].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    max_players: Option<u16>,
    /// The most connections from one address. Loopback is exempt.
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..))]
    max_per_address: u32,
    /// Send on every tick even past capacity, and let the world slow instead.
    #[arg(long)]
    every_tick: bool,
    /// Reload the game when a file of it is saved [default: only on loopback].
    #[arg(long)]
    watch: bool,
    /// Never reload the game.
    #[arg(long, conflicts_with = "watch")]
    no_watch: bool,
    /// Print figures every second.
    #[arg(long)]
    stats: bool,
    /// Stop when standard input ends, so that a server started by a script cannot outlive it.
    #[arg(long)]
    until_stdin_ends: bool,
}

/// How a server runs its sockets.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct IoArguments {
    /// How to talk to the system.
    #[arg(long, value_enum, default_value_t = Driver::Auto)]
    pub driver: Driver,
    /// Threads that run the sockets. With 0, the zone's own thread does.
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=64))]
    pub gate_threads: u32,
}

/// A choice of driver.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Driver {
    /// io_uring where it is allowed, and polling elsewhere.
    Auto,
    /// io_uring, which needs Linux 6.1.
    Uring,
    /// Readiness polling.
    Poll,
}

fn resolve(text: &str) -> Result<SocketAddr, &'static str> {
    let address = text.to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    address.ok_or("expected an address and a port, such as 0.0.0.0:7777")
}

fn host_and_port(text: &str) -> Result<String, &'static str> {
    let invite = Invite { address: text.to_owned(), fingerprint: None };
    let survives = invite.to_string().parse() == Ok(invite);
    survives.then(|| text.to_owned()).ok_or("expected a host and a port, such as play.example:7777")
}

pub(crate) fn run(arguments: Arguments, output: Output) -> Result<()> {
    let stop = StopSignal::install()?;
    if arguments.until_stdin_ends {
        stop.watch_stdin();
    }
    let print = |line: Line| output.print(&line, &line);
    let (server, mut reloader) = arguments.start(print)?;
    while !stop.is_set() {
        match server.notices().recv_timeout(Duration::from_millis(10)).map(Line::from) {
            Ok(Line::Stats(_)) if !arguments.stats => {}
            Ok(line) => print(line),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => bail!("the zone has stopped"),
        }
        let stage_of = |game: &Game| arguments.stage(game, arguments.choose_zone(game)?);
        reloader.as_mut().and_then(|reloader| reloader.poll(&server, stage_of)).into_iter().for_each(print);
    }
    drop(server);
    print(Line::Stopped);
    Ok(())
}

impl Arguments {
    fn start(&self, print: impl Fn(Line)) -> Result<(Server, Option<Reloader>)> {
        let game = Game::load(&self.game)?;
        let zone = self.choose_zone(&game)?;
        let stage = self.stage(&game, zone)?;
        let cannot_write =
            || format!("cannot write in {}; choose another folder with --data", self.data.display());
        std::fs::create_dir_all(&self.data).with_context(cannot_write)?;
        let seed = madang_net::secret_seed()?.first_chunk().copied().map_or(0, u64::from_le_bytes);
        let players_max = self.max_players.map_or(zone.players_max, usize::from);
        let server =
            Server::start(World::new(stage.clone(), seed), self.config(players_max)?).map_err(advise)?;

        // Before the invite is out, so that whoever waits for it can count on an edit being seen.
        let watches = self.watch || self.listen.ip().is_loopback() && !self.no_watch;
        let reloader = watches.then(|| Reloader::start(game.clone(), stage)).and_then(|started| {
            started
                .inspect_err(|error| {
                    print(Line::Warning {
                        message: format!("cannot watch the game's files, so edits need a restart: {error}"),
                    })
                })
                .ok()
        });
        let invite = self.invite(&server).to_string();
        std::fs::write(self.data.join("invite"), format!("{invite}\n")).with_context(cannot_write)?;
        let (address, driver) = (server.address().to_string(), server.driver().to_string());
        print(Line::Listening { game: game.name.clone(), zone: zone.name.clone(), address, driver, invite });
        self.warnings(&server, players_max).for_each(|message| print(Line::Warning { message }));
        Ok((server, reloader))
    }

    fn stage(&self, game: &Game, zone: &ZoneDef) -> Result<Arc<Stage>> {
        let Some(path) = &self.map else { return Ok(game.stage(zone)?) };
        let Map { grid, landmarks } = load_map(path)?;
        Ok(game.stage(&ZoneDef { grid: grid.with_edge(zone.grid.edge()), landmarks, ..zone.clone() })?)
    }

    fn choose_zone<'a>(&self, game: &'a Game) -> Result<&'a ZoneDef> {
        let wanted = |zone: &&ZoneDef| self.zone.as_ref().is_none_or(|name| *name == zone.name);
        game.zones().iter().find(wanted).with_context(|| {
            let names: Vec<_> = game.zones().iter().map(|zone| zone.name.as_str()).collect();
            format!("the game has no such zone; give --zone one of: {}", names.join(", "))
        })
    }

    fn config(&self, players_max: usize) -> Result<ServerConfig> {
        let identity = match (&self.cert, &self.key) {
            _ if self.plain => None,
            (Some(chain), Some(key)) => Some(Identity::load(chain, key)?),
            _ => Some(Identity::load_or_create(&self.data.join("identity.pem"))?),
        };
        Ok(ServerConfig {
            listen: self.listen,
            identity,
            driver: match self.io.driver {
                Driver::Auto => None,
                Driver::Uring => Some(DriverKind::Uring),
                Driver::Poll => Some(DriverKind::Poll),
            },
            gate_threads: self.io.gate_threads,
            players_max,
            per_address_max: self.max_per_address as usize,
            may_halve: !self.every_tick,
        })
    }

    fn invite(&self, server: &Server) -> Invite {
        let mut local = server.address();
        if local.ip().is_unspecified() {
            local.set_ip(if local.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                std::net::Ipv6Addr::LOCALHOST.into()
            });
        }
        Invite {
            address: self.public_address.clone().unwrap_or(local.to_string()),
            ..server.invite().clone()
        }
    }

    fn warnings(&self, server: &Server, players_max: usize) -> impl Iterator<Item = String> {
        let room = server.connections_max();
        let few_files = (room < players_max).then(|| {
            format!(
                "the limit on open files leaves room for {room} of {players_max} players; \
                 raise the hard limit, with `ulimit -Hn` or systemd's LimitNOFILE"
            )
        });
        let local_invite = (self.listen.ip().is_unspecified() && self.public_address.is_none())
            .then(|| "this invite works only on this machine; give --public-address for others".to_owned());
        let exposed = (self.plain && !self.listen.ip().is_loopback()).then(|| {
            "with --plain, anyone on the network can read and take over players' sessions".to_owned()
        });
        [few_files, local_invite, exposed].into_iter().flatten()
    }
}

fn advise(error: StartError) -> anyhow::Error {
    match error {
        StartError::Listen(..) => anyhow::anyhow!("{error}; choose another address with --listen"),
        StartError::Driver(DriverKind::Uring, _) => anyhow::anyhow!("{error}; use --driver poll"),
        _ => error.into(),
    }
}
