//! Mistakes in a game's files, shown as a compiler would show them.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The file or folder that it is in.
    pub path: PathBuf,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub remedy: Option<String>,
    excerpt: Option<Excerpt>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    text: String,
    span: Range<usize>,
}

impl Diagnostic {
    pub(crate) fn new(path: &Path, message: impl Into<String>) -> Self {
        Self { path: path.to_owned(), message: message.into(), remedy: None, excerpt: None }
    }

    /// Points at the bytes `span` of the file's `text`, as far as the end of their first line.
    pub(crate) fn at(self, text: &str, span: Range<usize>) -> Self {
        let first = text.floor_char_boundary(span.start);
        let start = text[..first].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].lines().next().unwrap_or("");
        let within = |offset: usize| line.floor_char_boundary(offset.max(first) - start);
        let number = text[..start].matches('\n').count() + 1;
        let excerpt = Excerpt { line: number, text: line.to_owned(), span: within(first)..within(span.end) };
        Self { excerpt: Some(excerpt), ..self }
    }

    pub(crate) fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// The line that it is on, from 1, unless it concerns a whole file.
    pub fn line(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.line)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.to_string_lossy();
        let group = Group::with_title(Level::ERROR.primary_title(&self.message));
        let group = match &self.excerpt {
            Some(Excerpt { line, text, span }) => group.element(
                Snippet::source(text)
                    .path(&*path)
                    .line_start(*line)
                    .annotation(AnnotationKind::Primary.span(span.clone())),
            ),
            None => group.element(Origin::path(&*path)),
        };
        let group = group.elements(self.remedy.iter().map(|remedy| Level::HELP.message(remedy)));
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// All the mistakes that were found. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// Gathers mistakes, so that one run reports them all.
#[derive(Debug, Default)]
pub(crate) struct Mistakes(pub Vec<Diagnostic>);

impl Mistakes {
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|mistake| self.0.push(mistake)).ok()
    }
}
