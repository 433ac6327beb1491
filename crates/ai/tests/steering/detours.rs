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
            assert!(units.iter().all(|unit| unit.position.distance(point) > 0.999), "{corners:?} {units:?}");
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
    walk(&[(5.0, 0.0), (4.0, 0.0), (6.0, 0.0), (5.0, 1.0), (5.0, -1.0)].map(|(x, y)| standing(x, y)), open);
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
        let ring = (1..=10).map(|index| centre + place_in(Pattern::Circle, index, 11) * 1.5);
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
