//! The rules of play, and that they give the same world everywhere.

use madang_nav::{Cell, Grid, Places};
use madang_rules::{
    AttackDef, Body, Heading, Length, Point, Rules, TickRate, Ticks, UnitDef, UnitId, UnitKind,
};
use madang_sim::{Hit, Intent, RestoreError, SpawnError, Stage, World};
use std::sync::Arc;

const FIGHTER: UnitKind = UnitKind(0);
const ATTACK: Intent = Intent::Attack { aim: Heading::EAST };
const RADIUS: Length = Length(256);

fn stage(side: u32) -> Arc<Stage> {
    let attack = AttackDef { damage: 40, reach: Length::metres(3), duration: Ticks(6), cooldown: Ticks(10) };
    let fighter = UnitDef {
        name: "fighter".into(),
        health: 100,
        speed: Length(256),
        radius: RADIUS,
        attack: Some(attack),
    };
    let rules = Rules { tick_rate: TickRate(20), units: vec![fighter], player: FIGHTER, messages: vec![] };
    let mut grid = Grid::open(side, side).unwrap();
    (0..side as i32).step_by(3).for_each(|z| grid.block(Cell { x: 30, z }));
    Arc::new(Stage::new(rules, grid).unwrap())
}

fn spawn(world: &mut World, x: f64, z: f64) -> UnitId {
    world.spawn(FIGHTER, Point::from_metres(x, z)).unwrap()
}

/// Units come, go, walk and fight, by a script that depends on the tick alone.
fn play(world: &mut World, ticks: u32) {
    let stage = world.stage().clone();
    let places = Places::new(stage.grid(), Body::walking(RADIUS)).unwrap();
    for _ in 0..ticks {
        let now = world.tick().0;
        let draw = |salt: u64| xxhash_rust::xxh3::xxh3_64_with_seed(&now.to_le_bytes(), salt);
        world.spawn(FIGHTER, places.pick(stage.grid(), draw(u64::MAX))).unwrap();
        let mut intents = Vec::new();
        for id in world.units().map(|(id, _)| id).collect::<Vec<_>>() {
            match draw(id.index.into()).to_le_bytes() {
                [0, ..] => drop(world.despawn(id)),
                [1..=12, heading, ..] => intents.push((id, Intent::Walk(Heading(heading)))),
                [13..=15, ..] => intents.push((id, Intent::Stop)),
                [16..=30, ..] => intents.push((id, ATTACK)),
                _ => {}
            }
        }
        world.step(&intents);
    }
}

#[test]
fn a_walker_covers_its_speed_until_it_is_told_to_stop() {
    let mut world = World::new(stage(64));
    let walker = spawn(&mut world, 10.0, 10.0);
    world.step(&[(walker, Intent::Walk(Heading::EAST))]);
    (1..20).for_each(|_| world.step(&[]));
    world.step(&[(walker, Intent::Walk(Heading::WEST)), (walker, Intent::Stop)]);
    assert_eq!(world.unit(walker).unwrap().view.motion.position, Point::from_metres(15.0, 10.0));
}

#[test]
fn attacks_cool_down_and_a_beaten_unit_has_its_health_back() {
    let mut world = World::new(stage(64));
    let (source, target) = (spawn(&mut world, 7.0, 7.0), spawn(&mut world, 10.0, 7.0));
    let (mut healths, mut swinging) = (Vec::new(), 0);
    for _ in 0..30 {
        world.step(&[(source, ATTACK)]);
        swinging += u32::from(world.unit(source).unwrap().view.swing > 0);
        if world.outcome().hits == [Hit { source, target, damage: 40 }] {
            assert_eq!(world.outcome().disturbed, [target]);
            healths.push((world.tick().0, world.unit(target).unwrap().view.health));
        }
    }
    assert_eq!((healths, swinging), (vec![(1, 60), (11, 20), (21, 100)], 18));
}

#[test]
fn every_attack_hits_whom_a_search_of_all_units_finds_nearest() {
    let mut world = World::new(stage(64));
    let mut hits = 0;
    for _ in 0..400 {
        play(&mut world, 1);
        for (source, attacker) in world.units().filter(|(_, unit)| unit.view.swing == 6) {
            let nearest = (world.units().filter(|&(id, _)| id != source))
                .map(|(id, unit)| {
                    (unit.view.motion.position.distance_squared(attacker.view.motion.position), id)
                })
                .filter(|&(distance, _)| distance <= Length::metres(3).squared())
                .min();
            let hit = world.outcome().hits.iter().find(|hit| hit.source == source);
            assert_eq!(hit.map(|hit| hit.target), nearest.map(|(_, id)| id));
            hits += u32::from(hit.is_some());
        }
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn a_stale_id_finds_and_moves_nothing() {
    let mut world = World::new(stage(64));
    let old = spawn(&mut world, 5.0, 5.0);
    world.despawn(old);
    let new = spawn(&mut world, 5.0, 5.0);
    world.step(&[(old, Intent::Walk(Heading::EAST))]);
    assert_eq!((old.index, world.unit(old), world.clone().despawn(old)), (new.index, None, None));
    assert!(!world.unit(new).unwrap().view.motion.walking);
    assert_eq!(world.spawn(FIGHTER, Point::from_metres(30.5, 0.5)), Err(SpawnError::Blocked));
    assert_eq!(world.spawn(UnitKind(1), Point::from_metres(5.0, 5.0)), Err(SpawnError::UnknownKind));
}

#[test]
fn a_restored_world_goes_on_to_the_same_pinned_hash() {
    let mut world = World::new(stage(64));
    play(&mut world, 300);
    let mut restored = World::restore(stage(64), &world.save()).unwrap();
    assert_eq!(restored.hash(), world.hash());
    play(&mut world, 300);
    play(&mut restored, 300);
    assert_eq!([world.hash(), restored.hash()], [0xC764_D107_7C2F_AC50; 2]);
}

#[test]
fn a_damaged_or_foreign_save_is_refused() {
    let mut world = World::new(stage(64));
    play(&mut world, 30);
    let saved = world.save();
    for at in 0..saved.len() {
        let mut changed = saved.clone();
        changed[at] ^= 1;
        assert!(
            World::restore(stage(64), &changed).is_err() && World::restore(stage(64), &saved[..at]).is_err()
        );
    }
    assert_eq!(World::restore(stage(16), &saved).unwrap_err(), RestoreError::OtherStage);
}
