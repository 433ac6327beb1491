//! Primitives.

use crate::{Draft, Model, NONE, Transform, Vertex, teapot};
use glam::{Vec2, Vec3};
use serde::Deserialize;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// How many sides a round thing has.
pub(crate) const SIDES: u32 = 32;

/// A model that needs no file. Each is centred on the origin and about a metre across, with one node that is called
/// as the shape is, and one material, `surface`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A square that faces +Z.
    Quad,
    /// A square of 16 by 16 cells that faces up.
    Grid,
    /// Each face shows the whole image.
    Cube,
    /// With a seam at -Z.
    Sphere,
    /// Upright and closed.
    Cylinder,
    /// Upright, and 2 m tall.
    Capsule,
    /// With its spout towards +X.
    Teapot,
}

impl Shape {
    /// Every shape.
    pub const ALL: [Self; 7] =
        [Self::Quad, Self::Grid, Self::Cube, Self::Sphere, Self::Cylinder, Self::Capsule, Self::Teapot];

    /// As a file or a command writes it.
    pub fn name(self) -> &'static str {
        ["quad", "grid", "cube", "sphere", "cylinder", "capsule", "teapot"][self as usize]
    }

    /// Makes it.
    pub fn model(self) -> Model {
        let mut sheets = Sheets::default();
        match self {
            Self::Quad => sheets.square(1, Vec3::ZERO, Vec3::X, Vec3::Y),
            Self::Grid => sheets.square(16, Vec3::ZERO, Vec3::X, Vec3::NEG_Z),
            Self::Cube => {
                let walls = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z].map(|right| (right, Vec3::Y));
                for (right, up) in walls.into_iter().chain([(Vec3::X, Vec3::NEG_Z), (Vec3::X, Vec3::Z)]) {
                    sheets.square(1, right.cross(up) / 2.0, right, up);
                }
            }
            Self::Sphere => sheets.lathe(SIDES / 2, 0.0..1.0, |t| arc(t * PI, 0.0)),
            Self::Cylinder => {
                sheets.lathe(1, 0.0..0.25, |t| (Vec2::new(t / 2.0, 0.5), Vec2::X));
                sheets.lathe(1, 0.25..0.75, |t| (Vec2::new(0.5, 0.5 - t), Vec2::NEG_Y));
                sheets.lathe(1, 0.75..1.0, |t| (Vec2::new(0.5 - t / 2.0, -0.5), Vec2::NEG_X));
            }
            Self::Capsule => {
                sheets.lathe(SIDES / 4, 0.0..0.3, |t| arc(t * FRAC_PI_2, 0.5));
                sheets.lathe(1, 0.3..0.7, |t| (Vec2::new(0.5, 0.5 - t), Vec2::NEG_Y));
                sheets.lathe(SIDES / 4, 0.7..1.0, |t| arc((1.0 + t) * FRAC_PI_2, -0.5));
            }
            Self::Teapot => teapot::add(&mut sheets),
        }
        let mut draft = Draft::default();
        let node = draft.add_node(self.name(), NONE, Transform::IDENTITY);
        let (mesh, material) =
            (draft.add_mesh(&sheets.vertices, &sheets.indices), draft.add_material("surface"));
        draft.add_part(node, mesh, material);
        draft.finish().expect("a shape is sound")
    }
}

/// A point of a circle around `height` on the axis, `angle` down from its top, and the way on from there.
fn arc(angle: f32, height: f32) -> (Vec2, Vec2) {
    let (sin, cos) = angle.sin_cos();
    // The sine of a rounded π is below zero, which would leave the pole open.
    (Vec2::new(sin.max(0.0) / 2.0, height + cos / 2.0), Vec2::new(cos, -sin))
}

/// A point of a surface, with the directions that are right and up on its image.
pub(crate) struct Spot {
    pub position: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub uv: Vec2,
}

/// Bent rectangles of triangles.
#[derive(Default)]
pub(crate) struct Sheets {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Sheets {
    /// `spot` takes a place from (0, 0) at the top left to (1, 1).
    pub fn add(&mut self, [across, down]: [u32; 2], spot: impl Fn(Vec2) -> Spot) {
        let first = self.vertices.len() as u32;
        for (x, y) in (0..=down).flat_map(|y| (0..=across).map(move |x| (x, y))) {
            let Spot { position, right, up, uv } =
                spot(Vec2::new(x as f32 / across as f32, y as f32 / down as f32));
            self.vertices.push(Vertex::new(
                position,
                right.cross(up).normalize(),
                right.normalize().extend(1.0),
                uv,
            ));
        }
        for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
            let (top, bottom) = (first + y * (across + 1) + x, first + (y + 1) * (across + 1) + x);
            for triangle in [[top, bottom, top + 1], [top + 1, bottom, bottom + 1]] {
                let [a, b, c] = triangle.map(|index| self.vertices[index as usize].position);
                // At a pole, one of the two has no area.
                if (b - a).cross(c - a).length() > 1e-7 {
                    self.indices.extend(triangle);
                }
            }
        }
    }

    fn square(&mut self, cells: u32, centre: Vec3, right: Vec3, up: Vec3) {
        self.add([cells; 2], |uv| Spot {
            position: centre + right * (uv.x - 0.5) + up * (0.5 - uv.y),
            right,
            up,
            uv,
        });
    }

    /// Turns an outline about the Y axis. For each share of the way down, that gives a radius and a height, and its
    /// direction there. It takes the `band` of the image's height.
    pub fn lathe(&mut self, steps: u32, band: std::ops::Range<f32>, outline: impl Fn(f32) -> (Vec2, Vec2)) {
        self.add([SIDES, steps], |at| {
            // Both edges of the seam get the same numbers, so it is closed.
            let ((sin, cos), (point, onward)) = ((at.x.fract() * TAU).sin_cos(), outline(at.y));
            let outward = Vec3::new(-sin, 0.0, -cos);
            Spot {
                position: outward * point.x + Vec3::Y * point.y + 0.0,
                right: Vec3::Y.cross(outward),
                up: -(outward * onward.x + Vec3::Y * onward.y),
                uv: Vec2::new(at.x, band.start + (band.end - band.start) * at.y),
            }
        });
    }
}
