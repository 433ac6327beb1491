//! A way in few bytes. A new one is the commonest record of a chasing monster, and mostly has one point, nearby.

use crate::wire::{DecodeError, put, require, take};
use madang_rules::Point;
use madang_sim::Way;

/// A [`Way`] of at least one point, with each point told from the one before it, and the first from the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legs(
    /// The differences wrap round, so any legs lead to a way from anywhere.
    Way,
);

impl Legs {
    /// Those of `way`, for a unit at `from`. `None` if it is empty.
    pub fn new(from: Point, way: &Way) -> Option<Self> {
        let mut last = Way::grains_of(from);
        let legs = way.grains().iter().map(|&[x, z]| {
            let [last_x, last_z] = std::mem::replace(&mut last, [x, z]);
            [x.wrapping_sub(last_x), z.wrapping_sub(last_z)]
        });
        (!way.is_empty()).then(|| Self(Way::from_grains(legs)))
    }

    /// The way that they make for a unit at `from`.
    pub fn way(&self, from: Point) -> Way {
        let mut last = Way::grains_of(from);
        Way::from_grains(self.0.grains().iter().map(|&[x, z]| {
            last = [last[0].wrapping_add(x), last[1].wrapping_add(z)];
            last
        }))
    }

    pub(crate) fn count(&self) -> u8 {
        self.0.len() as u8
    }

    /// Without their count, which fits in a byte that comes before them anyway.
    pub(crate) fn put(&self, out: &mut Vec<u8>) {
        // One number for both axes wastes less of its last byte than two would.
        self.0.grains().iter().for_each(|&[x, z]| put(out, spread(zigzag(x)) | spread(zigzag(z)) << 1));
    }

    pub(crate) fn take(bytes: &mut &[u8], count: u8) -> Result<Self, DecodeError> {
        require((1..=Way::MAX).contains(&count.into()))?;
        let mut legs = [[0; 2]; Way::MAX];
        for leg in &mut legs[..count.into()] {
            let both: u32 = take(bytes)?;
            *leg = [both, both >> 1].map(|bits| unzigzag(gather(bits)));
        }
        Ok(Self(Way::from_grains(legs.into_iter().take(count.into()))))
    }
}

fn zigzag(signed: u16) -> u16 {
    signed << 1 ^ (signed >> 15).wrapping_neg()
}

fn unzigzag(folded: u16) -> u16 {
    folded >> 1 ^ (folded & 1).wrapping_neg()
}

/// Puts a zero above each bit.
fn spread(bits: u16) -> u32 {
    (0..u16::BITS).map(|at| u32::from(bits >> at & 1) << (2 * at)).sum()
}

/// Takes every other bit, from the lowest.
fn gather(bits: u32) -> u16 {
    (0..u16::BITS).map(|at| ((bits >> (2 * at) & 1) as u16) << at).sum()
}
