//! The client acts first, and the server agrees.

use crate::*;
use madang_client::Event;
use madang_rules::{Heading, Point};
use madang_sim::Intent;

/// Changes course at random, sometimes on consecutive frames.
fn wander(rig: &mut Rig, seat: Seat, random: &mut fastrand::Rng, span: Duration) {
    let end = rig[seat].now() + span;
    while rig[seat].now() < end {
        rig[seat].client.intend(if random.u8(..5) == 0 {
            Intent::Stop
        } else {
            Intent::Walk(Heading(random.u8(..)))
        });
        rig.run(
            millis(if random.bool() { random.u64(1..60) } else { random.u64(60..1500) })
                .min(end - rig[seat].now()),
        );
    }
}

fn mean(waits: &[Duration]) -> Duration {
    waits.iter().sum::<Duration>() / waits.len() as u32
}

#[test]
fn at_200_ms_a_walker_is_never_corrected_and_its_intents_wait_under_two_ticks() {
    let mut means = Vec::new();
    for seed in 0..50 {
        let mut rig = ruins(seed);
        let seat = rig.join(FAR);
        wander(&mut rig, seat, &mut fastrand::Rng::with_seed(seed), seconds(120));
        assert_eq!(rig[seat].count(&Event::Corrected), 0, "seed {seed}");
        assert!(rig[seat].waits.len() > 150);
        means.push(mean(&rig[seat].waits));
    }
    let worst = *means.iter().max().unwrap();
    println!("intents waited {:?} on average, and {worst:?} in the worst run", mean(&means));
    assert!(worst < millis(100));
}

#[test]
fn after_a_stall_of_400_ms_it_settles_within_a_second() {
    let (mut corrected, mut longest) = (0, Duration::ZERO);
    for seed in 0..50 {
        let (mut rig, mut random) = (ruins(seed), fastrand::Rng::with_seed(seed));
        let seat = rig.join(FAR);
        wander(&mut rig, seat, &mut random, seconds(20));
        rig.stall(seat, millis(400));
        rig[seat].client.intend(Intent::Walk(Heading(random.u8(..))));
        wander(&mut rig, seat, &mut random, millis(400));
        for elapsed in 1..=20 {
            wander(&mut rig, seat, &mut random, millis(50));
            if std::mem::take(&mut rig[seat].events).contains(&Event::Corrected) {
                (corrected, longest) = (corrected + 1, longest.max(millis(50 * elapsed)));
            }
        }
        rig[seat].waits.clear();
        wander(&mut rig, seat, &mut random, seconds(20));
        assert_eq!(rig[seat].count(&Event::Corrected), 0, "seed {seed}");
        assert!(mean(&rig[seat].waits) < millis(100), "seed {seed}: {:?}", mean(&rig[seat].waits));
    }
    println!("the last correction came {longest:?} after the stall");
    assert!(corrected >= 40, "the stalls did make intents late");
}

#[test]
fn it_follows_a_lasting_change_of_latency() {
    for (before, after) in [(NEAR, Latency::millis(300, 20)), (Latency::millis(300, 20), NEAR)] {
        let (mut rig, mut random) = (ruins(1), fastrand::Rng::with_seed(1));
        let seat = rig.join(before);
        wander(&mut rig, seat, &mut random, seconds(20));
        rig[seat].latency = after;
        wander(&mut rig, seat, &mut random, seconds(10));
        (rig[seat].events, rig[seat].waits) = Default::default();
        wander(&mut rig, seat, &mut random, seconds(40));
        assert_eq!(rig[seat].count(&Event::Corrected), 0);
        assert!(mean(&rig[seat].waits) < millis(100), "{:?}", mean(&rig[seat].waits));
    }
}

#[test]
fn it_finds_its_clock_again_after_the_server_has_lost_time() {
    for (seed, lost) in (0..20).flat_map(|seed| [(seed, millis(1000)), (seed, seconds(3))]) {
        let (mut rig, mut random) = (ruins(seed), fastrand::Rng::with_seed(seed));
        let seat = rig.join(NEAR);
        wander(&mut rig, seat, &mut random, seconds(seed));
        rig.slow_server(lost);
        wander(&mut rig, seat, &mut random, lost + seconds(7));
        rig[seat].waits.clear();
        wander(&mut rig, seat, &mut random, seconds(30));
        let longest = *rig[seat].waits.iter().max().unwrap();
        assert!(longest < millis(200) && rig[seat].ended.is_none(), "seed {seed}, {lost:?}: {longest:?}");
    }
}

#[test]
fn a_held_key_sends_no_further_intents() {
    let mut rig = field(1);
    let seat = rig.join_at(FAR, 10.0, 10.0);
    rig[seat].waits.clear();
    for _ in 0..1000 {
        rig[seat].client.intend(Intent::Walk(Heading::EAST));
        rig.run(millis(10));
    }
    assert_eq!(rig[seat].waits.len(), 1);
    assert!(rig.unit(seat).view.motion.position.as_metres()[0] > 58.0);
}

#[test]
fn a_step_and_a_swing_show_before_the_server_has_heard_of_them() {
    let mut rig = field(1);
    let seat = rig.join_at(FAR, 10.0, 10.0);
    rig.run(seconds(1));
    rig[seat].client.intend(Intent::Walk(Heading::EAST));
    rig[seat].client.intend(ATTACK);
    rig.run(millis(50));
    let player = &rig[seat];
    assert!(player.client.own_position(player.now()).unwrap()[0] > 10.2);
    assert!(
        player
            .client
            .predicted(player.now())
            .unwrap()
            .1
            .view
            .activity
            .is_some_and(|cast| cast.skill == STRIKE)
    );
    assert!(!rig.unit(seat).view.motion.walking);
    rig.run(seconds(1));
    assert_eq!(rig[seat].count(&Event::Cast(rig[seat].unit(), STRIKE)), 1);
}

#[test]
fn a_small_correction_glides_and_a_large_one_jumps() {
    for (shove, largest_step) in [(1.0, 0.0..0.05), (20.0, 19.9..20.1)] {
        let mut rig = field(1);
        let seat = rig.join_at(FAR, 10.0, 10.0);
        rig.run(seconds(1));
        rig[seat].events.clear();
        let unit = rig[seat].unit();
        assert!(rig.zone.world_mut().place(unit, Point::from_metres(10.0 + shove, 10.0)));
        let (mut drawn, mut largest) = (10.0, 0.0f32);
        for _ in 0..400 {
            rig.run(millis(2));
            let x = rig[seat].client.own_position(rig[seat].now()).unwrap()[0];
            (largest, drawn) = (largest.max((x - drawn).abs()), x);
        }
        assert!(
            largest_step.contains(&largest) && (drawn - 10.0 - shove as f32).abs() < 0.01,
            "{largest} {drawn}"
        );
        assert_eq!(rig[seat].count(&Event::Corrected), 1);
    }
}

#[test]
fn after_two_seconds_of_silence_the_unit_stops_and_a_held_key_starts_it_again() {
    let mut rig = field(1);
    let seat = rig.join_at(NEAR, 10.0, 10.0);
    rig[seat].client.intend(Intent::Walk(Heading::EAST));
    rig.run(millis(200));
    rig[seat].writing = false;
    let stopped_after = rig.run_until(seconds(3), |rig| !rig.unit(seat).view.motion.walking);
    assert!((millis(1800)..millis(2100)).contains(&stopped_after), "{stopped_after:?}");
    rig[seat].writing = true;
    rig.run_until(seconds(1), |rig| rig.unit(seat).view.motion.walking);
}
