//! A world as bytes, and as a hash of them.

use crate::units::{Slot, Units};
use crate::{Stage, World};
use madang_rules::Tick;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"MDGWORLD";
const VERSION: u8 = 1;

/// Why bytes are not a world.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    /// They never were one.
    #[error("this is not a saved world")]
    NotAWorld,
    /// A newer release wrote them.
    #[error("the world was saved in format {0}, and this release reads {VERSION}: use a newer release")]
    Version(u8),
    /// They were cut short or changed.
    #[error("the saved world is damaged")]
    Damaged,
    /// A unit is of an unknown kind, or stands in a wall.
    #[error("the world was saved with other rules or another map")]
    OtherStage,
}

impl World {
    /// The whole state, without the stage.
    pub fn save(&self) -> Vec<u8> {
        let state = self.state();
        [MAGIC.as_slice(), &[VERSION], &xxh3_64(&state).to_le_bytes(), &state].concat()
    }

    /// A fingerprint of the whole state. Worlds with the same hash go on the same way.
    pub fn hash(&self) -> u64 {
        xxh3_64(&self.state())
    }

    fn state(&self) -> Vec<u8> {
        postcard::to_stdvec(&(self.tick(), self.storage().slots())).expect("plain data always encodes")
    }

    /// The world that [`Self::save`] wrote.
    pub fn restore(stage: Arc<Stage>, bytes: &[u8]) -> Result<Self, RestoreError> {
        let rest = match bytes.strip_prefix(MAGIC).ok_or(RestoreError::NotAWorld)? {
            [VERSION, rest @ ..] => rest,
            [version, ..] => return Err(RestoreError::Version(*version)),
            [] => return Err(RestoreError::Damaged),
        };
        let (_, state) = rest
            .split_first_chunk()
            .filter(|&(&hash, state)| u64::from_le_bytes(hash) == xxh3_64(state))
            .ok_or(RestoreError::Damaged)?;
        let (tick, slots): (Tick, Vec<Slot>) =
            postcard::from_bytes(state).map_err(|_| RestoreError::Damaged)?;
        let units = Units::from_slots(slots).filter(|_| tick <= Tick::MAX).ok_or(RestoreError::Damaged)?;
        if !units.iter().all(|(_, unit)| stage.admits(&unit.view)) {
            return Err(RestoreError::OtherStage);
        }
        Ok(Self::from_parts(stage, tick, units))
    }
}
