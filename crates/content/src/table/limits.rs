//! Bounds on what one file may cost. `docs/tables.md` lists them.

use super::error::Fault;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MIB: u64 = 1 << 20;
const FILE_BYTES_MAX: u64 = 64 * MIB;
/// A workbook is a zip archive, which can unpack to a thousand times its size.
const UNPACKED_BYTES_MAX: u64 = 256 * MIB;
/// A workbook stores a string once, however many cells show it.
const TEXT_BYTES_MAX: u64 = 64 * MIB;
const CELLS_MAX: u64 = 2_000_000;
const SHEETS_MAX: usize = 1_000;
/// Further mistakes are only counted.
pub(super) const ERRORS_MAX: usize = 1_000;

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, Fault> {
    let unreadable = |error: io::Error| {
        Fault::new(format!("cannot read the file: {error}"), "check that it exists and is not locked")
    };
    let file = File::open(path).map_err(unreadable)?;
    let len = file.metadata().map_err(unreadable)?.len();
    if len > FILE_BYTES_MAX {
        return Err(too_large(format!("is larger than {} MiB", FILE_BYTES_MAX / MIB)));
    }
    let mut bytes = Vec::with_capacity(len as usize);
    file.take(FILE_BYTES_MAX).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

pub(super) fn check_unpacked_size(bytes: u64) -> Result<(), Fault> {
    if bytes > UNPACKED_BYTES_MAX {
        return Err(too_large(format!("unpacks to more than {} MiB", UNPACKED_BYTES_MAX / MIB)));
    }
    Ok(())
}

pub(super) fn check_sheet_count(sheets: usize) -> Result<(), Fault> {
    if sheets > SHEETS_MAX {
        return Err(too_large(format!("has more than {SHEETS_MAX} sheets")));
    }
    Ok(())
}

/// What the filled cells of one file have cost so far.
#[derive(Default)]
pub(super) struct Budget {
    cells: u64,
    text_bytes: u64,
}

impl Budget {
    pub fn spend_on_cell(&mut self, text: &str) -> Result<(), Fault> {
        self.cells += 1;
        self.text_bytes += text.len() as u64;
        if self.cells > CELLS_MAX {
            return Err(too_large(format!("has more than {CELLS_MAX} filled cells")));
        }
        if self.text_bytes > TEXT_BYTES_MAX {
            return Err(too_large(format!("has more than {} MiB of text", TEXT_BYTES_MAX / MIB)));
        }
        Ok(())
    }
}

fn too_large(how: String) -> Fault {
    Fault::new(format!("the file {how}"), "split it into several files")
}
