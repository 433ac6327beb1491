//! A map file, and the showing of its mistake.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let rows = format!("height 2\nwidth 3\nmap\n{text}");
    for (path, text) in [("fuzz.map", text), ("fuzz.map", &rows), ("fuzz.tmx", text), ("fuzz.tmj", text)] {
        if let Err(mistake) = madang_content::parse_map(path.as_ref(), text) {
            assert!(mistake.to_string().starts_with("error: "));
        }
    }
});
