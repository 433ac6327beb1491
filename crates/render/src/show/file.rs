//! A scene and its layers, as a file describes them. `docs/scenes.md` has each field.

use crate::{Anchor, Camera, Decal, Error, Extent, Light, Line, Look, Place};
use glam::Vec3;
use madang_model::{Color, Material};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::Spanned;

pub(super) type Name = Spanned<String>;

/// A scene and the layers that show it, as a file describes them.
pub struct ShowFile {
    pub(super) fields: Fields,
    path: PathBuf,
    text: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Fields {
    pub look: Option<Spanned<Look>>,
    pub ground: Option<GroundFields>,
    pub objects: BTreeMap<Name, ObjectFields>,
    pub lines: Vec<Line>,
    pub layers: Vec<LayerFields>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GroundFields {
    pub map: Name,
    pub wall_height: Option<f32>,
    #[serde(default)]
    pub floor: Material,
    #[serde(default)]
    pub cliff: Material,
    #[serde(default)]
    pub wall: Material,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ObjectFields {
    pub parent: Option<Name>,
    pub socket: Option<Name>,
    pub at: Vec3,
    pub turn: Vec3,
    pub look_at: Option<Vec3>,
    pub scale: Option<f32>,
    pub spin: f32,
    pub copies: Option<Spanned<Copies>>,
    pub hidden: bool,

    pub model: Option<Name>,
    pub clip: Option<Name>,
    pub layer: Option<LayerClip>,
    pub morphs: BTreeMap<Name, f32>,
    pub parts: BTreeMap<Name, Vec3>,
    pub tint: Option<Color>,
    pub glow: Option<Color>,
    pub outline: Option<Color>,
    pub ground: bool,

    pub light: Option<Light>,
    pub only: Option<Vec<Name>>,
    pub camera: Option<Camera>,
    pub decal: Option<Decal>,
    pub effect: Option<Name>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Copies {
    pub across: u32,
    pub deep: u32,
    pub apart: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LayerClip {
    pub clip: Name,
    pub from: Name,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LayerFields {
    pub name: String,
    #[serde(default)]
    pub hidden: bool,
    pub layouts: Vec<Spanned<PanelFields>>,
}

/// A layout, or a widget in one.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PanelFields {
    pub name: String,
    pub hidden: bool,
    anchor: Anchor,
    size: Option<[Extent; 2]>,
    margin: Option<[Extent; 2]>,
    pub fill: Option<Color>,
    pub opacity: Option<f32>,
    pub image: Option<Name>,
    pub cameras: Vec<Name>,
    pub transparent: bool,
    pub widgets: Vec<Spanned<PanelFields>>,
}

impl PanelFields {
    pub fn place(&self) -> Place {
        let whole = Place::default();
        Place {
            anchor: self.anchor,
            size: self.size.unwrap_or(whole.size),
            margin: self.margin.unwrap_or(whole.margin),
        }
    }
}

impl ShowFile {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let failed = |cause: String| madang_model::Error::new(path, cause);
        let text = std::fs::read_to_string(path)
            .map_err(|error| failed(format!("cannot read this file: {error}")))?;
        Ok(Self {
            fields: toml::from_str(&text).map_err(|error| failed(error.to_string()))?,
            path: path.to_owned(),
            text,
        })
    }

    /// Says that a mistake is at `place` in the file.
    pub(super) fn blame<T, E: ToString>(&self, place: &Spanned<T>) -> impl Fn(E) -> Error {
        let start = place.span().start;
        move |cause| madang_model::Error::at(&self.path, &self.text, start, cause.to_string()).into()
    }
}
