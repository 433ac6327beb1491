//! A saved world whose checksum is right: any bytes, and a real one with changes.
#![no_main]

use libfuzzer_sys::fuzz_target;
use madang_fuzz::{Edit, STAGE};
use madang_sim::World;
use std::sync::LazyLock;

static SAVED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut world = madang_fuzz::peopled(&STAGE);
    madang_fuzz::fight(&mut world, 45);
    world.save()
});

fuzz_target!(|input: (Vec<Edit>, &[u8])| {
    let ((edits, bytes), header, mut real) = (input, &SAVED[..9], SAVED[17..].to_vec());
    edits.into_iter().for_each(|edit| madang_fuzz::apply(edit, &mut real));
    for state in [bytes, &real] {
        let saved = [header, &xxhash_rust::xxh3::xxh3_64(state).to_le_bytes(), state].concat();
        if let Ok(mut world) = World::restore(STAGE.stage().clone(), &saved) {
            madang_fuzz::fight(&mut world, 30);
            assert!(world.units().all(|(_, unit)| STAGE.stage().admits(&unit.view)));
        }
    }
});
