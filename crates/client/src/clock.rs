//! Following a delay that jitters, spikes and shifts.
//!
//! A client keeps two such delays. One is from its own clock to the server's reading of an input, and says how
//! far ahead to predict. The other is from a tick to its arrival, and says how far back to show other units.
//! In both, too much costs a little latency and too little costs a visible fault, so both follow the worst of
//! the ordinary samples. No sample depends on the present estimate, so there is no loop to oscillate.

use madang_rules::Moment;
use std::collections::VecDeque;

const WINDOW: usize = 32;
/// The median of this many recent samples is "ordinary": it ignores a spike, and follows a shift.
const RECENT: usize = 5;
/// However calm the link has been, a sample this close to ordinary is jitter and not a spike.
const JITTER_MIN: Moment = Moment(Moment::TICK.0 * 3 / 2);
const MARGIN: Moment = Moment(Moment::TICK.0 / 4);
/// While samples are few, the worst of them says less.
const YOUNG_MARGIN: Moment = Moment(Moment::TICK.0 * 3 / 4);
/// A gap up to this is closed by running a fifth faster or slower. A wider one is jumped.
const SLEW_MAX: Moment = Moment(Moment::TICK.0 * 8);
const SLEW_DIVISOR: i64 = 5;

#[derive(Debug, Default)]
pub(crate) struct Delay {
    samples: VecDeque<Moment>,
    target: Moment,
    /// The estimate at the local time `since`, from where it slews toward the target.
    base: Moment,
    since: Moment,
}

fn median(values: impl Iterator<Item = Moment>) -> Moment {
    let mut room = [Moment(0); WINDOW];
    let count = room.iter_mut().zip(values).map(|(place, value)| *place = value).count();
    *room[..count.max(1)].select_nth_unstable(count / 2).1
}

fn gap(a: Moment, b: Moment) -> Moment {
    Moment((a - b).0.abs())
}

impl Delay {
    /// Whether there are enough samples to go by.
    pub fn is_known(&self) -> bool {
        self.samples.len() >= RECENT
    }

    pub fn at(&self, local: Moment) -> Moment {
        let reach = (local - self.since).0.max(0) / SLEW_DIVISOR;
        self.base + Moment((self.target - self.base).0.clamp(-reach, reach))
    }

    /// Takes a sample. Returns whether more are needed soon, to tell a spike from a shift. A slight fall needs no
    /// haste, and a server that is dropping behind, which looks like one, needs no more mail.
    pub fn observe(&mut self, local: Moment, sample: Moment) -> bool {
        let (was_known, estimate) = (self.is_known(), self.at(local));
        if self.samples.len() == WINDOW {
            self.samples.pop_back();
        }
        self.samples.push_front(sample);

        let samples = self.samples.iter().copied();
        let ordinary = median(samples.clone().take(RECENT));
        // Measured from one sample to the next, so that a shift is one wide step and not a window of wide jitter.
        let steps = samples.clone().zip(samples.clone().skip(1)).map(|(newer, older)| gap(newer, older));
        let jitter = Moment(3 * median(steps).0).max(JITTER_MIN);
        let worst = samples.filter(|&sample| gap(sample, ordinary) <= jitter).max().unwrap_or(ordinary);
        self.target = worst + if self.samples.len() < WINDOW / 2 { YOUNG_MARGIN } else { MARGIN };

        let slews = was_known && gap(self.target, estimate) <= SLEW_MAX;
        (self.base, self.since) = (if slews { estimate } else { self.target }, local);
        sample - ordinary > jitter || ordinary - sample > SLEW_MAX
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Feeds a sample on each tick, and returns the estimate a while after the last.
    fn settled(samples: impl IntoIterator<Item = i64>) -> i64 {
        let (mut delay, mut local) = (Delay::default(), Moment(0));
        for sample in samples {
            local = local + Moment::TICK;
            delay.observe(local, Moment(sample));
        }
        delay.at(local + Moment(256 * 100)).0 - MARGIN.0
    }

    #[test]
    fn it_covers_jitter_ignores_a_spike_and_follows_a_shift() {
        let jitter = || (0..40).map(|index| 1000 + index % 5 * 50);
        assert_eq!(settled(jitter()), 1200);
        assert_eq!(settled(jitter().chain([3000, 1100])), 1200);
        for (count, shifted) in (3..40).flat_map(|count| [(count, 100), (count, 3000)]) {
            assert_eq!(settled(jitter().chain(vec![shifted; count])), shifted, "after {count} samples");
        }
    }
}
