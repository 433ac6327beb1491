//! The game in `tests/yard`, and small ones to write in a test.

use madang_content::Game;
use madang_describe::{Language, Tooltip};
use madang_rules::{Attribute, Fixed, Reading, Rules, Who};
use std::path::{Path, PathBuf};

pub fn yard_path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/yard").join(file)
}

pub fn yard_text(file: &str) -> String {
    std::fs::read_to_string(yard_path(file)).unwrap()
}

pub fn yard() -> Game {
    Game::load(&yard_path("")).unwrap_or_else(|mistakes| panic!("{mistakes}"))
}

/// The yard's `game.toml` and player with only these definitions, or the loader's mistakes.
pub fn load(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Game, String> {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    };
    write("game.toml", &yard_text("game.toml"));
    write("units/mage.toml", "");
    files.iter().for_each(|(path, text)| write(path.as_ref(), text.as_ref()));
    Game::load(folder.path()).map_err(|mistakes| mistakes.to_string())
}

pub fn english() -> Language {
    Language::new("en", "").unwrap()
}

/// A caster whose every stat is 50.
pub fn strong(reading: Reading) -> Option<Fixed> {
    matches!(reading, Reading::Of(Who::Caster, Attribute::Stat(_))).then(|| Fixed::whole(50))
}

pub fn tooltip(language: &Language, rules: &Rules, skill: &str, rank: u8) -> Tooltip {
    language.skill(rules, rules.names.find(skill).unwrap(), rank, &strong)
}
