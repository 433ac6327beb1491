//! A player's whole conversation with a zone, over one link after another.

use crate::replica::Replica;
use crate::session::Session;
use crate::trip::Trip;
use crate::wishes::Wishes;
use crate::{Ended, Event};
use madang_nav::path::Planner;
use madang_protocol::{DecodeError, Deframer, Hello, KnownStage, Reason, ToClient, ToServer, Token, timing};
use madang_rules::{MessageKind, UnitId};
use madang_sim::{Aim, Intent};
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
    pub(crate) stage: Option<KnownStage>,
    pub(crate) identity: Option<(UnitId, Token)>,
    pub(crate) wishes: Wishes,
    pub(crate) trip: Option<Trip>,
    /// The course that was last intended. Only a change of that ends a trip.
    keys: Intent,
    /// For the present stage, from the first click.
    pub(crate) planner: Option<Box<Planner>>,
    pub(crate) replica: Box<Replica>,
    pub(crate) schedule: Duration,

    // For the present link.
    deframer: Deframer,
    outgoing: Vec<u8>,
    heard: Duration,
    download: Vec<u8>,
    pub(crate) session: Option<Session>,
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
            trip: None,
            keys: Intent::Stop,
            planner: None,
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
        let (replica, wishes) = (std::mem::take(&mut self.replica), std::mem::take(&mut self.wishes));
        *self = Self {
            identity: self.identity,
            wishes,
            replica,
            planner: self.planner.take(),
            heard: now,
            ..fresh
        };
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
            (ToClient::StagePart { first, last, bytes }, _) => {
                self.take_stage_part((first, last), bytes, events)?;
                self.say_hello();
            }
            (ToClient::Welcome(unit, token), Some(known)) => {
                (self.identity, self.session) =
                    (Some((unit, token)), Some(Session::new(known.stage().clone(), unit)));
                events.push(Event::Welcomed(unit));
            }
            _ => return Err(DecodeError::Malformed),
        }
        Ok(())
    }

    fn take_stage_part(
        &mut self,
        (first, last): (bool, bool),
        bytes: &[u8],
        events: &mut Vec<Event>,
    ) -> Result<(), DecodeError> {
        if first {
            self.download.clear();
        }
        if self.download.len() + bytes.len() > KnownStage::BYTES_MAX {
            return Err(DecodeError::Oversized);
        }
        self.download.extend_from_slice(bytes);
        if last {
            let known = self.stage.insert(KnownStage::unpack(&std::mem::take(&mut self.download))?);
            // What it holds may not fit this stage.
            self.planner = None;
            self.trip = self.trip.take().map(Trip::afresh);
            events.extend(std::mem::take(&mut self.replica).units().keys().map(|&id| Event::Vanished(id)));
            if let Some(session) = &mut self.session {
                session.restage(known.stage().clone())?;
                events.push(Event::Reloaded);
            }
        }
        Ok(())
    }

    fn handle_playing(
        &mut self,
        now: Duration,
        message: ToClient,
        events: &mut Vec<Event>,
    ) -> Result<(), DecodeError> {
        if let ToClient::StagePart { first, last, bytes } = message {
            return self.take_stage_part((first, last), bytes, events);
        }
        let Some(session) = &mut self.session else { return Ok(()) };
        let sees = self.detail == Detail::Full;
        match message {
            ToClient::Tick(frames) => {
                let tick = session.coming()?;
                let agrees = !sees || self.replica.apply(session.stage(), tick, frames, events)?;
                session.advance(now, self.replica.doors(), events)?;
                if sees {
                    session.note_arrival(now, tick);
                    let own = self.identity.and_then(|(unit, _)| self.replica.units().get(&unit));
                    // One that is leaving has no unit of its own, though ticks still come.
                    let own_agrees = self.identity.is_none()
                        || own.map(|seen| seen.view()) == session.confirmed().map(|unit| &unit.view);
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
            ToClient::Correction(unit) if sees => session.correct(*unit)?,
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

    /// Says what the player wants; the next [`update`](Self::update) sends it. Repeating a course or a pace costs
    /// nothing, so a program may pass the state of its keys on every frame. A way that has ended is walked anew if it is
    /// repeated, and never otherwise: after a lost link, the unit stands where the server stopped it.
    ///
    /// The place in an [`Aim::Unit`] is filled in from the view, and so is the aim of a step that is bound to a marked unit.
    pub fn intend(&mut self, intent: Intent) {
        let is_course = matches!(intent, Intent::Walk(_) | Intent::Go(_) | Intent::Face(_) | Intent::Stop);
        if is_course && std::mem::replace(&mut self.keys, intent) != intent {
            self.trip = None;
        }
        if !is_course || self.trip.is_none() {
            self.wishes.note(intent);
        }
    }

    /// Sends what the player wants, or a heartbeat if one is due. Fails if the link seems lost.
    pub fn update(&mut self, now: Duration) -> Result<(), Ended> {
        self.travel(now);
        self.complete_aims(now);
        if self.wishes.repeats_way() && self.is_on_a_way(now) {
            self.wishes.course = None;
        }
        if let Some(session) = &mut self.session {
            session.send(now, &mut self.wishes, &mut self.outgoing);
        }
        let patience = if self.session.is_some() { timing::SERVER_SILENCE } else { timing::TIMEOUT };
        if now.saturating_sub(self.heard) > patience { Err(Ended::Silent) } else { Ok(()) }
    }

    fn is_on_a_way(&self, now: Duration) -> bool {
        let predicted = self.predicted(now).map(|(_, unit)| unit.view.motion);
        let motion = predicted.or_else(|| Some(self.seen(self.unit()?)?.view().motion));
        motion.is_some_and(|motion| !motion.way.is_empty())
    }

    fn complete_aims(&mut self, now: Duration) -> Option<()> {
        let (session, (own, _)) = (self.session.as_ref()?, self.identity?);
        for action in &mut self.wishes.actions {
            let Intent::Cast(skill, aim) = action else { continue };
            let stage = session.stage();
            let may_be_bound = stage
                .rules()
                .skills
                .get(*skill)
                .is_some_and(|def| def.steps().any(|step| step.marked.is_some()));
            let before = may_be_bound.then(|| session.predict(session.predicted(now).floor())).flatten();
            let marked = before.and_then(|(tick, unit)| unit.marked(stage, (own, tick), *skill));
            if let Some(id) = marked.or(if let Aim::Unit(id, _) = *aim { Some(id) } else { None })
                && let Some(seen) = self.replica.units().get(&id)
            {
                *aim = Aim::Unit(id, seen.position_on(session.viewed(now).floor()));
            }
        }
        Some(())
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
