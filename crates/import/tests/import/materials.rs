//! Materials, and edits to their file.

use crate::files::{Gltf, SQUARE_OBJ, plain_png};
use crate::*;
use serde_json::json;

const FILE: &str = "out/square.materials.toml";

fn cook_square(folder: &Folder, mtl: &str) -> Material {
    folder.write("square.obj", SQUARE_OBJ);
    folder.write("square.mtl", format!("newmtl paint\n{mtl}"));
    folder.cook("square.obj");
    folder.cooked("square").materials.remove(0)
}

fn edit(folder: &Folder, old: &str, new: &str) {
    assert_has(folder.text(FILE), &[old]);
    folder.write(FILE, folder.text(FILE).replacen(old, new, 1));
}

#[test]
fn classic_and_physical_materials_keep_their_values() {
    let classic = cook_square(
        &Folder::new(),
        "Ka 0.1 0.1 0.1\nKd 0.2 0.3 0.4\nKs 0.5 0.5 0.5\nKe 0 0 2\nNs 64\nd 0.25\n",
    );
    let expected = Material {
        shading: Shading::Classic,
        ambient: Color::grey(0.1),
        color: Color::linear(0.2, 0.3, 0.4),
        specular: Color::grey(0.5),
        emissive: Color::linear(0.0, 0.0, 2.0),
        shininess: 64.0,
        alpha: Alpha::Blend,
        opacity: 0.25,
        double_sided: true,
        ..Material::default()
    };
    assert_eq!(classic, expected);

    let mut gltf = Gltf::triangle();
    gltf.primitive()["material"] = 0.into();
    gltf.json["materials"] = json!([{
        "pbrMetallicRoughness": { "baseColorFactor": [1, 0.5, 0, 0.75], "metallicFactor": 0.25, "roughnessFactor": 0.5 },
        "emissiveFactor": [1, 0, 0],
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
        "alphaMode": "MASK",
        "doubleSided": true,
    }]);
    let expected = Material {
        color: Color::linear(1.0, 0.5, 0.0),
        metal: 0.25,
        roughness: 0.5,
        emissive: Color::linear(4.0, 0.0, 0.0),
        alpha: Alpha::Cutout,
        opacity: 0.75,
        double_sided: true,
        ..Material::default()
    };
    assert_eq!(gltf.load().unwrap().materials, [expected]);
}

#[test]
fn edits_survive_a_reimport_and_all_else_follows_the_source() {
    let folder = Folder::new();
    folder.write("paint.png", plain_png([7; 4]));
    cook_square(&folder, "Kd 1 0 0\nKs 0.5 0.5 0.5\nNs 10\nmap_Ke paint.png\n");
    edit(&folder, "shininess = 10.0", "# Wet.\nshininess = 90 # Very.");
    edit(&folder, "normal_map = \"\"", "normal_map = 'bumps.png'");
    edit(&folder, "# imported: [1.0, 0.0, 0.0]", "# imported: [1.0, 0.0, 0.0] # Checked.");
    edit(&folder, "emissive_map", "# emissive_map");
    folder.write("out/bumps.png", plain_png([200, 128, 230, 255]));
    folder.write(FILE, folder.text(FILE).replace('\n', "\r\n"));

    for (source, color) in [("Kd 0 1 0\nNs 30\n", Vec3::Y), ("Kd 0 0 1\nNs 40\n", Vec3::Z)] {
        std::fs::remove_file(folder.path("out/square.mesh")).unwrap();
        let material = cook_square(&folder, &format!("{source}map_Ke paint.png\n"));
        assert_eq!((material.color.0, material.specular, material.shininess), (color, Color::BLACK, 90.0));
        assert_eq!((material.map(Slot::Normal), material.map(Slot::Emissive)), (Some("bumps.png"), None));
    }
    assert_has(folder.text(FILE), &["# Wet.", "1.0] # Checked.", "shininess = 90 # Very. # imported: 40.0"]);
    assert_eq!(folder.text(FILE).matches("Edit any value").count(), 1);

    // The map that was added has its mipmaps, and tangents to go with it.
    let asset = folder.cooked("square");
    assert_eq!(asset.texture(&asset.materials[0], Slot::Normal).unwrap().levels().count(), 2);
    assert!(asset.model.vertices().iter().all(|vertex| vertex.tangent() == glam::vec4(1.0, 0.0, 0.0, 1.0)));
}

#[test]
fn an_edited_material_outlasts_its_absence_from_the_source() {
    let folder = Folder::new();
    let cook_renamed = |name: &str| {
        folder.write("square.obj", SQUARE_OBJ.replace("paint", name));
        folder.cook("square.obj");
        folder.text(FILE)
    };
    cook_renamed("first");
    assert!(!cook_renamed("second").contains("[first]"));
    edit(&folder, "metal = 0.0", "metal = 1");
    assert_has(cook_renamed("third"), &["[second]", "metal = 1 ", "[third]"]);
    assert_has(folder.cook("square.obj")[0].warnings.last().unwrap(), &["`second`", "unused"]);
}

#[test]
fn a_material_file_with_a_mistake_is_named_and_left_as_it_is() {
    for (old, new, words) in [
        ("metal =", "metall =", "line 9"),
        ("opacity = 1.0", "opacity = 7", "in `paint`"),
        ("\"opaque\"", "opaque", "line 22"),
    ] {
        let folder = Folder::new();
        cook_square(&folder, "");
        edit(&folder, old, new);
        let (text, job) = (
            folder.text(FILE),
            madang_import::plan(&[folder.path("square.obj")], &folder.path("out"), &[]).unwrap().remove(0),
        );
        for refusal in
            [job.cook(false).unwrap_err(), job.cook(true).unwrap_err(), Asset::read(&job.mesh).unwrap_err()]
        {
            assert_has(refusal, &["square.materials.toml", words]);
        }
        assert_eq!(folder.text(FILE), text);
    }
}

#[test]
fn settings_restyle_a_material_beside_its_source() {
    let folder = Folder::new();
    folder.write("maps/bumps.png", plain_png([200, 128, 230, 255]));
    folder.write("square.toml", "[materials.paint]\ncolor = '#ff8000'\nnormal_map = 'maps/bumps.png'");
    let material = cook_square(&folder, "Kd 0 1 0\nNs 30\n");
    assert_eq!((material.color.to_srgb(), material.shininess), ([255, 128, 0], 30.0));
    assert!(folder.path("out").join(material.normal_map).is_file());
}

#[test]
fn a_material_file_cannot_name_an_image_outside_its_folder() {
    let folder = Folder::new();
    folder.write("secret.png", plain_png([7; 4]));
    cook_square(&folder, "");
    edit(&folder, "color_map = \"\"", "color_map = '..\\secret.png'");
    assert_has(&folder.cooked("square").warnings[0], &["secret.png", "outside"]);
}
