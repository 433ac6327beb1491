//! Finding a game's files.

use crate::files::is_toml;
use crate::report::Report;
use crate::{Diagnostic, limits, spelling, table};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(crate) struct Listing {
    pub paths: Vec<PathBuf>,
    /// More are in a folder whose name is misspelt.
    pub is_incomplete: bool,
}

/// The files in the folder of `game` that is called `name`, in any letter case. There need be none.
pub(crate) fn list(game: &Path, name: &str, report: &mut Report) -> Listing {
    // An empty path is the present folder to `join`, but not to `read_dir`.
    let game = if game.as_os_str().is_empty() { Path::new(".") } else { game };
    let mut folders = scan(game, &mut Vec::new()).unwrap_or_else(|_| vec![game.join(name)]);
    folders.sort_unstable();
    let mut listing = Listing::default();
    for folder in folders {
        let own = folder.file_name().unwrap_or_default().to_string_lossy();
        if own.eq_ignore_ascii_case(name) {
            listing.paths.extend(walk(&folder, report));
        } else if spelling::nearest(&own, [name]).is_some() && !walk(&folder, report).is_empty() {
            report.diagnostics.push(unread(&folder, &own, name));
            listing.is_incomplete = true;
        }
    }
    listing
}

/// Refuses folders with definitions whose names are other words for `name`.
pub(crate) fn refuse_synonym(game: &Path, synonyms: [&str; 2], name: &str, report: &mut Report) {
    for synonym in synonyms {
        if !walk(&game.join(synonym), report).is_empty() {
            report.diagnostics.push(unread(&game.join(synonym), synonym, name));
        }
    }
}

fn unread(folder: &Path, own: &str, name: &str) -> Diagnostic {
    Diagnostic::new(folder, format!("nothing reads a folder called `{own}`"))
        .remedy(format!("call it `{name}`, or `#{own}` to have it ignored"))
}

/// The TOML files and tables in and below `folder`, in the same order on every machine. It need not exist.
fn walk(folder: &Path, report: &mut Report) -> Vec<PathBuf> {
    let (mut paths, mut folders) = (Vec::new(), vec![(folder.to_owned(), 0)]);
    while let Some((folder, depth)) = folders.pop() {
        if depth > limits::FOLDER_DEPTH {
            let mistake =
                Diagnostic::new(&folder, format!("folders nest more than {} deep", limits::FOLDER_DEPTH));
            report.diagnostics.push(mistake.remedy("remove any link that leads back to its own folder"));
            return Vec::new();
        }
        match scan(&folder, &mut paths) {
            Ok(inner) => folders.extend(inner.into_iter().map(|inner| (inner, depth + 1))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => {
                report.diagnostics.push(Diagnostic::new(&folder, format!("cannot read this folder: {error}")))
            }
        }
    }
    paths.sort_unstable_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    paths
}

/// Adds the folder's files to `paths`, and returns its folders.
fn scan(folder: &Path, paths: &mut Vec<PathBuf>) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        // Editors and archivers leave hidden files, locks and backups beside the real ones.
        if matches!(entry.file_name().as_encoded_bytes(), [b'.' | b'~' | b'#', ..] | b"__MACOSX") {
            continue;
        }
        let (path, kind) = (entry.path(), entry.file_type()?);
        if kind.is_dir() || kind.is_symlink() && path.is_dir() {
            folders.push(path);
        } else if (is_toml(&path) || table::is_table(&path)) && (kind.is_file() || path.is_file()) {
            paths.push(path);
        }
    }
    Ok(folders)
}
