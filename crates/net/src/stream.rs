//! One connection's bytes, between the socket and the owner. It is the same at both ends, and does no I/O.

use crate::Refusal;
use crate::tls::{Handshake, Progress, Records, plain_alert};
use rustls::{AlertDescription, CertificateError};

/// Why a stream has ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum StreamError {
    #[error("the connection was closed")]
    Closed,
    #[error("the other end does not speak TLS")]
    NotTls,
    #[error("the server uses TLS, and the invite says plain: ask for a new invite")]
    NeedsTls,
    #[error("the encrypted stream is corrupt")]
    Corrupt,
    #[error("the handshake did not end in time")]
    SlowHandshake,
    #[error("the server's certificate is not the one in the invite: ask for a new invite")]
    WrongCertificate,
    #[error(transparent)]
    Refused(Refusal),
    #[error("the handshake failed: {0}")]
    Handshake(String),
}

impl From<rustls::Error> for StreamError {
    fn from(error: rustls::Error) -> Self {
        Self::Handshake(error.to_string())
    }
}

impl StreamError {
    /// For a client, some failures of a handshake have a meaning of ours.
    pub(crate) fn at_client(error: rustls::Error) -> Self {
        match error {
            rustls::Error::InvalidCertificate(CertificateError::ApplicationVerificationFailure) => {
                Self::WrongCertificate
            }
            rustls::Error::AlertReceived(TOO_SLOW) => Self::SlowHandshake,
            rustls::Error::AlertReceived(alert) => {
                Refusal::from_alert(alert).map_or(error.into(), Self::Refused)
            }
            _ => error.into(),
        }
    }
}

/// The alert that answers bytes which are not TLS.
pub(crate) const NOT_TLS: AlertDescription = AlertDescription::DecodeError;
/// The alert that ends a handshake for taking too long.
pub(crate) const TOO_SLOW: AlertDescription = AlertDescription::HandshakeFailure;

#[expect(clippy::large_enum_variant, reason = "boxed keys would cost a cache miss on every send")]
pub(crate) enum Stream {
    Plain,
    Shaking(Box<Handshake>),
    Sealed(Records),
    Broken,
}

impl Stream {
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Plain | Self::Sealed(_))
    }

    /// Takes bytes from the socket. During the handshake they wait for [`Self::shake_hands`].
    pub fn receive(&mut self, bytes: &mut [u8], mut deliver: impl FnMut(&[u8])) -> Result<(), StreamError> {
        match self {
            Self::Plain => deliver(bytes),
            Self::Shaking(handshake) => handshake.push(bytes)?,
            // A client's half of a handshake ends first, so the server may still give up on it, in the clear.
            Self::Sealed(_) if *bytes == plain_alert(TOO_SLOW) => return Err(StreamError::SlowHandshake),
            Self::Sealed(records) => records.open(bytes, deliver)?,
            Self::Broken => {}
        }
        Ok(())
    }

    /// Takes the handshake as far as it can go. If that opens the stream, returns the bytes that came after it,
    /// which are to be [received](Self::receive) next.
    pub fn shake_hands(&mut self, out: &mut Vec<u8>) -> Result<Option<Vec<u8>>, StreamError> {
        let (next, rest) = match std::mem::replace(self, Self::Broken) {
            Self::Shaking(handshake) => match handshake.advance(out)? {
                Progress::Waiting(handshake) => (Self::Shaking(handshake), None),
                Progress::Done(records, rest) => (Self::Sealed(*records), Some(rest)),
            },
            other => (other, None),
        };
        *self = next;
        Ok(rest)
    }

    /// Appends what the socket is to carry for `parts`. A stream that is not open carries nothing.
    #[inline]
    pub fn send<'a>(&mut self, parts: impl Iterator<Item = &'a [u8]>, out: &mut Vec<u8>) {
        match self {
            Self::Plain => parts.for_each(|part| out.extend_from_slice(part)),
            Self::Sealed(records) => records.seal(parts, out),
            Self::Shaking(_) | Self::Broken => {}
        }
    }

    /// Says whether the stream ends because its peer's side of it was `corrupt`.
    pub fn close(&mut self, corrupt: bool, out: &mut Vec<u8>) {
        if let Self::Sealed(mut records) = std::mem::replace(self, Self::Broken) {
            records.close(corrupt, out);
        }
    }
}

#[cfg(test)]
mod tests;
