//! All that one tick has to say, to everyone.

use crate::LinkId;
use madang_protocol::Reason;
use madang_rules::Tick;
use std::ops::Range;

/// A stretch of a batch's bytes.
pub(crate) type Span = Range<usize>;

#[derive(Clone, Debug, Default)]
struct Delivery {
    generation: u32,
    spans: Range<u32>,
}

/// One tick's output. What many links share is held once, and each link has a list of parts to copy.
/// It refers to no world, so any thread can send it while the zone goes on.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    tick: Tick,
    bytes: Vec<u8>,
    spans: Vec<Span>,
    /// By link index.
    deliveries: Vec<Delivery>,
    closed: Vec<(LinkId, Reason)>,
}

impl Batch {
    /// The tick that it reports.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The bytes for `link`, in order. None may be left out.
    #[inline]
    pub fn parts(&self, link: LinkId) -> impl Iterator<Item = &[u8]> {
        let delivery =
            self.deliveries.get(link.index as usize).filter(|own| own.generation == link.generation);
        let spans = delivery.map_or(0..0, |own| own.spans.start as usize..own.spans.end as usize);
        self.spans[spans].iter().map(|span| &self.bytes[span.clone()])
    }

    /// Links that the zone has let go of. Each is to be sent its [goodbye](Reason::goodbye) and closed.
    pub fn closed(&self) -> &[(LinkId, Reason)] {
        &self.closed
    }

    pub(crate) fn begin(&mut self, tick: Tick, links: usize) {
        self.tick = tick;
        self.bytes.clear();
        self.spans.clear();
        self.deliveries.clear();
        self.deliveries.resize(links, Delivery::default());
    }

    pub(crate) fn store(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Span {
        let start = self.bytes.len();
        write(&mut self.bytes);
        start..self.bytes.len()
    }

    /// One link's spans must be given one after another.
    #[inline]
    pub(crate) fn deliver(&mut self, link: LinkId, span: Span) {
        let (delivery, at) = (&mut self.deliveries[link.index as usize], self.spans.len() as u32);
        if delivery.spans.is_empty() {
            *delivery = Delivery { generation: link.generation, spans: at..at };
        }
        delivery.spans.end += 1;
        self.spans.push(span);
    }

    pub(crate) fn end(&mut self, closed: &mut Vec<(LinkId, Reason)>) {
        self.closed.clear();
        self.closed.append(closed);
    }
}
