//! Missiles that bend.

use crate::*;
use madang_nav::{Cell, Grid};
use madang_sim::{Order, Stage};

const SKILLS: [(&str, &str); 2] = [
    (
        "skills/bolt",
        "aim = 'direction'\neffects = { missile = 'm', speed = '10m/s', on_end = { area = 'a', radius = '1m', duration = '9s' } }",
    ),
    (
        "skills/snake",
        "aim = 'direction'\neffects = { missile = 'm', speed = '10m/s', bend = ['80%', '-80%'], on_end = { area = 'a', radius = '1m', duration = '9s' } }",
    ),
];

/// Where the missile is after each tick, and last where it ended.
fn flight(yard: &Yard, grid: Grid, skill: &str, heading: Heading) -> Vec<Point> {
    let rules = yard.game.rules();
    let mut world = World::new(Stage::new(rules.clone(), grid, Default::default()).unwrap().into(), 1);
    let hero = world.spawn(rules.game.player[0], Point::from_metres(20.0, 20.0), heading).unwrap();
    world.step(&[Order::new(hero, Intent::Cast(yard.skill(skill), Aim::Ahead))]);
    let mut places = Vec::new();
    loop {
        let (_, &view, _) = world.carriers().next().unwrap();
        places.push(view.position);
        if !view.is_missile(rules) {
            return places;
        }
        world.step(&[]);
    }
}

#[test]
fn it_flies_its_curve_at_its_speed_and_ends_where_a_straight_one_does() {
    let yard = Yard::new(&SKILLS);
    for heading in (0..=255).step_by(13).map(Heading) {
        let [straight, bent] =
            ["bolt", "snake"].map(|skill| flight(&yard, Grid::open(40, 40).unwrap(), skill, heading));
        assert_eq!(straight.last(), bent.last());
        assert!(bent.windows(2).all(|pair| (0.46..=0.5).contains(&pair[0].distance(pair[1]).as_metres())));
        let across = bent.iter().map(|&at| heading.resolve(at - Point::from_metres(20.0, 20.0)));
        for (along, right) in
            across.map(|(along, right)| (along.as_metres() / 10.0, right.as_metres() / 10.0))
        {
            assert!((right - 2.4 * along * (1.0 - along) * (1.0 - 2.0 * along)).abs() < 0.005, "{heading:?}");
        }
    }
}

#[test]
fn only_a_wall_on_its_curve_ends_it() {
    let yard = Yard::new(&SKILLS);
    let end = |wall| {
        let mut grid = Grid::open(40, 40).unwrap();
        grid.block(wall);
        flight(&yard, grid, "snake", Heading::EAST).pop().unwrap().x.as_metres().round()
    };
    assert_eq!([end(Cell { x: 22, z: 20 }), end(Cell { x: 22, z: 22 })], [30.0, 22.0]);
}

#[test]
fn it_is_foreseen_and_costs_no_bytes_in_flight() {
    let mut yard = Yard::new(&SKILLS);
    let seat = yard.rig.join_at(FAR, 42.0, 48.0);
    yard.run(1000);
    yard.rig[seat].tape = Some(Vec::new());
    yard.press(seat, "snake", Aim::Toward(Heading::EAST));
    let (mut foreseen, mut flown) = (Vec::new(), Vec::new());
    yard.run_with(2500, |yard| {
        let (player, world) = (&yard.rig[seat], yard.rig.zone.world());
        let tick = player.client.predicted(player.now()).unwrap().0;
        let drawn = player.client.predicted_carriers(player.now()).into_iter().map(|(_, view)| (tick, view));
        foreseen.extend(drawn.filter(|(_, view)| view.arc.is_some()));
        flown.extend(
            world.carriers().map(|(_, &view, _)| (world.tick(), view)).filter(|(_, view)| view.arc.is_some()),
        );
    });
    [&mut foreseen, &mut flown].into_iter().for_each(Vec::dedup);
    assert!(flown.len() > 20 && foreseen == flown, "{foreseen:?}\n{flown:?}");
    let told = transcript(&yard.rig[seat].tape.take().unwrap());
    assert!(!told.iter().any(|line| line.starts_with("Veer")), "{told:?}");
}
