//! Starting and stopping a server.

use crate::gate::GateConfig;
use crate::gates::{Gates, spawn_prepared};
use crate::notice::Notifier;
use crate::runner::{Errand, Runner};
use crate::{Notice, raise_file_limit};
use madang_net::{DriverKind, EndpointConfig, Identity, Invite, Listener, ListenerLimits};
use madang_sim::World;
use madang_zone::{NoRoom, Zone, ZoneConfig};
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// Several times what a client sends that changes course and attacks on every tick at 60 Hz.
const CLIENT_BYTES_PER_SECOND: u32 = 32 << 10;
/// Beyond the players: connections that are shaking hands, resuming, or being told that the zone is full.
const SPARE_CONNECTIONS: usize = 1024;
const NOTICES_QUEUED: usize = 1024;

/// How a server is set up.
#[derive(Clone, Debug)]
pub struct ServerConfig {
    /// Where to listen. With port 0 the system chooses one.
    pub listen: SocketAddr,
    /// `None` turns encryption off.
    pub identity: Option<Identity>,
    /// `None` chooses the best that works here.
    pub driver: Option<DriverKind>,
    /// With 0, the zone's own thread runs the sockets.
    pub gate_threads: u32,
    /// The most players at once.
    pub players_max: usize,
    /// The most connections from one address. Loopback is exempt.
    pub per_address_max: usize,
    /// Whether, past its capacity, it sends on every second tick before it lets the world slow.
    pub may_halve: bool,
}

impl Default for ServerConfig {
    /// On a free port of loopback, with a new certificate.
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            identity: Some(Identity::generate()),
            driver: None,
            gate_threads: 0,
            players_max: 16_000,
            per_address_max: 256,
            may_halve: true,
        }
    }
}

/// Why a server did not start.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum StartError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot start the {0} driver: {1}")]
    Driver(DriverKind, io::Error),
    #[error("the limit on open files leaves no room for players: raise it with `ulimit -n`")]
    NoFiles,
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
    #[error(transparent)]
    System(#[from] io::Error),
}

/// A zone that is being hosted on other threads. Dropping it says goodbye to all players and waits for them.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    invite: Invite,
    driver: DriverKind,
    connections_max: usize,
    notices: Receiver<Notice>,
    running: Option<(SyncSender<Errand>, JoinHandle<()>)>,
}

impl Server {
    /// Hosts `world`. It also raises the process's limit on open files.
    pub fn start(world: World, config: ServerConfig) -> Result<Self, StartError> {
        let connections_max = raise_file_limit().min(config.players_max + SPARE_CONNECTIONS);
        if connections_max == 0 {
            return Err(StartError::NoFiles);
        }
        let period = world.stage().rules().tick_rate.period();
        let zone = Zone::new(
            world,
            &ZoneConfig {
                players_max: config.players_max,
                absent_per_origin: config.per_address_max,
                seed: madang_net::secret_seed()?,
            },
        )?;

        let limits = ListenerLimits {
            total: connections_max,
            per_address: config.per_address_max,
            exempt_loopback: true,
        };
        let listener = Listener::bind(config.listen, limits)
            .map_err(|error| StartError::Listen(config.listen, error))?;
        let address = listener.address()?;
        let fingerprint = config.identity.as_ref().map(Identity::fingerprint);

        let driver = config.driver.unwrap_or_else(DriverKind::best);
        let (notify, notices) = mpsc::sync_channel(NOTICES_QUEUED);
        let notifier = Notifier::new(notify);
        let endpoint = EndpointConfig {
            driver,
            identity: config.identity,
            capacity: connections_max,
            handshake_timeout: HANDSHAKE_TIMEOUT,
            bytes_per_second: CLIENT_BYTES_PER_SECOND,
        };
        let gate = GateConfig { endpoint, period, may_halve: config.may_halve, notifier: notifier.clone() };
        let (send_errand, errands) = mpsc::sync_channel(1);
        let thread = spawn_prepared(
            "zone".to_owned(),
            move || Gates::start(gate, config.gate_threads),
            move |gates| {
                Runner { zone, listener, encrypted: fingerprint.is_some(), gates, notifier, errands }.run()
            },
        );
        let running = Some((send_errand, thread.map_err(|error| StartError::Driver(driver, error))?));
        let invite = Invite { address: address.to_string(), fingerprint };
        Ok(Self { address, invite, driver, connections_max, notices, running })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// An invite with the address that it listens on.
    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// The driver in use.
    pub fn driver(&self) -> DriverKind {
        self.driver
    }

    /// The most connections at once. It is below the most players only if the limit on open files is.
    pub fn connections_max(&self) -> usize {
        self.connections_max
    }

    /// Its notices, as they come. Those that find a thousand unread are lost.
    pub fn notices(&self) -> &Receiver<Notice> {
        &self.notices
    }

    /// Runs `errand` on the zone's thread between two ticks, which wait for it, and returns its result.
    pub fn with_zone<T: Send + 'static>(&self, errand: impl FnOnce(&mut Zone) -> T + Send + 'static) -> T {
        let (answer, result) = mpsc::channel();
        if let Some((errands, _)) = &self.running {
            let _ = errands.send(Box::new(move |zone| drop(answer.send(errand(zone)))));
        }
        result.recv().expect("the zone's thread has died")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((errands, thread)) = self.running.take() {
            drop(errands);
            let _ = thread.join(); // A panic has been printed already.
        }
    }
}
