//! Endpoints and links on real sockets, with every driver that works here.

use madang_net::*;
use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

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

/// A server that notes all that happens to it.
struct Server {
    listener: Listener,
    endpoint: Endpoint,
    invite: Invite,
    log: Log,
}

#[derive(Default)]
struct Log {
    opened: Vec<ConnId>,
    data: HashMap<u32, Vec<u8>>,
    flooding: Vec<ConnId>,
    ended: Vec<StreamError>,
}

impl Log {
    fn note(&mut self, event: Event) {
        match event {
            Event::Opened(id, _) => self.opened.push(id),
            Event::Data(id, bytes) => self.data.entry(id.generation).or_default().extend(bytes),
            Event::Flooding(id) => self.flooding.push(id),
            Event::Lost(_, _, error) | Event::Failed(_, error) => self.ended.push(error),
        }
    }
}

const ROOMY: ListenerLimits = ListenerLimits { total: 500, per_address: 2, exempt_loopback: true };

impl Server {
    fn new(driver: DriverKind, encrypted: bool, limits: ListenerLimits, bytes_per_second: u32) -> Self {
        let listener = Listener::bind(([127, 0, 0, 1], 0).into(), limits).unwrap();
        let identity = encrypted.then(Identity::generate);
        let fingerprint = identity.as_ref().map(Identity::fingerprint);
        let invite = Invite { address: listener.address().unwrap().to_string(), fingerprint };
        let handshake_timeout = Duration::from_secs(100);
        let config =
            EndpointConfig { driver, identity, capacity: limits.total, handshake_timeout, bytes_per_second };
        Self { listener, endpoint: Endpoint::new(config).unwrap(), invite, log: Log::default() }
    }

    fn ordinary(driver: DriverKind) -> Self {
        Self::new(driver, true, ROOMY, 1_000_000_000)
    }

    fn dial(&self) -> Link {
        Dialer::new(&self.invite).unwrap().dial().unwrap()
    }

    fn turn_at(&mut self, now: Instant) {
        while let Some(incoming) = self.listener.accept(now, Refusal::tls_alert) {
            if let Ok(accepted) = incoming {
                self.endpoint.adopt(now, accepted, |event| self.log.note(event));
            }
        }
        self.endpoint.poll(now, |event| self.log.note(event));
        while self.endpoint.shake_hands(|event| self.log.note(event)) {}
        self.endpoint.flush(now);
    }

    #[track_caller]
    fn turn_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "not done in time");
            self.turn_at(Instant::now());
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    fn open(&mut self) -> (Link, ConnId) {
        let (mut link, before) = (self.dial(), self.log.opened.len());
        self.turn_until(|server| {
            pump(&mut link, &mut Vec::new(), &mut Vec::new()).unwrap();
            server.log.opened.len() > before
        });
        (link, self.log.opened[before])
    }

    /// Runs a link until it ends, and says why and what it had read.
    fn end_of(&mut self, link: &mut Link) -> (StreamError, Vec<u8>) {
        let (mut read, mut ended) = (Vec::new(), None);
        self.turn_until(|_| {
            ended = pump(link, &mut Vec::new(), &mut read).err();
            ended.is_some()
        });
        let Some(LinkError::Stream(error)) = ended else { panic!("{ended:?}") };
        (error, read)
    }
}

fn pump(link: &mut Link, outgoing: &mut Vec<u8>, incoming: &mut Vec<u8>) -> Result<(), LinkError> {
    link.read(&mut [0; 5000], |bytes| incoming.extend(bytes))?;
    link.write(outgoing);
    Ok(())
}

fn noise(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// 40 links at once run the receive buffers dry, and 20 MB take their ring's 16-bit tail past its end.
#[test]
fn input_in_any_pieces_arrives_whole_while_the_buffer_ring_wraps_and_runs_dry() {
    for (driver, encrypted) in drivers().into_iter().flat_map(|driver| [(driver, true), (driver, false)]) {
        let mut server = Server::new(driver, encrypted, ROOMY, 1_000_000_000);
        let mut links: Vec<_> =
            (0..40).map(|seed| (server.open(), noise(seed, 500_000), 0, Vec::new())).collect();
        let mut random = fastrand::Rng::with_seed(1);
        server.turn_until(|server| {
            for ((link, _), bytes, sent, outgoing) in &mut links {
                let piece = &bytes[*sent..bytes.len().min(*sent + (1 << random.u32(0..17)))];
                *sent += piece.len();
                outgoing.extend(piece);
                link.write(outgoing);
            }
            server.log.data.values().map(Vec::len).sum::<usize>() == 40 * 500_000
        });
        assert!(
            links.iter().all(|((_, id), bytes, ..)| server.log.data[&id.generation] == *bytes),
            "{driver}"
        );
    }
}

#[test]
fn output_that_a_socket_takes_in_part_arrives_whole_and_holds_up_no_one_else() {
    for driver in drivers() {
        let mut server = Server::ordinary(driver);
        let ((mut slow, slow_id), (mut quick, quick_id)) = (server.open(), server.open());
        let (bytes, mut held_up) = (noise(1, 6_000_000), 0);
        for (count, piece) in bytes.chunks(20_011).enumerate() {
            held_up = server.endpoint.send(slow_id, [&piece[..7], &piece[7..]].into_iter());
            assert_eq!(server.endpoint.send(quick_id, [&piece[..1]].into_iter()), 0);
            if count % 3 == 0 {
                server.endpoint.flush(Instant::now());
            }
        }
        assert!(held_up > 5_000_000, "the kernel holds little, so {held_up} is most of it");
        let mut read = Vec::new();
        server.turn_until(|_| pump(&mut quick, &mut Vec::new(), &mut read).is_ok() && read.len() == 300);
        read.clear();
        server
            .turn_until(|_| pump(&mut slow, &mut Vec::new(), &mut read).is_ok() && read.len() == bytes.len());
        assert!(read == bytes, "{driver}");
    }
}

#[test]
fn a_reused_slot_gets_nothing_of_its_last_connection() {
    for driver in drivers() {
        let mut server = Server::ordinary(driver);
        let mut stale = None;
        for round in 0..50u8 {
            let (mut link, id) = server.open();
            assert_eq!(id.slot, 0);
            stale.replace(id).inspect(|&stale| assert_eq!(server.endpoint.close(stale), None));
            link.write(&mut vec![round]);
            server.turn_until(|server| server.log.data.contains_key(&id.generation));
            link.write(&mut vec![0xFF; 1000]);
            server.endpoint.send(id, [&[round][..]].into_iter());
            server.endpoint.close(id);
            assert_eq!(server.end_of(&mut link), (StreamError::Closed, vec![round]));
            assert_eq!(server.log.data[&id.generation], [round]);
        }
    }
}

#[test]
fn a_flood_is_reported_once_and_read_no_further() {
    for driver in drivers() {
        let mut server = Server::new(driver, true, ROOMY, 10_000);
        let ((mut flooder, id), (mut honest, honest_id)) = (server.open(), server.open());
        let mut turns = 0;
        server.turn_until(|server| {
            flooder.write(&mut vec![1; 10_000]);
            honest.write(&mut vec![2]);
            turns += 1;
            turns > 200 && server.log.data.get(&honest_id.generation).is_some_and(|data| data.len() >= 200)
        });
        assert_eq!(server.log.flooding, [id]);
        assert!(server.log.data[&id.generation].len() < 200_000);
    }
}

#[test]
fn what_is_not_tls_or_never_finishes_is_told_so_with_an_alert() {
    for driver in drivers() {
        for (bytes, wait, error) in [
            (&b"GET / HTTP/1.1\r\n"[..], 0, StreamError::NotTls),
            (&[22, 3, 1, 2, 0, 1], 101, StreamError::SlowHandshake),
            (&[], 101, StreamError::SlowHandshake),
        ] {
            let mut server = Server::ordinary(driver);
            let mut socket = TcpStream::connect(&server.invite.address).unwrap();
            socket.write_all(bytes).unwrap();
            server.turn_until(|server| {
                server.turn_at(Instant::now());
                server.turn_at(Instant::now() + Duration::from_secs(wait));
                !server.log.ended.is_empty()
            });
            let mut answer = [0; 7];
            socket.read_exact(&mut answer).unwrap();
            assert_eq!((server.log.ended, answer[0]), (vec![error], 21));
        }
    }
}

#[test]
fn a_client_refuses_any_certificate_but_the_invites() {
    let mut server = Server::ordinary(DriverKind::best());
    server.invite.fingerprint = Some(Identity::generate().fingerprint());
    let mut link = server.dial();
    assert_eq!(server.end_of(&mut link).0, StreamError::WrongCertificate);
    server.turn_until(|server| !server.log.ended.is_empty());
    assert!(server.log.opened.is_empty() && matches!(server.log.ended[..], [StreamError::Handshake(_)]));
}

#[test]
fn a_plain_client_of_an_encrypted_server_is_told_to_get_a_new_invite() {
    let mut server = Server::ordinary(DriverKind::best());
    server.invite.fingerprint = None;
    let (mut link, mut hello) = (server.dial(), vec![0, 1, 1]);
    server.turn_until(|_| {
        link.write(&mut hello);
        hello.is_empty()
    });
    assert_eq!(server.end_of(&mut link), (StreamError::NeedsTls, vec![]));
}

#[test]
fn connections_beyond_a_limit_are_told_which_until_there_is_room_again() {
    let one_address = ListenerLimits { exempt_loopback: false, ..ROOMY };
    for (limits, refusal) in
        [(one_address, Refusal::Crowded), (ListenerLimits { total: 2, ..ROOMY }, Refusal::Full)]
    {
        let mut server = Server::new(DriverKind::best(), true, limits, 1_000_000);
        let (first, _second) = (server.open(), server.open());
        assert_eq!(server.end_of(&mut server.dial()).0, StreamError::Refused(refusal));
        drop(first);
        server.turn_until(|server| !server.log.ended.is_empty());
        server.turn_at(Instant::now() + Duration::from_secs(2));
        server.open();
    }
}

#[test]
fn an_identity_is_made_once_kept_private_and_checked_against_its_key() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, other] = ["ours.pem", "other.pem"].map(|name| folder.path().join(name));
    let fingerprint = |path| Identity::load_or_create(path).unwrap().fingerprint();
    assert!(fingerprint(&ours) == fingerprint(&ours) && fingerprint(&ours) != fingerprint(&other));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&ours.metadata().unwrap()) & 0o077, 0);
    assert!(matches!(Identity::load(&ours, &other), Err(IdentityError::Mismatch(..))));
    std::fs::write(&other, "damaged").unwrap();
    assert!(matches!(Identity::load_or_create(&other), Err(IdentityError::NoCertificate(_))));
}

/// As in a default Docker container.
#[cfg(target_os = "linux")]
#[test]
fn where_io_uring_is_forbidden_polling_is_chosen() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let forbidden = std::thread::spawn(|| {
        let (calls, refuse) =
            ([(libc::SYS_io_uring_setup, vec![])].into(), SeccompAction::Errno(libc::EPERM as u32));
        let filter = SeccompFilter::new(
            calls,
            SeccompAction::Allow,
            refuse,
            std::env::consts::ARCH.try_into().unwrap(),
        );
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        DriverKind::best()
    });
    assert_eq!(forbidden.join().unwrap(), DriverKind::Poll);
}
