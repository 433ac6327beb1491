//! Mistakes in Tiled's files, gathered so that one run shows them all.

use crate::Diagnostic;
use crate::source::Source;
use std::ops::Range;
use std::rc::Rc;

/// The remedy for what Tiled itself would never write.
pub const SAVE_AGAIN: &str = "save the file from Tiled again, or restore an earlier copy";

/// A part of a file.
#[derive(Clone)]
pub struct Place {
    pub source: Rc<Source>,
    pub span: Range<usize>,
    /// The layer, object or tile that it belongs to, as Tiled shows it. An editor has no line numbers.
    pub owner: Option<Rc<str>>,
}

impl Place {
    pub fn new(source: &Rc<Source>, span: Range<usize>) -> Self {
        Self { source: source.clone(), span, owner: None }
    }

    pub fn mistake(&self, message: impl Into<String>, remedy: impl Into<String>) -> Mistake {
        Mistake { place: self.clone(), message: message.into(), remedy: remedy.into() }
    }
}

/// A diagnostic to be. Making that searches the file, which is too slow to do for every tile.
#[derive(Clone)]
pub struct Mistake {
    place: Place,
    message: String,
    remedy: String,
}

impl Mistake {
    fn repeats(&self, other: &Self) -> bool {
        self.place.span == other.place.span
            && Rc::ptr_eq(&self.place.source, &other.place.source)
            && self.message == other.message
    }

    fn into_diagnostic(self) -> Diagnostic {
        let Self { place: Place { source, span, owner }, message, remedy } = self;
        let message = match owner {
            Some(owner) => format!("{owner}: {message}"),
            None => message,
        };
        source.mistake(span, message).remedy(remedy)
    }
}

#[derive(Default)]
pub struct Report(Vec<Mistake>);

impl Report {
    /// Later ones wait for the next run.
    const MISTAKES_MAX: usize = 100;

    pub fn add(&mut self, mistake: Mistake) {
        if self.0.len() < Self::MISTAKES_MAX && !self.0.iter().any(|known| known.repeats(&mistake)) {
            self.0.push(mistake);
        }
    }

    pub fn keep<T>(&mut self, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.add(mistake)).ok()
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        self.0.into_iter().map(Mistake::into_diagnostic).collect()
    }
}
