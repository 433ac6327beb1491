//! Files, folders, and skipping what has not changed.

use crate::files::{Gltf, SQUARE_OBJ, plain_png};
use crate::*;
use madang_import::Library;

fn textured_square(folder: &Folder, within: &str, image: &str) {
    folder.write(&format!("{within}/square.obj"), SQUARE_OBJ);
    folder.write(&format!("{within}/square.mtl"), format!("newmtl paint\nmap_Kd {image}\n"));
}

#[test]
fn the_same_input_gives_the_same_bytes_wherever_it_lies() {
    let [one, other] = [(); 2].map(|()| {
        let folder = Folder::new();
        for name in [
            "knight.glb",
            "knight.toml",
            "humanoid_clips.fbx",
            "skeleton.fbx",
            "skeleton.toml",
            "sword.obj",
            "sword.mtl",
        ] {
            folder.write(&format!("art/{name}"), std::fs::read(arena(name)).unwrap());
        }
        assert_eq!(folder.cook("art").len(), 4);
        let files = ["out", "out/textures"]
            .into_iter()
            .flat_map(|within| folder.path(within).read_dir().unwrap().flatten());
        files
            .map(|entry| (entry.file_name(), std::fs::read(entry.path()).ok()))
            .collect::<std::collections::BTreeMap<_, _>>()
    });
    assert!(one.len() > 12 && one == other);
}

#[test]
fn a_model_is_cooked_again_when_anything_that_it_needs_or_makes_has_changed() {
    let folder = Folder::new();
    textured_square(&folder, "art", "paint.png");
    folder.write("art/paint.png", plain_png([1; 4]));
    let is_skipped = || folder.cook("art")[0].skipped;
    let texture = || folder.path("out").join(&folder.cooked("square").materials[0].color_map);
    let changes: [&dyn Fn(); 9] = [
        &|| (),
        &|| drop(folder.write("out/square.materials.toml", "# Emptied.")),
        &|| drop(folder.write("art/square.obj", SQUARE_OBJ.replace("v 1 1 0", "v 1 2 0"))),
        &|| drop(folder.write("art/square.mtl", "newmtl paint\nNs 5\nmap_Kd paint.png\n")),
        &|| drop(folder.write("art/paint.png", plain_png([2; 4]))),
        &|| drop(folder.write("art/Square.TOML", "scale = 2")),
        &|| std::fs::write(texture(), b"cut").unwrap(),
        &|| drop(folder.write("out/square.mesh", b"cut")),
        &|| std::fs::remove_file(folder.path("out/square.materials.toml")).unwrap(),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        change();
        assert_eq!([is_skipped(), is_skipped()], [false, true], "change {index}");
    }
    let asset = folder.cooked("square");
    assert_near(Pose::rest(&asset.model).bounds(&asset.model).max, [2.0, 4.0, 0.0]);
    assert_eq!(asset.texture(&asset.materials[0], Slot::Color).unwrap().texels()[0], [2; 4]);
}

#[test]
fn models_of_one_name_never_overwrite_each_other() {
    let folder = Folder::new();
    let sources = ["a/square.obj", "b/square.obj"].map(|name| folder.write(name, SQUARE_OBJ));
    let refusal = madang_import::plan(&sources, &folder.path("out"), &[]).unwrap_err();
    assert_has(refusal, &["a/square.obj", "b/square.obj", "would both become"]);

    // The first keeps its name when a second comes.
    folder.cook("a/square.obj");
    folder.write("a/square.gltf", Gltf::triangle().text());
    folder.cook("a");
    assert_eq!(["square", "square.gltf"].map(|name| folder.cooked(name).model.triangles()), [2, 1]);
}

#[test]
fn a_path_inside_a_model_cannot_leave_the_folders_that_were_given() {
    let folder = Folder::new();
    let secret = folder.write("private/secret.png", plain_png([9; 4]));
    let mut paths = vec![
        "../private/secret.png".to_owned(),
        "..\\private\\secret.png".to_owned(),
        secret.display().to_string(),
    ];
    textured_square(&folder, "art", "");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(folder.path("private"), folder.path("art/link")).unwrap();
        std::os::unix::fs::symlink(&secret, folder.path("art/alias.png")).unwrap();
        paths.extend(["link/secret.png".to_owned(), "alias.png".to_owned()]);
    }
    for path in paths {
        textured_square(&folder, "art", &path);
        assert_has(folder.load("art/square.obj").unwrap().warnings.join("\n"), &["not found"]);
        let allowed = Source::new(&folder.path("art/square.obj"), &[folder.path("private")]).load().unwrap();
        assert_eq!(allowed.warnings, [""; 0], "{path}");
    }

    folder.write("private/secret.bin", [0; 36]);
    let gltf = Gltf::triangle().text();
    let (start, end) = (gltf.find("data:").unwrap(), gltf.find("\"}],\"meshes").unwrap());
    folder.write("art/thing.gltf", [&gltf[..start], "%2E%2E/private/secret.bin", &gltf[end..]].concat());
    assert_has(folder.load("art/thing.gltf").unwrap_err(), &["thing.gltf", "secret.bin", "not found"]);
}

#[test]
fn an_image_is_looked_for_above_a_model_and_never_among_another_models() {
    let folder = Folder::new();
    textured_square(&folder, "pack/obj/props", "D:\\work\\wood.png");
    textured_square(&folder, "pack/other #2", "base.png");
    folder.write("pack/Textures/wood.png", plain_png([3; 4]));
    folder.write("pack/obj/base.png", plain_png([4; 4]));
    let missing: Vec<_> = folder.cook("pack").iter().map(|cooked| cooked.warnings.len()).collect();
    assert_eq!(missing, [0, 1]);
}

#[test]
fn a_games_models_are_cooked_when_they_are_asked_for() {
    let cache = Folder::new();
    let library = Library::with_cache(&Path::new(ROOT).join("games/arena"), &cache.path("")).unwrap();
    let block = library.load("block").unwrap();
    assert_eq!((block.model.triangles(), block.textures.len(), block.warnings.len()), (12, 2, 0));
    assert!(cache.path("block.mesh").exists() && !cache.path("knight.mesh").exists());
    assert!(library.load("knight.glb").unwrap().model.socket("weapon").is_some());
    assert_has(library.load("../game.toml").unwrap_err(), &["no such model"]);

    let game = Folder::new();
    game.write("models/knigth.toml", "scale = 2");
    let library = Library::with_cache(&game.path(""), &cache.path("other")).unwrap();
    assert_has(library.jobs()[0].cook(false).unwrap_err(), &["knigth.toml", "no model of this name"]);
}
