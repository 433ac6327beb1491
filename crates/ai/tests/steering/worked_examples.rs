use super::*;

/// Checks the velocity and the position after one step from the origin, for both kinds of agent.
#[track_caller]
fn check(velocity: Vec2, behaviour: impl Fn(&Steerer) -> Wish, kinematic: Vec2, accelerated: Vec2) {
    for (limits, expected) in [(KINEMATIC, kinematic), (ACCELERATED, accelerated)] {
        let steerer = Steerer { agent: moving(0.0, 0.0, velocity), ..at_origin(limits) };
        let next = steerer.step(behaviour(&steerer));
        assert_near(next.velocity, expected);
        assert_near(next.position, expected * 0.2);
    }
}

/// The rotation after one step, at up to 3 rad/s: kinematic, and changing by at most 1 rad/s.
fn rotations(agent: Agent, behaviour: impl Fn(&Steerer) -> Wish) -> Vec2 {
    Vec2::from([None, Some(5.0)].map(|turn_acceleration| {
        let limits = Limits { turn_rate: 3.0, turn_acceleration, ..KINEMATIC };
        let steerer = Steerer { agent, ..at_origin(limits) };
        steerer.step(behaviour(&steerer)).rotation
    }))
}

#[test]
fn seek() {
    // The way is (0.6, 0.8): 5 m/s at once, or the first 1 m/s.
    check(Vec2::ZERO, |s| s.seek(vec2(6.0, 8.0)), vec2(3.0, 4.0), vec2(0.6, 0.8));
    // 0.1 m in 0.2 s.
    check(Vec2::ZERO, |s| s.seek(vec2(0.1, 0.0)), vec2(0.5, 0.0), vec2(0.5, 0.0));
}

#[test]
fn flee() {
    // The threat is 5 m off, along (0.6, 0.8).
    check(Vec2::ZERO, |s| s.flee(vec2(3.0, 4.0), 6.0), vec2(-3.0, -4.0), vec2(-0.6, -0.8));
    assert_eq!(at_origin(KINEMATIC).flee(vec2(3.0, 4.0), 4.0), Wish::NONE);
}

#[test]
fn arrive() {
    // 0.9 m is one step at 4.5 m/s, or three at 2.5, 1.5 and 0.5.
    check(vec2(3.0, 0.0), |s| s.arrive(vec2(0.9, 0.0), 0.1), vec2(4.5, 0.0), vec2(2.5, 0.0));
    // Once within, it stops, or sheds 1 m/s.
    check(vec2(3.0, 0.0), |s| s.arrive(vec2(0.9, 0.0), 1.0), Vec2::ZERO, vec2(2.0, 0.0));
}

#[test]
fn align() {
    // The short way crosses π and is 0.4 rad: one step at 2 rad/s, or two at 1.5 and 0.5.
    let agent = Agent { orientation: PI - 0.2, rotation: 1.0, ..Agent::default() };
    assert_near(rotations(agent, |s| s.align(0.2 - PI)), vec2(2.0, 1.5));
}

#[test]
fn face() {
    // North is a quarter turn left, too far for a step: the top rate, or the first 1 rad/s.
    assert_near(rotations(standing(2.0, 2.0), |s| s.face(vec2(2.0, 0.0))), vec2(-3.0, -1.0));
    assert_eq!(at_origin(KINEMATIC).face(Vec2::ZERO), Wish::NONE);
}

#[test]
fn pursue() {
    // After 2 s the quarry is at (8, 6), which is 10 m or 2 s away.
    let quarry = moving(8.0, 0.0, vec2(0.0, 3.0));
    check(Vec2::ZERO, |s| s.pursue(&quarry, 5.0), vec2(4.0, 3.0), vec2(0.8, 0.6));
    // This one cannot be caught. After the 1 s of foresight it is at (8, 6) too.
    let quarry = moving(8.0, 0.0, vec2(0.0, 6.0));
    check(Vec2::ZERO, |s| s.pursue(&quarry, 1.0), vec2(4.0, 3.0), vec2(0.8, 0.6));
}

#[test]
fn evade() {
    // They could meet in 4 / (3 + 5) = 0.5 s, when the hunter is at (4, 1.5); in 0.25 s it is at (4, 0.75).
    let hunter = moving(4.0, 0.0, vec2(0.0, 3.0));
    for (foresight, threat) in [(9.0, vec2(4.0, 1.5)), (0.25, vec2(4.0, 0.75))] {
        let away = -threat.normalize();
        check(Vec2::ZERO, |s| s.evade(&hunter, foresight, 5.0), away * 5.0, away);
    }
    assert_eq!(at_origin(KINEMATIC).evade(&hunter, 1.0, 3.0), Wish::NONE);
}

#[test]
fn wander() {
    // The drift grows by π × 0.5 × 0.2 to π/2, so it turns by 1 rad/s × 0.2 s: (4.900, 0.993) at 5 m/s.
    // From (4, 0) that is a change of (0.900, 0.993), which is 1.341 long.
    let wander = |steerer: &Steerer| {
        let mut drift = 0.4 * PI;
        let wish = steerer.wander(&mut drift, PI, 0.5);
        assert_close(drift, FRAC_PI_2);
        wish
    };
    check(vec2(4.0, 0.0), wander, vec2(4.900, 0.993), vec2(4.671, 0.741));
}

#[test]
fn follow_path() {
    // The path runs east from (-2, 3). The agent is beside its 2 m mark, and 4 m further is (4, 3).
    let follow = |steerer: &Steerer| {
        let mut progress = 1.0;
        let wish = steerer.follow_path(|along| vec2(along - 2.0, 3.0), &mut progress, 4.0);
        assert_close(progress, 2.0);
        wish
    };
    check(Vec2::ZERO, follow, vec2(4.0, 3.0), vec2(0.8, 0.6));
}

#[test]
fn separate() {
    // One neighbour is 0.8 m too near. Half of that is one step at 2 m/s, or two at 1.5 and 0.5.
    let others = [standing(1.2, 0.0), standing(0.0, 3.0)];
    check(vec2(-1.0, 0.0), |s| s.separate(&others, 2.0), vec2(-2.0, 0.0), vec2(-1.5, 0.0));
    assert_eq!(at_origin(KINEMATIC).separate(&others, 1.0), Wish::NONE);
}

#[test]
fn cohere() {
    // With itself, the centre is (3.6, 4.8) / 3, and it means to be there in 1 s.
    let others = [standing(3.6, 0.0), standing(0.0, 4.8), standing(9.0, 9.0)];
    check(Vec2::ZERO, |s| s.cohere(&others, 6.0), vec2(1.2, 1.6), vec2(0.6, 0.8));
    assert_eq!(at_origin(KINEMATIC).cohere(&others, 1.0), Wish::NONE);
}

#[test]
fn match_velocity() {
    // With its own zero, the mean is (3.6, 4.8) / 3.
    let others = [moving(1.0, 0.0, vec2(3.6, 0.0)), moving(0.0, 1.0, vec2(0.0, 4.8)), standing(9.0, 9.0)];
    check(Vec2::ZERO, |s| s.match_velocity(&others, 2.0), vec2(1.2, 1.6), vec2(0.6, 0.8));
    assert_eq!(at_origin(KINEMATIC).match_velocity(&[], 2.0), Wish::NONE);
}

#[test]
fn avoid_walls() {
    // A 4 m feeler stays short of x = 3.75 beyond 20°, so it turns 30°: (4.330, 2.5). Accelerated, it skids
    // (5 sin θ)² / 10 sideways, ending at x = 3.78 for 30° and 3.71 for 45°: a change of (-sin 22.5°, cos 22.5°).
    let (wanted, is_clear) = (vec2(5.0, 0.0), |_, to: Vec2| to.x < 3.75);
    check(wanted, |s| s.avoid_walls(wanted, 4.0, is_clear), vec2(4.330, 2.5), vec2(4.617, 0.924));
    assert_eq!(at_origin(KINEMATIC).avoid_walls(wanted, 1.0, is_clear), Wish::NONE);
    assert_eq!(at_origin(KINEMATIC).avoid_walls(wanted, 1.0, |_, _| false), Wish::STOP);
}

#[test]
fn avoid_units() {
    // They touch in (3 - 1) / 5 = 0.4 s. Passing 1.1 m off takes asin(1.1 / 3) = 22°, so it turns 30°.
    // From (5, 0) that is a change along (-sin 15°, cos 15°).
    let (wanted, others) = (vec2(5.0, 0.0), [standing(3.0, 0.0)]);
    check(wanted, |s| s.avoid_units(wanted, &others, 1.0), vec2(4.330, 2.5), vec2(4.741, 0.966));
    assert_eq!(at_origin(KINEMATIC).avoid_units(wanted, &others, 0.39), Wish::NONE);
    assert_eq!(at_origin(KINEMATIC).avoid_units(wanted, &[moving(3.0, 0.0, wanted)], 9.0), Wish::NONE);
}

#[test]
fn a_walker_slows_in_a_turn_and_ignores_a_wish_to_rotate() {
    // It turns 30° of the 60°, and keeps cos(2 × 30°) of 5 m/s.
    let limits = Limits { turn_rate: PI / 6.0 / 0.2, ..KINEMATIC };
    let steerer = Steerer { agent: moving(0.0, 0.0, vec2(5.0, 0.0)), ..at_origin(limits) };
    let next = steerer.step(Wish::going(vec2(2.5, 4.330)).or(Wish::turning(-1.0)));
    assert_close(next.orientation, PI / 6.0);
    assert_near(next.velocity, vec2(2.165, 1.25));
    check(vec2(3.0, 0.0), |_| Wish::NONE, Vec2::ZERO, vec2(2.0, 0.0));
}

#[test]
fn blending() {
    let (east, south, spin) = (Wish::going(Vec2::X), Wish::going(Vec2::Y), Wish::turning(2.0));
    // (3 × east + south) / 4; the rotation has only one voice.
    let blend = blend_by_weight([(east, 3.0), (south, 1.0), (Wish::NONE, 9.0), (spin, 0.5)]);
    assert_eq!(blend, Wish { velocity: Some(vec2(0.75, 0.25)), rotation: Some(2.0) });
    assert_eq!(blend_by_weight([(east, 0.0)]), Wish::NONE);

    let never = std::iter::from_fn(|| panic!("both parts were decided"));
    assert_eq!(blend_by_priority([Wish::NONE, east, south, spin].into_iter().chain(never)), east.or(spin));
}

#[test]
fn formations() {
    for (pattern, places) in [
        (Pattern::Line, [(0.0, 1.0), (0.0, -1.0), (0.0, 2.0), (0.0, -2.0)]),
        (Pattern::Column, [(-1.0, 0.0), (-2.0, 0.0), (-3.0, 0.0), (-4.0, 0.0)]),
        (Pattern::Wedge, [(-1.0, 1.0), (-1.0, -1.0), (-2.0, 2.0), (-2.0, -2.0)]),
        (Pattern::Box, [(0.0, 1.0), (0.0, -1.0), (-1.0, 0.0), (-1.0, 1.0)]),
        (Pattern::Circle, [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]),
    ] {
        for (index, place) in (1..).zip(places) {
            assert_near(place_in(pattern, index, 5), place.into());
        }
        for count in 0..40 {
            assert_eq!(place_in(pattern, 0, count), Vec2::ZERO);
            assert!(place_in(pattern, usize::MAX, count).is_finite());
            for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
                assert!(
                    place_in(pattern, a, count).distance(place_in(pattern, b, count)) > 0.999,
                    "{pattern:?}"
                );
            }
        }
    }
}

#[test]
fn conversions() {
    use madang_rules::{Heading, Length, Point};
    for heading in (0..=255).map(Heading) {
        assert_eq!(to_heading(to_radians(heading) - 4.0 * PI), heading);
        assert_near(to_vec(heading.step(Length::METRE)), Vec2::from_angle(to_radians(heading)));
    }
    assert_eq!(to_point(vec2(1.5, -2.0)), Point::from_metres(1.5, -2.0));
    let (far, opposite) = (to_point(Vec2::MAX), to_point(Vec2::MIN));
    assert!((far + far).distance(opposite + opposite) > Length::metres(1_000_000));
}
