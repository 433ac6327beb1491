//! A way in for `cargo fuzz`, which has no use for sockets.

use crate::Identity;
use crate::stream::Stream;
use crate::tls::{Handshake, client_config};
use std::sync::LazyLock;

static IDENTITY: LazyLock<Identity> = LazyLock::new(Identity::generate);

/// Feeds `pieces` to one end of a TLS stream after some `flights` of an honest handshake. Nothing that the
/// fuzzer invents may come out as data.
pub fn feed_tls<'a>(flights: usize, pieces: impl Iterator<Item = &'a [u8]>) {
    let name = "madang".try_into().expect("the name is valid");
    let mut ends = [
        Handshake::client(client_config(IDENTITY.fingerprint()), name),
        Handshake::server(IDENTITY.config.clone()),
    ]
    .map(|handshake| Stream::Shaking(handshake.expect("the configuration is valid")));
    let mut flight = Vec::new();
    for turn in 0..flights {
        flight = take_turn(&mut ends[turn % 2], flight).expect("an honest handshake succeeds");
    }
    pieces.map(<[u8]>::to_vec).try_for_each(|piece| take_turn(&mut ends[flights % 2], piece).map(drop));
}

fn take_turn(end: &mut Stream, mut bytes: Vec<u8>) -> Option<Vec<u8>> {
    let mut answer = Vec::new();
    end.receive(&mut bytes, |_| panic!("data was forged")).ok()?;
    end.shake_hands(&mut answer).ok().map(|_| answer)
}
