//! Deciding which inputs to send, and remembering them until they are answered.

use crate::clock::Delay;
use crate::wishes::Wishes;
use madang_protocol::{Ack, DecodeError, Input, ToServer, timing};
use madang_rules::{Moment, Tick, TickRate};
use madang_sim::Intent;
use std::collections::VecDeque;

/// Heartbeats with which a client asks whether an odd delay was a spike or a shift.
const PROBES: u8 = 4;
/// With a course, a pace and a heartbeat, this stays within the rate that a server allows.
const ACTIONS_PER_TICK: usize = 5;
/// Under a tick, so that a program which updates once a tick probes on every one.
const PROBE_PAUSE: Moment = Moment(Moment::TICK.0 * 3 / 4);

/// The clocks at the moment of sending.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clocks {
    pub local: Moment,
    pub predicted: Moment,
    pub viewed: Tick,
}

#[derive(Clone, Copy, Debug)]
struct Unanswered {
    input: Input,
    sent: Moment,
}

/// When an answered input was sent, by the local clock, and when it was read, by the server's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    pub sent: Moment,
    pub read: Moment,
}

/// What the server was last told of something that holds until it is changed.
#[derive(Clone, Copy, Debug, Default)]
struct Told {
    /// `None` unless the server can be trusted to have kept it.
    intent: Option<Intent>,
    due: Tick,
}

impl Told {
    fn lacks(&self, wish: Option<Intent>) -> bool {
        wish.is_some() && wish != self.intent
    }
}

#[derive(Debug)]
pub(crate) struct Inputs {
    /// From the local clock to the server's reading of an input.
    pub lead: Delay,
    unanswered: VecDeque<Unanswered>,
    sequence: u64,
    heartbeat: Moment,
    last_sent: Option<Moment>,
    last_stamp: Moment,
    probes: u8,
    course: Told,
    pace: Told,
    /// The presses, releases and aims that were sent for one tick.
    actions: (Tick, Vec<Intent>),
}

impl Inputs {
    pub fn new(rate: TickRate) -> Self {
        Self {
            lead: Delay::default(),
            unanswered: VecDeque::new(),
            sequence: 0,
            heartbeat: rate.moment(timing::HEARTBEAT),
            last_sent: None,
            last_stamp: Moment(0),
            probes: 0,
            course: Told::default(),
            pace: Told::default(),
            actions: Default::default(),
        }
    }

    /// The server may have stopped the unit, so the course is to be sent again.
    pub fn forget_course(&mut self) {
        self.course.intent = None;
    }

    /// Whether [`Self::send`] could send an intent, and so change the prediction.
    pub fn has_news(&self, wishes: &Wishes) -> bool {
        !wishes.actions.is_empty() || self.course.lacks(wishes.course) || self.pace.lacks(wishes.pace)
    }

    /// Sends what has changed: for any tick at most one course, one pace, one aim and one press of each skill, since
    /// more would do nothing.
    pub fn send(&mut self, wishes: &mut Wishes, clocks: Clocks, out: &mut Vec<u8>) {
        let clocks = Clocks { predicted: clocks.predicted.max(self.last_stamp), ..clocks };
        let due = clocks.predicted.floor().next();
        if self.lead.is_known() {
            let (course, pace) = (self.course, self.pace);
            let mut tell =
                |told: Told, wish| told.lacks(wish) && due > told.due && self.push(wish, clocks, out);
            let (sent_course, sent_pace) = (tell(course, wishes.course), tell(pace, wishes.pace));
            if sent_course {
                wishes.note_course_sent();
                self.course = Told { intent: wishes.course, due };
            }
            if sent_pace {
                self.pace = Told { intent: wishes.pace, due };
            }
            self.send_actions(wishes, clocks, out);
        } else {
            wishes.actions.clear();
        }
        let interval = if self.probes > 0 || !self.lead.is_known() { PROBE_PAUSE } else { self.heartbeat };
        if self.last_sent.is_none_or(|sent| clocks.local - sent >= interval) && self.push(None, clocks, out) {
            self.probes = self.probes.saturating_sub(1);
        }
    }

    fn send_actions(&mut self, wishes: &mut Wishes, clocks: Clocks, out: &mut Vec<u8>) {
        let due = clocks.predicted.floor().next();
        if std::mem::replace(&mut self.actions.0, due) != due {
            self.actions.1.clear();
        }
        while let Some(&action) = wishes.actions.front() {
            let repeats = self.actions.1.iter().any(|&sent| Wishes::are_alike(sent, action));
            match action {
                Intent::Cast(..) if repeats => {}
                // The rest wait for the next tick, in order.
                _ if repeats
                    || self.actions.1.len() == ACTIONS_PER_TICK
                    || !self.push(Some(action), clocks, out) =>
                {
                    return;
                }
                _ => self.actions.1.push(action),
            }
            wishes.actions.pop_front();
        }
    }

    fn push(&mut self, intent: Option<Intent>, clocks: Clocks, out: &mut Vec<u8>) -> bool {
        if self.unanswered.len() >= timing::INPUTS_IN_FLIGHT {
            return false;
        }
        self.sequence += 1;
        let input = Input { sequence: self.sequence, stamp: clocks.predicted, viewed: clocks.viewed, intent };
        ToServer::Input(input).encode(out);
        self.unanswered.push_back(Unanswered { input, sent: clocks.local });
        (self.last_sent, self.last_stamp) = (Some(clocks.local), clocks.predicted);
        true
    }

    /// Learns from an answer, and hands over the intents that the coming tick applied.
    pub fn answer(
        &mut self,
        ack: Ack,
        local: Moment,
        applied: impl FnMut((Intent, Moment)),
    ) -> Result<Passage, DecodeError> {
        let at = self.unanswered.iter().position(|own| own.input.sequence == ack.sequence);
        let at = at.ok_or(DecodeError::Malformed)?;
        let Unanswered { input, sent } = self.unanswered[at];
        self.unanswered
            .drain(..=at)
            .filter_map(|own| Some((own.input.intent?, own.input.stamp)))
            .for_each(applied);
        let read = Moment::from(input.due()) - ack.slack;
        if self.lead.observe(local, read - sent) {
            self.probes = PROBES;
        }
        Ok(Passage { sent, read })
    }

    /// The intents that the server has yet to apply, each with its stamp, in order.
    pub fn unanswered(&self) -> impl Iterator<Item = (Intent, Moment)> + Clone {
        self.unanswered.iter().filter_map(|own| Some((own.input.intent?, own.input.stamp)))
    }
}
