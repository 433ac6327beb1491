//! Changing a running zone's rules or map, and its clients' with them.

use crate::link::{Feed, Role};
use crate::{NoRoom, Zone};
use madang_protocol::{KnownStage, Reason, ToClient};
use madang_sim::Stage;
use std::sync::Arc;

const PART_BYTES: usize = 16 << 10;

/// A stage as it is sent. Making one takes a while for a large game, so do it off the zone's thread.
#[derive(Debug)]
pub struct PackedStage {
    pub(crate) known: KnownStage,
    bytes: Vec<u8>,
}

impl PackedStage {
    /// Hashes and compresses `stage`.
    pub fn new(stage: Arc<Stage>) -> Result<Self, NoRoom> {
        let known = KnownStage::new(stage.has_room_for_players().then_some(stage).ok_or(NoRoom)?);
        Ok(Self { bytes: known.pack(), known })
    }

    /// Equal for equal stages.
    pub fn hash(&self) -> u64 {
        self.known.hash()
    }

    /// Its messages, in order.
    pub(crate) fn parts(&self) -> impl Iterator<Item = ToClient<'_>> {
        let count = self.bytes.len().div_ceil(PART_BYTES);
        let parts = self.bytes.chunks(PART_BYTES).enumerate();
        parts.map(move |(index, bytes)| ToClient::StagePart {
            first: index == 0,
            last: index + 1 == count,
            bytes,
        })
    }
}

impl Zone {
    /// Goes on with `stage` from the next tick, as [`World::restage`](madang_sim::World::restage) describes. Each
    /// client is sent it, and then its view afresh.
    pub fn reload(&mut self, stage: PackedStage) {
        self.world.restage(stage.known.stage().clone());
        self.minds.restage(&mut self.world);
        self.channels = crate::channels::Channels::new(self.world.stage());
        self.stage = stage;
        let mut lost = Vec::new();
        for link in self.links.iter_mut() {
            match &mut link.role {
                Role::Guest { parts_sent, .. } => *parts_sent = 0,
                Role::Player(player) => {
                    player.needs_stage = true;
                    if matches!(player.feed, Feed::Live(_)) {
                        (player.wants_reset, player.reset) = (true, None);
                    }
                    lost.extend(self.world.unit(player.unit).is_none().then_some(link.id));
                }
            }
        }
        lost.into_iter().for_each(|link| self.close(link, Reason::SessionEnded));
    }
}
