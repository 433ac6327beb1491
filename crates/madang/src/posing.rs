//! The options by which commands choose a model and its pose.

use anyhow::{Result, anyhow, ensure};
use madang::model::{Asset, Model};
use madang_server::Output;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Posing {
    /// An FBX, glTF, OBJ or .mesh file, or a shape: quad, grid, cube, sphere, cylinder, capsule or teapot.
    #[arg(value_name = "MODEL")]
    pub file: PathBuf,
    /// A further folder in which to look for images. It may be given several times.
    #[arg(long, value_name = "DIR")]
    search: Vec<PathBuf>,
    /// Add the clips of another file, whose bones have the same names. It may be given several times.
    #[arg(long, value_name = "FILE")]
    clips_from: Vec<PathBuf>,
    /// Pose it by this clip.
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// How far into the clip.
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, requires = "clip")]
    pub time: f32,
}

impl Posing {
    /// The model, and the number of the clip that was chosen. It prints the model's warnings.
    pub fn open(&self) -> Result<(Asset, Option<usize>)> {
        ensure!(self.time.is_finite(), "--time takes a number of seconds");
        let mut asset = madang::import::open(&self.file, &self.search)?;
        for file in &self.clips_from {
            let source = madang::import::open(file, &self.search)?.model;
            asset.model = madang::import::with_clips_of(&asset.model, &source, file)
                .map_err(|problem| problem.in_file(file))?;
        }
        asset
            .warnings
            .iter()
            .for_each(|warning| Output::warn(format_args!("{}: {warning}", self.file.display())));
        let clip = self.clip.as_deref().map(|name| find_clip(&asset.model, name)).transpose()?;
        Ok((asset, clip))
    }
}

fn find_clip(model: &Model, name: &str) -> Result<usize> {
    model.clip(name).ok_or_else(|| {
        let names: Vec<_> = model.clips().iter().map(|clip| model.name(clip.name)).collect();
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        anyhow!("the model has no clip `{name}`; it has {known}")
    })
}
