//! The manual says what the code does.

use crate::*;

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join("docs").join(name)).unwrap()
}

#[test]
fn the_format_page_lists_each_table_with_its_rows_size() {
    let page = page("mesh-format.md");
    let listed = page.lines().filter_map(|line| {
        let mut cells = line.strip_prefix("| `")?.split('|');
        Some((cells.next()?.trim_end().trim_end_matches('`'), cells.next()?.trim().parse().ok()?))
    });
    assert_eq!(listed.collect::<Vec<(_, usize)>>(), Model::TABLES);
}

#[test]
fn the_models_page_names_each_field_of_a_material() {
    let page = page("models.md");
    for key in toml::Table::try_from(Material::default()).unwrap().keys() {
        assert!(page.contains(&format!("`{key}`")), "{key}");
    }
}

#[test]
fn the_models_pages_settings_work() {
    let (folder, page) = (Folder::new(), page("models.md"));
    for name in ["knight.glb", "humanoid_clips.fbx"] {
        folder.write(name, std::fs::read(arena(name)).unwrap());
    }
    folder.write(
        "knight.toml",
        page.split("```toml\n# knight.toml").nth(1).unwrap().split("```").next().unwrap(),
    );
    let model = folder.load("knight.glb").unwrap().model;
    assert!(
        model.clip("threaten").is_some()
            && model.socket("weapon").is_some()
            && model.shown_parts().count() == 2
    );
}

/// A change to the layout or its meaning fails here, and needs a new version and a way to read this one.
#[test]
fn a_mesh_of_the_first_format_still_opens() {
    let model = Model::from_bytes(include_bytes!("format-1.mesh")).unwrap();
    let pose = Pose::of(&model, model.clip("move").unwrap(), 0.5);
    assert_near(pose.bounds(&model).max, [1.5, 2.0, 0.0]);
    assert_near(Posed::new(&model, &pose).socket(model.socket("tip").unwrap()).translation, [0.0, 2.0, 0.0]);
    assert_eq!(
        (model.events_between(0, 0.0, 1.0, false).collect(), model.colors()[0]),
        (vec!["top"], [255, 0, 0, 255])
    );
}
