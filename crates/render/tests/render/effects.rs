//! Particles, trails and lines.

use crate::*;
use madang_model::{Role, Texture};

fn effect(studio: &mut Studio, text: &str) -> Effect {
    let green = |_: &str| Texture::from_fn([2, 2], Role::Decal, |_, _| [0, 255, 0, 255]);
    studio.renderer.effect(text, || EffectFile::parse(text), green).unwrap()
}

#[test]
fn a_particle_flies_falls_changes_colour_and_ends_its_effect() {
    let Some(mut studio) = Studio::open() else { return };
    let text = "seconds = 0.1\n[[particles]]\nburst = 1\ndirection = [1, 0, 0]\nspread = 0\nspeed = [2, 2]\ngravity = 4\n\
        sprite = 'disc'\nopacity = [1]\ncolor = [[1, 0, 0], [0, 0, 1]]";
    let spark = effect(&mut studio, text);
    let object = studio.add(Transform::IDENTITY, &spark);
    let points = [[0.0; 3], [1.0, -0.5, 0.0]];
    assert_lights(studio.light_at(points), [RED, Color::BLACK]);
    studio.advance(0.5);
    assert_lights(studio.light_at(points), [Color::BLACK, Color::linear(0.5, 0.0, 0.5)]);
    studio.advance(0.6);
    assert!(studio.get(object).is_none() && covered(&studio.shoot()) == 0);
}

#[test]
fn a_stream_is_the_same_at_any_frame_rate_and_can_be_stopped() {
    let Some(mut studio) = Studio::open() else { return };
    let fountain = effect(&mut studio, "[[particles]]\nrate = 50\nlife = [2, 2]\nspread = 40");
    let [coarse, fine] = [1, 64].map(|frames| {
        let object = studio.add(Transform::IDENTITY, &fountain);
        (0..frames).for_each(|_| studio.advance(1.0 / frames as f32));
        let image = studio.shoot();
        assert_eq!(studio.draw().quads, 50);
        studio[object].effect_mut().unwrap().stop();
        studio.advance(2.0);
        assert!(studio.get(object).is_none());
        image
    });
    assert!(covered(&fine) > 500 && differing(&coarse, &fine) == 0);
}

#[test]
fn particles_add_or_cover_and_hide_behind_walls() {
    let Some(mut studio) = Studio::open() else { return };
    studio.look.background = BLUE;
    let points = [[-1.0, 0.0, 0.0], [0.0; 3], [1.0, 0.0, 0.0]];
    for (at, blend) in points.into_iter().zip(["add", "cover", "add"]) {
        let still =
            effect(&mut studio, &format!("[[particles]]\nburst = 1\nimage = 'green'\nblend = '{blend}'"));
        studio.add(Transform::at(at), &still);
    }
    studio.put(Shape::Quad, unlit(RED), Transform::at([1.0, 0.0, 1.0]));
    assert_lights(studio.light_at(points), [Color::linear(0.0, 1.0, 1.0), GREEN, RED]);
}

#[test]
fn a_trail_follows_its_object_and_fades() {
    let Some(mut studio) = Studio::open() else { return };
    let streak = effect(&mut studio, "trail = { seconds = 0.5, width = 0.4 }");
    let object = studio.add(Transform::IDENTITY, &streak);
    for frame in 0..=60 {
        studio[object].transform = Transform::at([frame as f32 / 20.0 - 1.5, 0.0, 0.0]);
        studio.advance(1.0 / 60.0);
    }
    let [head, middle, gone, beside] =
        studio.light_at([[1.4, 0.0, 0.0], [0.7, 0.0, 0.0], [-0.2, 0.0, 0.0], [1.4, 0.3, 0.0]]);
    assert!(
        head.x > 0.8 && (0.3..0.6).contains(&middle.x) && gone.x == 0.0 && beside.x == 0.0,
        "{head} {middle}"
    );
}

#[test]
fn a_line_is_as_wide_at_any_distance_and_may_show_through() {
    let Some(mut studio) = Studio::open() else { return };
    studio.aim([0.0; 3], [0.0, 0.0, -1.0], Camera::default());
    for depth in [2.0, 200.0] {
        studio.lines =
            vec![Line { width: 4.0, ..Line::new([-depth, 0.0, -depth], [depth, 0.0, -depth], RED) }];
        assert_eq!(covered(&studio.shoot()), 4 * 160);
    }
    studio.put(Shape::Quad, unlit(BLUE), Transform::at([0.0, 0.0, -5.0]));
    assert_lights(studio.light_at([[0.0, 0.0, -5.0]]), [RED]);
    studio.lines[0].on_top = false;
    assert_lights(studio.light_at([[0.0, 0.0, -5.0]]), [BLUE]);
    // One that passes the camera.
    studio.lines = vec![Line::new([0.0, -1.0, 50.0], [0.0, -1.0, -50.0], RED)];
    assert_lights(studio.light_at([[0.0, -1.0, -4.0]]), [RED]);
}

#[test]
fn an_effect_with_a_mistake_is_refused() {
    for (text, words) in [
        ("[[particles]]\nrat = 5", "line 2"),
        ("[[particles]]", "never appear"),
        ("[[particles]]\nrate = 1e5\nlife = [2, 2]", "more than 100000"),
        ("[[particles]]\nrate = 1\nsize = []", "each need a value"),
        ("[[particles]]\nrate = 1\nlife = [2, 1]", "a least and a most"),
        ("light = { range = 0 }", "`range` is above 0"),
    ] {
        assert_has(EffectFile::parse(text).unwrap_err(), &[words]);
    }
}

#[test]
fn the_nearer_particle_covers_whichever_has_an_image() {
    let Some(mut studio) = Studio::open() else { return };
    let [green, red] = ["image = 'green'", "sprite = 'disc'\ncolor = [[1, 0, 0]]"]
        .map(|look| effect(&mut studio, &format!("[[particles]]\nburst = 1\nblend = 'cover'\n{look}")));
    for (at, effect) in [
        ([-1.0, 0.0, 1.0], &green),
        ([-1.0, 0.0, 0.0], &red),
        ([1.0, 0.0, 0.0], &green),
        ([1.0, 0.0, 2.0], &red),
    ] {
        studio.add(Transform::at(at), effect);
    }
    assert_lights(studio.light_at([[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]]), [GREEN, RED]);
}
