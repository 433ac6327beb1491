//! The examples of the manual, which make a whole game.

use crate::folder::*;
use madang_rules::*;

fn blocks(page: &'static str, language: &'static str) -> impl Iterator<Item = &'static str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

const GAMES: &str = include_str!("../../../../docs/games.md");

/// Each by its path.
pub fn files() -> Vec<(&'static str, &'static str)> {
    let toml = blocks(GAMES, "toml").map(|text| (&text.lines().next().unwrap()[2..], text));
    let csv =
        blocks(include_str!("../../../../docs/tables.md"), "csv").map(|text| ("skills/lances.csv", text));
    toml.chain(csv).collect()
}

#[test]
fn frostbolt_and_the_lances_differ_from_fireball_only_as_they_say() {
    let folder = Folder::with(&files());
    let game = folder.game();
    let rules = game.rules();
    for (name, look, speed, element, damage) in [
        ("fireball", "ball_of_fire", 20.0, "fire", 72.0),
        ("frostbolt", "frost_shard", 20.0, "frost", 72.0),
        ("icelance", "ball_of_fire", 30.0, "frost", 102.0),
    ] {
        let Action::Missile(missile) = first(rules, skill(rules, name).first.effects) else { panic!() };
        let Action::Damage(hit) = first(rules, missile.on_hit) else { panic!() };
        assert_eq!((&*missile.missile, &missile.speed), (look, &fixed(speed).into()));
        assert_eq!(hit.r#type, Some(id(rules, element)));
        let read = |reading| Some(fixed(if reading == Reading::Local(Local::Rank) { 2.0 } else { 20.0 }));
        assert_eq!(hit.damage.evaluate(read), Some(fixed(damage)));
    }
    assert_eq!(game.tests().unwrap().tests.len(), 1);
}

#[test]
fn its_mistake_is_shown_as_it_says() {
    let folder = Folder::with(&files());
    let (path, text) = files().into_iter().find(|(path, _)| path.contains("frostbolt")).unwrap();
    let shown = folder.write(path, text.replace("\"frost\"", "\"forst\"")).load().unwrap_err().to_string();
    let shown = shown.replace(folder.0.path().to_str().unwrap(), "yard").replace('\\', "/");
    assert!(blocks(GAMES, "text").any(|block| block.trim_end() == shown), "{shown}");
}
