//! Cutting a byte stream into messages: an id, a length and a body.

use crate::wire::{DecodeError, put};
use serde::Serialize;

/// Writes a message whose body is `fields` and then the `tail` slices as they are.
pub(crate) fn frame(out: &mut Vec<u8>, id: u8, fields: impl Serialize, tail: &[&[u8]]) {
    let fields_len = postcard::experimental::serialized_size(&fields).expect("plain data always encodes");
    put(out, (id, fields_len + tail.iter().map(|part| part.len()).sum::<usize>(), fields));
    tail.iter().for_each(|part| out.extend_from_slice(part));
}

/// Finds the messages in a stream that arrives in pieces of any size.
#[derive(Debug)]
pub struct Deframer {
    /// The start of a message whose end has not come. Whole messages are never copied.
    partial: Vec<u8>,
    body_max: u32,
}

impl Deframer {
    /// The longest body that a client may send.
    pub const FROM_CLIENT_MAX: u32 = 1024;
    /// The longest body that a server may send: room for a keyframe of a full world.
    pub const FROM_SERVER_MAX: u32 = 4 << 20;

    /// For what a client sends.
    pub fn from_client() -> Self {
        Self { partial: Vec::new(), body_max: Self::FROM_CLIENT_MAX }
    }

    /// For what a server sends.
    pub fn from_server() -> Self {
        Self { partial: Vec::new(), body_max: Self::FROM_SERVER_MAX }
    }

    /// Whether a message has begun and not ended.
    pub fn is_midway(&self) -> bool {
        !self.partial.is_empty()
    }

    /// Calls `handle` with the id and body of each message that `bytes` complete. After an error, the stream
    /// is beyond repair.
    pub fn feed<E: From<DecodeError>>(
        &mut self,
        bytes: &[u8],
        mut handle: impl FnMut(u8, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let midway = self.is_midway();
        if midway {
            self.partial.extend_from_slice(bytes);
        }
        let mut rest = if midway { &self.partial } else { bytes };
        while let Some((id, body)) = split_off(&mut rest, self.body_max)? {
            handle(id, body)?;
        }
        // A long message that is still arriving stays where it is, or its cost would be quadratic.
        if !midway || rest.len() < self.partial.len() {
            self.partial = rest.to_vec();
        }
        Ok(())
    }
}

fn split_off<'a>(bytes: &mut &'a [u8], body_max: u32) -> Result<Option<(u8, &'a [u8])>, DecodeError> {
    match postcard::take_from_bytes::<(u8, u32)>(bytes) {
        Ok(((id, len), rest)) if len <= body_max => {
            Ok(rest.split_at_checked(len as usize).map(|(body, rest)| {
                *bytes = rest;
                (id, body)
            }))
        }
        Err(postcard::Error::DeserializeUnexpectedEnd) => Ok(None),
        _ => Err(DecodeError::Oversized),
    }
}
