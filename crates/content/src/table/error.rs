//! Mistakes in a table, gathered so that one run shows them all.

use super::CellRef;
use super::limits::ERRORS_MAX;

/// One mistake in a table's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableError {
    /// The sheet that it is on, if the file is a workbook and the mistake is on one.
    pub sheet: Option<String>,
    /// The cell that it is in, if it is in one.
    pub at: Option<CellRef>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub remedy: String,
}

/// A mistake that has not been given its place yet.
pub(super) struct Fault {
    message: String,
    remedy: String,
}

impl Fault {
    pub fn new(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { message: message.into(), remedy: remedy.into() }
    }
}

#[derive(Default)]
pub(super) struct Errors {
    listed: Vec<TableError>,
    unlisted: usize,
    sheet: Option<String>,
}

impl Errors {
    /// The mistakes that follow are on this sheet.
    pub fn enter_sheet(&mut self, name: &str) {
        self.sheet = Some(name.to_owned());
    }

    pub fn report(&mut self, at: impl Into<Option<CellRef>>, Fault { message, remedy }: Fault) {
        if self.listed.len() < ERRORS_MAX {
            self.listed.push(TableError { sheet: self.sheet.clone(), at: at.into(), message, remedy });
        } else {
            self.unlisted += 1;
        }
    }

    /// Listed however many came before, since it explains why there are no tables.
    pub fn refuse_file(&mut self, Fault { message, remedy }: Fault) {
        self.listed.push(TableError { sheet: None, at: None, message, remedy });
    }

    pub fn finish(mut self) -> Vec<TableError> {
        if self.unlisted > 0 {
            let message = format!("{} more mistakes are not listed", self.unlisted);
            let remedy = "correct the others first".to_owned();
            self.listed.push(TableError { sheet: None, at: None, message, remedy });
        }
        self.listed
    }
}
