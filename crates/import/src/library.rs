//! A game's `models/` folder, cooked on demand.

use crate::source::{extension, file_name};
use crate::{Job, Source, batch};
use madang_model::{Asset, Error, Model, Shape};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

const FOLDER: &str = "models";

/// A game's models. Each is cooked into the user's cache when it is first needed, and again when it has changed.
#[derive(Clone, Debug)]
pub struct Library {
    folder: PathBuf,
    jobs: Vec<Job>,
}

impl Library {
    /// Lists the models of the game in `game`. It need have none.
    ///
    /// The cache is in the folder that `MADANG_CACHE` names, or else in `madang` in the system's place for caches.
    pub fn open(game: &Path) -> Result<Self, Error> {
        let system = || dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("madang");
        let whole = Path::new(".").join(game).canonicalize().map_err(|error| Error::new(game, error))?;
        let own = format!("{}-{:016x}", file_name(&whole), xxh3_64(whole.as_os_str().as_encoded_bytes()));
        Self::with_cache(game, &std::env::var_os("MADANG_CACHE").map_or_else(system, PathBuf::from).join(own))
    }

    /// As [`Self::open`], with a cache of this game's own.
    pub fn with_cache(game: &Path, cache: &Path) -> Result<Self, Error> {
        let entries = Path::new(".").join(game).read_dir().into_iter().flatten().flatten();
        let named = entries.map(|entry| entry.file_name()).find(|name| name.eq_ignore_ascii_case(FOLDER));
        let folder = game.join(named.unwrap_or(FOLDER.into()));
        let paths = if folder.is_dir() { batch::models_below(&folder, true)? } else { Vec::new() };
        let jobs = paths.into_iter().map(|path| Job {
            mesh: cache.join(path.strip_prefix(&folder).unwrap_or(&path)),
            source: Source { path, root: game.to_owned(), search: Vec::new() },
        });
        Ok(Self { jobs: batch::name(jobs.collect(), std::iter::empty())?, folder })
    }

    /// One for each model.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// Whether a model's path within `models/` is `name`, without its ending.
    pub fn has(&self, name: &str) -> bool {
        self.jobs.iter().any(|job| job.source.path.with_extension("") == self.folder.join(name))
    }

    /// The model whose path within `models/` is `name`, with or without its ending.
    pub fn load(&self, name: &str) -> Result<Asset, Error> {
        let path = self.folder.join(name);
        let exact = self.jobs.iter().find(|job| job.source.path == path);
        let mut by_stem = self.jobs.iter().filter(|job| job.source.path.with_extension("") == path);
        let job = match (exact, by_stem.next(), by_stem.next()) {
            (Some(job), ..) | (None, Some(job), None) => job,
            (None, None, _) => return Err(Error::new(&path, "the game has no such model")),
            (None, Some(_), Some(_)) => {
                return Err(Error::new(&path, "several models have this name; give its ending"));
            }
        };
        let mut warnings = job.cook(false)?.warnings;
        let asset = Asset::read(&job.mesh)?;
        warnings
            .extend(asset.warnings.iter().filter(|warning| !warning.ends_with(Asset::WAS_MISSING)).cloned());
        Ok(Asset { warnings, ..asset })
    }
}

/// Whatever `path` names: a `.mesh`, a model of a game, any other source, or a shape such as `teapot`.
///
/// Paths inside a source may reach its own folder, or its game's, and those of `search`.
pub fn open(path: &Path, search: &[PathBuf]) -> Result<Asset, Error> {
    if let Some(shape) = Shape::ALL.iter().find(|shape| path == Path::new(shape.name()) && !path.is_file()) {
        return Ok(shape.model().into());
    }
    if extension(&file_name(path)) == Model::EXTENSION {
        return Asset::read(path);
    }
    let whole = std::path::absolute(path).map_err(|error| Error::new(path, error))?;
    let is_models = |folder: &&Path| {
        file_name(folder).eq_ignore_ascii_case(FOLDER) && folder.with_file_name("game.toml").is_file()
    };
    let in_game = whole
        .ancestors()
        .find(is_models)
        .and_then(|folder| Some((folder.parent()?, whole.strip_prefix(folder).ok()?)));
    match in_game {
        Some((game, name)) if search.is_empty() => Library::open(game)?.load(&name.to_string_lossy()),
        _ => Source::new(path, search).load(),
    }
}
