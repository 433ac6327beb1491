//! One direction of a link: an ordered byte stream, as TCP gives.

use std::collections::VecDeque;
use std::time::Duration;

/// How long bytes take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Latency {
    /// There and back, on average.
    pub round_trip: Duration,
    /// Each write, in each direction, is up to this much early or late.
    pub jitter: Duration,
}

impl Latency {
    /// Both in milliseconds.
    pub const fn millis(round_trip: u64, jitter: u64) -> Self {
        Self { round_trip: Duration::from_millis(round_trip), jitter: Duration::from_millis(jitter) }
    }
}

#[derive(Debug)]
pub(crate) struct Pipe {
    random: fastrand::Rng,
    in_flight: VecDeque<(Duration, Vec<u8>)>,
    /// Nothing arrives before this, as while a lost segment is being sent again.
    pub stalled_until: Duration,
}

impl Pipe {
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            in_flight: VecDeque::new(),
            stalled_until: Duration::ZERO,
        }
    }

    /// The bytes may arrive in two pieces, cut anywhere.
    pub fn write(&mut self, now: Duration, latency: Latency, bytes: &[u8]) {
        let cut = if self.random.u8(..4) == 0 { self.random.usize(..=bytes.len()) } else { 0 };
        for piece in [&bytes[..cut], &bytes[cut..]].into_iter().filter(|piece| !piece.is_empty()) {
            let delay = latency.round_trip / 2 + latency.jitter.mul_f64(2.0 * self.random.f64());
            self.in_flight.push_back((now + delay.saturating_sub(latency.jitter), piece.to_vec()));
        }
    }

    /// The next piece, if it and all before it have arrived.
    pub fn read(&mut self, now: Duration) -> Option<Vec<u8>> {
        let open = now >= self.stalled_until;
        self.in_flight.pop_front_if(|(arrives, _)| open && *arrives <= now).map(|(_, piece)| piece)
    }

    pub fn bytes_in_flight(&self) -> usize {
        self.in_flight.iter().map(|(_, piece)| piece.len()).sum()
    }
}
