//! Reading a route out of the labels of its two halves.

use super::hierarchy::{Hierarchy, Node};
use super::labels::Labels;
use super::meter::{Meter, Paused};
use super::spot::Spot;

const CORNERS_AT_ONCE: usize = 1024;

#[derive(Default)]
pub struct Trace {
    /// It goes back from the meeting to the start, and then lays the route from there to the goal.
    node: Node,
    /// The nodes that it went back over, and has yet to lay.
    ahead: Vec<Node>,
    /// How many corners of the next edge are laid.
    laid: usize,
    pub route: Vec<Spot>,
}

impl Trace {
    pub fn begin(&mut self, meeting: Node) {
        (self.node, self.laid) = (meeting, 0);
        self.ahead.clear();
        self.route.clear();
    }

    #[inline]
    pub fn resume(
        &mut self,
        hierarchy: &Hierarchy,
        [start, goal]: [Spot; 2],
        [from_start, from_goal]: [&Labels; 2],
        meter: &mut Meter,
    ) -> Result<(), Paused> {
        while self.route.is_empty() {
            meter.check()?;
            meter.spend(1);
            match from_start.before(self.node) {
                Some(before) => self.ahead.push(std::mem::replace(&mut self.node, before)),
                None => self.route.extend([start, hierarchy.spot(self.node)]),
            }
        }
        let passage =
            |labels: &Labels, from, to| hierarchy.passage(from, to, labels.cost(to) - labels.cost(from));
        loop {
            meter.check()?;
            let (next, passage) = if let Some(&next) = self.ahead.last() {
                (next, passage(from_start, self.node, next))
            } else if let Some(next) = from_goal.before(self.node) {
                (next, passage(from_goal, next, self.node).reversed())
            } else {
                meter.spend(100);
                self.route.push(goal);
                return Ok(());
            };
            let count = hierarchy.passages.append_part(
                passage,
                self.laid..self.laid + CORNERS_AT_ONCE,
                &mut self.route,
            );
            meter.spend(2 + 2 * count);
            self.laid += count;
            if count < CORNERS_AT_ONCE {
                self.route.push(hierarchy.spot(next));
                self.ahead.pop();
                (self.node, self.laid) = (next, 0);
            }
        }
    }
}
