//! Units that act by themselves. They only ever give the intents that a player could.
//!
//! It can tell from a skill's definition whom the skill is for and how far it reaches, follow an owner, and walk a
//! route, all in straight lines. It finds no paths.

mod choice;
mod minds;
mod purpose;
pub mod steering;

pub use choice::{choose, guess};
pub use minds::Minds;
