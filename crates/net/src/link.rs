//! A client's connection.

use crate::stream::{NOT_TLS, Stream};
use crate::tls::{Handshake, client_config, plain_alert};
use crate::{Invite, StreamError};
use mio::net::TcpStream;
use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;

/// Why a link has ended.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant passes on its cause")]
pub enum LinkError {
    #[error(transparent)]
    Socket(#[from] io::Error),
    #[error(transparent)]
    Stream(#[from] StreamError),
}

/// Opens any number of links to one server.
#[derive(Clone, Debug)]
pub struct Dialer {
    address: SocketAddr,
    tls: Option<(Arc<ClientConfig>, ServerName<'static>)>,
}

impl Dialer {
    /// Looks up the invite's host, which may wait for a name server.
    pub fn new(invite: &Invite) -> io::Result<Self> {
        // A name often has both kinds of address, while a server listens on IPv4 unless told otherwise.
        let address =
            invite.address.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::NotFound)?;
        let host = invite.address.rsplit_once(':').map_or("", |(host, _)| host).to_owned();
        let name = ServerName::try_from(host).unwrap_or(address.ip().into());
        Ok(Self { address, tls: invite.fingerprint.map(|fingerprint| (client_config(fingerprint), name)) })
    }

    /// Begins to connect, without waiting.
    pub fn dial(&self) -> Result<Link, LinkError> {
        let socket = TcpStream::connect(self.address)?;
        socket.set_nodelay(true)?;
        let mut stream = match self.tls.clone() {
            Some((config, name)) => Stream::Shaking(Handshake::client(config, name)?),
            None => Stream::Plain,
        };
        let mut unsent = Vec::new();
        stream.shake_hands(&mut unsent)?;
        Ok(Link { socket, stream, unsent, has_read: false, write_error: None })
    }
}

/// One connection that never waits. Read it and write it on every frame.
pub struct Link {
    socket: TcpStream,
    stream: Stream,
    unsent: Vec<u8>,
    has_read: bool,
    /// Reported only once all input has been read, since that may hold the reason.
    write_error: Option<io::Error>,
}

/// Some systems say "not connected" while a socket is connecting.
fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted | ErrorKind::NotConnected)
}

impl Link {
    /// Hands `deliver` all that has arrived. `buffer` is working space, which many links can share.
    pub fn read(&mut self, buffer: &mut [u8], mut deliver: impl FnMut(&[u8])) -> Result<(), LinkError> {
        loop {
            let len = match self.socket.read(buffer) {
                Ok(0) => {
                    return Err(self.write_error.take().map_or(StreamError::Closed.into(), LinkError::from));
                }
                Ok(len) => len,
                Err(error) if is_passing(&error) => {
                    return self.write_error.take().map_or(Ok(()), |error| Err(error.into()));
                }
                Err(error) => return Err(error.into()),
            };
            let is_first = !std::mem::replace(&mut self.has_read, true);
            if is_first && matches!(self.stream, Stream::Plain) && buffer[..len] == plain_alert(NOT_TLS) {
                return Err(StreamError::NeedsTls.into());
            }
            self.stream.receive(&mut buffer[..len], &mut deliver)?;
            if !self.stream.is_open() {
                let opened = self.stream.shake_hands(&mut self.unsent);
                self.flush(); // Also after a failure, whose alert tells the server why.
                self.stream.receive(&mut opened?.unwrap_or_default(), &mut deliver)?;
            }
            if len < buffer.len() {
                return Ok(());
            }
        }
    }

    /// Sends and clears `outgoing`. While the link is opening or its socket is full, the bytes stay there.
    pub fn write(&mut self, outgoing: &mut Vec<u8>) {
        self.flush();
        if self.stream.is_open() && self.unsent.is_empty() && !outgoing.is_empty() {
            self.stream.send(std::iter::once(outgoing.as_slice()), &mut self.unsent);
            outgoing.clear();
            self.flush();
        }
    }

    fn flush(&mut self) {
        if !self.unsent.is_empty() {
            match self.socket.write(&self.unsent) {
                Ok(taken) => drop(self.unsent.drain(..taken)),
                Err(error) if is_passing(&error) => {}
                Err(error) => drop(self.write_error.get_or_insert(error)),
            }
        }
    }
}
