//! The goal's half of a search: a flow field over the hierarchy, grown only as far as is asked of it.
//!
//! It is an A* from the goal. What it has settled is exact whichever start it was aiming for, so for another start
//! it reorders its frontier and goes on.

use super::beacons::Fix;
use super::class::Class;
use super::hierarchy::{Edge, Node};
use super::labels::{Label, Labels};
use super::meter::{Meter, Paused};
use super::spot::{Cost, Spot};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Default)]
pub struct Field {
    /// The side of its class, and its goal.
    pub key: Option<(i16, Spot)>,
    pub labels: Labels,
    is_settled: Vec<bool>,
    start: Fix,
    /// How many reached nodes, from the first, have yet to be weighed for this start.
    unweighed: usize,
    /// Nodes by the least cost of a whole path through them.
    frontier: BinaryHeap<Reverse<Label>>,
    /// Nodes that tie with the one last settled. Grids are full of ties, and the newest is nearest to the start.
    ties: Vec<Label>,
    /// The cost of the best whole path so far, and where its halves meet.
    meeting: Option<Label>,
}

impl Field {
    pub fn make_room(&mut self, nodes: usize) {
        self.labels.make_room(nodes);
        self.is_settled.resize(self.labels.best.len(), false);
    }

    pub fn begin(&mut self, key: (i16, Spot), links: &[Edge], meter: &mut Meter) {
        meter.spend(self.labels.reached.len() / 2);
        self.labels.reached.iter().for_each(|&node| self.is_settled[node as usize] = false);
        self.labels.clear();
        self.key = Some(key);
        for link in links {
            self.labels.best[link.to as usize] = Label::new(link.cost.into(), link.to);
            self.labels.reached.push(link.to);
        }
    }

    pub fn aim(&mut self, start: Fix) {
        (self.start, self.unweighed, self.meeting) = (start, self.labels.reached.len(), None);
        self.frontier.clear();
        self.ties.clear();
    }

    /// Grows until no path can beat the best, and returns the node where that one meets `cone`.
    pub fn meet(&mut self, class: &Class, cone: &Labels, meter: &mut Meter) -> Result<Node, Paused> {
        while self.unweighed > 0 {
            meter.check()?;
            self.unweighed -= 1;
            let node = self.labels.reached[self.unweighed];
            self.try_meeting(node, cone);
            meter.spend(2);
            if !self.is_settled[node as usize] {
                self.weigh(class, node, 0, meter);
            }
        }
        loop {
            meter.check()?;
            let next = self.ties.pop().or_else(|| Some(self.frontier.pop()?.0));
            let Some(next) = next.filter(|next| next.cost() < self.to_beat()) else {
                return Ok(self.meeting.expect("both ends are on one island").node());
            };
            meter.spend(16);
            if !std::mem::replace(&mut self.is_settled[next.node() as usize], true) {
                self.try_meeting(next.node(), cone);
                self.expand(class, next, meter);
            }
        }
    }

    fn expand(&mut self, class: &Class, settled: Label, meter: &mut Meter) {
        let (node, so_far) = (settled.node(), self.labels.cost(settled.node()));
        class.hierarchy.for_each_edge(node, &class.regions, |edge| {
            let (best, cost) = (&mut self.labels.best[edge.to as usize], so_far + Cost::from(edge.cost));
            meter.spend(1);
            if cost < best.cost() {
                if std::mem::replace(best, Label::new(cost, node)) == Label::NONE {
                    self.labels.reached.push(edge.to);
                }
                self.weigh(class, edge.to, settled.cost(), meter);
            }
        });
    }

    /// Puts `node` on the frontier, unless no path through it can win. None costs less than `least`.
    #[inline]
    fn weigh(&mut self, class: &Class, node: Node, least: Cost, meter: &mut Meter) {
        meter.spend(8);
        let whole = self.labels.cost(node) + class.beacons.fix(node).least_cost_to(&self.start);
        if whole == least {
            self.ties.push(Label::new(whole, node));
        } else if whole < self.to_beat() {
            self.frontier.push(Reverse(Label::new(whole, node)));
        }
    }

    fn try_meeting(&mut self, node: Node, cone: &Labels) {
        let whole = self.labels.cost(node) + cone.cost(node);
        if whole < self.to_beat() {
            self.meeting = Some(Label::new(whole, node));
        }
    }

    fn to_beat(&self) -> Cost {
        self.meeting.unwrap_or(Label::NONE).cost()
    }
}
