//! A frame, into records.
#![no_main]

use libfuzzer_sys::fuzz_target;
use madang_protocol::Records;

fuzz_target!(|bytes: &[u8]| {
    for record in Records(bytes).flatten() {
        let mut again = Vec::new();
        record.encode(&mut again);
        assert!(Records(&again).eq([Ok(record)]));
    }
});
