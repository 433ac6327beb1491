//! Meshes: what is kept, what is made, and the primitives.

use crate::files::{Gltf, SQUARE_OBJ};
use crate::*;
use serde_json::json;

/// Each triangle faces as its normals do, and its tangents follow its UVs.
fn assert_consistent(model: &Model, name: &str) {
    for mesh in model.meshes() {
        let vertices = mesh.vertices.of(model.vertices());
        for triangle in model.indices_of(mesh).as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| vertices[index as usize]);
            let (edges, steps) =
                ([b.position - a.position, c.position - a.position], [b.uv - a.uv, c.uv - a.uv]);
            let area = steps[0].perp_dot(steps[1]);
            let right = ((edges[0] * steps[1].y - edges[1] * steps[0].y) / area).normalize();
            let up = ((edges[0] * steps[1].x - edges[1] * steps[0].x) / area).normalize();
            for vertex in [a, b, c] {
                let (normal, tangent) = (vertex.normal(), vertex.tangent());
                assert!(normal.dot(edges[0].cross(edges[1]).normalize()) > 0.5, "{name}: {vertex:?}");
                assert!(
                    normal.dot(tangent.truncate()).abs() < 0.02 && tangent.truncate().dot(right) > 0.5,
                    "{name}: {vertex:?}"
                );
                assert!(normal.cross(tangent.truncate()).dot(up) * tangent.w > 0.0, "{name}: {vertex:?}");
            }
        }
    }
}

fn volume(model: &Model) -> f32 {
    triangles(model, &Pose::rest(model))
        .iter()
        .map(|triangle| facing(triangle).dot(triangle[0].position) / 6.0)
        .sum()
}

#[test]
fn shapes_face_outward_and_have_tangents_that_follow_their_uvs() {
    use std::f32::consts::PI;
    Shape::ALL.into_iter().for_each(|shape| assert_consistent(&shape.model(), shape.name()));
    for (shape, expected) in [
        (Shape::Cube, 1.0),
        (Shape::Sphere, PI / 6.0),
        (Shape::Cylinder, PI / 4.0),
        (Shape::Capsule, PI / 6.0 + PI / 4.0),
    ] {
        assert!((volume(&shape.model()) / expected - 1.0).abs() < 0.02, "{shape:?}");
    }
    assert!((0.09..0.14).contains(&volume(&Shape::Teapot.model())));
}

/// A shape as an OBJ in which no two triangles share a vertex.
fn soup(shape: Shape, has_normals: bool, uv: Option<fn(glam::Vec2) -> glam::Vec2>) -> String {
    let (model, mut text) = (shape.model(), String::new());
    for (corner, &index) in model.indices().iter().enumerate() {
        let vertex = model.vertices()[index as usize];
        let (at, normal, place) =
            (vertex.position, vertex.normal(), uv.map_or(vertex.uv, |uv| uv(vertex.uv)));
        text += &format!(
            "v {} {} {}\nvn {} {} {}\nvt {} {}\n",
            at.x,
            at.y,
            at.z,
            normal.x,
            normal.y,
            normal.z,
            place.x,
            1.0 - place.y
        );
        if corner % 3 == 2 {
            let given = |is_given: bool, at: i32| if is_given { at.to_string() } else { String::new() };
            let corners =
                [-3, -2, -1].map(|at| format!("{at}/{}/{}", given(uv.is_some(), at), given(has_normals, at)));
            text +=
                &format!("f {}\n", corners.map(|corner| corner.trim_end_matches('/').to_owned()).join(" "));
        }
    }
    text
}

#[test]
fn what_a_file_lacks_is_made_and_equal_vertices_are_welded() {
    let folder = Folder::new();
    let import = |text| geometry(&folder.write("shape.obj", text));
    for (has_normals, uv) in
        [(false, None), (true, None), (false, Some(std::convert::identity as fn(_) -> _))]
    {
        assert_consistent(&import(soup(Shape::Sphere, has_normals, uv)), "sphere");
        assert_eq!(import(soup(Shape::Cube, has_normals, uv)).vertices().len(), 24);
    }
    let grid = import(soup(Shape::Grid, true, Some(std::convert::identity)));
    assert_eq!(grid.vertices().len(), 17 * 17);
    // Row by row, a cache of 16 would miss once for each triangle.
    assert!(meshopt::analyze_vertex_cache(grid.indices(), 17 * 17, 16, 0, 0).acmr < 0.8);
}

#[test]
fn tangents_are_those_of_mikktspace_also_across_a_mirror_seam() {
    struct Corners(Vec<Vertex>, usize);
    impl bevy_mikktspace::Geometry for Corners {
        fn num_faces(&self) -> usize {
            self.0.len() / 3
        }
        fn num_vertices_of_face(&self, _: usize) -> usize {
            3
        }
        fn position(&self, face: usize, corner: usize) -> [f32; 3] {
            self.0[3 * face + corner].position.into()
        }
        fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
            self.0[3 * face + corner].normal().into()
        }
        fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
            let uv = self.0[3 * face + corner].uv;
            [uv.x, 1.0 - uv.y]
        }
        fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, face: usize, corner: usize) {
            let (ours, reference) = (self.0[3 * face + corner].tangent(), space.unwrap().tangent_encoded());
            assert!(ours.abs_diff_eq(reference.into(), 0.02), "{ours} is not {reference:?}");
            self.1 += usize::from(ours.w < 0.0);
        }
    }
    let mirrored = |uv: glam::Vec2| glam::vec2((uv.x - 0.5).abs() + uv.y * uv.y, uv.y);
    let model = geometry(&Folder::new().write("ball.obj", soup(Shape::Sphere, true, Some(mirrored))));
    let mut corners =
        Corners(model.indices().iter().map(|&index| model.vertices()[index as usize]).collect(), 0);
    bevy_mikktspace::generate_tangents(&mut corners).unwrap();
    assert_eq!(corners.1, corners.0.len() / 2);
}

#[test]
fn levels_of_detail_shrink_and_stay_within_their_error() {
    let folder = Folder::new();
    folder.write("ball.toml", "shape = 'sphere'\nscale = 4");
    let model = folder.load("ball.toml").unwrap().model;
    assert!(model.levels().len() >= 5);
    for [finer, level] in model.levels().array_windows() {
        assert!(level.indices.count < finer.indices.count && level.error >= finer.error && level.error < 4.0);
        let middle = |triangle: &[u32; 3]| {
            triangle.map(|index| model.vertices()[index as usize].position).iter().sum::<Vec3>() / 3.0
        };
        let depths = level
            .indices
            .of(model.indices())
            .as_chunks()
            .0
            .iter()
            .map(|triangle| 2.0 - middle(triangle).length());
        assert!(depths.fold(0.0, f32::max) < 1.5 * level.error + 0.02, "{level:?}");
    }
}

#[test]
fn a_mesh_that_is_used_plain_and_mirrored_faces_outward_both_times() {
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"] = json!([{ "mesh": 0, "children": [1] }, { "scale": [-1, 1, 1], "mesh": 0, "children": [2] }, { "scale": [1, -1, 1], "mesh": 0 }]);
    let model = gltf.load().unwrap().model;
    for triangle in triangles(&model, &Pose::rest(&model)) {
        assert_near(facing(&triangle), Vec3::Z);
        assert_near(triangle[0].normal, Vec3::Z);
    }
    assert_eq!((model.triangles(), model.vertices().len()), (3, 3));
}

#[test]
fn vertex_colours_and_morphs_are_kept() {
    let mut gltf = Gltf::triangle();
    gltf.primitive()["attributes"]["COLOR_0"] = gltf.floats("VEC3", &[0.5, 0.0, 1.0].repeat(3)).into();
    gltf.primitive()["targets"] = json!([{ "POSITION": gltf.floats("VEC3", &[0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 0.0]) }, { "POSITION": 0 }]);
    gltf.json["meshes"][0]["extras"] = json!({ "targetNames": ["wide", "double"] });
    gltf.animate("weights", "LINEAR", &[0.0, 1.0], "SCALAR", &[0.0, 0.0, 1.0, 0.5]);
    let model = gltf.load().unwrap().model;
    assert_eq!(model.colors(), [[188, 0, 255, 255]; 3]);
    assert_eq!((model.morphs_named("Double").collect::<Vec<_>>(), model.offsets().len()), (vec![1], 3));
    assert_near(Pose::of(&model, 0, 0.5).bounds(&model).max, [2.25, 1.25, 0.0]);
}

#[test]
fn an_obj_reads_alike_however_it_was_saved() {
    let folder = Folder::new();
    let clean = SQUARE_OBJ.replace("v 1 1 0", "v 1 1.5 0");
    let import = |obj: &[u8], mtl: &str| {
        folder.write("square.obj", obj);
        folder.write("SQUARE.MTL", mtl);
        let asset = folder.load("square.obj").unwrap();
        (asset.model.vertices().to_vec(), asset.materials[0].color, asset.warnings)
    };
    let (mtl, wide) = ("newmtl paint\nKd 1 0 0\n", clean.encode_utf16().flat_map(u16::to_le_bytes));
    let expected = import(clean.as_bytes(), mtl);
    assert_eq!(expected.1, Color::linear(1.0, 0.0, 0.0));
    assert_eq!(
        import(format!("\u{feff}{}", clean.replace('\n', "\r\n")).as_bytes(), &format!("\u{feff}{mtl}")),
        expected
    );
    assert_eq!(import(&[0xff, 0xfe].into_iter().chain(wide).collect::<Vec<_>>(), mtl), expected);
    assert_eq!(import(clean.replace("1.5", "1,5").as_bytes(), mtl), expected);
    assert_eq!(import(clean.replace(" paint", " ").as_bytes(), &mtl.replace(" paint", "")).0, expected.0);
    assert_has(&import(clean.replace("vt 1 1", "vt 1 1.0f").as_bytes(), mtl).2[0], &["line 9", "1.0f"]);
}
