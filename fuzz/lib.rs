//! What the fuzz targets share.

use madang_client::{Client, Detail};
use madang_content::Game;
use madang_protocol::KnownStage;
use madang_sim::World;
use madang_zone::{Batch, LinkId, Zone, ZoneConfig};
use std::sync::LazyLock;
use std::time::Duration;

pub const CROWD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../games/crowd");
pub const LINK: LinkId = LinkId { index: 0, generation: 0 };

pub static STAGE: LazyLock<KnownStage> = LazyLock::new(|| {
    let game = Game::load(CROWD.as_ref()).unwrap();
    let ruins = game.zones().iter().find(|zone| zone.name == "ruins").unwrap();
    KnownStage::new(game.stage(ruins.grid.clone()).into())
});

/// A zone, and a client that has joined it on [`LINK`].
pub fn joined() -> (Zone, Client) {
    let config = ZoneConfig { players_max: 1, absent_per_origin: 1, seed: [0; 32] };
    let mut zone = Zone::new(World::new(STAGE.stage().clone()), &config).unwrap();
    let (mut client, mut batch) = (Client::new(Detail::Full, Some(STAGE.clone())), Batch::default());
    zone.connect(LINK, None);
    client.connect(Duration::ZERO);
    zone.receive(LINK, client.outgoing(), zone.world().tick().into());
    zone.tick(&mut batch);
    batch.parts(LINK).for_each(|part| client.receive(Duration::ZERO, part, &mut Vec::new()).unwrap());
    (zone, client)
}
