//! What each shader's groups hold, and the few things that all views share.

use super::{DEPTH, Gpu};
use wgpu::*;

pub(crate) struct Bindings {
    /// The view, poses, lamps, their lists, the shadow map and its sampler.
    pub view: BindGroupLayout,
    /// A material's numbers, its model's morph offsets, its sampler and its eight maps.
    pub material: BindGroupLayout,
    /// A range of jobs, the jobs, their edits and the poses.
    pub posing: BindGroupLayout,
    pub rig: BindGroupLayout,
    /// An image and its sampler.
    pub picture: BindGroupLayout,
    /// How to finish a view; its light, bloom and outlines; and a sampler.
    pub finish: BindGroupLayout,
    /// Smooth, and clamped.
    pub sampler: Sampler,
    pub shadow_sampler: Sampler,
    /// Stands in for the shadow map while that is drawn.
    pub no_shadow: TextureView,
}

impl Bindings {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = |visibility, kinds: &[BindingType]| {
            let entries = kinds.iter().zip(0..).map(|(&ty, binding)| BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            });
            gpu.make().create_bind_group_layout(&BindGroupLayoutDescriptor {
                label: None,
                entries: &entries.collect::<Vec<_>>(),
            })
        };
        let buffer =
            |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let [uniform, moving_uniform] = [false, true].map(|moves| buffer(BufferBindingType::Uniform, moves));
        let [table, output] =
            [true, false].map(|read_only| buffer(BufferBindingType::Storage { read_only }, false));
        let [image, depth] =
            [TextureSampleType::Float { filterable: true }, TextureSampleType::Depth].map(|sample_type| {
                BindingType::Texture {
                    sample_type,
                    view_dimension: TextureViewDimension::D2,
                    multisampled: false,
                }
            });
        let [sampler, comparer] =
            [SamplerBindingType::Filtering, SamplerBindingType::Comparison].map(BindingType::Sampler);
        let smooth = SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            mipmap_filter: MipmapFilterMode::Linear,
            ..Default::default()
        };
        let comparing = SamplerDescriptor {
            compare: Some(CompareFunction::GreaterEqual),
            mipmap_filter: MipmapFilterMode::Nearest,
            ..smooth.clone()
        };
        Self {
            view: layout(ShaderStages::VERTEX_FRAGMENT, &[uniform, table, table, table, depth, comparer]),
            material: layout(
                ShaderStages::VERTEX_FRAGMENT,
                &[&[uniform, table, sampler][..], &[image; 8]].concat(),
            ),
            posing: layout(ShaderStages::COMPUTE, &[moving_uniform, table, table, output]),
            rig: layout(ShaderStages::COMPUTE, &[table]),
            picture: layout(ShaderStages::FRAGMENT, &[image, sampler]),
            finish: layout(ShaderStages::FRAGMENT, &[uniform, image, image, image, sampler]),
            sampler: gpu.make().create_sampler(&smooth),
            shadow_sampler: gpu.make().create_sampler(&comparing),
            no_shadow: gpu.target([1, 1], DEPTH, 1),
        }
    }

    pub fn bind_picture(&self, gpu: &Gpu, image: &TextureView) -> BindGroup {
        gpu.bind(
            &self.picture,
            [BindingResource::TextureView(image), BindingResource::Sampler(&self.sampler)],
        )
    }
}
