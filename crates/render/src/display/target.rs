//! What a display's pixels end up in.

use crate::Error;
use crate::gpu::Gpu;
use wgpu::{SurfaceTexture, TextureFormat, TextureView};

const IMAGE: TextureFormat = TextureFormat::Rgba8UnormSrgb;

pub(crate) enum Target {
    /// It is made when it is first drawn.
    Image { size: [u32; 2], image: Option<TextureView> },
    #[cfg(feature = "window")]
    Window(Box<crate::window::Screen>),
}

impl Target {
    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Image { size, .. } => *size,
            #[cfg(feature = "window")]
            Self::Window(screen) => screen.size(),
        }
    }

    pub fn format(&self) -> TextureFormat {
        match self {
            Self::Image { .. } => IMAGE,
            #[cfg(feature = "window")]
            Self::Window(screen) => screen.format(),
        }
    }

    pub fn resize(&mut self, new: [u32; 2]) {
        if matches!(self, Self::Image { size, .. } if *size != new) {
            *self = Self::Image { size: new, image: None };
        }
    }

    /// Takes a window's present size, and returns its pixels to a point.
    pub fn follow(
        &mut self,
        #[cfg_attr(not(feature = "window"), expect(unused_variables))] gpu: &Gpu,
    ) -> Option<f32> {
        match self {
            Self::Image { .. } => None,
            #[cfg(feature = "window")]
            Self::Window(screen) => Some(screen.follow(gpu)),
        }
    }

    /// What to draw this frame into, and what to present afterwards. There is none while it has no size, or a window
    /// cannot show one.
    pub fn acquire(&mut self, gpu: &Gpu) -> Result<Option<(TextureView, Option<SurfaceTexture>)>, Error> {
        let ([width, height], limit) = (self.size(), gpu.limits.image_side);
        if width.max(height) > limit {
            return Err(Error::TooLarge(format!(
                "{width}x{height} pixels are too many; this device draws at most {limit} a side"
            )));
        }
        match self {
            _ if width.min(height) == 0 => Ok(None),
            Self::Image { size, image } => {
                Ok(Some((image.get_or_insert_with(|| gpu.target(*size, IMAGE, 1)).clone(), None)))
            }
            #[cfg(feature = "window")]
            Self::Window(screen) => Ok(screen.acquire(gpu)?.map(|(image, frame)| (image, Some(frame)))),
        }
    }
}
