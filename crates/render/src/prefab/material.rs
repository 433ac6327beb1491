//! A material as the GPU has it.

use crate::Shader;
use crate::gpu::{Bindings, Gpu};
use crate::resources::Resources;
use glam::{Vec3, Vec4};
use madang_model::{Alpha, Asset, Material, Shading, Slot, Texture};
use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages};

/// All of a material that needs a pipeline of its own. A shader then does no work for what a material lacks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub shader: Shader,
    /// A bit for each [`Slot`] that has a map.
    pub maps: u8,
    pub shading: Shading,
    pub alpha: Alpha,
    pub double_sided: bool,
    pub has_colors: bool,
    pub has_morphs: bool,
}

impl Style {
    pub fn new(material: &Material, shader: Shader, has_colors: bool, has_morphs: bool) -> Self {
        let maps = Slot::ALL
            .into_iter()
            .filter(|&slot| material.map(slot).is_some())
            .map(|slot| 1 << slot as u8)
            .sum();
        let Material { shading, alpha, double_sided, vertex_colors, .. } = *material;
        Self {
            shader,
            maps,
            shading,
            alpha,
            double_sided,
            has_colors: has_colors && vertex_colors,
            has_morphs,
        }
    }

    pub fn blends(&self) -> bool {
        self.alpha == Alpha::Blend
    }
}

pub(super) fn bind(
    gpu: &Gpu,
    bindings: &Bindings,
    resources: &mut Resources,
    asset: &Asset,
    material: &Material,
    offsets: &Buffer,
) -> BindGroup {
    let (uv, brightest) = (material.uv_matrix(), material.ambient.0.max_element());
    let ambient = if brightest > 0.0 { material.ambient.0 / brightest } else { Vec3::ONE };
    // As `Material` in `mesh.wgsl`.
    let numbers = [
        material.color.0.extend(material.opacity),
        material.specular.0.extend(material.shininess),
        material.emissive.0.extend(material.metal),
        ambient.extend(material.roughness),
        Vec4::from_array(uv.matrix2.to_cols_array()),
        uv.translation.extend(material.normal_scale).extend(material.cutoff),
    ];
    let maps = Slot::ALL.map(|slot| match (material.map(slot), asset.texture(material, slot)) {
        (None, _) => resources.white(gpu),
        (Some(_), Some(texture)) => resources.texture(gpu, texture),
        (Some(_), None) => resources.texture(gpu, &Texture::placeholder(material.role(slot))),
    });
    let (numbers, sampler) = (gpu.buffer(BufferUsages::UNIFORM, &numbers), resources.sampler(gpu, material));
    let [a, b, c, d, e, f, g, h] = maps.each_ref().map(BindingResource::TextureView);
    let (numbers, offsets) = (numbers.as_entire_binding(), offsets.as_entire_binding());
    gpu.bind(
        &bindings.material,
        [numbers, offsets, BindingResource::Sampler(&sampler), a, b, c, d, e, f, g, h],
    )
}
