//! Merging a model's parts into one list of vertices, over one palette of matrices.
//!
//! A part without a skin becomes a skin of one joint, so a knight with ten swords and shields is still one or two calls.
//! Such a part's vertices are moved to where they rest, so that a model which stands still needs no pose at all.

use crate::Error;
use crate::gpu::Gpu;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3};
use madang_model::*;
use rustc_hash::FxHashMap;

/// What moves a vertex.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Skin {
    /// Entries of the palette.
    joints: [u16; 8],
    weights: [u16; 8],
    /// The first of its [`MorphOffset`]s, and how many.
    offsets: [u32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MorphOffset {
    position: Vec3,
    /// The row of a pose that holds its weight.
    weight_row: u32,
    normal: Vec3,
    vertex: u32,
}

/// A matrix of the palette: a node's, times `inverse_bind`.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub node: u32,
    pub inverse_bind: Affine3A,
    /// Around the vertices that it moves, in the node's space, whatever the morphs do.
    pub bounds: Bounds,
    /// It is a skin's, and not a whole part's.
    pub is_joint: bool,
}

/// A part, as it lies among the vertices.
pub(super) struct Piece {
    pub part: Part,
    pub first_vertex: u32,
    pub influences: u8,
    /// From the mesh's units to the model's.
    pub scale: f32,
}

#[derive(Default)]
pub(super) struct Geometry {
    pub vertices: Vec<Vertex>,
    pub colors: Vec<[u8; 4]>,
    pub skins: Vec<Skin>,
    pub offsets: Vec<MorphOffset>,
    pub palette: Vec<Entry>,
    pub pieces: Vec<Piece>,
    pub needs_pose: bool,
    entries: FxHashMap<(u32, [u32; 12]), usize>,
}

impl Geometry {
    pub fn new(gpu: &Gpu, model: &Model) -> Result<Self, Error> {
        let meshes = || model.shown_parts().map(|part| model.mesh_of(part));
        gpu.check_room::<Skin>(meshes().map(|mesh| mesh.vertices.count as usize).sum(), "vertices")?;
        gpu.check_room::<u32>(meshes().map(|mesh| model.indices_of(mesh).len()).sum(), "triangles")?;
        let targets = meshes().flat_map(|mesh| mesh.targets.of(model.targets()));
        gpu.check_room::<MorphOffset>(targets.map(|target| target.count as usize).sum(), "morph targets")?;

        let (mut geometry, rest) = (Self::default(), Pose::rest(model));
        let rest = Posed::new(model, &rest);
        model.shown_parts().for_each(|part| geometry.add(model, part, &rest));
        if geometry.palette.len() > 1 << 16 {
            return Err(Error::TooLarge("it has more than 65,536 bones and parts; split it".into()));
        }
        // A pose has the palette's rows, and then the morphs' weights.
        let first_weight = 3 * geometry.palette.len() as u32;
        geometry.offsets.iter_mut().for_each(|offset| offset.weight_row += first_weight);
        geometry.needs_pose |= !geometry.offsets.is_empty();
        Ok(geometry)
    }

    fn add(&mut self, model: &Model, part: &Part, rest: &Posed) {
        let (mesh, first_vertex) = (model.mesh_of(part), self.vertices.len());
        let (joints, at_rest) = (part.skin.of(model.joints()), rest.matrices[part.node as usize]);
        // What is flattened at rest, to grow in a clip, cannot be moved there and back.
        let is_settled = joints.is_empty() && at_rest.inverse().is_finite();
        let settle = if is_settled { at_rest } else { Affine3A::IDENTITY };
        self.needs_pose |= !is_settled;
        let vertices = mesh.vertices.of(model.vertices()).iter();
        self.vertices.extend(
            vertices.map(
                |vertex| if settle == Affine3A::IDENTITY { *vertex } else { vertex.transformed(&settle) },
            ),
        );
        self.colors.extend(mesh.colors.of(model.colors()));
        self.colors.resize(self.vertices.len(), [u8::MAX; 4]);

        let (mut entries, mut influences) = (vec![None; joints.len()], 1);
        if joints.is_empty() {
            let mut skin = Skin::default();
            (skin.joints[0], skin.weights[0]) = (self.entry(part.node, settle.inverse(), false), u16::MAX);
            self.skins.resize(self.vertices.len(), skin);
        }
        for sets in mesh
            .influences
            .of(model.influences())
            .chunks(mesh.sets().max(1))
            .take_while(|_| !joints.is_empty())
        {
            let mut skin = Skin::default();
            let weighted = sets
                .iter()
                .flat_map(|set| set.joints.into_iter().zip(set.weights))
                .filter(|&(_, weight)| weight > 0);
            for (at, (joint, weight)) in weighted.enumerate() {
                let own = &joints[usize::from(joint)];
                skin.joints[at] = *entries[usize::from(joint)]
                    .get_or_insert_with(|| self.entry(own.node, own.inverse_bind(), true));
                skin.weights[at] = weight;
                influences = influences.max([1, 4, 4, 4, 8, 8, 8, 8][at]);
            }
            self.skins.push(skin);
        }
        self.add_offsets(model, part, first_vertex as u32, &settle);
        self.bound(first_vertex);
        let scale = rest.vertex_matrices(part).next().map_or(1.0, |matrix| largest_scale(&matrix));
        self.pieces.push(Piece { part: *part, first_vertex: first_vertex as u32, influences, scale });
    }

    fn entry(&mut self, node: u32, inverse_bind: Affine3A, is_joint: bool) -> u16 {
        *self.entries.entry((node, inverse_bind.to_cols_array().map(f32::to_bits))).or_insert_with(|| {
            self.palette.push(Entry { node, inverse_bind, bounds: Bounds::EMPTY, is_joint });
            self.palette.len() - 1
        }) as u16
    }

    /// The model lists them by target, and a vertex shader needs them by vertex.
    fn add_offsets(&mut self, model: &Model, part: &Part, first_vertex: u32, settle: &Affine3A) {
        let first = self.offsets.len();
        let for_normals = settle.matrix3.inverse().transpose() * largest_scale(settle);
        for (target, weight_row) in
            model.mesh_of(part).targets.of(model.targets()).iter().zip(part.first_morph..)
        {
            self.offsets.extend(target.of(model.offsets()).iter().map(|offset| MorphOffset {
                position: settle.transform_vector3(offset.position),
                weight_row,
                normal: for_normals * offset.normal,
                vertex: first_vertex + offset.vertex,
            }));
        }
        self.offsets[first..].sort_by_key(|offset| offset.vertex);
        for (at, offset) in self.offsets.iter().enumerate().skip(first).rev() {
            let own = &mut self.skins[offset.vertex as usize].offsets;
            *own = [at as u32, own[1] + 1];
        }
    }

    /// Widens the palette's boxes by the vertices from `first` on.
    fn bound(&mut self, first: usize) {
        for (vertex, skin) in self.vertices[first..].iter().zip(&self.skins[first..]) {
            let offsets = &self.offsets[skin.offsets[0] as usize..][..skin.offsets[1] as usize];
            let reach = |limit: fn(Vec3, Vec3) -> Vec3| {
                vertex.position
                    + offsets.iter().map(|offset| limit(offset.position, Vec3::ZERO)).sum::<Vec3>()
            };
            let own = Bounds { min: reach(Vec3::min), max: reach(Vec3::max) };
            for (&joint, _) in skin.joints.iter().zip(skin.weights).take_while(|&(_, weight)| weight > 0) {
                let entry = &mut self.palette[usize::from(joint)];
                entry.bounds = entry.bounds.union(own.transformed(&entry.inverse_bind));
            }
        }
    }
}

/// The most that a matrix stretches along its axes.
#[inline]
pub(crate) fn largest_scale(matrix: &Affine3A) -> f32 {
    let rows = matrix.matrix3.transpose();
    (rows.x_axis * rows.x_axis + rows.y_axis * rows.y_axis + rows.z_axis * rows.z_axis).max_element().sqrt()
}
