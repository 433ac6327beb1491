//! A zone and its clients, told as stories. The rig checks every view against the truth throughout.

mod bad_input;
mod cases;
mod chaos;
mod hostile_server;
mod prediction;
mod sessions;
mod ways;

use madang_bots::Script;
use madang_content::Game;
use madang_nav::Grid;
use madang_rules::{Heading, MessageKind, Point, SkillId, UnitId, UnitKind};
use madang_sim::{Aim, Intent, Stage, World};
use madang_testkit::{Latency, Rig, Seat};
use std::time::Duration;

const NEAR: Latency = Latency::millis(20, 2);
const FAR: Latency = Latency::millis(200, 20);
const CHEER: MessageKind = MessageKind(0);
const STRIKE: SkillId = SkillId(0);
const ATTACK: Intent = Intent::Cast(STRIKE, Aim::Toward(Heading::EAST));

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn crowd_game() -> Game {
    Game::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/crowd").as_ref()).unwrap()
}

fn world_on(grid: Grid) -> World {
    seeded_world_on(grid, 1)
}

/// The seed says where players start.
fn seeded_world_on(grid: Grid, seed: u64) -> World {
    World::new(Stage::new(crowd_game().rules().clone(), grid, Default::default()).unwrap().into(), seed)
}

fn spawn_in(world: &mut World, x: f64, z: f64) -> UnitId {
    world.spawn(UnitKind(0), Point::from_metres(x, z), Heading::SOUTH).unwrap()
}

fn field(seed: u64) -> Rig {
    Rig::new(seeded_world_on(Grid::open(300, 300).unwrap(), seed), 1000, seed)
}

fn ruins(seed: u64) -> Rig {
    let grid = crowd_game().zones().iter().find(|zone| zone.name == "ruins").unwrap().grid.clone();
    Rig::new(seeded_world_on(grid, seed), 1000, seed)
}

/// Players that follow the workload's script.
struct Crowd {
    seats: Vec<Seat>,
    scripts: Vec<Script>,
    time: Duration,
}

impl Crowd {
    fn join(rig: &mut Rig, count: u64, latency: Latency) -> Self {
        let seats: Vec<_> = (0..count).map(|_| rig.connect(latency)).collect();
        rig.run_until(seconds(5), |rig| seats.iter().all(|&seat| rig[seat].client.is_playing()));
        let scripts = seats
            .iter()
            .map(|&seat| Script::new(rig[seat].now().as_micros() as u64, Duration::ZERO))
            .collect();
        Self { seats, scripts, time: Duration::ZERO }
    }

    fn play(&mut self, rig: &mut Rig, span: Duration) {
        let end = self.time + span;
        while self.time < end {
            self.time += millis(10);
            for (&seat, script) in self.seats.iter().zip(&mut self.scripts) {
                script.intents(self.time, Some(STRIKE)).for_each(|intent| rig[seat].client.intend(intent));
            }
            rig.run(millis(10));
        }
    }
}
