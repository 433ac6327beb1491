//! What can be wrong with a file.

use std::path::{Path, PathBuf};

/// What is wrong with some bytes, in words for the person who made them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Problem(pub String);

impl Problem {
    /// Says which file it is in.
    pub fn in_file(self, path: &Path) -> Error {
        Error::new(path, self)
    }
}

/// A file that cannot be used, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// The cause, and the remedy where there is one.
    pub cause: String,
}

impl Error {
    /// An error in the file at `path`.
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string().trim_end().to_owned() }
    }

    /// An error at byte `offset` of the file's `text`.
    pub fn at(path: &Path, text: &str, offset: usize, cause: impl std::fmt::Display) -> Self {
        Self::new(path, format!("line {}: {cause}", 1 + text[..offset].matches('\n').count()))
    }
}

/// Returns a [`Problem`] with these words unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($words:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::Problem(format!($($words)+))),
        }
    };
}
