//! Kinds of fault that have shipped in other engines.

use crate::*;
use madang_client::{Ended, Event};
use madang_protocol::Reason;
use madang_rules::{Heading, Tick, UnitId};
use madang_sim::Intent;

fn spawn(rig: &mut Rig, x: f64, z: f64) -> UnitId {
    spawn_in(rig.zone.world_mut(), x, z)
}

#[test]
fn one_who_was_paused_while_another_left_and_returned_sees_exactly_one_of_them_moving() {
    // Within the server's patience, beyond it, and beyond the life of the link.
    for pause in [millis(900), seconds(6), seconds(20)] {
        let mut rig = field(1);
        let (a, b) = (rig.join_at(NEAR, 40.0, 40.0), rig.join_at(NEAR, 95.5, 40.0));
        (rig[a].reading, rig[a].writing) = (false, false);
        rig[b].client.intend(Intent::Walk(Heading::EAST));
        rig.run(pause / 3);
        assert!(rig.unit(b).view.motion.position.as_metres()[0] > 96.0);
        rig[b].client.intend(Intent::Walk(Heading::WEST));
        rig.run(pause * 2 / 3);

        (rig[a].reading, rig[a].writing) = (true, true);
        rig.run(millis(100));
        if rig[a].ended.as_ref().is_some_and(Ended::allows_resume) {
            rig.reconnect(a);
        }
        rig.run(millis(500));
        assert_eq!(rig[a].client.units().len(), 2);
        assert!(rig[a].client.seen(rig[b].unit()).unwrap().view().motion.walking);
        assert!(rig.zone.world().tick().since(rig[a].client.tick().unwrap()).0 <= 1);
    }
}

#[test]
fn a_unit_that_was_hurt_out_of_view_returns_current_and_moves_smoothly() {
    let mut rig = field(2);
    let watcher = rig.join_at(FAR, 40.0, 40.0);
    let (wanderer, bully) = (spawn(&mut rig, 90.0, 40.0), spawn(&mut rig, 105.0, 41.0));
    rig.zone.order(wanderer, Intent::Walk(Heading::EAST));
    rig.run(seconds(3));
    assert!(rig[watcher].client.seen(wanderer).is_none());
    rig.zone.order(bully, ATTACK);
    rig.zone.order(wanderer, Intent::Walk(Heading::WEST));
    rig.run_until(seconds(3), |rig| rig[watcher].client.seen(wanderer).is_some());
    assert_eq!(rig[watcher].client.seen(wanderer).unwrap().view().vital().now, 95);

    // It is drawn at an even 5 m/s, also across the border at 64 m.
    rig.run(millis(300));
    let drawn = |rig: &Rig| {
        let player = &rig[watcher];
        player.client.seen(wanderer).unwrap().position(player.client.viewed(player.now()).unwrap())[0]
    };
    for _ in 0..700 {
        let before = drawn(&rig);
        rig.run(millis(10));
        assert!((0.035..0.065).contains(&(before - drawn(&rig))), "from {before} to {}", drawn(&rig));
    }
    assert!(drawn(&rig) < 64.0);
    assert_eq!(rig[watcher].count(&Event::Appeared(wanderer)), 2);
}

#[test]
fn a_unit_untouched_for_70_000_ticks_is_seen_to_move_by_old_and_new_clients() {
    let mut rig = field(3);
    let (old, statue) = (rig.join_at(NEAR, 40.0, 40.0), spawn(&mut rig, 45.0, 40.0));
    rig.run_until(seconds(3600), |rig| rig.zone.world().tick() > Tick(70_100));
    rig.zone.order(statue, Intent::Walk(Heading::SOUTH));
    let new = rig.join_at(NEAR, 41.0, 40.0);
    for seat in [old, new] {
        assert!(rig[seat].client.seen(statue).unwrap().view().motion.walking);
        assert_eq!((rig[seat].count(&Event::Skipped), rig[seat].closed), (0, None));
    }
}

#[test]
fn a_server_stall_of_500_ms_costs_none_of_20_runners_anything() {
    let mut rig = field(4);
    let runners: Vec<_> = (0..20).map(|row| rig.join_at(FAR, 10.0, 10.0 + f64::from(row))).collect();
    runners.iter().for_each(|&seat| rig[seat].client.intend(Intent::Walk(Heading::EAST)));
    rig.run(seconds(2));
    runners.iter().for_each(|&seat| rig[seat].events.clear());
    rig.stall_server(millis(500));
    rig.run(millis(200));
    runners.iter().for_each(|&seat| rig[seat].client.intend(Intent::Walk(Heading(10))));
    rig.run(seconds(3));
    for seat in runners {
        assert_eq!(
            (rig[seat].closed, rig[seat].count(&Event::Skipped), rig[seat].count(&Event::Corrected)),
            (None, 0, 0)
        );
        assert_eq!(
            (rig.unit(seat).view.motion.heading, rig.unit(seat).view.motion.walking),
            (Heading(10), true)
        );
    }
}

#[test]
fn a_client_that_ticks_1_3_times_too_fast_gains_no_ground() {
    let mut rig = field(5);
    let (honest, hasty) = (rig.join_at(NEAR, 10.0, 10.0), rig.join_at(NEAR, 10.0, 20.0));
    rig[hasty].clock_speed = 1.3;
    [honest, hasty].into_iter().for_each(|seat| rig[seat].client.intend(Intent::Walk(Heading::EAST)));
    rig.run(seconds(1));
    let x = |rig: &Rig, seat| rig.unit(seat).view.motion.position.x;
    let head_start = x(&rig, hasty) - x(&rig, honest);
    rig.run(seconds(40));
    assert_eq!((x(&rig, hasty) - x(&rig, honest), rig[hasty].closed), (head_start, None));
    assert!(x(&rig, honest).as_metres() > 210.0 && head_start.as_metres() <= 0.25);
}

#[test]
fn after_a_silent_cut_the_first_try_resumes_the_same_character() {
    let mut rig = field(6);
    let seat = rig.join_at(FAR, 50.0, 50.0);
    let unit = rig[seat].unit();
    rig[seat].client.intend(Intent::Walk(Heading::EAST));
    rig.run(seconds(1));
    rig[seat].cut();
    rig.run(millis(100));
    rig.reconnect(seat);
    rig.run_until(seconds(2), |rig| rig[seat].client.is_playing());
    rig.run(millis(500));
    assert_eq!((rig[seat].count(&Event::Welcomed(unit)), rig.zone.world().units().count()), (2, 1));
    assert!(rig.unit(seat).view.motion.walking, "the key is still held");
}

#[test]
fn one_of_50_that_stops_reading_has_a_bounded_backlog_and_is_dropped_with_a_reason() {
    let mut rig = ruins(7);
    let mut crowd = Crowd::join(&mut rig, 50, NEAR);
    let deaf = crowd.seats[0];
    rig[deaf].reading = false;
    crowd.play(&mut rig, seconds(60));
    assert_eq!(rig[deaf].closed, Some(Reason::TooSlow));
    assert!(rig[deaf].backlog() < 4000, "{} bytes", rig[deaf].backlog());
    for &seat in &crowd.seats[1..] {
        assert_eq!(
            (rig[seat].closed, rig[seat].count(&Event::Skipped), rig[seat].count(&Event::Corrected)),
            (None, 0, 0)
        );
    }
    rig[deaf].reading = true;
    rig.run(millis(10));
    assert!(matches!(rig[deaf].ended, Some(Ended::Goodbye(Reason::TooSlow, _))));
}

#[test]
fn two_thousand_private_and_two_thousand_public_events_of_one_tick_arrive_in_order() {
    let mut rig = field(8);
    let seat = rig.join_at(FAR, 48.0, 48.0);
    let mob: Vec<_> = (0..2000)
        .map(|at| spawn(&mut rig, 33.0 + f64::from(at % 50) / 4.0, 33.0 + f64::from(at / 50) / 4.0))
        .collect();
    rig.run(seconds(1));
    // Units take their turns in the order of their ids on even ticks.
    rig.run_until(seconds(1), |rig| rig.zone.world().tick().next().0 % 2 == 0);
    rig[seat].events.clear();
    for (number, &unit) in mob.iter().enumerate() {
        rig.zone.order(unit, ATTACK);
        assert!(rig.zone.tell(rig[seat].unit(), CHEER, &[(number % 251) as u8]));
    }
    rig.run(seconds(1));
    let (mut told, mut sources) = (Vec::new(), Vec::new());
    for event in &rig[seat].events {
        match event {
            Event::Message { from: None, payload, .. } => told.push(usize::from(payload[0])),
            Event::Hit { source, .. } => sources.push(source.unwrap()),
            _ => {}
        }
    }
    assert!(told.into_iter().eq((0..2000).map(|number| number % 251)));
    assert_eq!((sources, rig[seat].closed, rig[seat].count(&Event::Skipped)), (mob, None, 0));
}
