//! Deciding when a gate sends two ticks as one.
//!
//! A send costs the same whatever it carries, and sends are nearly all of a tick's cost. So a gate that cannot
//! keep up halves them, and the world keeps its speed.

use std::time::Duration;

/// So many ticks in a row must be a whole period late, and gaining no ground, before halving begins.
const LATE_TICKS: u32 = 10;
/// So many sends in a row must end within this share of their tick before it ends.
const EASY_SENDS: u32 = 20;
const EASY_SHARE: f32 = 0.8;

#[derive(Clone, Copy, Debug)]
enum State {
    Steady,
    Late { ticks: u32, by: Duration },
    Halving { easy_sends: u32 },
}

#[derive(Debug)]
pub(crate) struct Shedding {
    period: Duration,
    state: State,
}

impl Shedding {
    pub fn new(period: Duration) -> Self {
        Self { period, state: State::Steady }
    }

    pub fn is_halving(&self) -> bool {
        matches!(self.state, State::Halving { .. })
    }

    /// A send ended this long after its tick was due.
    pub fn observe(&mut self, after_due: Duration) {
        self.state = match self.state {
            State::Halving { .. } if after_due > self.period.mul_f32(EASY_SHARE) => {
                State::Halving { easy_sends: 0 }
            }
            State::Halving { easy_sends: EASY_SENDS.. } => State::Steady,
            State::Halving { easy_sends } => State::Halving { easy_sends: easy_sends + 1 },
            _ if after_due <= self.period => State::Steady,
            State::Late { ticks: ticks @ ..LATE_TICKS, by } => State::Late { ticks: ticks + 1, by },
            // Catching up after a stall is late too, but less so each time.
            State::Late { by, .. } if after_due >= by => State::Halving { easy_sends: 0 },
            _ => State::Late { ticks: 1, by: after_due },
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overload_halves_until_it_has_passed_and_a_stall_does_not() {
        let mut shedding = Shedding::new(Duration::from_millis(50));
        let mut halves_after = |millis: &mut dyn Iterator<Item = u64>| {
            millis.for_each(|millis| shedding.observe(Duration::from_millis(millis)));
            shedding.is_halving()
        };
        assert!(!halves_after(&mut (3..90).rev().map(|step| step * 10)));
        assert!(halves_after(&mut (55..70)));
        assert!(halves_after(&mut [48; 100].into_iter()));
        assert!(!halves_after(&mut [30; 21].into_iter()));
    }
}
