//! The operating system's side of an endpoint.
//!
//! The interface is one of completions, so that io_uring and IOCP fit it as they are, and polling imitates
//! them. A driver owns every buffer. Bytes that were written to it are its own until the system has taken
//! them, and bytes that arrived are lent out in the buffer that they arrived in.

mod outbox;
mod poll;
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the kernel reads and writes our buffers")]
mod uring;

use std::net::TcpStream;
use std::ops::ControlFlow;
use std::{fmt, io};

/// Takes a socket's slot, and its next bytes or `None` at its end. Breaking stops all reading of that socket.
pub(crate) type Receiver<'a> = dyn FnMut(u32, Option<&mut [u8]>) -> ControlFlow<()> + 'a;

pub(crate) trait Driver {
    /// Starts reading a non-blocking socket, under a slot that is free.
    fn attach(&mut self, slot: u32, socket: TcpStream) -> io::Result<()>;

    /// Gives a socket back and frees its slot. Call it after a flush: what is still unsent is dropped.
    fn detach(&mut self, slot: u32) -> Option<TcpStream>;

    /// A buffer whose end is the end of this socket's output. Append to it, and touch nothing before that.
    fn outbox(&mut self, slot: u32) -> &mut Vec<u8>;

    /// How many bytes the system has been offered, or could not be, and has not yet taken.
    fn unsent(&self, slot: u32) -> usize;

    /// Offers the system all output, without waiting.
    fn flush(&mut self);

    /// Hands over what has arrived, without waiting.
    fn poll(&mut self, receiver: &mut Receiver);
}

/// A way of talking to the operating system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DriverKind {
    /// io_uring, on Linux 6.1 and later: a tick's sends take one system call for every 256.
    Uring,
    /// Readiness polling, which works everywhere.
    Poll,
}

impl fmt::Display for DriverKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Uring => "io_uring",
            Self::Poll => "polling",
        })
    }
}

impl DriverKind {
    /// The fastest kind that this thread may use.
    pub fn best() -> Self {
        if Self::Uring.open(1).is_ok() { Self::Uring } else { Self::Poll }
    }

    pub(crate) fn open(self, slots: usize) -> io::Result<Box<dyn Driver>> {
        match self {
            Self::Poll => Ok(Box::new(poll::PollDriver::new(slots)?)),
            #[cfg(target_os = "linux")]
            Self::Uring => Ok(Box::new(uring::UringDriver::new(slots)?)),
            #[cfg(not(target_os = "linux"))]
            Self::Uring => Err(io::ErrorKind::Unsupported.into()),
        }
    }
}
