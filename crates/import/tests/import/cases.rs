//! Two things that go wrong with bought art.

use crate::files::{array, fbx, plain_png};
use crate::*;

/// One second, as FBX counts.
const SECOND: i64 = 46_186_158_000;

/// Hips at 0.9 m with a spine 0.45 m above them, in a unit of which a metre has `per_metre`.
fn bones(prefix: &str, per_metre: f32) -> (String, String) {
    let bone = |id: u32, name: &str, height: f32| {
        let place =
            format!("P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,{},0", height * per_metre);
        format!(
            "Model: {id}, \"Model::{prefix}{name}\", \"LimbNode\" {{\n Properties70: {{\n{place}\n}}\n}}\n"
        )
    };
    (bone(10, "Hips", 0.9) + &bone(11, "Spine", 0.45), "C: \"OO\",10,0\nC: \"OO\",11,10\n".to_owned())
}

/// A figure 180 cm tall: a triangle whose tip follows the spine, and whose base follows the hips.
fn rig_in_centimetres() -> String {
    let (mut objects, mut connections) = bones("mixamorig:", 100.0);
    let mesh =
        array("Vertices", &[-20, 0, 0, 20, 0, 0, 0, 180, 0]) + &array("PolygonVertexIndex", &[0, 1, -3]);
    objects += &format!(
        "Model: 1, \"Model::Body\", \"Mesh\" {{\n}}\nGeometry: 2, \"Geometry::\", \"Mesh\" {{\n{mesh}}}\n"
    );
    objects += "Deformer: 3, \"Deformer::\", \"Skin\" {\n}\n";
    connections += "C: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",3,2\n";
    for (id, bone, vertices, height) in [(4, 10, &[0, 1][..], 90), (5, 11, &[2], 135)] {
        let raised = |by: i32| [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, by, 0, 1];
        let weights = array("Indexes", vertices) + &array("Weights", &vec![1; vertices.len()]);
        let matrices = array("Transform", &raised(-height)) + &array("TransformLink", &raised(height));
        objects += &format!("Deformer: {id}, \"SubDeformer::\", \"Cluster\" {{\n{weights}{matrices}}}\n");
        connections += &format!("C: \"OO\",{id},3\nC: \"OO\",{bone},{id}\n");
    }
    fbx(1.0, &objects, &connections)
}

/// In one second the hips sink by 0.2 m, and the spine bows forward by a right angle.
fn clip_only(per_metre: f32) -> String {
    let (mut objects, mut connections) = bones("mixamorig1:", per_metre);
    objects += "AnimationStack: 20, \"AnimStack::mixamo.com\", \"\" {\n}\nAnimationLayer: 21, \"AnimLayer::\", \"\" {\n}\n";
    connections += "C: \"OO\",21,20\n";
    for (id, bone, property, axis, values) in [
        (30, 10, "Translation", "Y", [0.9 * per_metre, 0.7 * per_metre]),
        (40, 11, "Rotation", "X", [0.0, 90.0]),
    ] {
        let keys = array("KeyTime", &[0, SECOND]) + &array("KeyValueFloat", &values);
        let linear = array("KeyAttrFlags", &[4])
            + &array("KeyAttrDataFloat", &[0; 4])
            + &array("KeyAttrRefCount", &[2]);
        objects += &format!("AnimationCurveNode: {id}, \"AnimCurveNode::\", \"\" {{\n}}\n");
        objects += &format!("AnimationCurve: {}, \"AnimCurve::\", \"\" {{\n{keys}{linear}}}\n", id + 1);
        connections += &format!(
            "C: \"OO\",{id},21\nC: \"OP\",{id},{bone}, \"Lcl {property}\"\nC: \"OP\",{},{id}, \"d|{axis}\"\n",
            id + 1
        );
    }
    fbx(100.0 / per_metre, &objects, &connections)
}

#[test]
fn a_rig_in_centimetres_and_a_clip_only_file_are_imported_in_either_order() {
    for (order, per_metre) in
        [(["rig.fbx", "bow.fbx"], 100.0), (["bow.fbx", "rig.fbx"], 1.0), (["bow.fbx", "rig.fbx"], 39.37)]
    {
        let folder = Folder::new();
        folder.write("rig.fbx", rig_in_centimetres());
        folder.write("bow.fbx", clip_only(per_metre));
        order.into_iter().for_each(|file| drop(folder.cook(file)));
        let apart = madang_import::with_clips_of(
            &folder.cooked("rig").model,
            &folder.cooked("bow").model,
            "bow".as_ref(),
        );
        folder.write("rig.toml", "clips_from = ['bow.fbx']");
        folder.cook("rig.fbx");

        for model in [apart.unwrap(), folder.cooked("rig").model] {
            assert_near(Pose::rest(&model).bounds(&model).size(), [0.4, 1.8, 0.0]);
            let at = |time| positions(&model, &Pose::of(&model, model.clip("bow").unwrap(), time));
            let half = 0.45 * 0.5f32.sqrt();
            for (time, sunk, tip) in [
                (0.0, 0.0, [0.0, 1.8, 0.0]),
                (0.5, 0.1, [0.0, 1.25 + half, half]),
                (1.0, 0.2, [0.0, 1.15, 0.45]),
            ] {
                assert!(
                    mismatch(&at(time), &[[-0.2, -sunk, 0.0], [0.2, -sunk, 0.0], tip].map(Vec3::from)) < 1e-3,
                    "{:?}",
                    at(time)
                );
            }
        }
    }
}

#[test]
fn an_fbx_with_embedded_images_and_stale_paths_is_textured_and_names_what_is_missing() {
    let (red, blue) = ([200, 0, 0, 255], [0, 0, 200, 255]);
    let mesh = array("Vertices", &[0, 0, 0, 1, 0, 0, 0, 1, 0]) + &array("PolygonVertexIndex", &[0, 1, -3]);
    let mut objects = format!(
        "Model: 1, \"Model::Sign\", \"Mesh\" {{\n}}\nGeometry: 2, \"Geometry::\", \"Mesh\" {{\n{mesh}}}\n"
    );
    objects += "Material: 3, \"Material::Paint\", \"\" {\n ShadingModel: \"phong\"\n}\n";
    let mut connections = "C: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",3,1\n".to_owned();
    let content = format!("Content: , \"{}\"\n", data_encoding::BASE64.encode(&plain_png(red)));
    for (id, name, property, content) in [
        (10, "inside.png", "DiffuseColor", &*content),
        (20, "Beside.psd", "SpecularColor", ""),
        (30, "lost.png", "EmissiveColor", ""),
    ] {
        let paths = format!(
            "FileName: \"C:\\Users\\artist\\{name}\"\nRelativeFilename: \"..\\..\\artist\\{name}\"\n"
        );
        objects += &format!(
            "Texture: {id}, \"Texture::\", \"\" {{\n{paths}}}\nVideo: {}, \"Video::\", \"Clip\" {{\n{paths}{content}}}\n",
            id + 1
        );
        connections += &format!("C: \"OP\",{id},3, \"{property}\"\nC: \"OO\",{},{id}\n", id + 1);
    }
    let folder = Folder::new();
    folder.write("sign.fbx", fbx(100.0, &objects, &connections));
    folder.write("Textures/beside.PNG", plain_png(blue));

    let warnings = folder.cook("sign.fbx").remove(0).warnings;
    assert_eq!(warnings.len(), 1);
    assert_has(&warnings[0], &["lost.png", "not found", "--search"]);
    let asset = folder.cooked("sign");
    let texture = |slot| asset.texture(&asset.materials[0], slot).unwrap();
    assert_eq!((texture(Slot::Color).texels()[0], texture(Slot::Specular).texels()[0]), (red, blue));
    assert_eq!(**texture(Slot::Emissive), Texture::placeholder(Role::Color));
    assert_has(asset.warnings.join("\n"), &["lost.png"]);

    // Once it is there, the model is no longer skipped.
    folder.write("lost.png", plain_png(blue));
    assert_eq!(folder.cook("sign.fbx")[0], madang_import::Cooked { skipped: false, warnings: Vec::new() });
    assert_eq!(folder.cooked("sign").warnings, [""; 0]);
}
