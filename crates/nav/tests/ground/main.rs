//! Walking, flying, looking and finding paths over walls, cliffs and doors.

mod oracle;
mod paths;
mod requests;

use fastrand::Rng;
use madang_nav::{Area, Cell, Curve, DoorId, Doors, Grid, Landmarks, Places, Region, Route};
use madang_rules::{Body, Heading, Length, Movement, Point};

const WALKER: Body = Body::walking(Length(256));
const FLIER: Body = Body { movement: Movement::Fly, ..WALKER };

fn at(x: f64, z: f64) -> Point {
    Point::from_metres(x, z)
}

/// `#` is a wall, `D` the one closed door, and a digit the height in half metres.
fn drawn(rows: &[&str]) -> Grid {
    let (mut grid, mut door) = (Grid::open(rows[0].len() as u32, rows.len() as u32).unwrap(), Vec::new());
    for (row, z) in rows.iter().zip(0..) {
        for (letter, x) in row.bytes().zip(0..) {
            match letter {
                b'#' => grid.block(Cell { x, z }),
                b'D' => door.push(Cell { x, z }),
                digit => grid.set_height(Cell { x, z }, Length(i32::from(digit - b'0') * 512)),
            }
        }
    }
    if !door.is_empty() {
        grid.add_door(&door, true).unwrap();
    }
    grid
}

fn rough(random: &mut Rng) -> Grid {
    let mut grid = Grid::open(30, 20).unwrap();
    for index in 0..90 {
        let cell = Cell { x: random.i32(0..30), z: random.i32(0..20) };
        match index % 6 {
            0 => grid.block(cell),
            1 if grid.door_at(cell).is_none() => _ = grid.add_door(&[cell], random.bool()).unwrap(),
            _ => grid.set_height(cell, Length(random.i32(-700..700))),
        }
    }
    grid
}

/// Often on a border or a corner of cells, where the mistakes are.
fn somewhere(random: &mut Rng) -> Point {
    let grain = if random.bool() { 512 } else { 1 };
    let [x, z] = [30, 20].map(|side| Length(random.i32(0..side * 1024) / grain * grain));
    Point { x, z }
}

#[test]
fn a_step_is_walked_and_a_cliff_stops_both_ways() {
    let grid = drawn(&["01244"]);
    let walk = |from, step| grid.slide(at(from, 0.5), WALKER, at(step, 0.0), &Doors::OPEN).to;
    assert_eq!((walk(0.5, 4.0), walk(4.5, -4.0)), (at(2.75, 0.5), at(3.25, 0.5)));
    assert!(grid.fits(at(2.0, 0.5), WALKER) && !grid.fits(at(3.0, 0.5), WALKER));
}

#[test]
fn a_body_does_not_walk_onto_a_cliff_that_runs_its_way() {
    let grid = drawn(&["12", "10"]);
    assert_eq!(grid.slide(at(0.5, 1.0), WALKER, at(1.0, 0.0), &Doors::OPEN).to, at(0.75, 1.0));
}

#[test]
fn only_the_edge_stops_a_flier() {
    let grid = drawn(&["0#9D0"]);
    assert_eq!(grid.slide(at(0.5, 0.5), FLIER, at(9.0, -9.0), grid.doors_at_start()).to, at(4.75, 0.25));
    assert!(grid.fits(at(2.0, 0.5), FLIER) && !grid.fits(at(4.9, 0.5), FLIER));
}

#[test]
fn a_closed_door_keeps_bodies_out_but_not_in() {
    let grid = drawn(&["0DD0"]);
    let (open, closed): (&'static Doors, _) = (&Doors::OPEN, grid.doors_at_start());
    let walk = |from, doors| grid.slide(at(from, 0.5), WALKER, at(9.0, 0.0), doors).to.as_metres()[0];
    assert_eq!([walk(0.5, closed), walk(0.5, open), walk(1.5, closed)], [0.75, 3.75, 3.75]);
    assert_eq!([closed, open].map(|doors| grid.sees(at(0.5, 0.5), at(3.5, 0.5), doors)), [false, true]);
    assert_eq!(grid.door_centre(DoorId(0)), at(2.0, 0.5));

    let mut doors = closed.clone();
    doors.set_closed(DoorId(0), false);
    doors.set_closed(DoorId(u16::MAX), true);
    assert_eq!(doors, Doors::default());
}

#[test]
fn high_ground_sees_low_ground_and_is_not_seen_from_it() {
    let grid = drawn(&["0120"]);
    let sees = |from, to| grid.sees(at(from, 0.5), at(to, 0.5), &Doors::OPEN);
    assert!(sees(2.5, 0.5) && sees(0.5, 1.5) && sees(1.5, 3.5));
    assert!(!sees(0.5, 2.5) && !sees(0.5, 3.5) && !sees(-0.5, 0.5) && !sees(2.5, 4.0));
}

#[test]
fn sight_grazes_one_corner_but_does_not_slip_between_two() {
    let sees = |rows: [&str; 2], from, to| drawn(&rows).sees(from, to, &Doors::OPEN);
    assert!(sees(["0#", "00"], at(0.5, 0.5), at(1.5, 1.5)) && sees(["#0", "00"], at(1.5, 0.5), at(0.5, 1.5)));
    assert!(
        !sees(["0#", "#0"], at(0.5, 0.5), at(1.5, 1.5)) && !sees(["#0", "0#"], at(1.5, 0.5), at(0.5, 1.5))
    );
}

#[test]
fn no_walk_ends_in_a_wall_across_a_cliff_or_in_a_closed_door() {
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let grid = rough(&mut random);
        let movement = if seed % 4 == 0 { Movement::Fly } else { Movement::Walk };
        let (body, doors) = (Body { radius: Length(random.i32(51..1500)), movement }, grid.doors_at_start());
        let start = Places::new(&grid, body).unwrap().pick(&grid, random.u64(..));
        assert!(grid.fits(start, body), "seed {seed}");
        let mut at = grid.nearest_place(start, body, Length::metres(50), doors).unwrap();
        for _ in 0..300 {
            at = grid.slide(at, body, Heading(random.u8(..)).step(Length(random.i32(0..5000))), doors).to;
            assert_eq!(grid.nearest_place(at, body, Length(0), doors), Some(at), "seed {seed}");
        }
    }
}

#[test]
fn a_ray_ends_on_its_line_just_before_the_first_block() {
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let grid = rough(&mut random);
        let doors = grid.doors_at_start();
        let blocks = |cell| {
            !grid.is_open(cell)
                || grid.height_at(cell) > grid.step()
                || grid.door_at(cell).is_some_and(|door| doors.is_closed(door))
        };
        let near = |[x, z]: [f32; 2]| {
            [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(dx, dz)| {
                blocks(Cell { x: (x + dx * 0.003).floor() as i32, z: (z + dz * 0.003).floor() as i32 })
            })
        };
        for _ in 0..100 {
            let (from, to) = (somewhere(&mut random), somewhere(&mut random));
            if blocks(Cell::containing(from)) {
                continue;
            }
            let hit = grid.ray(from, to, Length(0), doors);
            let ([x, z], [to_x, to_z]) = (from.as_metres(), to.as_metres());
            let end = hit.unwrap_or(to);
            let part = (from.distance_squared(end) as f32 / from.distance_squared(to).max(1) as f32).sqrt();
            let along = |part: f32| [x + (to_x - x) * part, z + (to_z - z) * part];
            let story = format!("seed {seed}: {from:?} to {to:?}");
            assert!(end.distance_squared(at(along(part)[0].into(), along(part)[1].into())) < 16, "{story}");
            assert!(
                (0..100).all(|index| near(along(part * index as f32 / 100.0)).contains(&false)),
                "{story}"
            );
            assert!(!blocks(Cell::containing(end)), "{story}");
            assert!(hit.is_none_or(|hit| near(hit.as_metres()).contains(&true)), "{story}");
            if !blocks(Cell::containing(to)) {
                assert_eq!(grid.ray(to, from, Length(0), doors).is_some(), hit.is_some(), "{story}");
            }
        }
    }
}

#[test]
fn the_nearest_place_is_as_near_as_a_full_search_finds() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let (grid, body) = (rough(&mut random), Body::walking(Length(random.i32(51..2000))));
        let (around, within) = (somewhere(&mut random) + at(-6.0, 4.0), Length(random.i32(0..8000)));
        let centres = (0..600).map(|index| Cell { x: index % 30, z: index / 30 }.centre());
        let places = centres.chain([around]).filter(|&place| grid.fits(place, body));
        let least = places.map(|place| place.distance_squared(around)).min();
        let found = grid.nearest_place(around, body, within, &Doors::OPEN);
        let expected = least.filter(|&least| least <= within.squared());
        assert_eq!(found.map(|place| place.distance_squared(around)), expected, "seed {seed}");
    }
}

#[test]
fn a_damaged_grid_is_refused_or_takes_any_question() {
    let mut random = Rng::with_seed(1);
    let grid = drawn(&["01#D", "930D"]);
    let bytes = postcard::to_stdvec(&grid).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(grid));
    for _ in 0..20_000 {
        let mut bytes = bytes.clone();
        let index = random.usize(..bytes.len());
        bytes[index] = random.u8(..) >> random.u8(..8);
        let Ok(grid) = postcard::from_bytes::<Grid>(&bytes) else { continue };
        let [x, z, to_x, to_z, radius, level] =
            [(); 6].map(|()| Length(random.choice([i32::MIN, -1, 0, 500, 1500, i32::MAX]).unwrap()));
        let (from, to, doors) = (Point { x, z }, Point { x: to_x, z: to_z }, grid.doors_at_start());
        let body = Body { radius, ..random.choice([WALKER, FLIER]).unwrap() };
        assert!(grid.fits(grid.slide(from, body, to, doors).to, body) || !grid.fits(from, body));
        assert!(grid.ray(from, to, level, doors).is_none_or(|end| grid.contains(end)));
        assert!(grid.nearest_place(from, body, level, doors).is_none_or(|place| grid.fits(place, body)));
    }
}

#[test]
fn a_picked_point_is_inside_even_a_sliver() {
    let mut random = Rng::with_seed(1);
    let sliver = Area::Polygon(vec![at(0.0, 0.0), at(900.0, 900.0), at(900.0, 900.01)]);
    let shapes = (0..500).flat_map(|_| {
        let [a, b, c, d] = [(); 4].map(|()| somewhere(&mut random));
        let ellipse = Area::Ellipse { centre: a, half_axes: [b, c] };
        [Area::Point(a), Area::Rectangle { min: a, max: a + b }, ellipse, Area::Polygon(vec![a, b, c, d])]
    });
    assert!(sliver.is_valid());
    for (area, bits) in shapes.chain([sliver]).filter(Area::is_valid).zip(0..) {
        assert!(area.contains(area.pick(bits)), "{area:?}");
        assert!(!area.contains(Point { x: Length(i32::MIN), z: Length(i32::MAX) }));
    }
}

#[test]
fn landmarks_that_do_not_suit_the_grid_fail_the_check() {
    let grid = drawn(&["00D"]);
    let sound = Landmarks { door_names: vec!["gate".into()], ..Landmarks::default() };
    let region = Region { name: "far".into(), area: Area::Point(at(1e6, 0.0)) };
    let route = Route {
        name: "out".into(),
        points: vec![at(0.0, 0.0), at(3.0, 0.0)],
        closed: false,
        curve: Curve::Straight,
    };
    assert!(sound.check(&grid) && !Landmarks::default().check(&grid));
    assert!(!Landmarks { regions: vec![region], ..sound.clone() }.check(&grid));
    assert!(!Landmarks { routes: vec![route], ..sound }.check(&grid));
}
