//! A downloaded stage, before and after its compression.
#![no_main]

use libfuzzer_sys::fuzz_target;
use madang_protocol::KnownStage;

fuzz_target!(|bytes: &[u8]| {
    for packed in [bytes, &miniz_oxide::deflate::compress_to_vec(bytes, 0)] {
        if let Ok(known) = KnownStage::unpack(packed) {
            assert_eq!(known.stage().rules().check(), Ok(()));
        }
    }
});
