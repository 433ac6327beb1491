//! Scenes and layers from files.

use crate::*;
use madang_model::{Error as FileError, Role, Texture};

struct Arena;

impl Sources for Arena {
    fn model(&self, name: &str) -> Result<Asset, FileError> {
        let file = ["knight.glb", "sword.obj", "block.toml"].into_iter().find(|file| file.starts_with(name));
        file.map(arena).ok_or_else(|| FileError::new(name.as_ref(), "no such model"))
    }

    fn effect(&self, name: &str) -> Result<EffectFile, Error> {
        EffectFile::read(&Path::new(ROOT).join(format!("games/arena/effects/{name}.toml")))
    }

    fn image(&self, path: &str, role: Role) -> Result<Texture, FileError> {
        Texture::read_within(&Path::new(ROOT).join("games/arena"), path, role)
    }

    fn ground(&self, _: &str) -> Result<Ground, Error> {
        Ok(Ground {
            width: 96,
            cells: vec![GroundCell { height: 2.0, is_wall: false }; 96 * 96],
            step: 0.5,
            wall_height: 2.0,
        })
    }
}

fn file(text: &str) -> Result<ShowFile, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scene.toml"), text).unwrap();
    ShowFile::read(&folder.path().join("scene.toml"))
}

#[test]
fn the_manuals_scene_shows_what_it_says() {
    let Some(mut studio) = Studio::open() else { return };
    let page = std::fs::read_to_string(Path::new(ROOT).join("docs/scenes.md")).unwrap();
    let text = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    studio.display.resize([640, 360]);
    let mut show =
        Show::new(&file(text).unwrap(), &Arena, &mut studio.renderer, &mut studio.display).unwrap();
    show.advance(0.5);
    assert_eq!(["guards", "swords"].map(|name| show.objects(name).len()), [6, 6]);
    assert_eq!(show.scene.world(show.objects("guards")[0]).unwrap().translation.y, 2.0);
    studio.scene = show.scene;
    studio.shoot();
    let stats = studio.draw();
    assert!(stats.figures >= 24 && stats.quads > 10 && show.warnings.is_empty(), "{stats:?}");
    assert_eq!(
        [[320.0, 180.0], [600.0, 40.0]].map(|pixel| &*studio.display.layout_at(pixel.into()).unwrap().name),
        ["main", "minimap"]
    );
}

#[test]
fn a_mistake_names_its_line_and_the_choices() {
    for (objects, words) in [
        ("a = { modle = 'knight' }", &["line 3", "unknown field `modle`"][..]),
        ("a = { model = 'night' }", &["line 3", "no such model"]),
        ("a = { model = 'knight', clip = 'rum' }", &["line 3", "no clip `rum`", "run"]),
        ("a = { model = 'knight' }\nb = { parent = 'a', socket = 'paw' }", &["line 4", "`paw`", "weapon"]),
        ("a = { parent = 'b' }\nb = { parent = 'a' }", &["loop"]),
        ("a = { parent = 'ghost' }", &["no object `ghost`", "eye"]),
        ("a = { light = {}, camera = {} }", &["make the other its child"]),
        ("a = { tint = '#ff0000' }", &["no `model`"]),
        ("a = { light = {}, only = ['nobody'] }", &["no object `nobody`"]),
        ("a = { decal = { opacity = 90 } }", &["line 3", "from 0 to 1"]),
        ("[look]\nexposure = -1", &["`exposure` is above 0"]),
        ("[[layers]]\nname = 'x'\nlayouts = [{ size = [0.5, 1] }]", &["line 5", "50%"]),
        (
            "a = { effect = 'brazier', copies = { across = 300, deep = 300, apart = 1 } }",
            &["particles would be alive"],
        ),
        ("a = { effect = 'fizz' }", &["line 3", "fizz.toml"]),
        ("a = { copies = { across = 4000000000, deep = 4000000000, apart = 1 } }", &["more than 1000000"]),
        ("a = {}\n[[layers]]\nname = 'x'\nlayouts = [{ cameras = ['a'] }]", &["line 6", "no `camera`"]),
        ("[[layers]]\nname = 'x'\nlayouts = [{ size = ['half', 3] }]", &["line 5", "50%"]),
    ] {
        let refusal = file(&format!("[objects]\neye = {{ camera = {{}} }}\n{objects}"))
            .and_then(|file| file.verify(&Arena));
        assert_has(refusal.unwrap_err(), &[words, &["scene.toml"]].concat());
    }
}

#[test]
fn a_model_faces_what_it_looks_at_and_the_ground_does_not_bend_the_sun() {
    let Some(mut studio) = Studio::open() else { return };
    let text = "ground = { map = 'any', floor.color_map = 'absent.png' }\n[objects]\neye = { camera = {} }\n\
        sun = { at = [-1, 1, 0], look_at = [0, 0, 0], light = { kind = 'sun' } }\n\
        hero = { model = 'knight', at = [5, 0, 5], look_at = [9, 0, 5] }";
    let file = file(text).unwrap();
    assert_has(file.verify(&Arena).unwrap().join(""), &["absent.png"]);
    let show = Show::new(&file, &Arena, &mut studio.renderer, &mut studio.display).unwrap();
    let [sun, hero] =
        ["sun", "hero"].map(|name| Vec3::from(show.scene.world(show.objects(name)[0]).unwrap().z_axis));
    assert!(
        sun.abs_diff_eq(Vec3::new(-1.0, 1.0, 0.0).normalize(), 1e-4) && hero.abs_diff_eq(Vec3::X, 1e-4),
        "{sun} {hero}"
    );
}
