//! The definitions of gameplay. Their documentation is the manual's reference, so it speaks to designers.

mod action;
mod behaviour;
mod buff;
mod effect;
mod game;
mod skill;
mod spawner;
mod targeting;
pub mod task;
mod unit;
pub mod urge;

pub use action::*;
pub use behaviour::*;
pub use buff::*;
pub use effect::*;
pub use game::*;
pub use skill::*;
pub use spawner::*;
pub use targeting::*;
pub use unit::*;
