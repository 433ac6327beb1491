//! The sample game, with text put into its files.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|edits: [(u16, &str); 3]| {
    let folder = tempfile::tempdir().unwrap();
    for inner in ["units", "skills"] {
        std::fs::create_dir(folder.path().join(inner)).unwrap();
    }
    let paths = ["game.toml", "units/fighter.toml", "skills/strike.toml"];
    for (path, (at, insert)) in paths.into_iter().zip(edits) {
        let text = std::fs::read_to_string(format!("{}/{path}", madang_fuzz::CROWD)).unwrap();
        let mut text = text.replace("map = \"maps/ruins.map\"", "size = \"9m\"");
        text.insert_str(usize::from(at) % text.len(), insert);
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    match madang_content::Game::load(folder.path()) {
        Ok(game) => assert_eq!(game.reload().unwrap().rules(), game.rules()),
        Err(mistakes) => {
            assert!(mistakes.to_string().starts_with("error: "));
            // That is said only of what got past the checks.
            assert!(mistakes.0.iter().all(|mistake| !mistake.message.starts_with("the rules are unsound")));
        }
    }
});
