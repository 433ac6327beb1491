//! Sampling, blending, and lending clips to another rig.

use crate::files::Gltf;
use crate::*;
use glam::Quat;

fn load(name: &str) -> Model {
    Source::new(&arena(name), &[]).load().unwrap().model
}

#[test]
fn keys_are_stepped_between_joined_or_curved() {
    let height = |interpolation, values: &[f32], time| {
        let mut gltf = Gltf::triangle();
        let values: Vec<_> = values.iter().flat_map(|&y| [0.0, y, 0.0]).collect();
        gltf.animate("translation", interpolation, &[1.0, 3.0], "VEC3", &values);
        Pose::of(&gltf.load().unwrap().model, 0, time).nodes[1].translation.y
    };
    assert_eq!([0.0, 2.9, 3.0].map(|time| height("STEP", &[2.0, 6.0], time)), [2.0, 2.0, 6.0]);
    assert_eq!([-5.0, 1.5, 9.0].map(|time| height("LINEAR", &[2.0, 6.0], time)), [2.0, 3.0, 6.0]);
    // y = t³ has these values and slopes at 1 and at 3.
    assert_eq!(
        [1.5, 2.0].map(|time| height("CUBICSPLINE", &[0.0, 1.0, 3.0, 27.0, 27.0, 0.0], time)),
        [3.375, 8.0]
    );
}

#[test]
fn a_turn_goes_the_short_way_at_an_even_pace() {
    let mut gltf = Gltf::triangle();
    let keys = [Quat::IDENTITY, -Quat::from_rotation_z(2.0)].map(|turn| turn.to_array());
    gltf.animate("rotation", "LINEAR", &[0.0, 1.0], "VEC4", keys.as_flattened());
    let turn = Pose::of(&gltf.load().unwrap().model, 0, 0.25).nodes[1].rotation;
    assert_near(turn * Vec3::X, Quat::from_rotation_z(0.5) * Vec3::X);
}

#[test]
fn poses_cross_fade_and_a_layer_moves_only_its_mask() {
    let knight = load("knight.glb");
    let [run, attack] = ["run", "attack"].map(|name| Pose::of(&knight, knight.clip(name).unwrap(), 0.3));
    let [arm, leg] = ["upper_arm.r", "thigh.l"].map(|name| knight.node(name).unwrap());
    let angle = |one: &Pose, other: &Pose, node: usize| {
        one.nodes[node].rotation.angle_between(other.nodes[node].rotation)
    };
    assert!(angle(&run, &attack, arm) > 0.5 && angle(&run, &attack, leg) > 0.1);

    let (mut faded, mut layered) = (run.clone(), run.clone());
    faded.blend(&attack, 0.5);
    assert!((angle(&faded, &run, arm) - angle(&run, &attack, arm) / 2.0).abs() < 0.01);
    assert_eq!(faded.morphs[0], (run.morphs[0] + attack.morphs[0]) / 2.0);
    let is_upper = knight
        .with_descendants(knight.nodes().iter().map(|node| knight.name(node.name) == "spine").collect());
    layered.layer(&attack, 1.0, |node| is_upper[node]);
    assert!(angle(&layered, &attack, arm) < 0.01 && layered.nodes[leg] == run.nodes[leg]);
}

/// Where each of the knight's bones is in another model, or in the same.
fn bones(model: &Model, clip: &str, time: f32) -> impl Fn(&str) -> Vec3 {
    let matrices = Pose::of(model, model.clip(clip).unwrap(), time).matrices(model);
    move |name| matrices[model.node(name).unwrap()].translation.into()
}

#[test]
fn clips_of_an_fbx_move_a_gltf_rig_as_they_move_their_own() {
    let (knight, clips) = (load("knight.glb"), load("humanoid_clips.fbx"));
    for (clip, time) in [("attack", 0.37), ("death", 1.2)] {
        let (lent, own) = (bones(&knight, clip, time), bones(&clips, clip, time));
        ["hips", "head", "hand.r", "foot.l"].into_iter().for_each(|name| assert_near(lent(name), own(name)));
    }
}

#[test]
fn a_rig_of_other_proportions_keeps_them() {
    let (skeleton, knight) = (load("skeleton.fbx"), load("knight.glb"));
    let rest = Pose::rest(&skeleton).matrices(&skeleton);
    let at_rest = |name| Vec3::from(rest[skeleton.node(name).unwrap()].translation);
    for (clip, time) in [("run", 0.1), ("attack", 0.37), ("death", 1.4), ("idle", 0.0)] {
        let (posed, original) = (bones(&skeleton, clip, time), bones(&knight, clip, time));
        for [from, to] in [["thigh.l", "shin.l"], ["forearm.r", "hand.r"], ["spine", "chest"]] {
            let (limb, same) = (posed(to) - posed(from), original(to) - original(from));
            assert!((limb.length() - at_rest(to).distance(at_rest(from))).abs() < 1e-3);
            assert!(limb.angle_between(same) < 0.05, "{clip}: {to}");
        }
    }
    // It neither floats nor sinks.
    let soles = Pose::of(&skeleton, skeleton.clip("idle").unwrap(), 0.0).bounds(&skeleton).min.y;
    assert!(soles.abs() < 0.02, "{soles}");
}

#[test]
fn clips_that_move_nothing_of_a_rig_are_refused() {
    let refusal = load("sword.obj").with_clips_of(&load("knight.glb"), str::to_owned).unwrap_err();
    assert_has(refusal, &["none of the rig's bones", "`hips`"]);
}

#[test]
fn the_pose_that_a_file_of_clips_was_saved_in_does_not_matter() {
    let (skeleton, clips) = (geometry(&arena("skeleton.fbx")), geometry(&arena("humanoid_clips.fbx")));
    let mut saved_lying = clips.to_draft();
    let lying = Pose::of(&clips, clips.clip("death").unwrap(), 9.0);
    let hips = clips.node("hips").unwrap();
    lying.nodes[hips].translation.write_to_slice(&mut saved_lying.nodes[hips].transform);
    let [one, other] = [clips, saved_lying.finish().unwrap()]
        .map(|clips| skeleton.with_clips_of(&clips, str::to_owned).unwrap());
    for time in [0.0, 1.4] {
        assert_near(bones(&one, "death", time)("head"), bones(&other, "death", time)("head"));
    }
}

#[test]
fn a_rig_that_differs_in_one_bone_keeps_that_bone() {
    let mut tall = geometry(&arena("knight.glb")).to_draft();
    let head = tall.finish().unwrap().node("head").unwrap();
    tall.nodes[head].transform[1] += 0.5;
    let neck = tall.nodes[head].rest().translation.length();
    let tall =
        tall.finish().unwrap().with_clips_of(&geometry(&arena("humanoid_clips.fbx")), str::to_owned).unwrap();
    let posed = bones(&tall, "attack", 0.3);
    assert!((posed("head").distance(posed("chest")) - neck).abs() < 1e-3);
}

#[test]
fn events_come_with_borrowed_clips() {
    let skeleton = load("skeleton.fbx");
    assert_eq!(
        skeleton.events_between(skeleton.clip("run").unwrap(), 0.0, 0.5, true).collect::<Vec<_>>(),
        ["step"; 2]
    );
}
