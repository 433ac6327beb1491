//! The GPU's owner, and the order of a frame.

use crate::display::Target;
use crate::frame::{Pipelines, Tools};
use crate::gpu::{Bindings, DEPTH, Gpu, Uploads};
use crate::resources::Resources;
use crate::{Display, Error, Image, Limits, Picture, Scene};
use wgpu::{Instance, InstanceDescriptor, SubmissionIndex, TextureView};

/// How much work a frame may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// Whether edges have four samples a pixel.
    pub anti_aliasing: bool,
    /// The side of the sun's shadow map. At 0 there are no shadows.
    pub shadow_texels: u32,
    /// How far shadows go, past the nearest thing in view.
    pub shadow_metres: f32,
    /// By how many pixels a level of detail may stray. At 0 every triangle is drawn.
    pub detail_pixels: f32,
}

impl Default for Quality {
    fn default() -> Self {
        Self { anti_aliasing: true, shadow_texels: 2048, shadow_metres: 120.0, detail_pixels: 1.0 }
    }
}

/// What a frame was, over all its views.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Those in view.
    pub figures: usize,
    /// Those that were not drawn, since their poses no longer fitted the device's largest buffer.
    pub left_out: usize,
    /// Lights and decals in view, beside the sun.
    pub lights: usize,
    /// Particles, and pieces of trails and lines.
    pub quads: usize,
    /// Figures' triangles, in all passes.
    pub triangles: usize,
    /// In all passes.
    pub draw_calls: usize,
    /// Buffers, images, groups and pipelines that had to be made.
    pub made: usize,
}

/// Owns the GPU and what is loaded on it, and draws displays. All that it is given must be its own.
pub struct Renderer {
    /// It can be changed between any two frames.
    pub quality: Quality,
    pub(crate) gpu: Gpu,
    pub(crate) bindings: Bindings,
    pub(crate) pipelines: Pipelines,
    pub(crate) resources: Resources,
    uploads: Uploads,
    white: Picture,
    shadow_map: TextureView,
    /// The last two frames. The CPU gets no further ahead than that.
    in_flight: [Option<SubmissionIndex>; 2],
}

/// A frame whose every call is decided, and of which the GPU has not heard.
pub struct Prepared<'a> {
    renderer: &'a mut Renderer,
    display: &'a mut Display,
    scenes: &'a [Scene],
    stats: Stats,
}

impl Renderer {
    /// One for images, which needs no desktop.
    pub fn new() -> Result<Self, Error> {
        Self::with_limits(Limits::NONE)
    }

    /// The same, as if the device were no larger than `limits`.
    pub fn with_limits(limits: Limits) -> Result<Self, Error> {
        Ok(Self::on(Gpu::new(
            Instance::new(InstanceDescriptor::new_without_display_handle_from_env()),
            None,
            limits,
        )?))
    }

    pub(crate) fn on(gpu: Gpu) -> Self {
        let (bindings, mut resources) = (Bindings::new(&gpu), Resources::default());
        Self {
            quality: Quality::default(),
            pipelines: Pipelines::new(&gpu, &bindings),
            uploads: Uploads::new(&gpu),
            white: Picture(bindings.bind_picture(&gpu, &resources.white(&gpu))),
            shadow_map: gpu.target([1, 1], DEPTH, 1),
            in_flight: [None, None],
            gpu,
            bindings,
            resources,
        }
    }

    /// The name of what draws.
    pub fn adapter(&self) -> String {
        self.gpu.adapter.get_info().name
    }

    /// A display that is an image of this width and height, with no layers yet.
    pub fn image(&self, size: [u32; 2]) -> Display {
        Display::new(Target::Image { size, image: None })
    }

    /// Draws a frame of a scene, or of the several that the display's views name. It returns before the GPU has finished.
    pub fn draw(
        &mut self,
        display: &mut Display,
        scenes: &mut (impl AsMut<[Scene]> + ?Sized),
    ) -> Result<Stats, Error> {
        self.prepare(display, scenes.as_mut()).submit()
    }

    /// The first half of [`Self::draw`]: culling, sorting and filling lists. A steady frame allocates nothing here.
    pub fn prepare<'a>(&'a mut self, display: &'a mut Display, scenes: &'a mut [Scene]) -> Prepared<'a> {
        self.quality.shadow_texels = self.quality.shadow_texels.min(self.gpu.limits.image_side);
        display.scale = display.target.follow(&self.gpu).unwrap_or(display.scale);
        let mut stats = Stats::default();
        display.prepare(scenes, &self.quality, self.gpu.limits, &mut stats);
        Prepared { renderer: self, display, scenes, stats }
    }

    /// Waits until the GPU has drawn everything.
    pub fn wait(&self) -> Result<(), Error> {
        self.gpu.wait(None)
    }

    /// The last frame of a display that is an image.
    pub fn read(&self, display: &Display) -> Result<Image, Error> {
        match &display.target {
            Target::Image { image: Some(image), .. } => Image::read(&self.gpu, image.texture()),
            _ => Err(Error::Mistake("only an image that has a size, and has been drawn, can be read".into())),
        }
    }

    /// How many buffers exist, wgpu's own included. It is 0 unless wgpu has its feature `counters`.
    pub fn live_buffers(&self) -> isize {
        self.gpu.live()
    }
}

impl Prepared<'_> {
    /// The second half of [`Renderer::draw`]. A display with no size, or a window that cannot show a frame now, is skipped.
    pub fn submit(self) -> Result<Stats, Error> {
        let Self { renderer, display, scenes, mut stats } = self;
        let Renderer { quality, gpu, bindings, pipelines, uploads, white, shadow_map, in_flight, .. } =
            renderer;
        let made = gpu.made();
        in_flight[0].take().map_or(gpu.health(), |oldest| gpu.wait(Some(oldest)))?;
        let Some((image, frame)) = display.target.acquire(gpu)? else { return Ok(Stats::default()) };
        if shadow_map.texture().width() != quality.shadow_texels.max(1) {
            *shadow_map = gpu.target([quality.shadow_texels.max(1); 2], DEPTH, 1);
        }

        let (mut encoder, samples) = (gpu.encoder(), if quality.anti_aliasing { 4 } else { 1 });
        let mut tools = Tools {
            gpu,
            bindings,
            pipelines,
            uploads,
            encoder: &mut encoder,
            shadow_map,
            white,
            samples,
            stats: &mut stats,
        };
        display.encode(scenes, &image, &mut tools);
        *in_flight = [in_flight[1].take(), Some(uploads.submit(gpu, encoder))];
        frame.into_iter().for_each(|frame| gpu.queue.present(frame));
        gpu.health().map(|()| Stats { made: gpu.made() - made, ..stats })
    }
}
