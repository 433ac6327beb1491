//! `demo`: the engine at work, with nothing to set up.

use crate::costs::Costs;
use crate::workload::{Plan, Scenario, Workload};
use anyhow::{Context, Result};
use madang::bots::Report;
use madang_server::serve::{Driver, IoArguments};
use madang_server::{Output, bots};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many bots.
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u16).range(1..))]
    bots: u16,
    /// How long to run once they have joined.
    #[arg(long, value_name = "S", default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum DemoLine<'a> {
    Second {
        players: usize,
        #[serde(flatten)]
        costs: Costs,
    },
    Summary {
        #[serde(flatten)]
        costs: Costs,
        #[serde(flatten)]
        report: &'a Report,
    },
}

pub fn run(arguments: Arguments, output: Output) -> Result<()> {
    let count = usize::from(arguments.bots);
    Output::progress(format_args!("{count} bots are joining, each over its own TLS connection"));
    let io = IoArguments { driver: Driver::Auto, gate_threads: 0 };
    let mut workload = Workload::start(&Plan {
        players: count,
        monsters: 0,
        scenario: Scenario::Spread,
        map: None,
        io,
        strict: false,
    })?;
    let mut seconds = vec![workload.play_a_second()?];
    workload.swarm.begin_measuring();
    for second in 1..=arguments.seconds {
        let stats = workload.play_a_second()?;
        let players = stats.players;
        seconds.push(stats);
        let costs = Costs::over(&seconds[seconds.len() - 2..]).context("nothing was measured")?;
        let Costs { tick_hz, tick_p99_ms, bytes_per_player_s, .. } = costs;
        let load = costs.cpu_load * 100.0;
        output.print(
            &DemoLine::Second { players, costs },
            format_args!(
                "{second:3} s  {players} players  {tick_hz:4.1} Hz  longest tick {tick_p99_ms:5.1} ms  \
                 {load:4.1}% of a core  {bytes_per_player_s:.0} bytes a second each"
            ),
        );
    }
    let (costs, report) = (Costs::over(&seconds).context("nothing was measured")?, &workload.swarm.report());
    output.print(&DemoLine::Summary { costs, report }, sum_up(&costs, report, &workload.driver));
    bots::judge(report, count)
}

fn sum_up(costs: &Costs, report: &Report, driver: &str) -> String {
    let Report { joined, mean_in_view, checked_views, wrong_views, dropped, .. } = report;
    let Costs { cpu_us_per_player_tick, cpu_load, .. } = costs;
    let load = cpu_load * 100.0;
    format!(
        "\n{joined} players walked and fought, each seeing about {mean_in_view:.0} of them.\n\
         The server, on {driver}, took {load:.1}% of one core: {cpu_us_per_player_tick:.1} µs a player a tick.\n\
         {wrong_views} of {checked_views} checked views were wrong, and {dropped} players were dropped.\n\n\
         Next, try `madang bench crowd --players 10000`, or `madang serve games/crowd`."
    )
}
