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

fn language(game: &Game, wanted: &str) -> Result<Language> {
    let files = text::files(game);
    let mut tags: Vec<&str> = files.iter().map(|(tag, _)| tag.as_str()).collect();
    tags.extend([game.language.as_str()].into_iter().chain(Language::BUILT_IN));
    let Some(tag) = nearest_tag(&tags, wanted) else {
        tags.sort_unstable();
        tags.dedup();
        bail!(
            "the game has no text in `{wanted}`; use one of `{}`, or add text/{wanted}.ftl",
            tags.join("`, `")
        );
    };
    if let Some((_, path)) = files.iter().find(|(own, _)| own == tag) {
        return Ok(text::load(game, tag, path).map_err(Diagnostics)?);
    }
    Language::new(tag, "").map_err(|errors| anyhow!("{}; {}", errors[0].message, errors[0].remedy))
}

/// `wanted` itself, or else what is left of it without its last parts, as `ko` is of `ko-KR`.
fn nearest_tag<'a>(tags: &[&'a str], wanted: &str) -> Option<&'a str> {
    let wanted = wanted.replace('_', "-");
    std::iter::successors(Some(wanted.as_str()), |tag| Some(tag.rsplit_once('-')?.0)).find_map(|wanted| {
        tags.iter().copied().find(|tag| tag.replace('_', "-").eq_ignore_ascii_case(wanted))
    })
}

fn find<I: Id>(game: &Game, name: &str) -> Result<I> {
    if game.rules().names.find::<I>(name).is_some_and(|id| game.is_abstract(id)) {
        bail!("the {} `{name}` is abstract; name one that extends it", I::NAMESPACE.word());
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_falls_back_to_its_language() {
        let found =
            ["ko-KR", "PT_br", "pt-PT", "fr"].map(|wanted| nearest_tag(&["ko", "pt", "pt-BR"], wanted));
        assert_eq!(found, [Some("ko"), Some("pt-BR"), Some("pt"), None]);
    }
}
