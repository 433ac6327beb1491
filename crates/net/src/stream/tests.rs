//! Our records against unmodified rustls. In tests a key lasts 50 records, so these also change keys often.

use super::*;
use crate::Identity;
use crate::tls::{client_config, preferring_chacha};
use rustls::{ClientConnection, Connection, ServerConnection};
use std::io::{Read, Write};

fn name() -> rustls::pki_types::ServerName<'static> {
    "madang".try_into().unwrap()
}

/// Our stream, a stock peer, and all that each has been given.
struct Pair {
    ours: Stream,
    theirs: Connection,
    to_theirs: Vec<u8>,
    ours_got: Vec<u8>,
    theirs_got: Vec<u8>,
    random: fastrand::Rng,
}

impl Pair {
    /// Even seeds make us the server, against a client that prefers each cipher in turn.
    fn new(seed: u64) -> Self {
        let identity = Identity::generate();
        let mut client = client_config(identity.fingerprint());
        let (ours, mut theirs): (_, Connection) = if seed.is_multiple_of(2) {
            if seed.is_multiple_of(4) {
                client = preferring_chacha(identity.fingerprint());
            }
            (Handshake::server(identity.config), ClientConnection::new(client, name()).unwrap().into())
        } else {
            let mut with_tickets = (*identity.config).clone();
            with_tickets.send_tls13_tickets = 2;
            (Handshake::client(client, name()), ServerConnection::new(with_tickets.into()).unwrap().into())
        };
        theirs.set_buffer_limit(None);
        let (to_theirs, ours_got, theirs_got) = Default::default();
        Self {
            ours: Stream::Shaking(ours.unwrap()),
            theirs,
            to_theirs,
            ours_got,
            theirs_got,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    fn their_output(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        while self.theirs.write_tls(&mut bytes).unwrap() > 0 {}
        bytes
    }

    fn give_ours(&mut self, bytes: &mut [u8]) -> Result<(), StreamError> {
        self.ours.receive(bytes, |data| self.ours_got.extend(data))?;
        let mut rest = self.ours.shake_hands(&mut self.to_theirs)?.unwrap_or_default();
        self.ours.receive(&mut rest, |data| self.ours_got.extend(data))
    }

    /// Carries bytes both ways, cut at random.
    fn exchange(&mut self) {
        let mut bytes = self.their_output();
        let piece = 1 << self.random.u32(0..17);
        self.give_ours(&mut []).unwrap();
        bytes.chunks_mut(piece).for_each(|piece| self.give_ours(piece).unwrap());
        let mut rest = self.to_theirs.as_slice();
        while !rest.is_empty() {
            self.theirs.read_tls(&mut rest).unwrap();
            self.theirs.process_new_packets().unwrap();
            let _would_block = self.theirs.reader().read_to_end(&mut self.theirs_got);
        }
        self.to_theirs.clear();
    }

    fn opened(seed: u64) -> Self {
        let mut pair = Self::new(seed);
        (0..3).for_each(|_| pair.exchange());
        assert!(pair.ours.is_open());
        pair
    }

    fn bytes(&mut self) -> Vec<u8> {
        let len = [0, 1, 60, 700, 16_383, 16_384, 16_385, 40_000][self.random.usize(..8)];
        std::iter::repeat_with(|| self.random.u8(..3)).take(len).collect()
    }
}

#[test]
fn stock_rustls_and_we_understand_each_other_through_any_cuts_and_key_updates() {
    for seed in 0..8 {
        let mut pair = Pair::new(seed);
        // Written before the handshake, so that it arrives in the same read as the handshake's end.
        let (mut they_sent, mut we_sent) = (b"early".to_vec(), Vec::new());
        pair.theirs.writer().write_all(&they_sent).unwrap();
        (0..3).for_each(|_| pair.exchange());
        for round in 0..80 {
            let parts = [pair.bytes(), pair.bytes(), pair.bytes()];
            pair.ours.send(parts[..2].iter().map(Vec::as_slice), &mut pair.to_theirs);
            pair.theirs.writer().write_all(&parts[2]).unwrap();
            we_sent.extend(parts[..2].concat());
            they_sent.extend(&parts[2]);
            if round == 10 {
                pair.theirs.refresh_traffic_keys().unwrap();
            }
            pair.exchange();
        }
        assert!(pair.ours_got == they_sent && pair.theirs_got == we_sent, "seed {seed}");
        pair.ours.close(false, &mut pair.to_theirs);
        pair.exchange();
        assert!(pair.theirs.process_new_packets().unwrap().peer_has_closed());
    }
}

#[test]
fn a_late_word_that_the_handshake_was_too_slow_is_not_taken_for_corruption() {
    assert_eq!(Pair::opened(1).give_ours(&mut plain_alert(TOO_SLOW)), Err(StreamError::SlowHandshake));
}

#[test]
fn a_changed_or_replayed_record_is_never_delivered() {
    for at in 0..27 {
        let mut pair = Pair::opened(2);
        pair.theirs.writer().write_all(b"hello").unwrap();
        let mut record = pair.their_output();
        record[at] ^= 1;
        record.resize(400, 0); // In case the length grew.
        assert_eq!(
            (pair.give_ours(&mut record), pair.ours_got),
            (Err(StreamError::Corrupt), vec![]),
            "byte {at}"
        );
    }
    let mut pair = Pair::opened(2);
    pair.theirs.writer().write_all(b"hello").unwrap();
    let mut twice = pair.their_output().repeat(2);
    assert_eq!((pair.give_ours(&mut twice), pair.ours_got), (Err(StreamError::Corrupt), b"hello".to_vec()));
}

#[test]
fn changing_keys_over_and_over_ends_the_stream_with_a_fatal_alert() {
    let mut pair = Pair::opened(2);
    let refused_at = (0..100).position(|_| {
        pair.theirs.refresh_traffic_keys().unwrap();
        let mut update = pair.their_output();
        pair.give_ours(&mut update).is_err()
    });
    assert_eq!(refused_at, Some(8));
    pair.ours.close(true, &mut pair.to_theirs);
    pair.theirs.read_tls(&mut pair.to_theirs.as_slice()).unwrap();
    assert_eq!(
        pair.theirs.process_new_packets().unwrap_err(),
        rustls::Error::AlertReceived(AlertDescription::BadRecordMac)
    );
}

#[test]
fn random_bytes_open_nothing_and_deliver_nothing() {
    for seed in 0..200 {
        let mut pair = if seed % 3 == 0 { Pair::opened(seed) } else { Pair::new(seed) };
        let mut noise: Vec<u8> = std::iter::repeat_with(|| pair.random.u8(..)).take(70_000).collect();
        noise[..4].copy_from_slice(&[pair.random.u8(20..25), 3, 3, pair.random.u8(..2)]);
        assert!(noise.chunks_mut(999).any(|piece| pair.give_ours(piece).is_err()), "seed {seed}");
        assert!(pair.ours_got.is_empty());
    }
}
