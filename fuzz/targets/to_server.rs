//! A client's stream, into messages.
#![no_main]

use libfuzzer_sys::fuzz_target;
use madang_protocol::{DecodeError, Deframer, ToServer};

fuzz_target!(|pieces: Vec<&[u8]>| {
    let mut deframer = Deframer::from_client();
    let _ = pieces.iter().try_for_each(|piece| {
        deframer.feed(piece, |id, body| {
            let (message, mut again) = (ToServer::decode(id, body)?, Vec::new());
            message.encode(&mut again);
            Deframer::from_client().feed(&again, |id, body| {
                assert_eq!(ToServer::decode(id, body), Ok(message));
                Ok::<_, DecodeError>(())
            })
        })
    });
});
