//! What a view can see.

use glam::{Mat4, Vec4};

/// The four sides of a view, which are tested at once. With no far plane, they are all that it has.
#[derive(Clone, Copy)]
pub(super) struct Frustum {
    /// Each column is one part of all four planes.
    planes: Mat4,
    magnitudes: Mat4,
}

impl Frustum {
    pub fn new(clip_from_world: &Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
        let planes = Mat4::from_cols(w + x, w - x, w + y, w - y).transpose();
        Self { planes, magnitudes: Mat4 { w_axis: Vec4::ZERO, ..planes.abs() } }
    }

    /// Whether any of a box may be within. One that is not finite is not. The centre's last part is 1.
    #[inline]
    pub fn sees(&self, centre: Vec4, half: Vec4) -> bool {
        (self.planes * centre + self.magnitudes * half).cmpge(Vec4::ZERO).all()
    }
}
