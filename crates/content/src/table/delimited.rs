//! The cells of a CSV or TSV file.

use super::error::{Errors, Fault};
use super::limits::Budget;
use super::number::Decimals;
use super::raw::{Raw, RawCell};
use super::{CellRef, Table, layout};
use csv::{Reader, ReaderBuilder, StringRecord};

/// The lines of `text` end in `\n`.
pub(super) fn read(text: &str, errors: &mut Errors) -> Result<Option<Table>, Fault> {
    // The parser would skip a second byte-order mark, and its fields then not line up with `text`.
    let text = text.trim_start_matches('\u{FEFF}');
    let (separator, text) = declared_separator(text).unwrap_or_else(|| (header_separator(text), text));
    let decimals = if separator == b';' { Decimals::PointOrComma } else { Decimals::Point };
    let cells = cells(text, separator, errors)?;
    Ok(layout::arrange(None, cells, decimals, errors))
}

/// Excel's first line `sep=;`, and the text after it. Excel does not count that line as a row.
fn declared_separator(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
    let (key, value) = line.trim_matches('"').split_once('=')?;
    let separator = value.bytes().next().filter(|&byte| byte == b'\t' || byte.is_ascii_punctuation())?;
    key.eq_ignore_ascii_case("sep").then_some((separator, rest.trim_start_matches('\u{FEFF}')))
}

/// The one that gives the widest header. A single column counts as separated by commas.
fn header_separator(text: &str) -> u8 {
    let header_width = |&separator: &u8| {
        let (mut parser, mut record) = (parser(text, separator), StringRecord::new());
        while let Ok(true) = parser.read_record(&mut record) {
            if record.iter().any(|field| layout::is_name_header(unpadded(field))) {
                return record.len();
            }
        }
        0
    };
    // Of equals, the last wins.
    [b'\t', b';', b','].into_iter().max_by_key(header_width).unwrap_or(b',')
}

fn parser(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn cells(text: &str, separator: u8, errors: &mut Errors) -> Result<Vec<RawCell>, Fault> {
    let (mut parser, mut record) = (parser(text, separator), StringRecord::new());
    let (mut cells, mut budget) = (Vec::new(), Budget::default());
    let (mut row, mut start) = (0, 0);
    while parser.read_record(&mut record).expect("text split at ASCII is text, and rows may be ragged") {
        let end = parser.position().byte() as usize;
        let written = text[start..end].trim_start_matches('\n');
        // The parser passes over blank lines, but a spreadsheet numbers them.
        let blank_lines = end - start - written.len();
        row += 1 + blank_lines as u32;
        start = end;

        // Reported even in a title or a note, because an open quote swallows the rows below it.
        if let Some((column, fault)) = misquoted_field(written, &record, separator.into()) {
            errors.report(CellRef { row, column }, fault);
            continue;
        }
        let is_padded = written.contains(" \"");
        for (column, field) in (1..).zip(&record) {
            let Some(value) = Raw::typed(if is_padded { unpadded(field) } else { field }) else { continue };
            budget.spend_on_cell(value.text())?;
            cells.push(RawCell { at: CellRef { row, column }, value });
        }
    }
    Ok(cells)
}

/// In `a, "b"` the parser takes the quotes for part of the cell, because of the space.
fn unpadded(field: &str) -> &str {
    let quoted = || field.strip_prefix(' ')?.trim().strip_prefix('"')?.strip_suffix('"');
    quoted().filter(|inner| !inner.contains('"')).unwrap_or(field)
}

/// The parser finds some reading of any quotes, so `record` is checked against how it was `written`.
fn misquoted_field(mut written: &str, record: &StringRecord, separator: char) -> Option<(u32, Fault)> {
    if !written.contains(['"', '“']) {
        return None;
    }
    for (column, field) in (1..).zip(record) {
        let after_field = if let Some(quoted) = written.strip_prefix('"') {
            let after = after_closing_quote(quoted).map(|after| after.trim_start_matches(' '));
            let Some(after) = after.filter(|after| after.is_empty() || after.starts_with([separator, '\n']))
            else {
                let remedy = "end the cell with a quote, and write a quote inside it twice: \"\"";
                return Some((
                    column,
                    Fault::new("the quote that opens this cell does not close it", remedy),
                ));
            };
            after
        } else if opens_quotation(field) {
            let remedy = "put the cell in straight quotes, with no space before the first";
            return Some((column, Fault::new("this cell ends before its quote is closed", remedy)));
        } else {
            &written[field.len()..]
        };
        written = after_field.strip_prefix(separator)?;
    }
    None
}

fn after_closing_quote(mut quoted: &str) -> Option<&str> {
    loop {
        let (_, after) = quoted.split_once('"')?;
        let Some(after_doubled) = after.strip_prefix('"') else { return Some(after) };
        quoted = after_doubled;
    }
}

/// As the first half of `“a, b”` does, which would push the rest of its row one column along.
fn opens_quotation(field: &str) -> bool {
    field.trim_start().strip_prefix(['"', '“']).is_some_and(|rest| !rest.contains(['"', '”']))
}
