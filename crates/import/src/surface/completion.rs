//! Making the normals, UVs and tangents that a file lacks.

use super::{Surface, Variants, gather};
use bytemuck::cast_slice;
use glam::{Vec2, Vec3, Vec4};
use madang_model::{Bounds, Vertex};
use meshopt::TangentOptions;

/// For each face of a box, the directions that are right and up on its image.
const BOX_FACES: [(Vec3, Vec3); 6] = [
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::Z, Vec3::Y),
    (Vec3::X, Vec3::NEG_Z),
    (Vec3::X, Vec3::Z),
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
];

impl Surface {
    /// Splits vertices where it must, and packs them. Every mesh gets tangents, so any material can be given a normal map.
    pub(super) fn complete(&mut self) -> Vec<Vertex> {
        // Negative zeros would keep equal vertices apart.
        self.positions.iter_mut().for_each(|position| *position += 0.0);
        self.complete_normals();
        let is_tangent = |tangent: &Vec4| (0.5..2.0).contains(&tangent.truncate().length_squared());
        let tangents = if self.uvs.is_empty() {
            self.project_uvs()
        } else {
            self.uvs.iter_mut().for_each(|uv| *uv = if uv.is_finite() { *uv + 0.0 } else { Vec2::ZERO });
            match !self.tangents.is_empty() && self.tangents.iter().all(is_tangent) {
                true => self
                    .tangents
                    .iter()
                    .map(|&tangent| pack(tangent.truncate().normalize(), tangent.w))
                    .collect(),
                false => self.mikktspace(),
            }
        };
        let plain = self.positions.iter().zip(&self.normals).zip(&self.uvs);
        let plain = plain.map(|((&position, &normal), &uv)| Vertex::new(position, normal, Vec4::ZERO, uv));
        plain.zip(tangents).map(|(vertex, packed_tangent)| Vertex { packed_tangent, ..vertex }).collect()
    }

    /// A corner with no normal takes its triangle's.
    fn complete_normals(&mut self) {
        self.normals.resize(self.positions.len(), Vec3::ZERO);
        self.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
        if self.normals.contains(&Vec3::ZERO) {
            let corners = self.triangles().flat_map(|(triangle, facing)| {
                let given = triangle.map(|index| self.normals[index as usize]);
                given.map(|normal| if normal == Vec3::ZERO { facing.normalize_or(Vec3::Y) } else { normal })
            });
            self.normals = self.split(corners.collect::<Vec<_>>());
        }
    }

    /// Maps each triangle from the side of the mesh's box that it faces most, and returns the tangents.
    fn project_uvs(&mut self) -> Vec<[i8; 4]> {
        let faces = self.triangles().flat_map(|(_, facing)| {
            let axis = facing.abs().max_position();
            [2 * axis as u8 + u8::from(facing[axis] < 0.0); 3]
        });
        let faces = self.split(faces.collect::<Vec<_>>());
        let bounds = Bounds::of(self.positions.iter().copied());
        let (centre, scale) = (bounds.centre(), bounds.size().max_element().max(1e-20).recip());
        let mut tangents = Vec::with_capacity(faces.len());
        for ((&face, &position), &normal) in faces.iter().zip(&self.positions).zip(&self.normals) {
            let ((right, up), at) = (BOX_FACES[usize::from(face)], (position - centre) * scale);
            self.uvs.push(Vec2::new(0.5 + at.dot(right), 0.5 - at.dot(up)));
            let tangent = right.reject_from_normalized(normal).normalize_or(up);
            tangents.push(pack(tangent, normal.cross(tangent).dot(up)));
        }
        tangents
    }

    fn mikktspace(&mut self) -> Vec<[i8; 4]> {
        let (positions, normals, uvs) =
            (cast_slice(&self.positions), cast_slice(&self.normals), cast_slice(&self.uvs));
        let corners = meshopt::generate_tangents(
            Some(&self.indices),
            positions,
            normals,
            uvs,
            TangentOptions::Compatible,
        );
        // Bakers' V runs up the image, and ours runs down.
        self.split(corners.into_iter().map(|[x, y, z, sign]| pack(Vec3::new(x, y, z), -sign)))
    }

    /// Each triangle, and where it faces.
    fn triangles(&self) -> impl Iterator<Item = (&[u32; 3], Vec3)> {
        self.indices.as_chunks().0.iter().map(|triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| self.positions[index as usize]);
            (triangle, (b - a).cross(c - a))
        })
    }

    /// Takes a value for each corner and gives one for each vertex, copying the vertices whose corners differ.
    fn split<T: Copy + PartialEq>(&mut self, corners: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut variants = Variants::new(self.positions.len());
        let (mut values, mut origins) = (Vec::with_capacity(self.positions.len()), Vec::new());
        for (index, value) in self.indices.iter_mut().zip(corners) {
            *index = variants.find(*index, |vertex| values[vertex] == value).unwrap_or_else(|new| {
                values.push(value);
                origins.push(*index);
                new
            });
        }
        self.positions = gather(&self.positions, &origins);
        self.normals = gather(&self.normals, &origins);
        self.tangents = gather(&self.tangents, &origins);
        self.uvs = gather(&self.uvs, &origins);
        self.colors = gather(&self.colors, &origins);
        self.points = gather(&self.points, &origins);
        values
    }
}

fn pack(tangent: Vec3, sign: f32) -> [i8; 4] {
    Vertex::pack_tangent(tangent.extend(1f32.copysign(sign)))
}
