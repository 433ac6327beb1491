//! Skills, buffs and their prediction, where a game's own tests cannot reach: liars, bytes, reloads and random rules.

mod arcs;
mod dice;
mod fairness;
mod limits;
mod monsters;
mod random;
mod reload;
mod resting;
mod secrets;
mod ways;

use madang_content::Game;
use madang_protocol::{Deframer, Record, Records, ToClient};
use madang_rules::{Fixed, Heading, Point, SkillId, UnitId};
use madang_sim::{Aim, Happening, Intent, World};
use madang_testkit::{Latency, Rig, Seat};
use std::time::Duration;
use tempfile::TempDir;

const NEAR: Latency = Latency::millis(20, 2);
const FAR: Latency = Latency::millis(200, 20);

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

const GAME: &str = r#"
name = "Trial"
player = "hero"
zones = [{ name = "field", size = "200m" }]
resources = { health = { vital = true }, energy = {} }
teams = { red = { players = true }, blue = { players = true }, wild = {} }
"#;

/// A game in a temporary folder, being played. Its hero knows every skill.
struct Yard {
    folder: TempDir,
    game: Game,
    rig: Rig,
    /// All that has happened during [`Self::run`].
    log: Vec<Happening>,
}

impl Yard {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let skills: Vec<_> = files.iter().filter_map(|(name, _)| name.strip_prefix("skills/")).collect();
        let stats = r#"stats = { speed = "5m/s", max_health = 1000, max_energy = 100, energy_regen = 20 }"#;
        let hero = format!("{stats}\nskills = {skills:?}");
        for (name, text) in [("game", GAME), ("units/hero", &hero), ("units/post", stats)].iter().chain(files)
        {
            write(&folder, name, text);
        }
        let game = Game::load(folder.path()).unwrap_or_else(|mistakes| panic!("{mistakes}"));
        let rig = Rig::new(World::new(game.stage(&game.zones()[0]).unwrap(), 1), 100, 1);
        Self { folder, game, rig, log: Vec::new() }
    }

    fn skill(&self, name: &str) -> SkillId {
        self.game.rules().names.find(name).unwrap()
    }

    /// Adds a unit of no team and no player.
    fn post(&mut self, x: f64, z: f64) -> UnitId {
        let kind = self.game.rules().names.find("post").unwrap();
        self.rig.zone.world_mut().spawn(kind, Point::from_metres(x, z), Heading::EAST).unwrap()
    }

    fn press(&mut self, seat: Seat, skill: &str, aim: Aim) {
        let skill = self.skill(skill);
        self.rig[seat].client.intend(Intent::Cast(skill, aim));
    }

    /// Lets `ms` pass, and calls `frame` before each frame of the clients.
    fn run_with(&mut self, ms: u64, mut frame: impl FnMut(&mut Self)) {
        for _ in 0..ms * 2 / 5 {
            frame(self);
            let before = self.rig.zone.world().tick();
            self.rig.step();
            let world = self.rig.zone.world();
            self.log.extend(world.outcome().happenings.iter().filter(|_| world.tick() != before).cloned());
        }
    }

    fn run(&mut self, ms: u64) {
        self.run_with(ms, |_| {});
    }

    fn casts(&self) -> usize {
        self.log.iter().filter(|happening| matches!(happening, Happening::Cast { .. })).count()
    }

    fn health(&self, unit: UnitId) -> Fixed {
        self.rig.zone.world().unit(unit).unwrap().resource(self.game.rules().vital())
    }
}

fn write(folder: &TempDir, name: &str, text: &str) {
    let path = folder.path().join(name).with_extension("toml");
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

/// Each message in `bytes` but the ticks and keyframes, and each record in those, as debug text.
fn transcript(bytes: &[u8]) -> Vec<String> {
    let mut lines = Vec::new();
    let read = Deframer::from_server().feed(bytes, |id, body| {
        match ToClient::decode(id, body)? {
            ToClient::Tick(records) | ToClient::Keyframe(_, records) => {
                let told = Records(records)
                    .map(Result::unwrap)
                    .filter(|record| !matches!(record, Record::Lane(_) | Record::Checksum(_)));
                lines.extend(told.map(|record| format!("{record:?}")));
            }
            ToClient::Ack(_) => {}
            other => lines.push(format!("{other:?}")),
        }
        Ok::<_, madang_protocol::DecodeError>(())
    });
    read.unwrap();
    lines
}
