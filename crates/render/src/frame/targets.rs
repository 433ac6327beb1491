//! The images that a view is drawn into before it reaches its display.

use super::Tools;
use crate::gpu::{DEPTH, HDR, Stream};
use wgpu::*;

pub(super) const OUTLINES: TextureFormat = TextureFormat::Rgba8UnormSrgb;

/// What decides them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Needs {
    pub size: [u32; 2],
    pub samples: u32,
    pub has_bloom: bool,
    /// Once a view has had an outline it keeps the image, since a pointer comes and goes over units.
    pub has_outlines: bool,
}

pub(super) struct Targets {
    pub needs: Needs,
    pub light: TextureView,
    /// What is resolved into `light`, with anti-aliasing.
    pub samples: Option<TextureView>,
    pub depth: TextureView,
    pub outlines: TextureView,
    /// Each half the size of the last, with its group as a source.
    pub bloom: Vec<(TextureView, BindGroup)>,
    pub light_group: BindGroup,
    pub finish_group: BindGroup,
}

impl Targets {
    pub const BLOOM_LEVELS: usize = 5;

    pub fn new(Tools { gpu, bindings, .. }: &Tools, needs: Needs, finish: &Stream) -> Self {
        let Needs { size, samples, has_bloom, has_outlines } = needs;
        let level = |halvings: usize| {
            let image = gpu.target(size.map(|side| (side >> halvings).max(1)), HDR, 1);
            (image.clone(), bindings.bind_picture(gpu, &image))
        };
        let bloom: Vec<_> = (1..=Self::BLOOM_LEVELS).filter(|_| has_bloom).map(level).collect();
        let (light, outlines) =
            (gpu.target(size, HDR, 1), gpu.target(if has_outlines { size } else { [1, 1] }, OUTLINES, 1));
        let [a, b, c] = [&light, bloom.first().map_or(&light, |(image, _)| image), &outlines]
            .map(BindingResource::TextureView);
        Self {
            needs,
            finish_group: gpu.bind(
                &bindings.finish,
                [finish.binding(), a, b, c, BindingResource::Sampler(&bindings.sampler)],
            ),
            light_group: bindings.bind_picture(gpu, &light),
            samples: (samples > 1).then(|| gpu.target(size, HDR, samples)),
            depth: gpu.target(size, DEPTH, samples),
            light,
            outlines,
            bloom,
        }
    }
}
