//! The crowd workload: an ordinary `serve` of the built-in game in a process of its own, and bots in this one.

use crate::samples;
use crate::server_process::ServerProcess;
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use madang::bots::{Swarm, SwarmConfig};
use madang::content::Game;
use madang_server::serve::{IoArguments, Line, Stats};
use madang_server::{Output, StopSignal, bots};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::TryRecvError;
use tempfile::TempDir;

/// So that 3 by 3 sectors hold 100 players.
const SQUARE_METRES_PER_PLAYER: f64 = 92.16;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scenario {
    /// A square so large that each player sees about 100.
    Spread,
    /// A square of 60 m, where everyone sees everyone.
    Brawl,
    /// As spread, with the arena's heroes, who cast whenever they can.
    Heroes,
    /// The arena's mages among its monsters.
    #[value(skip)]
    Battle,
}

pub struct Plan<'a> {
    pub players: usize,
    /// Only for a battle.
    pub monsters: usize,
    pub scenario: Scenario,
    pub map: Option<&'a Path>,
    pub io: IoArguments,
    /// Pins the two processes to a core each, and forbids the server to send less.
    pub strict: bool,
}

/// A running workload, whose bots have all joined.
pub struct Workload {
    // In this order, so that the bots leave, then the server stops, and then its files go.
    pub swarm: Swarm,
    server: ServerProcess,
    _folder: TempDir,
    pub driver: String,
    stop: StopSignal,
}

impl Workload {
    pub fn start(plan: &Plan) -> Result<Self> {
        let stop = StopSignal::install()?;
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let heroes = plan.scenario == Scenario::Heroes;
        if plan.is_in_arena() { &samples::ARENA } else { &samples::CROWD }.extract(folder.path())?;
        if plan.scenario == Scenario::Battle {
            plan.write_battle(folder.path())?;
        }
        let game = Game::load(folder.path())?;

        let cores = core_affinity::get_core_ids().filter(|_| plan.strict && plan.io.gate_threads == 0);
        let cores = cores.and_then(|cores| cores.first_chunk::<2>().copied());
        let pin = |which: usize| cores.map(|cores| core_affinity::set_for_current(cores[which]));
        pin(0); // The server inherits it.
        let server = ServerProcess::spawn(&mut plan.serve_command(folder.path())?)?;
        pin(1);

        let Ok(Line::Listening { invite, driver, .. }) = server.lines.recv() else {
            bail!("the server did not start")
        };
        let swarm = bots::join(
            SwarmConfig { eager: heroes, ..bots::swarm_config(&game, invite.parse()?, plan.players)? },
            &stop,
        )?;
        let mut workload = Self { swarm, server, _folder: folder, driver, stop };
        while workload.take_stats()?.is_some() {}
        Ok(workload)
    }

    /// Plays until the server reports its next second.
    pub fn play_a_second(&mut self) -> Result<Stats> {
        loop {
            ensure!(!self.stop.is_set(), "interrupted");
            self.swarm.sweep();
            if let Some(stats) = self.take_stats()? {
                return Ok(stats);
            }
        }
    }

    fn take_stats(&mut self) -> Result<Option<Stats>> {
        loop {
            match self.server.lines.try_recv() {
                Ok(Line::Stats(stats)) => return Ok(Some(stats)),
                Ok(other) => Output::progress(format_args!("server: {other}\n")),
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => bail!("the server ended early"),
            }
        }
    }
}

impl Plan<'_> {
    fn serve_command(&self, folder: &Path) -> Result<Command> {
        let mut command = ServerProcess::command(folder)?;
        command.arg("--stats");
        if !self.is_in_arena() {
            command.args(["--zone", &name(self.scenario)]);
        }
        command.args(["--no-watch", "--driver", &name(self.io.driver)]);
        command.args([
            "--max-players",
            &self.players.to_string(),
            "--gate-threads",
            &self.io.gate_threads.to_string(),
        ]);
        command.args(self.strict.then_some("--every-tick"));
        match (self.map, self.scenario) {
            (Some(map), _) => command.arg("--map").arg(map),
            (None, Scenario::Spread | Scenario::Heroes | Scenario::Battle) => {
                command.arg("--map").arg(self.write_open_square(folder)?)
            }
            (None, Scenario::Brawl) => &mut command,
        };
        Ok(command)
    }

    fn is_in_arena(&self) -> bool {
        matches!(self.scenario, Scenario::Heroes | Scenario::Battle)
    }

    /// Adds to the arena: each monster at a random place of its own, three ghouls to two skeletons; and for the players
    /// a mage that, like the crowd's fighter, never dies, so that the fights go on.
    fn write_battle(&self, folder: &Path) -> Result<()> {
        let archers = self.monsters * 2 / 5;
        for (unit, count) in [("pack_ghoul", self.monsters - archers), ("pack_skeleton", archers)] {
            std::fs::write(
                folder.join(format!("spawners/every_{unit}.toml")),
                format!("copies = {count}\nwaves.units = \"{unit}\"\n"),
            )?;
        }
        let survives = r#"{ on = "killing_blow", then = { adjust = "health", to = "bearer.max_health" } }"#;
        std::fs::write(
            folder.join("units/battler.toml"),
            format!("extends = \"mage\"\ntriggers.3 = {survives}\n"),
        )?;
        let mut game: toml_edit::DocumentMut = std::fs::read_to_string(folder.join("game.toml"))?.parse()?;
        game["player"] = toml_edit::value("battler");
        Ok(std::fs::write(folder.join("game.toml"), game.to_string())?)
    }

    /// The side is rounded down to whole cells, which can only make the crowd denser.
    fn write_open_square(&self, folder: &Path) -> Result<PathBuf> {
        let side = ((self.players + self.monsters) as f64 * SQUARE_METRES_PER_PLAYER + 0.5).sqrt() as usize;
        let (path, rows) = (folder.join("square.map"), (".".repeat(side) + "\n").repeat(side));
        std::fs::write(&path, format!("type octile\nheight {side}\nwidth {side}\nmap\n{rows}"))?;
        Ok(path)
    }
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
