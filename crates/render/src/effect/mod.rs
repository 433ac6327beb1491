//! Particles, trails, decals and lines, as a file describes them.

mod quads;
mod running;

pub(crate) use quads::{Quad, Quads};
pub use running::Running;

use crate::error::demand;
use crate::scene::Lamp;
use crate::{Error, Light, Picture};
use glam::{Affine3A, Vec2, Vec3, Vec4};
use madang_model::Color;
use serde::Deserialize;
use std::sync::Arc;

/// The most particles that one effect can have alive.
const PARTICLES_MAX: f32 = 100_000.0;

/// An effect, as its file has it. Space is that of the object which carries it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EffectFile {
    /// How long it goes on. If absent, until it is stopped. Its particles and trail live out their time after that.
    pub seconds: Option<f32>,
    /// Its kinds of particles.
    pub particles: Vec<Particles>,
    /// A ribbon behind it.
    pub trail: Option<Trail>,
    /// A mark on the ground, which fills over `seconds`.
    pub decal: Option<Decal>,
    /// A light, which fades over `seconds`.
    pub light: Option<Light>,
    /// Straight lines.
    pub lines: Vec<Line>,
}

/// How light is laid over what is behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blend {
    /// It adds, as fire does.
    Add,
    /// It covers, as smoke does.
    Cover,
}

/// A particle's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sprite {
    /// A square, or all of its image.
    Square,
    /// A disc that fades to its edge.
    Soft,
    /// A disc.
    Disc,
    /// A thin circle.
    Ring,
}

/// One kind of particle. A pair is a least and a most; a list is values over a life, at even steps.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Particles {
    /// How many appear at the start.
    pub burst: u32,
    /// How many a second after that.
    pub rate: f32,
    /// In seconds.
    pub life: [f32; 2],
    /// They appear within a ball of this radius.
    pub radius: f32,
    /// Where they fly.
    pub direction: Vec3,
    /// By how many degrees they stray from that. At 180 they fly all round.
    pub spread: f32,
    /// In metres a second.
    pub speed: [f32; 2],
    /// Downward, in metres a second squared. Smoke's is negative.
    pub gravity: f32,
    /// How fast their own speed dies away, a second.
    pub drag: f32,
    /// Across, in metres.
    pub size: Vec<f32>,
    /// Over a life.
    pub color: Vec<Color>,
    /// Over a life.
    pub opacity: Vec<f32>,
    /// Multiplies the colour. Above 1 it blooms.
    pub intensity: f32,
    /// They are drawn out along the way of this many seconds, as sparks are.
    pub stretch: f32,
    /// How they are laid over what is behind.
    pub blend: Blend,
    /// Their shape, unless they have an image.
    pub sprite: Sprite,
    /// The name of a picture.
    pub image: Option<String>,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            burst: 0,
            rate: 0.0,
            life: [1.0; 2],
            radius: 0.0,
            direction: Vec3::Y,
            spread: 180.0,
            speed: [1.0; 2],
            gravity: 0.0,
            drag: 0.0,
            size: vec![0.2],
            color: vec![Color::WHITE],
            opacity: vec![1.0, 0.0],
            intensity: 1.0,
            stretch: 0.0,
            blend: Blend::Add,
            sprite: Sprite::Soft,
            image: None,
        }
    }
}

/// A ribbon through where its object has been, which narrows and fades with age.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trail {
    /// How far back it goes.
    pub seconds: f32,
    /// At its head, in metres.
    pub width: f32,
    /// Its colour.
    pub color: Color,
    /// Multiplies that.
    pub intensity: f32,
    /// How it is laid over what is behind.
    pub blend: Blend,
}

impl Default for Trail {
    fn default() -> Self {
        Self { seconds: 0.3, width: 0.2, color: Color::WHITE, intensity: 1.0, blend: Blend::Add }
    }
}

/// A mark that lies on ground of any shape, and never on what stands there: a circle, ring, fan or lane.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Decal {
    /// In metres.
    pub radius: f32,
    /// That of the hole in a ring.
    pub inner: f32,
    /// A fan's whole angle, in degrees.
    pub angle: f32,
    /// If given, it is a lane of this width and length, from its object forward.
    pub lane: Option<Vec2>,
    /// Its colour.
    pub color: Color,
    /// That of its edge. Its inside has less.
    pub opacity: f32,
    /// How far out it is filled, from 0 to 1.
    pub progress: f32,
}

impl Default for Decal {
    fn default() -> Self {
        Self {
            radius: 1.0,
            inner: 0.0,
            angle: 360.0,
            lane: None,
            color: Color::linear(1.0, 0.1, 0.05),
            opacity: 0.9,
            progress: 0.0,
        }
    }
}

impl Decal {
    /// How far above and below its object it marks, in metres.
    const DEPTH: f32 = 3.0;

    pub(crate) fn check(&self) -> Result<(), Error> {
        let is_round = (0.0..self.radius).contains(&self.inner) && self.angle > 0.0 && self.angle <= 360.0;
        demand!(
            is_round,
            "a decal's `radius` is above its `inner`, and its `angle` is above 0 and up to 360"
        );
        demand!(
            self.lane.is_none_or(|lane| lane.min_element() > 0.0),
            "a decal's `lane` is a width and a length above 0"
        );
        demand!(
            [self.opacity, self.progress].iter().all(|share| (0.0..=1.0).contains(share)),
            "a decal's `opacity` and `progress` are from 0 to 1"
        );
        Ok(())
    }

    pub(crate) fn lamp(&self, world: &Affine3A) -> Lamp {
        let (forward, scale) = (Vec3::from(world.z_axis).with_y(0.0), world.z_axis.length());
        let (kind, reach, shape) = match self.lane.map(|lane| lane * scale) {
            Some(lane) => {
                (Lamp::SQUARE_DECAL, lane.y.hypot(lane.x / 2.0), Vec3::new(lane.x / 2.0, lane.y, 0.0))
            }
            None => (
                Lamp::ROUND_DECAL,
                self.radius * scale,
                Vec3::new(self.radius * scale, self.inner * scale, self.angle.to_radians() / 2.0),
            ),
        };
        Lamp {
            position: world.translation.into(),
            range: reach.hypot(Self::DEPTH),
            color: self.color.0.extend(self.opacity),
            direction: forward.normalize_or(Vec3::Z),
            kind,
            shape: Vec4::from((shape, Self::DEPTH)),
            progress: self.progress,
            ..Lamp::default()
        }
    }
}

/// A straight line, as wide on the screen at any distance.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Line {
    /// One end.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
    /// Its colour.
    pub color: Color,
    /// In pixels.
    pub width: f32,
    /// Whether it shows through what is before it.
    pub on_top: bool,
}

impl Default for Line {
    fn default() -> Self {
        Self { from: Vec3::ZERO, to: Vec3::ZERO, color: Color::WHITE, width: 2.0, on_top: true }
    }
}

impl Line {
    /// A thin one that shows through everything.
    pub fn new(from: impl Into<Vec3>, to: impl Into<Vec3>, color: Color) -> Self {
        Self { from: from.into(), to: to.into(), color, ..Self::default() }
    }
}

/// An effect that is ready to run, any number of times. Copies share it.
#[derive(Clone, Debug)]
pub struct Effect(Arc<(EffectFile, Vec<Option<Picture>>)>);

impl Effect {
    pub(crate) fn new(file: EffectFile, mut picture: impl FnMut(&str) -> Picture) -> Result<Self, Error> {
        file.check()?;
        let pictures = file.particles.iter().map(|kind| kind.image.as_deref().map(&mut picture)).collect();
        Ok(Self(Arc::new((file, pictures))))
    }

    fn file(&self) -> &EffectFile {
        &self.0.0
    }
}

impl EffectFile {
    /// Reads and checks a file.
    pub fn read(path: &std::path::Path) -> Result<Self, Error> {
        let parsed = std::fs::read_to_string(path)
            .map_err(|error| Error::Mistake(format!("cannot read this file: {error}")));
        Ok(parsed
            .and_then(|text| Self::parse(&text))
            .map_err(|error| madang_model::Error::new(path, error))?)
    }

    /// Reads and checks a file's text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let file: Self = toml::from_str(text).map_err(|error| Error::Mistake(error.to_string()))?;
        file.check().map(|()| file)
    }

    /// How many particles can be alive at once.
    pub(crate) fn capacity(&self) -> f32 {
        self.particles.iter().map(|kind| kind.burst as f32 + (kind.rate * kind.life[1]).ceil() + 1.0).sum()
    }

    fn check(&self) -> Result<(), Error> {
        let is_amount = |amount: &f32| (0.0..1e6).contains(amount);
        let is_time = |seconds: f32| (0.001..=3600.0).contains(&seconds);
        demand!(self.seconds.is_none_or(is_time), "`seconds` is from 0.001 to 3600");
        demand!(
            self.trail.is_none_or(|trail| is_time(trail.seconds)),
            "a trail's `seconds` is from 0.001 to 3600"
        );
        for (kind, number) in self.particles.iter().zip(1..) {
            let lists = [kind.size.len(), kind.color.len(), kind.opacity.len()];
            let amounts = [kind.rate, kind.radius, kind.spread, kind.drag, kind.intensity, kind.stretch];
            demand!(
                kind.burst > 0 || kind.rate > 0.0,
                "particles {number} never appear; give `burst` or `rate`"
            );
            demand!(
                kind.life.into_iter().all(is_time) && kind.life.is_sorted(),
                "the `life` of particles {number} is a least and a most, above 0"
            );
            demand!(
                !lists.contains(&0),
                "the `size`, `color` and `opacity` of particles {number} each need a value"
            );
            demand!(
                amounts.iter().chain(&kind.size).chain(&kind.opacity).all(is_amount),
                "particles {number} have an amount below 0"
            );
            demand!(
                kind.opacity.iter().all(|&share| share <= 1.0),
                "the `opacity` of particles {number} is from 0 to 1"
            );
        }
        demand!(
            self.capacity() <= PARTICLES_MAX,
            "more than {PARTICLES_MAX} particles would be alive; lower `rate`, `burst` or `life`"
        );
        self.decal.as_ref().map_or(Ok(()), Decal::check).and(self.light.as_ref().map_or(Ok(()), Light::check))
    }
}
