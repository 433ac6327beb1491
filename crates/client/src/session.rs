//! Play on one link, from its welcome onward: the two clocks, and the own unit between them.

use crate::Event;
use crate::clock::Delay;
use crate::inputs::{Clocks, Inputs, Wishes};
use crate::prediction::{Confirmed, Smoothing};
use madang_protocol::{Ack, DecodeError, timing};
use madang_rules::{MessageCooldowns, MessageKind, Moment, Tick, TickRate, Ticks};
use madang_sim::{Intent, Stage, Unit};
use std::sync::Arc;
use std::time::Duration;

#[derive(Debug)]
pub(crate) struct Session {
    stage: Arc<Stage>,
    rate: TickRate,
    lead_max: Ticks,
    inputs: Inputs,
    /// From a tick to its arrival by the local clock.
    view_delay: Delay,
    view_sampled: Option<Duration>,
    /// The latest tick applied. `None` until the first reset.
    tick: Option<Tick>,
    paused: bool,
    confirmed: Option<Confirmed>,
    smoothing: Smoothing,
    cooldowns: MessageCooldowns,
    // For the coming tick.
    ack: Option<Ack>,
    applied: Vec<Intent>,
    correction: Option<Unit>,
}

impl Session {
    pub fn new(stage: Arc<Stage>) -> Self {
        let rate = stage.rules().tick_rate;
        Self {
            stage,
            rate,
            lead_max: rate.ticks(timing::LEAD_MAX),
            inputs: Inputs::new(rate),
            view_delay: Delay::default(),
            view_sampled: None,
            tick: None,
            paused: false,
            confirmed: None,
            smoothing: Smoothing::default(),
            cooldowns: MessageCooldowns::default(),
            ack: None,
            applied: Vec::new(),
            correction: None,
        }
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn tick(&self) -> Option<Tick> {
        self.tick
    }

    pub fn is_synced(&self) -> bool {
        self.inputs.lead.is_known()
    }

    /// Never before the latest tick, and never so far past it that the server would refuse the stamp.
    pub fn predicted(&self, now: Duration) -> Moment {
        let (tick, local) = (self.tick.unwrap_or_default(), self.rate.moment(now));
        let ahead = if self.is_synced() { local + self.inputs.lead.at(local) } else { Moment(0) };
        ahead.clamp(tick.into(), (tick + self.lead_max).into())
    }

    /// One tick more than the delay, since drawing between two ticks needs the later one.
    pub fn viewed(&self, now: Duration) -> Moment {
        let (latest, local) = (Moment::from(self.tick.unwrap_or_default()), self.rate.moment(now));
        match self.view_sampled {
            Some(_) => (local - self.view_delay.at(local) - Moment::TICK).min(latest),
            None => latest,
        }
    }

    pub fn predict(&self, tick: Tick) -> Option<Unit> {
        Some(self.confirmed?.predict(&self.stage, tick, self.inputs.unanswered()))
    }

    pub fn own_position(&self, now: Duration) -> Option<[f32; 2]> {
        Some(self.smoothing.apply(now, self.unsmoothed(now)?))
    }

    fn unsmoothed(&self, now: Duration) -> Option<[f32; 2]> {
        Some(self.confirmed?.position(&self.stage, self.predicted(now), self.inputs.unanswered()))
    }

    /// Makes a change that may move the prediction, without moving what is drawn.
    fn smoothly<T>(&mut self, now: Duration, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.unsmoothed(now);
        let result = change(self);
        if let (Some(before), Some(after)) = (before, self.unsmoothed(now)) {
            self.smoothing.absorb(now, before, after);
        }
        result
    }

    pub fn send(&mut self, now: Duration, wishes: &mut Wishes, out: &mut Vec<u8>) {
        if self.tick.is_none() {
            return;
        }
        let clocks = Clocks {
            local: self.rate.moment(now),
            predicted: self.predicted(now),
            viewed: self.viewed(now).floor(),
        };
        match self.inputs.has_news(wishes) {
            true => self.smoothly(now, |session| session.inputs.send(wishes, clocks, out)),
            false => self.inputs.send(wishes, clocks, out),
        }
    }

    pub fn may_say(&mut self, kind: MessageKind, len: usize) -> bool {
        let def = self.stage.rules().message(kind).filter(|def| len <= def.max_bytes.into());
        def.zip(self.tick).is_some_and(|(def, now)| self.cooldowns.start(kind, now, def.cooldown))
    }

    pub fn pause(&mut self) {
        self.paused = true;
    }

    pub fn reset(&mut self, coming: Tick) {
        (self.tick, self.paused, self.confirmed) = (Some(Tick(coming.0 - 1)), false, None);
        self.inputs.forget_course();
    }

    pub fn correct(&mut self, unit: Unit) -> Result<(), DecodeError> {
        self.correction = Some(unit).filter(|unit| self.stage.admits(&unit.view));
        self.correction.map(drop).ok_or(DecodeError::Malformed)
    }

    /// An answer belongs to the coming tick, and waits for it. While paused, no tick is coming.
    pub fn answer(&mut self, now: Duration, ack: Ack) -> Result<(), DecodeError> {
        if self.paused {
            self.inputs.answer(ack, self.rate.moment(now), drop)?;
        } else {
            self.ack = Some(ack);
        }
        Ok(())
    }

    /// Makes the next tick for the own unit, and returns its number.
    pub fn advance(&mut self, now: Duration, events: &mut Vec<Event>) -> Result<Tick, DecodeError> {
        let tick = self.tick.ok_or(DecodeError::Malformed)?.next();
        let horizon = self.predicted(now).floor().max(tick);
        let outlook =
            |session: &Self| session.predict(horizon).map(|unit| (unit.view.motion, unit.attack_ready));
        let expected = outlook(self);
        self.smoothly(now, |session| session.confirm(now, tick, events))?;
        events.extend((expected.is_some() && expected != outlook(self)).then_some(Event::Corrected));
        Ok(tick)
    }

    fn confirm(&mut self, now: Duration, tick: Tick, events: &mut Vec<Event>) -> Result<(), DecodeError> {
        self.tick = Some(tick);
        self.applied.clear();
        if let Some(ack) = self.ack.take() {
            let local = self.rate.moment(now);
            let passage = self.inputs.answer(ack, local, |intent| self.applied.push(intent))?;
            let waited = Moment::from(tick) - passage.read;
            events.push(Event::Answered { round_trip: self.rate.duration(local - passage.sent - waited) });
        }
        if let Some(unit) = self.correction.take() {
            self.confirmed = Some(Confirmed { tick, unit });
        } else if let Some(confirmed) = &mut self.confirmed {
            confirmed.tick = tick;
            confirmed.unit.step(&self.stage, tick, self.applied.iter().copied());
        }
        Ok(())
    }

    /// Of several ticks that come together only the first counts, so that a stall is a single spike.
    pub fn note_arrival(&mut self, now: Duration, tick: Tick) {
        if self.view_sampled.replace(now) != Some(now) {
            let local = self.rate.moment(now);
            self.view_delay.observe(local, local - tick.into());
        }
    }
}
