//! The corners that shortcuts stand for. Each list is stored in full, so that a path is unpacked by copying.

use super::lists::Lists;
use super::spot::Spot;
use std::ops::Range;

/// The corners between the ends of an edge: a list's number, and in the lowest bit whether it is read backward.
#[derive(Clone, Copy)]
pub struct Passage(u32);

impl Passage {
    pub const EMPTY: Self = Self(0);

    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub struct Passages {
    lists: Lists<Spot>,
}

impl Passages {
    pub fn new() -> Self {
        let mut lists = Lists::default();
        lists.push([]);
        Self { lists }
    }

    pub fn add(&mut self, corners: &[Spot]) -> Passage {
        self.lists.push(corners.iter().copied());
        Passage((self.lists.len() as u32 - 1) << 1)
    }

    pub fn append(&self, passage: Passage, route: &mut Vec<Spot>) {
        self.append_part(passage, 0..usize::MAX, route);
    }

    /// `part` may end beyond the passage. Returns how many corners it had.
    #[inline]
    pub fn append_part(&self, Passage(passage): Passage, part: Range<usize>, route: &mut Vec<Spot>) -> usize {
        let corners = &self.lists[passage >> 1];
        let (len, Range { start, end }) = (corners.len(), part);
        let end = end.min(len);
        if passage & 1 == 0 {
            route.extend(&corners[start..end]);
        } else {
            route.extend(corners[len - end..len - start].iter().rev());
        }
        end - start
    }
}
