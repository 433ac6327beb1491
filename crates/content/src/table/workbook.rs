//! The cells of an `.xlsx` file.

use super::error::{Errors, Fault};
use super::limits::{self, Budget};
use super::number::{self, Decimals};
use super::raw::{Raw, RawCell};
use super::{CellRef, Table, layout, value};
use calamine::{DataRef, Dimensions, Reader, SheetType, Xlsx, XlsxError};
use std::fmt::Display;
use std::io::{Cursor, Read};
use zip::ZipArchive;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// How both an encrypted workbook and an `.xls` file begin.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub(super) fn read(bytes: &[u8], errors: &mut Errors) -> Result<Vec<Table>, Fault> {
    if bytes.starts_with(COMPOUND_FILE) {
        let message = "this workbook has a password, or is an .xls file under another name";
        return Err(Fault::new(message, "save it as .xlsx without a password"));
    }
    let archive = check_archive(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().to_vec();
    // Calamine opens an archive that has lost its list of sheets as if all were well.
    if sheets.is_empty() {
        return Err(damaged("it has no sheets"));
    }
    limits::check_sheet_count(sheets.len())?;

    let (mut tables, mut budget) = (Vec::new(), Budget::default());
    for sheet in sheets {
        if sheet.typ != SheetType::WorkSheet || layout::is_note(sheet.name.trim_start()) {
            continue;
        }
        errors.enter_sheet(&sheet.name);
        let cells = cells(&mut workbook, &sheet.name, &mut budget)?;
        let Some(table) = layout::arrange(Some(&sheet.name), cells, Decimals::Point, errors) else {
            continue;
        };
        if archive.may_merge_cells {
            let merged = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?;
            for at in merged.into_iter().filter_map(|range| merged_value(&table, range)) {
                let remedy = "unmerge them and fill in each, or begin the row's name with # if it is a note";
                errors.report(at, Fault::new("this cell is merged with others of the table", remedy));
            }
        }
        tables.push(table);
    }
    Ok(tables)
}

struct Archive {
    /// If not, no sheet needs parsing a second time to find out which.
    may_merge_cells: bool,
}

/// Calamine bounds no part's size, and stops reading a sheet before its checksum is compared.
fn check_archive(bytes: &[u8]) -> Result<Archive, Fault> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // A part that outgrows its declared size fails to read, so these sizes can be trusted.
    let mut unpacked_size = 0_u64;
    for index in 0..zip.len() {
        unpacked_size = unpacked_size.saturating_add(zip.by_index_raw(index).map_err(damaged)?.size());
    }
    limits::check_unpacked_size(unpacked_size)?;

    let (mut part, mut may_merge_cells) = (Vec::new(), false);
    for index in 0..zip.len() {
        part.clear();
        zip.by_index(index).map_err(damaged)?.read_to_end(&mut part).map_err(damaged)?;
        may_merge_cells |= str::from_utf8(&part).is_ok_and(|xml| xml.contains("mergeCell"));
    }
    Ok(Archive { may_merge_cells })
}

/// Streamed, since calamine's ranges allocate the whole rectangle around the cells.
fn cells(workbook: &mut Workbook, sheet: &str, budget: &mut Budget) -> Result<Vec<RawCell>, Fault> {
    let damaged = |error: XlsxError| damaged(format_args!("sheet `{sheet}`: {error}"));
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let Some(value) = raw(cell.value, cell.formula.is_some()) else { continue };
        budget.spend_on_cell(value.text())?;
        cells.push(RawCell { at: cell_ref(cell.pos), value });
    }
    if !cells.is_sorted_by_key(|cell| cell.at) {
        cells.sort_by_key(|cell| cell.at);
    }
    Ok(cells)
}

fn raw(data: DataRef, has_formula: bool) -> Option<Raw> {
    let unreadable = |fault| Some(Raw::Unreadable(Box::new(fault)));
    match data {
        DataRef::String(text) => Raw::typed(&text),
        DataRef::SharedString(text) => Raw::typed(text),
        DataRef::Int(integer) => Some(Raw::Exact(integer.to_string())),
        DataRef::Float(float) if float.is_finite() => Some(Raw::Exact(number::plain(float))),
        DataRef::Float(_) => Some(Raw::failed_formula("#NUM!")),
        DataRef::Bool(boolean) => Some(Raw::Exact(boolean.to_string())),
        DataRef::Error(error) => Some(Raw::failed_formula(&error.to_string())),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            unreadable(value::became_date())
        }
        DataRef::Empty if has_formula => unreadable(Fault::new(
            "this formula was saved without its result",
            "open the workbook in a spreadsheet program and save it again",
        )),
        DataRef::Empty => None,
    }
}

/// The first cell of `range`, if its value shows in other cells of the table that would read as empty.
fn merged_value(table: &Table, range: Dimensions) -> Option<CellRef> {
    let (first, last) = (cell_ref(range.start), cell_ref(range.end));
    let row = table.rows.binary_search_by_key(&first.row, |row| row.cells[0].at.row).ok()?;
    let cells = &table.rows[row].cells;
    let cell = &cells[cells.binary_search_by_key(&first, |cell| cell.at).ok()?];
    let covers_row = table.rows.get(row + 1).is_some_and(|next| next.cells[0].at.row <= last.row);
    let covers_column = table.columns.get(cell.column + 1).is_some_and(|next| next.at.column <= last.column);
    (covers_row || covers_column).then_some(first)
}

fn cell_ref((row, column): (u32, u32)) -> CellRef {
    CellRef { row: row + 1, column: column + 1 }
}

fn damaged(cause: impl Display) -> Fault {
    Fault::new(
        format!("this workbook is damaged, or is not one ({cause})"),
        "open it in a spreadsheet program and save it as .xlsx",
    )
}
