//! Floors, ramps, cliffs and walls from a grid of heights.

use crate::error::demand;
use crate::{Content, Error, Figure, ObjectId, Renderer, Scene};
use glam::{IVec2, Vec2, Vec3};
use madang_model::{Asset, Color, Draft, Model, NONE, Span, Transform, Vertex};

/// The cells on a side of a chunk, which is culled as one.
const CHUNK: i32 = 32;
/// How much of the light reaches a corner that has walls or higher ground on 0 to 3 of its sides.
const OPENNESS: [f32; 4] = [1.0, 0.62, 0.5, 0.4];
/// A cell's corners, counter-clockwise from above.
const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X];

/// A square metre of ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroundCell {
    /// In metres.
    pub height: f32,
    /// Whether a wall stands on it.
    pub is_wall: bool,
}

/// A grid of cells, from the origin along +X and then +Z.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    /// How many cells a row has.
    pub width: u32,
    /// Row by row.
    pub cells: Vec<GroundCell>,
    /// Neighbours whose heights differ by no more are joined by a slope, and others by a cliff.
    pub step: f32,
    /// In metres.
    pub wall_height: f32,
}

/// The triangles of one material in one chunk.
#[derive(Default)]
struct Faces {
    vertices: Vec<Vertex>,
    colors: Vec<[u8; 4]>,
    indices: Vec<u32>,
}

/// A cell's top: the height and the openness of each corner.
#[derive(Clone, Copy, PartialEq)]
struct Top {
    corners: [(f32, f32); 4],
    is_wall: bool,
}

impl Ground {
    /// The names of its materials, in the order of their numbers. Their maps repeat every metre.
    pub const MATERIALS: [&str; 3] = ["floor", "cliff", "wall"];

    /// The height of its surface at a point, slopes included. Outside it is 0.
    pub fn height_at(&self, x: f32, z: f32) -> f32 {
        let (at, within) = (Vec2::new(x, z).floor().as_ivec2(), Vec2::new(x, z).fract_gl());
        self.top(at).map_or(0.0, |top| {
            // As the cell's two triangles have it.
            let [first, down, last, across] = top.corners.map(|(height, _)| height);
            let (side, [major, minor]) = if within.x > within.y {
                (across, [within.x, within.y])
            } else {
                (down, [within.y, within.x])
            };
            first + (side - first) * major + (last - side) * minor
        })
    }

    /// Adds it to a scene, as a group of chunks. `dress` gives each chunk's asset its materials and textures.
    pub fn add_to(
        &self,
        scene: &mut Scene,
        renderer: &mut Renderer,
        dress: impl Fn(Model) -> Asset,
    ) -> Result<ObjectId, Error> {
        demand!(
            self.width > 0 && self.cells.len().is_multiple_of(self.width as usize),
            "the ground's cells do not make whole rows"
        );
        let (group, depth) =
            (scene.add(Transform::IDENTITY, Content::Group), self.cells.len() / self.width as usize);
        for z in (0..depth as i32).step_by(CHUNK as usize) {
            for x in (0..self.width as i32).step_by(CHUNK as usize) {
                let model = self
                    .chunk(IVec2::new(x, z))
                    .map_err(|problem| Error::Mistake(format!("in the ground, {problem}")))?;
                let chunk = renderer.upload(dress(model), |_| None)?;
                scene.add_to(group, Transform::IDENTITY, Figure::new(&chunk).ground());
            }
        }
        Ok(group)
    }

    fn cell(&self, at: IVec2) -> Option<GroundCell> {
        let is_within = (0..self.width as i32).contains(&at.x) && at.y >= 0;
        is_within.then(|| self.cells.get(at.y as usize * self.width as usize + at.x as usize).copied())?
    }

    fn top(&self, at: IVec2) -> Option<Top> {
        let own = self.cell(at)?;
        let corner = |corner: IVec2| {
            if own.is_wall {
                return (own.height + self.wall_height, 1.0);
            }
            // The cells that meet there. Those that a walker can reach from each other share one height.
            let around = CORNERS.map(|offset| self.cell(at + corner - offset));
            let joins = |one: usize, other: usize| {
                around[one].zip(around[other]).is_some_and(|(a, b)| {
                    !a.is_wall && !b.is_wall && (a.height - b.height).abs() <= self.step
                })
            };
            let mut is_joined = CORNERS.map(|offset| offset == corner);
            for (one, other) in
                (0..8).flat_map(|turn| [(turn % 4, (turn + 1) % 4), ((8 - turn) % 4, (7 - turn) % 4)])
            {
                is_joined[other] |= is_joined[one] && joins(one, other);
            }
            let joined =
                || around.iter().zip(is_joined).filter_map(|(cell, is_joined)| cell.filter(|_| is_joined));
            let height = joined().map(|cell| cell.height).sum::<f32>() / joined().count() as f32;
            let above = around.iter().zip(is_joined).filter(|(cell, is_joined)| {
                !is_joined && cell.is_some_and(|cell| cell.is_wall || cell.height > height)
            });
            (height, OPENNESS[above.count()])
        };
        Some(Top { corners: CORNERS.map(corner), is_wall: own.is_wall })
    }

    fn chunk(&self, first: IVec2) -> Result<Model, madang_model::Problem> {
        // With a rim, since a side goes down to its neighbour.
        let side = CHUNK + 2;
        let tops: Vec<_> =
            (0..side * side).map(|at| self.top(first - 1 + IVec2::new(at % side, at / side))).collect();
        let top = |at: IVec2| tops[((at.y - first.y + 1) * side + at.x - first.x + 1) as usize];
        let [mut floor, mut cliff, mut wall] = <[Faces; 3]>::default();
        for z in first.y..first.y + CHUNK {
            let mut run = first.x;
            for at in (first.x..first.x + CHUNK).map(|x| IVec2::new(x, z)) {
                let Some(own) = top(at) else { continue };
                // Level cells that are alike share a quad.
                let is_level = own.corners.iter().all(|&corner| corner == own.corners[0]);
                if !(is_level && at.x + 1 < first.x + CHUNK && top(at + IVec2::X) == Some(own)) {
                    let place = |corner: IVec2, height| {
                        Vec3::new(
                            if corner.x == 0 { run } else { at.x + 1 } as f32,
                            height,
                            (z + corner.y) as f32,
                        )
                    };
                    let corners = std::array::from_fn(|index| {
                        (place(CORNERS[index], own.corners[index].0), own.corners[index].1)
                    });
                    if own.is_wall { &mut wall } else { &mut floor }.add(corners, Vec3::X, Vec3::NEG_Z);
                    run = at.x + 1;
                }
                for (from, to) in (0..4).map(|edge| (edge, (edge + 1) % 4)) {
                    let along = CORNERS[to] - CORNERS[from];
                    // Across an edge, its two ends are the neighbour's other two corners.
                    let outside = self.cell(at).map_or(0.0, |cell| cell.height.min(0.0) - 1.0);
                    let feet = [(to + 2) % 4, (from + 2) % 4].map(|corner| {
                        top(at + along.perp()).map_or(outside, |other| other.corners[corner].0)
                    });
                    let heads = [from, to].map(|corner| own.corners[corner].0);
                    if heads[0] > feet[0] || heads[1] > feet[1] {
                        let place = |corner: usize, height| {
                            Vec3::new(
                                (at.x + CORNERS[corner].x) as f32,
                                height,
                                (z + CORNERS[corner].y) as f32,
                            )
                        };
                        let foot =
                            |corner, end: usize| (place(corner, feet[end].min(heads[end])), OPENNESS[1]);
                        let corners = [
                            (place(from, heads[0]), 1.0),
                            foot(from, 0),
                            foot(to, 1),
                            (place(to, heads[1]), 1.0),
                        ];
                        if own.is_wall { &mut wall } else { &mut cliff }.add(
                            corners,
                            Vec3::new(along.x as f32, 0.0, along.y as f32),
                            Vec3::Y,
                        );
                    }
                }
            }
        }

        let mut draft = Draft::default();
        let node = draft.add_node("ground", NONE, Transform::IDENTITY);
        for (faces, name) in [floor, cliff, wall].into_iter().zip(Self::MATERIALS) {
            let material = draft.add_material(name);
            if !faces.indices.is_empty() {
                let mesh = draft.add_mesh(&faces.vertices, &faces.indices);
                draft.meshes[mesh as usize].colors = Span::append(&mut draft.colors, faces.colors);
                draft.add_part(node, mesh, material);
            }
        }
        draft.finish()
    }
}

impl Faces {
    /// Adds a quad, from its corners counter-clockwise, each with its openness. Its image lies along `right` and `up`.
    fn add(&mut self, corners: [(Vec3, f32); 4], right: Vec3, up: Vec3) {
        let normal =
            (corners[2].0 - corners[0].0).cross(corners[3].0 - corners[1].0).normalize_or(right.cross(up));
        let (first, tangent) = (
            self.vertices.len() as u32,
            right.reject_from_normalized(normal).normalize_or(right).extend(1.0),
        );
        for (position, openness) in corners {
            let [grey, ..] = Color::grey(openness).to_srgb();
            self.vertices.push(Vertex::new(
                position,
                normal,
                tangent,
                Vec2::new(position.dot(right), -position.dot(up)),
            ));
            self.colors.push([grey, grey, grey, u8::MAX]);
        }
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
}
