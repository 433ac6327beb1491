//! Madang, an engine for online action games with big crowds.
//!
//! This is the one crate that a Rust program needs: it gathers the engine's parts and adds nothing to them.
//! The `madang` command line is built beside it.
//!
//! Hosting a game, and joining it:
//!
//! ```
//! use madang::client::{Client, Detail};
//! use madang::host::{Server, ServerConfig};
//! use madang::rules::Heading;
//! use madang::sim::{Intent, World};
//! use std::time::{Duration, Instant};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let game = madang::content::Game::load("../../games/crowd".as_ref())?;
//! let stage = game.stage(&game.zones()[0])?;
//! let server = Server::start(World::new(stage, 1), ServerConfig::default())?;
//!
//! let mut link = madang::net::Dialer::new(server.invite())?.dial()?;
//! let mut client = Client::new(Detail::Full, None);
//! let (started, mut buffer, mut events) = (Instant::now(), [0; 4096], Vec::new());
//! client.connect(started.elapsed());
//! client.intend(Intent::Walk(Heading::EAST));
//!
//! // A game would go on, and draw `client.own_position(now)` and `client.units()` on each frame.
//! while !client.is_playing() {
//!     let (now, mut arrived) = (started.elapsed(), Vec::new());
//!     let read = link.read(&mut buffer, |bytes| arrived.extend_from_slice(bytes));
//!     client.receive(now, &arrived, &mut events)?; // First, since a goodbye says why a link ended.
//!     read?;
//!     client.update(now)?;
//!     link.write(client.outgoing());
//!     std::thread::sleep(Duration::from_millis(5));
//! }
//! assert_eq!(client.units().len(), 1);
//! # Ok(())
//! # }
//! ```

pub use madang_ai as ai;
pub use madang_bots as bots;
pub use madang_client as client;
pub use madang_content as content;
pub use madang_describe as describe;
pub use madang_host as host;
pub use madang_import as import;
pub use madang_model as model;
pub use madang_nav as nav;
pub use madang_net as net;
pub use madang_protocol as protocol;
pub use madang_render as render;
pub use madang_rules as rules;
pub use madang_sim as sim;
pub use madang_testkit as testkit;
pub use madang_zone as zone;
