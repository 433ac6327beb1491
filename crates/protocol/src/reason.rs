//! Why a server ends a link.

use crate::{DecodeError, ToClient, VERSION};

/// Why a server ends a link. The codes never change, since any version of a client must understand them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[repr(u8)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Reason {
    #[error("the server closed the link")]
    Other = 0,
    #[error("the server speaks protocol version {VERSION}: use a client of the same release")]
    Version = 1,
    #[error("the client sent a malformed or unfinished message")]
    Malformed = 2,
    #[error("the client sent a message that is too long")]
    Oversized = 3,
    #[error("the client sent an unknown message")]
    UnknownMessage = 4,
    #[error("the client sent a message out of turn")]
    OutOfTurn = 5,
    #[error("the client sent an input from the far future")]
    FromTheFuture = 6,
    #[error("the client sent too much, too fast")]
    Flood = 7,
    #[error("the client went silent")]
    Silent = 8,
    #[error("the client did not read what it was sent")]
    TooSlow = 9,
    #[error("the zone is full: try again later")]
    Full = 10,
    #[error("the session has ended: join afresh")]
    SessionEnded = 11,
    #[error("the session was resumed on another link")]
    Replaced = 12,
    #[error("the player left")]
    Left = 13,
    #[error("the server fell too far behind")]
    Overloaded = 14,
    #[error("the server is shutting down")]
    ShuttingDown = 15,
    #[error("too many connections come from this address")]
    Crowded = 16,
}

impl Reason {
    /// Every reason, in the order of their codes.
    pub const ALL: [Self; 17] = [
        Self::Other,
        Self::Version,
        Self::Malformed,
        Self::Oversized,
        Self::UnknownMessage,
        Self::OutOfTurn,
        Self::FromTheFuture,
        Self::Flood,
        Self::Silent,
        Self::TooSlow,
        Self::Full,
        Self::SessionEnded,
        Self::Replaced,
        Self::Left,
        Self::Overloaded,
        Self::ShuttingDown,
        Self::Crowded,
    ];

    pub(crate) fn from_code(code: u8) -> Self {
        Self::ALL.get(usize::from(code)).copied().unwrap_or(Self::Other)
    }

    /// Whether the player may resume: it was the link that failed, and not the client.
    pub fn allows_resume(self) -> bool {
        matches!(self, Self::Silent | Self::TooSlow | Self::Overloaded)
    }

    /// The goodbye that gives this reason, encoded.
    pub fn goodbye(self) -> Vec<u8> {
        let mut out = Vec::new();
        ToClient::Goodbye(self, &self.to_string()).encode(&mut out);
        out
    }
}

impl From<DecodeError> for Reason {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Unknown(_) => Self::UnknownMessage,
            DecodeError::Oversized => Self::Oversized,
            DecodeError::Malformed => Self::Malformed,
            DecodeError::Version(_) => Self::Version,
        }
    }
}
