//! Materials, and how light becomes a picture.

use crate::*;
use madang_model::{Alpha, Role, Slot, Texture, Vertex};

fn mapped(shape: Shape, mut material: Material, slot: Slot, texel: impl Fn(u32, u32) -> [u8; 4]) -> Asset {
    *material.map_mut(slot) = "map".into();
    let mut asset = Asset { materials: vec![material], ..shape.model().into() };
    asset.load_textures(|_, role| Ok(Texture::from_fn([32, 32], role, &texel)));
    asset
}

fn add(studio: &mut Studio, asset: Asset, place: Transform) -> ObjectId {
    let prefab = studio.upload(asset);
    studio.add(place, Figure::new(&prefab))
}

const LARGE: Transform = Transform { scale: Vec3::splat(2.0), ..Transform::IDENTITY };
/// The right, left, top and bottom of a large quad.
const AROUND: [[f32; 3]; 4] = [[0.6, 0.0, 0.0], [-0.6, 0.0, 0.0], [0.0, 0.6, 0.0], [0.0, -0.6, 0.0]];

/// A square with the normal map of a dome, through an OBJ so that its tangents are the importer's.
fn dome(is_mirrored: bool, material: Material) -> Asset {
    let folder = tempfile::tempdir().unwrap();
    let (path, [left, right]) = (folder.path().join("square.obj"), if is_mirrored { [1, 0] } else { [0, 1] });
    let uvs = format!("vt {left} 0\nvt {right} 0\nvt {right} 1\nvt {left} 1\n");
    std::fs::write(
        &path,
        format!("v -.5 -.5 0\nv .5 -.5 0\nv .5 .5 0\nv -.5 .5 0\n{uvs}f 1/1 2/2 3/3 4/4\n"),
    )
    .unwrap();
    let texel = |x: u32, y: u32| {
        let normal = Vec3::new(x as f32 - 15.5, 15.5 - y as f32, 10.0).normalize();
        (normal.extend(1.0) * 127.5 + 127.5).to_array().map(|part| part as u8)
    };
    Asset {
        model: madang_import::Source::new(&path, &[]).geometry().unwrap(),
        ..mapped(Shape::Quad, material, Slot::Normal, texel)
    }
}

#[test]
fn a_normal_map_is_lit_from_the_correct_side_however_it_is_mirrored() {
    let Some(mut studio) = Studio::open() else { return };
    let sun = studio.add(Transform::IDENTITY, Light::sun(1.0));
    let turned = Material { uv_rotation: 90.0, uv_offset: Vec2::Y, ..matt() };
    let cases = [
        (false, matt(), LARGE),
        (true, matt(), LARGE),
        (false, matt(), Transform { scale: Vec3::new(-2.0, 2.0, 2.0), ..LARGE }),
        (true, matt(), LARGE.turned([0.0, 0.0, 90.0])),
        (false, turned, LARGE),
    ];
    for (case, (is_mirrored, material, place)) in cases.into_iter().enumerate() {
        let square = add(&mut studio, dome(is_mirrored, material), place);
        for (side, toward) in AROUND.into_iter().enumerate() {
            studio[sun].transform = Transform::at(Vec3::from(toward) + 0.3 * Vec3::Z).looking_at([0.0; 3]);
            let lights = studio.light_at(AROUND);
            assert!(
                lights[side].x > 0.8 && lights[side ^ 1].x < 0.05,
                "case {case}, side {side}: {lights:?}"
            );
        }
        studio.remove(square);
    }
}

#[test]
fn colour_is_linear_from_a_texture_to_the_picture() {
    let Some(mut studio) = Studio::open() else { return };
    let quarters = |x: u32, y: u32| [if x < 16 { 200 } else { 30 }, if y < 16 { 128 } else { 0 }, 77, 255];
    add(&mut studio, mapped(Shape::Quad, matt(), Slot::Color, quarters), LARGE);
    let sun = studio.add(Transform::IDENTITY, Light::sun(1.0));
    let image = studio.shoot();
    assert_eq!([image.pixel(60, 40), image.pixel(100, 80)], [[200, 128, 77, 255], [30, 0, 77, 255]]);
    studio[sun].light_mut().unwrap().intensity = 0.5;
    assert_lights(studio.light_at([[-0.5, 0.5, 0.0]]), [Color(Color::from_srgb([200, 128, 77]).0 / 2.0)]);
}

#[test]
fn highlights_follow_roughness_metal_and_a_specular_map() {
    let Some(mut studio) = Studio::open() else { return };
    studio.add(Transform::IDENTITY, Light::sun(0.5));
    let mut centre_and_side = |asset| {
        let ball = add(&mut studio, asset, LARGE);
        let lights = studio.light_at([[0.0; 3], [0.5, 0.0, 0.0]]);
        studio.remove(ball);
        lights
    };
    let ball = |metal, roughness| Asset {
        materials: vec![Material { metal, roughness, ..Material::colored(RED) }],
        ..Shape::Sphere.model().into()
    };
    let ([glossy, beside], [rough, _], [metal, dark]) =
        (centre_and_side(ball(0.0, 0.25)), centre_and_side(ball(0.0, 1.0)), centre_and_side(ball(1.0, 0.25)));
    // Plastic's highlight is white, and metal's has its colour and nothing around it.
    assert!(
        glossy.y > 0.5 && beside.y < 0.02 && beside.x > 0.35 && rough.y < 0.02,
        "{glossy} {beside} {rough}"
    );
    assert!(metal.x > 0.95 && metal.y < 0.02 && dark.x < 0.05, "{metal} {dark}");

    let classic = Material { color: Color::BLACK, specular: Color::WHITE, shininess: 60.0, ..matt() };
    assert_lights(
        centre_and_side(mapped(Shape::Sphere, classic, Slot::Specular, |_, _| [0, 255, 0, 255])),
        [Color::linear(0.0, 0.5, 0.0), Color::BLACK],
    );
}

#[test]
fn an_emissive_map_shines_in_the_dark_and_blooms_only_above_one() {
    let Some(mut studio) = Studio::open() else { return };
    studio.look.bloom = 0.5;
    for (strength, blooms) in [(1.0, false), (8.0, true)] {
        let material = Material { emissive: Color::grey(strength), ..Material::default() };
        let lamp = add(
            &mut studio,
            mapped(Shape::Quad, material, Slot::Emissive, |_, _| [255, 0, 0, 255]),
            Transform::IDENTITY,
        );
        let [within, beside] = studio.light_at([[0.0; 3], [0.7, 0.0, 0.0]]);
        assert_eq!((within, beside.x > 0.05, beside.y), (RED.0, blooms, 0.0));
        studio.remove(lamp);
    }
}

#[test]
fn tone_mapping_keeps_ordinary_colours_and_tells_bright_ones_apart() {
    let Some(mut studio) = Studio::open() else { return };
    studio.look.tone_mapping = true;
    let points = [[-1.2, 0.0, 0.0], [0.0; 3], [1.2, 0.0, 0.0]];
    for (at, strength) in points.into_iter().zip([0.5, 1.2, 4.0]) {
        studio.put(
            Shape::Quad,
            Material { emissive: Color::linear(strength, 0.0, 0.0), ..unlit(Color::BLACK) },
            Transform::at(at),
        );
    }
    let [dim, bright, glaring] = studio.light_at(points);
    assert!(
        (dim.x - 0.5).abs() < 0.01 && bright.x + 0.05 < glaring.x && glaring.x < 1.0 && glaring.y > bright.y
    );
}

#[test]
fn anti_aliasing_gives_edges_partial_cover() {
    let Some(mut studio) = Studio::open() else { return };
    studio.put(Shape::Quad, unlit(RED), LARGE.turned([0.0, 0.0, 10.0]));
    let partial = |studio: &mut Studio| {
        studio.shoot().pixels.iter().filter(|pixel| (1..255).contains(&pixel[0])).count()
    };
    assert_eq!(partial(&mut studio), 0);
    studio.renderer.quality.anti_aliasing = true;
    assert!(partial(&mut studio) > 150);
}

#[test]
fn a_cutout_has_holes_and_so_has_its_shadow() {
    let Some(mut studio) = Studio::open() else { return };
    studio.put(Shape::Quad, matt(), Transform::at([0.0, 0.0, -1.0]).scaled(9.0));
    studio.add(Transform::IDENTITY.looking_at([0.0, -1.0, -1.0]), Light::sun(2f32.sqrt()));
    let leaf = mapped(Shape::Quad, Material { alpha: Alpha::Cutout, ..unlit(GREEN) }, Slot::Color, |x, _| {
        [255, 255, 255, if x < 16 { 255 } else { 0 }]
    });
    add(&mut studio, leaf, Transform::IDENTITY);
    let points = [[-0.25, 0.0, 0.0], [0.25, 0.0, 0.0], [-0.25, -1.0, -1.0], [0.25, -1.0, -1.0]];
    assert_lights(studio.light_at(points), [GREEN, Color::WHITE, Color::BLACK, Color::WHITE]);
}

#[test]
fn blended_surfaces_are_drawn_from_back_to_front() {
    let Some(mut studio) = Studio::open() else { return };
    let glass = |color| Asset {
        materials: vec![Material { alpha: Alpha::Blend, opacity: 0.5, ..unlit(color) }],
        ..Shape::Quad.model().into()
    };
    let [red, blue] = [RED, BLUE].map(|color| studio.upload(glass(color)));
    for (z, pane) in [(3.0, &red), (1.0, &red), (2.0, &blue)] {
        studio.add(Transform::at([0.0, 0.0, z]), Figure::new(pane));
    }
    studio.put(Shape::Quad, unlit(GREEN), Transform::IDENTITY);
    assert_lights(studio.light_at([[0.0; 3]]), [Color::linear(0.625, 0.125, 0.25)]);
}

#[test]
fn backs_are_culled_unless_double_sided_and_mirrors_keep_fronts() {
    let Some(mut studio) = Studio::open() else { return };
    studio.add(Transform::IDENTITY, Light::sun(1.0));
    let points = [[-1.2, 0.0, 0.0], [0.0; 3], [1.2, 0.0, 0.0]];
    studio.put(Shape::Quad, matt(), Transform::at(points[0]).turned([0.0, 180.0, 0.0]));
    studio.put(
        Shape::Quad,
        Material { double_sided: true, ..matt() },
        Transform::at(points[1]).turned([0.0, 180.0, 0.0]),
    );
    studio.put(
        Shape::Quad,
        matt(),
        Transform { scale: Vec3::new(-1.0, 1.0, 1.0), ..Transform::at(points[2]) },
    );
    assert_lights(studio.light_at(points), [Color::BLACK, Color::WHITE, Color::WHITE]);
}

#[test]
fn tints_glows_and_outlines_belong_to_one_figure() {
    let Some(mut studio) = Studio::open() else { return };
    let prefab =
        studio.upload(Asset { materials: vec![unlit(Color::grey(0.5))], ..Shape::Quad.model().into() });
    let [tinted, _] = [-1.0, 1.0].map(|x| studio.add(Transform::at([x, 0.0, 0.0]), Figure::new(&prefab)));
    studio.figure(tinted).set_tint(RED);
    studio.figure(tinted).set_glow(Color::linear(0.0, 0.0, 0.25));
    studio.figure(tinted).set_outline(Some(GREEN));
    let points = [[-1.0, 0.0, 0.0], [-0.48, 0.0, 0.0], [-0.4, 0.0, 0.0], [1.0, 0.0, 0.0], [0.48, 0.0, 0.0]];
    assert_lights(
        studio.light_at(points),
        [Color::linear(0.5, 0.0, 0.25), GREEN, Color::BLACK, Color::grey(0.5), Color::BLACK],
    );
    studio.figure(tinted).set_outline(None);
    assert_lights(studio.light_at([points[1]]), [Color::BLACK]);
}

#[test]
fn a_missing_texture_shows_as_a_placeholder() {
    let Some(mut studio) = Studio::open() else { return };
    studio.put(Shape::Quad, Material { color_map: "absent.png".into(), ..unlit(Color::WHITE) }, LARGE);
    assert!(studio.shoot().pixels.contains(&[255, 0, 255, 255]));
}

#[test]
fn a_material_can_have_a_shader_of_its_own_which_is_lit_like_any() {
    let Some(mut studio) = Studio::open() else { return };
    let wgsl = "fn displace(point: Point) -> vec3f { return vec3f(0.0, view.seconds, 0.0); }
        fn surface(point: Point) -> Surface {
            var own: Surface;
            own.color = vec3f(step(0.5, point.uv.x), 0.0, 1.0);
            own.normal = point.normal;
            return own;
        }";
    assert_has(studio.renderer.shader(&wgsl.replace("point.uv", "point.vu")).unwrap_err(), &["vu", ":4:"]);
    let foreign = format!(
        "@group(2) @binding(0) var<uniform> own_time: f32;\n{}",
        wgsl.replace("view.seconds", "own_time")
    );
    assert!(studio.renderer.shader(&foreign).is_err());
    let shader = studio.renderer.shader(wgsl).unwrap();
    let asset = Asset { materials: vec![matt()], ..Shape::Quad.model().into() };
    let prefab = studio.renderer.upload(asset, |name| (name == "surface").then(|| shader.clone())).unwrap();
    studio.add(Transform::IDENTITY, Figure::new(&prefab));
    studio.add(Transform::IDENTITY, Light::sun(0.5));
    studio.advance(1.0);
    let expected = [Color::linear(0.0, 0.0, 0.5), Color::linear(0.5, 0.0, 0.5), Color::BLACK];
    assert_lights(studio.light_at([[-0.2, 1.0, 0.0], [0.2, 1.0, 0.0], [0.0; 3]]), expected);
}

#[test]
fn what_is_past_the_devices_limits_is_refused_or_reduced() {
    let Some(mut studio) = Studio::open() else { return };
    let mut small = Renderer::with_limits(Limits { buffer_bytes: 1 << 20, image_side: 160 }).unwrap();
    let mut huge = madang_model::Draft::default();
    let (node, material) =
        (huge.add_node("huge", madang_model::NONE, Transform::IDENTITY), huge.add_material("plain"));
    let mesh = huge.add_mesh(&vec![Vertex::default(); 40_000], &[0, 1, 2]);
    huge.add_part(node, mesh, material);
    assert_has(
        small.model("huge", || Ok(huge.finish().unwrap().into())).unwrap_err(),
        &["huge", "vertices", "1.5 MiB", "1.0"],
    );

    // A large image loses its largest levels, and a crowd those whose poses do not fit.
    let mut poster = Asset {
        materials: vec![Material { color_map: "big".into(), ..unlit(Color::WHITE) }],
        ..Shape::Quad.model().into()
    };
    poster.load_textures(|_, _| Ok(Texture::from_fn([700, 300], Role::Color, |_, _| [0, 0, 255, 255])));
    let [poster, knight] = [poster, arena("knight.glb")].map(|asset| small.upload(asset, |_| None).unwrap());
    studio.add(Transform::at([0.0, 0.0, 5.0]), Figure::new(&poster));
    (0..800).for_each(|_| _ = studio.add(Transform::IDENTITY.scaled(0.05), Figure::new(&knight)));
    let mut display = small.image(SIZE);
    display.show(studio.camera);
    let stats = small.draw(&mut display, &mut studio.scene).unwrap();
    assert!(stats.left_out > 100 && stats.figures + stats.left_out == 801, "{stats:?}");
    assert_lights([light(&small.read(&display).unwrap(), [80.0, 60.0])], [BLUE]);
}
