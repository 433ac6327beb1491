//! The device, and making things on it.

mod bindings;
mod stream;

pub(crate) use bindings::Bindings;
pub(crate) use stream::{Stream, Uploads};

use crate::Error;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use wgpu::util::DeviceExt;
use wgpu::*;

/// Light is kept in this until it is tone-mapped.
pub(crate) const HDR: TextureFormat = TextureFormat::Rgba16Float;
/// Near is 1 and far is 0, which spreads a float's precision evenly.
pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// Bounds below the device's own, as for finding out how a game fares on a small one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The bytes in one buffer.
    pub buffer_bytes: u64,
    /// The texels on a side of an image.
    pub image_side: u32,
}

impl Limits {
    /// Only the device's own.
    pub const NONE: Self = Self { buffer_bytes: u64::MAX, image_side: u32::MAX };
}

pub(crate) struct Gpu {
    #[cfg(feature = "window")]
    pub instance: Instance,
    pub adapter: Adapter,
    pub queue: Queue,
    pub limits: Limits,
    device: Device,
    /// The first error that wgpu reported. By default it would panic.
    failure: Arc<Mutex<Option<String>>>,
    made: AtomicUsize,
}

impl Gpu {
    pub fn new(instance: Instance, surface: Option<&Surface>, wanted: Limits) -> Result<Self, Error> {
        let options = RequestAdapterOptions {
            power_preference: PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| Error::NoAdapter(error.to_string()))?;
        let own = adapter.limits();
        let limits = Limits {
            buffer_bytes: wanted
                .buffer_bytes
                .min(own.max_buffer_size)
                .min(own.max_storage_buffer_binding_size)
                / 16
                * 16,
            image_side: wanted.image_side.min(own.max_texture_dimension_2d).max(1),
        };
        let descriptor = DeviceDescriptor {
            required_limits: own,
            memory_hints: MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| Error::Device(error.to_string()))?;
        let failure = Arc::new(Mutex::new(None));
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            _ = on_error.lock().unwrap().get_or_insert(error.to_string())
        }));
        device.set_device_lost_callback(move |_, cause| {
            _ = on_loss.lock().unwrap().get_or_insert(format!("it was lost: {cause}"))
        });
        Ok(Self {
            #[cfg(feature = "window")]
            instance,
            adapter,
            queue,
            limits,
            device,
            failure,
            made: AtomicUsize::new(0),
        })
    }

    /// The device, for making one thing. All that lasts is made through this, and so is counted.
    pub fn make(&self) -> &Device {
        self.made.fetch_add(1, Ordering::Relaxed);
        &self.device
    }

    /// How many things have been made.
    pub fn made(&self) -> usize {
        self.made.load(Ordering::Relaxed)
    }

    /// The buffers that exist, if wgpu was built to count them.
    pub fn live(&self) -> isize {
        self.device.get_internal_counters().hal.buffers.read()
    }

    /// Catches mistakes until it is popped, which would otherwise count as the device's failure.
    pub fn watch(&self) -> ErrorScopeGuard {
        self.device.push_error_scope(ErrorFilter::Validation)
    }

    pub fn encoder(&self) -> CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Waits for a submission, or for all of them.
    pub fn wait(&self, submission_index: Option<SubmissionIndex>) -> Result<(), Error> {
        let waited = self.device.poll(PollType::Wait { submission_index, timeout: None });
        waited.map_err(|error| Error::Device(error.to_string())).and(self.health())
    }

    pub fn health(&self) -> Result<(), Error> {
        self.failure.lock().unwrap().clone().map_or(Ok(()), |cause| Err(Error::Device(cause)))
    }

    /// Fails unless a buffer can hold `count` of `T`, which are a model's `what`.
    pub fn check_room<T>(&self, count: usize, what: &str) -> Result<(), Error> {
        let (bytes, limit) = (count.saturating_mul(size_of::<T>()) as u64, self.limits.buffer_bytes);
        let [needed, held] = [bytes, limit].map(|bytes| bytes as f64 / f64::from(1 << 20));
        let refusal = || {
            format!(
                "its {what} need {needed:.1} MiB, and this device holds {held:.1} in one buffer; simplify or split it"
            )
        };
        if bytes <= limit { Ok(()) } else { Err(Error::TooLarge(refusal())) }
    }

    /// A buffer that never changes. It has one blank item if `items` has none.
    pub fn buffer<T: bytemuck::Pod>(&self, usage: BufferUsages, items: &[T]) -> Buffer {
        let blank = [T::zeroed()];
        let contents = bytemuck::cast_slice(if items.is_empty() { &blank } else { items });
        self.make().create_buffer_init(&util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// Something to draw into and, unless it has several samples, then to read.
    pub fn target(&self, size: [u32; 2], format: TextureFormat, samples: u32) -> TextureView {
        let read = if samples == 1 {
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC
        } else {
            TextureUsages::empty()
        };
        let descriptor = TextureDescriptor {
            sample_count: samples,
            ..flat(size, format, TextureUsages::RENDER_ATTACHMENT | read)
        };
        self.make().create_texture(&descriptor).create_view(&Default::default())
    }

    /// Binds `resources` from 0 on.
    pub fn bind<const N: usize>(
        &self,
        layout: &BindGroupLayout,
        resources: [BindingResource; N],
    ) -> BindGroup {
        let mut numbers = 0..;
        let entries =
            resources.map(|resource| BindGroupEntry { binding: numbers.next().unwrap_or(0), resource });
        self.make().create_bind_group(&BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

/// A plain image.
pub(crate) fn flat(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: None,
        size: Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// A target for a pass. It is cleared if it is given a colour.
pub(crate) fn attachment(view: &TextureView, clear: Option<glam::Vec4>) -> RenderPassColorAttachment<'_> {
    let color = |clear: glam::Vec4| Color {
        r: clear.x.into(),
        g: clear.y.into(),
        b: clear.z.into(),
        a: clear.w.into(),
    };
    let load = clear.map_or(LoadOp::Load, |clear| LoadOp::Clear(color(clear)));
    RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: Operations { load, store: StoreOp::Store },
    }
}

/// Begins a pass, and clears its depth.
pub(crate) fn pass<'a>(
    encoder: &'a mut CommandEncoder,
    color: Option<RenderPassColorAttachment>,
    depth: Option<&TextureView>,
) -> RenderPass<'a> {
    let depth_ops = Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Store });
    let count = usize::from(color.is_some());
    encoder.begin_render_pass(&RenderPassDescriptor {
        color_attachments: &[color][..count],
        depth_stencil_attachment: depth.map(|view| RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
