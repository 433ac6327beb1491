//! The one deterministic step: a pure function of rules, state and commands, in integers.
//!
//! The server steps a [`World`]. A client steps its own [`Unit`] with the same code to predict it, and
//! [advances](UnitView::advance) what it sees of the others. There is no clock, socket or player here.

mod neighbours;
mod save;
mod stage;
mod unit;
mod units;
mod world;

pub use save::RestoreError;
pub use stage::Stage;
pub use unit::{Intent, Motion, Unit, UnitView};
pub use world::{Hit, Outcome, SpawnError, World};
