//! A game's folder in; checked definitions, or every mistake with its place and remedy, out.
//!
//! It only reads. `docs/games.md`, `docs/tables.md` and `docs/maps.md` describe the files.
//!
//! Files of every format become one kind of tree. `extends` merges trees, and one reader turns a tree into any
//! [reflected](madang_rules::reflect) type. Only the checks across fields know a field by its name.

mod catalog;
mod checks;
mod diagnostic;
mod files;
mod folders;
mod formula;
mod game;
mod game_file;
mod lexicon;
pub mod limits;
mod load;
mod map;
mod reader;
mod renumber;
mod report;
pub mod scenario;
mod source;
mod spelling;
mod suite;
pub mod table;
mod tree;
mod values;
mod zones;

pub use catalog::Heritage;
pub use diagnostic::{Diagnostic, Diagnostics};
pub use game::{Counts, Game};
pub use game_file::{GameFile, Setup, ZoneEdge, ZoneFile};
pub use map::{Map, Query, load_map, load_scenario, parse_map};
pub use source::Source;
pub use suite::{Placed, Suite, Test};
pub use zones::ZoneDef;
