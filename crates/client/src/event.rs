//! What a client reports to the program around it.

use madang_protocol::{DecodeError, Reason};
use madang_rules::{EffectId, MessageKind, SkillId, Tick, UnitId};
use std::time::Duration;

/// Something that happened, in order. What happened on a tick comes before that [`Tick`](Self::Tick).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The server gave the player this unit, or gave it back.
    Welcomed(UnitId),
    /// A tick has been applied.
    Tick(Tick),
    /// A unit came into view.
    Appeared(UnitId),
    /// A unit went out of view, or out of the world.
    Vanished(UnitId),
    /// A unit in view began a skill, or the next step of one.
    Cast(UnitId, SkillId),
    /// A unit in view gained this much of its vital resource.
    Healed(UnitId, u32),
    /// A unit in view died.
    Died(UnitId),
    /// A unit in view was struck.
    Hit {
        /// Who struck, unless it is hiding. It may be out of view.
        source: Option<UnitId>,
        /// Who was struck.
        target: UnitId,
        /// The damage effect, which says what sort it was.
        effect: EffectId,
        /// What the target's resource lost, even if less was left.
        amount: u32,
        /// What its shields took besides.
        absorbed: u32,
    },
    /// One of the game's own messages.
    Message {
        /// The unit whose player said it, or `None` if the server did.
        from: Option<UnitId>,
        /// Which message it is.
        kind: MessageKind,
        /// Bytes that only the game understands. Another player wrote them: trust nothing.
        payload: Vec<u8>,
    },
    /// The server answered an input.
    Answered {
        /// From sending to the answer, less the time that the input waited for its tick.
        round_trip: Duration,
    },
    /// The server changed the rules or the map. All in view has vanished, and appears again with the next tick.
    Reloaded,
    /// The own unit's motion, cast or cooldowns were not as predicted.
    Corrected,
    /// The client had fallen behind. The server skipped frames, and keyframes follow.
    Skipped,
    /// The replica disagrees with the server's checksum, which is a bug. Keyframes have been asked for.
    Drifted,
}

/// Why a link is over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ended {
    /// The server ended it, with these words for the player.
    #[error("{1}")]
    Goodbye(Reason, String),
    /// Nothing has come for too long.
    #[error("the server went silent")]
    Silent,
    /// The server's bytes make no sense.
    #[error("the server is not speaking this protocol: {0}")]
    Protocol(#[from] DecodeError),
}

impl Ended {
    /// Whether [connecting again](crate::Client::connect) can give the same unit back.
    pub fn allows_resume(&self) -> bool {
        match self {
            Self::Goodbye(reason, _) => reason.allows_resume(),
            Self::Silent => true,
            Self::Protocol(_) => false,
        }
    }
}
