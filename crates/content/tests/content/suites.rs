//! A game's own tests.

use crate::folder::*;
use madang_content::scenario::TestStep;
use madang_rules::*;

const TESTS: &str = r#"[second_in_the_alphabet]
lag = "150ms"
units.zed = { extends = "hero", at = [10, 12.5], facing = "90deg", stats.power = 100, skills = ["zap"] }
units.ann = { at = [20, 10], triggers = { on = "hurt", then = { heal = 1, on = "zed" } } }
steps = [
    { cast = "zap", by = "zed", on = "ann" },
    { do = { mark = "spot" }, by = "ann" },
    { expect = "ann.health == 95 and same(spot, foe)" },
]

[first]
zone = "FIELD"
units.ann = { at = [1, 1] }
steps = [{ walk = "ann", toward = 0 }, { wait = "1s" }, { count = "casts", is = 0 }, { stands = "ann", at = [1, 1] }]
"#;

fn folder(tests: &str) -> Folder {
    let zap = "aim = 'unit'\neffects = [{ damage = 5 }, { mark = 'foe' }]";
    Folder::with(&[
        ("units/hero.toml", "stats.armour = 7"),
        ("skills/zap.toml", zap),
        ("tests/duel.toml", tests),
    ])
}

#[test]
fn tests_add_to_the_game_without_reading_it_again() {
    let folder = folder(TESTS);
    let game = folder.game();
    folder.remove("units/hero.toml");
    let suite = game.tests().unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let (rules, [test, other]) = (&suite.rules, &suite.tests[..]) else { panic!() };
    assert!(
        Namespace::ALL.iter().all(|&sort| rules.names.all(sort).starts_with(game.rules().names.all(sort)))
    );
    assert!(rules.effects.starts_with(&game.rules().effects));
    assert_eq!((&*test.file, &*test.name, test.def.lag.0), ("duel", "second_in_the_alphabet", fixed(0.15)));
    let zed = test.placed[0];
    assert_eq!(
        (rules.names.of(zed.mark), zed.at, zed.facing),
        ("zed", Point::from_metres(10.0, 12.5), Heading::SOUTH)
    );
    assert!(rules.is_a(zed.kind, id(rules, "hero")) && rules.units[zed.kind].stats.0.len() == 2);
    assert!(
        matches!(&test.def.steps[0], TestStep::Cast(cast) if cast.pointer.on == Some(test.placed[1].mark))
    );
    assert_eq!([2, 9].map(|step| test.diagnostic(step, "failed").line()), [Some(8), Some(1)]);
    assert_eq!(other.def.zone.as_deref(), Some("field"));
    assert_ne!(other.placed[0].kind, test.placed[1].kind);
}

#[test]
fn each_mistake_in_a_test_names_its_place_and_remedy() {
    for (right, wrong, words) in [
        ("walk = \"ann\"", "walk = \"zed\"", [":14:", "no marked or placed unit called `zed`"]),
        ("ann.health", "anne.health", [":8:", "did you mean `ann`"]),
        ("{ expect = \"ann.health == 95 and same(spot, foe)\" },", "", [":5:", "checks nothing"]),
        ("expect", "expcet", [":8:", "did you mean `expect`"]),
        ("\"zap\", by", "\"zpa\", by", [":6:", "did you mean `zap`"]),
        ("on = \"ann\"", "on = \"ann\", toward = 0", [":6:", "only one of"]),
        ("\"hero\"", "\"heor\"", [":3:", "did you mean `hero`"]),
        ("at = [10, 12.5], ", "", [":3:", "`at` is missing"]),
        ("[20, 10]", "[20]", [":4:", "[x, z]"]),
        ("[20, 10]", "[200, 10]", [":4:", "off the map"]),
        ("[20, 10]", "[0, 10]", [":4:", "does not fit"]),
        ("FIELD", "feld", [":12:", "did you mean `field`"]),
        ("{ wait = \"1s\" }", "{ door = 'gate', open = true }", [":14:", "no door"]),
        ("[second", "stray = 1\n[second", [":1:", "outside any test"]),
    ] {
        let folder = folder(&TESTS.replace(right, wrong));
        assert_mistakes(&folder.game().tests().unwrap_err(), &[&words]);
    }
}
