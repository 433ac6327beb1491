//! A game's folder in; checked definitions, or every mistake with its place and remedy, out.
//!
//! It only reads. `docs/games.md` describes the files.

mod diagnostic;
mod game;
mod map;
mod measure;
mod source;
pub mod table;
mod unit;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use game::{Game, ZoneDef};
pub use map::{load_map, parse_map};
