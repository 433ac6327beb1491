//! One bot: a client, its link, and its script.

use crate::Script;
use crate::piloted::{Fleet, Helm};
use crate::report::Tally;
use madang_client::{Client, Detail, Ended, Event};
use madang_net::{Dialer, Link, LinkError};
use madang_protocol::KnownStage;
use madang_rules::{Fixed, Tick};
use std::time::{Duration, Instant};

/// A lost link is tried again this many times, a second apart.
const RESUME_TRIES: u32 = 5;
const RESUME_PAUSE: Duration = Duration::from_secs(1);
const SAY_PAUSE: Duration = Duration::from_secs(5);

/// What all the bots of a swarm share.
pub(crate) struct Shared {
    pub dialer: Dialer,
    pub started: Instant,
    /// `started`, since the Unix epoch.
    pub started_wall: Duration,
    pub say: Option<String>,
    pub eager: bool,
    pub fleet: Option<Fleet>,
    pub buffer: Vec<u8>,
    pub events: Vec<Event>,
    pub tally: Tally,
}

#[expect(
    clippy::large_enum_variant,
    reason = "nearly every bot is linked, and a box would cost a cache miss"
)]
enum State {
    Dial { at: Duration },
    Linked(Link),
    Gone,
}

pub(crate) struct Bot {
    pub client: Client,
    state: State,
    seed: u64,
    /// From when it first plays.
    script: Option<Script>,
    helm: Helm,
    next_say: Duration,
    tries_left: u32,
    decodes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Taken,
    /// It is playing, and its next tick has not come.
    TooEarly,
}

enum Failure {
    Link(LinkError),
    Ended(Ended),
}

impl Bot {
    pub fn new(seed: u64, detail: Detail, stage: KnownStage) -> Self {
        Self {
            client: Client::new(detail, Some(stage)),
            state: State::Dial { at: Duration::ZERO },
            seed,
            script: None,
            helm: None,
            next_say: SAY_PAUSE.mul_f32(fastrand::Rng::with_seed(seed).f32()),
            tries_left: 0,
            decodes: detail == Detail::Full,
        }
    }

    pub fn is_gone(&self) -> bool {
        matches!(self.state, State::Gone)
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.state, State::Linked(_)) && self.client.is_playing()
    }

    /// Whether it has yet to play or fail.
    pub fn is_joining(&self) -> bool {
        self.script.is_none() && !self.is_gone()
    }

    /// Reads once, acts, and writes.
    pub fn run(&mut self, shared: &mut Shared) -> Turn {
        let (now, tick) = (shared.started.elapsed(), self.client.tick());
        match self.try_run(now, shared) {
            Ok(()) if self.is_playing() && self.client.tick() == tick => return Turn::TooEarly,
            Ok(()) => {}
            Err(failure) => self.fail(now, failure, shared),
        }
        Turn::Taken
    }

    fn fail(&mut self, now: Duration, failure: Failure, shared: &mut Shared) {
        let (words, resumable) = match failure {
            Failure::Link(error) => (error.to_string(), true),
            Failure::Ended(ended) => (ended.to_string(), ended.allows_resume()),
        };
        let counts = &mut shared.tally.counts;
        if self.script.is_none() || self.tries_left == RESUME_TRIES {
            counts.dropped += 1;
            *counts.drop_reasons.entry(words).or_default() += 1;
        }
        let retry = resumable && self.tries_left > 0;
        let pause = if self.tries_left == RESUME_TRIES { Duration::ZERO } else { RESUME_PAUSE };
        self.state = if retry { State::Dial { at: now + pause } } else { State::Gone };
        self.tries_left = self.tries_left.saturating_sub(1);
    }

    fn try_run(&mut self, now: Duration, shared: &mut Shared) -> Result<(), Failure> {
        if matches!(self.state, State::Dial { at } if now >= at) {
            self.state = State::Linked(shared.dialer.dial().map_err(Failure::Link)?);
            self.client.connect(now);
        }
        let State::Linked(link) = &mut self.state else { return Ok(()) };
        let mut received = Ok(());
        let read = link.read(&mut shared.buffer, |bytes| {
            if received.is_ok() {
                received = self.client.receive(now, bytes, &mut shared.events);
            }
        });
        self.count_events(shared);
        // A goodbye says more than the end of the stream that follows it.
        received.map_err(Failure::Ended)?;
        read.map_err(Failure::Link)?;

        if self.client.is_playing() {
            self.act(now, shared);
        }
        self.client.update(now).map_err(Failure::Ended)?;
        self.flush();
        Ok(())
    }

    fn flush(&mut self) {
        if let State::Linked(link) = &mut self.state {
            link.write(self.client.outgoing());
        }
    }

    fn act(&mut self, now: Duration, shared: &mut Shared) {
        self.tries_left = RESUME_TRIES;
        let script = self.script.get_or_insert_with(|| {
            shared.tally.counts.joined += 1;
            self.next_say += now;
            Script::new(self.seed, now)
        });
        // A bot that sees nothing does not know its own unit, so all press the first skill of the first player's.
        let rules = self.client.stage().map(|known| known.stage().rules()).filter(|_| !shared.eager);
        let skill =
            rules.and_then(|rules| rules.units[rules.game.player[0]].skills.first()).map(|known| known.skill);
        let press = shared.eager.then(|| script.eager_press(&self.client, now)).flatten();
        match &mut shared.fleet {
            Some(fleet) => _ = fleet.play(&mut self.client, &mut self.helm, self.seed, now),
            None => script.intents(now, skill).chain(press).for_each(|intent| self.client.intend(intent)),
        }
        if let Some(name) = &shared.say
            && now >= self.next_say
            && let Some(kind) = self.client.stage().and_then(|known| known.stage().rules().names.find(name))
            && self.client.say(kind, &[])
        {
            self.next_say += SAY_PAUSE;
        }
    }

    fn count_events(&mut self, shared: &mut Shared) {
        let Some(stage) = self.client.stage().map(KnownStage::stage) else { return };
        let (tally, applied) = (&mut shared.tally, shared.started_wall + shared.started.elapsed());
        for event in shared.events.drain(..) {
            match event {
                Event::Tick(tick) => {
                    let due = self.client.schedule() + stage.rules().tick_rate.duration(tick.into());
                    tally.staleness.record(applied.saturating_sub(due));
                    if self.decodes {
                        self.check_view(tick, tally);
                    }
                }
                Event::Answered { round_trip } => tally.round_trips.record(round_trip),
                Event::Welcomed(_) => tally.counts.resumed += u64::from(self.script.is_some()),
                Event::Drifted => tally.counts.wrong_views += 1,
                Event::Skipped => tally.counts.skipped += 1,
                Event::Corrected => tally.counts.corrections += 1,
                Event::Hit { source, target, amount, .. } => {
                    tally.counts.hits += 1;
                    if let Some(((_, pilot), source)) = self.helm.as_mut().zip(source)
                        && Some(target) == self.client.unit()
                    {
                        pilot.hurt(source, Fixed::whole(amount.into()));
                    }
                }
                Event::Message { .. } => tally.counts.messages += 1,
                Event::Cast(unit, _) => tally.counts.casts += u64::from(Some(unit) == self.client.unit()),
                Event::Reloaded => tally.counts.reloads += 1,
                Event::Appeared(_) | Event::Vanished(_) | Event::Healed(..) | Event::Died(_) => {}
            }
        }
    }

    /// Looks for walls around its own unit on every tick, and around all that it sees once a second.
    fn check_view(&self, tick: Tick, tally: &mut Tally) {
        let Some(stage) = self.client.stage().map(KnownStage::stage) else { return };
        tally.counts.checked_views += 1;
        tally.units_seen += self.client.units().len() as u64;
        let own = self.client.unit().and_then(|unit| self.client.seen(unit));
        let looks_around = tick.0.wrapping_add(self.seed).is_multiple_of(stage.rules().tick_rate.0.into());
        let others = looks_around.then(|| self.client.units().map(|(_, seen)| seen)).into_iter().flatten();
        tally.counts.in_wall += others.chain(own).filter(|seen| !stage.admits(seen.view())).count() as u64;
    }

    pub fn leave(&mut self) {
        self.client.leave();
        self.flush();
    }
}
