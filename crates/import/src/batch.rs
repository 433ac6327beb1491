//! Importing many files at once.

use crate::settings::Settings;
use crate::source::{extension, file_name};
use crate::stamp::Stamp;
use crate::{Cooked, Source};
use madang_model::{Error, Model};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

/// A source, and where its `.mesh` goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    /// What is read.
    pub source: Source,
    /// What is written. The material file and the textures go beside it.
    pub mesh: PathBuf,
}

/// A job for each file of `inputs`, and for each model in and below its folders, whose layout `out` repeats.
///
/// `knight.fbx` gives `knight.mesh` or, if `knight.obj` lies beside it or is imported with it, `knight.fbx.mesh`.
pub fn plan(inputs: &[PathBuf], out: &Path, search: &[PathBuf]) -> Result<Vec<Job>, Error> {
    let (mut jobs, mut siblings) = (Vec::new(), FxHashMap::default());
    for input in inputs {
        let root = if input.is_dir() { input } else { input.parent().unwrap_or(input) };
        for path in if input.is_dir() { models_below(input, false)? } else { vec![input.clone()] } {
            let mesh = out.join(path.strip_prefix(root).unwrap_or(&path));
            jobs.push(Job { source: Source { path, root: root.to_owned(), search: search.to_vec() }, mesh });
        }
    }
    for job in &jobs {
        let folder = job.source.path.parent().unwrap_or(out);
        siblings
            .entry(folder.to_owned())
            .or_insert_with(|| list(&Path::new(".").join(folder), false).unwrap_or_default().0);
    }
    name(
        jobs,
        siblings.iter().flat_map(|(folder, paths)| paths.iter().map(|path| folder.join(file_name(path)))),
    )
}

/// Replaces the ending of each job's `mesh`, which is still its source's, where that leaves it a name of its own.
pub(crate) fn name(mut jobs: Vec<Job>, siblings: impl Iterator<Item = PathBuf>) -> Result<Vec<Job>, Error> {
    let mut seen = FxHashSet::default();
    jobs.retain(|job| {
        seen.insert((job.source.path.canonicalize().unwrap_or(job.source.path.clone()), job.mesh.clone()))
    });
    let stems = |paths: &mut dyn Iterator<Item = PathBuf>| {
        let mut counts = FxHashMap::<_, usize>::default();
        paths.for_each(|path| *counts.entry(folded(&path.with_extension(""))).or_default() += 1);
        move |path: &Path| counts.get(&folded(&path.with_extension(""))).is_some_and(|&count| count > 1)
    };
    let (has_sibling, has_rival) =
        (stems(&mut { siblings }), stems(&mut jobs.iter().map(|job| job.mesh.clone())));
    let mut taken = FxHashMap::default();
    for Job { source, mesh } in &mut jobs {
        let (short, long) =
            (mesh.with_extension(Model::EXTENSION), mesh.with_added_extension(Model::EXTENSION));
        // A name that was given stays, with the edits to its materials, whatever comes or goes beside the source.
        let is_own =
            |mesh: &Path| Stamp::read(mesh).is_some_and(|stamp| stamp.name == file_name(&source.path));
        let is_shared = has_sibling(&source.path) || has_rival(mesh);
        *mesh = if is_own(&long) || is_shared && !is_own(&short) { long } else { short };
        if let Some(other) = taken.insert(folded(mesh), source.path.clone()) {
            let cause = format!(
                "it and {} would both become {}; rename one, or import the folder above both",
                other.display(),
                mesh.display()
            );
            return Err(Error::new(&source.path, cause));
        }
    }
    Ok(jobs)
}

/// Windows and macOS tell no letter case apart.
fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// Cooks on all cores, tells `done` of each job as it ends, and returns the outcomes in the jobs' order.
pub fn run(jobs: &[Job], force: bool, done: impl Fn(&Job) + Sync) -> Vec<Result<Cooked, Error>> {
    let cook = |job: &Job| {
        let outcome = job.cook(force);
        done(job);
        outcome
    };
    jobs.par_iter().with_max_len(1).map(cook).collect()
}

/// In the same order on every machine. If it is `strict`, settings without a model are among them, to be refused.
pub(crate) fn models_below(folder: &Path, strict: bool) -> Result<Vec<PathBuf>, Error> {
    let (mut models, mut pending, mut seen) = (Vec::new(), vec![folder.to_owned()], FxHashSet::default());
    while let Some(folder) = pending.pop() {
        // A link may lead back.
        if seen.insert(folder.canonicalize().unwrap_or(folder.clone())) {
            let (files, folders) = list(&folder, strict)
                .map_err(|error| Error::new(&folder, format!("cannot read this folder: {error}")))?;
            models.extend(files);
            pending.extend(folders.into_iter().rev());
        }
    }
    Ok(models)
}

/// A folder's models and its folders.
fn list(folder: &Path, strict: bool) -> std::io::Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let mut paths =
        folder.read_dir()?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<Vec<_>, _>>()?;
    // Editors and archivers leave hidden files, locks and backups beside the real ones. A game ignores more.
    let ignored: &[&str] = if strict { &[".", "~", "#", "__MACOSX"] } else { &[".", "~$", "__MACOSX"] };
    paths.retain(|path| !ignored.iter().any(|start| file_name(path).starts_with(start)));
    paths.sort();
    let (folders, mut files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
    let is_model = |path: &PathBuf| Source::EXTENSIONS.contains(&extension(&file_name(path)).as_str());
    let spoken_for: FxHashSet<_> = files
        .iter()
        .filter(|path| is_model(path))
        .flat_map(|path| Settings::paths(path))
        .map(|path| folded(&path))
        .collect();
    let stands_alone = |path: &PathBuf| {
        let is_settings = path.extension().is_some_and(|ending| ending == "toml")
            && !file_name(path).ends_with(".materials.toml");
        let has_shape = || {
            std::fs::read_to_string(path)
                .is_ok_and(|text| text.lines().any(|line| line.trim_start().starts_with("shape")))
        };
        is_settings && !spoken_for.contains(&folded(path)) && (strict || has_shape())
    };
    files.retain(|path| is_model(path) || stands_alone(path));
    Ok((files, folders))
}
