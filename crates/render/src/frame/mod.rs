//! One view's frame: what the CPU works out, and then what the GPU is told.

mod buckets;
mod buffers;
mod clusters;
mod crowd;
mod frustum;
mod passes;
mod pipelines;
mod shadow;
mod targets;

pub(crate) use pipelines::{Flat, Pipelines, mesh_shader};

use crate::effect::{Quad, Quads};
use crate::gpu::{Bindings, Gpu, Uploads};
use crate::scene::{Lamp, Lens};
use crate::{Picture, Quality, Rect, Scene, Stats};
use buffers::Buffers;
use bytemuck::{Pod, Zeroable};
use clusters::Clusters;
use crowd::Crowd;
use frustum::Frustum;
use glam::{Mat4, Vec2, Vec3, Vec4};
use targets::Targets;
use wgpu::{CommandEncoder, TextureView};

/// Tone mapping leaves light below this as it is.
const KNEE: f32 = 0.7;
const OUTLINE_PIXELS: f32 = 2.0;

/// As `View` in `view.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct ViewUniform {
    clip_from_world: Mat4,
    shadow_from_world: Mat4,
    eye: Vec4,
    depth_plane: Vec4,
    clustering: Vec4,
    sky_top: Vec3,
    shadow_texel: f32,
    sky_horizon: Vec3,
    seconds: f32,
    sky_ground: Vec3,
    first_link: u32,
    sun: Lamp,
}

/// As `Finish` in `finish.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct FinishUniform {
    origin: Vec2,
    size: Vec2,
    exposure: f32,
    bloom: f32,
    knee: f32,
    outline_width: f32,
}

/// All that one view keeps from frame to frame, so that a steady frame makes nothing.
#[derive(Default)]
pub(crate) struct Frame {
    view: ViewUniform,
    finish: FinishUniform,
    size: [u32; 2],
    background: Vec4,
    crowd: Crowd,
    clusters: Clusters,
    quads: Quads,
    buffers: Option<Buffers>,
    targets: Option<Targets>,
}

/// What a frame is encoded with.
pub(crate) struct Tools<'a> {
    pub gpu: &'a Gpu,
    pub bindings: &'a Bindings,
    pub pipelines: &'a mut Pipelines,
    pub uploads: &'a mut Uploads,
    pub encoder: &'a mut CommandEncoder,
    /// Views are drawn one after another, so they share it.
    pub shadow_map: &'a TextureView,
    pub white: &'a Picture,
    pub samples: u32,
    pub stats: &'a mut Stats,
}

/// Where on a display a view goes.
pub(crate) struct Window {
    pub rect: Rect,
    /// Its pixels. They are the rectangle's, unless that is larger than its display.
    pub size: [u32; 2],
    /// The display's pixels to a point.
    pub scale: f32,
    pub is_transparent: bool,
}

impl Frame {
    /// Decides all that is drawn. It touches no GPU, and in a steady scene no allocator.
    pub fn prepare(
        &mut self,
        scene: &Scene,
        lens: &Lens,
        window: &Window,
        quality: &Quality,
        buffer_bytes: u64,
        stats: &mut Stats,
    ) {
        let (settled, look, frustum) = (&scene.settled, &scene.look, Frustum::new(&lens.clip_from_world));
        let shadow = settled.sun.and_then(|sun| shadow::fit(lens, sun.direction, &settled.bounds(), quality));
        let casters = shadow.map(|(matrix, _)| Frustum::new(&matrix));
        self.crowd.gather(settled, lens, (&frustum, casters), quality.detail_pixels, buffer_bytes, stats);
        self.clusters.gather(settled, lens, &frustum, buffer_bytes);
        self.quads.gather(scene, lens, buffer_bytes as usize / size_of::<Quad>());
        stats.lights += self.clusters.lamps.len();
        stats.quads += self.quads.sorted.len();

        let (shadow_from_world, shadow_texel) = shadow.unwrap_or_default();
        self.view = ViewUniform {
            clip_from_world: lens.clip_from_world,
            shadow_from_world,
            eye: lens
                .camera
                .height
                .map_or(lens.place.translation.extend(1.0), |_| -lens.depth_plane.with_w(0.0)),
            depth_plane: lens.depth_plane,
            clustering: self.clusters.factors,
            sky_top: look.sky.top.0,
            shadow_texel,
            sky_horizon: look.sky.horizon.0,
            seconds: (scene.seconds() % 3600.0) as f32,
            sky_ground: look.sky.ground.0,
            first_link: self.clusters.first_link,
            sun: settled.sun.unwrap_or_default(),
        };
        self.finish = FinishUniform {
            origin: window.rect.origin,
            size: window.rect.size,
            exposure: look.exposure,
            bloom: look.bloom / Targets::BLOOM_LEVELS as f32,
            knee: if look.tone_mapping { KNEE } else { f32::MAX },
            outline_width: OUTLINE_PIXELS * window.scale,
        };
        self.size = window.size;
        self.background = if window.is_transparent { Vec4::ZERO } else { look.background.0.extend(1.0) };
    }
}
