//! A map file, and the showing of its mistake.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    for text in [text, &format!("height 2\nwidth 3\nmap\n{text}")] {
        if let Err(mistake) = madang_content::parse_map("fuzz.map".as_ref(), text) {
            assert!(mistake.to_string().starts_with("error: "));
        }
    }
});
