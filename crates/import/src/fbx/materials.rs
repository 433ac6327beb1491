//! ufbx's materials, whichever program they come from.

use crate::parsed::{Image, Look, Parsed, color, share};
use glam::{Vec2, Vec3};
use madang_model::*;
use rustc_hash::FxHashMap;
use ufbx::{MaterialMap, ShaderType};

pub(super) struct Materials<'a> {
    scene: &'a ufbx::Scene,
    /// By ufbx's number for the file, or else for the texture.
    images: FxHashMap<Result<u32, u32>, usize>,
}

impl<'a> Materials<'a> {
    pub fn new(scene: &'a ufbx::Scene) -> Self {
        Self { scene, images: FxHashMap::default() }
    }

    /// The draft's number for a material, or for having none.
    pub fn number(&mut self, own: Option<&ufbx::Material>, parsed: &mut Parsed) -> u32 {
        parsed.material(own.map(|own| own.element.typed_id as usize), |parsed| {
            let (name, mut look) =
                own.map(|own| (own.element.name.to_string(), self.look(own, parsed))).unwrap_or_default();
            // These formats do not say, and modelling programs show both sides.
            look.material.double_sided = true;
            (name, look)
        })
    }

    fn look(&mut self, own: &ufbx::Material, parsed: &mut Parsed) -> Look {
        let (pbr, fbx) = (&own.pbr, &own.fbx);
        let is_physical = match own.shader_type {
            ShaderType::WavefrontMtl => {
                ["Pr", "Pm"].iter().any(|name| own.element.props.find_prop(name).is_some())
            }
            ShaderType::BlenderPhong => true,
            _ => own.features.pbr.enabled && own.features.metalness.enabled,
        };
        let maps = [
            (Slot::Color, [&pbr.base_color, &fbx.diffuse_color]),
            (Slot::Normal, [&pbr.normal_map, &fbx.bump]),
            (Slot::Metal, [&pbr.metalness; 2]),
            (Slot::Roughness, [&pbr.roughness; 2]),
            (Slot::Specular, [&pbr.specular_color, &pbr.specular_factor]),
            (Slot::Emissive, [&pbr.emission_color, &fbx.emission_color]),
            (Slot::Occlusion, [&pbr.ambient_occlusion; 2]),
            (Slot::Opacity, [&pbr.opacity, &fbx.transparency_color]),
        ];
        let unused: &[_] = if is_physical { &[Slot::Specular] } else { &[Slot::Metal, Slot::Roughness] };
        let (mut look, mut first) = (Look::default(), None);
        for (slot, maps) in maps.into_iter().filter(|(slot, _)| !unused.contains(slot)) {
            // A layered or procedural texture gives the first image in it.
            let texture = maps.iter().find_map(|map| map.texture.as_ref()?.file_textures.first());
            look.images[slot as usize] = texture.and_then(|texture| self.image(texture, parsed));
            first = first.or(texture);
        }

        // In modelling programs an image replaces the value that it is wired to, and here it multiplies it.
        let has = |slot: Slot| look.images[slot as usize].is_some();
        let tint = |slot: Slot, map: &MaterialMap, factor: &MaterialMap, absent: f32| match has(slot) {
            true => Color::WHITE,
            false => color(rgb(map).unwrap_or(Vec3::splat(absent)) * number(factor).unwrap_or(1.0)),
        };
        let amount = |slot: Slot, map: &MaterialMap, absent: f32| match has(slot) {
            true => 1.0,
            false => share(number(map).unwrap_or(absent)),
        };
        let opacity = if has(Slot::Opacity) { 1.0 } else { opacity(own) };
        let mut material = Material {
            color: tint(Slot::Color, &pbr.base_color, &pbr.base_factor, 0.8),
            // Beside an image, they are mostly masks for some other engine's shader.
            vertex_colors: !has(Slot::Color),
            emissive: tint(Slot::Emissive, &pbr.emission_color, &pbr.emission_factor, 0.0),
            alpha: match (opacity < 1.0, has(Slot::Opacity)) {
                (true, _) => Alpha::Blend,
                (_, true) => Alpha::Cutout,
                _ => Alpha::Opaque,
            },
            opacity,
            opacity_white: match own.shader_type {
                _ if !has(Slot::Opacity) => White::Solid,
                ShaderType::BlenderPhong => White::Ignored,
                ShaderType::FbxPhong | ShaderType::FbxLambert
                    if self.scene.metadata.original_application.name.contains("Maya") =>
                {
                    White::Clear
                }
                _ => White::Solid,
            },
            ..Material::default()
        };
        if is_physical {
            material.metal = amount(Slot::Metal, &pbr.metalness, 0.0);
            material.roughness = amount(Slot::Roughness, &pbr.roughness, material.roughness);
        } else {
            material.shading = Shading::Classic;
            material.specular = tint(Slot::Specular, &pbr.specular_color, &pbr.specular_factor, 0.0);
            material.ambient = color(
                rgb(&fbx.ambient_color).unwrap_or_default() * number(&fbx.ambient_factor).unwrap_or(1.0),
            );
            material.shininess = number(&fbx.specular_exponent)
                .map_or(material.shininess, |exponent| exponent.clamp(1.0, 1e4));
        }
        first.inspect(|texture| place(texture, &mut material));
        Look { material, ..look }
    }

    fn image(&mut self, texture: &ufbx::Texture, parsed: &mut Parsed) -> Option<usize> {
        let file = self.scene.texture_files.get(texture.file_index as usize).filter(|_| texture.has_file);
        let key = file.map(|file| file.index).ok_or(texture.element.typed_id);
        if let Some(&known) = self.images.get(&key) {
            return Some(known);
        }
        let written = [&texture.relative_filename, &texture.absolute_filename, &texture.filename];
        let mut paths: Vec<_> =
            written.iter().filter(|path| !path.is_empty()).map(|path| path.to_string()).collect();
        paths.dedup();
        let bytes = file.map_or(&texture.content, |file| &file.content).to_vec();
        if paths.is_empty() && bytes.is_empty() {
            return None;
        }
        self.images.insert(key, parsed.images.len());
        parsed.images.push(Image { paths, bytes });
        Some(parsed.images.len() - 1)
    }
}

/// Takes the texture's wrapping and placing. Its V runs up the image, and ours runs down.
fn place(texture: &ufbx::Texture, material: &mut Material) {
    let wrap = |mode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat };
    material.wrap = [wrap(texture.wrap_u), wrap(texture.wrap_v)];
    let own = super::transform(&texture.uv_transform);
    let top_left = own.matrix().transform_point3(Vec3::Y);
    if texture.has_uv_transform && top_left.is_finite() && own.scale.is_finite() {
        material.uv_scale = own.scale.truncate();
        material.uv_rotation = own.rotation.to_euler(glam::EulerRot::ZYX).0.to_degrees();
        material.uv_offset = Vec2::new(top_left.x, 1.0 - top_left.y);
    }
}

/// Exporters disagree on what transparency's colour and factor mean, and no one means a material to be invisible.
fn opacity(own: &ufbx::Material) -> f32 {
    let stated = own.element.props.find_prop("Opacity").map(|opacity| opacity.value_vec4.x as f32);
    let clear = number(&own.fbx.transparency_factor).unwrap_or(0.0)
        * rgb(&own.fbx.transparency_color).map_or(1.0, |color| color.element_sum() / 3.0);
    let opacity = number(&own.pbr.opacity).or(stated).unwrap_or(1.0 - clear);
    if opacity > 0.0 { share(opacity) } else { 1.0 }
}

fn number(map: &MaterialMap) -> Option<f32> {
    Some(map.value_vec4.x as f32).filter(|value| map.has_value && value.is_finite())
}

fn rgb(map: &MaterialMap) -> Option<Vec3> {
    let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
    map.has_value.then_some(Vec3::new(x as f32, y as f32, z as f32))
}
