//! Either end of a TLS stream, at any point of its handshake or after it.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|input: (u8, Vec<&[u8]>)| {
    madang_net::fuzzing::feed_tls(usize::from(input.0 % 6), input.1.into_iter());
});
