//! What a gate has for its zone.

use madang_protocol::Reason;
use madang_rules::Moment;
use madang_zone::{LinkId, Origin, Zone};
use std::ops::Range;

#[derive(Debug)]
pub(crate) enum Arrival {
    Opened(Origin),
    Data(Range<usize>),
    Congested,
    /// The zone is to close the link, so that all goodbyes take one path.
    Misbehaved(Reason),
    Lost,
}

#[derive(Debug, Default)]
pub(crate) struct Inbox {
    arrivals: Vec<(LinkId, Arrival)>,
    bytes: Vec<u8>,
}

impl Inbox {
    pub fn is_empty(&self) -> bool {
        self.arrivals.is_empty()
    }

    /// A gate whose zone has left this much unread stops reading its sockets.
    pub fn is_full(&self) -> bool {
        self.bytes.len() > 8 << 20 || self.arrivals.len() > 1 << 18
    }

    pub fn push(&mut self, link: LinkId, arrival: Arrival) {
        self.arrivals.push((link, arrival));
    }

    pub fn push_data(&mut self, link: LinkId, data: &[u8]) {
        self.push(link, Arrival::Data(self.bytes.len()..self.bytes.len() + data.len()));
        self.bytes.extend_from_slice(data);
    }

    pub fn drain_into(&mut self, zone: &mut Zone, at: Moment) {
        for (link, arrival) in self.arrivals.drain(..) {
            match arrival {
                Arrival::Opened(origin) => zone.connect(link, origin),
                Arrival::Data(range) => zone.receive(link, &self.bytes[range], at),
                Arrival::Congested => zone.congested(link),
                Arrival::Misbehaved(reason) => zone.close(link, reason),
                Arrival::Lost => zone.disconnect(link),
            }
        }
        self.bytes.clear();
    }
}
