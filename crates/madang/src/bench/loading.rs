//! `bench check` and `bench reload`, on the arena with its own files copied under new names until it is large.

use crate::samples::{self, ARENA};
use crate::server_process::ServerProcess;
use anyhow::{Context, Result, bail, ensure};
use madang::bots::rounded;
use madang::client::{Client, Detail, Event};
use madang::content::Game;
use madang::net::Dialer;
use madang_server::Output;
use madang_server::serve::Line;
use serde::Serialize;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const ROUNDS: usize = 9;
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Size {
    /// How many units, skills and buffs, each a file of its own. The arena's own are always there.
    #[arg(long, value_name = "N", default_value_t = 5000)]
    definitions: u16,
}

#[derive(Serialize)]
struct LoadingLine {
    definitions: usize,
    median_ms: f64,
    worst_ms: f64,
}

fn count(game: &Game) -> usize {
    let counts = game.counts();
    counts.units + counts.skills + counts.buffs
}

fn large_game(size: &Size) -> Result<(TempDir, usize)> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    ARENA.extract(folder.path())?;
    let own = count(&Game::load(folder.path())?);
    let files = ["units", "skills", "buffs"]
        .into_iter()
        .filter_map(|sort| ARENA.get_dir(sort))
        .flat_map(samples::files);
    let is_plain = |text: &str| !text.contains("abstract");
    let files: Vec<_> = files
        .filter(|file| {
            file.path().extension() == Some("toml".as_ref()) && file.contents_utf8().is_some_and(is_plain)
        })
        .collect();
    for (copy, file) in (own..size.definitions.into()).zip(files.iter().cycle()) {
        std::fs::write(
            folder.path().join(file.path()).with_file_name(format!("copy_{copy}.toml")),
            file.contents(),
        )?;
    }
    let definitions = count(&Game::load(folder.path())?);
    Ok((folder, definitions))
}

fn report(definitions: usize, mut round: impl FnMut(usize) -> Result<Duration>) -> Result<()> {
    let mut times = (0..ROUNDS)
        .map(|index| Ok(rounded(round(index)?.as_secs_f64() * 1000.0)))
        .collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Output::print_json(&LoadingLine {
        definitions,
        median_ms: times[ROUNDS / 2],
        worst_ms: times[ROUNDS - 1],
    });
    Ok(())
}

/// The whole command, from starting its process to its end.
pub fn check(size: Size) -> Result<()> {
    let (folder, definitions) = large_game(&size)?;
    report(definitions, |_| {
        let began = Instant::now();
        let mut command = std::process::Command::new(std::env::current_exe()?);
        let output = command
            .arg("check")
            .arg(folder.path())
            .env("MADANG_CACHE", folder.path().join(".cache"))
            .output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        Ok(began.elapsed())
    })
}

/// From writing a file until a client has applied a tick under the new rules.
pub fn reload(size: Size) -> Result<()> {
    let (folder, definitions) = large_game(&size)?;
    let server = ServerProcess::spawn(&mut ServerProcess::command(folder.path())?)?;
    let Ok(Line::Listening { invite, .. }) = server.lines.recv() else { bail!("the server did not start") };
    let (mut link, mut client) = (Dialer::new(&invite.parse()?)?.dial()?, Client::new(Detail::Full, None));
    let (started, mut buffer) = (Instant::now(), vec![0; 64 << 10]);
    client.connect(started.elapsed());
    let mut play_until = |done: &dyn Fn(&Client, &[Event]) -> bool| {
        let (began, mut events) = (Instant::now(), Vec::new());
        while !done(&client, &events) {
            ensure!(began.elapsed() < PATIENCE, "nothing came of it");
            std::thread::sleep(Duration::from_millis(1));
            let mut arrived = Vec::new();
            link.read(&mut buffer, |bytes| arrived.extend_from_slice(bytes))?;
            client.receive(started.elapsed(), &arrived, &mut events)?;
            client.update(started.elapsed())?;
            link.write(client.outgoing());
        }
        Ok(())
    };
    play_until(&|client, _| client.is_playing())?;
    report(definitions, |round| {
        // Each round at another time within a tick.
        let pause = Instant::now() + Duration::from_millis(300 + 7 * round as u64);
        play_until(&|_, _| Instant::now() >= pause)?;
        let saved = Instant::now();
        std::fs::write(
            folder.path().join("skills/edited.toml"),
            format!("cooldown = \"{round}s\"\neffects = {{ heal = 1 }}\n"),
        )?;
        play_until(&|_, events| {
            events
                .iter()
                .skip_while(|event| **event != Event::Reloaded)
                .any(|event| matches!(event, Event::Tick(_)))
        })?;
        Ok(saved.elapsed())
    })
}
