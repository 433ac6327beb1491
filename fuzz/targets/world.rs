//! A saved world whose checksum is right.
#![no_main]

use libfuzzer_sys::fuzz_target;
use madang_fuzz::STAGE;
use madang_sim::World;

fuzz_target!(|state: &[u8]| {
    let header = &World::new(STAGE.stage().clone()).save()[..9];
    let saved = [header, &xxhash_rust::xxh3::xxh3_64(state).to_le_bytes(), state].concat();
    if let Ok(mut world) = World::restore(STAGE.stage().clone(), &saved) {
        (0..5).for_each(|_| world.step(&[]));
        assert!(world.units().all(|(_, unit)| STAGE.stage().admits(&unit.view)));
    }
});
