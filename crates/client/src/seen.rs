//! A unit in view, and where it has lately been.

use madang_rules::{Moment, Point, Tick};
use madang_sim::{Motion, UnitView};

/// How many ticks into the past a unit can be drawn.
const TRAIL: u64 = 16;

pub(crate) fn between(from: Point, to: Point, fraction: f32) -> [f32; 2] {
    let (from, to) = (from.as_metres(), to.as_metres());
    std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * fraction)
}

/// A unit in view.
#[derive(Clone, Debug)]
pub struct Seen {
    pub(crate) view: UnitView,
    /// Its motion before the latest tick's step.
    pub(crate) before: Motion,
    pub(crate) home: crate::replica::Home,
    /// Its positions from `first` to `last`, by tick.
    trail: [Point; TRAIL as usize],
    first: Tick,
    last: Tick,
}

impl Seen {
    pub(crate) fn new(view: UnitView, home: crate::replica::Home) -> Self {
        Self {
            before: view.motion,
            home,
            trail: [view.motion.position; _],
            first: Tick(0),
            last: Tick(0),
            view,
        }
    }

    /// Exactly as the server had it on the latest tick that was applied.
    pub fn view(&self) -> &UnitView {
        &self.view
    }

    /// Where to draw it at the [viewed moment](crate::Client::viewed), in metres.
    pub fn position(&self, at: Moment) -> [f32; 2] {
        between(self.position_on(at.floor()), self.position_on(at.floor().next()), at.fraction())
    }

    /// Where it was after `tick`, or the nearest tick that is known.
    pub fn position_on(&self, tick: Tick) -> Point {
        let first = self.first.0.max(self.last.0.saturating_sub(TRAIL - 1));
        self.trail[(tick.0.clamp(first, self.last.0) % TRAIL) as usize]
    }

    pub(crate) fn mark_trail(&mut self, tick: Tick) {
        if tick != self.last.next() {
            self.first = tick;
        }
        (self.last, self.trail[(tick.0 % TRAIL) as usize]) = (tick, self.view.motion.position);
    }
}
