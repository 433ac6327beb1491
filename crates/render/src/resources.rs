//! What is loaded once and shared.

use crate::gpu::{Gpu, flat};
use crate::{Effect, EffectFile, Error, Prefab, Renderer};
use madang_model::{Asset, Filter, Material, Role, Texture, Wrap};
use rustc_hash::FxHashMap;
use wgpu::*;

/// An image for widgets and particles. Copies share it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Picture(pub(crate) BindGroup);

/// A way to turn a material and a point into a surface; see [`Renderer::shader`]. Copies share it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shader(pub(crate) ShaderModule);

#[derive(Default)]
pub(crate) struct Resources {
    models: FxHashMap<String, Prefab>,
    pictures: FxHashMap<String, Picture>,
    effects: FxHashMap<String, Effect>,
    /// By the hash of their bytes, since many models share one atlas.
    textures: FxHashMap<u128, TextureView>,
    samplers: FxHashMap<([Wrap; 2], Filter), Sampler>,
}

impl Resources {
    /// An image that is too large for the device loses its largest levels.
    pub fn texture(&mut self, gpu: &Gpu, texture: &madang_model::Texture) -> TextureView {
        let upload = || {
            let fitting = || {
                texture.levels().filter(|(size, _)| size.iter().all(|&side| side <= gpu.limits.image_side))
            };
            let format = if texture.role().is_color() {
                TextureFormat::Rgba8UnormSrgb
            } else {
                TextureFormat::Rgba8Unorm
            };
            let (size, usage) = (
                fitting().next().map_or([1, 1], |(size, _)| size),
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            );
            let own = gpu.make().create_texture(&TextureDescriptor {
                mip_level_count: fitting().count() as u32,
                ..flat(size, format, usage)
            });
            for (([width, height], texels), mip_level) in fitting().zip(0..) {
                let rows = TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
                let level = TexelCopyTextureInfo { mip_level, ..own.as_image_copy() };
                gpu.queue.write_texture(
                    level,
                    texels.as_flattened(),
                    rows,
                    Extent3d { width, height, depth_or_array_layers: 1 },
                );
            }
            own.create_view(&Default::default())
        };
        self.textures.entry(xxhash_rust::xxh3::xxh3_128(texture.bytes())).or_insert_with(upload).clone()
    }

    pub fn white(&mut self, gpu: &Gpu) -> TextureView {
        self.texture(gpu, &Texture::from_fn([1, 1], Role::Data, |_, _| [255; 4]))
    }

    pub fn sampler(&mut self, gpu: &Gpu, material: &Material) -> Sampler {
        let make = || {
            let [address_mode_u, address_mode_v] = material.wrap.map(|wrap| match wrap {
                Wrap::Repeat => AddressMode::Repeat,
                Wrap::Mirror => AddressMode::MirrorRepeat,
                Wrap::Clamp => AddressMode::ClampToEdge,
            });
            let is_smooth = material.filter == Filter::Smooth;
            // On a CPU, anisotropy would cost more than all else in a frame.
            let is_sharp = is_smooth && gpu.adapter.get_info().device_type != DeviceType::Cpu;
            gpu.make().create_sampler(&SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter: if is_smooth { FilterMode::Linear } else { FilterMode::Nearest },
                min_filter: FilterMode::Linear,
                mipmap_filter: MipmapFilterMode::Linear,
                anisotropy_clamp: if is_sharp { 8 } else { 1 },
                ..Default::default()
            })
        };
        self.samplers.entry((material.wrap, material.filter)).or_insert_with(make).clone()
    }
}

impl Renderer {
    /// The model called `name`. Only the first call for a name uses `load`.
    pub fn model(
        &mut self,
        name: &str,
        load: impl FnOnce() -> Result<Asset, madang_model::Error>,
    ) -> Result<Prefab, Error> {
        if let Some(known) = self.resources.models.get(name) {
            return Ok(known.clone());
        }
        let prefab = self.upload(load()?, |_| None).map_err(|error| match error {
            Error::TooLarge(cause) => Error::TooLarge(format!("{name}: {cause}")),
            other => other,
        })?;
        self.resources.models.insert(name.to_owned(), prefab.clone());
        Ok(prefab)
    }

    /// A model with no name, which lasts as long as a copy of it does. `shaders` may give a material, by its name, a
    /// shader of its own.
    pub fn upload(
        &mut self,
        asset: Asset,
        shaders: impl Fn(&str) -> Option<Shader>,
    ) -> Result<Prefab, Error> {
        let shader = |name: &str| shaders(name).unwrap_or_else(|| self.pipelines.standard.clone());
        let prefab = Prefab::new(&self.gpu, &self.bindings, &mut self.resources, asset, shader)?;
        self.gpu.health().map(|()| prefab)
    }

    /// The picture called `name`. Only the first call for a name uses `load`.
    pub fn picture(&mut self, name: &str, load: impl FnOnce() -> Texture) -> Picture {
        if let Some(known) = self.resources.pictures.get(name) {
            return known.clone();
        }
        let picture =
            Picture(self.bindings.bind_picture(&self.gpu, &self.resources.texture(&self.gpu, &load())));
        self.resources.pictures.insert(name.to_owned(), picture.clone());
        picture
    }

    /// The effect called `name`. Only the first call for a name uses `load`, and `images` for the pictures that it names.
    pub fn effect(
        &mut self,
        name: &str,
        load: impl FnOnce() -> Result<EffectFile, Error>,
        mut images: impl FnMut(&str) -> Texture,
    ) -> Result<Effect, Error> {
        if let Some(known) = self.resources.effects.get(name) {
            return Ok(known.clone());
        }
        let effect = Effect::new(load()?, |image| self.picture(image, || images(image)))?;
        self.resources.effects.insert(name.to_owned(), effect.clone());
        Ok(effect)
    }

    /// Forgets every name, so that each is loaded again. What scenes still use stays as it is.
    pub fn forget(&mut self) {
        self.resources = Resources::default();
    }

    /// Compiles WGSL that defines `displace` and `surface`, as `src/shaders/material.wgsl` does for ordinary materials.
    /// Skinning, lights, shadows and decals are added to it.
    pub fn shader(&mut self, wgsl: &str) -> Result<Shader, Error> {
        let scope = self.gpu.watch();
        let shader = crate::frame::mesh_shader(&self.gpu, wgsl);
        self.pipelines.try_out(&self.gpu, &shader);
        pollster::block_on(scope.pop()).map_or(Ok(shader), |error| Err(Error::Mistake(error.to_string())))
    }
}
