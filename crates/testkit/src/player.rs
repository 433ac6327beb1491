//! A client at the far end of a link that a test controls.

use crate::Latency;
use crate::pipe::Pipe;
use crate::truth::Truth;
use madang_client::{Client, Detail, Ended, Event};
use madang_protocol::{Deframer, Input, KnownStage, Reason, ToServer};
use madang_rules::{Tick, UnitId};
use madang_zone::{LinkId, Origin};
use std::time::Duration;

/// One player of a [`Rig`](crate::Rig), with the faults to give it and a log of what happened to it.
#[derive(Debug)]
pub struct Player {
    /// The real client.
    pub client: Client,
    /// Applies to what is written from now on.
    pub latency: Latency,
    /// Where its next link comes from.
    pub origin: Origin,
    /// How fast its clock runs. An honest one's is 1.
    pub clock_speed: f64,
    /// If false, it leaves what the server sends unread.
    pub reading: bool,
    /// If false, it sends nothing, not even heartbeats.
    pub writing: bool,
    /// All that its client reported but ticks and answers. Clear it at will.
    pub events: Vec<Event>,
    /// For each intent that reached the server, how long it waited there from its arrival to its tick.
    pub waits: Vec<Duration>,
    /// Every byte that it has read, if this is set to some.
    pub tape: Option<Vec<u8>>,
    /// Why its client gave up the link.
    pub ended: Option<Ended>,
    /// Why the server let go of the link.
    pub closed: Option<Reason>,

    /// `None` while it is cut.
    pub(crate) link: Option<LinkId>,
    pub(crate) up: Pipe,
    pub(crate) down: Pipe,
    /// Has reached the server, which has not read it yet.
    pub(crate) arrived: Vec<u8>,
    sniffer: Deframer,
    clock: Duration,
}

impl Player {
    pub(crate) fn new(latency: Latency, seed: u64, stage: Option<KnownStage>) -> Self {
        Self {
            client: Client::new(Detail::Full, stage),
            latency,
            origin: None,
            clock_speed: 1.0,
            reading: true,
            writing: true,
            events: Vec::new(),
            waits: Vec::new(),
            tape: None,
            ended: None,
            closed: None,
            link: None,
            up: Pipe::new(seed),
            down: Pipe::new(!seed),
            arrived: Vec::new(),
            sniffer: Deframer::from_client(),
            // No two clocks start together.
            clock: Duration::from_micros(seed % 1_000_000_000),
        }
    }

    /// The time on its own clock, which its client's methods take.
    pub fn now(&self) -> Duration {
        self.clock
    }

    /// Its unit. It must have joined.
    pub fn unit(&self) -> UnitId {
        self.client.unit().expect("the player has joined")
    }

    /// How many of its [events](Self::events) equal `event`.
    pub fn count(&self, event: &Event) -> usize {
        self.events.iter().filter(|&other| other == event).count()
    }

    /// How many bytes the server has sent that it has not read.
    pub fn backlog(&self) -> usize {
        self.down.bytes_in_flight()
    }

    /// Loses all that is in flight or will be sent, and tells neither end.
    pub fn cut(&mut self) {
        (self.link, self.up, self.down) = (None, Pipe::new(0), Pipe::new(0));
        self.arrived.clear();
    }

    pub(crate) fn connect(&mut self, link: LinkId, seed: u64) {
        self.cut();
        (self.link, self.up, self.down) = (Some(link), Pipe::new(seed), Pipe::new(!seed));
        (self.ended, self.closed, self.sniffer) = (None, None, Deframer::from_client());
        self.client.connect(self.clock);
    }

    /// One frame of the client, `step` after the last.
    pub(crate) fn run(&mut self, now: Duration, step: Duration, truth: &Truth, seed: u64) {
        self.clock += step.mul_f64(self.clock_speed);
        while self.reading
            && self.ended.is_none()
            && let Some(piece) = self.down.read(now)
        {
            self.tape.iter_mut().for_each(|tape| tape.extend(&piece));
            let mut events = Vec::new();
            self.ended = self.client.receive(self.clock, &piece, &mut events).err();
            assert!(!matches!(self.ended, Some(Ended::Protocol(_))), "{:?}, with seed {seed}", self.ended);
            for event in events {
                match event {
                    Event::Tick(tick) => truth.assert_seen_by(&self.client, tick, seed),
                    Event::Drifted => panic!("a client drifted, with seed {seed}"),
                    Event::Answered { .. } => {}
                    _ => self.events.push(event),
                }
            }
        }
        if self.writing && self.ended.is_none() {
            // One that does not read takes no notice of the silence either, so only the server can end it.
            self.ended = self.client.update(self.clock).err().filter(|_| self.reading);
            let outgoing = std::mem::take(self.client.outgoing());
            if self.link.is_some() && !outgoing.is_empty() {
                self.up.write(now, self.latency, &outgoing);
            }
        }
    }

    /// Moves bytes into the server's buffer. `wait` tells how long an intent due on a tick has left.
    pub(crate) fn arrive(&mut self, now: Duration, wait: impl Fn(Tick) -> Duration) {
        while let Some(piece) = self.up.read(now) {
            // Tests also send rubbish, which is the zone's to judge.
            let sniffed = self.sniffer.feed(&piece, |id, body| {
                if let ToServer::Input(input @ Input { intent: Some(_), .. }) = ToServer::decode(id, body)? {
                    self.waits.push(wait(input.due()));
                }
                Ok::<_, madang_protocol::DecodeError>(())
            });
            if sniffed.is_err() {
                self.sniffer = Deframer::from_client();
            }
            self.arrived.extend(piece);
        }
    }
}
