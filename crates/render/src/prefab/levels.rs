//! Levels of detail for a whole model, from those of its parts.

use super::geometry::Piece;
use madang_model::{Level, Model};
use std::collections::BTreeMap;
use std::ops::Range;

const COUNT_MAX: usize = 16;
/// A level has at most this share of the last one's triangles.
const KEPT_MAX: f32 = 0.75;

pub(crate) struct Levels {
    pub count: usize,
    /// For each level, the most that any part strays, in the model's metres. The rest are infinite.
    errors: [f32; COUNT_MAX],
}

/// For each material and number of influences, its indices at each level.
type Groups = BTreeMap<(u32, u8), Vec<Range<u32>>>;

impl Levels {
    /// Also returns all indices, and where each group's are.
    pub(super) fn new(model: &Model, pieces: &[Piece]) -> (Self, Vec<u32>, Groups) {
        let chain = |piece: &Piece| model.mesh_of(&piece.part).levels.of(model.levels());
        let within = |piece: &Piece, error: f32| -> &Level {
            let chain = chain(piece);
            &chain[chain[1..].iter().take_while(|level| level.error * piece.scale <= error).count()]
        };
        // Each part's step down is a saving, to be had at its error.
        let steps = |piece| {
            chain(piece).array_windows().map(move |[from, to]: &[Level; 2]| {
                (to.error * piece.scale, from.indices.count.saturating_sub(to.indices.count) as usize)
            })
        };
        let mut steps: Vec<_> = pieces.iter().flat_map(steps).collect();
        steps.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut left: usize = pieces.iter().map(|piece| chain(piece)[0].indices.count as usize).sum();
        let (mut errors, mut last) = (vec![-1.0], left);
        for (error, saving) in steps {
            left = left.saturating_sub(saving);
            if left as f32 <= KEPT_MAX * last as f32 && errors.len() < COUNT_MAX {
                errors.push(error);
                last = left;
            }
        }

        let mut members = BTreeMap::<_, Vec<_>>::new();
        pieces.iter().for_each(|piece| {
            members.entry((piece.part.material, piece.influences)).or_default().push(piece)
        });
        let mut indices = Vec::new();
        let mut add = |members: &[&Piece], error: f32| {
            let start = indices.len() as u32;
            for piece in members {
                indices.extend(
                    within(piece, error)
                        .indices
                        .of(model.indices())
                        .iter()
                        .map(|index| piece.first_vertex + index),
                );
            }
            start..indices.len() as u32
        };
        let groups = members
            .into_iter()
            .map(|(key, members)| (key, errors.iter().map(|&error| add(&members, error)).collect()))
            .collect();
        let levels = Self {
            count: errors.len(),
            errors: std::array::from_fn(|at| errors.get(at).copied().unwrap_or(f32::INFINITY)),
        };
        (levels, indices, groups)
    }

    /// The coarsest level that strays by less than `error`.
    #[inline]
    pub fn within(&self, error: f32) -> usize {
        (self.errors.iter().map(|&own| u32::from(own < error)).sum::<u32>() as usize).saturating_sub(1)
    }

    /// The coarsest level that strays by less than `factor` times what `level` does.
    pub fn coarser(&self, level: usize, factor: f32) -> usize {
        self.within(self.errors[level] * factor).max(level)
    }
}
