//! Play on one link, from its welcome onward: the two clocks, and the own unit between them.

use crate::Event;
use crate::clock::Delay;
use crate::inputs::{Clocks, Inputs};
use crate::prediction::{Confirmed, Smoothing};
use crate::wishes::Wishes;
use madang_nav::Doors;
use madang_protocol::{Ack, DecodeError, timing};
use madang_rules::{MessageCooldowns, MessageKind, Moment, Tick, TickRate, Ticks, UnitId};
use madang_sim::{CarrierId, CarrierView, Intent, Stage, Unit};
use std::sync::Arc;
use std::time::Duration;

#[derive(Debug)]
pub(crate) struct Session {
    unit: UnitId,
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
    applied: Vec<(Intent, Moment)>,
    correction: Option<Unit>,
}

impl Session {
    pub fn new(stage: Arc<Stage>, unit: UnitId) -> Self {
        let rate = stage.rules().tick_rate;
        Self {
            unit,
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

    /// A reset follows. The tick rate is the same, or the server would have had to restart.
    pub fn restage(&mut self, stage: Arc<Stage>) -> Result<(), DecodeError> {
        (self.stage, self.confirmed, self.correction) = (stage, None, None);
        (self.stage.rules().tick_rate == self.rate).then_some(()).ok_or(DecodeError::Malformed)
    }

    pub fn confirmed(&self) -> Option<&Unit> {
        self.confirmed.as_ref().map(|confirmed| &confirmed.unit)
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

    pub fn predict(&self, tick: Tick) -> Option<(Tick, Unit)> {
        Some(self.confirmed.as_ref()?.predict(&self.stage, tick, self.inputs.unanswered(), |_, _, _| {}))
    }

    /// Takes `carriers` from the latest tick to `tick`, and adds those that the own unit launches on the way.
    pub fn predict_carriers(&self, tick: Tick, carriers: &mut Vec<(Option<CarrierId>, CarrierView)>) {
        if let Some(confirmed) = &self.confirmed {
            confirmed.predict(&self.stage, tick, self.inputs.unanswered(), |_, _, launched| {
                carriers.extend(launched.iter().map(|&view| (None, view)));
                crate::carriers::advance(carriers, &self.stage, &confirmed.doors);
            });
        }
    }

    pub fn own_position(&self, now: Duration) -> Option<[f32; 2]> {
        Some(self.smoothing.apply(now, self.unsmoothed(now)?))
    }

    fn unsmoothed(&self, now: Duration) -> Option<[f32; 2]> {
        Some(self.confirmed.as_ref()?.position(&self.stage, self.predicted(now), self.inputs.unanswered()))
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
        let def =
            self.stage.rules().game.messages.get(kind).filter(|def| len <= def.max_bytes.count() as usize);
        def.zip(self.tick)
            .is_some_and(|(def, now)| self.cooldowns.start(kind, now, self.rate.ticks_in(def.cooldown.0)))
    }

    pub fn pause(&mut self) {
        self.paused = true;
    }

    pub fn reset(&mut self, coming: Tick) {
        (self.tick, self.paused, self.confirmed) = (Some(Tick(coming.0 - 1)), false, None);
        self.inputs.forget_course();
    }

    pub fn correct(&mut self, unit: Unit) -> Result<(), DecodeError> {
        self.correction = unit.admit(&self.stage, self.unit, self.coming()?);
        self.correction.as_ref().map(drop).ok_or(DecodeError::Malformed)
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

    pub fn coming(&self) -> Result<Tick, DecodeError> {
        self.tick.map(Tick::next).ok_or(DecodeError::Malformed)
    }

    /// Makes the coming tick for the own unit. The `doors` are as that tick left them.
    pub fn advance(
        &mut self,
        now: Duration,
        doors: &Doors,
        events: &mut Vec<Event>,
    ) -> Result<(), DecodeError> {
        let tick = self.coming()?;
        let horizon = self.predicted(now).floor().max(tick);
        let outlook = |session: &Self| {
            session
                .predict(horizon)
                .map(|(_, unit)| (unit.view.motion, unit.view.activity, unit.skills().to_vec()))
        };
        let expected = outlook(self);
        self.smoothly(now, |session| session.confirm(now, tick, doors, events))?;
        events.extend((expected.is_some() && expected != outlook(self)).then_some(Event::Corrected));
        Ok(())
    }

    fn confirm(
        &mut self,
        now: Duration,
        tick: Tick,
        doors: &Doors,
        events: &mut Vec<Event>,
    ) -> Result<(), DecodeError> {
        self.tick = Some(tick);
        self.applied.clear();
        if let Some(ack) = self.ack.take() {
            let local = self.rate.moment(now);
            let passage = self.inputs.answer(ack, local, |intent| self.applied.push(intent))?;
            let waited = Moment::from(tick) - passage.read;
            events.push(Event::Answered { round_trip: self.rate.duration(local - passage.sent - waited) });
        }
        if let Some(unit) = self.correction.take() {
            self.confirmed = Some(Confirmed { id: self.unit, tick, unit, doors: doors.clone() });
        } else if let Some(confirmed) = &mut self.confirmed {
            (confirmed.tick, confirmed.doors) = (tick, doors.clone());
            confirmed.unit.foresee(
                &self.stage,
                doors,
                (self.unit, tick),
                self.applied.iter().copied(),
                &mut Vec::new(),
            );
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
