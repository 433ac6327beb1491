//! `bots`: load-testing a running server.

use crate::{Output, StopSignal};
use anyhow::{Context, Result, bail, ensure};
use madang_bots::{Report, Swarm, SwarmConfig};
use madang_content::Game;
use madang_net::Invite;
use madang_protocol::KnownStage;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How many bots decode everything, unless told otherwise.
pub const DECODING: usize = 100;

/// The arguments of `bots`.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The game's folder.
    game: PathBuf,
    /// The server's invite, or a file that holds it.
    #[arg(long, value_name = "INVITE", value_parser = read_invite)]
    connect: Invite,
    /// How many bots.
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// How long they play once all have joined.
    #[arg(long, value_name = "S", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// How many decode everything and check it. The rest read and decrypt every byte.
    #[arg(long, value_name = "N", default_value_t = DECODING as u16)]
    decoding: u16,
    /// One of the game's own messages, for each bot to say every five seconds.
    #[arg(long, value_name = "MESSAGE")]
    say: Option<String>,
    /// Cast every skill whenever it is ready, and not only the first now and then. All bots then decode.
    #[arg(long)]
    eager: bool,
    /// Play by one of the game's behaviours, in ai/. All bots then decode.
    #[arg(long, value_name = "NAME", conflicts_with = "eager")]
    behaviour: Option<String>,
    /// Bots with the same seed make the same choices.
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

fn read_invite(text: &str) -> Result<Invite> {
    if text.contains("://") {
        return Ok(text.parse()?);
    }
    let held = std::fs::read_to_string(Path::new(text));
    Ok(held.context("expected an invite, which begins with madang://, or a file that holds one")?.parse()?)
}

pub(crate) fn run(arguments: Arguments, output: Output) -> Result<()> {
    let stop = StopSignal::install()?;
    let game = Game::load(&arguments.game)?;
    let count = usize::from(arguments.count);
    let config = SwarmConfig {
        decoding: arguments.decoding.into(),
        seed: arguments.seed.into(),
        say: arguments.say.clone(),
        eager: arguments.eager,
        behaviour: arguments.behaviour.clone(),
        ..swarm_config(&game, arguments.connect, count)?
    };
    let mut swarm = join(config, &stop)?;
    if let Some(name) = arguments.say {
        let known = swarm.stage().stage().rules().names.find::<madang_rules::MessageKind>(&name).is_some();
        ensure!(known, "the server's game has no such message; add [messages.{name}] to its game.toml");
    }
    if let Some(name) = arguments.behaviour {
        let known = swarm.stage().stage().rules().names.find::<madang_rules::BehaviourId>(&name);
        let has_tree =
            known.is_some_and(|id| !swarm.stage().stage().rules().behaviours[id].tree.0.is_empty());
        let remedy = match game.nearest_name(madang_rules::Namespace::Behaviour, &name) {
            _ if known.is_some() => "it is abstract or has no tree, so name another".to_owned(),
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("add ai/{name}.toml to it"),
        };
        ensure!(has_tree, "the server's game has no behaviour `{name}` to play by; {remedy}");
    }
    swarm.begin_measuring();
    let (began, mut told) = (Instant::now(), 0);
    while began.elapsed().as_secs() < arguments.seconds.into() && !stop.is_set() && !swarm.is_gone() {
        swarm.sweep();
        if began.elapsed().as_secs() >= told + 5 {
            told = began.elapsed().as_secs();
            Output::progress(format_args!("played {told} of {} s", arguments.seconds));
        }
    }
    Output::progress("");
    let report = swarm.report();
    output.print(&report, describe(&report));
    ensure!(!stop.is_set(), "interrupted after {} of {} s", began.elapsed().as_secs(), arguments.seconds);
    judge(&report, count)
}

/// The usual swarm for `game`.
pub fn swarm_config(game: &Game, invite: Invite, count: usize) -> Result<SwarmConfig> {
    let stage = KnownStage::new(game.stage(&game.zones()[0])?);
    Ok(SwarmConfig {
        invite,
        stage,
        count,
        decoding: DECODING,
        seed: 1,
        say: None,
        eager: false,
        behaviour: None,
    })
}

/// Runs a new swarm until every bot has played or failed, showing progress.
pub fn join(config: SwarmConfig, stop: &StopSignal) -> Result<Swarm> {
    let (count, address, room) =
        (config.count, config.invite.address.clone(), madang_host::raise_file_limit());
    ensure!(count <= room, "the limit on open files leaves room for {room} bots; raise it with `ulimit -Hn`");
    let mut swarm = Swarm::new(config).with_context(|| format!("cannot find {address}"))?;
    let mut told = Instant::now();
    while swarm.is_joining() && !stop.is_set() {
        swarm.sweep();
        if told.elapsed() > Duration::from_secs(2) {
            told = Instant::now();
            Output::progress(format_args!("{} of {count} bots have joined", swarm.report().joined));
        }
    }
    Output::progress("");
    let report = swarm.report();
    match report.drop_reasons.keys().next() {
        Some(reason) if report.joined == 0 => bail!("cannot join {address}: {reason}"),
        _ => Ok(swarm),
    }
}

/// Fails unless all `count` bots joined and nothing went wrong.
pub fn judge(report: &Report, count: usize) -> Result<()> {
    let Report { joined, dropped, wrong_views, in_wall, skipped, .. } = report;
    let reasons: String =
        report.drop_reasons.iter().map(|(reason, times)| format!("\n  {times}: {reason}")).collect();
    ensure!(
        report.is_clean(count),
        "{joined} of {count} bots joined, with {dropped} dropped, {wrong_views} wrong views, \
         {in_wall} sightings in walls and {skipped} skips for falling behind{reasons}"
    );
    Ok(())
}

fn describe(report: &Report) -> String {
    let Report {
        joined,
        dropped,
        resumed,
        wrong_views,
        checked_views,
        mean_in_view,
        in_wall,
        casts,
        hits,
        messages,
        ..
    } = report;
    format!(
        "joined       {joined}\n\
         dropped      {dropped}, and {resumed} resumed\n\
         wrong views  {wrong_views} in {checked_views} checked, of {mean_in_view:.0} units each\n\
         in a wall    {in_wall}\n\
         seen         {casts} own casts, {hits} hits, {messages} messages\n\
         round trip   {:.1} ms median, {:.1} ms at the 99th percentile\n\
         staleness    {:.1} ms median, {:.1} ms at the 99th percentile",
        report.round_trip_p50_ms, report.round_trip_p99_ms, report.staleness_p50_ms, report.staleness_p99_ms,
    )
}
