//! Printing, for people or for programs.

use madang_content::Diagnostics;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

/// Results go to standard output, and progress and errors to standard error. A closed pipe stops neither a
/// server nor a test, so failures to write are ignored.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Output {
    /// Print only JSON on standard output, one object per line.
    #[arg(long, global = true)]
    pub json: bool,
}

impl Output {
    /// Prints a result in whichever form was asked for.
    pub fn print(self, value: &impl Serialize, words: impl Display) {
        if self.json { Self::print_json(value) } else { drop(writeln!(io::stdout(), "{words}")) }
    }

    /// Prints a result that has no other form.
    pub fn print_json(value: &impl Serialize) {
        let _ =
            writeln!(io::stdout(), "{}", serde_json::to_string(value).expect("plain data always encodes"));
    }

    /// Says how long work is going. On a terminal, each call replaces the last; an empty one clears it.
    pub fn progress(words: impl Display) {
        let words = words.to_string();
        let _ = match io::stderr().is_terminal() {
            true => write!(io::stderr(), "\r{words}\x1b[K"),
            false if words.is_empty() => Ok(()),
            false => writeln!(io::stderr(), "{words}"),
        };
    }

    /// Reports a command's failure, if it failed, and gives its exit status.
    pub fn conclude(self, result: anyhow::Result<()>) -> ExitCode {
        let Err(error) = result else { return ExitCode::SUCCESS };
        Self::report(&error);
        ExitCode::FAILURE
    }

    /// Reports a failure.
    pub fn report(error: &anyhow::Error) {
        Self::progress("");
        let _ = writeln!(io::stderr(), "{}", Self::describe(error));
    }

    /// Reports what the work went on without.
    pub fn warn(words: impl Display) {
        let _ = writeln!(io::stderr(), "warning: {words}");
    }

    pub(crate) fn describe(error: &anyhow::Error) -> String {
        error
            .downcast_ref::<Diagnostics>()
            .map_or_else(|| format!("error: {error:#}"), Diagnostics::to_string)
    }
}
