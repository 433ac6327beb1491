//! The sample game, with text put into its files.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|edits: [(u16, &str); 2]| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("units")).unwrap();
    for (path, (at, insert)) in ["game.toml", "units/fighter.toml"].into_iter().zip(edits) {
        let text = std::fs::read_to_string(format!("{}/{path}", madang_fuzz::CROWD)).unwrap();
        let mut text = text.replace("map = \"maps/ruins.map\"", "size = \"9m\"");
        text.insert_str(usize::from(at) % text.len(), insert);
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    match madang_content::Game::load(folder.path()) {
        Ok(game) => assert_eq!(game.rules().check(), Ok(())),
        Err(mistakes) => assert!(mistakes.to_string().starts_with("error: ")),
    }
});
