//! Mistakes in a game's files, shown as a compiler would show them.

use crate::table::CellRef;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// How much of a long line is kept on each side of the mistake's start, in bytes.
const CONTEXT: usize = 200;

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The file or folder that it is in.
    pub path: PathBuf,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub remedy: Option<String>,
    /// How it comes about, such as through which `extends`.
    pub notes: Vec<String>,
    place: Option<Box<Place>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Place {
    sheet: Option<String>,
    cell: Option<CellRef>,
    excerpt: Option<Excerpt>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    span: Range<usize>,
}

impl Diagnostic {
    /// A mistake in the file or folder as a whole.
    pub fn new(path: &Path, message: impl Into<String>) -> Self {
        Self { path: path.to_owned(), message: message.into(), remedy: None, notes: Vec::new(), place: None }
    }

    /// Points at the bytes `span` of the file's `text`, as far as the end of their first line.
    pub fn at(self, text: &str, span: Range<usize>) -> Self {
        self.at_from_line(1, text, span)
    }

    /// Says what to do about it.
    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// As [`Self::at`], for the part of a file that begins with line `first_line`.
    pub(crate) fn at_from_line(mut self, first_line: usize, text: &str, span: Range<usize>) -> Self {
        let first = text.floor_char_boundary(span.start);
        let line_start = text[..first].rfind('\n').map_or(0, |newline| newline + 1);
        let start = line_start.max(text.floor_char_boundary(first.saturating_sub(CONTEXT)));
        let shown = text[start..text.floor_char_boundary(first + CONTEXT)].lines().next().unwrap_or("");
        let within = |offset: usize| shown.floor_char_boundary(offset.max(first) - start);
        self.place.get_or_insert_default().excerpt = Some(Excerpt {
            line: first_line + text[..line_start].matches('\n').count(),
            column: 1 + text[line_start..first].chars().count(),
            text: shown.to_owned(),
            span: within(first)..within(span.end),
        });
        self
    }

    pub(crate) fn in_table(mut self, sheet: Option<String>, cell: Option<CellRef>) -> Self {
        let place = self.place.get_or_insert_default();
        (place.sheet, place.cell) = (sheet, cell);
        self
    }

    /// The line or the table's row that it is on, from 1, unless it concerns a whole file.
    pub fn line(&self) -> Option<usize> {
        self.cell().map(|cell| cell.row as usize).or_else(|| Some(self.excerpt()?.line))
    }

    /// The character of that line, or the table's column, from 1.
    pub fn column(&self) -> Option<usize> {
        self.cell().map(|cell| cell.column as usize).or_else(|| Some(self.excerpt()?.column))
    }

    /// The cell that it is in, if the file is a table.
    pub fn cell(&self) -> Option<CellRef> {
        self.place.as_ref()?.cell
    }

    /// The sheet that it is on, if the file is a workbook.
    pub fn sheet(&self) -> Option<&str> {
        self.place.as_ref()?.sheet.as_deref()
    }

    /// Where it is, as `units/a.toml:3:9`, `units/all.csv:C7` or `units/all.xlsx:Sheet1!C7`.
    pub fn location(&self) -> String {
        let path = self.path.display();
        match (self.sheet(), self.cell(), self.excerpt()) {
            (Some(sheet), Some(cell), _) => format!("{path}:{sheet}!{cell}"),
            (Some(sheet), None, _) => format!("{path}:{sheet}"),
            (None, Some(cell), _) => format!("{path}:{cell}"),
            (None, None, Some(Excerpt { line, column, .. })) => format!("{path}:{line}:{column}"),
            (None, None, None) => path.to_string(),
        }
    }

    fn excerpt(&self) -> Option<&Excerpt> {
        self.place.as_ref()?.excerpt.as_ref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let excerpt = self.excerpt().map(|Excerpt { line, text, span, .. }| {
            Snippet::source(text).line_start(*line).annotation(AnnotationKind::Primary.span(span.clone()))
        });
        let group = Group::with_title(Level::ERROR.primary_title(&self.message))
            .element(Origin::path(self.location()))
            .elements(excerpt)
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(self.remedy.iter().map(|remedy| Level::HELP.message(remedy)));
        // The excerpt is given no path, since a cell's place is not a line and a column. That leaves a bare `:::`.
        let rendered = Renderer::plain().render(&[group]);
        f.write_str(&rendered.lines().filter(|line| line.trim() != ":::").collect::<Vec<_>>().join("\n"))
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
