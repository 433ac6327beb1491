//! The graph of corners, ranked so that a shortest path climbs, crosses a small core, and descends.

use super::contraction::Contraction;
use super::corners::Corners;
use super::lattice::{Gates, Lattice};
use super::lists::Lists;
use super::passages::{Passage, Passages};
use super::regions::{RegionId, Regions};
use super::spot::{Cost, Spot};
use super::turns::Steps;
use std::ops::Range;

/// A corner's rank. The core comes after all other nodes, and the gates are the last of the core.
pub type Node = u32;

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: Node,
    pub cost: u32,
    pub first_steps: Steps,
    /// The steps from `to` that no shortest path takes after this edge.
    pub barred: Steps,
}

/// A step that can be taken while no closed door covers these regions.
struct GateEdge {
    edge: Edge,
    regions: [RegionId; 3],
}

pub struct Hierarchy {
    spots: Vec<Spot>,
    /// By the number of a corner in its rows.
    nodes: Vec<Node>,
    open_diagonals: Vec<Steps>,
    /// From each node to higher ones; in the core, to all of its neighbours there.
    edges: Lists<Edge>,
    /// For each of those edges, the corners that it stands for.
    edge_passages: Vec<Passage>,
    pub passages: Passages,
    first_core: Node,
    first_gate: Node,
    gate_edges: Lists<GateEdge>,
}

impl Hierarchy {
    pub fn new(
        lattice: &Lattice,
        corners: &Corners,
        gates: &Gates,
        regions: &Regions,
        work_max: usize,
    ) -> Self {
        let in_rows: Vec<_> = corners.spots.bits.iter().collect();
        let mut pairs = Vec::new();
        for (&spot, corner) in in_rows.iter().zip(0..) {
            corners.after(lattice, spot, |other| pairs.push([corner, corners.spots.rank(other) as u32]));
        }
        let (at_gates, candidates): (Vec<_>, _) =
            (0..in_rows.len() as u32).partition(|&corner| gates.spots.has(in_rows[corner as usize]));
        let mut contraction = Contraction::new(lattice, &in_rows, &pairs);
        let [below, core] = contraction.run(candidates, work_max);
        let (first_core, first_gate) = (below.len() as Node, (below.len() + core.len()) as Node);
        let order = [below, core, at_gates].concat();

        let open_diagonals: Vec<_> = in_rows.iter().map(|&spot| Steps::diagonals_at(lattice, spot)).collect();
        let mut nodes = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&corner, node)| nodes[corner as usize] = node);
        let (mut edges, mut edge_passages) = (Lists::default(), Vec::new());
        for arcs in order.iter().map(|&corner| &contraction.arcs[corner as usize]) {
            edges.push(arcs.iter().map(|arc| Edge {
                to: nodes[arc.to as usize],
                cost: arc.cost,
                first_steps: arc.first_steps,
                barred: arc.back_steps.too_sharp(open_diagonals[arc.to as usize]),
            }));
            edge_passages.extend(arcs.iter().map(|arc| arc.passage));
        }
        let spots: Vec<_> = order.iter().map(|&corner| in_rows[corner as usize]).collect();

        let mut gate_edges = Lists::default();
        for &from in &spots[first_gate as usize..] {
            gate_edges.push(gates.steps_from(from).map(|to| {
                GateEdge {
                    edge: Edge {
                        to: nodes[corners.spots.rank(to)],
                        cost: from.cost_to(to),
                        first_steps: Steps::NONE,
                        barred: Steps::NONE,
                    },
                    regions: [to, Spot { x: to.x, ..from }, Spot { z: to.z, ..from }]
                        .map(|spot| regions.at(spot).expect("a step passes only where the body fits")),
                }
            }));
        }
        let passages = contraction.passages;
        Self {
            spots,
            nodes,
            open_diagonals,
            edges,
            edge_passages,
            passages,
            first_core,
            first_gate,
            gate_edges,
        }
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    pub fn core(&self) -> Range<Node> {
        self.first_core..self.len() as Node
    }

    /// The edge to a corner, by its number and spot, from a spot in plain reach of it.
    #[inline]
    pub fn link(&self, from: Spot, corner: usize, spot: Spot) -> Edge {
        let barred = Steps::toward(spot, from).too_sharp(self.open_diagonals[corner]);
        Edge { to: self.nodes[corner], cost: from.cost_to(spot), first_steps: Steps::NONE, barred }
    }

    pub fn spot(&self, node: Node) -> Spot {
        self.spots[node as usize]
    }

    /// The edges that no door affects.
    pub fn edges(&self, node: Node) -> &[Edge] {
        &self.edges[node]
    }

    /// Visits `part` of the [edges](Self::edges) of `node`, and with the last part those that open doors allow.
    /// Returns whether it was the last.
    #[inline(always)]
    pub fn for_each_edge(
        &self,
        node: Node,
        part: Range<usize>,
        regions: &Regions,
        mut visit: impl FnMut(Edge),
    ) -> bool {
        let edges = self.edges(node);
        for &edge in &edges[part.start..part.end.min(edges.len())] {
            visit(edge);
        }
        let is_last = part.end >= edges.len();
        if is_last && let Some(gate) = node.checked_sub(self.first_gate) {
            let is_open = |gate: &&GateEdge| gate.regions.iter().all(|&region| regions.is_open(region));
            self.gate_edges[gate].iter().filter(is_open).for_each(|gate| visit(gate.edge));
        }
        is_last
    }

    /// The corners that lie between the ends of an edge.
    pub fn passage(&self, from: Node, to: Node, cost: Cost) -> Passage {
        // A gate's edge is not among these, and has nothing between its ends.
        let index = self.edges(from).iter().position(|edge| edge.to == to && cost == edge.cost.into());
        index.map_or(Passage::EMPTY, |index| self.edge_passages[self.edges.span(from).start + index])
    }
}
