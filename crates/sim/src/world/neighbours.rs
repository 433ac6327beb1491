//! Finding what is near a point: a coarse grid, with each bucket's members in a linked list.

use madang_nav::Grid;
use madang_rules::{Length, Point};

/// Wide enough that a walker seldom changes bucket, and narrow enough that a blow searches at most four.
const BUCKET: Length = Length::metres(8);
const NONE: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
struct Links {
    previous: u16,
    next: u16,
}

/// Holds indexes. Their order within a bucket is an accident of history: no rule may depend on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    columns: usize,
    rows: usize,
    heads: Vec<u16>,
    links: Vec<Links>,
}

fn line(coordinate: Length) -> usize {
    (coordinate.0.max(0) / BUCKET.0) as usize
}

impl Neighbours {
    pub fn new(grid: &Grid) -> Self {
        let lines = |side: u32| line(Length::metres(side as i32)) + 1;
        let (columns, rows) = (lines(grid.width()), lines(grid.height()));
        Self { columns, rows, heads: vec![NONE; columns * rows], links: Vec::new() }
    }

    fn bucket(&self, at: Point) -> usize {
        line(at.z) * self.columns + line(at.x)
    }

    pub fn insert(&mut self, index: u16, at: Point) {
        if self.links.len() <= usize::from(index) {
            self.links.resize(usize::from(index) + 1, Links { previous: NONE, next: NONE });
        }
        let bucket = self.bucket(at);
        let next = std::mem::replace(&mut self.heads[bucket], index);
        self.links[usize::from(index)] = Links { previous: NONE, next };
        if next != NONE {
            self.links[usize::from(next)].previous = index;
        }
    }

    pub fn remove(&mut self, index: u16, at: Point) {
        let (Links { previous, next }, bucket) = (self.links[usize::from(index)], self.bucket(at));
        match previous {
            NONE => self.heads[bucket] = next,
            _ => self.links[usize::from(previous)].next = next,
        }
        if next != NONE {
            self.links[usize::from(next)].previous = previous;
        }
    }

    #[inline]
    pub fn moved(&mut self, index: u16, from: Point, to: Point) {
        if self.bucket(from) != self.bucket(to) {
            self.remove(index, from);
            self.insert(index, to);
        }
    }

    /// Everything within `reach` of `centre`, and some beyond.
    pub fn around(&self, centre: Point, reach: Length) -> impl Iterator<Item = u16> {
        let lines = |middle: Length, count: usize| line(middle - reach)..count.min(line(middle + reach) + 1);
        let columns = lines(centre.x, self.columns);
        let listed = |index: u16| (index != NONE).then_some(index);
        lines(centre.z, self.rows)
            .flat_map(move |row| &self.heads[row * self.columns..][columns.clone()])
            .flat_map(move |&head| {
                std::iter::successors(listed(head), move |&index| listed(self.links[usize::from(index)].next))
            })
    }
}
