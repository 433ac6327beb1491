//! Which cells of a sheet are its header, its rows and its notes.

use super::error::{Errors, Fault};
use super::number::Decimals;
use super::raw::{self, Raw, RawCell};
use super::{Cell, CellRef, Column, Row, Table, value};
use std::collections::HashMap;
use std::iter;

const NAME: &str = "name";
/// Columns with one of these in their path hold words, however much those look like a number.
const TEXT_HEADERS: [&str; 3] = [NAME, "title", "description"];

/// `cells` are in reading order. `None` if there is no header.
pub(super) fn arrange(
    sheet: Option<&str>,
    cells: Vec<RawCell>,
    decimals: Decimals,
    errors: &mut Errors,
) -> Option<Table> {
    let first = cells.first()?.at;
    let Some(name_at) = cells.iter().find(|cell| is_name_header(cell.value.text())).map(|cell| cell.at)
    else {
        let remedy = match sheet {
            Some(_) => "head one column `name`, or begin the sheet's name with # if it holds notes",
            None => "head one column `name`, and separate cells with commas, semicolons or tabs",
        };
        errors.report(first, Fault::new("there is no header row: no cell says `name`", remedy));
        return None;
    };

    let mut cells = cells.into_iter().skip_while(|cell| cell.at.row < name_at.row).peekable();
    let header_cells = iter::from_fn(|| cells.next_if(|cell| cell.at.row == name_at.row));
    let header = Header::new(header_cells, name_at, errors);

    let (mut rows, mut line) = (Vec::new(), Vec::new());
    while let Some(row) = cells.peek().map(|cell| cell.at.row) {
        line.clear();
        line.extend(iter::from_fn(|| cells.next_if(|cell| cell.at.row == row)));
        if header.admits(&line, errors) {
            rows.extend(header.row(line.drain(..), decimals, errors));
        }
    }
    Some(Table { sheet: sheet.map(str::to_owned), columns: header.columns, rows })
}

pub(super) fn is_name_header(text: &str) -> bool {
    raw::trim(text).eq_ignore_ascii_case(NAME)
}

pub(super) fn is_note(text: &str) -> bool {
    text.starts_with('#')
}

/// What becomes of the cells below one cell of the header.
#[derive(Clone, Copy)]
enum Role {
    /// They are cleaned, and go in this column.
    Values(usize),
    /// They go in this column as they are.
    Text(usize),
    /// They are notes, or their header has been reported.
    Skipped,
}

struct Header {
    name_at: CellRef,
    columns: Vec<Column>,
    /// Sorted by the column's number on the sheet. Sparse, since that number can be anything.
    roles: Vec<(u32, Role)>,
}

impl Header {
    fn new(cells: impl Iterator<Item = RawCell>, name_at: CellRef, errors: &mut Errors) -> Self {
        let (mut columns, mut roles, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for RawCell { at, value } in cells {
            let header = normalized(value.text());
            let role = if let Raw::Unreadable(fault) = value {
                errors.report(at, *fault);
                Role::Skipped
            } else if header.is_empty() {
                continue;
            } else if is_note(&header) {
                Role::Skipped
            } else if let Some(earlier) = places.get(&header) {
                let message = format!("the header `{header}` is already in {earlier}");
                errors.report(at, Fault::new(message, "rename or remove one of the two columns"));
                Role::Skipped
            } else {
                let (index, is_text) =
                    (columns.len(), header.split('.').any(|key| TEXT_HEADERS.contains(&key)));
                places.insert(header.clone(), at);
                columns.push(Column { header, at });
                if is_text { Role::Text(index) } else { Role::Values(index) }
            };
            roles.push((at.column, role));
        }
        Self { name_at, columns, roles }
    }

    fn role(&self, at: CellRef) -> Option<Role> {
        let index = self.roles.binary_search_by_key(&at.column, |&(column, _)| column).ok()?;
        Some(self.roles[index].1)
    }

    /// Whether `line` is neither a note nor another header.
    fn admits(&self, line: &[RawCell], errors: &mut Errors) -> bool {
        let Some(name) = line.iter().find(|cell| cell.at.column == self.name_at.column) else {
            // A heading goes in the leftmost column, even if the names do not.
            return !matches!(line, [only] if only.at.column < self.name_at.column && is_note(only.value.text()));
        };
        if !is_name_header(name.value.text()) {
            return !is_note(name.value.text());
        }
        if let Some(cell) = line.iter().find(|cell| !self.is_repeated_by(cell)) {
            let message = format!("this header differs from the one in row {}", self.name_at.row);
            errors.report(cell.at, Fault::new(message, "give each table a sheet or a file of its own"));
        }
        false
    }

    fn is_repeated_by(&self, cell: &RawCell) -> bool {
        match self.role(cell.at) {
            Some(Role::Values(column) | Role::Text(column)) => {
                self.columns[column].header == normalized(cell.value.text())
            }
            Some(Role::Skipped) => true,
            None => is_note(cell.value.text()),
        }
    }

    /// `None` without a name that can be read.
    fn row(
        &self,
        line: impl ExactSizeIterator<Item = RawCell>,
        decimals: Decimals,
        errors: &mut Errors,
    ) -> Option<Row> {
        let mut cells = Vec::with_capacity(line.len());
        let (mut has_name, mut unreadable) = (false, Vec::new());
        for RawCell { at, value } in line {
            has_name |= at.column == self.name_at.column;
            let cell = match (self.role(at), value) {
                (Some(Role::Skipped), _) => continue,
                (None, _) => Err(self.missing_above(at)),
                (_, Raw::Unreadable(fault)) => Err(*fault),
                (Some(Role::Values(column)), Raw::Typed(text)) => {
                    value::clean(text, decimals).map(|text| Cell { column, at, text })
                }
                (Some(Role::Values(column) | Role::Text(column)), Raw::Typed(text) | Raw::Exact(text)) => {
                    Ok(Cell { column, at, text })
                }
            };
            match cell {
                Ok(cell) => cells.push(cell),
                Err(fault) => {
                    errors.report(at, fault);
                    if let Some(Role::Values(column) | Role::Text(column)) = self.role(at) {
                        unreadable.push(column);
                    }
                }
            }
        }
        let name_at = CellRef { row: cells.first()?.at.row, ..self.name_at };
        if !has_name {
            let remedy = "write its name here, or # if the row is a note";
            errors.report(name_at, Fault::new("this row has values but no name", remedy));
        }
        cells.iter().any(|cell| cell.at == name_at).then_some(Row { cells, unreadable })
    }

    fn missing_above(&self, at: CellRef) -> Fault {
        let header_at = CellRef { row: self.name_at.row, ..at };
        let remedy = format!(
            "clear it, or write a header in {header_at} (# for notes); \
             in a CSV file, a cell that contains the separator needs quotes"
        );
        Fault::new("this value is under no header", remedy)
    }
}

fn normalized(header: &str) -> String {
    let key = |key: &str| {
        let words = key.split(|c: char| c.is_whitespace() || c == '-').filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("_")
    };
    header.split('.').map(key).collect::<Vec<_>>().join(".").to_ascii_lowercase()
}
