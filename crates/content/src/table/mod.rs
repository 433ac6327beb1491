//! A CSV file or a workbook in; rows of clean text, and every mistake with its cell, out.
//!
//! It knows nothing of what the rows define. `docs/tables.md` has the rules.

mod delimited;
mod encoding;
mod error;
mod layout;
mod limits;
mod number;
mod raw;
mod value;
mod workbook;

pub use encoding::Encoding;
pub use error::TableError;

use error::{Errors, Fault};
use std::fmt::{self, Write};
use std::path::Path;

/// A CSV file, or one sheet of a workbook, without its titles and notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// The name of the sheet, if this is from a workbook.
    pub sheet: Option<String>,
    /// From left to right. Their headers differ, and one is `name`.
    pub columns: Vec<Column>,
    /// From top to bottom. Each has a cell in the column `name`.
    pub rows: Vec<Row>,
}

/// A column with a header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// With ASCII letters in lower case, and `_` for spaces and hyphens. Dots are kept.
    pub header: String,
    /// Where the header is.
    pub at: CellRef,
}

/// A row below the header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// From left to right, without those that are empty or could not be read.
    pub cells: Vec<Cell>,
    /// The columns in which its cell could not be read, as indices into [`Table::columns`].
    pub unreadable: Vec<usize>,
}

/// A cell with something in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// An index into [`Table::columns`].
    pub column: usize,
    /// Where it is.
    pub at: CellRef,
    /// As it would stand in a TOML file, without quotes around it.
    pub text: String,
}

/// A cell's place, displayed as a spreadsheet does: `C7` is row 7 and column 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellRef {
    /// From 1, counting empty rows.
    pub row: u32,
    /// From 1, counting empty columns.
    pub column: u32,
}

impl fmt::Display for CellRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn letters(column: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let Some(index) = column.checked_sub(1) else { return Ok(()) };
            letters(index / 26, f)?;
            f.write_char(char::from(b'A' + (index % 26) as u8))
        }
        letters(self.column, f)?;
        write!(f, "{}", self.row)
    }
}

/// Every table and cell of the file that can be read, and a mistake for each that cannot.
///
/// `encoding` is that of a text file without a byte-order mark.
pub fn read(path: &Path, encoding: Encoding) -> (Vec<Table>, Vec<TableError>) {
    let mut errors = Errors::default();
    let tables = read_tables(path, encoding, &mut errors).unwrap_or_else(|fault| {
        errors.refuse_file(fault);
        Vec::new()
    });
    (tables, errors.finish())
}

/// Whether the file is meant as a table, going by its name.
///
/// That includes formats such as `.xls`, so that [`read`] can say how to convert them.
pub fn is_table(path: &Path) -> bool {
    // Excel's locks are `~$a.xlsx`, LibreOffice's `.~lock.a.xlsx#`, and macOS leaves `._a.xlsx`.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with("~$") && !name.starts_with('.') && Format::of(path).is_some()
}

fn read_tables(path: &Path, encoding: Encoding, errors: &mut Errors) -> Result<Vec<Table>, Fault> {
    match Format::of(path) {
        Some(Format::Delimited) => {
            let text = encoding.decode(&limits::read_file(path)?, errors);
            Ok(delimited::read(&text, errors)?.into_iter().collect())
        }
        Some(Format::Workbook) => workbook::read(&limits::read_file(path)?, errors),
        Some(Format::OtherWorkbook) | None => {
            Err(Fault::new("tables are not read from this kind of file", "save it as .xlsx or .csv"))
        }
    }
}

enum Format {
    Delimited,
    Workbook,
    OtherWorkbook,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" | "tsv" => Some(Self::Delimited),
            "xlsx" | "xlsm" => Some(Self::Workbook),
            "xls" | "xlsb" | "ods" => Some(Self::OtherWorkbook),
            _ => None,
        }
    }
}
