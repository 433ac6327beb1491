//! Asking whether one unit's definition extends another's, in constant time.

use crate::{Id, UnitKind};

/// The tree that `extends` makes of a game's units.
///
/// Kinds are numbered depth first, so a kind and all that extend it are one run of numbers. The question is then
/// a subtraction and a comparison, however deep the tree is. Ids stay as they are, so a reload can keep them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kinds(Vec<Run>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    first: u32,
    count: u32,
}

impl Kinds {
    /// From each kind's parent. `None` if a parent is unknown, or a kind is its own ancestor.
    pub fn new(parents: &[Option<UnitKind>]) -> Option<Self> {
        let mut children = vec![0u32; parents.len()];
        for parent in parents.iter().flatten() {
            *children.get_mut(parent.index())? += 1;
        }
        // Leaves first, so that each kind's count is whole before it is added to its parent's.
        let mut runs = vec![Run { first: 0, count: 1 }; parents.len()];
        let mut order: Vec<usize> = (0..parents.len()).filter(|&kind| children[kind] == 0).collect();
        for done in 0..parents.len() {
            let kind = *order.get(done)?;
            if let Some(parent) = parents[kind].map(Id::index) {
                runs[kind].first = runs[parent].count;
                runs[parent].count += runs[kind].count;
                children[parent] -= 1;
                order.extend((children[parent] == 0).then_some(parent));
            }
        }
        // Then roots first, turning each place within a parent's run into a number.
        let mut next_root = 0;
        for &kind in order.iter().rev() {
            runs[kind].first += match parents[kind] {
                Some(parent) => runs[parent.index()].first,
                None => {
                    next_root += runs[kind].count;
                    next_root - runs[kind].count
                }
            };
        }
        Some(Self(runs))
    }

    /// Whether `kind` is `ancestor` or extends it.
    #[inline]
    pub fn is_a(&self, kind: UnitKind, ancestor: UnitKind) -> bool {
        let run = self.0[ancestor.index()];
        self.0[kind.index()].first.wrapping_sub(run.first) < run.count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_walk_on_any_forest_and_refuses_a_cycle() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut order: Vec<u16> = (0..30).collect();
            random.shuffle(&mut order);
            let mut parents = vec![None; order.len()];
            for at in 1..order.len() {
                parents[usize::from(order[at])] =
                    (random.u8(..6) > 0).then(|| UnitKind(order[random.usize(..at)]));
            }
            let kinds = Kinds::new(&parents).unwrap();
            for (kind, ancestor) in (0..900).map(|pair| (UnitKind(pair / 30), UnitKind(pair % 30))) {
                let walked =
                    std::iter::successors(Some(kind), |at| parents[at.index()]).any(|at| at == ancestor);
                assert_eq!(kinds.is_a(kind, ancestor), walked, "seed {seed}");
            }
        }
        assert_eq!(Kinds::new(&[Some(UnitKind(1)), Some(UnitKind(0)), None]), None);
    }
}
