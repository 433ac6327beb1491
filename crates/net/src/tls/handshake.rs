//! Driving rustls through a handshake, from either side, to the point where it gives up the keys.

use super::records::{Records, Secrets};
use super::{RECORD_TYPES, plain_alert, record_len};
use crate::StreamError;
use crate::stream::NOT_TLS;
use rustls::client::UnbufferedClientConnection;
use rustls::pki_types::ServerName;
use rustls::server::UnbufferedServerConnection;
use rustls::unbuffered::{ConnectionState, EncodeError, UnbufferedStatus};
use rustls::{ClientConfig, CommonState, ServerConfig};
use std::sync::Arc;

/// Room for a long certificate chain. A peer that sends more without finishing is not shaking hands.
const BUFFERED_MAX: usize = 64 << 10;

enum Side {
    Client(UnbufferedClientConnection),
    Server(UnbufferedServerConnection),
}

pub(crate) struct Handshake {
    side: Side,
    incoming: Vec<u8>,
    /// How much of `incoming` rustls may see. It grows a record at a time, so that data which follows the
    /// handshake's last message is left for [`Records`].
    shown: usize,
}

pub(crate) enum Progress {
    Waiting(Box<Handshake>),
    /// With the bytes that came after the handshake.
    Done(Box<Records>, Vec<u8>),
}

impl Handshake {
    pub fn client(config: Arc<ClientConfig>, name: ServerName<'static>) -> Result<Box<Self>, StreamError> {
        Ok(Self::new(Side::Client(UnbufferedClientConnection::new(config, name)?)))
    }

    pub fn server(config: Arc<ServerConfig>) -> Result<Box<Self>, StreamError> {
        Ok(Self::new(Side::Server(UnbufferedServerConnection::new(config)?)))
    }

    fn new(side: Side) -> Box<Self> {
        Box::new(Self { side, incoming: Vec::new(), shown: 0 })
    }

    /// Only keeps the bytes: the costly work waits for [`Self::advance`].
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), StreamError> {
        self.incoming.extend_from_slice(bytes);
        if self.incoming.len() > BUFFERED_MAX { Err(StreamError::Corrupt) } else { Ok(()) }
    }

    /// Goes as far as the bytes so far allow, and appends the answer, or an alert, to `out`.
    pub fn advance(mut self: Box<Self>, out: &mut Vec<u8>) -> Result<Progress, StreamError> {
        loop {
            match self.step(out) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => {
                    // Collects the alert, and no more: rustls must not look at the bad input again.
                    while self.state().wants_write() && self.step(out).is_ok() {}
                    return Err(error);
                }
            }
            if !self.state().is_handshaking() {
                return self.finish();
            }
            let unseen = &self.incoming[self.shown..];
            match record_len(unseen) {
                // Said at once, since the length of something that is not a record may never be reached.
                _ if unseen.first().is_some_and(|kind| !RECORD_TYPES.contains(kind)) => {
                    out.extend(plain_alert(NOT_TLS));
                    return Err(StreamError::NotTls);
                }
                Some(len) if len <= unseen.len() => self.shown += len,
                _ => return Ok(Progress::Waiting(self)),
            }
        }
    }

    fn state(&self) -> &CommonState {
        match &self.side {
            Side::Client(side) => side,
            Side::Server(side) => side,
        }
    }

    /// Returns whether rustls has more to do with what it has been shown.
    fn step(&mut self, out: &mut Vec<u8>) -> Result<bool, StreamError> {
        let shown = &mut self.incoming[..self.shown];
        let (discard, busy) = match &mut self.side {
            Side::Client(side) => respond(side.process_tls_records(shown), StreamError::at_client, out),
            Side::Server(side) => respond(side.process_tls_records(shown), StreamError::from, out),
        };
        self.incoming.drain(..discard);
        self.shown -= discard;
        busy
    }

    fn finish(self) -> Result<Progress, StreamError> {
        let (keys, secrets) = match self.side {
            Side::Client(side) => {
                side.dangerous_into_kernel_connection().map(|(keys, rest)| (keys, Secrets::Client(rest)))
            }
            Side::Server(side) => {
                side.dangerous_into_kernel_connection().map(|(keys, rest)| (keys, Secrets::Server(rest)))
            }
        }?;
        Ok(Progress::Done(Box::new(Records::new(keys, secrets)?), self.incoming[self.shown..].to_vec()))
    }
}

fn respond<Data>(
    status: UnbufferedStatus<Data>,
    explain: fn(rustls::Error) -> StreamError,
    out: &mut Vec<u8>,
) -> (usize, Result<bool, StreamError>) {
    let busy = status.state.map_err(explain).and_then(|state| match state {
        ConnectionState::EncodeTlsData(mut data) => {
            let start = out.len();
            while let Err(EncodeError::InsufficientSize(need)) = data.encode(&mut out[start..]) {
                out.resize(start + need.required_size, 0);
            }
            Ok(true)
        }
        ConnectionState::TransmitTlsData(data) => {
            data.done();
            Ok(true)
        }
        ConnectionState::BlockedHandshake | ConnectionState::WriteTraffic(_) => Ok(false),
        _ => Err(StreamError::Closed),
    });
    (status.discard, busy)
}
