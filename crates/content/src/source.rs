//! A text file, and pointing into it.

use crate::Diagnostic;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::io::Read;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use toml::{Spanned, Value};

/// The largest map takes 16 MiB.
const BYTES_MAX: u64 = 32 << 20;

pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(BYTES_MAX + 1).read_to_end(&mut bytes))
            .map_err(|error| Diagnostic::new(path, format!("cannot read this file: {error}")))?;
        if bytes.len() as u64 > BYTES_MAX {
            return Err(Diagnostic::new(path, format!("this file is larger than {} MiB", BYTES_MAX >> 20)));
        }
        let text = String::from_utf8(bytes)
            .map_err(|_| Diagnostic::new(path, "this file is not UTF-8 text").remedy("save it as UTF-8"))?;
        Ok(Self::new(path, &text))
    }

    pub fn new(path: &Path, text: &str) -> Self {
        Self { path: path.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    pub fn mistake(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&self.path, message).at(&self.text, span)
    }

    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        toml::from_str(&self.text)
            .map_err(|error| self.mistake(error.span().unwrap_or(0..0), error.message()))
    }

    /// A whole number that must lie in `range`.
    pub fn count<T>(&self, field: &Spanned<Value>, range: RangeInclusive<T>) -> Result<T, Diagnostic>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        field
            .get_ref()
            .as_integer()
            .and_then(|count| T::try_from(count).ok())
            .filter(|count| range.contains(count))
            .ok_or_else(|| {
                let remedy = format!("use a whole number from {} to {}", range.start(), range.end());
                self.mistake(field.span(), "this is not a number that the field can take").remedy(remedy)
            })
    }
}
