use crate::game::*;
use madang_content::scenario::{PlacedDef, TestDef};
use madang_content::{GameFile, Heritage};
use madang_describe::Schema;
use madang_rules::reflect::{About, Record};
use madang_rules::*;
use serde_json::Value;

fn inheriting(schema: Schema, host: &About) -> Schema {
    schema.beside(host, &mut Heritage::default(), &[Heritage::VALUES])
}

fn definition(record: &mut dyn Record) -> Schema {
    inheriting(Schema::of(record), record.about())
}

/// Says what a real validator has against a TOML text.
fn validator(schema: Value) -> impl Fn(&str) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", schema).unwrap();
    let schema = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |text| schemas.validate(&toml::from_str(text).unwrap(), schema).map_err(|error| error.to_string())
}

#[test]
fn every_file_of_a_game_passes_with_its_names_and_without() {
    let game = yard();
    game.tests().unwrap();
    let sorts = [
        ("units", definition(&mut UnitDef::default())),
        ("skills", definition(&mut SkillDef::default())),
        ("buffs", definition(&mut BuffDef::default())),
        ("tests", inheriting(Schema::of_each(&mut TestDef::default()), PlacedDef::ABOUT)),
    ];
    for names in [None, Some(&game.rules().names)] {
        validator(Schema::of(&mut GameFile::default()).json(names))(&yard_text("game.toml")).unwrap();
        for (folder, schema) in &sorts {
            let validate = validator(schema.json(names));
            for path in std::fs::read_dir(yard_path(folder)).unwrap().map(|entry| entry.unwrap().path()) {
                assert_eq!(validate(&std::fs::read_to_string(&path).unwrap()), Ok(()), "{path:?}");
            }
        }
    }
}

#[test]
fn it_agrees_with_the_loader_on_shorthands_and_on_mistakes() {
    let validate = validator(definition(&mut SkillDef::default()).json(Some(&yard().rules().names)));
    let parent = "aim = 'unit'\ncooldown = ['2s', '1s']\nranks = 2\ntags = ['a']\ncost.mana = 1\n\
                  effects = { missile = 'x', on_hit.damage = 1 }";
    let cases = [
        ("targets = 'allies'", true),
        ("tags = 'new_to_the_schema'", true),
        ("tags.2 = 'b'", true),
        ("cooldown.2 = '3s'", true),
        ("effects.1.speed = '9m/s'", true),
        ("effects = { speed = '9m/s', 2 = { heal = 5 } }", true),
        ("effects.1.on_hit.1.heal = 5", true),
        ("effects = [{ damage = 1, if = true }, 'none']", true),
        (
            "values = { w = true, a = 'unit', e = [{ heal = 1 }] }\nrewind = '$w'\naim = '$a'\neffects = '$e'",
            true,
        ),
        ("cost = 'none'\ntargets = 'none'\nrewind = 'none'\non_start = 'NONE'", true),
        ("Wind_Up = '1s'\naim = 'Unit'\nrewind = 'false'", true),
        ("cooldwn = '1s'", false),
        ("aim = 'units'", false),
        ("rewind = 3", false),
        ("targets = 'friends'", false),
        ("effects.1.sped = '9m/s'", false),
        ("effects = [{ damage = 1, speed = '9m/s' }]", false),
        ("effects = [{ then = [{ then = [{ damge = 1 }] }] }]", false),
        ("effects = 5", false),
    ];
    for (heir, is_valid) in cases {
        let heir = format!("extends = 'parent'\n{heir}");
        let loaded = load(&[("skills/parent.toml", parent), ("skills/heir.toml", &heir)]).map(drop);
        assert_eq!(loaded.is_ok(), is_valid, "{heir}\n{loaded:?}");
        assert_eq!(validate(&heir).is_ok(), is_valid, "{heir}");
    }
}

#[test]
fn it_explains_fields_and_offers_the_games_names() {
    let schema = definition(&mut SkillDef::default()).json(Some(&yard().rules().names));
    let range = schema["properties"]["range"]["description"].as_str().unwrap();
    assert!(
        range.starts_with("How far away") && range.ends_with("0m to 32m) Default: `\"10m\"`."),
        "{range}"
    );
    assert!(schema["definitions"]["buff"]["enum"].as_array().unwrap().contains(&"chill".into()));
    assert!(schema["properties"]["cost"]["anyOf"][0]["properties"]["mana"].is_object());
}
