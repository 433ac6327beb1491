//! A downloaded stage, before and after its compression: any bytes, and a real one with changes.
#![no_main]

use libfuzzer_sys::fuzz_target;
use madang_fuzz::{Edit, STAGE};
use madang_protocol::KnownStage;
use madang_rules::{Definitions, Rules};
use miniz_oxide::deflate::compress_to_vec;

fuzz_target!(|input: (Vec<Edit>, &[u8])| {
    let ((edits, bytes), mut real) = (input, postcard::to_stdvec(&**STAGE.stage()).unwrap());
    edits.into_iter().for_each(|edit| madang_fuzz::apply(edit, &mut real));
    for packed in [bytes, &compress_to_vec(bytes, 0), &compress_to_vec(&real, 0)] {
        if let Ok(known) = KnownStage::unpack(packed) {
            let rules = known.stage().rules();
            assert_eq!(Rules::try_from(Definitions::clone(rules)).as_ref(), Ok(rules));
            // Play cannot fail on rules that were accepted.
            madang_fuzz::fight(&mut madang_fuzz::peopled(&known), 30);
        }
    }
});
