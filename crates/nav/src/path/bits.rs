//! Sets of spots, one bit each, so that a row is worked on 64 spots at a time.

use super::spot::{Direction, Spot};

#[derive(Clone)]
pub struct Bits {
    words: Vec<u64>,
    /// Words in a row. At least one bit of them lies past the map, so a shift never carries between rows.
    stride: usize,
}

impl Bits {
    pub fn new(width: u32, height: u32) -> Self {
        let stride = width as usize / 64 + 1;
        Self { words: vec![0; stride * height as usize], stride }
    }

    pub fn from_fn(width: u32, height: u32, has: impl Fn(i32, i32) -> bool) -> Self {
        let mut bits = Self::new(width, height);
        for (row, z) in bits.words.chunks_mut(bits.stride).zip(0..) {
            for (word, first) in row.iter_mut().zip((0..).step_by(64)) {
                let columns = (first..(first + 64).min(width as i32)).rev();
                *word = columns.fold(0, |word, x| word << 1 | u64::from(has(x, z)));
            }
        }
        bits
    }

    /// The index of the word that holds `spot`, and of the bit in it.
    fn place(&self, spot: Spot) -> (usize, u32) {
        let (x, z) = (usize::from(spot.x as u16), usize::from(spot.z as u16));
        (z * self.stride + x / 64, x as u32 % 64)
    }

    pub fn has(&self, spot: Spot) -> bool {
        let (word, bit) = self.place(spot);
        self.words[word] >> bit & 1 == 1
    }

    pub fn insert(&mut self, spot: Spot) {
        let (word, bit) = self.place(spot);
        self.words[word] |= 1 << bit;
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = Spot> {
        self.words.chunks(self.stride).zip(0..).flat_map(|(row, z)| {
            let words = row.iter().zip((0..).step_by(64));
            words.flat_map(move |(&word, first)| ones(word).map(move |bit| Spot { x: first + bit, z }))
        })
    }

    fn merged(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(&one, &other)| merge(one, other));
        Self { words: words.collect(), stride: self.stride }
    }

    pub fn and(&self, other: &Self) -> Self {
        self.merged(other, |one, other| one & other)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.merged(other, |one, other| one | other)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.merged(other, |one, other| one & !other)
    }

    /// The spots whose neighbour in `direction` is in this set.
    pub fn beside(&self, direction: Direction) -> Self {
        let [x, z] = direction.offset().map(isize::from);
        let word = |index: isize| self.word(index as usize);
        let sources = (0..self.words.len() as isize).map(|index| index + z * self.stride as isize);
        let words = sources.map(|index| match x {
            1 => word(index) >> 1 | word(index + 1) << 63,
            -1 => word(index) << 1 | word(index - 1) >> 63,
            _ => word(index),
        });
        Self { words: words.collect(), stride: self.stride }
    }

    pub fn transposed(&self) -> Self {
        let mut bits = Self::new((self.words.len() / self.stride) as u32, self.stride as u32 * 64);
        self.iter().for_each(|spot| bits.insert(spot.transposed()));
        bits
    }

    /// A set with one row for each `rows` of this one: their union.
    pub fn squashed(&self, rows: usize) -> Self {
        let union = |band: &[u64], column| band[column..].iter().step_by(self.stride).fold(0, |a, b| a | b);
        let bands = self.words.chunks(self.stride * rows);
        let words = bands.flat_map(|band| (0..self.stride).map(move |column| union(band, column)));
        Self { words: words.collect(), stride: self.stride }
    }

    /// Whether any of the `count` spots from `first` eastward is in the set.
    #[inline]
    pub fn has_any(&self, first: Spot, count: i16) -> bool {
        self.gap_east(first, count) < count
    }

    /// How far east of `from` the first member lies, itself included; or at least `limit`, if it is that far.
    #[inline(always)]
    pub fn gap_east(&self, from: Spot, limit: i16) -> i16 {
        let (index, bit) = self.place(from);
        let window = |words| (self.pair(index + words) >> bit) as u64;
        gap(limit, |words| window(words).trailing_zeros())
    }

    /// The same, westward.
    #[inline(always)]
    pub fn gap_west(&self, from: Spot, limit: i16) -> i16 {
        let (index, bit) = self.place(from);
        let window = |words: usize| (self.pair(index.wrapping_sub(words + 1)) << (63 - bit) >> 64) as u64;
        gap(limit, |words| window(words).leading_zeros())
    }

    #[inline(always)]
    fn pair(&self, index: usize) -> u128 {
        u128::from(self.word(index.wrapping_add(1))) << 64 | u128::from(self.word(index))
    }

    /// Beyond the map, all is empty.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }
}

/// Adds up the empty spots in windows of 64. The first begins at the spot itself, not at a word's border, so that most
/// scans need no second one and the branch is predicted.
#[inline(always)]
fn gap(limit: i16, empty_in_window: impl Fn(usize) -> u32) -> i16 {
    let mut window = 0;
    loop {
        let empty = empty_in_window(window);
        let gap = window as i16 * 64 + empty as i16;
        if (empty < 64) | (gap >= limit) {
            return gap;
        }
        window += 1;
    }
}

fn ones(mut word: u64) -> impl Iterator<Item = i16> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as i16);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A set that numbers its members row by row, in place of a table with an entry for every spot.
pub struct Ranked {
    pub bits: Bits,
    before_word: Vec<u32>,
}

impl Ranked {
    pub fn new(bits: Bits) -> Self {
        let counts = bits.words.iter().map(|word| word.count_ones());
        let before_word = counts.scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect();
        Self { bits, before_word }
    }

    /// How many members come no later than `spot`.
    pub fn count_through(&self, spot: Spot) -> usize {
        let (word, bit) = self.bits.place(spot);
        (self.before_word[word] + (self.bits.words[word] << (63 - bit)).count_ones()) as usize
    }

    /// The number of the last member that comes no later than `spot`.
    pub fn rank(&self, spot: Spot) -> usize {
        self.count_through(spot) - 1
    }
}
