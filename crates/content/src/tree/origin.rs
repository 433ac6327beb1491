//! Places in a game's files.

use crate::Diagnostic;
use crate::source::Source;
use crate::table::CellRef;
use std::ops::Range;
use std::sync::OnceLock;

/// Some bytes of the text of an [`Origin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// Which origin, by its place in the report.
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Spot {
    pub fn new(file: u32, span: Range<usize>) -> Self {
        Self { file, start: span.start as u32, end: span.end as u32 }
    }

    /// The file as a whole.
    pub fn whole(file: u32) -> Self {
        Self { file, start: 0, end: u32::MAX }
    }

    /// The bytes `span` of `text`, which was read from here. If escapes have moved them, all of it.
    pub fn part(self, text: &str, span: Range<usize>) -> Self {
        let start = self.start as usize;
        let is_verbatim = self.span().len() == text.len();
        if is_verbatim { Self::new(self.file, start + span.start..start + span.end) } else { self }
    }

    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A file as text. That of a table is its cells, one after another, so that a [`Spot`] serves for both kinds.
pub struct Origin {
    pub source: Source,
    /// In the order of the text.
    cells: Vec<Cell>,
    sheets: Vec<Option<String>>,
    line_starts: OnceLock<Vec<usize>>,
}

struct Cell {
    start: u32,
    sheet: u32,
    at: CellRef,
    is_header: bool,
}

impl Origin {
    pub fn new(source: Source) -> Self {
        Self { source, cells: Vec::new(), sheets: Vec::new(), line_starts: OnceLock::new() }
    }

    /// The cells that are added next are on this sheet.
    pub fn add_sheet(&mut self, name: Option<String>) {
        self.sheets.push(name);
    }

    /// Where the cell's text now is.
    pub fn add_cell(&mut self, at: CellRef, text: &str, is_header: bool) -> Range<usize> {
        let start = self.source.text.len();
        self.cells.push(Cell { start: start as u32, sheet: self.sheets.len() as u32 - 1, at, is_header });
        self.source.text.extend([text, "\n"]);
        start..start + text.len()
    }

    pub fn text(&self, spot: Spot) -> &str {
        self.source.text.get(spot.span()).unwrap_or("")
    }

    /// Whether it is in a table's header, which belongs to every row.
    pub fn is_header(&self, spot: Spot) -> bool {
        self.cell(spot).is_some_and(|cell| cell.is_header)
    }

    pub fn diagnostic(&self, spot: Spot, message: String) -> Diagnostic {
        let Source { path, text } = &self.source;
        let diagnostic = Diagnostic::new(path, message);
        let from = |diagnostic: Diagnostic, line: usize, start: usize| {
            diagnostic.at_from_line(
                line,
                &text[start..],
                spot.start as usize - start..spot.end as usize - start,
            )
        };
        if spot == Spot::whole(spot.file) {
            return diagnostic;
        }
        if let Some(&Cell { start, sheet, at, .. }) = self.cell(spot) {
            let sheet = self.sheets[sheet as usize].clone();
            return from(diagnostic, at.row as usize, start as usize).in_table(sheet, Some(at));
        }
        // Counting lines afresh would be quadratic in a large file with many mistakes.
        let later_starts = text.match_indices('\n').map(|(newline, _)| newline + 1);
        let starts = self.line_starts.get_or_init(|| std::iter::once(0).chain(later_starts).collect());
        let line = starts.partition_point(|&start| start <= spot.start as usize);
        from(diagnostic, line, starts[line - 1])
    }

    fn cell(&self, spot: Spot) -> Option<&Cell> {
        self.cells[..self.cells.partition_point(|cell| cell.start <= spot.start)].last()
    }
}
