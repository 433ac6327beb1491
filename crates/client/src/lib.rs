//! A player's side of the protocol: the clocks, a replica of what is in view, and prediction of the own unit.
//!
//! Bytes and times are arguments, so the same [`Client`] runs in a window, among thousands of bots, and on a
//! test's virtual clock. It opens no socket and draws nothing.

mod carriers;
mod client;
mod clock;
mod event;
mod inputs;
mod knowledge;
mod prediction;
mod replica;
mod seen;
mod session;
mod trip;
mod wishes;

pub use client::{Client, Detail};
pub use event::{Ended, Event};
pub use seen::Seen;
