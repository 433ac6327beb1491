//! A `.mesh`, and posing it.
#![no_main]

use libfuzzer_sys::fuzz_target;
use madang_model::{Model, Pose};

fuzz_target!(|bytes: &[u8]| {
    if let Ok(model) = Model::from_bytes(bytes) {
        Pose::rest(&model).bounds(&model);
        (0..model.clips().len()).for_each(|clip| _ = Pose::of(&model, clip, 0.1).bounds(&model));
    }
});
