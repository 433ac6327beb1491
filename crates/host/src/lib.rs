//! Threads, clocks and wiring: it runs a zone on a schedule, and gates between the zone and its sockets.
//!
//! It decides when things happen. What happens is in `madang-zone`, and how bytes move is in `madang-net`.
//! It prints nothing: all that an operator should know comes out as a [`Notice`].

mod files;
mod gate;
mod gates;
mod inbox;
mod meter;
mod notice;
mod runner;
mod schedule;
mod server;
mod shedding;

pub use files::raise_file_limit;
pub use meter::peak_rss_mib;
pub use notice::{Figures, Notice};
pub use server::{Server, ServerConfig, StartError};
