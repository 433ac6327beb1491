//! The server's commands, which both `madang` and `madang-server` offer.
//!
//! It turns arguments into calls and results into lines. Nothing here needs a GPU, a window or an importer.

pub mod bots;
mod output;
pub mod serve;
mod stop;

pub use output::Output;
pub use stop::StopSignal;

/// A command for a machine without a screen.
#[derive(Debug, clap::Subcommand)]
pub enum ServerCommand {
    /// Hosts a game, and prints the invite with which to join it.
    #[command(
        after_help = "Example:\n  madang serve games/crowd --listen 0.0.0.0:7777 --public-address play.example:7777"
    )]
    Serve(serve::Arguments),
    /// Load-tests a server with bots on real sockets.
    #[command(
        after_help = "Example:\n  madang bots games/crowd --connect madang-data/invite --count 1000 --seconds 30"
    )]
    Bots(bots::Arguments),
}

impl ServerCommand {
    /// Runs the command to its end.
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        match self {
            Self::Serve(arguments) => serve::run(arguments, output),
            Self::Bots(arguments) => bots::run(arguments, output),
        }
    }
}
