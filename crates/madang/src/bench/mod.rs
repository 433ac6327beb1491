//! `bench`: measurements, each one line of JSON.

mod battle;
mod crowd;
mod import;
mod kinds;
mod loading;
mod march;
mod render;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Benchmark {
    /// The server's cost for a crowd of walking, fighting players on real, encrypted connections.
    #[command(after_help = "Example:\n  madang bench crowd --players 10000")]
    Crowd(crowd::Crowd),
    /// The server's cost for players on real connections among the arena's monsters.
    #[command(
        after_help = "Example:\n  madang bench battle --players 2000 --monsters 5000 --map TheFrozenSea.map"
    )]
    Battle(battle::Battle),
    /// Units that are all ordered across a map in one tick.
    #[command(after_help = "Example:\n  madang bench march --units 200 --map BigGameHunters.map")]
    March(march::March),
    /// How long `check` takes on a large game.
    #[command(after_help = "Example:\n  madang bench check --definitions 50000")]
    Check(loading::Size),
    /// How long a saved file takes to reach a client of a running server.
    #[command(after_help = "Example:\n  madang bench reload --definitions 5000")]
    Reload(loading::Size),
    /// Importing each of some models, and loading what that makes.
    #[command(after_help = "Example:\n  madang bench import knight.fbx castle.glb")]
    Import(import::Import),
    /// Drawing a crowd of walking characters, without a window.
    #[command(
        after_help = "Example:\n  madang bench render --model games/arena/models/knight.glb --count 1000 --shot crowd.png"
    )]
    Render(render::Render),
    /// Asking whether one unit extends another, beside walking up the tree.
    #[command(after_help = "Example:\n  madang bench kinds")]
    Kinds,
}

impl Benchmark {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Crowd(crowd) => crowd.run(),
            Self::Battle(battle) => battle.run(),
            Self::March(march) => march.run(),
            Self::Check(size) => loading::check(size),
            Self::Reload(size) => loading::reload(size),
            Self::Import(import) => import.run(),
            Self::Render(render) => render.run(),
            Self::Kinds => kinds::run(),
        }
    }
}
