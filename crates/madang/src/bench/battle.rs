//! `bench battle`: the server's cost for players among monsters.

use super::crowd::{self, CrowdLine};
use crate::workload::{Plan, Scenario};
use anyhow::{Result, ensure};
use madang::bots::rounded;
use madang::sim::World;
use madang_server::Output;
use madang_server::serve::{IoArguments, Stats};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Battle {
    /// How many bots.
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..))]
    players: u16,
    /// How many monsters.
    #[arg(long, value_name = "M", default_value_t = 1000)]
    monsters: u16,
    /// A map to play on, in place of an open square.
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Seconds of game time to measure, after all have joined and 3 s more.
    #[arg(long, value_name = "S", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    #[command(flatten)]
    io: IoArguments,
}

#[derive(Serialize)]
struct BattleLine {
    #[serde(flatten)]
    crowd: CrowdLine,
    monsters: usize,
    awake: usize,
    fighting: usize,
    casts_per_s: f64,
    searches_per_s: f64,
}

impl Battle {
    pub fn run(self) -> Result<()> {
        let (players, monsters) = (usize::from(self.players), usize::from(self.monsters));
        ensure!(
            players + monsters <= World::UNITS_MAX,
            "a zone holds {} units in all; ask for fewer",
            World::UNITS_MAX
        );
        let plan = Plan {
            players,
            monsters,
            scenario: Scenario::Battle,
            map: self.map.as_deref(),
            io: self.io,
            strict: true,
        };
        let (crowd, seconds) = crowd::measure(&plan, self.seconds)?;
        let mean = |count: fn(&Stats) -> usize| seconds.iter().map(count).sum::<usize>() / seconds.len();
        let rate = |total: fn(&Stats) -> u64| {
            rounded(
                (total(&seconds[seconds.len() - 1]) - total(&seconds[0])) as f64 / f64::from(self.seconds),
            )
        };
        let line = BattleLine {
            crowd,
            monsters,
            awake: mean(|stats| stats.awake),
            fighting: mean(|stats| stats.fighting),
            casts_per_s: rate(|stats| stats.casts),
            searches_per_s: rate(|stats| stats.searches),
        };
        Output::print_json(&line);
        line.crowd.judge()
    }
}
