//! `bench`: measurements, each one line of JSON.

mod crowd;
mod kinds;
mod loading;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Benchmark {
    /// The server's cost for a crowd of walking, fighting players on real, encrypted connections.
    #[command(after_help = "Example:\n  madang bench crowd --players 10000")]
    Crowd(crowd::Crowd),
    /// How long `check` takes on a large game.
    #[command(after_help = "Example:\n  madang bench check --definitions 50000")]
    Check(loading::Size),
    /// How long a saved file takes to reach a client of a running server.
    #[command(after_help = "Example:\n  madang bench reload --definitions 5000")]
    Reload(loading::Size),
    /// Asking whether one unit extends another, beside walking up the tree.
    #[command(after_help = "Example:\n  madang bench kinds")]
    Kinds,
}

impl Benchmark {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Crowd(crowd) => crowd.run(),
            Self::Check(size) => loading::check(size),
            Self::Reload(size) => loading::reload(size),
            Self::Kinds => kinds::run(),
        }
    }
}
