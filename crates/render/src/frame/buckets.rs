//! A counting sort, in memory that is kept.

use std::ops::Range;

/// First [`count`](Self::count) each item, then [`lay_out`](Self::lay_out), then [`take`](Self::take) a place for each.
#[derive(Default)]
pub(super) struct Buckets {
    /// In the end, where the first bucket begins and where each one ends.
    pub edges: Vec<u32>,
}

impl Buckets {
    pub fn reset(&mut self, buckets: usize) {
        self.edges.clear();
        self.edges.resize(buckets + 1, 0);
    }

    #[inline]
    pub fn count(&mut self, bucket: usize) {
        self.edges[bucket + 1] += 1;
    }

    /// Gives out places from `first` on, and returns the one after the last.
    pub fn lay_out(&mut self, first: u32) -> u32 {
        self.edges.iter_mut().fold(first, |next, edge| next + std::mem::replace(edge, next))
    }

    #[inline]
    pub fn take(&mut self, bucket: usize) -> usize {
        self.edges[bucket + 1] += 1;
        self.edges[bucket + 1] as usize - 1
    }

    /// The places of some neighbouring buckets, once all are taken.
    pub fn places(&self, buckets: Range<usize>) -> Range<u32> {
        self.edges[buckets.start]..self.edges[buckets.end]
    }
}
