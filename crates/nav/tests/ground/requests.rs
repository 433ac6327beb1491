//! Paths found in turn, under a budget.

use crate::oracle::Scene;
use crate::{WALKER, at, drawn};
use madang_nav::path::{Path, Planner};
use madang_nav::{Cell, Grid};
use madang_rules::Point;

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
    assert!(planner.work(budget, |ticket, path| delivered.push((ticket, path))) <= budget);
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
fn a_path_suits_the_doors_as_they_are_when_it_comes() {
    for seed in 0..150 {
        let mut scene = Scene::new(seed);
        let (orders, body) = (order(&mut scene), scene.body);
        while scene.planner.waiting() > 0 {
            if scene.random.u8(..20) == 0 {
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
