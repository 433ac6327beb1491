//! Monsters, where a game's own tests cannot reach: sleep, bytes, marches, reloads and random behaviours.

use crate::random::{seeds, somewhere, stage};
use crate::{FAR, NEAR, Yard, dice, transcript, write};
use fastrand::Rng;
use madang_ai::Minds;
use madang_nav::DoorId;
use madang_rules::*;
use madang_sim::{Aim, Happening, Intent, World};
use madang_zone::PackedStage;
use std::collections::BTreeSet;

const WOLF: &str = "team = 'wild'\nstats.speed = '4m/s'\nskills = 'bite'\nbehaviour = 'hunter'";
const BITE: &str = "aim = 'unit'\nrange = '2m'\ncooldown = '1s'\neffects.damage = 1";
const HUNTER: &str = "tree = [{ together = [{ chase = 'target' }, { attack = true }] }, { explore = '10m' }]";

fn wolves(more: &[(&str, &str)]) -> Yard {
    Yard::new(&[&[("units/wolf", WOLF), ("skills/bite", BITE), ("ai/hunter", HUNTER)], more].concat())
}

impl Yard {
    fn wolf(&mut self, x: f64, z: f64) -> UnitId {
        let kind = self.game.rules().names.find("wolf").unwrap();
        self.rig.zone.world_mut().spawn(kind, Point::from_metres(x, z), Heading::EAST).unwrap()
    }

    fn place_of(&self, id: UnitId) -> Point {
        self.rig.zone.world().unit(id).unwrap().position()
    }

    fn spawned(&self) -> BTreeSet<UnitId> {
        let world = self.rig.zone.world();
        world.units().map(|(id, _)| id).filter(|&id| world.is_from_spawner(id)).collect()
    }

    fn save(&mut self, name: &str, text: &str) {
        write(&self.folder, name, text);
        self.game = self.game.reload().unwrap();
        self.rig.zone.reload(PackedStage::new(self.game.stage(&self.game.zones()[0]).unwrap()).unwrap());
    }
}

#[test]
fn a_monster_sleeps_until_a_player_could_see_it_and_again_when_it_has_gone() {
    let mut yard = wolves(&[]);
    let (seat, wolf) = (yard.rig.join_at(NEAR, 10.0, 10.0), yard.wolf(150.0, 150.0));
    yard.run(3000);
    assert_eq!(
        (yard.rig.zone.minds().census().awake, yard.place_of(wolf)),
        (0, Point::from_metres(150.0, 150.0))
    );

    let hero = yard.rig[seat].unit();
    assert!(yard.rig.zone.world_mut().place(hero, Point::from_metres(100.0, 150.0)));
    yard.run(1000);
    assert_eq!(yard.rig.zone.minds().census().awake, 1);
    assert_ne!(yard.place_of(wolf), Point::from_metres(150.0, 150.0));

    assert!(yard.rig.zone.world_mut().place(hero, Point::from_metres(10.0, 10.0)));
    yard.run(1000);
    assert_eq!(yard.rig.zone.minds().census().awake, 0);
    assert!(!yard.rig.zone.world().unit(wolf).unwrap().view.motion.walking);
}

#[test]
fn chasing_one_who_runs_straight_takes_about_one_change_of_course_a_second() {
    let mut yard = wolves(&[("ai/hunter", &format!("senses.sight = '30m'\n{HUNTER}"))]);
    let (seat, wolf) = (yard.rig.join_at(FAR, 40.0, 48.0), yard.wolf(34.0, 46.0));
    yard.rig[seat].client.intend(Intent::Walk(Heading::EAST));
    yard.run(1000);
    yard.rig[seat].tape = Some(Vec::new());
    yard.run(10_000);
    let changes = transcript(yard.rig[seat].tape.as_ref().unwrap())
        .iter()
        .filter(|line| line.starts_with("Change"))
        .count();
    assert!((1..=12).contains(&changes), "{changes}");
    assert!(
        yard.place_of(wolf).x > Length::metres(76),
        "it never stopped: {:?}",
        yard.place_of(wolf).as_metres()
    );
}

#[test]
fn a_monster_passes_five_who_stand_in_its_way_untouched_within_twice_the_free_time() {
    let march =
        |blockers: &[(f64, f64)]| {
            let mut yard = wolves(&[]);
            let (wolf, goal) = (yard.wolf(50.0, 50.0), Point::from_metres(58.0, 50.0));
            let posts: Vec<_> = blockers.iter().map(|&(x, z)| yard.post(x, z)).collect();
            let (minds, world) = yard.rig.zone.minds_mut();
            minds.send(world, &[wolf], goal);
            (1..200).find(|_| {
                yard.run(50);
                assert!(posts.iter().all(
                    |&post| yard.place_of(post).distance(yard.place_of(wolf)) >= Length::from_metres(0.5)
                ));
                yard.place_of(wolf).distance(goal) < Length::from_metres(0.2)
            })
        };
    let free = march(&[]).unwrap();
    for blockers in [
        [-1.2, -0.6, 0.0, 0.6, 1.2].map(|across| (54.0, 50.0 + across)),
        [52.0, 53.0, 54.0, 55.0, 56.0].map(|along| (along, 50.0)),
        [(53.0, 48.9), (53.7, 49.4), (54.0, 50.0), (53.7, 50.6), (53.0, 51.1)],
    ] {
        let taken = march(&blockers).unwrap();
        assert!(free < taken && taken <= 2 * free, "{taken} ticks, and {free} with no one in the way");
    }
}

#[test]
fn a_reload_restarts_only_the_spawner_that_changed_and_a_restored_world_gets_no_second_set() {
    let mut yard = wolves(&[
        ("spawners/few", "waves.units = { unit = 'wolf', count = 2 }"),
        ("spawners/one", "waves.units = 'wolf'"),
    ]);
    yard.run(200);
    let before = yard.spawned();
    yard.save("ai/hunter", "tree.wait = '1s'");
    yard.run(200);
    assert_eq!((before.len(), &yard.spawned()), (3, &before));

    yard.save("spawners/few", "waves.units = { unit = 'wolf', count = 5 }");
    yard.run(200);
    assert_eq!((yard.spawned().len(), yard.spawned().intersection(&before).count()), (6, 1));

    let old = yard.rig.zone.world();
    let mut world = World::restore(old.stage().clone(), &old.save()).unwrap();
    Minds::new(&world).think(&mut world, &mut Vec::new());
    assert_eq!(world.units().count(), 6);
}

#[test]
fn an_instant_cast_is_heard_whichever_tick_it_falls_on() {
    let deaf_but_for = "senses = { sight = 0, hearing = '8m' }";
    let mut yard = wolves(&[("ai/hunter", deaf_but_for), ("skills/hum", "effects = { set = 'x', to = 1 }")]);
    let (seat, wolves) = (yard.rig.join_at(NEAR, 50.0, 50.0), [0; 4].map(|_| yard.wolf(54.0, 50.0)));
    let targets = |yard: &Yard| wolves.map(|wolf| yard.rig.zone.minds().mind(wolf).unwrap().target());
    yard.run(1000);
    assert_eq!(targets(&yard), [None; 4]);
    yard.press(seat, "hum", Aim::Ahead);
    yard.run(600);
    assert_eq!(targets(&yard), [Some(yard.rig[seat].unit()); 4]);
}

#[test]
fn an_opening_move_is_not_spent_if_it_is_interrupted() {
    let tree = "tree = { cast = 'howl', once = true }";
    let wolf = WOLF.replace("'bite'", "['howl']");
    let stun = "aim = 'unit'\neffects.interrupt = true";
    let mut yard = wolves(&[
        ("ai/hunter", tree),
        ("units/wolf", &wolf),
        ("skills/howl", "wind_up = '1s'\neffects = { adjust = 'health', by = -1 }"),
        ("skills/kick", stun),
    ]);
    let (seat, wolf) = (yard.rig.join_at(NEAR, 50.0, 50.0), yard.wolf(54.0, 50.0));
    yard.run(500);
    yard.press(seat, "kick", Aim::Unit(wolf, Point::default()));
    yard.run(5000);
    assert_eq!((yard.casts(), yard.health(wolf)), (3, Fixed::whole(99)));
}

#[test]
fn units_that_are_revived_do_not_add_up_and_one_that_cannot_walk_gives_its_errand_up() {
    let wolf = format!(
        "{WOLF}\ncorpse = '9s'\ntriggers = {{ on = 'death', then = {{ revive = '100%', delay = '500ms' }} }}"
    );
    let purge = "effects = { select = 'enemies', radius = '32m', then = { damage = 500 } }";
    let spawner = "again = '1s'\nwaves.units = 'wolf'";
    let mut yard = wolves(&[
        ("units/wolf", &wolf),
        ("spawners/den", spawner),
        ("skills/purge", purge),
        ("units/rock", ""),
    ]);
    let seat = yard.rig.join_at(NEAR, 50.0, 50.0);
    for _ in 0..4 {
        for id in yard.spawned() {
            assert!(yard.rig.zone.world_mut().place(id, Point::from_metres(55.0, 50.0)));
        }
        yard.press(seat, "purge", Aim::Ahead);
        yard.run(2000);
    }
    assert_eq!(
        (
            yard.log.iter().filter(|happening| matches!(happening, Happening::Died { .. })).count(),
            yard.spawned().len()
        ),
        (4, 1)
    );

    let kind = yard.game.rules().names.find("rock").unwrap();
    let rock = yard.rig.zone.world_mut().spawn(kind, Point::from_metres(9.0, 9.0), Heading::EAST).unwrap();
    let (minds, world) = yard.rig.zone.minds_mut();
    minds.send(world, &[rock], Point::from_metres(20.0, 9.0));
    yard.run(11_000);
    assert!(!yard.rig.zone.minds().mind(rock).unwrap().is_on_errand());
}

/// A zone with a wall at x = 30 that has a closed door at z = 10, and an open route through that.
fn gated(tree: &str) -> (Yard, UnitId) {
    let map = r#"<map width="60" height="60" tilewidth="1" tileheight="1"><objectgroup>
        <object id="1" class="wall" x="30" y="0" width="1" height="60"/>
        <object id="2" class="door" x="30" y="9" width="1" height="2"/>
        <object id="3" class="route" name="lane" x="10" y="10"><polyline points="0,0 25,0 25,40"/></object>
        </objectgroup></map>"#;
    let mut yard = wolves(&[]);
    std::fs::write(yard.folder.path().join("gate.tmx"), map).unwrap();
    write(&yard.folder, "ai/hunter", &format!("sleeps = false\nwaits_at_doors = true\n{tree}"));
    yard.save("game", &crate::GAME.replace(r#"size = "200m""#, "map = 'gate.tmx'"));
    let wolf = yard.wolf(10.0, 10.0);
    (yard, wolf)
}

#[test]
fn a_marcher_waits_at_a_closed_door_and_goes_on_when_it_opens() {
    for tree in ["tree.go = [35, 50]", "tree = { patrol = true, route = 'lane' }"] {
        let (mut yard, wolf) = gated(tree);
        yard.run(12_000);
        assert!(yard.place_of(wolf).distance(Point::from_metres(29.0, 10.0)) < Length::metres(2), "{tree}");
        yard.rig.zone.world_mut().set_door(DoorId(0), false);
        yard.run(11_500);
        assert!(yard.place_of(wolf).distance(Point::from_metres(35.0, 50.0)) < Length::metres(3), "{tree}");
    }
}

#[test]
fn a_patrol_that_pauses_keeps_its_direction() {
    let (mut yard, wolf) =
        gated("tree = [{ wait = '1s', cooldown = '3s' }, { patrol = true, route = 'lane' }]");
    yard.rig.zone.world_mut().set_door(DoorId(0), false);
    for end in [(35.0, 50.0), (10.0, 10.0), (35.0, 50.0)].map(|(x, z)| Point::from_metres(x, z)) {
        let reaches = (0..300).any(|_| {
            yard.run(100);
            yard.place_of(wolf).distance(end) < Length::METRE
        });
        assert!(reaches, "{:?}", end.as_metres());
    }
}

#[test]
fn one_in_a_horde_notices_an_enemy_and_a_skill_that_strikes_behind_does_not_count_as_reach() {
    let tail = "effects = { select = 'enemies', ahead = '-3m', radius = '1m', then = { damage = 1 } }";
    let mut yard =
        wolves(&[("units/wolf", &WOLF.replace("'bite'", "['bite', 'tail']")), ("skills/tail", tail)]);
    let horde: Vec<_> = (0..300)
        .map(|index| yard.wolf(44.0 + f64::from(index % 20) / 4.0, 48.0 + f64::from(index / 20) / 4.0))
        .collect();
    let seat = yard.rig.join_at(NEAR, 53.0, 53.0);
    yard.run(400);
    let hero = yard.rig[seat].unit();
    assert!(horde.iter().all(|&wolf| yard.rig.zone.minds().mind(wolf).unwrap().target() == Some(hero)));
    yard.run(2000);
    assert!(yard.health(hero) < Fixed::whole(1000));
}

#[test]
fn a_click_outlasts_keys_that_stay_as_they_were() {
    let mut yard = wolves(&[]);
    let (seat, goal) = (yard.rig.join_at(FAR, 50.0, 50.0), Point::from_metres(60.0, 50.0));
    yard.run(500);
    yard.rig[seat].client.prepare_paths();
    yard.rig[seat].client.go_to(goal);
    yard.run_with(3000, |yard| yard.rig[seat].client.intend(Intent::Stop));
    assert_eq!(yard.rig.unit(seat).position(), goal);

    yard.rig[seat].client.go_to(Point::from_metres(90.0, 50.0));
    yard.run(500);
    yard.run_with(1500, |yard| yard.rig[seat].client.intend(Intent::Walk(Heading::SOUTH)));
    assert!(yard.rig.unit(seat).position().x < Length::metres(64));
}

#[test]
fn any_behaviours_and_spawners_run_without_a_panic_and_explaining_changes_nothing() {
    let mut done = BTreeSet::new();
    for seed in seeds(150) {
        println!("seed {seed}");
        let stage = stage(dice::rules(seed), &mut Rng::with_seed(seed));
        let mut play = |explains: bool| {
            let (mut world, mut random, mut orders) =
                (World::new(stage.clone(), seed), Rng::with_seed(seed), Vec::new());
            let mut minds = Minds::new(&world);
            explains.then(|| minds.explain());
            for tick in 0..240 {
                let ids: Vec<_> = world.units().map(|(id, _)| id).take(16).collect();
                match (random.u8(..if tick < 10 { 1 } else { 60 }), random.choice(&ids)) {
                    (0, _) => {
                        let spawned = world.spawn(
                            UnitKind(random.u16(..dice::KINDS)),
                            somewhere(&mut random),
                            Heading::EAST,
                        );
                        spawned.into_iter().filter(|_| tick % 5 == 0).for_each(|id| world.hold(id));
                    }
                    (1, Some(&id)) => world.despawn(id),
                    (2, Some(&id)) => _ = world.place(id, somewhere(&mut random)),
                    (3, _) => minds.send(&world, &ids[..ids.len() / 4], somewhere(&mut random)),
                    (4, _) => world.set_door(DoorId(random.u16(..3)), random.bool()),
                    _ => {}
                }
                minds.think(&mut world, &mut orders);
                world.step(&std::mem::take(&mut orders));
                let doing = minds.take_musings().into_iter().flat_map(|musing| musing.doing);
                done.extend(doing.map(|id| stage.rules().task(id).work.word()));
            }
            world.hash()
        };
        assert_eq!(play(false), play(true));
    }
    assert!(done.len() >= 25, "only {done:?} were done");
}
