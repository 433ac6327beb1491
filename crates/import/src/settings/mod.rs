//! The optional file beside a model.

mod apply;

use glam::Vec3;
use madang_model::{Error, Material, Shape};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml::Spanned;

type Name = Spanned<String>;

/// `docs/models.md` describes each field.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Fields {
    pub shape: Option<Shape>,
    scale: Option<Spanned<f32>>,
    height: Option<Spanned<f32>>,
    turn: Vec3,
    offset: Vec3,
    hide: Vec<Name>,
    pub clips_from: Vec<Name>,
    fps: Option<Spanned<f32>>,
    sockets: BTreeMap<Name, SocketFields>,
    clips: BTreeMap<Name, ClipFields>,
    materials: BTreeMap<Name, Material>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a socket is a bone's name, or has `bone` and perhaps `offset` and `turn`, of three numbers each"
)]
enum SocketFields {
    Bone(String),
    Placed {
        bone: String,
        #[serde(default)]
        offset: Vec3,
        #[serde(default)]
        turn: Vec3,
    },
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ClipFields {
    from: Option<Name>,
    frames: Option<Spanned<[f32; 2]>>,
    seconds: Option<Spanned<[f32; 2]>>,
    events: BTreeMap<Name, Times>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an event has a time in seconds, or a list of them")]
enum Times {
    One(f32),
    Many(Vec<f32>),
}

#[derive(Default)]
pub(crate) struct Settings {
    pub fields: Fields,
    pub text: String,
    path: PathBuf,
}

impl Settings {
    /// Those of `knight.fbx` are in `knight.fbx.toml` or else `knight.toml`. It need have none.
    pub fn beside(model: &Path) -> Result<Self, Error> {
        let folder = model.parent().unwrap_or(model);
        let names: Vec<_> = Path::new(".")
            .join(folder)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name())
            .collect();
        let find = |path: &PathBuf| {
            names
                .iter()
                .filter(|name| path.file_name().is_some_and(|wanted| name.eq_ignore_ascii_case(wanted)))
                .max()
        };
        let Some(path) = Self::paths(model).iter().find_map(find).map(|name| folder.join(name)) else {
            return Ok(Self::default());
        };
        let text = std::fs::read_to_string(&path)
            .map_err(|error| Error::new(&path, format!("cannot read this file: {error}")))?;
        Self::parse(path, text)
    }

    pub fn parse(path: PathBuf, text: String) -> Result<Self, Error> {
        Ok(Self { fields: toml::from_str(&text).map_err(|error| Error::new(&path, error))?, text, path })
    }

    pub fn paths(model: &Path) -> [PathBuf; 2] {
        [model.with_added_extension("toml"), model.with_extension("toml")]
    }

    /// A mistake at these bytes of the file.
    pub fn mistake(&self, span: Range<usize>, cause: impl std::fmt::Display) -> Error {
        Error::at(&self.path, &self.text, span.start, cause)
    }

    /// The mistake of naming a `kind` of thing that the model lacks. It has those called `known`.
    fn unknown<'a>(
        &self,
        span: Range<usize>,
        kind: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Error {
        let mut known: Vec<_> = known.filter(|known| !known.is_empty()).collect();
        known.sort_by_cached_key(|known| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase()));
        known.dedup();
        let remedy = match &known[..known.len().min(3)] {
            [] => "it has none".to_owned(),
            nearest => format!("did you mean `{}`?", nearest.join("` or `")),
        };
        self.mistake(span, format!("the model has no {kind} `{name}`; {remedy}"))
    }
}
