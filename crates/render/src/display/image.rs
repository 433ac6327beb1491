//! Reading a picture back from the GPU.

use crate::Error;
use crate::gpu::Gpu;
use std::path::Path;
use wgpu::*;

/// A finished picture.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    /// Its width and height.
    pub size: [u32; 2],
    /// sRGB and opacity, row by row from the top left.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub(crate) fn read(gpu: &Gpu, texture: &Texture) -> Result<Self, Error> {
        let (size, row_bytes) = (
            [texture.width(), texture.height()],
            (4 * texture.width()).next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT),
        );
        let (bytes, usage) =
            (u64::from(row_bytes) * u64::from(size[1]), BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let buffer = gpu.make().create_buffer(&BufferDescriptor {
            label: None,
            size: bytes,
            usage,
            mapped_at_creation: false,
        });
        let (mut encoder, layout) =
            (gpu.encoder(), TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() });
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        // If this fails, so does asking for the range.
        buffer.map_async(MapMode::Read, .., drop);
        gpu.wait(None)?;
        let mapped = buffer.get_mapped_range(..).map_err(|error| Error::Device(error.to_string()))?;
        let rows = mapped.chunks(row_bytes as usize).flat_map(|row| &row.as_chunks().0[..size[0] as usize]);
        Ok(Self { size, pixels: rows.copied().collect() })
    }

    /// The pixel in column `x` of row `y`.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[y as usize * self.size[0] as usize + x as usize]
    }

    /// Writes it as a PNG.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let write = || {
            let mut encoder = png::Encoder::new(
                std::io::BufWriter::new(std::fs::File::create(path)?),
                self.size[0],
                self.size[1],
            );
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_compression(png::Compression::Fast);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        };
        write().map_err(|error| {
            madang_model::Error::new(path, format!("cannot write this file: {error}")).into()
        })
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image of {:?}", self.size)
    }
}
