//! `test`: running a game's own tests.

use anyhow::{Result, ensure};
use madang::content::Game;
use madang_server::Output;
use madang_testkit::run_test;
use serde::Serialize;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder.
    game: PathBuf,
    /// Run only the tests whose FILE/NAME holds this.
    filter: Option<String>,
    /// The round trip for every test, in place of its own.
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=1000))]
    lag: Option<u64>,
    /// Print the combat log of tests that pass too.
    #[arg(long)]
    log: bool,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum TestLine<'a> {
    Test { name: &'a str, passed: bool, failures: Vec<crate::check::Mistake<'a>>, log: &'a [String] },
    Summary { passed: usize, failed: usize },
}

pub fn run(arguments: Arguments, output: Output) -> Result<()> {
    let game = Game::load(&arguments.game)?;
    let (suite, filter) = (game.tests()?, arguments.filter.unwrap_or_default().to_lowercase());
    ensure!(!suite.tests.is_empty(), "the game has no tests; they go in its tests/ folder");
    let (mut passed, mut failed) = (0, 0);
    for test in &suite.tests {
        let name = &format!("{}/{}", test.file, test.name);
        if !name.to_lowercase().contains(&filter) {
            continue;
        }
        let verdict = run_test(&game, &suite, test, arguments.lag.map(Duration::from_millis));
        let passes = verdict.failures.is_empty();
        *if passes { &mut passed } else { &mut failed } += 1;
        let log = if arguments.log || !passes { verdict.log.as_slice() } else { &[] };
        let mut words = vec![format!("{} {name}", if passes { "ok  " } else { "FAIL" })];
        words.extend(log.iter().cloned());
        words.extend(verdict.failures.iter().map(|failure| format!("\n{failure}\n")));
        let failures = verdict.failures.iter().map(Into::into).collect();
        output.print(&TestLine::Test { name, passed: passes, failures, log }, words.join("\n"));
    }
    ensure!(passed + failed > 0, "no test's name holds `{filter}`; leave it out to run them all");
    output.print(&TestLine::Summary { passed, failed }, format_args!("\n{passed} passed, {failed} failed"));
    ensure!(failed == 0, "{failed} of the game's tests failed");
    Ok(())
}
