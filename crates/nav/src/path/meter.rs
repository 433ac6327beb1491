//! Counting work in place of time, so that a search does the same on every machine.

/// The most that may be spent between two checks. A loop that the map's side does not keep within this must check.
pub const STEP_MAX: usize = 10_000;

/// A unit is about what one edge of a graph costs to look at.
pub struct Meter {
    spent: u64,
    /// No step begins once more than this is spent.
    limit: u64,
}

/// The budget ran out. What returned this goes on from where it stopped when it is called again.
pub struct Paused;

impl Meter {
    pub fn new(limit: u64) -> Self {
        Self { spent: 0, limit }
    }

    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    pub fn spend(&mut self, work: usize) {
        self.spent += work as u64;
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Asks to begin a step.
    pub fn check(&self) -> Result<(), Paused> {
        if self.spent <= self.limit { Ok(()) } else { Err(Paused) }
    }
}
