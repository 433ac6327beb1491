//! What the ground needs to know about a unit.

use crate::Length;
use crate::reflect::choice;
use serde::{Deserialize, Serialize};

choice! {
    /// How a body gets about.
    pub enum Movement {
        /// Walls, cliffs and closed doors stop it.
        Walk = "walk",
        /// Only the map's edge stops it.
        Fly = "fly",
    }
}

/// A square that moves over the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Body {
    /// Half the square's side.
    pub radius: Length,
    /// What stops it.
    pub movement: Movement,
}

impl Body {
    /// A body that walks.
    pub const fn walking(radius: Length) -> Self {
        Self { radius, movement: Movement::Walk }
    }
}
