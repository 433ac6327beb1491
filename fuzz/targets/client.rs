//! A client that has joined, and is then sent anything.
#![no_main]

use libfuzzer_sys::fuzz_target;
use std::time::Duration;

fuzz_target!(|pieces: Vec<(u8, &[u8])>| {
    let ((_, mut client), mut now) = (madang_fuzz::joined(), Duration::ZERO);
    let _ = pieces.into_iter().try_for_each(|(millis, piece)| {
        now += Duration::from_millis(millis.into());
        client.receive(now, piece, &mut Vec::new())?;
        assert!(client.own_position(now).into_iter().flatten().all(f32::is_finite));
        client.update(now)
    });
});
