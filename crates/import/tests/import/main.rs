//! Importing, on published models and on files made here.

mod cases;
mod cooking;
mod damage;
mod files;
mod geometry;
mod manual;
mod materials;
mod published;
mod rigs;
mod settings;
mod textures;

use madang_import::Source;
use madang_model::glam::Vec3;
use madang_model::*;
use std::io::Write;
use std::path::{Path, PathBuf};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The folder of published models, unless it is absent.
fn published() -> Option<PathBuf> {
    let folder = Path::new(ROOT).join("../shared/data/models");
    if !folder.is_dir() {
        std::io::stderr().write_all(b"skipped: ../shared/data/models is absent\n").unwrap();
    }
    folder.is_dir().then_some(folder)
}

fn arena(name: &str) -> PathBuf {
    Path::new(ROOT).join("games/arena/models").join(name)
}

fn geometry(path: &Path) -> Model {
    Source::new(path, &[]).geometry().unwrap()
}

/// A folder that goes when the test ends.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn load(&self, name: &str) -> Result<Asset, Error> {
        Source::new(&self.path(name), &[]).load()
    }

    /// Imports a file or folder into `out/`.
    fn cook(&self, name: &str) -> Vec<madang_import::Cooked> {
        let jobs = madang_import::plan(&[self.path(name)], &self.path("out"), &[]).unwrap();
        madang_import::run(&jobs, false, |_| ()).into_iter().map(Result::unwrap).collect()
    }

    fn cooked(&self, name: &str) -> Asset {
        Asset::read(&self.path(&format!("out/{name}.mesh"))).unwrap()
    }
}

/// Every triangle that is drawn in a pose.
fn triangles(model: &Model, pose: &Pose) -> Vec<[Deformed; 3]> {
    let posed = Posed::new(model, pose);
    let of_part = |part| {
        let vertices = posed.vertices(part);
        let indices = model.indices_of(model.mesh_of(part)).as_chunks().0.iter();
        indices.map(move |triangle: &[u32; 3]| triangle.map(|index| vertices[index as usize]))
    };
    model.shown_parts().flat_map(of_part).collect()
}

fn positions(model: &Model, pose: &Pose) -> Vec<Vec3> {
    let posed = Posed::new(model, pose);
    model.shown_parts().flat_map(|part| posed.vertices(part)).map(|vertex| vertex.position).collect()
}

/// Where a triangle's winding says that it faces. Its length is twice the area.
fn facing([a, b, c]: &[Deformed; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position)
}

/// The farthest that a point of either set is from the other set, as a share of their size.
fn mismatch(one: &[Vec3], other: &[Vec3]) -> f32 {
    let farthest = |from: &[Vec3], to: &[Vec3]| {
        let nearest =
            |point: &Vec3| to.iter().map(|other| point.distance_squared(*other)).fold(f32::MAX, f32::min);
        from.iter().step_by(1 + from.len() / 300).map(nearest).fold(0.0, f32::max).sqrt()
    };
    assert!(!one.is_empty() && !other.is_empty());
    farthest(one, other).max(farthest(other, one)) / Bounds::of(one.iter().copied()).size().length()
}

#[track_caller]
fn assert_near(actual: impl Into<Vec3>, expected: impl Into<Vec3>) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(actual.abs_diff_eq(expected, 2e-3), "{actual} is not {expected}");
}

#[track_caller]
fn assert_has(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} lacks one of {parts:?}");
}
