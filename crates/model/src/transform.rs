//! A place, a turn and a size.

use glam::{Affine3A, EulerRot, Mat3, Quat, Vec3};

/// Scales, then rotates, then translates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// In metres.
    pub translation: Vec3,
    /// Of unit length.
    pub rotation: Quat,
    /// Along each of its own axes. An odd number of negative ones mirrors.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// Only moves.
    pub fn at(translation: impl Into<Vec3>) -> Self {
        Self { translation: translation.into(), ..Self::IDENTITY }
    }

    /// With this rotation.
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// With a rotation by these degrees about X, then Y, then Z.
    pub fn turned(self, degrees: impl Into<Vec3>) -> Self {
        let Vec3 { x, y, z } = degrees.into() * 1f32.to_radians();
        self.rotated(Quat::from_euler(EulerRot::ZYX, z, y, x))
    }

    /// With this scale on every axis.
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale: Vec3::splat(scale), ..self }
    }

    /// Turned so that its -Z, along which cameras and lights look, points at `target`. Its top stays up or, if it
    /// looks straight down, towards -Z.
    pub fn looking_at(self, target: impl Into<Vec3>) -> Self {
        let back = (self.translation - target.into()).normalize_or(Vec3::Z);
        let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
        self.rotated(Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)))
    }

    /// The same as a matrix.
    #[inline]
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// The nearest to a matrix. Shear is lost, and so is the rotation of one that flattens.
    pub fn from_matrix(matrix: Affine3A) -> Self {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        Self { translation, rotation: unit(rotation), scale }
    }

    /// A `share` of the way to `other`.
    pub fn blend(&self, other: &Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.lerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    pub(crate) fn from_array(numbers: &[f32; 10]) -> Self {
        Self {
            translation: Vec3::from_slice(numbers),
            rotation: unit(Quat::from_slice(&numbers[3..])),
            scale: Vec3::from_slice(&numbers[7..]),
        }
    }

    /// As a file holds it: translation, rotation and scale.
    pub fn to_array(&self) -> [f32; 10] {
        let Self { translation: t, rotation: r, scale: s } = self;
        [t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z]
    }
}

/// A rotation from any four numbers.
pub(crate) fn unit(rotation: Quat) -> Quat {
    glam::Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// By how much a matrix scales lengths, on average over its axes.
pub(crate) fn mean_scale(matrix: &Affine3A) -> f32 {
    Some(matrix.matrix3.determinant().abs().cbrt()).filter(|scale| scale.is_normal()).unwrap_or(1.0)
}
