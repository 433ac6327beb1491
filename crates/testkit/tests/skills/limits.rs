//! Whatever the data says, a tick ends and its messages fit.

use crate::*;

#[test]
fn triggers_that_set_each_other_off_come_to_an_end() {
    let mut yard = Yard::new(&[
        ("skills/thorns", "passive = 'thorns'"),
        ("skills/poke", "aim = 'unit'\neffects.damage = 0.001"),
        ("skills/echo", "effects.buff = 'echo'"),
        ("skills/breed", "effects = { summon = 'rabbit', limit = 1000, duration = '1s' }"),
        (
            "buffs/thorns",
            "triggers = { on = 'hurt', then = { repeat = 1000, then = { on = 'other', damage = 0.001 } } }",
        ),
        (
            "buffs/echo",
            "duration = '100ms'\ntriggers = { on = 'expire', then = [{ buff = 'echo' }, { delay = '100ms', buff = 'echo' }] }",
        ),
        ("units/rabbit", "triggers = { on = 'cast', then.heal = 1 }\nbuffs = 'fertile'"),
        (
            "buffs/fertile",
            "every = '200ms'\ntriggers = { on = 'tick', then = { summon = 'rabbit', limit = 1000, duration = '1s' } }",
        ),
    ]);
    let (ann, bob) = (yard.rig.join_at(NEAR, 100.0, 100.0), yard.rig.join_at(NEAR, 102.0, 100.0));
    let bobs = yard.rig[bob].unit();
    for skill in ["poke", "echo", "breed"] {
        yard.log.clear();
        yard.press(ann, skill, Aim::Unit(bobs, Point::default()));
        yard.run(15_000);
        assert!(yard.log.iter().any(|happening| matches!(happening, Happening::Curbed { .. })), "{skill}");
        yard.log.clear();
        yard.run(2000);
        assert_eq!(yard.log, [], "{skill}");
    }
}

#[test]
fn summons_share_their_owners_limit_and_a_storm_of_hits_fits_in_a_tick() {
    let mut yard = Yard::new(&[
        ("skills/swarm", "effects = { repeat = 100, then = { summon = 'gnat', limit = 1000 } }"),
        ("units/gnat", "buffs = 'biting'"),
        (
            "buffs/biting",
            "every = '1s'\ntriggers = { on = 'tick', then = { repeat = 1000, then = { repeat = 1000, then.damage = 0.000001 } } }",
        ),
    ]);
    let seats: Vec<_> = (0..8).map(|_| yard.rig.join_at(NEAR, 100.0, 100.0)).collect();
    seats.iter().for_each(|&seat| yard.press(seat, "swarm", Aim::Ahead));
    yard.run(500);
    yard.rig[seats[0]].tape = Some(Vec::new());
    yard.run(1000);
    let hits = yard.log.iter().filter(|happening| matches!(happening, Happening::Hit { .. })).count();
    assert!((50_000..=8 * 20_000).contains(&hits), "{hits}");
    assert!(yard.rig[seats[0]].tape.take().unwrap().len() < 300_000);
}

#[test]
fn a_world_that_is_saved_just_after_a_unit_left_goes_on_alike() {
    let mut yard = Yard::new(&[]);
    let post = yard.post(5.0, 5.0);
    let mut world = yard.rig.zone.world().clone();
    for _ in 0..130 {
        let mut left = world.clone();
        left.despawn(post);
        let mut restored = World::restore(left.stage().clone(), &left.save()).unwrap();
        [&mut world, &mut left, &mut restored].into_iter().for_each(|world| world.step(&[]));
        assert_eq!(left.hash(), restored.hash(), "on {:?}", left.tick());
    }
}
