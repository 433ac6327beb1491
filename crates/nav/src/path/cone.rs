//! The start's half of a search: every way up from it, as far as the core.

use super::hierarchy::{Edge, Hierarchy, Node};
use super::labels::{Label, Labels};
use super::meter::{Meter, Paused};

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

    pub fn begin(&mut self, links: &[Edge]) {
        // An abandoned climb leaves some.
        while self.pop().is_some() {}
        self.labels.clear();
        self.next_word = 0;
        links.iter().for_each(|link| self.offer(link.to, Label::new(link.cost.into(), link.to)));
    }

    pub fn climb(&mut self, hierarchy: &Hierarchy, meter: &mut Meter) -> Result<(), Paused> {
        loop {
            meter.check()?;
            let Some(node) = self.pop() else { return Ok(()) };
            meter.spend(6);
            if node < hierarchy.core().start {
                let (cost, edges) = (self.labels.cost(node), hierarchy.edges(node));
                edges
                    .iter()
                    .for_each(|edge| self.offer(edge.to, Label::new(cost + u64::from(edge.cost), node)));
                meter.spend(edges.len());
            }
        }
    }

    #[inline]
    fn offer(&mut self, node: Node, label: Label) {
        let best = &mut self.labels.best[node as usize];
        *best = label.min(*best);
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
