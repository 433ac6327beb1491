//! Every fault at once. After they heal, every client agrees with the server.

use crate::*;
use madang_client::Event;
use madang_nav::Places;
use madang_rules::{Heading, UnitKind};
use madang_sim::{Intent, Pace, Way};

fn inflict(rig: &mut Rig, seat: Seat, random: &mut fastrand::Rng) {
    let stage = rig.zone.world().stage().clone();
    let place =
        |bits| Places::new(stage.grid(), stage.rules().body(UnitKind(0))).unwrap().pick(stage.grid(), bits);
    match random.u8(..16) {
        0 | 1 => rig.stall(seat, millis(random.u64(50..4000))),
        2 => rig[seat].cut(),
        3 => rig.hang_up(seat),
        4 | 5 => rig.reconnect(seat),
        6 => rig[seat].latency = Latency::millis(random.u64(..600), random.u64(..80)),
        7 => rig[seat].reading ^= true,
        8 => rig[seat].writing ^= true,
        9 => rig.stall_server(millis(random.u64(..900))),
        10 => rig[seat]
            .client
            .unit()
            .into_iter()
            .for_each(|unit| _ = rig.zone.world_mut().place(unit, place(random.u64(..)))),
        11 => {
            let unit =
                rig.zone.world_mut().spawn(UnitKind(0), place(random.u64(..)), Heading::SOUTH).unwrap();
            rig.zone.order(unit, Intent::Walk(Heading(random.u8(..))));
        }
        12 => {
            let unit = rig.zone.world().units().map(|(id, _)| id).nth(random.usize(..30));
            unit.into_iter().for_each(|unit| rig.zone.despawn(unit));
        }
        13 => rig[seat].client.intend(Intent::Go(Way::new((0..4).map(|_| place(random.u64(..)))))),
        14 => rig[seat].client.intend(Intent::Pace(Pace::nearest(random.f32()))),
        _ => rig[seat].client.unit().into_iter().for_each(|unit| rig.zone.order(unit, Intent::Stop)),
    }
}

#[test]
fn after_the_faults_heal_every_client_agrees_with_the_server() {
    let mut skips = 0;
    for seed in 0..25 {
        let (mut rig, mut random) = (ruins(seed), fastrand::Rng::with_seed(seed));
        let mut crowd = Crowd::join(&mut rig, 16, FAR);
        for _ in 0..200 {
            inflict(&mut rig, crowd.seats[random.usize(..16)], &mut random);
            crowd.play(&mut rig, millis(random.u64(..600)));
        }

        for seat in rig.seats() {
            (rig[seat].reading, rig[seat].writing, rig[seat].latency) = (true, true, FAR);
            rig[seat].client.intend(Intent::Stop);
        }
        // As a game would: when a client gives up its link, connect again.
        for _ in 0..25 {
            rig.run(seconds(1));
            rig.seats()
                .filter(|&seat| rig[seat].ended.is_some())
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|seat| rig.reconnect(seat));
        }
        for seat in rig.seats() {
            let player = &rig[seat];
            assert!(rig.zone.world().tick().since(player.client.tick().unwrap()).0 <= 3, "seed {seed}");
            assert_eq!(&player.client.predicted(player.now()).unwrap().1, rig.unit(seat), "seed {seed}");
            assert!(!rig.unit(seat).view.motion.walking, "seed {seed}");
            skips += player.count(&Event::Skipped);
        }
    }
    assert!(skips > 100, "the faults did make clients fall behind");
}

#[test]
fn a_seed_repeats_a_run() {
    let hash = |seed| {
        let mut rig = ruins(seed);
        Crowd::join(&mut rig, 10, FAR).play(&mut rig, seconds(10));
        rig.zone.world().hash()
    };
    assert!(hash(1) == hash(1) && hash(1) != hash(2));
}
