//! Shortest paths for square bodies. `docs/paths.md` describes them; [`Planner`] is the way in.
//!
//! Each size of body has a `lattice` of the spots where it fits. A shortest path turns only at the lattice's
//! `corners`, whose graph is contracted into a `hierarchy`. A `search` climbs that from the start, in a `cone`,
//! and meets a `field` that grows from the goal, guided through the core by `beacons`.
//!
//! All of that is built once. A door changes only which `regions` are joined.

mod beacons;
mod bits;
mod class;
mod cone;
mod contraction;
mod corners;
mod ends;
mod field;
mod hierarchy;
mod labels;
mod lattice;
mod lists;
mod meter;
mod nearest;
mod passages;
mod planner;
mod queue;
mod regions;
mod search;
mod smoothing;
mod spot;
mod terrain;
mod trace;
mod turns;
mod way_out;

use madang_rules::Point;
pub use planner::Planner;

/// A way to walk, at any angle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// Smoothed corners after the start, the end last. Empty if there is nowhere to go.
    pub points: Vec<Point>,
    /// It ends at the goal, and not just as near as can be.
    pub reaches: bool,
}

/// A shortest way in eight directions, before smoothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExactPath {
    /// The start first and the end last. From each to the next is a run of straight or of diagonal steps.
    pub points: Vec<Point>,
    /// How many steps go along a row or a column.
    pub straight_steps: u32,
    /// How many go across.
    pub diagonal_steps: u32,
}

impl ExactPath {
    /// The length in metres, for reports.
    pub fn metres(&self) -> f64 {
        f64::from(self.straight_steps) + f64::from(self.diagonal_steps) * std::f64::consts::SQRT_2
    }
}
