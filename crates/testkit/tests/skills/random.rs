//! Whatever the definitions say, a world runs, repeats and restores, and its clients never drift.

use crate::dice::{self, KINDS, SKILLS};
use crate::millis;
use fastrand::Rng;
use madang_client::{Ended, Event};
use madang_nav::{Area, Cell, DoorId, Grid, Landmarks, Region, Route};
use madang_rules::*;
use madang_sim::{Aim, Intent, Order, Pace, Stage, Way, World};
use madang_testkit::{Latency, Rig};
use madang_zone::PackedStage;
use std::collections::HashSet;
use std::sync::Arc;

/// `MADANG_SEEDS=0..100000` runs more of them.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("MADANG_SEEDS") else { return 0..usual };
    let (first, end) = range.split_once("..").expect("a range such as 0..1000");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Walls, a plateau and doors, around the corner where four sectors meet and with more sectors beyond.
pub fn stage(rules: Rules, random: &mut Rng) -> Arc<Stage> {
    let mut grid = Grid::open(100, 70).unwrap();
    (0..25).for_each(|_| grid.block(Cell { x: random.i32(20..70), z: random.i32(20..45) }));
    (0..16).for_each(|cell| grid.set_height(Cell { x: 24 + cell % 4, z: 36 + cell / 4 }, Length::metres(2)));
    let door_names = (0..3).map(|door| {
        let cells: Vec<_> = (28..36).map(|z| Cell { x: 29 + 3 * door, z }).collect();
        format!("{:?}", grid.add_door(&cells, random.bool()).unwrap())
    });
    let corners = [(20.0, 20.0), (33.0, 20.0), (33.0, 33.0)].map(|(x, z)| Point::from_metres(x, z));
    let regions = vec![Region { name: "n0".into(), area: Area::Polygon(corners.into()) }];
    let door_names = door_names.collect();
    let route = |name: &str| Route {
        name: name.into(),
        points: (0..random.usize(2..6)).map(|_| somewhere(random)).collect(),
        closed: random.bool(),
        curve: Default::default(),
    };
    let routes = ["n0", "n1"].map(route).into();
    let landmarks = Landmarks { door_names, regions, routes, ..Landmarks::default() };
    Stage::new(rules.into(), grid, landmarks).unwrap().into()
}

pub fn somewhere(random: &mut Rng) -> Point {
    let x = if random.u8(..6) == 0 { 64.0 } else { 32.0 };
    Point::from_metres(x + 14.0 * (random.f64() - 0.5), 32.0 + 14.0 * (random.f64() - 0.5))
}

fn intent(world: &World, random: &mut Rng) -> Intent {
    let (skill, heading) = (SkillId(random.u16(..SKILLS)), Heading(random.u8(..)));
    let aim = match (random.u8(..20), world.units().nth(random.usize(..10))) {
        (0, _) => Aim::At(Point { x: Length(random.i32(..)), z: Length(random.i32(..)) }),
        (1, _) => Aim::Ahead,
        (2..5, _) => Aim::Toward(heading),
        (8.., Some((id, unit))) => Aim::Unit(id, unit.position()),
        _ => Aim::At(somewhere(random)),
    };
    match random.u8(..25) {
        0..3 => Intent::Walk(heading),
        3 => Intent::Stop,
        4 => Intent::Cancel,
        5..8 => Intent::Release(skill),
        8..10 => Intent::Aim(aim),
        10..12 => Intent::Go(Way::new((0..random.usize(..=Way::MAX)).map(|_| somewhere(random)))),
        12 => Intent::Go(Way::from_grains([[random.u16(..), random.u16(..)]])),
        13 => Intent::Face(heading),
        14 => Intent::Pace(Pace::nearest(2.0 * random.f32())),
        _ => Intent::Cast(skill, aim),
    }
}

/// The commands of one tick, which follow from the seed and the world alone.
fn play(world: &mut World, seed: u64) {
    let mut random = Rng::with_seed(seed << 20 | world.tick().0);
    let ids: Vec<UnitId> = world.units().map(|(id, _)| id).take(16).collect();
    match (random.u8(..if ids.len() < 10 { 1 } else { 100 }), random.choice(&ids)) {
        (0, _) => {
            let spawned = world.spawn(UnitKind(random.u16(..KINDS)), somewhere(&mut random), Heading::EAST);
            spawned.into_iter().filter(|_| random.bool()).for_each(|id| world.hold(id));
        }
        (1, Some(&id)) => world.despawn(id),
        (2, Some(&id)) => world.relog(id, Ticks(random.u32(..40))),
        (3..8, Some(&id)) => _ = world.place(id, somewhere(&mut random)),
        _ => {}
    }
    let orders: Vec<Order> = (0..4)
        .filter_map(|_| {
            let (unit, stamp) =
                (*random.choice(&ids)?, Moment::from(world.tick()) + Moment(random.i64(-3000..300)));
            Some(Order { unit, intent: intent(world, &mut random), stamp, lag: Ticks(random.u32(..30)) })
        })
        .collect();
    world.step(&orders);
}

#[test]
fn any_rules_run_without_a_panic_and_repeat_and_restore_to_the_same_hash() {
    let mut happened = HashSet::new();
    for seed in seeds(250) {
        println!("seed {seed}");
        let stage = stage(dice::rules(seed), &mut Rng::with_seed(seed));
        let (mut world, mut twin) = (World::new(stage.clone(), seed), World::new(stage.clone(), seed));
        twin.explain(true);
        for tick in 1..=200 {
            play(&mut world, seed);
            play(&mut twin, seed);
            happened.extend(twin.outcome().happenings.iter().map(std::mem::discriminant));
            assert_eq!(world.outcome().surprised, twin.outcome().surprised);
            assert!(world.units().all(|(_, unit)| stage.admits(&unit.view)));
            assert!(world.carriers().all(|(_, view, _)| stage.admits_carrier(view)));
            if tick % 37 == 0 || tick == 200 {
                twin = World::restore(stage.clone(), &twin.save()).unwrap();
                twin.explain(true);
                assert_eq!(world.hash(), twin.hash(), "on tick {tick}");
            }
        }
    }
    assert!(happened.len() >= 16, "only {} sorts of thing happened", happened.len());
}

#[test]
fn under_any_rules_lagged_clients_never_drift_across_borders_doors_stealth_and_reloads() {
    let (mut hidden_views, mut hits, mut crossings, mut doors) = (0, 0, 0, HashSet::new());
    for seed in seeds(60) {
        println!("seed {seed}");
        let mut random = Rng::with_seed(seed);
        let rules = dice::rules(seed);
        let rate = rules.tick_rate;
        let mut rig = Rig::new(World::new(stage(rules, &mut random), seed), 100, seed);
        let seats: Vec<_> =
            (0..6).map(|_| rig.connect(Latency::millis(random.u64(..300), random.u64(..30)))).collect();
        rig.run_until(millis(9000), |rig| seats.iter().all(|&seat| rig[seat].client.is_playing()));
        for round in 0..300 {
            let seat = seats[round % seats.len()];
            let (unit, at) = (rig[seat].unit(), somewhere(&mut random));
            match random.u16(..if round < seats.len() { 1 } else { 300 }) {
                0..8 => _ = rig.zone.world_mut().place(unit, at),
                8..12 => rig.zone.world_mut().set_door(DoorId(random.u16(..3)), random.bool()),
                12..14 => rig.stall(seat, millis(random.u64(..2500))),
                14 => rig.reconnect(seat),
                15 => {
                    let other =
                        Definitions { tick_rate: rate, ..(*dice::rules(!seed - round as u64)).clone() };
                    rig.zone.reload(PackedStage::new(stage(other.try_into().unwrap(), &mut random)).unwrap());
                }
                _ => {}
            }
            let sector = |rig: &Rig| rig.unit(seat).position().x.floor_metres() / 32;
            let before = sector(&rig);
            for seat in [seat, seats[random.usize(..seats.len())]] {
                let intent = intent(rig.zone.world(), &mut random);
                rig[seat].client.intend(intent);
                rig[seat].client.predicted_carriers(rig[seat].now());
            }
            rig.run(rate.period() / 2); // The rig fails on any drift, and on any view that is not the truth.
            crossings += usize::from(before != sector(&rig));
            hidden_views += usize::from(rig.unit(seat).view.hidden_with().is_some());
            doors.insert(rig.zone.world().doors().clone());
        }
        for seat in seats {
            assert!(matches!(rig[seat].ended, None | Some(Ended::Silent)), "only stalls in a row end a link");
            hits += rig[seat].events.iter().filter(|event| matches!(event, Event::Hit { .. })).count();
        }
    }
    assert!(
        hidden_views > 500 && hits > 500 && crossings > 50 && doors.len() == 8,
        "{hidden_views} {hits} {crossings}"
    );
}
