//! The definitions of gameplay. Their documentation is the manual's reference, so it speaks to designers.

mod action;
mod buff;
mod effect;
mod game;
mod skill;
mod targeting;
mod unit;

pub use action::*;
pub use buff::*;
pub use effect::*;
pub use game::*;
pub use skill::*;
pub use targeting::*;
pub use unit::*;
