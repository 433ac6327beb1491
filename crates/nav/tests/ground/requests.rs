//! Paths found in turn, under a budget.

use crate::oracle::Scene;
use crate::{WALKER, at, drawn};
use madang_nav::path::{Path, Planner};
use madang_nav::{Cell, Grid};
use madang_rules::{Body, Length, Point};

/// Queues a crowd's orders, of which many share a goal.
fn order(scene: &mut Scene) -> Vec<(Point, Point)> {
    let goals: Vec<_> = (0..6).map(|_| scene.anywhere()).collect();
    let orders: Vec<_> =
        (0..60).filter_map(|_| Some((scene.spot()?, *scene.random.choice(&goals)?))).collect();
    for (&(from, to), ticket) in orders.iter().zip(0..) {
        scene.planner.request(ticket, scene.body, from, to);
    }
    orders
}

fn tick(planner: &mut Planner, budget: u32) -> Vec<(u32, Path)> {
    let mut delivered = Vec::new();
    let spent = planner.work(budget, |ticket, path| delivered.push((ticket, path)));
    assert!(spent <= budget, "spent {spent} of {budget}");
    delivered
}

#[test]
fn the_budget_changes_when_paths_come_and_nothing_else() {
    for seed in 0..60 {
        let [slow, medium, fast] = [Planner::BUDGET_MIN, Planner::BUDGET_MIN + 777, u32::MAX].map(|budget| {
            let (mut scene, mut delivered) = (Scene::new(seed), Vec::new());
            let orders = order(&mut scene);
            while scene.planner.waiting() > 0 {
                delivered.extend(tick(&mut scene.planner, budget));
                let (from, to) = (scene.anywhere(), scene.anywhere());
                scene.planner.find(scene.body, from, to);
            }
            assert!(delivered.iter().map(|&(ticket, _)| ticket).eq(0..orders.len() as u32), "seed {seed}");
            delivered
        });
        assert!(slow == fast && medium == fast, "seed {seed}");
    }
}

#[test]
fn a_path_suits_the_doors_after_one_change_during_its_search() {
    for seed in 0..150 {
        let mut scene = Scene::new(seed);
        let (orders, body) = (order(&mut scene), scene.body);
        let mut waiting_at_change = 0;
        while scene.planner.waiting() > 0 {
            if scene.random.u8(..20) == 0 && scene.planner.waiting() != waiting_at_change {
                waiting_at_change = scene.planner.waiting();
                scene.shuffle_doors();
            }
            for (ticket, path) in tick(&mut scene.planner, Planner::BUDGET_MIN + 100) {
                let (from, to) = orders[ticket as usize];
                if scene.can_stand(from) {
                    let (end, metres) = scene.walk(from, &path);
                    assert_eq!(end, scene.planner.nearest_reachable(body, from, to), "seed {seed}");
                    // The end lies up to half a cell's diagonal from that of the exact path.
                    assert!(
                        metres < scene.planner.find_exact(body, from, end).unwrap().metres() + 0.71,
                        "seed {seed}"
                    );
                }
            }
        }
    }
}

#[test]
fn doors_that_change_on_every_tick_hold_up_no_search() {
    for seed in 0..60 {
        let (mut scene, mut judge) = (Scene::new(seed), Scene::new(seed));
        let (orders, body) = (order(&mut scene), scene.body);
        // The doors of each tick since the last path came, that tick included.
        let mut history = Vec::new();
        while scene.planner.waiting() > 0 {
            assert!(history.len() < 10_000, "seed {seed}");
            scene.shuffle_doors();
            history.push(scene.doors.clone());
            for (ticket, path) in tick(&mut scene.planner, Planner::BUDGET_MIN + 100) {
                let (from, to) = orders[ticket as usize];
                let suits = |doors| {
                    judge.planner.set_doors(doors);
                    judge.planner.nearest_reachable(body, from, to) == *path.points.last().unwrap_or(&from)
                        && is_clear(&mut judge.planner, body, from, &path)
                };
                assert!(history.iter().any(suits), "seed {seed}");
                history = vec![scene.doors.clone()];
            }
            // Calls that are not queued see the doors as they are now.
            let (from, to) = (scene.anywhere(), scene.anywhere());
            judge.planner.set_doors(&scene.doors);
            assert_eq!(
                scene.planner.nearest_reachable(body, from, to),
                judge.planner.nearest_reachable(body, from, to),
                "seed {seed}"
            );
        }
    }
}

fn is_clear(planner: &mut Planner, body: Body, mut from: Point, path: &Path) -> bool {
    path.points.iter().all(|&to| planner.is_clear(body, std::mem::replace(&mut from, to), to))
}

#[test]
fn a_group_with_one_goal_shares_the_work() {
    let (mut grid, mut random) = (Grid::open(120, 120).unwrap(), fastrand::Rng::with_seed(1));
    (0..1500).for_each(|_| grid.block(Cell { x: random.i32(1..119), z: random.i32(1..119) }));
    let mut planner = Planner::new(&grid);
    let [apart, together] = [1.0, 0.0].map(|spread| {
        for unit in 0..50 {
            let row = f64::from(unit);
            planner.request(unit, WALKER, at(0.5, row + 0.5), at(119.5, 119.5 - row * spread));
        }
        planner.work(u32::MAX, |_, path| assert!(path.reaches))
    });
    assert!(together < apart * 3 / 4, "{together} and {apart}");
}

#[test]
fn a_search_under_way_can_be_replaced_or_cancelled() {
    let grid = drawn(&["0#000", "0#0#0", "000#0"]);
    let (from, far, near) = (at(0.5, 0.5), at(4.5, 2.5), at(2.5, 0.5));
    for steps in 0..8 {
        let mut planner = Planner::new(&grid);
        (0..3).for_each(|ticket| planner.request(ticket, WALKER, from, far));
        (0..steps).for_each(|_| assert_eq!(tick(&mut planner, Planner::BUDGET_MIN), []));
        planner.request(0, WALKER, from, near);
        [1, 9].into_iter().for_each(|ticket| planner.cancel(ticket));
        assert_eq!(planner.work(Planner::BUDGET_MIN - 1, |_, _| unreachable!()), 0);
        let expected = [(0, planner.find(WALKER, from, near)), (2, planner.find(WALKER, from, far))];
        assert_eq!(tick(&mut planner, Planner::BUDGET), expected);
    }
}

fn walled(width: i32, height: i32, mut is_wall: impl FnMut(i32, i32) -> bool) -> Grid {
    let mut grid = Grid::open(width as u32, height as u32).unwrap();
    let cells = (0..height).flat_map(|z| (0..width).map(move |x| Cell { x, z }));
    cells.filter(|cell| is_wall(cell.x, cell.z)).for_each(|cell| grid.block(cell));
    grid
}

/// The least budget allows one step a tick, so no step can hide behind a cheap one.
#[track_caller]
fn assert_keeps_to_the_least_budget(grid: &Grid, body: Body, from: Point, to: Point) {
    let mut planner = Planner::new(grid);
    planner.request(0, body, from, to);
    let delivered = (0..5_000_000).find_map(|_| tick(&mut planner, Planner::BUDGET_MIN).pop());
    assert_eq!(delivered, Some((0, planner.find(body, from, to))));
}

#[test]
fn open_ground_is_scanned_within_the_budget() {
    for (width, height) in [(1024, 1024), (4096, 600)] {
        let grid = walled(width, height, |x, z| x == width - 9 && z > 3);
        let to = at(f64::from(width) - 0.5, f64::from(height) - 0.5);
        for body in [WALKER, Body::walking(Length::metres(32))] {
            assert_keeps_to_the_least_budget(&grid, body, at(40.5, 300.5), to);
        }
    }
}

#[test]
fn the_longest_line_is_tried_within_the_budget() {
    let grid = walled(3, 4096, |x, z| x == 1 && z % 8 == 0);
    assert_keeps_to_the_least_budget(&grid, WALKER, at(0.5, 0.5), at(2.5, 4095.5));
    let grid = walled(4, 4096, |x, z| (x, z % 8) == (2, 0) || (x, z % 8) == (0, 7));
    assert_keeps_to_the_least_budget(&grid, WALKER, at(1.5, 0.5), at(1.5, 4095.5));
}

#[test]
fn the_nearest_point_among_many_islands_is_found_within_the_budget() {
    let grid = walled(4096, 64, |x, z| x > 0 && z > 0 && (x + z) % 2 == 0);
    assert_keeps_to_the_least_budget(&grid, WALKER, at(0.5, 0.5), at(2000.5, 9000.0));
    let grid = walled(8, 4096, |_, z| z > 0);
    assert_keeps_to_the_least_budget(&grid, WALKER, at(0.5, 4000.5), at(7.5, 0.5));
}

#[test]
fn a_large_door_is_left_within_the_budget() {
    let mut grid = walled(3000, 3, |x, z| x == 2995 && z > 0);
    grid.add_door(&Vec::from_iter((0..3).flat_map(|z| (0..2990).map(move |x| Cell { x, z }))), true).unwrap();
    assert_keeps_to_the_least_budget(&grid, WALKER, at(0.5, 2.5), at(2999.5, 2.5));
}

#[test]
fn a_path_of_many_turns_is_laid_within_the_budget() {
    // Sixteen zigzags, joined at their south and north ends by turns.
    let grid = walled(63, 4095, |x, z| match x % 4 {
        3 => z != [4094, 0][x as usize / 4 % 2],
        x => z % 2 == 1 && x != z % 4 - 1,
    });
    assert_keeps_to_the_least_budget(&grid, WALKER, at(1.5, 0.5), at(61.5, 0.5));
}

#[test]
fn a_corner_with_very_many_edges_is_settled_within_the_budget() {
    // The end of the wall has an edge to each spot along the door.
    let mut grid = walled(1500, 1500, |x, z| x == 5 && z < 6);
    grid.add_door(&Vec::from_iter((0..1500).map(|x| Cell { x, z: 1499 - x })), false).unwrap();
    let (near, far) = (at(4.5, 0.5), at(1400.5, 1400.5));
    assert_keeps_to_the_least_budget(&grid, WALKER, far, near);
    assert_keeps_to_the_least_budget(&grid, WALKER, near, far);
}

#[test]
fn a_search_that_is_dropped_at_any_step_leaves_a_sound_flow_field() {
    for seed in 0..40 {
        let mut scene = Scene::new(seed);
        let (Some(goal), body) = (scene.spot(), scene.body) else { continue };
        for steps in 0..80 {
            let (Some(dropped), Some(from)) = (scene.spot(), scene.spot()) else { continue };
            scene.planner.request(0, body, dropped, goal);
            (0..steps).for_each(|_| _ = tick(&mut scene.planner, Planner::BUDGET_MIN));
            scene.planner.request(0, body, from, goal);
            let (_, path) = tick(&mut scene.planner, u32::MAX).remove(0);
            let (end, metres) = scene.walk(from, &path);
            assert!(
                metres < scene.planner.find_exact(body, from, end).unwrap().metres() + 0.71,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_unit_that_asks_on_every_tick_holds_up_no_other() {
    let mut planner = Planner::new(&drawn(&["0#000", "0#0#0", "000#0"]));
    let (from, to) = (at(0.5, 0.5), at(4.5, 2.5));
    (0..2).for_each(|ticket| planner.request(ticket, WALKER, from, to));
    let delivered = (0..1000).find_map(|_| {
        planner.request(0, WALKER, from, to);
        tick(&mut planner, Planner::BUDGET_MIN).pop()
    });
    assert_eq!(delivered, Some((1, planner.find(WALKER, from, to))));
}
