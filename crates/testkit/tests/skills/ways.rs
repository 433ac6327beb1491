//! What skills do to a unit that is on a way, and it to them.

use crate::*;
use madang_client::Event;
use madang_sim::{Motion, Way};

const GOAL: (f64, f64) = (110.0, 100.0);

/// A player at (100, 100) who has just pressed `skill`, which is all that its hero knows, half a second into a way.
fn underway(skill: &str) -> (Yard, Seat) {
    let mut yard =
        Yard::new(&[("skills/trick", skill), ("buffs/dazed", "duration = '1s'\nstates = ['stun']")]);
    let seat = yard.rig.join_at(FAR, 100.0, 100.0);
    yard.rig[seat].client.intend(Intent::Go(Way::new([Point::from_metres(GOAL.0, GOAL.1)])));
    yard.run(500);
    yard.rig[seat].events.clear();
    yard.press(seat, "trick", Aim::At(Point::from_metres(102.0, 104.0)));
    yard.run(100);
    (yard, seat)
}

fn motion_after(yard: &mut Yard, seat: Seat, ms: u64) -> Motion {
    yard.run(ms);
    yard.rig.unit(seat).view.motion
}

#[test]
fn a_dash_suspends_a_way_and_a_teleport_ends_it() {
    for (skill, (x, z)) in [
        ("aim = 'direction'\neffects = { dash = '3m', speed = '20m/s' }", GOAL),
        ("aim = 'point'\nrange = '9m'\neffects.teleport = 'here'", (102.0, 104.0)),
    ] {
        let (mut yard, seat) = underway(skill);
        let motion = motion_after(&mut yard, seat, 4000);
        assert_eq!((motion.position, motion.walking), (Point::from_metres(x, z), false));
        assert_eq!(yard.rig[seat].count(&Event::Corrected), 0);
    }
}

#[test]
fn death_ends_a_way() {
    let (mut yard, seat) = underway("effects = { on = 'caster', damage = 5000 }");
    let motion = motion_after(&mut yard, seat, 500);
    assert!(!yard.rig.unit(seat).is_alive() && !motion.walking && motion.way.is_empty());
}

#[test]
fn a_stunned_unit_turns_for_no_way_and_no_face_until_it_wakes() {
    for course in [Intent::Face(Heading::WEST), Intent::Go(Way::new([Point::from_metres(50.0, 100.0)]))] {
        let (mut yard, seat) = underway("effects = { on = 'caster', buff = 'dazed' }");
        yard.rig[seat].client.intend(course);
        assert_eq!(motion_after(&mut yard, seat, 600).heading, Heading::EAST);
        assert_eq!(motion_after(&mut yard, seat, 1000).heading, Heading::WEST);
    }
}

#[test]
fn a_way_cancels_what_walking_cancels_and_a_turn_does_not() {
    let way = Intent::Go(Way::new([Point::default()]));
    for (course, cancels) in [(way, true), (Intent::Face(Heading::WEST), false)] {
        let (mut yard, seat) = underway("wind_up = '3s'\nwalk_cancels = true\neffects.heal = 1");
        yard.rig[seat].client.intend(course);
        yard.run(500);
        assert_eq!((yard.casts(), yard.rig.unit(seat).view.activity.is_none()), (1, cancels));
    }
}
