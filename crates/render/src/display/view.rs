//! A scene, seen through one of several cameras.

use crate::frame::Frame;
use crate::scene::Lens;
use crate::{Camera, ObjectId, Ray, Rect, Scene};
use glam::{Vec2, Vec3};
use madang_model::Transform;

/// A scene, seen through one of several cameras.
pub struct View {
    /// Its place among the scenes that are drawn.
    pub scene: usize,
    /// Objects of that scene. While the active one is gone, the view stays where it was.
    pub cameras: Vec<ObjectId>,
    /// Whether what is below its layout shows in place of the scene's background.
    pub transparent: bool,
    active: usize,
    blend: Option<Blend>,
    /// As it was last drawn.
    last: Option<Drawn>,
    pub(super) frame: Frame,
}

#[derive(Clone, Copy)]
struct Blend {
    from: (Transform, Camera),
    /// On the scene's clock.
    began: f64,
    seconds: f32,
}

#[derive(Clone, Copy)]
struct Drawn {
    lens: Lens,
    rect: Rect,
    at: f64,
}

impl View {
    /// Of the first scene, through the first of `cameras`.
    pub fn new(cameras: impl IntoIterator<Item = ObjectId>) -> Self {
        let cameras = cameras.into_iter().collect();
        Self {
            scene: 0,
            cameras,
            transparent: false,
            active: 0,
            blend: None,
            last: None,
            frame: Frame::default(),
        }
    }

    /// Which of its cameras it shows, or is on its way to.
    pub fn active(&self) -> usize {
        self.active
    }

    /// Goes to another of its cameras, gliding there from what it last showed over `seconds` of the scene's time.
    pub fn switch(&mut self, camera: usize, seconds: f32) {
        self.active = camera;
        let last = self.last.filter(|_| seconds > 0.0);
        self.blend =
            last.map(|last| Blend { from: (last.lens.place, last.lens.camera), began: last.at, seconds });
    }

    /// The ray through a pixel of the display, as it was last drawn.
    pub fn ray(&self, pixel: Vec2) -> Option<Ray> {
        self.last.map(|Drawn { lens, rect, .. }| lens.ray((pixel - rect.origin) * lens.size / rect.size))
    }

    /// The pixel of the display at which a point was last drawn, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let Drawn { lens, rect, .. } = self.last?;
        Some(rect.origin + lens.project(point)? * rect.size / lens.size)
    }

    /// Its camera for this frame, unless it has never had one.
    pub(super) fn aim(&mut self, scene: &Scene, rect: Rect, size: Vec2) -> Option<Lens> {
        let active = self.cameras.get(self.active).and_then(|&camera| scene.camera(camera));
        let (mut place, mut camera) = active.or(self.last.map(|last| (last.lens.place, last.lens.camera)))?;
        let progress = |blend: &Blend| (scene.seconds() - blend.began) as f32 / blend.seconds;
        self.blend.take_if(|blend| !(0.0..1.0).contains(&progress(blend)));
        if let Some(blend @ Blend { from, .. }) = &self.blend {
            let eased = progress(blend).powi(2) * (3.0 - 2.0 * progress(blend));
            (place, camera) = (from.0.blend(&place, eased), from.1.blend(&camera, eased));
        }
        Some(self.last.insert(Drawn { lens: Lens::new(place, camera, size), rect, at: scene.seconds() }).lens)
    }
}
