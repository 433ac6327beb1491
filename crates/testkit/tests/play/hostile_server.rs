//! A client survives whatever a server sends, and notices when it is wrong.

use crate::*;
use madang_client::{Client, Detail, Event};
use madang_protocol::{KnownStage, ToClient};
use madang_rules::{Heading, Point, UnitKind};
use madang_sim::Intent;
use madang_zone::{Batch, LinkId, Zone, ZoneConfig};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Plays a client through `ticks`, and returns how many it took before it gave up.
fn play(stage: &KnownStage, mut tick: impl FnMut(usize, Vec<u8>) -> Vec<u8>) -> usize {
    let mut client = Client::new(Detail::Full, Some(stage.clone()));
    client.connect(Duration::ZERO);
    let survives = |&at: &usize| {
        let now = millis(50 * at as u64);
        let bytes = tick(at, std::mem::take(client.outgoing()));
        client.intend(Intent::Walk(Heading(at as u8 & 0xF8)));
        let alive = client.receive(now, &bytes, &mut Vec::new()).and_then(|()| client.update(now)).is_ok();
        let others = client.units().filter_map(|(_, seen)| Some(seen.position(client.viewed(now)?)));
        assert!(others.chain(client.own_position(now)).flatten().all(f32::is_finite));
        alive
    };
    (0..60).take_while(survives).count()
}

#[test]
fn a_real_stream_with_bytes_changed_never_makes_a_client_panic() {
    let world = world_on(Grid::open(100, 100).unwrap());
    let stage = KnownStage::new(world.stage().clone());
    let mut zone =
        Zone::new(world, &ZoneConfig { players_max: 1, absent_per_origin: 1, seed: [0; 32] }).unwrap();
    let mob: Vec<_> = (0..30)
        .map(|at| zone.spawn(UnitKind(0), Point::from_metres(35.0 + f64::from(at), 62.0)).unwrap())
        .collect();
    let (link, mut batch, mut stream) = (LinkId { index: 0, generation: 0 }, Batch::default(), Vec::new());
    zone.connect(link, None);
    let recorded = play(&stage, |at, sent| {
        zone.receive(link, &sent, zone.world().tick().into());
        zone.order(mob[at % 30], Intent::Walk(Heading((at * 7) as u8)));
        zone.order(mob[at * 11 % 30], Intent::Attack { aim: Heading::EAST });
        zone.tick(&mut batch);
        stream.push_mut(batch.parts(link).flatten().copied().collect::<Vec<u8>>()).clone()
    });
    assert_eq!(recorded, 60);

    let changes =
        prop::collection::vec((prop_oneof![Just(0), 0..60usize], any::<usize>(), any::<u8>()), 1..4);
    let config =
        Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&changes, |changes| {
        let mut stream = stream.clone();
        for (tick, at, byte) in changes {
            let at = at % stream[tick].len();
            stream[tick][at] = byte;
        }
        play(&stage, |at, _| std::mem::take(&mut stream[at]));
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_lost_surprise_is_noticed_within_a_second_and_mended_by_keyframes() {
    let world = world_on(Grid::open(20, 20).unwrap());
    let mut client = Client::new(Detail::Full, Some(KnownStage::new(world.stage().clone())));
    let mut zone =
        Zone::new(world, &ZoneConfig { players_max: 1, absent_per_origin: 1, seed: [0; 32] }).unwrap();
    let walker = zone.spawn(UnitKind(0), Point::from_metres(1.0, 1.0)).unwrap();
    let (link, mut batch, mut drifts) = (LinkId { index: 0, generation: 0 }, Batch::default(), Vec::new());
    zone.connect(link, None);
    client.connect(Duration::ZERO);
    for tick in 1..=60 {
        zone.receive(link, &std::mem::take(client.outgoing()), zone.world().tick().into());
        if tick == 30 {
            zone.order(walker, Intent::Walk(Heading::EAST));
        }
        zone.tick(&mut batch);
        let (mut bytes, mut events) = (Vec::new(), Vec::new());
        match tick {
            30 => ToClient::Tick(&[]).encode(&mut bytes),
            _ => bytes.extend(batch.parts(link).flatten()),
        }
        client.receive(millis(50 * tick), &bytes, &mut events).unwrap();
        client.update(millis(50 * tick)).unwrap();
        drifts.extend(events.contains(&Event::Drifted).then_some(tick));
    }
    assert!(matches!(drifts[..], [31..=50]), "{drifts:?}");
    assert_eq!(client.seen(walker).unwrap().view(), &zone.world().unit(walker).unwrap().view);
}
