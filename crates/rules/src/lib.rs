//! The numbers, ids and definitions that every other part of Madang speaks in.
//!
//! Everything here is plain data in integers, so it means the same on every machine. Reading definitions
//! from files is left to `madang-content`, and acting on them to `madang-sim`.

mod body;
mod cooldowns;
mod defs;
mod heading;
mod ids;
mod space;
mod time;

pub use body::{Body, Movement};
pub use cooldowns::MessageCooldowns;
pub use defs::{AttackDef, MessageDef, Rules, RulesError, UnitDef, limits};
pub use heading::Heading;
pub use ids::{MessageKind, UnitId, UnitKind};
pub use space::{Length, Point};
pub use time::{Moment, Tick, TickRate, Ticks};
