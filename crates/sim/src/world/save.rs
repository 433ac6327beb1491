//! A world as bytes, and as a hash of them.

use super::state::unit_id;
use super::{State, World};
use crate::Stage;
use crate::unit::Existence;
use madang_rules::Tick;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"MDGWORLD";
const VERSION: u8 = 2;

/// Why bytes are not a world.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    /// They never were one.
    #[error("this is not a saved world")]
    NotAWorld,
    /// Another release wrote them.
    #[error(
        "the world was saved in format {0}, and this release reads {VERSION}: use the release that saved it"
    )]
    Version(u8),
    /// They were cut short or changed.
    #[error("the saved world is damaged")]
    Damaged,
    /// Something in it is not defined, or stands in a wall.
    #[error("the world was saved with other rules or another map")]
    OtherStage,
}

impl World {
    /// The whole state, without the stage.
    pub fn save(&self) -> Vec<u8> {
        let state = self.encoded();
        [MAGIC.as_slice(), &[VERSION], &xxh3_64(&state).to_le_bytes(), &state].concat()
    }

    /// A fingerprint of the whole state. Worlds with the same hash go on the same way.
    pub fn hash(&self) -> u64 {
        xxh3_64(&self.encoded())
    }

    fn encoded(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.state).expect("plain data always encodes")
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
        let mut state: State = postcard::from_bytes(state).map_err(|_| RestoreError::Damaged)?;
        state
            .units
            .reindex()
            .and(state.carriers.reindex())
            .filter(|()| state.tick <= Tick::MAX)
            .ok_or(RestoreError::Damaged)?;
        state.admit(&stage).ok_or(RestoreError::OtherStage)?;
        state.reindex(&stage);
        Ok(Self::from_parts(stage, state))
    }
}

impl State {
    fn admit(&mut self, stage: &Stage) -> Option<()> {
        let carriers = self
            .carriers
            .iter()
            .all(|(_, carrier)| stage.admits_carrier(&carrier.view) && carrier.scope.is_sound(stage));
        let timers = self.timers.values().flatten().all(|timer| timer.is_sound(stage));
        (carriers && timers && self.history.is_sound(stage, self.units.end())).then_some(())?;
        for (key, entry) in self.units.iter_mut() {
            let unit = entry.unit.clone().admit(stage, unit_id(key), self.tick)?;
            let has_home = unit.existence == Existence::Gone
                || stage.grid().fits(entry.home, stage.rules().body(unit.view.kind));
            entry.unit = (has_home && entry.lag <= stage.rewind()).then_some(unit)?;
        }
        Some(())
    }
}
