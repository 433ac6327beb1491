//! A zone and its clients in one process, on a virtual clock, over links that delay, stall and cut.
//!
//! Nothing sleeps and no socket opens, so an hour of play takes a moment and a seed repeats a failure. On every
//! tick that any client applies, a [`Rig`] compares its whole view with the server's true state, and panics
//! on any difference. TLS and the drivers are left to the tests of `madang-net` and `madang-host`.
//!
//! A game's own tests [run](run_test) on the same rig.

mod log;
mod pipe;
mod player;
mod rig;
mod scenario;
mod timeline;
mod truth;

pub use pipe::Latency;
pub use player::Player;
pub use rig::{Rig, Seat};
pub use scenario::{Verdict, run_test};
