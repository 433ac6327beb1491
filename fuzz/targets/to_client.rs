//! A server's stream, into messages.
#![no_main]

use libfuzzer_sys::fuzz_target;
use madang_protocol::{Deframer, ToClient};

fuzz_target!(|pieces: Vec<&[u8]>| {
    let mut deframer = Deframer::from_server();
    let _ = pieces
        .iter()
        .try_for_each(|piece| deframer.feed(piece, |id, body| ToClient::decode(id, body).map(drop)));
});
