//! The rules of play, and that they give the same world everywhere.

use madang_content::Game;
use madang_nav::{Cell, Grid, Places};
use madang_rules::{Fixed, Heading, Length, Point, Rules, SkillId, UnitId, UnitKind};
use madang_sim::{Aim, Happening, Intent, Order, Pace, RestoreError, SpawnError, Stage, Way, World};
use std::sync::{Arc, LazyLock};

const FIGHTER: UnitKind = UnitKind(0);
const STRIKE: Intent = Intent::Cast(SkillId(0), Aim::Toward(Heading::EAST));

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    Game::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/crowd").as_ref()).unwrap().rules().clone()
});

fn stage(side: u32) -> Arc<Stage> {
    let mut grid = Grid::open(side, side).unwrap();
    (0..side as i32).step_by(3).for_each(|z| grid.block(Cell { x: 30, z }));
    Arc::new(Stage::new(RULES.clone(), grid, Default::default()).unwrap())
}

fn spawn(world: &mut World, x: f64, z: f64) -> UnitId {
    world.spawn(FIGHTER, Point::from_metres(x, z), Heading::SOUTH).unwrap()
}

/// The latest step's hits: who struck, whom, and how hard.
fn hits(world: &World) -> Vec<(UnitId, UnitId, Fixed)> {
    let hit = |happening: &Happening| match *happening {
        Happening::Hit { source, target, amount, .. } => Some((source, target, amount)),
        _ => None,
    };
    world.outcome().happenings.iter().filter_map(hit).collect()
}

/// Units come, go, walk and fight, by a script that depends on the tick alone. Returns the coming tick's orders.
fn prepare(world: &mut World) -> Vec<Order> {
    let (stage, now) = (world.stage().clone(), world.tick().0);
    let places = Places::new(stage.grid(), RULES.body(FIGHTER)).unwrap();
    let draw = |salt: u64| xxhash_rust::xxh3::xxh3_64_with_seed(&now.to_le_bytes(), salt);
    world.spawn(FIGHTER, places.pick(stage.grid(), draw(u64::MAX)), Heading::SOUTH).unwrap();
    let mut orders = Vec::new();
    for id in world.units().map(|(id, _)| id).collect::<Vec<_>>() {
        match draw(id.index.into()).to_le_bytes() {
            [0, ..] => world.despawn(id),
            [1..=12, heading, ..] => orders.push(Order::new(id, Intent::Walk(Heading(heading)))),
            [13..=15, ..] => orders.push(Order::new(id, Intent::Stop)),
            [16..=30, ..] => orders.push(Order::new(id, STRIKE)),
            [31..=36, count, ..] => {
                let points = (0..count % 5)
                    .map(|at| places.pick(stage.grid(), draw(u64::from(id.index) << 8 | u64::from(at))));
                orders.push(Order::new(id, Intent::Go(Way::new(points))));
            }
            [37, heading, ..] => orders.push(Order::new(id, Intent::Face(Heading(heading)))),
            [38, share, ..] => {
                orders.push(Order::new(id, Intent::Pace(Pace::nearest(f32::from(share) / 128.0))))
            }
            _ => {}
        }
    }
    orders
}

fn play(world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        let orders = prepare(world);
        world.step(&orders);
    }
}

#[test]
fn a_walker_covers_its_speed_until_it_is_told_to_stop() {
    let mut world = World::new(stage(64), 1);
    let walker = spawn(&mut world, 10.0, 10.0);
    world.step(&[Order::new(walker, Intent::Walk(Heading::EAST))]);
    (1..20).for_each(|_| world.step(&[]));
    world.step(&[Intent::Walk(Heading::WEST), Intent::Stop].map(|intent| Order::new(walker, intent)));
    assert_eq!(world.unit(walker).unwrap().view.motion.position, Point::from_metres(15.0, 10.0));
}

#[test]
fn strikes_cool_down_and_a_beaten_unit_has_its_health_back() {
    let mut world = World::new(stage(64), 1);
    let (source, target) = (spawn(&mut world, 7.0, 7.0), spawn(&mut world, 10.0, 7.0));
    world.step(&[]); // Spawning has touched both.
    let (mut healths, mut swinging) = (Vec::new(), 0);
    for _ in 0..200 {
        world.step(&[Order::new(source, STRIKE)]);
        swinging += u32::from(world.unit(source).unwrap().view.activity.is_some());
        if hits(&world) == [(source, target, Fixed::whole(5))] {
            assert_eq!(world.outcome().touched, [source, target]);
            healths.push((world.tick().0, world.unit(target).unwrap().view.vital().now));
        } else {
            assert_eq!(world.outcome().touched, [source]);
        }
    }
    let expected = (0..20).map(|blow| 2 + 10 * blow).zip((5..=95).rev().step_by(5).chain([100]));
    assert_eq!((healths, swinging), (expected.collect(), 20 * 6));
}

#[test]
fn every_strike_hits_whom_a_search_of_all_units_finds_nearest() {
    let (mut world, mut count) = (World::new(stage(64), 1), 0);
    for _ in 0..400 {
        // Units act before they move.
        let orders = prepare(&mut world);
        let places: Vec<_> = world.units().map(|(id, unit)| (id, unit.position())).collect();
        world.step(&orders);
        let hits = hits(&world);
        for &(source, from) in &places {
            let cast = Happening::Cast { unit: source, skill: SkillId(0), step: 0 };
            let nearest = (places.iter().filter(|&&(id, _)| id != source))
                .map(|&(id, at)| (at.distance_squared(from), id))
                .filter(|&(distance, _)| distance <= Length::metres(3).squared())
                .min()
                .filter(|_| world.outcome().happenings.contains(&cast));
            let struck = hits.iter().filter(|hit| hit.0 == source).map(|hit| hit.1);
            assert_eq!(Vec::from_iter(struck), Vec::from_iter(nearest.map(|(_, id)| id)));
        }
        count += hits.len();
    }
    assert!(count > 500, "{count}");
}

#[test]
fn a_stale_id_finds_and_moves_nothing() {
    let mut world = World::new(stage(64), 1);
    let old = spawn(&mut world, 5.0, 5.0);
    world.despawn(old);
    // An index is free again only after a sweep.
    (0..64).for_each(|_| world.step(&[]));
    let new = spawn(&mut world, 5.0, 5.0);
    world.step(&[Order::new(old, Intent::Walk(Heading::EAST))]);
    let hash = world.hash();
    world.despawn(old);
    assert!(!world.place(old, Point::from_metres(9.0, 9.0)));
    assert_eq!((old.index, world.unit(old), world.hash()), (new.index, None, hash));
    assert!(!world.unit(new).unwrap().view.motion.walking);
    let mut refusal = |kind, x, z| world.spawn(kind, Point::from_metres(x, z), Heading::SOUTH).unwrap_err();
    assert_eq!(refusal(FIGHTER, 30.5, 0.5), SpawnError::Blocked);
    assert_eq!(refusal(UnitKind(1), 5.0, 5.0), SpawnError::UnknownKind);
}

#[test]
fn a_restored_world_goes_on_to_the_same_pinned_hash() {
    let mut world = World::new(stage(64), 1);
    play(&mut world, 300);
    let mut restored = World::restore(stage(64), &world.save()).unwrap();
    assert_eq!(restored.hash(), world.hash());
    play(&mut world, 300);
    play(&mut restored, 300);
    assert_eq!([world.hash(), restored.hash()], [0x7280_8CF0_860F_22E8; 2]);
}

#[test]
fn a_world_with_units_at_rest_goes_on_as_one_in_which_all_stir() {
    let mut world = World::new(stage(64), 1);
    play(&mut world, 100);
    let (ids, mut fewest) = (Vec::from_iter(world.units().map(|(id, _)| id)), usize::MAX);
    world.step(&Vec::from_iter(ids.iter().map(|&id| Order::new(id, Intent::Stop))));
    for tick in 0..600 {
        let mut restored = World::restore(world.stage().clone(), &world.save()).unwrap();
        assert_eq!(restored.stirring().count(), world.units().count());
        let order = |ago: usize, intent| Order::new(ids[(tick + 600 - ago) / 5 % ids.len()], intent);
        let orders =
            [order(0, Intent::Walk(Heading(tick as u8))), order(5, Intent::Stop), order(100, STRIKE)];
        if tick % 50 == 0 {
            [&mut world, &mut restored].into_iter().for_each(|world| world.despawn(ids[tick / 50]));
        }
        [&mut world, &mut restored].into_iter().for_each(|world| world.step(&orders));
        assert_eq!(world.hash(), restored.hash(), "on tick {tick}");
        fewest = fewest.min(world.stirring().count());
    }
    assert!(fewest < ids.len() / 4, "{fewest} of {}", ids.len());
}

#[test]
fn a_damaged_or_foreign_save_is_refused() {
    let mut world = World::new(stage(64), 1);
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

#[test]
fn a_save_with_any_one_number_changed_and_a_right_checksum_is_refused_or_plays_on() {
    let game =
        Game::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../testkit/tests/skirmish").as_ref()).unwrap();
    let (stage, skills) = (game.stage(&game.zones()[0]).unwrap(), game.rules().skills.0.len() as u64);
    // Each unit presses every skill in turn, at the next unit.
    let fight = |world: &mut World, ticks| {
        for _ in 0..ticks {
            let pairs = world.units().zip(world.units().skip(1).chain(world.units()));
            let orders = pairs.map(|((id, _), (other, target))| {
                let skill = SkillId(((world.tick().0 / 3 + 2 * u64::from(id.index)) % skills) as u16);
                Order::new(id, Intent::Cast(skill, Aim::Unit(other, target.position())))
            });
            world.step(&orders.collect::<Vec<_>>());
        }
    };
    let mut world = World::new(stage.clone(), 1);
    for x in [10.0, 12.0, 14.0, 16.0] {
        let id = world.spawn_player().unwrap();
        assert!(world.place(id, Point::from_metres(x, 10.0)));
    }
    fight(&mut world, 40);
    let saved = world.save();
    let (header, fields) = (&saved[..9], Vec::from_iter(saved[17..].split_inclusive(|&byte| byte < 0x80)));
    let edges = [8, 16, 32, 41, 64].map(|bits| u64::MAX >> (64 - bits));
    let numbers = edges.into_iter().flat_map(|edge| [edge - 1, edge]).chain([0, 1, 2]);
    let mut varints: Vec<_> = numbers.map(|number| postcard::to_stdvec(&number).unwrap()).collect();
    varints.push(vec![u8::MAX]); // A `u8` is not a varint.
    let (mut restored, mut panics) = (0, Vec::new());
    for (at, varint) in (0..fields.len()).flat_map(|at| varints.iter().map(move |varint| (at, varint))) {
        let state = [&fields[..at], &[varint], &fields[at + 1..]].concat().concat();
        let bytes = [header, &xxhash_rust::xxh3::xxh3_64(&state).to_le_bytes(), &state].concat();
        let outcome = std::panic::catch_unwind(|| {
            let Ok(mut world) = World::restore(stage.clone(), &bytes) else { return 0 };
            fight(&mut world, 30);
            assert!(world.units().all(|(_, unit)| stage.admits(&unit.view)));
            1
        });
        restored += outcome.inspect_err(|_| panics.push((at, varint))).unwrap_or(0);
    }
    assert!(panics.is_empty(), "each field and its bytes: {panics:02X?}");
    assert!(restored > fields.len(), "{restored}");
}
