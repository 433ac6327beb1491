//! Colours, and the sRGB curve.

use glam::Vec3;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// Red, green and blue as amounts of light. A file writes `[1, 0.2, 0]`, or `"#ff7c00"` as a paint program shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Color(pub Vec3);

impl Color {
    /// No light.
    pub const BLACK: Self = Self::grey(0.0);
    /// All of it.
    pub const WHITE: Self = Self::grey(1.0);

    /// From amounts of light.
    pub const fn linear(red: f32, green: f32, blue: f32) -> Self {
        Self(Vec3::new(red, green, blue))
    }

    /// The same amount of each.
    pub const fn grey(amount: f32) -> Self {
        Self(Vec3::splat(amount))
    }

    /// From `0xRRGGBB`, as a paint program shows it.
    pub fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self::from_srgb([red, green, blue])
    }

    /// From an image's bytes.
    pub fn from_srgb(bytes: [u8; 3]) -> Self {
        static LIGHT: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|byte| Color::decode(byte as f32 / 255.0)));
        let light = &*LIGHT;
        Self(bytes.map(|byte| light[usize::from(byte)]).into())
    }

    /// As an image's bytes.
    pub fn to_srgb(self) -> [u8; 3] {
        // A step is a fifth of the least that a byte tells apart.
        const STEPS: usize = 1 << 14;
        static BYTES: LazyLock<[u8; STEPS + 1]> = LazyLock::new(|| {
            std::array::from_fn(|step| (encode(step as f32 / STEPS as f32) * 255.0).round() as u8)
        });
        let bytes = &*BYTES;
        (self.0 * STEPS as f32 + 0.5).to_array().map(|step| bytes[(step as usize).min(STEPS)])
    }

    /// The amount of light that an sRGB value from 0 to 1 stands for.
    pub fn decode(value: f32) -> f32 {
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
    }
}

fn encode(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ColorVisitor)
    }
}

struct ColorVisitor;

impl<'de> Visitor<'de> for ColorVisitor {
    type Value = Color;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a colour such as \"#ff7c00\" or [1, 0.2, 0]")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let code = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        code.map(Color::hex).ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Color, A::Error> {
        match Vec::<f32>::deserialize(de::value::SeqAccessDeserializer::new(items))?[..] {
            [red, green, blue] if [red, green, blue].iter().all(|light| (0.0..f32::MAX).contains(light)) => {
                Ok(Color::linear(red, green, blue))
            }
            _ => Err(de::Error::custom("a colour is three numbers, none below 0, such as [1, 0.2, 0]")),
        }
    }
}
