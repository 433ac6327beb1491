//! Cameras, and the rays through their pixels.

use glam::camera::rh::proj::directx as projection;
use glam::{Mat4, Vec2, Vec3, Vec4};
use madang_model::Transform;
use serde::Deserialize;

/// How far a camera without perspective sees, in metres.
const FLAT_DEPTH: f32 = 4000.0;

/// A camera.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    /// From the top of its picture to the bottom, in degrees.
    pub angle: f32,
    /// If given, it has no perspective, and sees this many metres from top to bottom.
    pub height: Option<f32>,
    /// What is nearer than this is cut away.
    pub near: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { angle: 45.0, height: None, near: 0.1 }
    }
}

impl Camera {
    /// One without perspective.
    pub fn flat(height: f32) -> Self {
        Self { height: Some(height), ..Self::default() }
    }

    /// A `share` of the way to `other`. Perspective comes or goes halfway.
    pub(crate) fn blend(&self, other: &Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        let nearer = if share < 0.5 { self } else { other };
        let height = self.height.zip(other.height).map(|(from, to)| mix(from, to)).or(nearer.height);
        Self { angle: mix(self.angle, other.angle), height, near: mix(self.near, other.near) }
    }
}

/// A half-line in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

impl Ray {
    /// The point `distance` along it.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

/// A camera in its place, with a picture to fill.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub place: Transform,
    pub camera: Camera,
    pub size: Vec2,
    pub clip_from_world: Mat4,
    /// The plane from which depth is measured.
    pub depth_plane: Vec4,
    /// The metres that a pixel covers: at depth 0, and further for each metre of depth.
    pixel: Vec2,
}

impl Lens {
    pub fn new(place: Transform, camera: Camera, size: Vec2) -> Self {
        let (angle, near) = (camera.angle.clamp(0.01, 179.0).to_radians(), camera.near.max(1e-6));
        let (clip_from_view, pixel) = match camera.height {
            Some(height) => {
                let half = size * (height / size.y / 2.0);
                (
                    projection::orthographic(-half.x, half.x, -half.y, half.y, FLAT_DEPTH, near),
                    Vec2::X * height,
                )
            }
            None => (
                projection::perspective_infinite_reverse(angle, size.x / size.y, near),
                Vec2::Y * 2.0 * (angle / 2.0).tan(),
            ),
        };
        let (forward, clip_from_world) =
            (place.rotation * Vec3::NEG_Z, clip_from_view * Mat4::from(place.matrix().inverse()));
        Self {
            place,
            camera,
            size,
            clip_from_world,
            depth_plane: forward.extend(-forward.dot(place.translation)),
            pixel: pixel / size.y,
        }
    }

    #[inline]
    pub fn depth(&self, point: Vec3) -> f32 {
        self.depth_plane.dot(point.extend(1.0))
    }

    /// The metres that a pixel covers at `depth`.
    #[inline]
    pub fn pixel_at(&self, depth: f32) -> f32 {
        self.pixel.x + self.pixel.y * depth.max(self.camera.near)
    }

    /// The direction from `point` to the viewer.
    pub fn toward(&self, point: Vec3) -> Vec3 {
        let back = -self.depth_plane.truncate();
        if self.camera.height.is_some() { back } else { (self.place.translation - point).normalize_or(back) }
    }

    /// Through a pixel, counted from the top left.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let across = self.place.rotation * ((pixel - self.size / 2.0) * Vec2::new(1.0, -1.0)).extend(0.0);
        let direction = (self.depth_plane.truncate() + across * self.pixel.y).normalize();
        Ray { origin: self.place.translation + across * self.pixel.x, direction }
    }

    /// The pixel at which a point shows, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_world.project_point3(point);
        (self.depth(point) > 0.0).then_some((Vec2::new(clip.x, -clip.y) + 1.0) * self.size / 2.0)
    }
}
