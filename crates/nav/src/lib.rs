//! The ground of a zone: its walls, heights, doors and named places; how a body slides along what stops it,
//! where one can stand, and what can be seen from where.
//!
//! It knows squares on a grid, and nothing of units, rules or time.

mod approach;
mod area;
mod curve;
mod doors;
mod footprint;
mod grid;
mod landmarks;
pub mod path;
mod places;
mod sight;
mod slide;

pub use approach::Approach;
pub use area::Area;
pub use curve::*;
pub use doors::{DoorId, Doors};
pub use grid::{Cell, Edge, Grid, GridError};
pub use landmarks::{Curve, Landmarks, Region, Route, Spawn};
pub use places::Places;
pub use slide::Slide;
