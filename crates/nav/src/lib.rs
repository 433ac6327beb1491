//! The ground of a zone: which cells are open, how a body slides along walls, and where one can stand.
//!
//! It knows squares on a grid, and nothing of units, rules or time.

mod grid;
mod places;
mod slide;

pub use grid::{Cell, Edge, Grid, GridError};
pub use places::Places;
pub use slide::Slide;
