//! Other people's models, against other programs' readings of them.

use crate::*;

/// The rows of `expected.tsv`.
fn expected(folder: &Path) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
fn every_model_has_its_triangles_box_and_clips_after_cooking() {
    let Some(folder) = published() else { return };
    let (out, rows) = (Folder::new(), expected(&folder));
    let mut jobs = madang_import::plan(std::slice::from_ref(&folder), &out.path(""), &[]).unwrap();
    jobs.retain(|job| rows.iter().any(|row| job.source.path.ends_with(&row[0])));
    assert_eq!(jobs.len(), rows.len());
    for (job, outcome) in jobs.iter().zip(madang_import::run(&jobs, false, |_| ())) {
        outcome.unwrap();
        let row = rows.iter().find(|row| job.source.path.ends_with(&row[0])).unwrap();
        let Asset { model, warnings, materials, .. } = Asset::read(&job.mesh).unwrap();
        let file = &row[0];
        assert_eq!(warnings, [""; 0], "{file}");
        assert!(row[1].is_empty() || row[1] == model.triangles().to_string(), "{file}");
        assert_eq!(row[9], model.clips().len().to_string(), "{file}");
        assert!(materials.iter().all(|material| material.opacity == 1.0), "{file}");
        if let Ok(numbers) = row[3..9].iter().map(|cell| cell.parse()).collect::<Result<Vec<f32>, _>>() {
            let (min, max) = (Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..]));
            let (bounds, slack) =
                (Pose { morphs: Vec::new(), ..Pose::rest(&model) }.bounds(&model), min.distance(max) * 5e-4);
            assert!(
                bounds.min.abs_diff_eq(min, slack) && bounds.max.abs_diff_eq(max, slack),
                "{file}: {bounds:?}"
            );
        }
    }
}

#[test]
fn posed_meshes_agree_with_the_modelling_programs_own_exports() {
    let Some(folder) = published().map(|folder| folder.join("ufbx")) else { return };
    let list = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut compared = 0;
    for reference in list(&folder.join("reference")) {
        let name = reference.file_stem().unwrap().to_str().unwrap().trim_end_matches("_0").to_owned();
        let is_export = |path: &PathBuf| {
            let rest = path.file_name().unwrap().to_str().unwrap().strip_prefix(&format!("{name}_"));
            rest.is_some_and(|rest| rest.starts_with(char::is_numeric))
        };
        for path in list(&folder).filter(is_export) {
            // An export is in the program's own units and axes, which its FBX states.
            let settings = &ufbx::load_file(path.to_str().unwrap(), Default::default()).unwrap().settings;
            let is_z_up = settings.axes.up == ufbx::CoordinateAxis::PositiveZ && !name.contains("revit");
            let (model, export) = (geometry(&path), geometry(&reference));
            let (ours, theirs) =
                (positions(&model, &Pose::rest(&model)), positions(&export, &Pose::rest(&export)));
            let unit = match &name {
                name if name.starts_with("blender") => 1.0,
                name if name.starts_with("max") => settings.unit_meters as f32,
                _ => 0.01,
            };
            let upright = |at: &Vec3| unit * if is_z_up { Vec3::new(at.x, at.z, -at.y) } else { *at };
            let error = mismatch(&ours, &theirs.iter().map(upright).collect::<Vec<_>>());
            assert!(error < 1e-3, "{path:?} is off by {error}");
            assert_eq!(model.triangles(), export.triangles(), "{path:?}");
            compared += 1;
        }
    }
    assert_eq!(compared, 14);
}

/// Every corner of a take at `time`, as ufbx poses the file with nothing converted but its space.
fn evaluated(scene: &ufbx::Scene, take: &ufbx::AnimStack, time: f64) -> Vec<Vec3> {
    let options = ufbx::EvaluateOpts { evaluate_skinning: true, ..Default::default() };
    let mut corners = Vec::new();
    for node in &ufbx::evaluate_scene(scene, &take.anim, time, options).unwrap().nodes {
        let Some(mesh) = &node.mesh else { continue };
        for at in (0..mesh.num_indices).map(|corner| mesh.skinned_position[corner]) {
            let at = if mesh.skinned_is_local {
                ufbx::transform_position(&node.geometry_to_world, at)
            } else {
                at
            };
            corners.push(Vec3::new(at.x as f32, at.y as f32, at.z as f32));
        }
    }
    corners
}

#[test]
fn sampled_poses_agree_with_ufbx() {
    let Some(folder) = published() else { return };
    let is_wanted =
        |row: &Vec<String>| row[0].ends_with(".fbx") && row[9] != "0" && !row[13].contains("dual-quaternion");
    let mut compared = 0;
    for path in expected(&folder).into_iter().filter(is_wanted).map(|row| folder.join(&row[0])) {
        let target_axes = ufbx::CoordinateAxes::right_handed_y_up();
        let options = ufbx::LoadOpts { target_axes, target_unit_meters: 1.0, ..Default::default() };
        let (scene, model) = (ufbx::load_file(path.to_str().unwrap(), options).unwrap(), geometry(&path));
        for (index, clip) in model.clips().iter().enumerate() {
            let take = scene.find_anim_stack(model.name(clip.name)).unwrap();
            // On a frame and, less exactly since ufbx turns by Euler angles, between two.
            let on_frame = (f64::from(clip.duration) * 0.4 * 6.0).round() / 6.0;
            for (time, slack) in [(0.0, 1e-3), (on_frame, 2e-3), (f64::from(clip.duration) * 0.713, 1e-2)] {
                let ours = positions(&model, &Pose::of(&model, index, time as f32));
                let error = mismatch(&ours, &evaluated(&scene, take, f64::from(clip.start) + time));
                assert!(error < slack, "{path:?} is off by {error} at {time} s of {}", take.element.name);
                compared += 1;
            }
        }
    }
    assert!(compared > 100);
}

#[test]
fn mirrored_parts_face_where_their_normals_do() {
    let Some(folder) = published() else { return };
    for file in [
        "khronos/NegativeScaleTest.glb",
        "ufbx/blender_340_mirrored_normals_7400_binary.fbx",
        "assimp/cubes_with_mirroring_and_pivot.fbx",
    ] {
        let model = geometry(&folder.join(file));
        let all = triangles(&model, &Pose::rest(&model));
        let inward = all
            .iter()
            .filter(|triangle| facing(triangle).dot(triangle.iter().map(|corner| corner.normal).sum()) < 0.0);
        assert!(inward.count() * 100 < all.len(), "{file}");
    }
}

#[test]
fn tangents_that_are_made_equal_those_that_an_exporter_wrote() {
    let Some(folder) = published() else { return };
    let (path, scratch) = (folder.join("khronos/NormalTangentMirrorTest.glb"), Folder::new());
    let mut bytes = std::fs::read(&path).unwrap();
    let at = bytes.windows(9).position(|word| word == b"\"TANGENT\"").unwrap();
    bytes[at + 1] = b'_';
    let (given, made) = (geometry(&path), geometry(&scratch.write("bare.glb", bytes)));
    assert!(given.vertices().iter().any(|vertex| vertex.tangent().w < 0.0));
    for vertex in made.vertices().iter().step_by(5) {
        let is_alike = |other: &Vertex| {
            (other.position, other.uv) == (vertex.position, vertex.uv)
                && other.tangent().abs_diff_eq(vertex.tangent(), 0.1)
        };
        assert!(given.vertices().iter().any(is_alike), "{vertex:?}");
    }
}

#[test]
fn morphs_have_the_names_that_the_artist_gave() {
    let Some(folder) = published() else { return };
    let model = geometry(&folder.join("ufbx/maya_blend_shape_cube_7700_binary.fbx"));
    assert_eq!(
        model.morphs().iter().map(|morph| model.name(morph.name)).collect::<Vec<_>>(),
        ["TopH", "TopV"]
    );
}

#[test]
fn no_small_cap_holds_for_bones_or_weights() {
    let Some(folder) = published() else { return };
    let many = geometry(&folder.join("khronos/RecursiveSkeletons.glb"));
    assert_eq!(many.bones().iter().filter(|&&is_bone| is_bone).count(), 840);
    let dragon = geometry(&folder.join("quaternius/Dragon.fbx"));
    assert_eq!(dragon.meshes().iter().map(Mesh::sets).max(), Some(2));
}

#[test]
fn textures_are_found_by_another_machines_path_and_inside_the_file() {
    let Some(folder) = published() else { return };
    for file in [
        "kaykit-dungeon/barrel_large.fbx",
        "ufbx/maya_textured_cube_7500_binary.fbx",
        "assimp/spider.obj",
        "khronos/Box With Spaces/Box With Spaces.gltf",
    ] {
        let asset = Source::new(&folder.join(file), &[]).load().unwrap();
        assert_eq!(asset.warnings, [""; 0], "{file}");
        let texture = asset.texture(&asset.materials[0], Slot::Color).unwrap();
        assert_ne!(**texture, Texture::placeholder(texture.role()), "{file}");
    }
}
