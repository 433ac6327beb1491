//! The driver for everywhere: mio says which sockets have input, and each read or send is a system call.

use super::outbox::Outbox;
use super::{Driver, Receiver};
use mio::{Events, Interest, Poll, Token};
use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

/// A socket that still has input after this many reads waits for the next poll, so that it cannot hog one.
const READS_PER_POLL: usize = 4;

pub(super) struct PollDriver {
    poll: Poll,
    events: Events,
    sockets: Vec<Option<Socket>>,
    readable: Vec<u32>,
    buffer: Vec<u8>,
    outbox: Outbox,
}

struct Socket {
    stream: mio::net::TcpStream,
    reading: bool,
    readable: bool,
}

impl PollDriver {
    pub fn new(slots: usize) -> io::Result<Self> {
        Ok(Self {
            poll: Poll::new()?,
            events: Events::with_capacity(slots),
            sockets: Vec::new(),
            readable: Vec::new(),
            buffer: vec![0; 16 << 10],
            outbox: Outbox::default(),
        })
    }

    fn send(&mut self, with_backlogs: bool) {
        self.outbox.drain(with_backlogs, |offers, offered| {
            for offer in offers {
                let bytes = offered.bytes(offer);
                offer.taken =
                    match self.sockets[offer.slot as usize].as_mut().map(|own| own.stream.write(bytes)) {
                        Some(Ok(taken)) => taken,
                        Some(Err(error))
                            if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                        {
                            0
                        }
                        _ => bytes.len(),
                    };
            }
        });
    }
}

impl Socket {
    fn read(&mut self, slot: u32, buffer: &mut [u8], receiver: &mut Receiver) {
        for _ in 0..READS_PER_POLL {
            match self.stream.read(buffer) {
                Ok(len @ 1..) => self.reading = receiver(slot, Some(&mut buffer[..len])).is_continue(),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.readable = false,
                Ok(0) | Err(_) => (self.reading, _) = (false, receiver(slot, None)),
            }
            if !(self.reading && self.readable) {
                return;
            }
        }
    }
}

impl Driver for PollDriver {
    fn attach(&mut self, slot: u32, socket: std::net::TcpStream) -> io::Result<()> {
        let mut stream = mio::net::TcpStream::from_std(socket);
        self.poll.registry().register(&mut stream, Token(slot as usize), Interest::READABLE)?;
        self.sockets.resize_with(self.sockets.len().max(slot as usize + 1), || None);
        self.sockets[slot as usize] = Some(Socket { stream, reading: true, readable: false });
        self.outbox.attach(slot);
        Ok(())
    }

    fn detach(&mut self, slot: u32) -> Option<std::net::TcpStream> {
        let mut stream = self.sockets[slot as usize].take()?.stream;
        self.outbox.detach(slot);
        self.poll.registry().deregister(&mut stream).ok()?;
        Some(stream.into())
    }

    fn outbox(&mut self, slot: u32) -> &mut Vec<u8> {
        if self.outbox.is_due(slot) {
            self.send(false);
        }
        self.outbox.buffer(slot)
    }

    fn unsent(&self, slot: u32) -> usize {
        self.outbox.unsent(slot)
    }

    fn flush(&mut self) {
        self.send(true);
    }

    fn poll(&mut self, receiver: &mut Receiver) {
        // An interrupted poll reports nothing, and the next one makes up for it.
        let _ = self.poll.poll(&mut self.events, Some(Duration::ZERO));
        for Token(slot) in self.events.iter().map(|event| event.token()) {
            if let Some(socket) = self.sockets[slot].as_mut().filter(|own| own.reading && !own.readable) {
                socket.readable = true;
                self.readable.push(slot as u32);
            }
        }
        self.readable.retain(|&slot| {
            self.sockets[slot as usize].as_mut().filter(|own| own.reading && own.readable).is_some_and(
                |socket| {
                    socket.read(slot, &mut self.buffer, receiver);
                    socket.reading && socket.readable
                },
            )
        });
    }
}
