//! Definitions in words: a [`Schema`] for editors, the [`reference()`] for the manual, and a [`Tooltip`] for
//! players.
//!
//! The first two describe the types of `madang-rules`, and the third a game's values of them. Reading and
//! writing files is left to the caller.

mod catalog;
mod language;
mod prose;
mod reference;
mod schema;
mod tooltip;

pub use language::{Language, TextError};
pub use reference::reference;
pub use schema::Schema;
pub use tooltip::{Line, LineKind, Tooltip};
