//! What a client sends.

use crate::framing::frame;
use crate::wire::{DecodeError, require, take, whole};
use crate::{VERSION, id};
use madang_rules::{MessageKind, Moment, Tick};
use madang_sim::Intent;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The secret with which a player takes its unit back after a lost link.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Token(pub [u8; 16]);

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)") // Kept out of logs.
    }
}

/// Asks to play. The answer is a welcome, or the next part of a stage that the client lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// The [hash](crate::KnownStage::hash) of the stage that the client holds.
    pub stage: Option<u64>,
    /// To resume a session, and not begin one.
    pub token: Option<Token>,
}

/// An intent or a heartbeat, and when it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    /// Counts from 1 on each link.
    pub sequence: u64,
    /// The client's predicted time.
    pub stamp: Moment,
    /// The tick at which the client was showing other units.
    pub viewed: Tick,
    /// `None` in a heartbeat.
    pub intent: Option<Intent>,
}

impl Input {
    /// The tick on which it applies, if it arrives in time.
    pub fn due(&self) -> Tick {
        self.stamp.floor().next()
    }
}

/// A message from a client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToServer<'a> {
    /// See [`Hello`].
    Hello(Hello),
    /// Ends the session, and removes the unit at once.
    Leave,
    /// See [`Input`].
    Input(Input),
    /// Asks for keyframes, after a pause or on finding drift.
    Resync,
    /// One of the game's own messages, for all who see the sender's unit.
    Game(MessageKind, &'a [u8]),
}

impl<'a> ToServer<'a> {
    /// Appends the message to a stream.
    pub fn encode(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Hello(hello) => frame(out, id::HELLO, (VERSION, hello), &[]),
            Self::Leave => frame(out, id::LEAVE, (), &[]),
            Self::Input(Input { sequence, stamp, viewed, intent }) => {
                let when = (sequence, stamp, viewed);
                match intent {
                    None => frame(out, id::HEARTBEAT, when, &[]),
                    Some(Intent::Walk(heading)) => frame(out, id::WALK, (when, heading), &[]),
                    Some(Intent::Stop) => frame(out, id::STOP, when, &[]),
                    Some(Intent::Cast(skill, aim)) => frame(out, id::CAST, (when, skill, aim), &[]),
                    Some(Intent::Release(skill)) => frame(out, id::RELEASE, (when, skill), &[]),
                    Some(Intent::Aim(aim)) => frame(out, id::AIM, (when, aim), &[]),
                    Some(Intent::Cancel) => frame(out, id::CANCEL, when, &[]),
                    Some(Intent::Go(way)) => frame(out, id::GO, (when, way), &[]),
                    Some(Intent::Face(heading)) => frame(out, id::FACE, (when, heading), &[]),
                    Some(Intent::Pace(pace)) => frame(out, id::PACE, (when, pace), &[]),
                }
            }
            Self::Resync => frame(out, id::RESYNC, (), &[]),
            Self::Game(kind, payload) => frame(out, id::of_game(kind), (), &[payload]),
        }
    }

    /// Reads a message that a [`Deframer`](crate::Deframer) found.
    pub fn decode(id: u8, mut body: &'a [u8]) -> Result<Self, DecodeError> {
        match id {
            // The version is judged before the rest, which another version may lay out differently.
            id::HELLO => match take(&mut body)? {
                VERSION => whole(body).map(Self::Hello),
                other => Err(DecodeError::Version(other)),
            },
            id::LEAVE => whole(body).map(|()| Self::Leave),
            id::HEARTBEAT => input(body, |()| None),
            id::WALK => input(body, |heading| Some(Intent::Walk(heading))),
            id::STOP => input(body, |()| Some(Intent::Stop)),
            id::CAST => input(body, |(skill, aim)| Some(Intent::Cast(skill, aim))),
            id::RELEASE => input(body, |skill| Some(Intent::Release(skill))),
            id::AIM => input(body, |aim| Some(Intent::Aim(aim))),
            id::CANCEL => input(body, |()| Some(Intent::Cancel)),
            id::GO => input(body, |way| Some(Intent::Go(way))),
            id::FACE => input(body, |heading| Some(Intent::Face(heading))),
            id::PACE => input(body, |pace| Some(Intent::Pace(pace))),
            id::RESYNC => whole(body).map(|()| Self::Resync),
            id::GAME.. => Ok(Self::Game(MessageKind(id - id::GAME), body)),
            _ => Err(DecodeError::Unknown(id)),
        }
    }
}

fn input<'a, T: Deserialize<'a>>(
    body: &'a [u8],
    intent: impl FnOnce(T) -> Option<Intent>,
) -> Result<ToServer<'a>, DecodeError> {
    let (sequence, stamp, viewed, fields) = whole(body)?;
    require((Moment(0)..=Tick::MAX.into()).contains(&stamp) && viewed <= Tick::MAX)?;
    Ok(ToServer::Input(Input { sequence, stamp, viewed, intent: intent(fields) }))
}
