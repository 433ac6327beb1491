//! Following waypoints.

use madang_content::Game;
use madang_nav::{Cell, Doors, Grid, Places};
use madang_rules::{Body, Heading, Length, Point, UnitKind};
use madang_sim::{Motion, Stage, Way};

const KIND: UnitKind = UnitKind(0);

fn stage(grid: Grid) -> Stage {
    let game = Game::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/crowd").as_ref()).unwrap();
    Stage::new(game.rules().clone(), grid, Default::default()).unwrap()
}

fn at(x: f64, z: f64) -> Point {
    Point::from_metres(x, z)
}

/// Its motion at the start and after each tick, until it stands.
fn follow(stage: &Stage, position: Point, speed: Length, way: Way) -> Vec<Motion> {
    let start = Motion { position, speed, heading: Heading::WEST, walking: !way.is_empty(), rush: None, way };
    let next = |&motion: &Motion| {
        let mut next = motion;
        next.advance(KIND, stage, &Doors::OPEN);
        motion.walking.then_some(next)
    };
    std::iter::successors(Some(start), next).collect()
}

#[test]
fn it_keeps_its_speed_through_corners_and_stops_exactly_on_the_last_point() {
    let way = Way::new([at(3.125, 2.0), at(3.125, 2.0625), at(3.125, 3.0), at(5.0, 3.0)]);
    let steps = follow(&stage(Grid::open(9, 9).unwrap()), at(2.0, 2.0), Length(256), way);
    assert_eq!(
        (steps[4].heading, steps[5].heading, steps[5].position),
        (Heading::EAST, Heading::SOUTH, at(3.125, 2.125))
    );
    assert_eq!((steps.len() - 1, steps[16].position, steps[16].way), (16, at(5.0, 3.0), Way::NONE));
}

#[test]
fn no_way_gains_speed_enters_a_wall_or_goes_on_for_ever() {
    let (mut grid, mut draws) = (Grid::open(12, 12).unwrap(), 0u64..);
    let mut draw = || xxhash_rust::xxh3::xxh3_64(&draws.next().unwrap().to_le_bytes());
    (0..20).for_each(|_| grid.block(Cell { x: (draw() % 12) as i32, z: (draw() % 12) as i32 }));
    let stage = stage(grid);
    let places = Places::new(stage.grid(), stage.rules().body(KIND)).unwrap();
    for _ in 0..3000 {
        let (start, speed) =
            (places.pick(stage.grid(), draw()), Length(1 + (draw() % (8 << (draw() % 10))) as i32));
        let reach = 4 << (draw() % 14);
        let mut offset = || Length((draw() % (2 * reach)) as i32 - reach as i32);
        let way = Way::new([(); 4].map(|()| start + Point { x: offset(), z: offset() }));
        for pair in follow(&stage, start, speed, way).windows(2) {
            assert!(pair[0].position.distance_squared(pair[1].position) <= speed.squared(), "{pair:?}");
            assert!(stage.admits_motion(KIND, &pair[1]));
        }
    }
}

#[test]
fn on_open_ground_even_the_slowest_arrives() {
    let (stage, goal) = (stage(Grid::open(9, 9).unwrap()), at(3.0, 2.5));
    for speed in [1, 2, 3, 100, 5000].map(Length) {
        assert_eq!(follow(&stage, at(2.01, 2.02), speed, Way::new([goal])).last().unwrap().position, goal);
    }
}

#[test]
fn a_body_as_wide_as_its_corridor_finds_its_way_in_and_out() {
    let mut grid = Grid::open(9, 9).unwrap();
    (0..9).filter(|&z| z != 4).for_each(|z| (3..6).for_each(|x| grid.block(Cell { x, z })));
    let (body, stride) = (Body::walking(Length(512)), Length(256));
    for (mut here, goal) in
        [(at(1.0, 4.49), at(8.0, 4.5)), (at(1.0, 1.0), at(8.0, 4.5)), (at(4.0, 4.5), at(8.0, 7.0))]
    {
        while here != goal {
            let next = grid.approach(here, body, goal, stride, &Doors::OPEN);
            assert!(next.spare == Length(0) || next.to == goal, "it lost speed at {here:?}");
            here = next.to;
        }
    }
}

#[test]
fn a_point_that_rounding_put_in_a_wall_is_passed_and_one_behind_a_wall_ends_the_way() {
    let mut grid = Grid::open(9, 9).unwrap();
    (0..9).for_each(|z| grid.block(Cell { x: 5, z }));
    let stage = stage(grid);
    let flush = Length::metres(5) - stage.rules().body(KIND).radius;
    let near = Point { x: flush + Way::GRAIN, z: Length::metres(3) };
    let end =
        |first| follow(&stage, at(2.0, 2.0), Length(256), Way::new([first, at(1.0, 7.0)])).pop().unwrap();
    assert_eq!(end(near).position, at(1.0, 7.0));
    assert_eq!(end(at(7.0, 3.0)).position, Point { x: flush, ..near });
}
