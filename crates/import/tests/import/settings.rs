//! The file beside a model.

use crate::*;

fn with_settings(model: &str, settings: &str) -> Result<Model, Error> {
    let folder = Folder::new();
    for name in [model, "humanoid_clips.fbx"] {
        folder.write(name, std::fs::read(arena(name)).unwrap());
    }
    folder.write(&format!("{model}.toml"), settings);
    folder.load(model).map(|asset| asset.model)
}

#[test]
fn scale_turn_and_offset_apply_to_clips_too() {
    let plain = with_settings("knight.glb", "clips_from = ['humanoid_clips.fbx']").unwrap();
    let changed = with_settings("knight.glb", "scale = 2\nturn = [0, 90, 0]\noffset = [0, 1, 0]").unwrap();
    let changed = changed.with_clips_of(&geometry(&arena("humanoid_clips.fbx")), str::to_owned).unwrap();
    for clip in ["run", "death"] {
        let at = |model: &Model| positions(model, &Pose::of(model, model.clip(clip).unwrap(), 0.5));
        for (before, after) in at(&plain).into_iter().zip(at(&changed)) {
            assert_near(after, 2.0 * Vec3::new(before.z, before.y, -before.x) + Vec3::Y);
        }
    }
}

#[test]
fn height_counts_the_parts_that_are_not_hidden() {
    let model = with_settings("knight.glb", "height = 3\nhide = ['KNI*', 'cape']").unwrap();
    assert_eq!((model.parts().len(), model.shown_parts().count()), (3, 1));
    assert!((Pose::rest(&model).bounds(&model).size().y - 3.0).abs() < 1e-3);
    // A bone hides what it carries.
    assert_eq!(with_settings("knight.glb", "hide = ['hand.l']").unwrap().shown_parts().count(), 2);
}

#[test]
fn a_socket_follows_its_bone_in_metres_whatever_scale_the_exporter_left() {
    let model = with_settings(
        "skeleton.fbx",
        "clips_from = ['humanoid_clips.fbx']\nsockets.grip = { bone = 'hand.r', offset = [0, 0.1, 0] }",
    )
    .unwrap();
    let pose = Pose::of(&model, model.clip("attack").unwrap(), 0.3);
    let posed = Posed::new(&model, &pose);
    let (socket, hand) =
        (posed.socket(model.socket("grip").unwrap()), posed.matrices[model.node("hand.r").unwrap()]);
    assert_near(socket.translation - hand.translation, hand.y_axis.normalize() * 0.1);
    assert_near(Transform::from_matrix(socket).scale, Vec3::ONE);
}

#[test]
fn a_range_of_a_clip_is_a_clip_with_events() {
    let settings =
        "[clips.swing]\nfrom = 'attack'\nframes = [6, 18]\nevents = { hit = 0.1, swish = [0.3, 0] }";
    let model = with_settings("humanoid_clips.fbx", settings).unwrap();
    let [swing, attack] = ["swing", "attack"].map(|name| model.clip(name).unwrap());
    assert!((model.clips()[swing].duration - 0.4).abs() < 1e-5);
    let hand =
        |clip, time| Pose::of(&model, clip, time).matrices(&model)[model.node("hand.r").unwrap()].translation;
    assert_near(hand(swing, 0.1), hand(attack, 0.3 - model.clips()[attack].start));
    assert_near(hand(swing, 9.0), hand(swing, 0.4));

    let between = |from, to, loops| model.events_between(swing, from, to, loops).collect::<Vec<_>>();
    assert_eq!(between(0.0, 0.2, false), ["swish", "hit"]);
    assert_eq!(between(0.35, 0.55, false), [""; 0]);
    assert_eq!(between(0.35, 0.55, true), ["swish", "hit"]);
}

#[test]
fn mistakes_name_the_line_and_the_remedy() {
    for (settings, words) in [
        ("\nscael = 2", &["line 2", "unknown field `scael`", "`scale`"][..]),
        ("scale = -1", &["line 1", "above 0"]),
        ("scale = 1\nheight = 2", &["line 2", "not both"]),
        ("hide = [\n'sheild']", &["line 2", "no part `sheild`", "did you mean `shield`"]),
        ("[sockets]\nweapon = 'hand_r'", &["line 2", "no bone `hand_r`", "did you mean `hand.r`"]),
        ("[clips.rum]", &["no clip `rum`", "did you mean `run`"]),
        ("clips.run.frames = [0, 5]", &["give `fps`"]),
        ("clips.run.seconds = [0, 5]", &["0.00 to 0.53"]),
        ("clips.run.events.step = 12", &["12 s is outside the clip"]),
        ("clips_from = ['absent.fbx']", &["line 1", "`absent.fbx` was not found"]),
        ("materials.knight.shininess = 9223372036854775808", &["line 1"]),
        ("materials.knight.color = [255, 128, 0]", &["`color` is above 1"]),
        ("materials.night.metal = 1", &["no material `night`", "`knight`"]),
        ("materials.knight.metal = 2", &["`metal` is 2", "0 to 1"]),
    ] {
        assert_has(
            with_settings("knight.glb", settings).unwrap_err(),
            &[words, &["knight.glb.toml"]].concat(),
        );
    }
}
