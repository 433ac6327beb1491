//! Steering: how to move from one moment to the next, as plain maths that knows no world and allocates nothing.
//!
//! A behaviour is a method of [`Steerer`] that returns a [`Wish`]. Wishes are blended, and [`Steerer::step`] grants
//! the result: at once to a kinematic agent, by degrees to an accelerated one.
//!
//! Lengths are in metres and times in seconds. A vector's `x` is east and its `y` is the world's Z, south. Angles
//! are in radians from +X toward +Z, so a positive turn is to the right.
//!
//! ```
//! use glam::vec2;
//! use madang_ai::steering::{Agent, Limits, Steerer, blend_by_priority};
//!
//! let limits = Limits { speed: 4.0, turn_rate: 6.0, acceleration: Some(10.0), turn_acceleration: None };
//! let mut wolf = Steerer { agent: Agent::default(), limits, dt: 0.2 };
//! let (fire, den) = (vec2(0.0, -9.0), vec2(6.0, 2.0));
//! for _ in 0..20 {
//!     wolf.agent = wolf.step(blend_by_priority([wolf.flee(fire, 3.0), wolf.arrive(den, 0.5)]));
//! }
//! assert!(wolf.agent.position.distance(den) <= 0.5);
//! ```

mod avoidance;
mod convert;
mod detour;
mod flock;
mod formation;
mod geometry;
mod goals;
mod motion;
mod roaming;
mod wish;

pub use convert::{to_heading, to_point, to_radians, to_vec};
pub use detour::detour;
pub use formation::place_in;
pub use madang_rules::Pattern;
pub use motion::{Agent, Limits, Steerer};
pub use wish::{Wish, blend_by_priority, blend_by_weight};
