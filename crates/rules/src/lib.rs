//! The numbers, ids and definitions that every other part of Madang speaks in.
//!
//! Everything here is plain data in integers, so it means the same on every machine. Reading definitions
//! from files is left to `madang-content`, and acting on them to `madang-sim`.

mod body;
mod cooldowns;
mod defs;
mod fixed;
mod formula;
mod heading;
mod ids;
mod kinds;
pub mod limits;
pub mod reflect;
mod rules;
mod soundness;
mod space;
mod time;

pub use body::{Body, Movement};
pub use cooldowns::MessageCooldowns;
pub use defs::*;
pub use fixed::Fixed;
pub use formula::*;
pub use heading::Heading;
pub use ids::*;
pub use kinds::Kinds;
pub use rules::{Definitions, ResourceStats, Rules, RulesError};
pub use space::{Length, Point};
pub use time::{Moment, Tick, TickRate, Ticks};
