//! A set of indexes, one bit each.

/// It is visited in order, and passes over 64 absent indexes at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Indexes(Vec<u64>);

fn place(index: u16) -> (usize, u64) {
    (usize::from(index / 64), 1 << (index % 64))
}

#[inline]
fn members(word: usize, bits: u64) -> impl Iterator<Item = u16> {
    let any = |bits: u64| (bits != 0).then_some(bits);
    std::iter::successors(any(bits), move |&bits| any(bits & (bits - 1)))
        .map(move |bits| 64 * word as u16 + bits.trailing_zeros() as u16)
}

impl Indexes {
    /// Returns whether it is new.
    #[inline]
    pub fn insert(&mut self, index: u16) -> bool {
        let (word, bit) = place(index);
        self.0.resize(self.0.len().max(word + 1), 0);
        let is_new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        is_new
    }

    pub fn remove(&mut self, index: u16) {
        let (word, bit) = place(index);
        self.0.get_mut(word).into_iter().for_each(|bits| *bits &= !bit);
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u16> {
        self.0.iter().enumerate().flat_map(|(word, &bits)| members(word, bits))
    }

    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(u16) -> bool) {
        for (word, bits) in self.0.iter_mut().enumerate() {
            members(word, *bits).filter(|&index| !keep(index)).for_each(|index| *bits &= !place(index).1);
        }
    }
}
