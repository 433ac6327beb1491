//! Monsters, where a game's own tests cannot reach: sleep, bytes, marches, reloads and random behaviours.

use crate::random::{seeds, somewhere, stage};
use crate::{FAR, NEAR, Yard, dice, transcript, write};
use fastrand::Rng;
use madang_ai::Minds;
use madang_nav::DoorId;
use madang_rules::*;
use madang_sim::{Intent, World};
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
