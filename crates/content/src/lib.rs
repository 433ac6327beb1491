//! A game's folder in; checked definitions, or every mistake with its place and remedy, out.
//!
//! It only reads. `docs/games.md` and `docs/maps.md` describe the files.

mod diagnostic;
mod game;
mod map;
mod measure;
mod source;
pub mod table;
mod unit;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use game::{Game, ZoneDef};
pub use map::{Map, load_map, parse_map};
