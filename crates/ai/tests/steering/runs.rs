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
        assert!(track.iter().all(|agent| (0.0..angle + 1e-4).contains(&agent.orientation)), "{steerer:?}");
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
        assert!(track.iter().all(|agent| agent.position.x < 11.0 && agent.position.y < 10.01), "{steerer:?}");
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
            let place = place_in(Pattern::Box, index, 12) * 3.5;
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
