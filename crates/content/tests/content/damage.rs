//! Valid files, damaged at random.

use crate::folder::*;
use crate::manual;

const PIECES: [&str; 30] = [
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    ",",
    ".",
    "=",
    "\n",
    "\r",
    " ",
    "$",
    "$damage",
    "-",
    "0",
    "1",
    "99999999999",
    "e9",
    "^",
    "/",
    "%",
    "한",
    "°",
    "none",
    ".1",
    "effects",
    "\u{feff}",
];

#[test]
fn a_damaged_game_loads_or_shows_its_mistakes() {
    let files = manual::files();
    let (folder, mut loaded) = (Folder::with(&files), 0);
    let seeds = std::env::var("MADANG_SEEDS").map_or(3000, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let (path, clean) = files[random.usize(..files.len())];
        let mut text = clean.to_owned();
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + random.usize(..6));
            let (_, other) = files[random.usize(..files.len())];
            let words: Vec<_> = other.split_inclusive([' ', '\n']).collect();
            let piece = if random.bool() {
                PIECES[random.usize(..PIECES.len())]
            } else {
                words[random.usize(..words.len())]
            };
            text.replace_range(start..end, piece);
        }
        match folder.write(path, &text).load().and_then(|game| game.tests()) {
            Ok(_) => loaded += 1,
            Err(mistakes) => {
                let shown = mistakes.to_string();
                assert!(shown.starts_with("error: ") && !shown.contains("unsound"), "seed {seed}: {shown}");
            }
        }
        folder.write(path, clean);
    }
    assert!((1..seeds / 2).contains(&loaded), "{loaded} loaded");
}
