//! A game's folder to write files into.

use madang_content::{Diagnostics, Game};
use madang_rules::*;
use std::sync::Arc;

pub const GAME: &str = r#"name = "Test"
player = "hero"
zones = { name = "field", size = "50m" }
resources = { health.vital = true, mana = {} }
stats = { power = {}, armour = {} }
damage_types = { fire = {}, frost = {} }
teams = { red = {}, blue = {} }
"#;

pub struct Folder(pub tempfile::TempDir);

impl Folder {
    /// The smallest game, with `files` added or put in place of its own.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (path, text) in [("game.toml", GAME), ("units/hero.toml", "")].iter().chain(files) {
            folder.write(path, text);
        }
        folder
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    pub fn remove(&self, path: &str) {
        std::fs::remove_file(self.0.path().join(path)).unwrap();
    }

    pub fn load(&self) -> Result<Game, Diagnostics> {
        Game::load(self.0.path())
    }

    #[track_caller]
    pub fn game(&self) -> Game {
        match self.load() {
            Ok(game) => game,
            Err(mistakes) => panic!("{mistakes}"),
        }
    }

    #[track_caller]
    pub fn rules(&self) -> Arc<Rules> {
        self.game().rules().clone()
    }

    #[track_caller]
    pub fn has_mistakes(&self, expected: &[&[&str]]) {
        assert_mistakes(&self.load().unwrap_err(), expected);
    }
}

/// There is exactly one mistake for each list of words, in order, and it shows them all and a remedy.
#[track_caller]
pub fn assert_mistakes(mistakes: &Diagnostics, expected: &[&[&str]]) {
    assert_eq!(mistakes.0.len(), expected.len(), "expected {expected:?} in\n{mistakes}");
    for (mistake, words) in mistakes.0.iter().zip(expected) {
        let said =
            format!("{} {} {:?} {:?}", mistake.location(), mistake.message, mistake.notes, mistake.remedy);
        assert!(words.iter().all(|words| said.contains(words)), "expected {words:?} in\n{mistake}");
        assert!(mistake.remedy.is_some() && mistake.to_string().starts_with("error: "), "{mistake}");
    }
}

pub fn id<I: Id>(rules: &Rules, name: &str) -> I {
    rules.names.find(name).unwrap_or_else(|| panic!("there is no {name}"))
}

pub fn skill<'a>(rules: &'a Rules, name: &str) -> &'a SkillDef {
    &rules.skills[id(rules, name)]
}

pub fn fixed(number: f64) -> Fixed {
    Fixed::from_f64(number).unwrap()
}

/// What the list's first effect does.
pub fn first(rules: &Rules, block: Block) -> &Action {
    &rules.block(block).next().unwrap().action
}
