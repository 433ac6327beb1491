//! A player who hands over waypoints.

use crate::*;
use madang_client::Event;
use madang_nav::{Cell, Landmarks};
use madang_protocol::{Change, DecodeError, Deframer, Record, Records, ToClient};
use madang_sim::{Pace, Way};
use madang_zone::LinkId;

fn go<const N: usize>(points: [(f64, f64); N]) -> Intent {
    Intent::Go(Way::new(points.map(|(x, z)| Point::from_metres(x, z))))
}

/// The changes to units that the player was told of while `play` ran.
fn changes(rig: &mut Rig, seat: Seat, play: impl FnOnce(&mut Rig)) -> Vec<Change> {
    rig.run_until(seconds(1), |rig| rig[seat].backlog() == 0);
    rig[seat].tape = Some(Vec::new());
    play(rig);
    let mut changes = Vec::new();
    let read = Deframer::from_server().feed(&rig[seat].tape.take().unwrap(), |id, body| {
        let ToClient::Tick(records) = ToClient::decode(id, body)? else { return Ok(()) };
        Records(records).try_for_each(|record| {
            changes.extend(if let Record::Change(_, change) = record? { Some(change) } else { None });
            Ok::<_, DecodeError>(())
        })
    });
    read.map(|()| changes).unwrap()
}

#[test]
fn at_200_ms_ways_turns_and_paces_among_walls_are_never_corrected() {
    for seed in 0..20 {
        let (mut rig, mut random) = (ruins(seed), fastrand::Rng::with_seed(seed));
        let seat = rig.join(FAR);
        for _ in 0..200 {
            let (here, heading) = (rig.unit(seat).position(), Heading(random.u8(..)));
            let (choice, count, pace) =
                (random.u8(..8), random.usize(..=Way::MAX), Pace::nearest(2.0 * random.f32()));
            let near = |_| here + Point::from_metres(12.0 * random.f64() - 6.0, 12.0 * random.f64() - 6.0);
            rig[seat].client.intend(match choice {
                0 => Intent::Walk(heading),
                1 => Intent::Face(heading),
                2 => Intent::Pace(pace),
                _ => Intent::Go(Way::new((0..count).map(near))),
            });
            rig.run(millis(if random.bool() { random.u64(1..60) } else { random.u64(60..1500) }));
        }
        assert_eq!(rig[seat].count(&Event::Corrected), 0, "seed {seed}");
    }
}

#[test]
fn a_way_costs_its_viewers_one_record_however_it_ends() {
    let mut rig = field(1);
    let (seat, watcher) = (rig.join_at(FAR, 10.0, 10.0), rig.join_at(NEAR, 20.0, 20.0));
    for (way, end) in [
        (go([(20.0, 13.0), (25.0, 5.0), (25.5, 5.0), (12.3, 17.7)]), (12.3125, 17.6875)),
        (go([(12.375, 17.75)]), (12.375, 17.75)),
    ] {
        let told = changes(&mut rig, watcher, |rig| {
            rig[seat].client.intend(way);
            rig.run(seconds(12));
        });
        assert!(matches!(told[..], [Change::Go(_)]), "{told:?}");
        assert_eq!(rig.unit(seat).position(), Point::from_metres(end.0, end.1));
    }
}

#[test]
fn a_way_is_sent_again_only_if_it_is_asked_for_after_its_end() {
    let (mut rig, way) = (field(1), go([(14.0, 10.0), (14.0, 20.0)]));
    let seat = rig.join_at(FAR, 10.0, 10.0);
    rig[seat].waits.clear();
    for _ in 0..200 {
        rig[seat].client.intend(way);
        rig.run(millis(10));
    }
    rig.run(seconds(3));
    assert_eq!((rig[seat].waits.len(), rig.unit(seat).position()), (1, Point::from_metres(14.0, 20.0)));
    rig[seat].client.intend(way);
    rig.run(seconds(1));
    assert_eq!((rig[seat].waits.len(), rig.unit(seat).view.motion.heading), (2, Heading::NORTH));
}

#[test]
fn neither_a_reset_nor_a_new_link_starts_a_way_over_and_the_pace_outlives_both() {
    let faults: [fn(&mut Rig, Seat); 2] =
        [|rig, _| rig.zone.congested(LinkId { index: 0, generation: 0 }), Rig::reconnect];
    for (fault, after) in faults.into_iter().flat_map(|fault| [(fault, 3), (fault, 12)]) {
        let mut rig = field(1);
        let seat = rig.join_at(NEAR, 10.0, 10.0);
        rig[seat].client.intend(Intent::Pace(Pace::nearest(0.5)));
        rig[seat].client.intend(go([(11.0, 10.0), (30.0, 10.0)]));
        rig.run(seconds(after));
        let reached = rig.unit(seat).position().x;
        fault(&mut rig, seat);
        for _ in 0..100 {
            rig.run(millis(50));
            assert!(rig.unit(seat).position().x >= reached);
        }
        assert_eq!((rig.unit(seat).pace().share(), rig.unit(seat).view.motion.speed.0), (0.5, 128));
    }
}

#[test]
fn a_door_that_closes_across_a_way_ends_it_there() {
    let mut grid = Grid::open(30, 30).unwrap();
    let door = grid.add_door(&Vec::from_iter((0..30).map(|z| Cell { x: 20, z })), false).unwrap();
    let landmarks = Landmarks { door_names: vec!["gate".into()], ..Landmarks::default() };
    let stage = Stage::new(crowd_game().rules().clone(), grid, landmarks).unwrap();
    let mut rig = Rig::new(World::new(stage.into(), 1), 10, 1);
    let seat = rig.join_at(FAR, 10.0, 10.0);
    rig[seat].client.intend(go([(25.0, 13.0), (25.0, 20.0)]));
    rig.run(seconds(1));
    rig[seat].events.clear();
    rig.zone.world_mut().set_door(door, true);
    rig.run(seconds(4));
    rig.zone.world_mut().set_door(door, false);
    rig.run(seconds(1));
    let motion = rig.unit(seat).view.motion;
    assert_eq!((motion.position, motion.walking), (Point::from_metres(19.75, 13.0), false));
    assert_eq!(rig[seat].count(&Event::Corrected), 0);
}
