//! `check`: reporting every mistake in a game.

use anyhow::{Result, bail};
use madang::content::{Counts, Diagnostic, Game};
use madang::import::Library;
use madang_server::Output;
use serde::Serialize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder.
    game: PathBuf,
}

/// A diagnostic, as JSON has it.
#[derive(Serialize)]
pub struct Mistake<'a> {
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    sheet: Option<&'a str>,
    cell: Option<String>,
    message: &'a str,
    notes: &'a [String],
    remedy: Option<&'a str>,
}

impl<'a> From<&'a Diagnostic> for Mistake<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Self {
        Self {
            file: diagnostic.path.display().to_string(),
            line: diagnostic.line(),
            column: diagnostic.column(),
            sheet: diagnostic.sheet(),
            cell: diagnostic.cell().map(|cell| cell.to_string()),
            message: &diagnostic.message,
            notes: &diagnostic.notes,
            remedy: diagnostic.remedy.as_deref(),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum CheckLine<'a> {
    Mistake(Mistake<'a>),
    Checked {
        units: usize,
        skills: usize,
        buffs: usize,
        behaviours: usize,
        spawners: usize,
        zones: usize,
        tests: usize,
        models: usize,
    },
}

/// The game and how many tests and models it has, or every mistake in its definitions, maps, tests, texts, models, effects and scenes.
fn check(folder: &Path) -> Result<(Game, usize, usize), Vec<Diagnostic>> {
    let game = Game::load(folder).map_err(|mistakes| mistakes.0)?;
    let (tests, mut mistakes) =
        game.tests().map_or_else(|mistakes| (0, mistakes.0), |suite| (suite.tests.len(), Vec::new()));
    mistakes.extend(crate::text::mistakes(&game));
    let models = cook_models(folder, &mut mistakes);
    // A model's mistake would be a mistake in each scene that has it.
    if mistakes.is_empty() {
        mistakes.extend(
            crate::show::mistakes(folder).into_iter().map(|error| Diagnostic::new(&error.path, error.cause)),
        );
    }
    if mistakes.is_empty() { Ok((game, tests, models)) } else { Err(mistakes) }
}

/// Cooks those that have changed, prints their warnings, and returns how many there are.
fn cook_models(game: &Path, mistakes: &mut Vec<Diagnostic>) -> usize {
    let mut refuse = |error: madang::model::Error| mistakes.push(Diagnostic::new(&error.path, error.cause));
    let Ok(library) = Library::open(game).map_err(&mut refuse) else { return 0 };
    for (job, outcome) in library.jobs().iter().zip(crate::import::cook(library.jobs(), false)) {
        for warning in outcome.map_err(&mut refuse).into_iter().flat_map(|cooked| cooked.warnings) {
            Output::warn(format_args!("{}: {warning}", job.source.path.display()));
        }
    }
    library.jobs().len()
}

pub fn run(arguments: Arguments, output: Output) -> Result<()> {
    match check(&arguments.game) {
        Ok((game, tests, models)) => {
            let Counts { units, skills, buffs, behaviours, spawners, zones, .. } = game.counts();
            let counts = [
                (units, "unit"),
                (skills, "skill"),
                (buffs, "buff"),
                (behaviours, "behaviour"),
                (spawners, "spawner"),
                (zones, "zone"),
                (tests, "test"),
                (models, "model"),
            ];
            let words = format!(
                "{} has no mistakes: {}.",
                game.name,
                counts.map(|(count, word)| plural(count, word)).join(", ")
            );
            output.print(
                &CheckLine::Checked { units, skills, buffs, behaviours, spawners, zones, tests, models },
                words,
            );
            Ok(())
        }
        Err(mistakes) => {
            mistakes.iter().for_each(|mistake| {
                output.print(&CheckLine::Mistake(mistake.into()), format_args!("{mistake}\n"))
            });
            bail!("the game has {}", plural(mistakes.len(), "mistake"))
        }
    }
}

fn plural(count: usize, word: &str) -> String {
    format!("{count} {word}{}", if count == 1 { "" } else { "s" })
}
