//! Lights.

use crate::error::demand;
use crate::{Error, ObjectId};
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};
use madang_model::Color;
use serde::Deserialize;
use std::ops::Range;

/// How a light spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LightKind {
    /// From one direction, everywhere. A scene's first casts shadows.
    Sun,
    /// All round.
    Point,
    /// In a cone.
    Spot,
}

/// A light.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    /// How it spreads.
    pub kind: LightKind,
    /// Its colour.
    pub color: Color,
    /// At 1, a white surface that faces it shows white: at any distance from a sun, and 1 m from any other.
    pub intensity: f32,
    /// The metres at which it has faded to nothing. It costs only where it reaches.
    pub range: f32,
    /// A spot's whole cone, in degrees.
    pub angle: f32,
    /// The share of that over which its edge fades.
    pub softness: f32,
    /// If given, it lights only these objects and all below them.
    #[serde(skip)]
    pub only: Option<Vec<ObjectId>>,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            kind: LightKind::Point,
            color: Color::WHITE,
            intensity: 1.0,
            range: 10.0,
            angle: 60.0,
            softness: 0.3,
            only: None,
        }
    }
}

/// A light or a decal, as `Lamp` in `lighting.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lamp {
    pub position: Vec3,
    /// It changes nothing farther away. A sun's is infinite.
    pub range: f32,
    pub color: Vec4,
    pub direction: Vec3,
    pub kind: u32,
    pub shape: Vec4,
    /// The first of its links and the one after them, and whether it has any; and a decal's progress.
    pub links: [u32; 3],
    pub progress: f32,
}

impl Lamp {
    pub const SUN: u32 = 0;
    pub const LOCAL: u32 = 1;
    pub const ROUND_DECAL: u32 = 2;
    pub const SQUARE_DECAL: u32 = 3;
}

impl Light {
    /// A white sun.
    pub fn sun(intensity: f32) -> Self {
        Self { kind: LightKind::Sun, intensity, ..Self::default() }
    }

    /// A white light that shines all round.
    pub fn point(intensity: f32, range: f32) -> Self {
        Self { intensity, range, ..Self::default() }
    }

    /// A white cone, `angle` degrees wide.
    pub fn spot(intensity: f32, range: f32, angle: f32) -> Self {
        Self { kind: LightKind::Spot, intensity, range, angle, ..Self::default() }
    }

    /// In this colour.
    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Lighting only these objects, and all below them.
    pub fn only(self, objects: impl IntoIterator<Item = ObjectId>) -> Self {
        Self { only: Some(objects.into_iter().collect()), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        demand!((0.0..1e6).contains(&self.intensity), "a light's `intensity` is 0 or more");
        demand!(self.range > 0.0 && self.range < 1e6, "a light's `range` is above 0");
        demand!((0.0..=180.0).contains(&self.angle), "a light's `angle` is from 0 to 180");
        demand!((0.0..=1.0).contains(&self.softness), "a light's `softness` is from 0 to 1");
        Ok(())
    }

    pub(crate) fn lamp(&self, world: &Affine3A, links: Option<Range<usize>>) -> Lamp {
        // How much gets through is a straight line in the cosine from the axis.
        let [outer, inner] =
            [1.0, 1.0 - self.softness].map(|share| (self.angle.to_radians() * share / 2.0).cos());
        let slope = (inner - outer).max(1e-4).recip();
        let (kind, range, slope, offset) = match self.kind {
            LightKind::Sun => (Lamp::SUN, f32::INFINITY, 0.0, 1.0),
            LightKind::Point => (Lamp::LOCAL, self.range, 0.0, 1.0),
            LightKind::Spot => (Lamp::LOCAL, self.range, slope, -outer * slope),
        };
        Lamp {
            position: world.translation.into(),
            range,
            color: (self.color.0 * self.intensity).extend(1.0),
            direction: Vec3::from(-world.z_axis).normalize_or(Vec3::NEG_Y),
            kind,
            shape: Vec4::new(slope, offset, 0.0, 0.0),
            links: links.map_or([0; 3], |links| [links.start as u32, links.end as u32, 1]),
            progress: 0.0,
        }
    }
}
