//! The messages between a zone and its clients, and their bytes. `docs/protocol.md` describes them.
//!
//! Decoders take any bytes and never panic. Whether a well-formed message makes sense at that point is for
//! `madang-zone` and `madang-client` to say; encryption and sockets are in `madang-net`.

mod change;
mod checksum;
mod framing;
mod id;
mod lane;
mod legs;
mod reason;
mod record;
mod stage;
pub mod timing;
mod to_client;
mod to_server;
mod view;
mod wire;

pub use change::{CarrierChange, Change};
pub use checksum::Checksum;
pub use framing::Deframer;
pub use lane::{Lane, Slot};
pub use legs::Legs;
pub use reason::Reason;
pub use record::{Record, Records};
pub use stage::KnownStage;
pub use to_client::{Ack, ToClient};
pub use to_server::{Hello, Input, ToServer, Token};
pub use wire::DecodeError;

/// Both ends must speak the same one. It changes with the bytes, and with anything that a client simulates.
pub const VERSION: u16 = 3;
