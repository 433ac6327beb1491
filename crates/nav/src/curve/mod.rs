//! Bézier curves and splines of them, walked at constant speed: for routes, missiles' arcs and cameras' rails.
//!
//! A curve has any number of axes, in any one unit. Its numbers are floats, but meet only `+ - * /` and square roots,
//! which IEEE 754 defines to the last bit. So the simulation gets the same results on every machine.

mod bezier;
mod rail;
mod spline;
mod track;
mod vector;

pub use bezier::{Bezier, DEGREE_MAX};
pub use rail::Rail;
pub use spline::Spline;
pub use track::Track;
