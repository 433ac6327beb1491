//! Joining, leaving and coming back.

use crate::*;
use madang_client::{Client, Detail, Ended, Event};
use madang_nav::Cell;
use madang_protocol::{KnownStage, Reason};

#[test]
fn a_large_stage_comes_in_parts_once_and_is_then_known_by_its_hash() {
    let (mut grid, mut random) = (Grid::open(1500, 1500).unwrap(), fastrand::Rng::with_seed(1));
    (0..300_000).for_each(|_| grid.block(Cell { x: random.i32(0..1500), z: random.i32(0..1500) }));
    let mut rig = Rig::new(world_on(grid), 10, 1);
    let mut joins_with = |cached: Option<KnownStage>| {
        let seat = rig.connect(FAR);
        rig[seat].client = Client::new(Detail::Full, cached);
        rig.reconnect(seat);
        let took = rig.run_until(seconds(10), |rig| rig[seat].client.unit().is_some());
        let (got, real) = (rig[seat].client.stage().unwrap().stage(), rig.zone.world().stage());
        assert_eq!((got.rules(), got.grid(), got.landmarks()), (real.rules(), real.grid(), real.landmarks()));
        (took, rig[seat].client.stage().cloned())
    };
    let (slow, stage) =
        joins_with(Some(KnownStage::new(world_on(Grid::open(5, 5).unwrap()).stage().clone())));
    let (quick, _) = joins_with(stage);
    assert!(slow > seconds(2) && quick < millis(350), "{slow:?} {quick:?}");
}

#[test]
fn leaving_removes_the_unit_at_once_and_hanging_up_after_30_seconds() {
    let mut rig = field(1);
    let [watcher, leaver, absent] = [10.0, 11.0, 12.0].map(|x| rig.join_at(NEAR, x, 10.0));
    let (left, waiting) = (rig[leaver].unit(), rig[absent].unit());
    rig[leaver].client.leave();
    rig.hang_up(absent);
    rig.run(millis(200));
    assert!(rig[watcher].client.seen(left).is_none());
    let gone_after = rig.run_until(seconds(31), |rig| rig[watcher].client.seen(waiting).is_none());
    assert!(gone_after > seconds(29));
    rig.reconnect(absent);
    rig.run(millis(200));
    assert!(matches!(rig[absent].ended, Some(Ended::Goodbye(Reason::SessionEnded, _))));
    rig.reconnect(absent);
    rig.run_until(seconds(2), |rig| rig[absent].client.is_playing());
    assert_ne!(rig[absent].unit(), waiting);
}

#[test]
fn a_full_zone_says_so_but_lets_a_newcomer_replace_one_who_is_absent_from_the_same_address() {
    let mut rig = Rig::new(world_on(Grid::open(50, 50).unwrap()), 2, 1);
    let (first, _, third) = (rig.join(NEAR), rig.join(NEAR), rig.connect(NEAR));
    rig.run(seconds(1));
    assert_eq!(rig[third].closed, Some(Reason::Full));
    rig.hang_up(first);
    rig.join(NEAR);
    assert_eq!((rig.zone.players(), rig.zone.world().units().count()), (2, 2));
}

#[test]
fn one_address_that_joins_and_vanishes_over_and_over_displaces_only_its_own_units() {
    for players_max in [5, 100] {
        let mut rig = Rig::new(world_on(Grid::open(50, 50).unwrap()), players_max, 1);
        let mut visit = |address: u8| {
            let seat = rig.connect(NEAR);
            rig[seat].origin = Some([192, 0, 2, address].into());
            rig.reconnect(seat);
            rig.run_until(seconds(1), |rig| rig[seat].client.unit().is_some());
            rig.hang_up(seat);
            seat
        };
        let absent = visit(1);
        (0..40).for_each(|_| _ = visit(2));
        assert_eq!(rig.zone.world().units().count(), players_max.min(1 + Rig::ABSENT_PER_ORIGIN));
        let unit = rig[absent].unit();
        rig.reconnect(absent);
        rig.run_until(seconds(1), |rig| rig[absent].count(&Event::Welcomed(unit)) == 2);
    }
}

#[test]
fn a_storm_of_logins_is_spread_over_ticks() {
    let mut rig = field(1);
    (0..400).for_each(|_| _ = rig.connect(Latency::default()));
    let mut players = 0;
    while players < 400 {
        rig.run(millis(50));
        assert!(rig.zone.players() - players <= 128 && rig.zone.world().tick().0 < 10);
        players = rig.zone.players();
    }
}

#[test]
fn a_games_own_message_reaches_those_nearby_once_for_each_cooldown() {
    let mut rig = field(1);
    let [speaker, near, far] = [10.0, 60.0, 70.0].map(|x| rig.join_at(NEAR, x, 10.0));
    assert!(!rig[speaker].client.say(CHEER, &[1, 2]), "too long");
    for round in 0..15 {
        assert_eq!(rig[speaker].client.say(CHEER, &[7]), round % 10 == 0);
        rig.inject(speaker, &[0xC0, 1, 7]); // The server does not rely on the client's restraint.
        rig.run(millis(100));
    }
    let cheer = Event::Message { from: Some(rig[speaker].unit()), kind: CHEER, payload: vec![7] };
    assert_eq!([speaker, near, far].map(|seat| rig[seat].count(&cheer)), [2, 2, 0]);
}

#[test]
fn a_restored_world_can_be_hosted_and_joined() {
    let mut rig = ruins(1);
    Crowd::join(&mut rig, 20, NEAR).play(&mut rig, seconds(5));
    let restored = World::restore(rig.zone.world().stage().clone(), &rig.zone.world().save()).unwrap();
    let mut rig = Rig::new(restored, 10, 2);
    let seat = rig.join(FAR);
    rig.run(seconds(3));
    assert!(rig[seat].client.units().len() > 2);
}
