//! `tooltip`: skills in words, as a player reads them.

use crate::text;
use anyhow::{Context, Result, anyhow, bail};
use madang::content::{Diagnostics, Game};
use madang::describe::{Language, Tooltip};
use madang::nav::Grid;
use madang::rules::{Attribute, Heading, Id, Point, Reading, SkillId, UnitKind, Who};
use madang::sim::{Stage, Unit, World};
use madang_server::Output;
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder.
    game: PathBuf,
    /// The skill [default: all of them, or all of the unit's].
    skill: Option<String>,
    /// A language of the game's text/ folder, or one that the engine has phrases for [default: the game's own].
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// The rank to show [default: the unit's, or 1].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    rank: Option<u8>,
    /// A caster, whose stats give the numbers.
    #[arg(long, value_name = "NAME")]
    unit: Option<String>,
}

#[derive(Serialize)]
struct TooltipLine<'a> {
    skill: &'a str,
    #[serde(flatten)]
    tooltip: &'a Tooltip,
}

pub fn run(arguments: Arguments, output: Output) -> Result<()> {
    let game = Game::load(&arguments.game)?;
    let language = language(&game, arguments.language.as_ref().unwrap_or(&game.language))?;
    let (rules, unit) =
        (game.rules(), arguments.unit.map(|name| newborn(&game, find(&game, &name)?)).transpose()?);
    let skills: Vec<SkillId> = match (&arguments.skill, &unit) {
        (Some(name), _) => vec![find(&game, name)?],
        (None, Some(unit)) => unit.skills().iter().map(|slot| slot.skill).collect(),
        (None, None) => {
            rules.skills.iter().map(|(skill, _)| skill).filter(|&skill| game.is_defined(skill)).collect()
        }
    };
    let read = |reading| match reading {
        Reading::Of(Who::Caster, Attribute::Stat(stat)) => unit.as_ref().map(|unit| unit.stat(stat)),
        _ => None,
    };
    for skill in skills {
        let rank = arguments.rank.or(unit.as_ref().and_then(|unit| Some(unit.skill(skill)?.rank.max(1))));
        let tooltip = &language.skill(rules, skill, rank.unwrap_or(1), &read);
        output.print(&TooltipLine { skill: rules.names.of(skill), tooltip }, tooltip);
    }
    Ok(())
}

fn language(game: &Game, tag: &str) -> Result<Language> {
    let files = text::files(game);
    if let Some((tag, path)) = files.iter().find(|(own, _)| own.eq_ignore_ascii_case(tag)) {
        return Ok(text::load(game, tag, path).map_err(Diagnostics)?);
    }
    if tag != game.language && !Language::BUILT_IN.contains(&tag) {
        bail!("the game has no text in `{tag}`; add text/{tag}.ftl");
    }
    Language::new(tag, "").map_err(|errors| anyhow!("{}; {}", errors[0].message, errors[0].remedy))
}

fn find<I: Id>(game: &Game, name: &str) -> Result<I> {
    game.rules().names.find(name).filter(|&id| game.is_defined(id)).with_context(|| {
        let guess = game.nearest_name(I::NAMESPACE, name).map(|guess| format!("; did you mean `{guess}`?"));
        format!("the game has no {} called `{name}`{}", I::NAMESPACE.word(), guess.unwrap_or_default())
    })
}

/// The unit as it spawns, with its own buffs and passives counted.
fn newborn(game: &Game, kind: UnitKind) -> Result<Unit> {
    let stage = Stage::new(game.rules().clone(), Grid::open(32, 32)?, Default::default())?;
    let mut world = World::new(stage.into(), 1);
    let id = world.spawn(kind, Point::from_metres(16.0, 16.0), Heading::EAST)?;
    world.unit(id).cloned().context("the unit removes itself as it spawns")
}
