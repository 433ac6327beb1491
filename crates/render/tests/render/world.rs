//! Ground, decals and picking.

use crate::*;

/// 40 by 8 m: low up to x = 30, a ramp in row 6 up to a plateau of 1.6 m from x = 34, and a wall at (10, 4).
fn terrace(studio: &mut Studio) -> Ground {
    let cell = |x: u32, z: u32| {
        let height = if z == 6 {
            (x as f32 - 30.0).clamp(0.0, 4.0) * 0.4
        } else if x >= 34 {
            1.6
        } else {
            0.0
        };
        GroundCell { height, is_wall: (x, z) == (10, 4) }
    };
    let ground = Ground {
        width: 40,
        cells: (0..320).map(|at| cell(at % 40, at / 40)).collect(),
        step: 0.5,
        wall_height: 2.0,
    };
    let materials = [GREEN, RED, BLUE].map(|color| Material { vertex_colors: false, ..unlit(color) });
    ground
        .add_to(&mut studio.scene, &mut studio.renderer, |model| Asset {
            materials: materials.to_vec(),
            ..model.into()
        })
        .unwrap();
    ground
}

#[test]
fn a_grid_becomes_floors_cliffs_and_walls_in_chunks() {
    let Some(mut studio) = Studio::open() else { return };
    terrace(&mut studio);
    studio.aim([26.0, 5.0, 2.5], [34.0, 1.0, 2.5], Camera::default());
    assert_lights(
        studio.light_at([[32.0, 0.0, 2.5], [34.0, 0.8, 2.5], [36.0, 1.6, 2.5]]),
        [GREEN, RED, GREEN],
    );
    studio.aim([8.0, 6.0, 7.0], [10.5, 1.0, 4.5], Camera::default());
    assert_lights(
        studio.light_at([[10.5, 2.0, 4.5], [10.0, 1.0, 4.5], [10.5, 1.0, 5.0], [9.0, 0.0, 4.5]]),
        [BLUE, BLUE, BLUE, GREEN],
    );
    studio.aim([5.0, 6.0, 4.0], [5.0, 0.0, 4.0], Camera::default());
    assert_eq!(studio.draw().figures, 1);
}

#[test]
fn ground_has_no_gaps_and_is_picked_at_its_height() {
    let Some(mut studio) = Studio::open() else { return };
    let (ground, mut dice) = (terrace(&mut studio), fastrand::Rng::with_seed(1));
    assert_eq!([(5.5, 5.5), (36.5, 5.5), (10.5, 4.5)].map(|(x, z)| ground.height_at(x, z)), [0.0, 1.6, 2.0]);
    assert!((0.6..1.0).contains(&ground.height_at(32.5, 6.5)));
    for _ in 0..500 {
        let (x, z) = (28.0 + 9.0 * dice.f32(), 4.99 + 3.0 * dice.f32());
        let hit = studio.pick_ground(Ray { origin: Vec3::new(x, 9.0, z), direction: Vec3::NEG_Y }).unwrap();
        assert!((hit.point.y - ground.height_at(x, z)).abs() < 1e-3);
    }
    for from in [[30.0, 7.0, 5.5], [36.0, 7.0, 8.0], [31.0, 7.0, 9.0]] {
        studio.aim(from, [33.0, 1.0, 6.0], Camera { angle: 18.0, ..Camera::default() });
        assert_eq!(covered(&studio.shoot()), 160 * 120, "{from:?}");
    }
}

#[test]
fn a_pixel_picks_the_unit_that_is_drawn_there_or_the_ground_behind() {
    let Some(mut studio) = Studio::open() else { return };
    terrace(&mut studio);
    let knight = studio.upload(silhouette(arena("knight.glb"), RED));
    let fallen = studio.add(
        Transform::at([4.0, 0.0, 3.0]),
        Figure::new(&knight).playing(knight.clip("death").unwrap().once().at(9.0)),
    );
    let standing = studio.add(Transform::at([6.0, 0.0, 3.0]), Figure::new(&knight));
    studio.display.layers[0].layouts[0].place = Place::shares(Anchor::BottomRight, [0.8, 0.8]);
    studio.aim([5.0, 3.0, 8.0], [5.0, 0.5, 3.0], Camera::default());
    let (image, mut found) = (studio.shoot(), [0; 3]);
    for pixel in (0..160 * 120).step_by(3).map(|at| Vec2::new((at % 160) as f32, (at / 160) as f32) + 0.5) {
        let hit = studio.display.ray(pixel).and_then(|ray| studio.scene.pick(ray));
        let which = [fallen, standing].iter().position(|&unit| hit.is_some_and(|hit| hit.object == unit));
        found[which.unwrap_or(2)] += usize::from(light(&image, pixel).x > 0.5);
    }
    assert!(found[0] > 50 && found[1] > 50 && found[2] < 8, "{found:?}");

    let through = |studio: &Studio, point: [f32; 3]| studio.display.ray(studio.pixel_of(point)).unwrap();
    let (over_fallen, at_chest) = (through(&studio, [4.0, 1.7, 3.0]), through(&studio, [6.0, 1.0, 3.0]));
    assert!(studio.pick(over_fallen).is_none_or(|hit| hit.object != fallen));
    assert_eq!(studio.pick(at_chest).unwrap().object, standing);
    let behind = studio.pick_ground(at_chest).unwrap().point;
    assert!(behind.abs_diff_eq([6.5, 0.0, 0.5].into(), 1e-2), "{behind}");
}

#[test]
fn decals_have_their_shapes_and_lie_only_on_ground() {
    let Some(mut studio) = Studio::open() else { return };
    studio.aim([0.0, 9.0, 0.0], [0.0; 3], Camera::flat(6.0));
    let floor = studio.put(
        Shape::Grid,
        unlit(Color::BLACK),
        Transform::IDENTITY.turned([10.0, 0.0, 0.0]).scaled(20.0),
    );
    studio.figure(floor).is_ground = true;
    studio.put(Shape::Cube, unlit(Color::BLACK), Transform::at([2.0, 0.3, 0.5]).scaled(0.3));
    // It points along +X.
    let mark = studio.add(Transform::IDENTITY.turned([0.0, 90.0, 0.0]), Decal::default());
    let points = [
        [0.4, 0.0, 0.0],
        [2.0, 0.0, 0.0],
        [-2.0, 0.0, 0.0],
        [1.0, 0.0, 1.6],
        [3.0, 0.0, 0.0],
        [2.0, 0.0, 0.5],
    ];
    let round = Decal { radius: 2.5, ..Decal::default() };
    for (decal, expected) in [
        (round, [true, true, true, true, false, false]),
        (Decal { inner: 1.0, ..round }, [false, true, true, true, false, false]),
        (Decal { angle: 90.0, ..round }, [true, true, false, false, false, false]),
        (Decal { angle: 270.0, ..round }, [true, true, false, true, false, false]),
        (Decal { lane: Some(Vec2::new(2.0, 3.5)), ..round }, [true, true, false, false, true, false]),
    ] {
        studio[mark].content = decal.into();
        assert_eq!(studio.light_at(points).map(|light| light.x > 0.05), expected, "{decal:?}");
    }
    studio[mark].content = Decal { progress: 0.4, ..round }.into();
    let [filled, empty, ..] = studio.light_at(points);
    assert!(filled.x > empty.x + 0.15);
}
