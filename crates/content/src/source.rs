//! A text file, and pointing into it.

use crate::Diagnostic;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// The largest map takes 16 MiB.
const BYTES_MAX: u64 = 32 << 20;
/// Room for most definitions, so that reading one needs no call to learn its size.
const BYTES_USUAL: usize = 4096;

/// A file's text, without any byte-order mark.
pub struct Source {
    /// Where it is from.
    pub path: PathBuf,
    /// What it holds.
    pub text: String,
}

impl Source {
    /// Reads a UTF-8 file.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::with_capacity(BYTES_USUAL);
        std::fs::File::open(path)
            .and_then(|file| file.take(BYTES_MAX + 1).read_to_end(&mut bytes))
            .map_err(|error| Diagnostic::new(path, format!("cannot read this file: {error}")))?;
        if bytes.len() as u64 > BYTES_MAX {
            return Err(Diagnostic::new(path, format!("this file is larger than {} MiB", BYTES_MAX >> 20)));
        }
        if matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, _, ..] | [_, 0, ..]) {
            return Err(Diagnostic::new(path, "this file is UTF-16 text").remedy("save it as UTF-8"));
        }
        let text = str::from_utf8(&bytes).map_err(|error| {
            let at = error.valid_up_to();
            let mistake = Diagnostic::new(path, "this file is not UTF-8 text").remedy("save it as UTF-8");
            mistake.at(&String::from_utf8_lossy(&bytes), at..at)
        })?;
        Ok(Self::new(path, text))
    }

    pub(crate) fn new(path: &Path, text: &str) -> Self {
        Self { path: path.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    /// A mistake at these bytes of the text.
    pub fn mistake(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&self.path, message).at(&self.text, span)
    }
}
