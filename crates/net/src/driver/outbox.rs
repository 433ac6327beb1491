//! Output on its way to the system.
//!
//! Nearly every send is taken whole, so all sockets share one small buffer, which stays in the cache. Only a
//! socket that took less than it was offered gets a backlog of its own, and all its output queues behind that.

use std::ops::Range;

/// The most sends, and roughly the most bytes, that gather before they are offered.
pub(super) const BATCH_SENDS: usize = 256;
const BATCH_BYTES: usize = 128 << 10;

/// One socket's bytes, offered in one call.
#[derive(Debug)]
pub(super) struct Offer {
    pub slot: u32,
    /// Within the shared buffer, or `None` for the socket's backlog.
    shared: Option<Range<usize>>,
    /// For the driver to set. A socket that has failed takes everything, since its reader will report it.
    pub taken: usize,
}

#[derive(Debug, Default)]
struct Socket {
    offered: bool,
    backlog: Vec<u8>,
}

#[derive(Debug, Default)]
pub(super) struct Outbox {
    shared: Vec<u8>,
    offers: Vec<Offer>,
    sockets: Vec<Socket>,
    backlogged: Vec<u32>,
}

/// The bytes of the offers in a batch.
pub(super) struct Offered<'a> {
    shared: &'a [u8],
    sockets: &'a [Socket],
}

impl<'a> Offered<'a> {
    pub fn bytes(&self, offer: &Offer) -> &'a [u8] {
        offer.shared.clone().map_or(&self.sockets[offer.slot as usize].backlog, |range| &self.shared[range])
    }
}

impl Outbox {
    pub fn attach(&mut self, slot: u32) {
        self.sockets.resize_with(self.sockets.len().max(slot as usize + 1), Socket::default);
    }

    pub fn detach(&mut self, slot: u32) {
        let socket = std::mem::take(&mut self.sockets[slot as usize]);
        assert!(!socket.offered, "a socket is detached only after a flush");
        if !socket.backlog.is_empty() {
            self.backlogged.retain(|&other| other != slot);
        }
    }

    pub fn unsent(&self, slot: u32) -> usize {
        self.sockets[slot as usize].backlog.len()
    }

    /// Whether to [drain](Self::drain) before writing to `slot`. Two offers for one socket in a batch could
    /// leave a hole in its stream, if the first were cut short.
    #[inline]
    pub fn is_due(&self, slot: u32) -> bool {
        self.offers.len() >= BATCH_SENDS
            || self.shared.len() >= BATCH_BYTES
            || self.sockets[slot as usize].offered
    }

    #[inline]
    pub fn buffer(&mut self, slot: u32) -> &mut Vec<u8> {
        self.end_last_offer();
        let socket = &mut self.sockets[slot as usize];
        if !socket.backlog.is_empty() {
            return &mut socket.backlog;
        }
        socket.offered = true;
        self.offers.push(Offer { slot, shared: Some(self.shared.len()..self.shared.len()), taken: 0 });
        &mut self.shared
    }

    fn end_last_offer(&mut self) {
        if let Some(Offer { shared: Some(range), .. }) = self.offers.last_mut() {
            range.end = self.shared.len();
        }
    }

    /// Has `send` offer the new output, and the backlogs too if asked, and keeps what was not taken.
    pub fn drain(&mut self, with_backlogs: bool, send: impl FnOnce(&mut [Offer], Offered)) {
        self.end_last_offer();
        if with_backlogs {
            self.offers.extend(self.backlogged.drain(..).map(|slot| Offer { slot, shared: None, taken: 0 }));
        }
        send(&mut self.offers, Offered { shared: &self.shared, sockets: &self.sockets });
        for Offer { slot, shared, taken } in self.offers.drain(..) {
            let socket = &mut self.sockets[slot as usize];
            socket.offered = false;
            match shared {
                Some(range) if taken >= range.len() => continue,
                Some(range) => socket.backlog = self.shared[range][taken..].to_vec(),
                None if taken >= socket.backlog.len() => socket.backlog = Vec::new(),
                None => drop(socket.backlog.drain(..taken)),
            }
            self.backlogged.extend((!socket.backlog.is_empty()).then_some(slot));
        }
        self.shared.clear();
    }
}
