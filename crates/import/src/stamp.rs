//! The record by which a model that has not changed is skipped.
//!
//! It holds hashes and no times, so a fresh checkout is skipped too and an edit within the second is not.

use crate::finder::Wanted;
use crate::source::{Opened, file_name};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Raised whenever the same input is to give other output.
pub(crate) const COOKER: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Stamp {
    cooker: u32,
    /// The source's, without its folder.
    pub name: String,
    /// Of the source and its settings.
    source: u64,
    /// What else it asked for, with the hash of what was found.
    companions: Vec<(Wanted, Option<u64>)>,
    /// The hash of the `.mesh`.
    mesh: u64,
    /// Each texture's path and length.
    textures: Vec<(String, u64)>,
    pub warnings: Vec<String>,
}

impl Stamp {
    pub fn new(opened: Opened, mesh: &[u8], textures: Vec<(String, u64)>, warnings: Vec<String>) -> Self {
        let source = hash(&opened);
        Self {
            cooker: COOKER,
            name: file_name(opened.path),
            source,
            companions: opened.finder.into_fetched(),
            mesh: xxh3_64(mesh),
            textures,
            warnings,
        }
    }

    /// It is hidden, beside the `.mesh`.
    pub fn path(mesh: &Path) -> PathBuf {
        mesh.with_file_name(format!(".{}.stamp", mesh.file_name().unwrap_or_default().display()))
    }

    pub fn read(mesh: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(Self::path(mesh)).ok()?).ok()
    }

    /// The stamp of `mesh`, if that and its textures are what `opened` would give.
    pub fn current(mesh: &Path, opened: &Opened) -> Option<Self> {
        let stamp = Self::read(mesh)?;
        let is_same = |(wanted, hash): &(Wanted, _)| {
            opened.finder.fetch(wanted.clone()).as_deref().ok().map(xxh3_64) == *hash
        };
        let is_there = |(path, length): &(String, u64)| {
            mesh.with_file_name(path).metadata().is_ok_and(|about| about.len() == *length)
        };
        let is_current = (stamp.cooker, stamp.source) == (COOKER, hash(opened))
            && stamp.companions.iter().all(is_same)
            && stamp.textures.iter().all(is_there)
            && std::fs::read(mesh).is_ok_and(|bytes| xxh3_64(&bytes) == stamp.mesh);
        is_current.then_some(stamp)
    }
}

fn hash(opened: &Opened) -> u64 {
    xxh3_64_with_seed(&opened.bytes, xxh3_64(opened.settings.text.as_bytes()))
}
