//! Lights, their links and shadows.

use crate::*;

const SIDES: [[f32; 3]; 2] = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]];

fn two_objects(studio: &mut Studio) -> [ObjectId; 2] {
    SIDES.map(|at| studio.put(Shape::Quad, matt(), Transform::at(at)))
}

/// As far from one object as from the other.
fn between(studio: &mut Studio, light: Light) -> ObjectId {
    studio.add(Transform::at([0.0, 0.0, 1.0]), light)
}

/// What a lamp of intensity 1 gives each from there: at 45 degrees, and a squared distance of 2.
const EACH: f32 = std::f32::consts::FRAC_1_SQRT_2 / 2.0;

#[test]
fn two_lights_on_two_objects_are_brighter_than_one() {
    let Some(mut studio) = Studio::open() else { return };
    two_objects(&mut studio);
    for count in [0.0, 1.0, 2.0] {
        assert_lights(studio.light_at(SIDES), [Color::grey(count * EACH); 2]);
        between(&mut studio, Light::point(1.0, 50.0));
    }
}

#[test]
fn each_light_reaches_only_its_own_object() {
    let Some(mut studio) = Studio::open() else { return };
    let [left, right] = two_objects(&mut studio);
    between(&mut studio, Light::point(1.0, 50.0).colored(RED).only([left]));
    between(&mut studio, Light::point(1.0, 50.0).colored(BLUE).only([right]));
    assert_lights(studio.light_at(SIDES), [RED, BLUE].map(|color| Color(color.0 * EACH)));
}

#[test]
fn one_object_is_lit_and_the_other_dark() {
    let Some(mut studio) = Studio::open() else { return };
    let [left, right] = two_objects(&mut studio);
    let sun = between(&mut studio, Light::sun(1.0).only([left]));
    assert_lights(studio.light_at(SIDES), [Color::WHITE, Color::BLACK]);

    // A link reaches what is below its object, and no newcomer takes a removed one's.
    studio.attach(right, Some(left)).unwrap();
    studio[right].transform = Transform::at([2.0, 0.0, 0.0]);
    assert_lights(studio.light_at(SIDES), [Color::WHITE; 2]);
    studio.remove(left);
    two_objects(&mut studio);
    assert_lights(studio.light_at(SIDES), [Color::BLACK; 2]);
    studio[sun].light_mut().unwrap().only = None;
    assert_lights(studio.light_at(SIDES), [Color::WHITE; 2]);
}

#[test]
fn a_spot_lights_its_cone_and_a_lamp_its_range() {
    let Some(mut studio) = Studio::open() else { return };
    studio.put(Shape::Quad, matt(), Transform::IDENTITY.scaled(9.0));
    let spot = between(&mut studio, Light::spot(1.0, 50.0, 60.0));
    assert_lights(studio.light_at([[0.0; 3], [0.62, 0.0, 0.0]]), [Color::WHITE, Color::BLACK]);
    studio[spot].content = Light::point(5.0, 1.5).into();
    let [within, beyond] = studio.light_at([[0.9, 0.0, 0.0], [1.15, 0.0, 0.0]]);
    assert!(within.x > 0.1 && beyond.x == 0.0);
}

#[test]
fn hundreds_of_lights_each_light_their_own_patch_from_any_camera() {
    let Some(mut studio) = Studio::open() else { return };
    studio.display.resize([480, 360]);
    studio.put(Shape::Grid, matt(), Transform::IDENTITY.scaled(40.0));
    let lamps: Vec<_> = (0..400)
        .map(|at| {
            (Vec3::new((at % 20) as f32 - 9.5, 0.0, (at / 20) as f32 - 9.5), [RED, GREEN, BLUE][at % 3])
        })
        .collect();
    for &(at, color) in &lamps {
        studio.add(Transform::at(at + 0.4 * Vec3::Y), Light::point(0.3, 0.8).colored(color));
    }
    studio.add(Transform::at([500.0, 0.0, 0.0]), Light::point(1.0, 5.0));
    for (from, camera) in [
        ([0.0, 22.0, 14.0], Camera::default()),
        ([3.0, 4.0, 2.0], Camera::default()),
        ([9.0, 30.0, 9.0], Camera::flat(28.0)),
    ] {
        studio.aim(from, [0.0; 3], camera);
        let (image, whole) = (studio.shoot(), Rect { origin: Vec2::ZERO, size: Vec2::new(480.0, 360.0) });
        let view = studio.display.layers[0].layouts[0].view().unwrap();
        let seen: Vec<_> = lamps
            .iter()
            .filter_map(|&(at, color)| {
                Some((view.project(at).filter(|&pixel| whole.contains(pixel))?, color))
            })
            .collect();
        assert!(
            seen.len() > 20
                && seen.iter().all(|&(pixel, color)| light(&image, pixel).abs_diff_eq(color.0, 0.1)),
            "{from:?}"
        );
        assert!(studio.draw().lights <= 400);
    }
}

#[test]
fn the_sky_lights_from_above_and_below() {
    let Some(mut studio) = Studio::open() else { return };
    studio.look.sky = Sky { top: BLUE, horizon: BLUE, ground: RED };
    studio.put(Shape::Sphere, matt(), Transform::IDENTITY.scaled(2.0));
    let [top, bottom] = studio.light_at([[0.0, 0.9, 0.0], [0.0, -0.9, 0.0]]);
    assert!(top.z > 0.9 && top.x < 0.1 && bottom.x > 0.9 && bottom.z < 0.1);
}

#[test]
fn the_sun_casts_shadows_also_of_what_is_out_of_view() {
    let Some(mut studio) = Studio::open() else { return };
    studio.aim([0.0, 5.0, 0.0], [0.0; 3], Camera::default());
    studio.put(Shape::Grid, matt(), Transform::IDENTITY.scaled(500.0));
    studio.add(Transform::IDENTITY.looking_at([1.0, -1.0, 0.0]), Light::sun(2f32.sqrt()));
    let caster = studio.put(Shape::Sphere, matt(), Transform::at([-7.0, 8.0, 0.0]));
    let points = [[1.0, 0.0, 0.0], [1.0, 0.0, 0.7], [-1.0, 0.0, 0.0]];
    assert_lights(studio.light_at(points), [Color::BLACK, Color::WHITE, Color::WHITE]);
    assert_eq!(studio.draw().figures, 1);

    // And nothing shades itself.
    studio.figure(caster).casts_shadow = false;
    assert!(studio.shoot().pixels.iter().all(|pixel| pixel[0] > 250));
}

#[test]
fn shadows_reach_far_for_a_level_camera_that_faces_a_low_sun() {
    let Some(mut studio) = Studio::open() else { return };
    studio.display.resize([320, 480]);
    studio.aim([0.0, 3.0, 0.0], [0.0, 3.0, -1.0], Camera::default());
    studio.put(Shape::Grid, matt(), Transform::IDENTITY.scaled(400.0));
    studio.add(Transform::IDENTITY.looking_at([0.0, -0.45, 1.0]), Light::sun(1.0));
    studio.put(Shape::Cube, matt(), Transform::at([0.0, 3.0, -45.0]).scaled(6.0));
    let [behind, beside] = studio.light_at([[0.0, 0.0, -35.0], [7.0, 0.0, -35.0]]);
    assert!(behind.x < 0.02 && beside.x > 0.3, "{behind} {beside}");
}
