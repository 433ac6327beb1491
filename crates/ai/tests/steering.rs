//! Steering, through its public face: worked examples, runs, detours, and what holds for any input.

use fastrand::Rng;
use glam::{Vec2, vec2};
use madang_ai::steering::*;
use std::f32::consts::{FRAC_PI_2, PI};

const KINEMATIC: Limits =
    Limits { speed: 5.0, turn_rate: f32::INFINITY, acceleration: None, turn_acceleration: None };
/// In a step of 0.2 s its velocity changes by at most 1 m/s.
const ACCELERATED: Limits = Limits { acceleration: Some(5.0), ..KINEMATIC };
/// Limited in every way.
const HEAVY: Limits =
    Limits { speed: 5.0, turn_rate: 4.0, acceleration: Some(10.0), turn_acceleration: Some(20.0) };

/// A body one metre wide.
fn standing(x: f32, y: f32) -> Agent {
    Agent { position: vec2(x, y), radius: 0.5, ..Agent::default() }
}

fn moving(x: f32, y: f32, velocity: Vec2) -> Agent {
    Agent { velocity, orientation: velocity.to_angle(), ..standing(x, y) }
}

fn at_origin(limits: Limits) -> Steerer {
    Steerer { agent: standing(0.0, 0.0), limits, dt: 0.2 }
}

#[track_caller]
fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.distance(expected) < 2e-3, "{actual} is not {expected}");
}

#[track_caller]
fn assert_close(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 2e-3, "{actual} is not {expected}");
}

mod worked_examples {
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
        assert_eq!(
            blend_by_priority([Wish::NONE, east, south, spin].into_iter().chain(never)),
            east.or(spin)
        );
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
                assert_near(pattern.place(index, 5), place.into());
            }
            for count in 0..40 {
                assert_eq!(pattern.place(0, count), Vec2::ZERO);
                assert!(pattern.place(usize::MAX, count).is_finite());
                for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
                    assert!(pattern.place(a, count).distance(pattern.place(b, count)) > 0.999, "{pattern:?}");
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
}

mod runs {
    use super::*;

    /// Every kind of agent, at a short step and a long one.
    fn steerers() -> impl Iterator<Item = Steerer> {
        [KINEMATIC, Limits { turn_rate: 4.0, ..KINEMATIC }, ACCELERATED, HEAVY]
            .into_iter()
            .flat_map(|limits| [0.05, 0.2].map(|dt| Steerer { dt, ..at_origin(limits) }))
    }

    /// The agent after each step.
    fn run(mut steerer: Steerer, seconds: f32, mut behaviour: impl FnMut(&Steerer) -> Wish) -> Vec<Agent> {
        let steps = 0..(seconds / steerer.dt).round() as usize;
        Vec::from_iter(steps.map(|_| {
            steerer.agent = steerer.step(behaviour(&steerer));
            steerer.agent
        }))
    }

    /// Steps all at once, checking that none overlap. A behaviour gets its agent's index and the others.
    fn run_group(
        like: Steerer,
        mut agents: Vec<Agent>,
        seconds: f32,
        mut behaviour: impl FnMut(usize, &Steerer, &[Agent]) -> Wish,
    ) -> Vec<Agent> {
        for _ in 0..(seconds / like.dt).round() as usize {
            agents = Vec::from_iter((0..agents.len()).map(|index| {
                let mut others = agents.clone();
                let steerer = Steerer { agent: others.remove(index), ..like };
                for other in &others {
                    let distance = other.position.distance(steerer.agent.position);
                    assert!(distance >= 0.999, "{distance} m apart: {steerer:?}");
                }
                steerer.step(behaviour(index, &steerer, &others))
            }));
        }
        agents
    }

    #[test]
    fn arrive_settles_without_overshoot() {
        for (steerer, distance) in steerers().flat_map(|s| [0.3, 2.0, 11.3].map(|distance| (s, distance))) {
            let track = run(steerer, 4.0, |s| s.arrive(vec2(distance, 0.0), 0.0));
            assert!(track.iter().all(|agent| agent.position.x <= distance + 1e-3), "{steerer:?}");
            let last = track.last().unwrap();
            assert_near(last.position, vec2(distance, 0.0));
            assert_eq!(last.velocity, Vec2::ZERO);
        }
    }

    #[test]
    fn align_settles_without_overshoot() {
        for (steerer, angle) in steerers().flat_map(|s| [0.1, 1.0, 3.0].map(|angle| (s, angle))) {
            let track = run(steerer, 2.0, |s| s.align(angle));
            assert!(
                track.iter().all(|agent| (0.0..angle + 1e-4).contains(&agent.orientation)),
                "{steerer:?}"
            );
            let last = track.last().unwrap();
            assert_near(vec2(last.orientation, last.rotation), vec2(angle, 0.0));
        }
    }

    #[test]
    fn a_slow_turner_does_not_orbit_a_near_goal() {
        for mut steerer in steerers() {
            (steerer.agent.velocity, steerer.limits.turn_rate) = (vec2(5.0, 0.0), 1.5);
            let last = run(steerer, 6.0, |s| s.arrive(Vec2::Y, 0.1)).pop().unwrap();
            assert!(last.position.distance(Vec2::Y) <= 0.1 && last.velocity == Vec2::ZERO, "{steerer:?}");
        }
    }

    #[test]
    fn pursue_catches_sooner_than_seek() {
        for steerer in steerers() {
            let steps_to_catch = |behaviour: fn(&Steerer, &Agent) -> Wish| {
                let (mut hunter, mut quarry) = (steerer, moving(15.0, -8.0, vec2(0.0, 4.0)));
                let caught = (0..1000).find(|_| {
                    hunter.agent = hunter.step(behaviour(&hunter, &quarry));
                    quarry.position += quarry.velocity * hunter.dt;
                    hunter.agent.position.distance(quarry.position) < 1.0
                });
                caught.unwrap_or(1000)
            };
            let pursuing = steps_to_catch(|s, quarry| s.pursue(quarry, 4.0));
            assert!(pursuing < steps_to_catch(|s, quarry| s.seek(quarry.position)), "{steerer:?}");
        }
    }

    #[test]
    fn a_path_is_followed_round_a_corner_to_its_end() {
        let path = |along: f32| vec2(along.min(10.0), (along - 10.0).clamp(0.0, 10.0));
        for steerer in steerers() {
            let mut progress = 0.0;
            let track = run(steerer, 8.0, |s| s.follow_path(path, &mut progress, 4.0));
            assert!(
                track.iter().all(|agent| agent.position.x < 11.0 && agent.position.y < 10.01),
                "{steerer:?}"
            );
            assert_near(track.last().unwrap().position, vec2(10.0, 10.0));
            assert_close(progress, 20.0);
        }
    }

    #[test]
    fn a_path_that_doubles_back_is_no_trap() {
        let path = |along: f32| vec2(10.0 - (along.min(20.0) - 10.0).abs(), 0.0);
        for steerer in steerers() {
            let mut progress = 0.0;
            run(steerer, 10.0, |s| s.follow_path(path, &mut progress, 2.0));
            assert_close(progress, 20.0);
        }
    }

    #[test]
    fn two_agents_pass_head_on_and_crossing() {
        let east = (vec2(-10.0, 0.0), vec2(10.0, 0.0));
        let crossing = (vec2(0.0, -10.0), vec2(0.0, 10.0));
        let west = |y| (vec2(10.0, y), vec2(-10.0, y));
        for steerer in steerers() {
            for trips in [west(0.0), west(0.4), west(-0.4), crossing].map(|trip| [east, trip]) {
                let agents = trips.map(|(from, to)| moving(from.x, from.y, (to - from) / 4.0)).to_vec();
                let (mut swerves, mut swerving) = (0, [false; 2]);
                let agents = run_group(steerer, agents, 8.0, |index, s, others| {
                    let goal = s.arrive(trips[index].1, 0.1);
                    let dodge = s.avoid_units(goal.velocity.unwrap(), others, 1.5);
                    swerves += usize::from(dodge != Wish::NONE && !swerving[index]);
                    swerving[index] = dodge != Wish::NONE;
                    dodge.or(goal)
                });
                for (agent, (_, to)) in agents.iter().zip(trips) {
                    assert!(agent.position.distance(to) < 0.2, "{steerer:?} {trips:?}");
                }
                assert!(swerves <= 3, "they dither: {steerer:?} {trips:?}");
            }
        }
    }

    #[test]
    fn a_wall_is_walked_round() {
        // It runs from (8, -3) to (8, 3), and the body needs half a metre.
        let gap = |point: Vec2| point.distance(vec2(8.0, point.y.clamp(-3.0, 3.0)));
        let is_clear = |from: Vec2, to| (1..=40).all(|at| gap(from.lerp(to, at as f32 / 40.0)) > 0.5);
        for steerer in steerers() {
            let track = run(steerer, 8.0, |s| {
                let goal = s.arrive(vec2(16.0, 0.0), 0.1);
                s.avoid_walls(goal.velocity.unwrap(), 4.0, is_clear).or(goal)
            });
            assert!(track.iter().all(|agent| gap(agent.position) > 0.4), "{steerer:?}");
            assert!(track.last().unwrap().position.distance(vec2(16.0, 0.0)) < 0.2, "{steerer:?}");
        }
    }

    #[test]
    fn a_flock_holds_together_without_overlap() {
        for steerer in steerers() {
            let mut rng = Rng::with_seed(1);
            let agents = Vec::from_iter((0..12).map(|index| {
                let place = Pattern::Box.place(index, 12) * 3.5;
                moving(place.x, place.y, Vec2::from_angle(rng.f32() * 3.0 - 1.5) * 2.0)
            }));
            let flock = run_group(steerer, agents, 20.0, |_, s, others| {
                blend_by_weight([
                    (s.separate(others, 2.5), 3.0),
                    (s.cohere(others, 10.0), 1.0),
                    (s.match_velocity(others, 10.0), 2.0),
                    (s.seek(vec2(1000.0, 0.0)), 2.0),
                ])
            });
            let centre = flock.iter().map(|agent| agent.position).sum::<Vec2>() / 12.0;
            assert!(centre.x > 20.0, "{steerer:?}");
            assert!(flock.iter().all(|agent| agent.position.distance(centre) < 6.0), "{steerer:?}");
        }
    }
}

mod detours {
    use super::*;

    const GOAL: Vec2 = vec2(10.0, 0.0);

    fn open(_: Vec2, _: Vec2) -> bool {
        true
    }

    fn row(x: f32, ys: impl IntoIterator<Item = f32>) -> Vec<Agent> {
        ys.into_iter().map(|y| standing(x, y)).collect()
    }

    /// The corners from the origin to the goal. Checks that no leg touches a unit, and that the way is less than
    /// twice the straight one.
    #[track_caller]
    fn walk(units: &[Agent], is_clear: fn(Vec2, Vec2) -> bool) -> Vec<Vec2> {
        let (mut walker, mut corners, mut length) = (standing(0.0, 0.0), Vec::new(), 0.0);
        while walker.position != GOAL {
            let corner = detour(&walker, GOAL, units, is_clear);
            let next = corner.unwrap_or(GOAL);
            for point in (0..=200).map(|at| walker.position.lerp(next, at as f32 / 200.0)) {
                assert!(
                    units.iter().all(|unit| unit.position.distance(point) > 0.999),
                    "{corners:?} {units:?}"
                );
            }
            length += walker.position.distance(next);
            assert!(length < 2.0 * GOAL.length(), "{corners:?} {units:?}");
            corners.extend(corner);
            walker.position = next;
        }
        corners
    }

    #[test]
    fn one_unit() {
        // The tangents from both ends rise by asin(1.1 / 2.2) = 30°, and cross beside the unit at 2.2 tan 30°.
        assert_near(
            detour(&standing(0.0, 0.0), vec2(4.4, 0.0), &row(2.2, [0.0]), open).unwrap(),
            vec2(2.2, 1.270),
        );
    }

    #[test]
    fn a_row_is_passed_at_its_nearer_end() {
        for (x, side) in [1.05, 5.0, 8.9].into_iter().flat_map(|x| [(x, 1.0), (x, -1.0)]) {
            let corners = walk(&row(x, [-2.4, -1.4, -0.4, 0.6, 1.6].map(|y| y * side)), open);
            assert!(corners.len() <= 2 && corners.iter().all(|corner| corner.y * side > 1.5), "{corners:?}");
        }
    }

    #[test]
    fn a_column_is_passed_on_one_side() {
        let corners = walk(&[3.0, 4.0, 5.0, 6.0, 7.0].map(|x| standing(x, 0.0)), open);
        assert!(corners.len() <= 2 && corners.iter().all(|corner| corner.y > 1.0), "{corners:?}");
    }

    #[test]
    fn a_cluster_and_a_pocket_are_passed() {
        walk(
            &[(5.0, 0.0), (4.0, 0.0), (6.0, 0.0), (5.0, 1.0), (5.0, -1.0)].map(|(x, y)| standing(x, y)),
            open,
        );
        walk(
            &[(1.5, 0.0), (1.0, 1.2), (1.0, -1.2), (-0.3, 1.6), (-0.3, -1.6)].map(|(x, y)| standing(x, y)),
            open,
        );
    }

    #[test]
    fn an_end_against_a_wall_is_no_way_round() {
        let units = row(5.0, [-2.4, -1.4, -0.4, 0.6, 1.6]);
        assert!(walk(&units, |_, to| to.y < 2.0).iter().all(|corner| corner.y < -3.0));
        assert_eq!(detour(&standing(0.0, 0.0), GOAL, &units, |_, to| to.y.abs() < 2.5), None);
    }

    #[test]
    fn a_gap_counts_if_the_body_fits() {
        let row_with_gap = |gap: f32| row(5.0, [-3.0, -2.0, -1.0, 0.0, 1.0 + gap, 2.0 + gap]);
        assert!(walk(&row_with_gap(1.2), open).iter().all(|corner| (0.0..2.0).contains(&corner.y)));
        assert!(walk(&row_with_gap(0.9), open).iter().all(|corner| corner.y.abs() > 3.0));
    }

    #[test]
    fn none_if_the_way_is_free_or_shut() {
        let corner = |units: &[Agent]| detour(&standing(0.0, 0.0), GOAL, units, open);
        assert_eq!(corner(&[standing(5.0, 1.1), standing(0.5, 0.0), standing(9.5, 0.0)]), None);
        for centre in [Vec2::ZERO, GOAL] {
            let ring = (1..=10).map(|index| centre + Pattern::Circle.place(index, 11) * 1.5);
            assert_eq!(corner(&Vec::from_iter(ring.map(|place| standing(place.x, place.y)))), None);
        }
    }

    #[test]
    fn any_five_units_are_passed() {
        let mut rng = Rng::with_seed(2);
        for _ in 0..5000 {
            walk(&[(); 5].map(|()| standing(1.5 + rng.f32() * 7.0, rng.f32() * 6.0 - 3.0)), open);
        }
    }

    #[test]
    fn asking_at_every_step_takes_under_twice_the_free_time() {
        for limits in [KINEMATIC, HEAVY] {
            let steps = |units: &[Agent]| {
                let mut walker = at_origin(limits);
                let arrival = (1..100).find(|_| {
                    let corner = detour(&walker.agent, GOAL, units, open);
                    walker.agent = walker.step(corner.map_or(walker.arrive(GOAL, 0.5), |to| walker.seek(to)));
                    walker.agent.position.distance(GOAL) <= 0.5
                });
                arrival.unwrap()
            };
            assert!(steps(&row(5.0, [-2.0, -1.0, 0.0, 1.0, 2.0])) < 2 * steps(&[]));
        }
    }
}

mod any_input {
    use super::*;

    /// Random values, half of them drawn from the awkward ones.
    struct Dice {
        rng: Rng,
        awkward: &'static [f32],
    }

    impl Dice {
        fn number(&mut self) -> f32 {
            let plain = self.rng.f32() * 20.0 - 10.0;
            if self.rng.bool() { plain } else { *self.rng.choice(self.awkward).unwrap() }
        }

        fn vector(&mut self) -> Vec2 {
            vec2(self.number(), self.number())
        }

        fn agent(&mut self) -> Agent {
            let [orientation, rotation, radius] = [(); 3].map(|()| self.number());
            Agent { position: self.vector(), velocity: self.vector(), orientation, rotation, radius }
        }

        fn steerer(&mut self) -> Steerer {
            let [turn_rate, acceleration, turn_acceleration] =
                [(); 3].map(|()| self.rng.bool().then(|| self.number()));
            let turn_rate = turn_rate.unwrap_or(f32::INFINITY);
            let limits = Limits { speed: self.number(), turn_rate, acceleration, turn_acceleration };
            Steerer { agent: self.agent(), limits, dt: self.number() }
        }

        /// What each behaviour and blend wants. Checks what else they give.
        fn wishes(&mut self, s: &Steerer) -> Vec<Wish> {
            let (point, other, [a, b]) = (self.vector(), self.agent(), [self.number(), self.number()]);
            let others = &[other, self.agent(), s.agent][..self.rng.usize(..=3)];
            let (mut drift, mut progress) = (self.number(), self.number());
            let mut wishes = vec![
                s.seek(point),
                s.flee(point, a),
                s.arrive(point, a),
                s.align(a),
                s.face(point),
                s.pursue(&other, a),
                s.evade(&other, a, b),
                s.wander(&mut drift, a, b),
                s.follow_path(|along| point * along.clamp(0.0, 1.0), &mut progress, a),
                s.separate(others, a),
                s.cohere(others, a),
                s.match_velocity(others, a),
                s.avoid_walls(point, a, |_, _| self.rng.bool()),
                s.avoid_units(point, others, a),
            ];
            wishes.push(blend_by_weight(wishes.iter().map(|&wish| (wish, self.number()))));
            assert!(drift.is_finite() && progress.is_finite());
            assert!(detour(&s.agent, point, others, |_, _| true).is_none_or(Vec2::is_finite));
            wishes
        }
    }

    #[test]
    fn everything_stays_finite() {
        for seed in 0..20_000 {
            let awkward = &[0.0, 0.0, 0.0, 1.0, 1e-42, 1e-20, 1e20, f32::MAX, f32::MIN];
            let mut dice = Dice { rng: Rng::with_seed(seed), awkward };
            let steerer = dice.steerer();
            for wish in dice.wishes(&steerer) {
                let next = steerer.step(wish);
                let vectors = [wish.velocity.unwrap_or_default(), next.position, next.velocity];
                let angles = [wish.rotation.unwrap_or_default(), next.orientation, next.rotation];
                assert!(vectors.iter().all(|vector| vector.is_finite()), "seed {seed}: {next:?}");
                assert!(angles.iter().all(|angle| angle.is_finite()), "seed {seed}: {next:?}");
            }
        }
    }

    #[test]
    fn limits_are_kept() {
        for seed in 0..5000 {
            let mut dice = Dice { rng: Rng::with_seed(seed), awkward: &[0.0, 1.0, 5.0] };
            let mut steerer = Steerer { dt: [0.05, 0.2][seed as usize % 2], ..dice.steerer() };
            (steerer.agent.velocity, steerer.agent.rotation) = (Vec2::ZERO, 0.0);
            let Steerer { limits, dt, .. } = steerer;
            let keeps =
                |value: f32, limit: Option<f32>| limit.is_none_or(|most| value <= most.max(0.0) + 1e-2);
            for wish in dice.wishes(&steerer) {
                let (last, next) = (steerer.agent, steerer.step(wish));
                let [looked, looks] = [last, next].map(|agent| Vec2::from_angle(agent.orientation));
                let turned = looked.perp_dot(looks).atan2(looked.dot(looks)).abs();
                // A walker may shed spin at once, but never gain it so.
                let spin_gained = next.rotation.abs() - last.rotation.abs();
                assert!(keeps(next.velocity.length(), Some(limits.speed)), "seed {seed}");
                assert!(
                    keeps(next.velocity.distance(last.velocity) / dt, limits.acceleration),
                    "seed {seed}"
                );
                assert!(keeps(turned / dt, Some(limits.turn_rate)), "seed {seed}");
                assert!(keeps(spin_gained / dt, limits.turn_acceleration), "seed {seed}");
                assert_near(next.velocity, looks * next.velocity.length());
                steerer.agent = next;
            }
        }
    }
}
