//! Parts, skins, clips, sockets and levels of detail.

use crate::*;
use madang_model::glam::{Affine3A, Vec4};
use madang_model::{Draft, Model, NONE, Pose, Posed, Vertex};

/// A body with an arm to its right, which has a hand to its right.
fn robot() -> Asset {
    let (mut draft, quad, mut parent) = (Draft::default(), Shape::Quad.model(), NONE);
    let mesh = draft.add_mesh(quad.vertices(), quad.indices());
    let places = [
        Transform::at([-1.0, 0.0, 0.0]).scaled(0.5),
        Transform::at([2.0, 0.0, 0.0]),
        Transform::at([2.0, 0.0, 0.0]),
    ];
    for (name, place) in ["body", "arm", "hand"].into_iter().zip(places) {
        let material = draft.add_material(name);
        parent = draft.add_node(name, parent, place);
        draft.add_part(parent, mesh, material);
    }
    Asset { materials: [RED, GREEN, BLUE].map(unlit).into(), ..draft.finish().unwrap().into() }
}

#[test]
fn a_model_of_parts_is_assembled_and_a_turned_part_carries_its_children() {
    let Some(mut studio) = Studio::open() else { return };
    let prefab = studio.upload(robot());
    let [robot, twin] = [0.0, -1.0].map(|y| studio.add(Transform::at([0.0, y, 0.0]), Figure::new(&prefab)));
    let points = [[-1.0, 0.0, 0.0], [0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, -1.0, 0.0]];
    assert_lights(studio.light_at(points), [RED, GREEN, BLUE, Color::BLACK, BLUE]);
    studio.figure(robot).set_part("arm", Transform::IDENTITY.turned([0.0, 0.0, 90.0])).unwrap();
    assert_lights(studio.light_at(points), [RED, GREEN, Color::BLACK, BLUE, BLUE]);
    assert_has(
        studio.figure(twin).set_part("leg", Transform::IDENTITY).unwrap_err(),
        &["no node `leg`", "body, arm, hand"],
    );
}

/// A model as the CPU poses it, with no skin left.
fn frozen(model: &Model, pose: &Pose, place: Affine3A) -> Model {
    let (mut draft, posed) = (Draft::default(), Posed::new(model, pose));
    let (node, material) =
        (draft.add_node("frozen", NONE, Transform::from_matrix(place)), draft.add_material("plain"));
    for part in model.shown_parts() {
        let vertices = posed
            .vertices(part)
            .into_iter()
            .map(|vertex| Vertex::new(vertex.position, vertex.normal, Vec4::X, Vec2::ZERO));
        let mesh = draft.add_mesh(&vertices.collect::<Vec<_>>(), model.indices_of(model.mesh_of(part)));
        draft.add_part(node, mesh, material);
    }
    draft.finish().unwrap()
}

fn plaster(model: Model) -> Asset {
    let material = Material { double_sided: true, vertex_colors: false, ..matt() };
    Asset { materials: vec![material; model.materials().len()], ..model.into() }
}

/// Draws what is in the scene, and then in its place these statues. Their shading is compared as well as their shape.
#[track_caller]
fn assert_looks_like(studio: &mut Studio, drawn: ObjectId, statues: impl IntoIterator<Item = Model>) {
    let on_gpu = studio.shoot();
    studio[drawn].hidden = true;
    let place = studio[drawn].transform;
    let group = studio.add(place, Content::Group);
    for statue in statues {
        let prefab = studio.upload(plaster(statue));
        studio.add_to(group, Transform::IDENTITY, Figure::new(&prefab));
    }
    let on_cpu = studio.shoot();
    studio.remove(group);
    studio[drawn].hidden = false;
    let (differing, covered) = (differing(&on_gpu, &on_cpu), covered(&on_cpu));
    assert!(covered > 1000 && differing * 100 < covered, "{differing} of {covered} pixels differ");
}

/// With every triangle drawn and no shadows, so that nothing but a pose can differ.
fn portrait_studio() -> Option<Studio> {
    let mut studio = Studio::open()?;
    studio.display.resize([320, 240]);
    studio.renderer.quality = Quality { detail_pixels: 0.0, shadow_texels: 0, ..studio.renderer.quality };
    studio.look.sky = Sky { top: Color::grey(0.5), ..Sky::even(Color::grey(0.1)) };
    studio.add(Transform::IDENTITY.looking_at([1.0, -1.0, -1.0]), Light::sun(0.6));
    studio.aim([6.0, 2.0, 6.0], [0.0, 1.0, 0.0], Camera::flat(3.0));
    Some(studio)
}

#[test]
fn gpu_skinning_equals_the_cpus_pose() {
    let Some(mut studio) = portrait_studio() else { return };
    let mut models = vec![arena("knight.glb").model, arena("skeleton.fbx").model];
    let published = Path::new(ROOT).join("../shared/data/models");
    if published.is_dir() {
        let files = [
            "kaykit-adventurers/Knight.glb",
            "quaternius/Dragon.fbx",
            "khronos/RecursiveSkeletons.glb",
            "ufbx/blender_293_barbarian_7400_binary.fbx",
        ];
        models.extend(
            files.map(|file| madang_import::Source::new(&published.join(file), &[]).geometry().unwrap()),
        );
    } else {
        std::io::stderr().write_all(b"skipped in part: ../shared/data/models is absent\n").unwrap();
    }
    for model in models {
        let (prefab, bounds) = (studio.upload(plaster(model.clone())), Pose::rest(&model).bounds(&model));
        let figure =
            studio.add(Transform::IDENTITY.scaled(2.2 / bounds.size().max_element()), Figure::new(&prefab));
        for clip in [0, model.clips().len() / 2] {
            let time = model.clips()[clip].duration * 0.37;
            studio.figure(figure).play(Play::new(clip).at(time / 2.0).speed(0.5));
            studio.advance(time);
            assert_looks_like(
                &mut studio,
                figure,
                [frozen(&model, &Pose::of(&model, clip, time), Affine3A::IDENTITY)],
            );
        }
        studio.remove(figure);
    }
}

#[test]
fn fades_layers_morphs_and_sockets_equal_the_cpus() {
    let Some(mut studio) = portrait_studio() else { return };
    let [knight, sword] = ["knight.glb", "sword.obj"].map(|name| arena(name).model);
    let [prefab, blade] = [&knight, &sword].map(|model| studio.upload(plaster(model.clone())));
    let [idle, run, attack] = ["idle", "run", "attack"].map(|name| prefab.clip(name).unwrap());
    let hero = studio.add(Transform::IDENTITY.turned([0.0, -20.0, 0.0]), Figure::new(&prefab).playing(idle));
    let held = studio.add(Transform::at([0.0, 0.1, 0.0]), Figure::new(&blade));
    studio.hold(hero, "weapon", held).unwrap();
    let spine = prefab.node("spine").unwrap();
    studio.figure(hero).play(run.fade(0.4));
    studio.figure(hero).play_layer(spine, attack.once().fade(0.1));
    studio.figure(hero).set_morph("billow", 1.0).unwrap();
    studio.advance(0.3);

    let mut pose = Pose::of(&knight, idle.clip, 0.3);
    pose.blend(&Pose::of(&knight, run.clip, 0.3), 0.75);
    let is_upper = knight.with_descendants((0..knight.nodes().len()).map(|node| node == spine).collect());
    pose.layer(&Pose::of(&knight, attack.clip, 0.3), 1.0, |node| is_upper[node]);
    pose.morphs[0] = 1.0;
    let grip = Posed::new(&knight, &pose).socket(0) * Affine3A::from_translation(Vec3::Y * 0.1);
    let statues = [frozen(&knight, &pose, Affine3A::IDENTITY), frozen(&sword, &Pose::rest(&sword), grip)];
    assert_looks_like(&mut studio, hero, statues.clone());
    assert!(studio.world(held).unwrap().abs_diff_eq(studio[hero].transform.matrix() * grip, 1e-3));
    // With a child, the CPU places it.
    studio.add_to(held, Transform::IDENTITY, Content::Group);
    assert_looks_like(&mut studio, hero, statues);

    // The layer has faded out by its end.
    studio.remove(held);
    studio.advance(0.6);
    let pose =
        Pose { morphs: vec![1.0], ..Pose::of(&knight, run.clip, 0.9 - knight.clips()[run.clip].duration) };
    assert_looks_like(&mut studio, hero, [frozen(&knight, &pose, Affine3A::IDENTITY)]);
}

#[test]
fn events_are_passed_once_a_round() {
    let Some(mut studio) = Studio::open() else { return };
    let knight = studio.upload(arena("knight.glb"));
    let [runner, striker] = [knight.clip("run").unwrap(), knight.clip("attack").unwrap().once()]
        .map(|play| studio.add(Transform::IDENTITY, Figure::new(&knight).playing(play)));
    let mut passed = Vec::new();
    for _ in 0..100 {
        studio.advance(0.02);
        passed.extend(
            [runner, striker].iter().flat_map(|&id| studio[id].figure().unwrap().events()).map(str::to_owned),
        );
    }
    assert_eq!(["step", "hit"].map(|name| passed.iter().filter(|event| *event == name).count()), [8, 1]);
}

#[test]
fn a_figure_is_culled_by_where_its_clip_takes_it() {
    let Some(mut studio) = Studio::open() else { return };
    let knight = studio.upload(silhouette(arena("knight.glb"), RED));
    // It stands to the left of the view, and falls forward into it.
    let hero = studio.add(Transform::at([-2.75, 0.0, 0.0]).turned([0.0, 90.0, 0.0]), Figure::new(&knight));
    assert_eq!((studio.draw().figures, covered(&studio.shoot())), (0, 0));
    studio.figure(hero).play(knight.clip("death").unwrap().once().at(9.0));
    assert!(covered(&studio.shoot()) > 100);
    studio[hero].transform.translation = Vec3::NAN;
    assert_eq!(studio.draw().figures, 0);
}

#[test]
fn detail_follows_size_on_screen_and_errs_by_about_a_pixel() {
    let Some(mut studio) = Studio::open() else { return };
    let knight = studio.upload(silhouette(arena("knight.glb"), RED));
    studio.add(Transform::IDENTITY, Figure::new(&knight).playing(knight.clip("run").unwrap().at(0.1)));
    let mut last = usize::MAX;
    for distance in [2.5, 8.0, 16.0] {
        studio.aim([0.0, 1.0, distance], [0.0, 1.0, 0.0], Camera::default());
        studio.renderer.quality.detail_pixels = 0.0;
        let (full, all) = (studio.shoot(), studio.draw().triangles);
        studio.renderer.quality.detail_pixels = 1.0;
        let (reduced, triangles) = (studio.shoot(), studio.draw().triangles);
        assert!(all == 1992 && triangles < last);
        last = triangles;
        let is_near = |image: &Image, x: u32, y: u32| {
            (0..9)
                .any(|at| image.pixel((x + at % 3).clamp(1, 160) - 1, (y + at / 3).clamp(1, 120) - 1)[0] > 0)
        };
        for (one, other) in [(&full, &reduced), (&reduced, &full)] {
            assert!(
                (0..160 * 120)
                    .all(|at| one.pixels[at as usize][0] == 0 || is_near(other, at % 160, at / 160)),
                "at {distance} m"
            );
        }
    }
    assert!(last < 500);
}

#[test]
fn one_picture_combines_fade_layer_socket_detail_and_shadow_on_an_instanced_crowd() {
    let Some(mut studio) = Studio::open() else { return };
    studio.display.resize([640, 360]);
    studio.renderer.quality.shadow_texels = 2048;
    studio.look.sky = Sky::default();
    studio.aim([0.0, 5.0, 7.0], [0.0, 0.0, -3.0], Camera::default());
    studio.add(Transform::IDENTITY.looking_at([2.0, -3.0, -1.0]), Light::sun(1.0));
    studio.put(Shape::Grid, Material::colored(Color::hex(0x668059)), Transform::IDENTITY.scaled(90.0));
    let [knight, sword] = ["knight.glb", "sword.obj"].map(|name| studio.upload(arena(name)));
    let [idle, run, attack] = ["idle", "run", "attack"].map(|name| knight.clip(name).unwrap());

    // The picture without one of its five features, or with all.
    let mut picture = |without: &str| {
        studio.renderer.quality.detail_pixels = f32::from(without != "detail");
        let crowd = studio.add(Transform::IDENTITY, Content::Group);
        for index in 0..120 {
            let (mut figure, phase) = (Figure::new(&knight).playing(idle), index as f32 * 0.11);
            figure.casts_shadow = without != "shadow";
            figure.play(run.at(phase).fade(if without == "fade" { 0.0 } else { 0.4 }));
            if without != "layer" {
                figure.play_layer(knight.node("spine").unwrap(), attack.at(phase));
            }
            let hero = studio.add_to(
                crowd,
                Transform::at([(index % 8) as f32 * 2.0 - 7.0, 0.0, (index / 8) as f32 * -2.2]),
                figure,
            );
            let blade = studio.add(Transform::IDENTITY, Figure::new(&sword));
            studio.hold(hero, "weapon", blade).unwrap();
            studio[blade].hidden = without == "socket";
        }
        studio.advance(0.15);
        let taken = (studio.shoot(), studio.draw());
        studio.remove(crowd);
        taken
    };
    let (all, stats) = picture("");
    assert!(stats.figures > 230 && stats.draw_calls < 70, "{stats:?}");
    for feature in ["fade", "layer", "socket", "shadow"] {
        assert!(differing(&all, &picture(feature).0) > 1500, "{feature}");
    }
    let (full, full_stats) = picture("detail");
    assert!(
        3 * stats.triangles < 2 * full_stats.triangles && differing(&all, &full) < 640 * 360 / 20,
        "{stats:?} {full_stats:?} {}",
        differing(&all, &full)
    );
}

#[test]
fn a_layer_that_is_stopped_fades_out() {
    let Some(mut studio) = Studio::open() else { return };
    let knight = studio.upload(arena("knight.glb"));
    let hero = studio.add(Transform::IDENTITY, Figure::new(&knight));
    let hand =
        |studio: &mut Studio| studio.figure(hero).matrices()[knight.node("hand.r").unwrap()].translation;
    let at_rest = hand(&mut studio);
    studio
        .figure(hero)
        .play_layer(knight.node("spine").unwrap(), knight.clip("attack").unwrap().at(0.25).speed(0.0));
    studio.figure(hero).stop_layer(1.0);
    let [all, half, none] = [0.0, 0.5, 0.5].map(|seconds| {
        studio.advance(seconds);
        hand(&mut studio).distance(at_rest)
    });
    assert!(all > half && half > 0.1 && none < 1e-5, "{all} {half} {none}");
}
