//! The goal's half of a search: a flow field over the hierarchy, grown only as far as is asked of it.
//!
//! It is an A* from the goal. What it has settled is exact whichever start it was aiming for, so for another start
//! it reorders its frontier and goes on.

use super::beacons::Target;
use super::class::Class;
use super::cone::Cone;
use super::hierarchy::Node;
use super::labels::{Label, Labels};
use super::meter::{Meter, Paused};
use super::spot::{Cost, Spot};
use super::turns::Steps;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A corner that faces a long, ragged wall has thousands of edges.
const EDGES_AT_ONCE: usize = 256;
const EXITS_AT_ONCE: usize = 1024;

#[derive(Default)]
pub struct Field {
    /// The side of its class, and its goal.
    pub key: Option<(i16, Spot)>,
    /// Its labels go on into the core as the field grows.
    pub cone: Cone,
    start: Target,
    /// How many nodes of the start's cone, from the first, have yet to be tried as its exits from the core.
    untried: usize,
    /// How many reached nodes, from the first, have yet to be weighed for this start.
    unweighed: usize,
    /// Nodes by the least cost of a whole path through them.
    frontier: BinaryHeap<Reverse<Label>>,
    /// Nodes that tie with the one last settled. Grids are full of ties, and the newest is nearest to the start.
    ties: Vec<Label>,
    /// The node that is being settled, and how many of its edges are taken.
    expanding: Option<(Label, usize)>,
    /// The cost of the best whole path so far, and where its halves meet.
    meeting: Option<Label>,
}

impl Field {
    /// Turns toward the start that has climbed to these labels. The field's own cone must be climbed too.
    pub fn aim(&mut self, start: &Labels) {
        (self.start, self.untried) = (Target::default(), start.reached.len());
        (self.unweighed, self.expanding, self.meeting) = (self.cone.labels.reached.len(), None, None);
        self.frontier.clear();
        self.ties.clear();
    }

    /// Grows until no path can beat the best, and returns the node where that one meets `cone`.
    pub fn meet(&mut self, class: &Class, cone: &Labels, meter: &mut Meter) -> Result<Node, Paused> {
        while self.untried > 0 {
            meter.check()?;
            let nodes = cone.reached[..self.untried].iter().rev().take(EXITS_AT_ONCE);
            let exits = nodes.take_while(|&node| class.hierarchy.core().contains(node));
            let count = class.beacons.add_exits(&mut self.start, exits.map(|&node| (node, cone.cost(node))));
            meter.spend(5 * count);
            self.untried = if count < EXITS_AT_ONCE { 0 } else { self.untried - count };
        }
        while self.unweighed > 0 {
            meter.check()?;
            self.unweighed -= 1;
            let node = self.cone.labels.reached[self.unweighed];
            self.try_meeting(node, cone);
            meter.spend(2);
            if class.hierarchy.core().contains(&node) && !self.is_settled(node) {
                self.weigh(class, node, 0, meter);
            }
        }
        loop {
            meter.check()?;
            if let Some((label, taken)) = self.expanding.take() {
                self.expand(class, label, taken, meter);
                continue;
            }
            let next = self.ties.pop().or_else(|| Some(self.frontier.pop()?.0));
            let Some(next) = next.filter(|next| next.cost() < self.to_beat()) else {
                return Ok(self.meeting.expect("both ends are on one island").node());
            };
            meter.spend(24);
            if !self.is_settled(next.node()) {
                self.try_meeting(next.node(), cone);
                self.expand(class, next, 0, meter);
            }
        }
    }

    /// Settling a node takes all of its steps, and then bars them.
    fn is_settled(&self, node: Node) -> bool {
        self.cone.labels.barred[node as usize] == Steps::ALL
    }

    /// A node that is left half done is not settled, so a search for another start takes it up again.
    #[inline(always)]
    fn expand(&mut self, class: &Class, settled: Label, taken: usize, meter: &mut Meter) {
        let (node, so_far) = (settled.node(), self.cone.labels.cost(settled.node()));
        let barred = self.cone.labels.barred[node as usize];
        let is_done = class.hierarchy.for_each_edge(
            node,
            taken..taken + EDGES_AT_ONCE,
            &class.regions,
            #[inline(always)] // A call for each edge slows a large core by a fifth.
            |edge| {
                let (best, cost) =
                    (&mut self.cone.labels.best[edge.to as usize], so_far + Cost::from(edge.cost));
                meter.spend(1);
                if (cost < best.cost()) & !edge.first_steps.overlaps(barred) {
                    self.cone.labels.barred[edge.to as usize] = edge.barred;
                    if std::mem::replace(best, Label::new(cost, node)) == Label::NONE {
                        self.cone.labels.reached.push(edge.to);
                    }
                    self.weigh(class, edge.to, settled.cost(), meter);
                }
            },
        );
        if is_done {
            self.cone.labels.barred[node as usize] = Steps::ALL;
        } else {
            self.expanding = Some((settled, taken + EDGES_AT_ONCE));
        }
    }

    /// Puts `node` on the frontier, unless no path through it can win. None costs less than `least`.
    #[inline]
    fn weigh(&mut self, class: &Class, node: Node, least: Cost, meter: &mut Meter) {
        meter.spend(14);
        let whole = self.cone.labels.cost(node) + class.beacons.least_cost(node, &self.start);
        if whole == least {
            self.ties.push(Label::new(whole, node));
        } else if whole < self.to_beat() {
            self.frontier.push(Reverse(Label::new(whole, node)));
        }
    }

    fn try_meeting(&mut self, node: Node, cone: &Labels) {
        let whole = self.cone.labels.cost(node) + cone.cost(node);
        if whole < self.to_beat() {
            self.meeting = Some(Label::new(whole, node));
        }
    }

    fn to_beat(&self) -> Cost {
        self.meeting.unwrap_or(Label::NONE).cost()
    }
}
