//! `new`: starting a game from a sample, or from another game.

use crate::{samples, schema};
use anyhow::{Context, Result, bail, ensure};
use madang::content::Game;
use madang_server::Output;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The new game's folder. It must be empty or not exist.
    dir: PathBuf,
    /// A built-in sample (arena or crowd), or the folder of a game.
    #[arg(long, value_name = "GAME", default_value = "arena")]
    from: PathBuf,
}

pub fn run(Arguments { dir, from }: Arguments, output: Output) -> Result<()> {
    let is_empty = std::fs::read_dir(&dir).map_or(!dir.exists(), |mut entries| entries.next().is_none());
    ensure!(is_empty, "{} is there already, and is no empty folder; choose another", dir.display());
    // All is read before anything is written, so the new folder may lie within the old.
    let mut files = Vec::new();
    match samples::ALL.iter().find(|(name, _)| from == Path::new(name)) {
        Some((_, sample)) => files.extend(
            samples::files(sample).iter().map(|file| (file.path().to_owned(), file.contents().to_vec())),
        ),
        None if from.is_dir() => {
            Game::load(&from)?;
            list_folder(&from, Path::new(""), &mut files)
                .with_context(|| format!("cannot read {}", from.display()))?;
        }
        None => bail!("there is no game at {}; give --from arena, crowd, or a game's folder", from.display()),
    }
    let write = |(path, bytes): &(PathBuf, Vec<u8>)| {
        std::fs::create_dir_all(dir.join(path).parent().unwrap_or(&dir))?;
        std::fs::write(dir.join(path), bytes)
    };
    files
        .iter()
        .try_for_each(write)
        .and_then(|()| rename(&dir))
        .with_context(|| format!("cannot write in {}", dir.display()))?;
    schema::write(&dir)?;
    let shown = dir.display();
    let words = format!(
        "Made {shown}. Next:\n  madang test {shown}\n  madang serve {shown}    # and edit a file in its skills/"
    );
    output.print(&json!({ "game": dir }), words);
    Ok(())
}

/// Leaves out what is hidden, and a server's data folder, which holds its private key.
fn list_folder(root: &Path, within: &Path, files: &mut Vec<(PathBuf, Vec<u8>)>) -> std::io::Result<()> {
    for entry in std::fs::read_dir(root.join(within))? {
        let entry = entry?;
        let (path, source) = (within.join(entry.file_name()), entry.path());
        if entry.file_name().as_encoded_bytes().starts_with(b".")
            || entry.file_name() == "identity.pem"
            || source.join("identity.pem").exists()
        {
            continue;
        }
        match source.is_dir() {
            true => list_folder(root, &path, files)?,
            false => files.push((path, std::fs::read(source)?)),
        }
    }
    Ok(())
}

/// Calls the game after its folder, and keeps the rest of the file as it was written.
fn rename(dir: &Path) -> std::io::Result<()> {
    let (path, whole) = (dir.join("game.toml"), dir.canonicalize()?);
    let mut document: toml_edit::DocumentMut =
        std::fs::read_to_string(&path)?.parse().map_err(std::io::Error::other)?;
    if let Some((_, name)) = document.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case("name")) {
        *name = toml_edit::value(whole.file_name().unwrap_or_default().to_string_lossy().into_owned());
    }
    std::fs::write(path, document.to_string())
}
