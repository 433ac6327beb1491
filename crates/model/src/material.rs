//! How a surface looks.

use crate::{Color, Problem, Role, require};
use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

/// How a surface looks, as a table of a material file has it. A map is the path of an image, from that file's
/// folder, or empty. It multiplies the value of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    /// How it answers to light.
    pub shading: Shading,
    /// The base or diffuse colour.
    pub color: Color,
    /// Its alpha multiplies the opacity.
    pub color_map: String,
    /// Whether the mesh's colours multiply it.
    pub vertex_colors: bool,
    /// From 0 to 1, for [`Shading::Physical`].
    pub metal: f32,
    /// Its blue is read.
    pub metal_map: String,
    /// From 0 to 1, for [`Shading::Physical`].
    pub roughness: f32,
    /// Its green is read.
    pub roughness_map: String,
    /// The highlight's colour, for [`Shading::Classic`].
    pub specular: Color,
    /// A colour.
    pub specular_map: String,
    /// The highlight's exponent, for [`Shading::Classic`].
    pub shininess: f32,
    /// Tints ambient light unless it is black, for [`Shading::Classic`].
    pub ambient: Color,
    /// Light of its own, which may be above 1.
    pub emissive: Color,
    /// A colour.
    pub emissive_map: String,
    /// In tangent space, with green up. A grey image is taken as heights.
    pub normal_map: String,
    /// How strongly that bends the surface.
    pub normal_scale: f32,
    /// Its red dims ambient light.
    pub occlusion_map: String,
    /// What opacity does.
    pub alpha: Alpha,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its alpha is read or, if it has none, its brightness.
    pub opacity_map: String,
    /// What that brightness means.
    pub opacity_white: White,
    /// The opacity below which [`Alpha::Cutout`] draws nothing.
    pub cutoff: f32,
    /// Whether its back is drawn too.
    pub double_sided: bool,
    /// Maps are scaled by this, then turned, then moved.
    pub uv_scale: Vec2,
    /// In degrees.
    pub uv_rotation: f32,
    /// In widths and heights of the image.
    pub uv_offset: Vec2,
    /// What lies past a map's edges, across and down.
    pub wrap: [Wrap; 2],
    /// How a map looks from close by.
    pub filter: Filter,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            shading: Shading::Physical,
            color: Color::WHITE,
            color_map: String::new(),
            vertex_colors: true,
            metal: 0.0,
            metal_map: String::new(),
            roughness: 0.7,
            roughness_map: String::new(),
            specular: Color::BLACK,
            specular_map: String::new(),
            shininess: 20.0,
            ambient: Color::BLACK,
            emissive: Color::BLACK,
            emissive_map: String::new(),
            normal_map: String::new(),
            normal_scale: 1.0,
            occlusion_map: String::new(),
            alpha: Alpha::Opaque,
            opacity: 1.0,
            opacity_map: String::new(),
            opacity_white: White::Solid,
            cutoff: 0.5,
            double_sided: false,
            uv_scale: Vec2::ONE,
            uv_rotation: 0.0,
            uv_offset: Vec2::ZERO,
            wrap: [Wrap::Repeat; 2],
            filter: Filter::Smooth,
        }
    }
}

macro_rules! words {
    ($($(#[$doc:meta])* $name:ident { $($(#[$word_doc:meta])* $word:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($(#[$word_doc])* $word,)* }
    )*};
}

words! {
    /// How a surface answers to light.
    Shading {
        /// By metal and roughness, as in glTF.
        Physical,
        /// By ambient, diffuse and specular colours.
        Classic,
        /// Not at all: it shows its colour.
        Unlit,
    }

    /// What opacity does.
    Alpha {
        /// Nothing.
        Opaque,
        /// It cuts holes.
        Cutout,
        /// It lets what is behind show through.
        Blend,
    }

    /// What white means in an opacity map that has no alpha.
    White {
        /// That the surface is there.
        Solid,
        /// That it is not.
        Clear,
        /// Nothing: only alpha counts.
        Ignored,
    }

    /// What lies past a map's edge.
    Wrap {
        /// The map again.
        Repeat,
        /// Its mirror image.
        Mirror,
        /// The edge's colour.
        Clamp,
    }

    /// How a map looks from close by.
    Filter {
        /// Blurred.
        Smooth,
        /// As squares.
        Pixels,
    }
}

macro_rules! slots {
    ($($slot:ident: $field:ident,)*) => {
        /// One of a material's maps.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Slot {
            $(#[doc = concat!("[`Material::", stringify!($field), "`].")] $slot,)*
        }

        impl Slot {
            /// In the order of their numbers.
            pub const ALL: [Self; [$(Self::$slot),*].len()] = [$(Self::$slot),*];

            /// Its key in a material file.
            pub fn key(self) -> &'static str {
                [$(stringify!($field)),*][self as usize]
            }
        }

        impl Material {
            /// The path of a map, if it has that one.
            pub fn map(&self, slot: Slot) -> Option<&str> {
                Some([$(&self.$field),*][slot as usize].as_str()).filter(|path| !path.is_empty())
            }

            /// The path of a map, to be changed.
            pub fn map_mut(&mut self, slot: Slot) -> &mut String {
                match slot { $(Slot::$slot => &mut self.$field,)* }
            }
        }
    };
}

slots! {
    Color: color_map,
    Metal: metal_map,
    Roughness: roughness_map,
    Specular: specular_map,
    Emissive: emissive_map,
    Normal: normal_map,
    Occlusion: occlusion_map,
    Opacity: opacity_map,
}

impl Material {
    /// A matt surface of one colour.
    pub fn colored(color: Color) -> Self {
        Self { color, ..Self::default() }
    }

    /// What the texels of one of its maps mean.
    pub fn role(&self, slot: Slot) -> Role {
        match slot {
            Slot::Color if self.alpha != Alpha::Opaque => Role::Decal,
            Slot::Color | Slot::Specular | Slot::Emissive => Role::Color,
            Slot::Metal | Slot::Roughness | Slot::Occlusion => Role::Data,
            Slot::Normal => Role::Normal,
            Slot::Opacity => match self.opacity_white {
                White::Solid => Role::Opacity,
                White::Clear => Role::Transparency,
                White::Ignored => Role::Data,
            },
        }
    }

    /// From a vertex's UV to the place on its maps.
    pub fn uv_matrix(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.uv_scale, -self.uv_rotation.to_radians(), self.uv_offset)
    }

    /// Fails if a number is out of its range.
    pub fn check(&self) -> Result<(), Problem> {
        let Self { metal, roughness, opacity, cutoff, shininess, normal_scale, .. } = *self;
        for (key, share) in
            [("metal", metal), ("roughness", roughness), ("opacity", opacity), ("cutoff", cutoff)]
        {
            require!((0.0..=1.0).contains(&share), "`{key}` is {share}; make it from 0 to 1");
        }
        require!(
            self.color.0.max_element() <= 1.0,
            "`color` is above 1; write amounts from 0 to 1, or \"#rrggbb\""
        );
        require!((0.0..f32::MAX).contains(&shininess), "`shininess` is {shininess}; make it 0 or more");
        require!(normal_scale.is_finite() && self.uv_matrix().is_finite(), "a number is not finite");
        Ok(())
    }
}
