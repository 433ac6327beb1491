//! Fields in and out of bytes, in postcard's encoding.

use serde::{Deserialize, Serialize};

/// Why bytes are not a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// The id belongs to no message in this direction.
    #[error("unknown message {0:#04x}")]
    Unknown(u8),
    /// The stated length is above the limit.
    #[error("a message is too long")]
    Oversized,
    /// A field is missing, left over or out of range.
    #[error("a message is malformed")]
    Malformed,
    /// The other end speaks this version of the protocol, which is not ours.
    #[error("protocol version {0} is not supported")]
    Version(u16),
}

#[inline]
pub(crate) fn put(out: &mut Vec<u8>, fields: impl Serialize) {
    postcard::to_io(&fields, out).expect("plain data always encodes");
}

/// Reads fields off the front of `bytes`.
#[inline]
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, DecodeError> {
    let (fields, rest) = postcard::take_from_bytes(bytes).map_err(|_| DecodeError::Malformed)?;
    *bytes = rest;
    Ok(fields)
}

/// Reads fields that must fill `bytes`.
#[inline]
pub(crate) fn whole<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Result<T, DecodeError> {
    let fields = take(&mut bytes)?;
    require(bytes.is_empty())?;
    Ok(fields)
}

pub(crate) fn require(holds: bool) -> Result<(), DecodeError> {
    if holds { Ok(()) } else { Err(DecodeError::Malformed) }
}
