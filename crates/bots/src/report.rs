//! What the bots saw.

use hdrhistogram::Histogram;
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

/// The result of a load test. Faults count from the first connection. The rest counts from
/// [`Swarm::begin_measuring`](crate::Swarm::begin_measuring).
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// Bots that got as far as playing.
    pub joined: usize,
    /// Links that ended, or never opened, against their bot's will.
    pub dropped: u64,
    /// How many were dropped for each reason.
    pub drop_reasons: BTreeMap<String, u64>,
    /// Times that a dropped bot got its unit back.
    pub resumed: u64,
    /// Times that a decoding bot disagreed with a checksum, and needed keyframes.
    pub wrong_views: u64,
    /// Times that a decoding bot saw a unit overlap a wall.
    pub in_wall: u64,
    /// Times that a bot fell so far behind that the server skipped frames for it.
    pub skipped: u64,
    /// Ticks that decoding bots applied.
    pub checked_views: u64,
    /// The units in those views, on average.
    pub mean_in_view: f64,
    /// Skills that decoding bots saw their own units begin.
    pub casts: u64,
    /// Times that a bot was sent new rules.
    pub reloads: u64,
    /// Hits that decoding bots saw.
    pub hits: u64,
    /// The game's own messages that decoding bots heard.
    pub messages: u64,
    /// Times that a decoding bot's prediction of its own unit was wrong.
    pub corrections: u64,
    /// From sending an input to reading its answer, less the time that it waited for its tick.
    pub round_trip_p50_ms: f64,
    /// As above, at the 99th percentile.
    pub round_trip_p99_ms: f64,
    /// From a tick's scheduled start until a bot has applied it, by the two machines' wall clocks.
    pub staleness_p50_ms: f64,
    /// As above, at the 99th percentile.
    pub staleness_p99_ms: f64,
}

impl Report {
    /// Whether `count` bots joined and nothing went wrong.
    pub fn is_clean(&self, count: usize) -> bool {
        self.joined == count && self.dropped + self.wrong_views + self.in_wall + self.skipped == 0
    }
}

/// To three decimals, which is all that these measurements are worth.
pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

#[derive(Debug)]
pub(crate) struct Times(Histogram<u64>);

impl Default for Times {
    fn default() -> Self {
        Self(Histogram::new_with_max(3_600_000_000, 3).expect("the bounds are valid"))
    }
}

impl Times {
    pub fn record(&mut self, time: Duration) {
        self.0.saturating_record(time.as_micros() as u64);
    }

    fn millis_at(&self, quantile: f64) -> f64 {
        self.0.value_at_quantile(quantile) as f64 / 1000.0
    }
}

/// A report in the making.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub counts: Report,
    pub units_seen: u64,
    pub round_trips: Times,
    pub staleness: Times,
}

impl Tally {
    pub fn begin_measuring(&mut self) {
        let counts = Report {
            checked_views: 0,
            casts: 0,
            hits: 0,
            messages: 0,
            corrections: 0,
            ..self.counts.clone()
        };
        *self = Self { counts, ..Self::default() };
    }

    pub fn report(&self) -> Report {
        Report {
            mean_in_view: rounded(self.units_seen as f64 / self.counts.checked_views.max(1) as f64),
            round_trip_p50_ms: self.round_trips.millis_at(0.5),
            round_trip_p99_ms: self.round_trips.millis_at(0.99),
            staleness_p50_ms: self.staleness.millis_at(0.5),
            staleness_p99_ms: self.staleness.millis_at(0.99),
            ..self.counts.clone()
        }
    }
}
