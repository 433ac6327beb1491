//! A glTF's materials and images.

use super::document::{Content, Document, content};
use crate::parsed::{Image, Images, Look, Parsed, color, share};
use glam::{Vec2, Vec3, Vec4};
use gltf::json::extensions::texture::TextureTransform;
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index, Value};
use madang_model::*;

pub(super) struct Materials<'a> {
    document: &'a Document<'a>,
    /// For each of the file's materials that has been read, the draft's number and the set of UVs that it uses.
    known: Vec<Option<(u32, u32)>>,
    images: Vec<Option<usize>>,
    wanted: Images,
}

/// A material's use of a texture.
struct Use {
    texture: Index<json::Texture>,
    placing: Placing,
}

#[derive(Clone, Copy, PartialEq)]
struct Placing {
    uv_set: u32,
    scale: Vec2,
    radians: f32,
    offset: Vec2,
}

impl Use {
    fn new(texture: Index<json::Texture>, uv_set: u32, transform: Option<TextureTransform>) -> Self {
        let TextureTransform { offset, rotation, scale, tex_coord, .. } = transform.unwrap_or_default();
        let uv_set = tex_coord.unwrap_or(uv_set);
        Self {
            texture,
            placing: Placing { uv_set, scale: scale.0.into(), radians: rotation.0, offset: offset.0.into() },
        }
    }

    fn of(info: &Option<Info>) -> Option<Self> {
        let Info { index, tex_coord, extensions, .. } = info.as_ref()?;
        Some(Self::new(
            *index,
            *tex_coord,
            extensions.as_ref().and_then(|known| known.texture_transform.clone()),
        ))
    }

    /// The crate reads the transform of only some maps.
    fn untyped(
        texture: Index<json::Texture>,
        uv_set: u32,
        extensions: Option<&serde_json::Map<String, Value>>,
    ) -> Self {
        let transform = extensions.and_then(|extensions| extensions.get("KHR_texture_transform"));
        Self::new(texture, uv_set, transform.and_then(|value| serde_json::from_str(&value.to_string()).ok()))
    }
}

impl<'a> Materials<'a> {
    pub fn new(document: &'a Document, wanted: Images) -> Self {
        Self {
            document,
            known: vec![None; document.root.materials.len()],
            images: vec![None; document.root.images.len()],
            wanted,
        }
    }

    /// The draft's number for a material, or for having none, and the set of UVs that its maps use.
    pub fn number(
        &mut self,
        index: Option<Index<json::Material>>,
        parsed: &mut Parsed,
    ) -> Result<(u32, u32), Problem> {
        let Some(index) = index else { return Ok((parsed.material(None, |_| Default::default()), 0)) };
        let own = self.document.get(index)?;
        if let Some(known) = self.known[index.value()] {
            return Ok(known);
        }
        let name = own.name.clone().unwrap_or_else(|| format!("material {index}"));
        let (material, uses) = describe(own);
        let mut look = Look { material, ..Look::default() };
        let mut uses = uses.into_iter().filter_map(|(slot, used)| Some((slot, used?))).peekable();
        let placing = uses.peek().map(|(_, first)| self.place(first, &mut look.material)).transpose()?;
        for (slot, used) in uses {
            let is_readable = placing.is_some_and(|placing| placing.uv_set == used.placing.uv_set);
            if placing != Some(used.placing) {
                let outcome = if is_readable { "is placed as that is" } else { "is left out" };
                let key = slot.key();
                parsed
                    .warnings
                    .add(format!("the {key} of `{name}` has other UVs than its first map, and {outcome}"));
            }
            look.images[slot as usize] = if is_readable { self.image(used.texture, parsed)? } else { None };
            if !is_readable && slot == Slot::Emissive {
                look.material.emissive = Color::BLACK;
            }
        }
        look.material.check().map_err(|problem| Problem(format!("in material `{name}`, {problem}")))?;
        let number = parsed.material(Some(index.value()), |_| (name, look));
        Ok(*self.known[index.value()].insert((number, placing.map_or(0, |placing| placing.uv_set))))
    }

    /// A material has one placing and one sampler: those of its first map.
    fn place(&self, first: &Use, material: &mut Material) -> Result<Placing, Problem> {
        let Placing { scale, radians, offset, .. } = first.placing;
        (material.uv_scale, material.uv_rotation, material.uv_offset) = (scale, radians.to_degrees(), offset);
        if let Some(sampler) = self.document.get(first.texture)?.sampler {
            let sampler = self.document.get(sampler)?;
            material.wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                _ => Wrap::Repeat,
            });
            material.filter = if sampler.mag_filter == Some(Valid(MagFilter::Nearest)) {
                Filter::Pixels
            } else {
                Filter::Smooth
            };
        }
        Ok(first.placing)
    }

    fn image(
        &mut self,
        texture: Index<json::Texture>,
        parsed: &mut Parsed,
    ) -> Result<Option<usize>, Problem> {
        let texture = self.document.get(texture)?;
        let webp = texture
            .extensions
            .as_ref()
            .and_then(|known| known.others.get("EXT_texture_webp")?["source"].as_u64());
        let index = webp.map_or(texture.source, |source| Index::new(source as u32));
        // The crate's sign for a texture with no source.
        if index.value() == u32::MAX as usize || self.wanted == Images::Unwanted {
            return Ok(None);
        }
        let own = self.document.get(index)?;
        if self.images[index.value()].is_none() {
            let embedded = |bytes| Image {
                paths: vec![own.name.clone().unwrap_or_else(|| format!("image {index}"))],
                bytes,
            };
            let image = match (own.buffer_view, own.uri.as_deref().map(content).transpose()?) {
                (Some(view), _) => embedded(self.document.view(view)?.to_vec()),
                (_, Some(Content::File(paths))) => Image { paths, bytes: Vec::new() },
                (_, Some(Content::Embedded(bytes))) => embedded(bytes),
                (None, None) => embedded(Vec::new()),
            };
            self.document.budget.spend::<u8>(image.bytes.len())?;
            self.images[index.value()] = Some(parsed.images.len());
            parsed.images.push(image);
        }
        Ok(self.images[index.value()])
    }
}

fn describe(own: &json::Material) -> (Material, Vec<(Slot, Option<Use>)>) {
    let (pbr, extensions) = (&own.pbr_metallic_roughness, own.extensions.as_ref());
    let strength = extensions
        .and_then(|known| known.emissive_strength.as_ref())
        .map_or(1.0, |own| own.emissive_strength.0);
    let mut material = Material {
        shading: if extensions.is_some_and(|known| known.unlit.is_some()) {
            Shading::Unlit
        } else {
            Shading::Physical
        },
        metal: share(pbr.metallic_factor.0),
        roughness: share(pbr.roughness_factor.0),
        emissive: color(Vec3::from(own.emissive_factor.0) * strength),
        normal_scale: own.normal_texture.as_ref().map_or(1.0, |map| map.scale),
        alpha: match own.alpha_mode {
            Valid(AlphaMode::Mask) => Alpha::Cutout,
            Valid(AlphaMode::Blend) => Alpha::Blend,
            _ => Alpha::Opaque,
        },
        cutoff: share(own.alpha_cutoff.unwrap_or_default().0),
        double_sided: own.double_sided,
        ..Material::default()
    };
    let (base, mut uses) = match extensions.and_then(|known| known.pbr_specular_glossiness.as_ref()) {
        Some(classic) => {
            // The Blinn-Phong exponent whose highlight is as wide as that of this roughness.
            let roughness = (1.0 - share(classic.glossiness_factor.0)).max(0.2);
            (material.shading, material.shininess) =
                (Shading::Classic, (2.0 / roughness.powi(4) - 2.0).max(1.0));
            material.specular = color(classic.specular_factor.0.into());
            let maps = [
                (Slot::Color, &classic.diffuse_texture),
                (Slot::Specular, &classic.specular_glossiness_texture),
            ];
            (classic.diffuse_factor.0, Vec::from(maps.map(|(slot, info)| (slot, Use::of(info)))))
        }
        None => {
            let packed = &pbr.metallic_roughness_texture;
            let maps =
                [(Slot::Color, &pbr.base_color_texture), (Slot::Metal, packed), (Slot::Roughness, packed)];
            (pbr.base_color_factor.0, Vec::from(maps.map(|(slot, info)| (slot, Use::of(info)))))
        }
    };
    (material.color, material.opacity) = (Color(Vec4::from(base).truncate().map(share)), share(base[3]));
    let (normal, occlusion) = (own.normal_texture.as_ref(), own.occlusion_texture.as_ref());
    uses.extend([
        (
            Slot::Normal,
            normal.map(|map| {
                Use::untyped(map.index, map.tex_coord, map.extensions.as_ref().map(|known| &known.others))
            }),
        ),
        (Slot::Emissive, Use::of(&own.emissive_texture)),
        (
            Slot::Occlusion,
            occlusion.map(|map| {
                Use::untyped(map.index, map.tex_coord, map.extensions.as_ref().map(|known| &known.others))
            }),
        ),
    ]);
    (material, uses)
}
