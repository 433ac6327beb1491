//! `bench crowd`: the server's cost for each player.

use crate::costs::Costs;
use crate::workload::{Plan, Scenario, Workload};
use anyhow::{Context, Result};
use madang::bots::Report;
use madang_server::serve::{IoArguments, Stats};
use madang_server::{Output, bots};
use serde::Serialize;
use std::path::PathBuf;

const WARM_UP_SECONDS: u32 = 3;

#[derive(clap::Args)]
pub struct Crowd {
    /// How many bots.
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u16).range(1..))]
    players: u16,
    /// How crowded they are.
    #[arg(long, value_enum, default_value_t = Scenario::Spread)]
    scenario: Scenario,
    /// A map to play on, in place of the scenario's open square.
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Seconds of game time to measure, after all have joined and 3 s more.
    #[arg(long, value_name = "S", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    #[command(flatten)]
    io: IoArguments,
}

/// The keys that every benchmark with real clients prints.
#[derive(Serialize)]
pub struct CrowdLine {
    system: &'static str,
    mode: &'static str,
    scenario: Scenario,
    players: usize,
    #[serde(flatten)]
    costs: Costs,
    driver: String,
    #[serde(flatten)]
    report: Report,
}

impl Crowd {
    pub fn run(self) -> Result<()> {
        let (players, scenario, map) = (usize::from(self.players), self.scenario, self.map.as_deref());
        let (line, _) =
            measure(&Plan { players, monsters: 0, scenario, map, io: self.io, strict: true }, self.seconds)?;
        Output::print_json(&line);
        line.judge()
    }
}

impl CrowdLine {
    pub fn judge(&self) -> Result<()> {
        bots::judge(&self.report, self.players)
    }
}

/// Also returns the server's figures for each second, and for the one before them.
pub fn measure(plan: &Plan, count: u32) -> Result<(CrowdLine, Vec<Stats>)> {
    let mut workload = Workload::start(plan)?;
    Output::progress(format_args!("warming up, then measuring for {count} s"));
    // The first second is partly over already.
    for _ in 0..WARM_UP_SECONDS {
        workload.play_a_second()?;
    }
    let mut seconds = vec![workload.play_a_second()?];
    workload.swarm.begin_measuring();
    for _ in 0..count {
        seconds.push(workload.play_a_second()?);
    }
    Output::progress("");
    let (costs, report) = (Costs::over(&seconds).context("nothing was measured")?, workload.swarm.report());
    let (scenario, players, driver) = (plan.scenario, plan.players, workload.driver.clone());
    Ok((CrowdLine { system: "madang", mode: "on-change", scenario, players, costs, driver, report }, seconds))
}
