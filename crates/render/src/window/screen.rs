//! A window's surface, which can be resized, outdated or lost at any time.

use super::Native;
use crate::Error;
use crate::gpu::Gpu;
use std::sync::Arc;
use wgpu::*;

pub(crate) struct Screen {
    native: Native,
    /// None from its loss until there is a new one.
    surface: Option<Surface<'static>>,
    configuration: SurfaceConfiguration,
    is_configured: bool,
}

impl Screen {
    pub fn new(gpu: &Gpu, native: Native, surface: Surface<'static>) -> Result<Self, Error> {
        let usual = surface.get_default_config(&gpu.adapter, 0, 0);
        let usual = usual
            .ok_or_else(|| Error::NoAdapter("the one that there is cannot draw to this window".into()))?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let format = formats.into_iter().find(TextureFormat::is_srgb).unwrap_or(usual.format);
        let view_formats = Vec::from_iter((!format.is_srgb()).then(|| format.add_srgb_suffix()));
        let configuration =
            SurfaceConfiguration { format, view_formats, present_mode: PresentMode::AutoVsync, ..usual };
        let mut screen = Self { native, surface: Some(surface), configuration, is_configured: false };
        screen.follow(gpu);
        Ok(screen)
    }

    pub fn size(&self) -> [u32; 2] {
        [self.configuration.width, self.configuration.height]
    }

    pub fn format(&self) -> TextureFormat {
        self.configuration.format.add_srgb_suffix()
    }

    /// Takes the window's size, and returns its pixels to a point.
    pub fn follow(&mut self, gpu: &Gpu) -> f32 {
        let (size, scale) = *self.native.measures();
        let size = size.map(|side| side.min(gpu.limits.image_side));
        self.is_configured &= size == self.size();
        [self.configuration.width, self.configuration.height] = size;
        scale
    }

    /// Whatever has happened to the surface costs one frame.
    pub fn acquire(&mut self, gpu: &Gpu) -> Result<Option<(TextureView, SurfaceTexture)>, Error> {
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => gpu
                .instance
                .create_surface(Arc::clone(&self.native.window))
                .map_err(|error| Error::NoWindow(error.to_string()))?,
        };
        // The window may be resized or destroyed in the middle of this, which is no failure of the device.
        let configure = || {
            let scope = gpu.watch();
            surface.configure(gpu.make(), &self.configuration);
            pollster::block_on(scope.pop()).is_none()
        };
        let current = if self.is_configured || configure() {
            surface.get_current_texture()
        } else {
            CurrentSurfaceTexture::Lost
        };
        self.is_configured = matches!(
            current,
            CurrentSurfaceTexture::Success(_)
                | CurrentSurfaceTexture::Timeout
                | CurrentSurfaceTexture::Occluded
        );
        self.surface = (!matches!(current, CurrentSurfaceTexture::Lost)).then_some(surface);
        let (CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame)) = current
        else {
            return Ok(None);
        };
        Ok(Some((
            frame
                .texture
                .create_view(&TextureViewDescriptor { format: Some(self.format()), ..Default::default() }),
            frame,
        )))
    }
}
