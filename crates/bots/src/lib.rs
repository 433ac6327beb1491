//! Thousands of players on one thread, each with a real socket and the real client.
//!
//! They play the crowd workload and report what they saw. They know nothing that a player's client does not.

mod bot;
mod piloted;
mod report;
mod script;
mod swarm;

pub use report::{Report, rounded};
pub use script::Script;
pub use swarm::{Swarm, SwarmConfig};
