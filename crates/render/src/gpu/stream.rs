//! Buffers that are written on every frame.

use super::Gpu;
use bytemuck::Pod;
use wgpu::util::StagingBelt;
use wgpu::*;

/// Enough for any binding of one item.
const BYTES_MIN: u64 = 1024;

/// A buffer that doubles when it must, and never shrinks.
pub(crate) struct Stream {
    pub buffer: Buffer,
}

impl Stream {
    pub fn new(gpu: &Gpu, usage: BufferUsages) -> Self {
        Self::with_size(gpu, usage | BufferUsages::COPY_DST, BYTES_MIN)
    }

    fn with_size(gpu: &Gpu, usage: BufferUsages, size: u64) -> Self {
        Self {
            buffer: gpu.make().create_buffer(&BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            }),
        }
    }

    /// Returns whether it is now another buffer, which must be bound anew.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: u64) -> bool {
        let grows = bytes > self.buffer.size();
        if grows {
            *self = Self::with_size(
                gpu,
                self.buffer.usage(),
                bytes.next_power_of_two().min(gpu.limits.buffer_bytes).max(bytes),
            );
        }
        grows
    }

    pub fn binding(&self) -> BindingResource<'_> {
        self.buffer.as_entire_binding()
    }
}

/// Memory that the CPU writes and the GPU copies from. `Queue::write_buffer` would make a buffer for each write.
pub(crate) struct Uploads(StagingBelt);

impl Uploads {
    const CHUNK_BYTES: u64 = 1 << 20;

    pub fn new(gpu: &Gpu) -> Self {
        Self(StagingBelt::new(gpu.make().clone(), Self::CHUNK_BYTES))
    }

    /// Returns what [`Stream::reserve`] does.
    pub fn write<T: Pod>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        stream: &mut Stream,
        items: &[T],
    ) -> bool {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let grew = stream.reserve(gpu, bytes.len() as u64);
        // In pieces that fit a chunk, or a growing crowd would leave a trail of ever larger chunks behind.
        for (piece, offset) in
            bytes.chunks(Self::CHUNK_BYTES as usize).zip((0..).step_by(Self::CHUNK_BYTES as usize))
        {
            let size = BufferSize::new(piece.len() as u64).expect("a piece is not empty");
            self.0.write_buffer(encoder, &stream.buffer, offset, size).copy_from_slice(piece);
        }
        grew
    }

    pub fn submit(&mut self, gpu: &Gpu, encoder: CommandEncoder) -> SubmissionIndex {
        self.0.finish();
        let submission = gpu.queue.submit([encoder.finish()]);
        self.0.recall();
        submission
    }
}
