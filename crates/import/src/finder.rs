//! Finding the files that a model names, within the folders that the user gave and nowhere else.

use crate::budget::FILE_BYTES_MAX;
use madang_model::{Problem, Texture, require};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use xxhash_rust::xxh3::xxh3_64;

/// Where artists and asset stores keep images, beside models or beside their folder.
const IMAGE_FOLDERS: [&str; 8] =
    ["textures", "texture", "tex", "maps", "images", "sourceimages", "materials", "assets"];
/// How many of a path's last folders are tried below each place.
const TAIL_MAX: usize = 8;

/// A file that a model needs, with the paths that it gives for it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Wanted {
    /// One that is where a person said.
    Exact(Vec<String>),
    /// One that is where the model says, or beside it. Another of that name would be another model's.
    Companion(Vec<String>),
    /// One that may have been moved or converted.
    Image(Vec<String>),
}

/// A folder's entries, by their names in lower case.
type Listing = FxHashMap<String, Vec<PathBuf>>;

pub(crate) struct Finder {
    /// The model's. Like the roots, it is canonical.
    folder: PathBuf,
    /// Where the FBX SDK unpacks the model's images.
    media_folder: String,
    /// The folder that the model was found in, and then those to search.
    roots: Vec<PathBuf>,
    listings: Mutex<FxHashMap<PathBuf, Arc<Listing>>>,
    /// All that was asked for, with the hash of what was found.
    fetched: Mutex<BTreeMap<Wanted, Option<u64>>>,
}

impl Finder {
    pub fn new(model: &Path, root: &Path, search: &[PathBuf]) -> Self {
        let canonical =
            |folder: &Path| Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.to_owned());
        let folder = canonical(model.parent().unwrap_or(model));
        // A link may have led out of the root.
        let root =
            Some(canonical(root)).filter(|root| folder.starts_with(root)).unwrap_or_else(|| folder.clone());
        Self {
            folder,
            media_folder: format!("{}.fbm", model.file_stem().unwrap_or_default().display()),
            roots: [root].into_iter().chain(search.iter().map(|folder| canonical(folder))).collect(),
            listings: Mutex::default(),
            fetched: Mutex::default(),
        }
    }

    /// The bytes of the file, or why there are none.
    pub fn fetch(&self, wanted: Wanted) -> Result<Vec<u8>, Problem> {
        let (Wanted::Exact(paths) | Wanted::Companion(paths) | Wanted::Image(paths)) = &wanted;
        let name = paths.first().map_or("", String::as_str);
        let found = match self.locate(&wanted) {
            Some(path) => read(&path).map_err(|problem| Problem(format!("`{name}`: {problem}"))),
            None => Err(Problem(format!(
                "`{name}` was not found in the folders that it may use; put it beside the model or, outside a game, name its folder with --search"
            ))),
        };
        self.fetched.lock().unwrap().insert(wanted, found.as_deref().ok().map(xxh3_64));
        found
    }

    pub fn has_fetched(&self, wanted: &Wanted) -> bool {
        self.fetched.lock().unwrap().contains_key(wanted)
    }

    /// Empties the record of what was asked for.
    pub fn forget(&self) {
        self.fetched.lock().unwrap().clear();
    }

    pub fn into_fetched(self) -> Vec<(Wanted, Option<u64>)> {
        self.fetched.into_inner().unwrap().into_iter().collect()
    }

    fn locate(&self, wanted: &Wanted) -> Option<PathBuf> {
        let (Wanted::Exact(paths) | Wanted::Companion(paths) | Wanted::Image(paths)) = wanted;
        let paths: Vec<Vec<&str>> = paths.iter().map(|path| path.split(['/', '\\']).collect()).collect();
        let as_written = paths.iter().find_map(|parts| self.follow(&self.folder, parts));
        let (own, searched) = ([self.folder.as_path()], self.roots[1..].iter().map(PathBuf::as_path));
        if let Wanted::Exact(_) = wanted {
            return as_written;
        }
        if let Wanted::Companion(_) = wanted {
            let by_name =
                |place| paths.iter().find_map(|parts| self.follow(place, &parts[parts.len() - 1..]));
            return as_written.or_else(|| own.into_iter().chain(searched).find_map(by_name));
        }
        let above = self.folder.ancestors().take_while(|folder| folder.starts_with(&self.roots[0]));
        let places: Vec<_> = above.chain(searched).collect();
        let moved = |parts: &Vec<&str>| places.iter().find_map(|place| self.near(place, parts));
        // Packs name the layered original, and ship a PNG.
        let converted = |parts: &Vec<&str>| {
            let (name, folders) = parts.split_last()?;
            let stem = name.rsplit_once('.').map_or(*name, |(stem, _)| stem);
            Texture::IMAGE_EXTENSIONS.iter().find_map(|ending| {
                let name = format!("{stem}.{ending}");
                let parts = [folders, &[&name]].concat();
                self.follow(&self.folder, &parts).or_else(|| moved(&parts))
            })
        };
        let is_readable = |path: &PathBuf| {
            Texture::IMAGE_EXTENSIONS
                .iter()
                .any(|known| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(known)))
        };
        let exact = as_written.or_else(|| paths.iter().find_map(moved));
        exact.clone().filter(is_readable).or_else(|| paths.iter().find_map(converted)).or(exact)
    }

    /// The file below `place` that has the longest end of the path, or else its name in a folder for images.
    fn near(&self, place: &Path, parts: &[&str]) -> Option<PathBuf> {
        let is_name = |part: &&&str| !matches!(**part, "" | "." | "..");
        let longest = parts.iter().rev().take(TAIL_MAX).take_while(is_name).count();
        let by_tail = (1..=longest).rev().find_map(|count| self.follow(place, &parts[parts.len() - count..]));
        let mut folders = IMAGE_FOLDERS.into_iter().chain([self.media_folder.as_str()]);
        by_tail.or_else(|| folders.find_map(|folder| self.follow(place, &[folder, parts.last()?])))
    }

    /// The file that `parts` lead to from `place`, in any letter case, unless it is outside the roots. Nothing outside
    /// them is touched, since on Windows even asking for a path can reach another machine.
    fn follow(&self, place: &Path, parts: &[&str]) -> Option<PathBuf> {
        let mut path =
            if parts.len() > 1 && parts[0].is_empty() { PathBuf::from("/") } else { place.to_owned() };
        for &part in parts.iter().filter(|part| !matches!(**part, "" | ".")) {
            if part == ".." { _ = path.pop() } else { path.push(part) }
        }
        let (root, rest) = self.roots.iter().find_map(|root| Some((root, path.strip_prefix(root).ok()?)))?;
        let found = rest.iter().try_fold(root.clone(), |folder, name| {
            let listing = self.listing(&folder);
            let alike = listing.get(&name.to_string_lossy().to_lowercase())?;
            let entry = alike
                .iter()
                .find(|path| path.file_name() == Some(name))
                .or(alike.first())?
                .canonicalize()
                .ok()?;
            self.roots.iter().any(|root| entry.starts_with(root)).then_some(entry)
        })?;
        found.is_file().then_some(found)
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let mut listings = self.listings.lock().unwrap();
        Arc::clone(listings.entry(folder.to_owned()).or_insert_with(|| {
            let mut listing = Listing::default();
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                let alike = listing.entry(entry.file_name().to_string_lossy().to_lowercase()).or_default();
                alike.push(entry.path());
                alike.sort();
            }
            Arc::new(listing)
        }))
    }
}

/// A whole file, if it is one and is not too large.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let failed = |error| Problem(format!("cannot read this file: {error}"));
    let about = path.metadata().map_err(failed)?;
    require!(about.is_file(), "this is no file");
    require!(about.len() <= FILE_BYTES_MAX, "it is larger than {} GiB; split it", FILE_BYTES_MAX >> 30);
    std::fs::read(path).map_err(failed)
}
