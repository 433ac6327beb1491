//! Names for things, as small dense numbers.

use serde::{Deserialize, Serialize};

/// A unit in a world. An id outlives its unit safely: it then finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId {
    /// Dense, and reused after the unit is gone.
    pub index: u16,
    /// How many units held this index before.
    pub generation: u32,
}

/// A unit's definition, by its place in [`Rules::units`](crate::Rules::units).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct UnitKind(pub u16);

/// One of a game's own messages, by its place in [`Rules::messages`](crate::Rules::messages).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MessageKind(pub u8);
