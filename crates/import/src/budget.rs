//! How much memory a file may ask for.

use madang_model::{Problem, require};
use std::cell::Cell;

/// The largest file that is read.
pub(crate) const FILE_BYTES_MAX: u64 = 2 << 30;
/// What any file may use.
const BASE: usize = 128 << 20;
/// Real files grow up to about 30 times as they are read.
const GROWTH: usize = 128;
const BYTES_MAX: usize = u32::MAX as usize;

/// The bytes that are left for one file. A few bytes can claim a billion vertices, or use one array a billion times.
pub(crate) struct Budget {
    granted: Cell<usize>,
    spent: Cell<usize>,
}

impl Budget {
    pub fn new(file_bytes: usize) -> Self {
        let budget = Self { granted: Cell::new(BASE), spent: Cell::new(0) };
        budget.grant(file_bytes);
        budget
    }

    /// Allows for one more file that belongs to the model.
    pub fn grant(&self, file_bytes: usize) {
        self.granted
            .update(|granted| granted.saturating_add(file_bytes.saturating_mul(GROWTH)).min(BYTES_MAX));
    }

    pub fn granted(&self) -> usize {
        self.granted.get()
    }

    /// Accounts for `count` of `T`, before they are made.
    pub fn spend<T>(&self, count: usize) -> Result<(), Problem> {
        self.spent.update(|spent| spent.saturating_add(count.saturating_mul(size_of::<T>())));
        require!(self.spent.get() <= self.granted(), "{}", self.overspent());
        Ok(())
    }

    pub fn overspent(&self) -> Problem {
        let limit = self.granted() >> 20;
        Problem(format!(
            "it asks for more than {limit} MiB, the limit for a file of its size; export it again, or split it"
        ))
    }
}
