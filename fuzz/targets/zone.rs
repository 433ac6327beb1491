//! A zone, with a player who sends anything between its ticks.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|pieces: Vec<&[u8]>| {
    let (mut zone, _) = madang_fuzz::joined();
    for piece in pieces {
        zone.receive(madang_fuzz::LINK, piece, zone.world().tick().into());
        zone.tick(&mut Default::default());
    }
});
