//! Paths found at once.

use crate::oracle::{Scene, between};
use crate::{FLIER, WALKER, at, drawn};
use madang_nav::path::{Path, Planner};
use madang_nav::{Cell, Doors, Grid};
use madang_rules::{Body, Length, Point};

#[test]
fn exact_paths_are_shortest_and_smoothed_ones_no_longer() {
    for seed in 0..400 {
        let mut scene = Scene::new(seed);
        let (Some(goal), body) = (scene.spot(), scene.body) else { continue };
        scene.planner.prepare(body);
        scene.shuffle_doors();
        let Some(other_goal) = scene.spot() else { continue };
        for goal in [goal, other_goal] {
            let distances = if scene.can_stand(goal) { scene.distances(goal) } else { Default::default() };
            // With one goal, all but the first of these go on from the same flow field.
            for start in (0..12).filter_map(|_| scene.spot()).collect::<Vec<_>>() {
                let (exact, path) =
                    (scene.planner.find_exact(body, start, goal), scene.planner.find(body, start, goal));
                let (end, metres) = scene.walk(start, &path);
                let reaches = distances.contains_key(&start);
                assert_eq!([exact.is_some(), path.reaches, end == goal], [reaches; 3], "seed {seed}");
                let Some(exact) = exact else { continue };
                assert!((exact.metres() - distances[&start]).abs() < 1e-9, "seed {seed}");
                assert!(metres < exact.metres() + 1e-9, "seed {seed}");
                assert!((step_along(&scene, &exact.points) - exact.metres()).abs() < 1e-9, "seed {seed}");
                assert_eq!([exact.points.first(), exact.points.last()], [Some(&start), Some(&goal)]);
            }
        }
    }
}

/// Takes an exact path one legal step at a time, and returns its length.
fn step_along(scene: &Scene, points: &[Point]) -> f64 {
    let (mut here, mut metres) = (points[0], 0.0);
    for &corner in points {
        let [x, z] = [corner.x - here.x, corner.z - here.z].map(|way| Length::metres(way.0.signum()));
        while here != corner {
            let next = here + Point { x, z };
            assert!(scene.can_step(here, next));
            (metres, here) = (metres + between(here, next), next);
        }
    }
    metres
}

#[test]
fn a_path_between_any_points_is_walked_to_the_nearest_reachable_one() {
    for seed in 0..400 {
        let mut scene = Scene::new(seed);
        for _ in 0..40 {
            let (from, to, body) = (scene.anywhere(), scene.anywhere(), scene.body);
            let (path, nearest) =
                (scene.planner.find(body, from, to), scene.planner.nearest_reachable(body, from, to));
            assert_eq!(path.points.last().unwrap_or(&from), &nearest, "seed {seed}");
            assert_eq!(path.reaches, nearest == to && scene.can_stand(to), "seed {seed}");
            assert!(path.points.is_empty() || scene.can_stand(nearest), "seed {seed}");
            if scene.grid.fits(from, body) {
                scene.walk(from, &path);
            }
        }
    }
}

#[test]
fn nothing_reachable_is_nearer_than_the_nearest_point() {
    for seed in 0..200 {
        let mut scene = Scene::new(seed);
        scene.planner.prepare(scene.body);
        scene.shuffle_doors();
        let Some(from) = scene.spot() else { continue };
        let (spots, body) = (scene.distances(from), scene.body);
        let slack = Length((512 - body.radius.0).rem_euclid(512));
        for _ in 0..20 {
            let to = scene.anywhere();
            let lean = |spot: Point| {
                let (x, z) = (to.x - spot.x, to.z - spot.z);
                spot + Point { x: x.clamp(-slack, slack), z: z.clamp(-slack, slack) }
            };
            let best = spots.keys().map(|&spot| lean(spot).distance_squared(to)).min().unwrap();
            assert!(
                scene.planner.nearest_reachable(body, from, to).distance_squared(to) <= best,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_line_is_clear_if_the_body_can_stand_all_along_it() {
    for seed in 0..200 {
        let mut scene = Scene::new(seed);
        for _ in 0..60 {
            let from = scene.anywhere();
            let [x, z] = [(); 2].map(|()| scene.random.i32(-24..=24));
            if !scene.can_stand(from) {
                continue;
            }
            // Fine enough to land between any two moments at which the body's sides cross a border.
            let along = |part: i32| from + Point { x: Length(x * part), z: Length(z * part) };
            let is_clear = scene.planner.is_clear(scene.body, from, along(256));
            let stands = (0..=256).all(|part| scene.can_stand(along(part)));
            scene.body.radius.0 += 24;
            let stands_with_room = (0..=256).all(|part| scene.can_stand(along(part)));
            scene.body.radius.0 -= 24;
            assert!(stands_with_room <= is_clear && is_clear <= stands, "seed {seed}");
        }
    }
}

#[test]
fn a_small_body_goes_right_into_a_corner_and_a_large_one_round_a_gap() {
    let mut planner = Planner::new(&drawn(&["00#00", "00000", "00#00", "00000", "00000"]));
    assert_eq!(planner.nearest_reachable(WALKER, at(0.5, 0.5), at(9.0, -9.0)), at(4.75, 0.25));
    assert_eq!(planner.find(WALKER, at(1.0, 1.5), at(4.0, 1.5)).points, [at(4.0, 1.5)]);
    let large = planner.find(Body::walking(Length(600)), at(1.0, 1.5), at(4.0, 1.5));
    assert_eq!(large.points, [at(1.0, 4.0), at(4.0, 4.0), at(4.0, 1.5)]);
}

#[test]
fn a_closed_door_stops_all_but_a_body_that_is_in_it() {
    let mut planner = Planner::new(&drawn(&["00DDD00"]));
    let (west, east) = (at(0.5, 0.5), at(6.5, 0.5));
    assert_eq!(planner.find(WALKER, west, east), Path { points: vec![at(1.75, 0.5)], reaches: false });
    for (from, to) in [1.9, 2.5, 4.5].into_iter().flat_map(|x| [(at(x, 0.5), west), (at(x, 0.5), east)]) {
        assert_eq!(planner.find(WALKER, from, to), Path { points: vec![to], reaches: true });
    }
    assert!(planner.set_doors(&Doors::OPEN) && !planner.set_doors(&Doors::OPEN));
    assert!(planner.is_clear(WALKER, west, east) && planner.find(WALKER, west, east).reaches);
}

#[test]
fn a_body_in_a_wall_leaves_it_and_a_flier_goes_straight() {
    let mut planner = Planner::new(&drawn(&["0###0"]));
    assert_eq!(planner.find(WALKER, at(3.0, 0.5), at(0.5, 0.5)).points.last(), Some(&at(4.25, 0.5)));
    let flight = planner.find(FLIER, at(0.5, 0.5), at(9.0, 0.5));
    assert_eq!(flight, Path { points: vec![at(4.75, 0.5)], reaches: false });
    assert!(planner.is_clear(FLIER, at(0.5, 0.5), at(4.5, 0.5)));
}

#[test]
fn no_point_or_size_is_too_extreme() {
    let mut planner = Planner::new(&drawn(&["0#0", "0D4", "000"]));
    let lengths = [i32::MIN, -1, 0, 1536, i32::MAX].map(Length);
    let points = lengths.map(|x| lengths.map(|z| Point { x, z }));
    for body in lengths.into_iter().flat_map(|radius| [Body::walking(radius), Body { radius, ..FLIER }]) {
        for (&from, &to) in points
            .as_flattened()
            .iter()
            .flat_map(|from| points.as_flattened().iter().map(move |to| (from, to)))
        {
            let path = planner.find(body, from, to);
            assert_eq!(path.points.last().unwrap_or(&from), &planner.nearest_reachable(body, from, to));
            assert!(
                !planner.is_clear(body, from, to)
                    || body != WALKER
                    || planner.find_exact(body, from, to).is_some()
            );
        }
    }
}

#[test]
fn a_path_of_half_a_million_metres_is_exact() {
    let (width, height) = (4096, 257);
    let mut grid = Grid::open(width as u32, height as u32).unwrap();
    for z in (1..height).step_by(2) {
        (0..width - 1).for_each(|x| grid.block(Cell { x: x + z / 2 % 2, z }));
    }
    let path = Planner::new(&grid).find_exact(WALKER, at(0.5, 0.5), at(4095.5, 256.5)).unwrap();
    assert_eq!((path.straight_steps, path.diagonal_steps), (129 * 4095 + 256, 0));
}
