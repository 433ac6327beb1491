//! The one deterministic step: a pure function of rules, state and commands, with the same results on every machine.
//!
//! The server steps a [`World`]. A client [foresees](Unit::foresee) its own [`Unit`] with the same code, and
//! [advances](UnitView::advance) what it sees of the others. There is no clock, socket or player here, and no
//! skill either: only the parts that a game's data puts together.

mod arc;
mod carrier;
mod intent;
mod motion;
mod outcome;
mod outline;
mod run;
mod stage;
mod unit;
mod view;
mod way;
mod world;

pub use arc::{MissileArc, arc_reach};
pub use carrier::{CarrierId, CarrierView};
pub use intent::{Aim, Intent, Order, Pace};
pub use motion::{Motion, Rush};
pub use outcome::{Ending, Happening, Outcome, Refusal};
pub use outline::Outline;
pub use stage::{Stage, StageError};
pub use unit::{HeldBuff, SkillSlot, Unit};
pub use view::{Activity, Gauge, Phase, Side, States, Status, UnitView};
pub use way::Way;
pub use world::{RestoreError, SpawnError, World};
