//! Any bytes give a sound model or an error.

use crate::files::{Gltf, SQUARE_OBJ};
use crate::*;
use serde_json::{Value, json};

/// Does all that a game would with a model.
fn exercise(model: &Model) {
    triangles(model, &Pose::rest(model));
    for (index, clip) in model.clips().iter().enumerate().take(2) {
        let pose = Pose::of(model, index, clip.duration / 3.0);
        let posed = Posed::new(model, &pose);
        (0..model.sockets().len()).for_each(|socket| _ = posed.socket(socket));
        assert!(model.events_between(index, 0.0, 1.0, true).count() <= model.events().len());
        posed.bounds();
    }
    _ = model.with_clips_of(model, str::to_owned);
}

/// `bytes` cut short, and with some of them changed. Most structure is near the front.
fn damaged(bytes: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    let extra = std::env::var("MADANG_DAMAGE").map_or(1, |factor| factor.parse().unwrap());
    (0..count * extra).map(move |seed| {
        let (mut dice, mut bytes) = (fastrand::Rng::with_seed(seed), bytes.to_vec());
        let reach = if dice.bool() { bytes.len() } else { bytes.len().div_ceil(20) };
        if seed % 5 == 0 {
            bytes.truncate(dice.usize(..reach));
            return bytes;
        }
        for _ in 0..dice.usize(1..4) {
            let at = dice.usize(..reach);
            let choices = [dice.u8(..), 0, 0xff, 0x7f, b'0' + dice.u8(..10), bytes[at].wrapping_add(1)];
            bytes[at] = choices[dice.usize(..choices.len())];
        }
        bytes
    })
}

fn try_damaged(path: &Path, count: u64) -> [u64; 2] {
    let (folder, name, mut outcomes) = (Folder::new(), path.file_name().unwrap().to_str().unwrap(), [0; 2]);
    for bytes in damaged(&std::fs::read(path).unwrap(), count) {
        folder.write(name, bytes);
        let outcome = folder.load(name).map(|asset| exercise(&asset.model));
        outcomes[usize::from(outcome.inspect_err(|error| assert_has(error, &[name])).is_err())] += 1;
    }
    outcomes
}

#[test]
fn damaged_sources_give_a_model_or_an_error_that_names_the_file() {
    let mut paths = Vec::from(
        ["knight.glb", "humanoid_clips.fbx", "skeleton.fbx", "sword.obj"].map(|name| (arena(name), 60)),
    );
    let small = [
        "ufbx/maya_pivots_6100_ascii.fbx",
        "ufbx/maya_blend_shape_cube_7700_binary.fbx",
        "ufbx/blender_293_half_skinned_7400_binary.fbx",
        "khronos/SimpleSkin.gltf",
        "khronos/SimpleSparseAccessor.gltf",
        "khronos/InterpolationTest.glb",
    ];
    paths.extend(published().into_iter().flat_map(|folder| small.map(|name| (folder.join(name), 200))));
    for (path, count) in paths {
        let [read, refused] = try_damaged(&path, count);
        assert!(read > 0 && refused > 0, "{path:?}");
    }
}

#[test]
fn any_number_in_a_gltf_may_be_wrong() {
    let mut gltf = Gltf::triangle();
    gltf.primitive()["indices"] = gltf.shorts("SCALAR", &[0, 1, 2]).into();
    gltf.primitive()["attributes"]["JOINTS_0"] = gltf.shorts("VEC4", &[0; 12]).into();
    gltf.primitive()["attributes"]["WEIGHTS_0"] = gltf.floats("VEC4", &[0.25; 12]).into();
    gltf.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    gltf.primitive()["material"] = 0.into();
    gltf.animate("weights", "LINEAR", &[0.0, 1.0], "SCALAR", &[0.0, 1.0]);
    gltf.json["accessors"][0]["sparse"] = json!({ "count": 1, "indices": { "bufferView": 1, "componentType": 5123 }, "values": { "bufferView": 0 } });
    gltf.json["bufferViews"][0]["byteStride"] = 12.into();
    gltf.json["nodes"] = json!([{ "mesh": 0, "skin": 0, "children": [1] }, { "scale": [1, 1, 1] }]);
    gltf.json["skins"] = json!([{ "joints": [1] }]);
    gltf.json["materials"] = json!([{ "normalTexture": { "index": 0, "scale": 1 } }]);
    (gltf.json["textures"], gltf.json["images"]) = (json!([{ "source": 0 }]), json!([{ "bufferView": 0 }]));
    exercise(&gltf.load().unwrap().model);

    fn numbers(value: &Value, pointer: String) -> Vec<String> {
        match value {
            Value::Number(_) => vec![pointer],
            Value::Array(items) => items
                .iter()
                .enumerate()
                .flat_map(|(at, item)| numbers(item, format!("{pointer}/{at}")))
                .collect(),
            Value::Object(fields) => {
                fields.iter().flat_map(|(key, item)| numbers(item, format!("{pointer}/{key}"))).collect()
            }
            _ => Vec::new(),
        }
    }
    let (sound, mut refused) = (gltf.json.clone(), 0);
    for pointer in numbers(&sound, String::new()) {
        for wrong in [
            json!(0),
            json!(1),
            json!(2),
            json!(7),
            json!(5125),
            json!(u32::MAX),
            json!(u64::MAX),
            json!(1e38),
            json!(-1),
        ] {
            gltf.json = sound.clone();
            *gltf.json.pointer_mut(&pointer).unwrap() = wrong;
            refused += usize::from(gltf.load().map(|asset| exercise(&asset.model)).is_err());
        }
    }
    assert!(refused > 200);
}

#[test]
fn a_few_bytes_cannot_ask_for_gigabytes() {
    let mut gltf = Gltf::triangle();
    gltf.json["accessors"][0] = json!({ "componentType": 5126, "type": "VEC3", "count": 300_000_000 });
    assert_has(gltf.load().unwrap_err(), &["thing.gltf", "asks for more than 128 MiB"]);

    let mut gltf = Gltf::triangle();
    let times: Vec<_> = (0..100_000).map(|key| key as f32).collect();
    gltf.animate("scale", "LINEAR", &times, "VEC3", &times.repeat(3));
    gltf.json["animations"][0]["channels"] =
        vec![gltf.json["animations"][0]["channels"][0].clone(); 2000].into();
    assert_has(gltf.load().unwrap_err(), &["asks for more than"]);
}

#[test]
fn a_damaged_mesh_gives_a_sound_model_or_an_error() {
    let model = Source::new(&arena("knight.glb"), &[]).load().unwrap().model;
    let refused = damaged(model.bytes(), 400)
        .filter(|bytes| Model::from_bytes(bytes).map(|model| exercise(&model)).is_err());
    assert!(refused.count() > 100);

    // Each word of a small one, which has every table's rows close together.
    let mut gltf = Gltf::triangle();
    gltf.primitive()["attributes"]["JOINTS_0"] = gltf.shorts("VEC4", &[0; 12]).into();
    gltf.primitive()["attributes"]["WEIGHTS_0"] = gltf.floats("VEC4", &[0.25; 12]).into();
    gltf.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    (gltf.json["skins"], gltf.json["nodes"][0]["skin"]) = (json!([{ "joints": [0] }]), 0.into());
    gltf.animate("translation", "CUBICSPLINE", &[0.0, 1.0], "VEC3", &[1.0; 18]);
    let small = gltf.load().unwrap().model;
    for at in (0..small.bytes().len()).step_by(4) {
        assert!(Model::from_bytes(&small.bytes()[..at]).is_err());
        for word in
            [0, 1, 2, 3, 1 << 16, u32::MAX, f32::INFINITY.to_bits(), f32::MAX.to_bits(), (-1f32).to_bits()]
        {
            let mut bytes = small.bytes().to_vec();
            bytes[at..][..4].copy_from_slice(&word.to_le_bytes());
            _ = Model::from_bytes(&bytes).map(|model| exercise(&model));
        }
    }
}

#[test]
fn common_mistakes_are_named() {
    let folder = Folder::new();
    for (name, text, words) in [
        ("empty.fbx", "", "it is empty"),
        ("pointer.glb", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("page.obj", "<html>Not found</html>", "no vertices"),
        ("page.fbx", "<html><body>The page was not found</body></html>", "no FBX file"),
        ("old.gltf", r#"{ "buffers": {} }"#, "glTF 1"),
        ("scene.blend", "BLENDER", "export it as FBX, glTF or OBJ"),
    ] {
        folder.write(name, text);
        assert_has(folder.load(name).unwrap_err(), &[name, words]);
    }
    assert_has(
        Model::read(&folder.write("square.mesh", SQUARE_OBJ)).unwrap_err(),
        &["square.mesh", "no .mesh file"],
    );
    let mut newer = Shape::Quad.model().bytes().to_vec();
    newer[8] += 1;
    assert_has(Model::from_bytes(&newer).unwrap_err(), &["format 2", "reads 1"]);
}

#[test]
fn an_extension_that_is_lacking_is_a_warning_unless_it_is_required() {
    let mut gltf = Gltf::triangle();
    gltf.animate("pointer", "LINEAR", &[0.0], "SCALAR", &[0.0]);
    gltf.json["animations"][0]["channels"][0]["target"] = json!({ "path": "pointer" });
    gltf.json["extensionsUsed"] = json!(["KHR_animation_pointer", "KHR_texture_transform"]);
    assert_eq!(
        gltf.load().unwrap().warnings,
        ["Madang lacks the extension KHR_animation_pointer, and does without it"]
    );
    gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert_has(gltf.load().unwrap_err(), &["thing.gltf", "requires", "KHR_draco_mesh_compression"]);
}
