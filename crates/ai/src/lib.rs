//! Units that act by themselves. They only ever give the intents that a player could.
//!
//! There are three levels, and each can be used alone. *Movement* is a [`Journey`] along a path, or [`steering`].
//! *Decision* is a [`Pilot`] that runs a behaviour for one unit, or just [`choose`] for its skills. *Strategy* is
//! [`Minds`], which runs all of a world's, with their squads and spawners. Paths themselves are `madang-nav`'s.

mod choice;
mod commons;
mod journey;
mod mind;
mod minds;
mod pilot;
mod purpose;
mod rings;
mod spawners;
mod squads;
pub mod steering;
mod surroundings;
mod watch;

pub use choice::choose;
pub use commons::Commons;
pub use journey::{Journey, Need};
pub use mind::{Mind, Musing};
pub use minds::{Census, Minds};
pub use pilot::Pilot;
pub use surroundings::Surroundings;
