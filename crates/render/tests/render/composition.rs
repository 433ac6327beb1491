//! Displays, layers, layouts and cameras.

use crate::*;
use madang_model::{Role, Texture};

fn panel(name: &str, place: Place, color: Color) -> Layout {
    Layout { fill: Some((color, 1.0)), ..Layout::new(name, place, Canvas::default()) }
}

fn lights<const N: usize>(studio: &mut Studio, pixels: [[f32; 2]; N]) -> [Vec3; N] {
    let image = studio.shoot();
    pixels.map(|pixel| light(&image, pixel))
}

/// A red, a green and a blue wall along X, with cameras before the first and the last.
fn three_walls(studio: &mut Studio) -> [ObjectId; 2] {
    for (x, color) in [(-10.0, RED), (0.0, GREEN), (10.0, BLUE)] {
        studio.put(Shape::Quad, unlit(color), Transform::at([x, 0.0, 0.0]).scaled(10.0));
    }
    [-10.0, 10.0].map(|x| studio.add(Transform::at([x, 0.0, 3.0]), Camera::default()))
}

#[test]
fn switching_the_active_camera_cuts_or_glides() {
    let Some(mut studio) = Studio::open() else { return };
    let cameras = three_walls(&mut studio);
    studio.display.layers[0].layouts[0].shows = View::new(cameras).into();
    let switch = |studio: &mut Studio, camera, seconds| {
        studio.display.layout("main").unwrap().view_mut().unwrap().switch(camera, seconds)
    };
    assert_lights(lights(&mut studio, [[80.0, 60.0]]), [RED]);
    switch(&mut studio, 1, 0.0);
    assert_lights(lights(&mut studio, [[80.0, 60.0]]), [BLUE]);

    switch(&mut studio, 0, 2.0);
    for (seconds, color) in [(0.0, BLUE), (1.0, GREEN), (1.0, RED), (1.0, RED)] {
        studio.advance(seconds);
        assert_lights(lights(&mut studio, [[80.0, 60.0]]), [color]);
    }
    // As when the player who is watched leaves.
    studio.remove(cameras[0]);
    assert_lights(lights(&mut studio, [[80.0, 60.0]]), [RED]);
}

#[test]
fn a_split_screen_shows_two_cameras_or_two_scenes() {
    let Some(mut studio) = Studio::open() else { return };
    let cameras = three_walls(&mut studio);
    let half = |anchor, camera| Layout::new("half", Place::shares(anchor, [0.5, 1.0]), View::new([camera]));
    studio.display.layers =
        vec![Layer::new("world", [half(Anchor::Left, cameras[0]), half(Anchor::Right, cameras[1])])];
    studio.display.resize([161, 120]);
    assert_eq!(covered(&studio.shoot()), 161 * 120);
    assert_lights(
        lights(&mut studio, [[0.0, 0.0], [79.0, 60.0], [81.0, 60.0], [160.0, 119.0]]),
        [RED, RED, BLUE, BLUE],
    );

    let mut other = Scene::new();
    other.look = Look { background: GREEN, ..studio.look };
    studio.display.layers[0].layouts[1] =
        half(Anchor::Right, other.add(Transform::IDENTITY, Camera::default()));
    studio.display.layers[0].layouts[1].view_mut().unwrap().scene = 1;
    let Studio { mut renderer, scene, mut display, .. } = studio;
    renderer.draw(&mut display, &mut [scene, other]).unwrap();
    let image = renderer.read(&display).unwrap();
    assert_lights([[40.0, 60.0], [120.0, 60.0]].map(|pixel| light(&image, pixel)), [RED, GREEN]);
}

#[test]
fn layers_lie_in_their_order() {
    let Some(mut studio) = Studio::open() else { return };
    studio.look.background = GREEN;
    studio
        .display
        .layers
        .push(Layer::new("hud", [panel("bar", Place::points(Anchor::Top, [100.0, 60.0]), RED)]));
    studio
        .display
        .layers
        .push(Layer::new("menu", [panel("box", Place::points(Anchor::Centre, [40.0, 40.0]), BLUE)]));
    let pixels = [[5.0, 5.0], [80.0, 10.0], [80.0, 50.0], [80.0, 70.0]];
    assert_lights(lights(&mut studio, pixels), [GREEN, RED, BLUE, BLUE]);
    assert_eq!(
        pixels.map(|pixel| &*studio.display.layout_at(pixel.into()).unwrap().name),
        ["main", "bar", "box", "box"]
    );
    studio.display.layers.swap(1, 2);
    assert_lights(lights(&mut studio, pixels), [GREEN, RED, RED, BLUE]);
    studio.display.layer("menu").unwrap().hidden = true;
    studio.display.layout("bar").unwrap().fill = Some((RED, 0.5));
    let both = Color::linear(0.5, 0.5, 0.0);
    assert_lights(lights(&mut studio, pixels), [GREEN, both, both, GREEN]);
}

#[test]
fn a_layout_clips_its_scene_and_its_widgets() {
    let Some(mut studio) = Studio::open() else { return };
    studio.put(Shape::Quad, unlit(RED), Transform::IDENTITY.scaled(100.0));
    studio.display.layers[0].layouts[0].place =
        Place::points(Anchor::BottomRight, [30.0, 20.0]).margin([10.0, 5.0]);
    let image = studio.shoot();
    assert_eq!(covered(&image), 600);
    assert_lights([[120.0, 95.0], [149.0, 114.0]].map(|pixel| light(&image, pixel)), [RED; 2]);

    // Partly off the display, and on one with two pixels to a point.
    let mut canvas = Canvas::default();
    let corner = |x, y| WidgetVertex {
        position: Vec2::new(x, y),
        color: [0.0, 0.0, 1.0, 1.0],
        ..WidgetVertex::default()
    };
    canvas.triangles([[corner(-99.0, -99.0), corner(-99.0, 999.0), corner(999.0, -99.0)]], None);
    studio.display.layers[0].layouts.push(Layout::new(
        "widgets",
        Place::points(Anchor::TopLeft, [15.0, 10.0]).margin([-5.0, 0.0]),
        canvas,
    ));
    studio.display.layers[0].layouts[0].place.margin = [Extent::Points(-10.0), Extent::Share(0.0)];
    studio.display.scale = 2.0;
    assert_eq!(covered(&studio.shoot()), 40 * 40 + 20 * 20);
}

#[test]
fn a_transparent_view_and_a_picture_show_what_is_below() {
    let Some(mut studio) = Studio::open() else { return };
    studio.put(Shape::Sphere, unlit(RED), Transform::IDENTITY);
    let halves = || Texture::from_fn([16, 16], Role::Decal, |x, _| [0, 255, 0, if x < 8 { 255 } else { 0 }]);
    let mut canvas = Canvas::default();
    canvas.panel(Place::default(), Color::WHITE, 1.0, Some(&studio.renderer.picture("halves", halves)));
    studio.display.layers.insert(
        0,
        Layer::new("back", [Layout { shows: canvas.into(), ..panel("sky", Place::default(), BLUE) }]),
    );
    studio.display.layout("main").unwrap().view_mut().unwrap().transparent = true;
    assert_lights(lights(&mut studio, [[10.0, 60.0], [80.0, 60.0], [150.0, 60.0]]), [GREEN, RED, BLUE]);
}

#[test]
fn a_display_can_be_resized_to_nothing_and_back() {
    let Some(mut studio) = Studio::open() else { return };
    (studio.look.background, studio.look.bloom) = (RED, 1.0);
    for size in [[0, 0], [1, 1], [40, 0], [33, 7]] {
        studio.display.resize(size);
        let is_drawn = studio.draw().draw_calls > 0;
        let pixels = studio.renderer.read(&studio.display).map(|image| covered(&image) as u32);
        assert_eq!((is_drawn, pixels.unwrap_or(0)), (!size.contains(&0), size[0] * size[1]));
    }
    studio.display.resize([1 << 20, 1]);
    assert_has(
        studio.renderer.draw(&mut studio.display, &mut studio.scene).unwrap_err(),
        &["too many", "at most"],
    );
}

#[test]
fn objects_follow_their_parents_and_go_with_them() {
    let Some(mut studio) = Studio::open() else { return };
    let arm = studio.add(Transform::at([-1.0, 0.0, 0.0]), Content::Group);
    let hand = studio.put(Shape::Quad, unlit(RED), Transform::at([1.0, 0.0, 0.0]).scaled(0.5));
    studio.attach(hand, Some(arm)).unwrap();
    assert_has(studio.attach(arm, Some(hand)).unwrap_err(), &["below itself"]);
    let points = [[0.0; 3], [-1.0, 1.0, 0.0]];
    assert_lights(studio.light_at(points), [RED, Color::BLACK]);
    studio[arm].transform = Transform::at([-1.0, 0.0, 0.0]).turned([0.0, 0.0, 90.0]);
    assert_lights(studio.light_at(points), [Color::BLACK, RED]);
    studio[arm].hidden = true;
    assert_eq!(covered(&studio.shoot()), 0);
    studio.remove(arm);
    let newcomer = studio.add(Transform::IDENTITY, Content::Group);
    assert!(studio.get(hand).is_none() && studio.get(arm).is_none() && studio.get(newcomer).is_some());
}

#[test]
fn a_name_is_loaded_once() {
    let Some(mut studio) = Studio::open() else { return };
    studio.renderer.model("once", || Ok(Shape::Cube.model().into())).unwrap();
    assert_eq!(studio.renderer.model("once", || panic!("it is known")).unwrap().model().triangles(), 12);
}

#[test]
fn the_world_is_picked_between_widgets() {
    let Some(mut studio) = Studio::open() else { return };
    let (mut canvas, corner) =
        (Canvas::default(), |x, y| WidgetVertex { position: Vec2::new(x, y), ..WidgetVertex::default() });
    canvas.panel(Place::points(Anchor::Bottom, [80.0, 10.0]), RED, 1.0, None);
    canvas.triangles([[corner(0.0, 0.0), corner(40.0, 0.0), corner(0.0, 40.0)]], None);
    studio.display.layers.push(Layer::new("hud", [Layout::new("all", Place::default(), canvas)]));
    studio.draw();
    let pixels = [[80.0, 115.0], [10.0, 10.0], [30.0, 30.0]];
    assert_eq!(pixels.map(|pixel| studio.display.ray(pixel.into()).is_some()), [false, false, true]);
    studio.display.layout("all").unwrap().canvas_mut().unwrap().clear();
    assert!(studio.display.ray(pixels[0].into()).is_some());
}
