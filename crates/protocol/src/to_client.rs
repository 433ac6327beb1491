//! What a server sends.

use crate::framing::frame;
use crate::wire::{DecodeError, require, take, whole};
use crate::{Lane, Reason, Token, id};
use madang_rules::{MessageKind, Moment, Tick, UnitId};
use madang_sim::Unit;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Says that the coming tick applied every input up to `sequence`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ack {
    /// The last input that it applied.
    pub sequence: u64,
    /// How long before its due tick that input was read. Negative if it was late.
    pub slack: Moment,
}

/// A message from a server. Private messages come before the [`Tick`](Self::Tick) that they belong to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ToClient<'a> {
    /// The last message of a link, with words for the player. Its layout is the same in every version.
    Goodbye(Reason, &'a str),
    /// The next part of the [packed stage](crate::KnownStage::pack). While joining, another hello asks for what
    /// follows. In play, all the parts come at once, and then a reset.
    StagePart {
        /// Whether the stage begins with this part, so that any before it are void.
        first: bool,
        /// Whether the stage is whole with this part.
        last: bool,
        /// The part.
        bytes: &'a [u8],
    },
    /// The player has this unit, and can come back to it with this token.
    Welcome(UnitId, Token),
    /// See [`Ack`].
    Ack(Ack),
    /// When tick 0 was due, since the Unix epoch. It is for measuring: play never reads a wall clock.
    Schedule(Duration),
    /// The next tick has happened, with these [records](crate::Records) from the client's channels.
    Tick(&'a [u8]),
    /// A lane carries another channel from now on. These records are its whole state after the coming tick.
    Keyframe(Lane, &'a [u8]),
    /// The coming tick has this number. A correction, and a keyframe for every lane, come with it.
    Reset(Tick),
    /// The whole state of the player's own unit after the coming tick.
    Correction(Box<Unit>),
    /// The client has fallen behind, and gets no more ticks until it asks for a resync.
    Paused,
    /// One of the game's own messages, for this player alone.
    Game(MessageKind, &'a [u8]),
}

impl<'a> ToClient<'a> {
    /// Appends the message to a stream.
    pub fn encode(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Goodbye(reason, words) => frame(out, id::GOODBYE, reason as u8, &[words.as_bytes()]),
            Self::StagePart { first, last, bytes } => frame(out, id::STAGE_PART, (first, last), &[bytes]),
            Self::Welcome(unit, token) => frame(out, id::WELCOME, (unit, token), &[]),
            Self::Ack(ack) => frame(out, id::ACK, ack, &[]),
            Self::Schedule(epoch) => frame(out, id::SCHEDULE, epoch.as_micros() as u64, &[]),
            Self::Tick(records) => Self::encode_tick(out, &[records]),
            Self::Keyframe(lane, records) => frame(out, id::KEYFRAME, lane.index() as u8, &[records]),
            Self::Reset(tick) => frame(out, id::RESET, tick, &[]),
            Self::Correction(ref unit) => frame(out, id::CORRECTION, unit, &[]),
            Self::Paused => frame(out, id::PAUSED, (), &[]),
            Self::Game(kind, payload) => frame(out, id::of_game(kind), (), &[payload]),
        }
    }

    /// Appends a [`Tick`](Self::Tick) made of several channels' frames, without joining them first.
    pub fn encode_tick(out: &mut Vec<u8>, frames: &[&[u8]]) {
        frame(out, id::TICK, (), frames);
    }

    /// Reads a message that a [`Deframer`](crate::Deframer) found.
    pub fn decode(id: u8, mut body: &'a [u8]) -> Result<Self, DecodeError> {
        Ok(match id {
            id::GOODBYE => {
                let reason = Reason::from_code(take(&mut body)?);
                Self::Goodbye(reason, str::from_utf8(body).map_err(|_| DecodeError::Malformed)?)
            }
            id::STAGE_PART => {
                Self::StagePart { first: take(&mut body)?, last: take(&mut body)?, bytes: body }
            }
            id::WELCOME => whole(body).map(|(unit, token)| Self::Welcome(unit, token))?,
            id::ACK => {
                let ack: Ack = whole(body)?;
                require(ack.slack.0.unsigned_abs() <= Moment::from(Tick::MAX).0.unsigned_abs())?;
                Self::Ack(ack)
            }
            id::SCHEDULE => Self::Schedule(Duration::from_micros(whole(body)?)),
            id::TICK => Self::Tick(body),
            id::KEYFRAME => Self::Keyframe(Lane::decode(take::<u8>(&mut body)?.into())?, body),
            id::RESET => {
                let tick = whole(body)?;
                require((Tick(1)..=Tick::MAX).contains(&tick))?;
                Self::Reset(tick)
            }
            id::CORRECTION => Self::Correction(whole(body)?),
            id::PAUSED => whole(body).map(|()| Self::Paused)?,
            id::GAME.. => Self::Game(MessageKind(id - id::GAME), body),
            _ => return Err(DecodeError::Unknown(id)),
        })
    }
}
