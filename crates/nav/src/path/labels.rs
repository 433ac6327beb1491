//! What a search knows of each node: the cost of the best way there, and the node before.

use super::hierarchy::Node;
use super::meter::{Meter, Paused};
use super::spot::{Cost, DIAGONAL};
use super::turns::Steps;
use crate::Grid;

/// A cost and a node in one word, which orders by cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(u64);

const NODE_BITS: u32 = 2 * Grid::SIDE_MAX.ilog2();
// Two paths through every cell of the largest map do not overflow a label.
const _: () = assert!((2 * DIAGONAL as Cost) << NODE_BITS < Label::NONE.cost());

impl Label {
    pub const NONE: Self = Self(u64::MAX);

    pub fn new(cost: Cost, node: Node) -> Self {
        Self(cost << NODE_BITS | u64::from(node))
    }

    pub const fn cost(self) -> Cost {
        self.0 >> NODE_BITS
    }

    pub fn node(self) -> Node {
        (self.0 % (1 << NODE_BITS)) as Node
    }
}

#[derive(Default)]
pub struct Labels {
    /// By node. The first node of a way names itself as the one before.
    pub best: Vec<Label>,
    /// By node: the steps that cannot follow its best way.
    pub barred: Vec<Steps>,
    /// The nodes whose labels are to be cleared.
    pub reached: Vec<Node>,
}

impl Labels {
    pub fn make_room(&mut self, nodes: usize) {
        self.best.resize(self.best.len().max(nodes), Label::NONE);
        self.barred.resize(self.best.len(), Steps::NONE);
    }

    pub fn clear(&mut self, meter: &mut Meter) -> Result<(), Paused> {
        const AT_ONCE: usize = 1024;
        while !self.reached.is_empty() {
            meter.check()?;
            let nodes = self.reached.drain(self.reached.len().saturating_sub(AT_ONCE)..);
            meter.spend(nodes.len());
            nodes.for_each(|node| self.best[node as usize] = Label::NONE);
        }
        Ok(())
    }

    pub fn cost(&self, node: Node) -> Cost {
        self.best[node as usize].cost()
    }

    /// The node before `node` on its best way, unless it is the first.
    pub fn before(&self, node: Node) -> Option<Node> {
        Some(self.best[node as usize].node()).filter(|&before| before != node)
    }
}
