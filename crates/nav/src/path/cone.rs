//! Every way up from one end of a path, as far as the core.

use super::hierarchy::{Edge, Hierarchy, Node};
use super::labels::{Label, Labels};
use super::meter::{Meter, Paused};
use std::hint::select_unpredictable;

/// Edges lead only upward, so nodes are taken in order of rank, with no heap.
#[derive(Default)]
pub struct Cone {
    pub labels: Labels,
    /// A bit for each node that has a label, but is not yet listed as reached.
    pending: Vec<u64>,
    /// No word before this one has a bit set.
    next_word: usize,
}

impl Cone {
    pub fn make_room(&mut self, nodes: usize) {
        self.labels.make_room(nodes);
        self.pending.resize(self.labels.best.len().div_ceil(64), 0);
    }

    pub fn clear(&mut self, meter: &mut Meter) -> Result<(), Paused> {
        // An abandoned climb leaves some.
        while self.pop().is_some() {
            meter.spend(2);
            meter.check()?;
        }
        self.labels.clear(meter)?;
        self.next_word = 0;
        Ok(())
    }

    /// Adds an edge from the end itself, between clearing and climbing.
    pub fn link(&mut self, edge: Edge) {
        self.offer(&edge, Label::new(edge.cost.into(), edge.to));
    }

    pub fn climb(&mut self, hierarchy: &Hierarchy, meter: &mut Meter) -> Result<(), Paused> {
        loop {
            meter.check()?;
            let Some(node) = self.pop() else { return Ok(()) };
            meter.spend(6);
            if node < hierarchy.core().start {
                let (cost, edges) = (self.labels.cost(node), hierarchy.edges(node));
                let barred = self.labels.barred[node as usize];
                for edge in edges.iter().filter(|edge| !edge.first_steps.overlaps(barred)) {
                    self.offer(edge, Label::new(cost + u64::from(edge.cost), node));
                }
                meter.spend(edges.len());
            }
        }
    }

    #[inline]
    fn offer(&mut self, edge: &Edge, label: Label) {
        let node = edge.to;
        let (best, barred) = (&mut self.labels.best[node as usize], &mut self.labels.barred[node as usize]);
        let is_better = label < *best;
        *best = select_unpredictable(is_better, label, *best);
        *barred = select_unpredictable(is_better, edge.barred, *barred);
        self.pending[node as usize / 64] |= 1 << (node % 64);
    }

    #[inline]
    fn pop(&mut self) -> Option<Node> {
        let rest = &self.pending[self.next_word..];
        self.next_word += rest.iter().position(|&word| word != 0).unwrap_or(rest.len());
        let word = self.pending.get_mut(self.next_word)?;
        let node = self.next_word as Node * 64 + word.trailing_zeros();
        *word &= *word - 1;
        self.labels.reached.push(node);
        Some(node)
    }
}
