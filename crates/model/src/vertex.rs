//! A vertex, packed as a GPU reads it.

use crate::deform::for_normals;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4};

/// What every vertex has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In its mesh's space.
    pub position: Vec3,
    /// On the octahedron; see [`Self::normal`].
    pub packed_normal: [i16; 2],
    /// In 127ths; see [`Self::tangent`].
    pub packed_tangent: [i8; 4],
    /// Where it lies on its material's maps.
    pub uv: Vec2,
}

impl Vertex {
    /// Packs a vertex. `normal` and the first three of `tangent` are of unit length.
    #[inline]
    pub fn new(position: Vec3, normal: Vec3, tangent: Vec4, uv: Vec2) -> Self {
        let flat = normal.xy() / normal.abs().element_sum();
        let flat = if normal.z < 0.0 { fold(flat) } else { flat };
        Self {
            position,
            packed_normal: flat.to_array().map(|part| round(part * 32767.0) as i16),
            packed_tangent: Self::pack_tangent(tangent),
            uv,
        }
    }

    /// A tangent as a vertex holds it.
    #[inline]
    pub fn pack_tangent(tangent: Vec4) -> [i8; 4] {
        tangent.to_array().map(|part| round(part * 127.0) as i8)
    }

    /// The same, after `matrix`.
    pub fn transformed(&self, matrix: &Affine3A) -> Self {
        let (normal, tangent) = (for_normals(matrix.matrix3) * self.normal(), self.tangent());
        let sign = tangent.w * 1f32.copysign(matrix.matrix3.determinant());
        let tangent = matrix.transform_vector3(tangent.truncate()).normalize_or(Vec3::X).extend(sign);
        Self::new(matrix.transform_point3(self.position), normal.normalize_or(Vec3::Y), tangent, self.uv)
    }

    /// The direction that the surface faces.
    pub fn normal(&self) -> Vec3 {
        let flat = Vec2::from(self.packed_normal.map(f32::from)) / 32767.0;
        let z = 1.0 - flat.abs().element_sum();
        (if z < 0.0 { fold(flat) } else { flat }).extend(z).normalize()
    }

    /// The direction in which U grows, and a sign: `normal.cross(tangent) * sign` points up the image, as in glTF.
    pub fn tangent(&self) -> Vec4 {
        Vec4::from(self.packed_tangent.map(f32::from)) / 127.0
    }
}

/// Between the octahedron's lower half and the square's corners.
#[inline]
fn fold(flat: Vec2) -> Vec2 {
    (1.0 - Vec2::new(flat.y, flat.x).abs()).copysign(flat)
}

/// The nearest whole number, in the low 16 bits. The sum has no bits for a fraction, and costs far less than a cast.
#[inline]
fn round(value: f32) -> u32 {
    (value + (3 << 22) as f32).to_bits()
}

/// Up to four of the joints that move a vertex, the strongest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Influences {
    /// Counted from the first of the part's skin.
    pub joints: [u16; 4],
    /// In 65,535ths. All of a vertex's add up to one.
    pub weights: [u16; 4],
}

impl Influences {
    /// The most sets that a vertex has.
    pub const SETS_MAX: usize = 2;

    /// The strongest of `weighted`, scaled to add up to one. With none, the first joint has it all.
    pub fn pack(weighted: &mut [(u16, f32)]) -> [Self; Self::SETS_MAX] {
        weighted.sort_unstable_by(|one, other| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0)));
        let kept = weighted.iter().filter(|(_, weight)| (f32::MIN_POSITIVE..=1e30).contains(weight));
        let kept = kept.take(4 * Self::SETS_MAX);
        let total: f32 = kept.clone().map(|(_, weight)| weight).sum();
        let (mut sets, mut left) = ([Self::default(); Self::SETS_MAX], u16::MAX);
        for (at, &(joint, weight)) in kept.enumerate() {
            let share = ((weight / total * 65535.0) as u16).min(left);
            (sets[at / 4].joints[at % 4], sets[at / 4].weights[at % 4]) = (joint, share);
            left -= share;
        }
        sets[0].weights[0] += left;
        sets
    }

    /// Each joint that has any weight, with that weight.
    pub fn iter(&self) -> impl Iterator<Item = (usize, f32)> {
        let pairs = self.joints.into_iter().zip(self.weights).filter(|&(_, weight)| weight > 0);
        pairs.map(|(joint, weight)| (joint.into(), f32::from(weight) / 65535.0))
    }
}
