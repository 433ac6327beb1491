//! A posed model's vertices, on the CPU. Tools and tests use this; a renderer does the same on the GPU.

use crate::*;
use glam::{Affine3A, Mat3A, Vec3, Vec3A};

/// A model in a pose.
pub struct Posed<'a> {
    model: &'a Model,
    morphs: &'a [f32],
    /// Each node, relative to the model.
    pub matrices: Vec<Affine3A>,
}

/// A vertex after morphs and skinning, relative to the model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deformed {
    /// Where it is.
    pub position: Vec3,
    /// Where it faces.
    pub normal: Vec3,
}

impl<'a> Posed<'a> {
    /// Works out where the nodes are.
    pub fn new(model: &'a Model, pose: &'a Pose) -> Self {
        Self { model, morphs: &pose.morphs, matrices: pose.matrices(model) }
    }

    /// Where a socket is, relative to the model.
    pub fn socket(&self, socket: usize) -> Affine3A {
        let socket = &self.model.sockets()[socket];
        self.matrices[socket.node as usize] * socket.offset().matrix()
    }

    /// What moves each of a part's vertices, from its mesh's space to the model's.
    pub fn vertex_matrices(&self, part: &Part) -> impl Iterator<Item = Affine3A> {
        let (mesh, rigid) = (self.model.mesh_of(part), self.matrices[part.node as usize]);
        let skin = part.skin.of(self.model.joints()).iter();
        let skin: Vec<_> =
            skin.map(|joint| self.matrices[joint.node as usize] * joint.inverse_bind()).collect();
        let (influences, sets) = (mesh.influences.of(self.model.influences()), mesh.sets());
        (0..mesh.vertices.count as usize).map(move |vertex| {
            if skin.is_empty() {
                return rigid;
            }
            let weighted = influences[vertex * sets..][..sets].iter().flat_map(Influences::iter);
            weighted.fold(Affine3A::ZERO, |sum, (joint, weight)| Affine3A {
                matrix3: sum.matrix3 + skin[joint].matrix3 * weight,
                translation: sum.translation + skin[joint].translation * weight,
            })
        })
    }

    /// A part's vertices, in the order of its mesh's.
    pub fn vertices(&self, part: &Part) -> Vec<Deformed> {
        let (vertices, mesh) = (self.model.vertices(), self.model.mesh_of(part));
        let plain = |vertex: &Vertex| Deformed { position: vertex.position, normal: vertex.normal() };
        let mut vertices: Vec<_> = mesh.vertices.of(vertices).iter().map(plain).collect();
        for (offset, weight) in self.offsets(part) {
            vertices[offset.vertex as usize].position += offset.position * weight;
            vertices[offset.vertex as usize].normal += offset.normal * weight;
        }
        for (Deformed { position, normal }, matrix) in vertices.iter_mut().zip(self.vertex_matrices(part)) {
            *position = matrix.transform_point3(*position);
            *normal = (for_normals(matrix.matrix3) * *normal).normalize_or_zero();
        }
        vertices
    }

    /// The least box around the parts that are shown.
    pub fn bounds(&self) -> Bounds {
        let of_part = |part: &Part| {
            let vertices = self.model.mesh_of(part).vertices.of(self.model.vertices());
            let mut positions: Vec<Vec3A> = vertices.iter().map(|vertex| vertex.position.into()).collect();
            for (offset, weight) in self.offsets(part) {
                positions[offset.vertex as usize] += Vec3A::from(offset.position * weight);
            }
            Bounds::of(
                self.vertex_matrices(part).zip(positions).map(|(matrix, at)| matrix.transform_point3a(at)),
            )
        };
        self.model.shown_parts().map(of_part).fold(Bounds::EMPTY, Bounds::union)
    }

    /// What the morphs do to a part, each with its weight.
    fn offsets(&self, part: &Part) -> impl Iterator<Item = (&Offset, f32)> {
        let targets = self.model.mesh_of(part).targets.of(self.model.targets());
        let weighted = targets.iter().zip(self.morphs.iter().skip(part.first_morph as usize));
        weighted.filter(|(_, weight)| **weight != 0.0).flat_map(|(target, &weight)| {
            target.of(self.model.offsets()).iter().map(move |offset| (offset, weight))
        })
    }
}

/// A positive multiple of the inverse's transpose, which exists also where the inverse does not.
pub(crate) fn for_normals(matrix: Mat3A) -> Mat3A {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = matrix;
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * 1f32.copysign(matrix.determinant())
}
