//! What the fuzz targets share.

use madang_client::{Client, Detail};
use madang_content::Game;
use madang_nav::{Cell, Landmarks};
use madang_protocol::KnownStage;
use madang_rules::SkillId;
use madang_sim::{Aim, Intent, Order, Pace, Stage, Way, World};
use madang_zone::{Batch, LinkId, Zone, ZoneConfig};
use std::sync::LazyLock;
use std::time::Duration;

pub const CROWD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../games/crowd");
const SKIRMISH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/testkit/tests/skirmish");
pub const LINK: LinkId = LinkId { index: 0, generation: 0 };

/// Skills of every sort, among walls and a door.
pub static STAGE: LazyLock<KnownStage> = LazyLock::new(|| {
    let game = Game::load(SKIRMISH.as_ref()).unwrap();
    let mut grid = game.zones()[0].grid.clone();
    (0..40).step_by(3).for_each(|z| grid.block(Cell { x: 20, z }));
    grid.add_door(&[Cell { x: 20, z: 20 }], true).unwrap();
    let landmarks = Landmarks { door_names: vec!["gate".into()], ..Landmarks::default() };
    KnownStage::new(Stage::new(game.rules().clone(), grid, landmarks).unwrap().into())
});

/// Where, how many bytes to take out, and what to put in.
pub type Edit<'a> = (u16, u8, &'a [u8]);

/// Real bytes with a few changes get further than any that are made from nothing.
pub fn apply((at, cut, insert): Edit, bytes: &mut Vec<u8>) {
    let at = usize::from(at) % (bytes.len() + 1);
    bytes.splice(at..bytes.len().min(at + usize::from(cut % 8)), insert.iter().copied());
}

/// A world with four players' units.
pub fn peopled(stage: &KnownStage) -> World {
    let mut world = World::new(stage.stage().clone(), 1);
    (0..4).for_each(|_| _ = world.spawn_player());
    world
}

/// For the coming tick. Each unit presses every skill in turn, at the next unit, and between presses walks to it.
pub fn presses(world: &World) -> Vec<Order> {
    let (tick, skills) = (world.tick().0, world.stage().rules().skills.0.len().max(1) as u64);
    let pairs = world.units().zip(world.units().skip(1).chain(world.units()));
    pairs
        .filter_map(|((id, unit), (other, target))| {
            let skill = SkillId(((tick / 3 + u64::from(id.index)) % skills) as u16);
            let intent = match (tick + u64::from(id.index)) % 18 {
                beat if beat % 3 == 0 => Intent::Cast(skill, Aim::Unit(other, target.position())),
                1 => Intent::Go(Way::new([target.position(), unit.position()])),
                4 => Intent::Pace(Pace::nearest(tick as f32 / 32.0)),
                16 => Intent::Face(target.view.facing()),
                _ => return None,
            };
            Some(Order::new(id, intent))
        })
        .collect()
}

/// Makes `ticks` of [`presses`].
pub fn fight(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step(&presses(world)));
}

/// A zone, and a client that has joined it on [`LINK`].
pub fn joined() -> (Zone, Client) {
    let config = ZoneConfig { players_max: 1, absent_per_origin: 1, seed: [0; 32] };
    let mut zone = Zone::new(peopled(&STAGE), &config).unwrap();
    let (mut client, mut batch) = (Client::new(Detail::Full, Some(STAGE.clone())), Batch::default());
    zone.connect(LINK, None);
    client.connect(Duration::ZERO);
    zone.receive(LINK, client.outgoing(), zone.world().tick().into());
    zone.tick(&mut batch);
    batch.parts(LINK).for_each(|part| client.receive(Duration::ZERO, part, &mut Vec::new()).unwrap());
    (zone, client)
}
