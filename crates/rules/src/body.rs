//! What the ground needs to know about a unit.

use crate::Length;
use serde::{Deserialize, Serialize};

/// How a body gets about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Movement {
    /// Walls, cliffs and closed doors stop it.
    #[default]
    Walk,
    /// Only the map's edge stops it.
    Fly,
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
