//! A player's whole conversation with a zone, over one link after another.

use crate::inputs::Wishes;
use crate::replica::Replica;
use crate::session::Session;
use crate::{Ended, Event, Seen};
use madang_protocol::{DecodeError, Deframer, Hello, KnownStage, Reason, ToClient, ToServer, Token, timing};
use madang_rules::{MessageKind, Moment, Tick, UnitId};
use madang_sim::{Intent, Unit};
use std::time::Duration;

/// How much of what it is sent a client works through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// All of it.
    Full,
    /// It keeps time and sends inputs like any other, but sees no units. This is for load tests.
    Blind,
}

/// One player. Every `now` is the time since any fixed instant, and never goes back.
///
/// Call [`connect`](Self::connect) for each new link. Then, on every frame, pass what came to
/// [`receive`](Self::receive), call [`update`](Self::update), and send what is [`outgoing`](Self::outgoing).
#[derive(Debug)]
pub struct Client {
    detail: Detail,
    stage: Option<KnownStage>,
    identity: Option<(UnitId, Token)>,
    wishes: Wishes,
    replica: Box<Replica>,
    schedule: Duration,

    // For the present link.
    deframer: Deframer,
    outgoing: Vec<u8>,
    heard: Duration,
    download: Vec<u8>,
    session: Option<Session>,
    awaiting_reset: bool,
}

impl Client {
    /// A client with no link yet. If `cached` is the server's stage, joining skips the download.
    pub fn new(detail: Detail, cached: Option<KnownStage>) -> Self {
        Self {
            detail,
            stage: cached,
            identity: None,
            wishes: Wishes::default(),
            replica: Box::default(),
            schedule: Duration::ZERO,
            deframer: Deframer::from_server(),
            outgoing: Vec::new(),
            heard: Duration::ZERO,
            download: Vec::new(),
            session: None,
            awaiting_reset: false,
        }
    }

    /// Begins a link. It asks for the same unit back, unless the server has said that the session is over.
    pub fn connect(&mut self, now: Duration) {
        let fresh = Self::new(self.detail, self.stage.take());
        let replica = std::mem::take(&mut self.replica);
        *self = Self { identity: self.identity, wishes: self.wishes, replica, heard: now, ..fresh };
        self.say_hello();
    }

    fn say_hello(&mut self) {
        let (stage, token) =
            (self.stage.as_ref().map(KnownStage::hash), self.identity.map(|(_, token)| token));
        ToServer::Hello(Hello { stage, token }).encode(&mut self.outgoing);
    }

    /// Takes the next bytes of the link, cut anywhere, and appends what happened to `events`.
    pub fn receive(&mut self, now: Duration, bytes: &[u8], events: &mut Vec<Event>) -> Result<(), Ended> {
        if !bytes.is_empty() {
            self.heard = now;
        }
        let mut deframer = std::mem::replace(&mut self.deframer, Deframer::from_server());
        let result = deframer.feed(bytes, |id, body| match ToClient::decode(id, body)? {
            ToClient::Goodbye(reason, words) => {
                Err(Ended::Goodbye(reason, words.replace(char::is_control, " ")))
            }
            message if self.session.is_none() => Ok(self.handle_joining(message, events)?),
            message => Ok(self.handle_playing(now, message, events)?),
        });
        self.deframer = deframer;
        // A refusal at the door says nothing of the session behind it.
        if let Err(Ended::Goodbye(reason, _)) = result
            && !(reason.allows_resume() || matches!(reason, Reason::Full | Reason::Crowded))
        {
            self.identity = None;
        }
        result
    }

    fn handle_joining(&mut self, message: ToClient, events: &mut Vec<Event>) -> Result<(), DecodeError> {
        match (message, &self.stage) {
            (ToClient::StagePart { bytes, .. }, _)
                if self.download.len() + bytes.len() > KnownStage::BYTES_MAX =>
            {
                return Err(DecodeError::Oversized);
            }
            (ToClient::StagePart { last, bytes }, _) => {
                self.download.extend_from_slice(bytes);
                if last {
                    self.stage = Some(KnownStage::unpack(&std::mem::take(&mut self.download))?);
                    *self.replica = Replica::default(); // Its units may not fit this stage.
                }
                self.say_hello();
            }
            (ToClient::Welcome(unit, token), Some(known)) => {
                (self.identity, self.session) =
                    (Some((unit, token)), Some(Session::new(known.stage().clone())));
                events.push(Event::Welcomed(unit));
            }
            _ => return Err(DecodeError::Malformed),
        }
        Ok(())
    }

    fn handle_playing(
        &mut self,
        now: Duration,
        message: ToClient,
        events: &mut Vec<Event>,
    ) -> Result<(), DecodeError> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let sees = self.detail == Detail::Full;
        match message {
            ToClient::Tick(frames) => {
                let tick = session.advance(now, events)?;
                if sees {
                    session.note_arrival(now, tick);
                    let agrees = self.replica.apply(session.stage(), tick, frames, events)?;
                    let own = self.identity.and_then(|(unit, _)| self.replica.units().get(&unit));
                    let own_agrees =
                        own.map(|seen| *seen.view()) == session.predict(tick).map(|unit| unit.view);
                    let drifted = !(agrees && own_agrees);
                    if drifted && !std::mem::replace(&mut self.awaiting_reset, true) {
                        ToServer::Resync.encode(&mut self.outgoing);
                        events.push(Event::Drifted);
                    }
                }
                events.push(Event::Tick(tick));
            }
            ToClient::Ack(ack) => session.answer(now, ack)?,
            ToClient::Keyframe(lane, records) if sees => self.replica.hold_keyframe(lane, records),
            ToClient::Correction(unit) if sees => session.correct(unit)?,
            ToClient::Keyframe(..) | ToClient::Correction(_) => {}
            ToClient::Reset(tick) => {
                session.reset(tick);
                self.awaiting_reset = false;
            }
            ToClient::Paused => {
                session.pause();
                ToServer::Resync.encode(&mut self.outgoing);
                events.push(Event::Skipped);
            }
            ToClient::Schedule(epoch) => self.schedule = epoch,
            ToClient::Game(kind, payload) => {
                events.push(Event::Message { from: None, kind, payload: payload.to_vec() })
            }
            ToClient::Goodbye(..) | ToClient::StagePart { .. } | ToClient::Welcome(..) => {
                return Err(DecodeError::Malformed);
            }
        }
        Ok(())
    }

    /// Says what the player wants; the next [`update`](Self::update) sends it. Repeating a walk or a stop costs
    /// nothing, so a program may pass the state of its keys on every frame.
    pub fn intend(&mut self, intent: Intent) {
        self.wishes.note(intent);
    }

    /// Sends what the player wants, or a heartbeat if one is due. Fails if the link seems lost.
    pub fn update(&mut self, now: Duration) -> Result<(), Ended> {
        if let Some(session) = &mut self.session {
            session.send(now, &mut self.wishes, &mut self.outgoing);
        }
        let patience = if self.session.is_some() { timing::SERVER_SILENCE } else { timing::TIMEOUT };
        if now.saturating_sub(self.heard) > patience { Err(Ended::Silent) } else { Ok(()) }
    }

    /// Sends one of the game's own messages to all who see this player. Returns false, and sends nothing, before
    /// its first tick, during the message's cooldown, or if the game defines no such message of this length.
    #[must_use]
    pub fn say(&mut self, kind: MessageKind, payload: &[u8]) -> bool {
        let allowed = self.session.as_mut().is_some_and(|session| session.may_say(kind, payload.len()));
        allowed.then(|| ToServer::Game(kind, payload).encode(&mut self.outgoing)).is_some()
    }

    /// Ends the session for good. The server answers with a goodbye.
    pub fn leave(&mut self) {
        ToServer::Leave.encode(&mut self.outgoing);
        self.identity = None;
    }

    /// The bytes to send. Remove those that were sent.
    pub fn outgoing(&mut self) -> &mut Vec<u8> {
        &mut self.outgoing
    }
}

/// What the client knows.
impl Client {
    /// Whether it has joined and found its clock, so that intents take effect.
    pub fn is_playing(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_synced)
    }

    /// The server's rules and map once it has joined, and the cached ones before.
    pub fn stage(&self) -> Option<&KnownStage> {
        self.stage.as_ref()
    }

    /// The player's unit.
    pub fn unit(&self) -> Option<UnitId> {
        self.identity.map(|(unit, _)| unit)
    }

    /// The latest tick applied on this link.
    pub fn tick(&self) -> Option<Tick> {
        self.session.as_ref()?.tick()
    }

    /// When the server's tick 0 was due, since the Unix epoch and by the server's clock.
    pub fn schedule(&self) -> Duration {
        self.schedule
    }

    /// Every unit in view, in no order. The own unit is among them, as others see it.
    pub fn units(&self) -> impl ExactSizeIterator<Item = (UnitId, &Seen)> {
        self.replica.units().iter().map(|(&id, seen)| (id, seen))
    }

    /// One unit, if it is in view.
    pub fn seen(&self, unit: UnitId) -> Option<&Seen> {
        self.replica.units().get(&unit)
    }

    /// The moment, a little in the past, at which to draw other units.
    pub fn viewed(&self, now: Duration) -> Option<Moment> {
        Some(self.session.as_ref()?.viewed(now))
    }

    /// The own unit as predicted for `now`, with the latest intents applied.
    pub fn predicted(&self, now: Duration) -> Option<Unit> {
        let session = self.session.as_ref()?;
        session.predict(session.predicted(now).floor().next())
    }

    /// Where to draw the own unit, in metres: predicted, between ticks, with corrections smoothed away.
    pub fn own_position(&self, now: Duration) -> Option<[f32; 2]> {
        self.session.as_ref()?.own_position(now)
    }
}
