//! `schema` and `reference`: what a game's files may hold, for editors and for people.

use anyhow::{Context, Result};
use madang::content::scenario::{PlacedDef, TestDef};
use madang::content::{Game, GameFile, Heritage};
use madang::describe::Schema;
use madang::rules::reflect::{About, Record};
use madang::rules::{BehaviourDef, BuffDef, SkillDef, SpawnerDef, UnitDef};
use madang_server::Output;
use serde_json::json;
use std::path::{Path, PathBuf};

const FOLDER: &str = ".schemas";

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder.
    game: PathBuf,
}

pub fn run(arguments: Arguments, output: Output) -> Result<()> {
    let has_names = write(&arguments.game)?;
    let folder = arguments.game.join(FOLDER);
    let caveat = if has_names { "" } else { " They offer none of the game's names, since it has mistakes." };
    output.print(
        &json!({ "schemas": folder, "has_names": has_names }),
        format_args!("Wrote the schemas in {}.{caveat}", folder.display()),
    );
    Ok(())
}

/// Writes the schemas, and points Taplo to them unless it has settings there already. Returns whether they offer the
/// game's names: a game with mistakes needs its schemas most, so it gets them without.
pub fn write(game: &Path) -> Result<bool> {
    let loaded = match Game::load(game) {
        Err(mistakes) if !game.join("game.toml").is_file() => return Err(mistakes.into()),
        loaded => loaded.ok(),
    };
    let inheriting =
        |schema: Schema, host: &About| schema.beside(host, &mut Heritage::default(), &[Heritage::VALUES]);
    let definition = |record: &mut dyn Record| inheriting(Schema::of(record), record.about());
    let schemas = [
        ("game", "game.toml", Schema::of(&mut GameFile::default())),
        ("unit", "units/**/*.toml", definition(&mut UnitDef::default())),
        ("skill", "skills/**/*.toml", definition(&mut SkillDef::default())),
        ("buff", "buffs/**/*.toml", definition(&mut BuffDef::default())),
        ("behaviour", "ai/**/*.toml", definition(&mut BehaviourDef::default())),
        ("spawner", "spawners/**/*.toml", definition(&mut SpawnerDef::default())),
        ("tests", "tests/**/*.toml", inheriting(Schema::of_each(&mut TestDef::default()), PlacedDef::ABOUT)),
    ];
    let cannot_write = || format!("cannot write in {}", game.display());
    std::fs::create_dir_all(game.join(FOLDER)).with_context(cannot_write)?;
    let mut rules = Vec::new();
    for (name, files, schema) in schemas {
        let (path, json) =
            (format!("{FOLDER}/{name}.json"), schema.json(loaded.as_ref().map(|game| &game.rules().names)));
        std::fs::write(game.join(&path), format!("{json:#}\n")).with_context(cannot_write)?;
        rules.push(format!("[[rule]]\ninclude = [\"{files}\"]\nschema.path = \"{path}\"\n"));
    }
    if [".taplo.toml", "taplo.toml"].iter().all(|name| !game.join(name).exists()) {
        std::fs::write(game.join(".taplo.toml"), rules.join("\n")).with_context(cannot_write)?;
    }
    Ok(loaded.is_some())
}

pub fn print_reference(output: Output) -> Result<()> {
    let page = madang::describe::reference(&mut [
        ("Game", &mut GameFile::default()),
        ("Any definition", &mut Heritage::default()),
        ("Units", &mut UnitDef::default()),
        ("Skills", &mut SkillDef::default()),
        ("Buffs", &mut BuffDef::default()),
        ("Behaviours", &mut BehaviourDef::default()),
        ("Spawners", &mut SpawnerDef::default()),
        ("Tests", &mut TestDef::default()),
    ]);
    output.print(&json!({ "markdown": page }), page.trim_end());
    Ok(())
}
