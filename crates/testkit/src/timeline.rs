//! When each step of a game's test happens.
//!
//! Steps go by game time, and not by the clock on the wall: a client presses when its prediction reaches the step, and
//! a check is made when the server does. So a test means the same at any lag.

use madang_content::scenario::TestStep;
use madang_rules::{Fixed, Moment, Tick, TickRate, Variable};

/// Where a step is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// By this unit's client, when its stamps reach the moment.
    Input(Variable, Moment),
    /// On the server, just before this tick.
    Command(Tick),
    /// On the server, just after this tick.
    Check(Tick),
    /// On this unit's client, once it has this tick.
    Look(Variable, Tick),
}

/// The cue of each step but the waits, with its number. The first falls on the tick after `start`.
pub(crate) fn cues(steps: &[TestStep], start: Tick, rate: TickRate) -> Vec<(usize, Cue)> {
    // From the middle of a tick, so that a frame's delay does not move a press to the next one.
    let mut now = Moment::from(start) + Moment(Moment::TICK.0 / 2);
    let (mut cues, mut latest) = (Vec::new(), (start, 0));
    for (index, step) in steps.iter().enumerate() {
        // Within a tick, commands come first and checks last. A step that is written out of that order waits a tick.
        let phase = match step {
            TestStep::Wait(wait) => {
                now = now + Moment((wait.wait.0 * Fixed::whole(i64::from(rate.0) * Moment::TICK.0)).round());
                continue;
            }
            TestStep::Relog(_) | TestStep::Send(_) => 0,
            TestStep::Do(_) => 1,
            _ if step.is_check() => 3,
            _ => 2,
        };
        if (now.floor().next(), phase) < latest {
            now = now + Moment::TICK;
        }
        let tick = now.floor().next();
        latest = (tick, phase);
        cues.push((
            index,
            match (phase, actor(step)) {
                (0 | 1, _) => Cue::Command(tick),
                (2, Some(unit)) => Cue::Input(unit, now),
                (_, Some(unit)) => Cue::Look(unit, tick),
                (_, None) => Cue::Check(tick),
            },
        ));
    }
    cues
}

/// The unit whose client takes the step, if one does.
pub(crate) fn actor(step: &TestStep) -> Option<Variable> {
    match step {
        TestStep::Cast(step) => Some(step.by),
        TestStep::Release(step) => Some(step.by),
        TestStep::Aim(step) => Some(step.aim),
        TestStep::Cancel(step) => Some(step.cancel),
        TestStep::Walk(step) => Some(step.walk),
        TestStep::Go(step) => Some(step.go),
        TestStep::Stop(step) => Some(step.stop),
        TestStep::Sees(step) => Some(step.by),
        _ => None,
    }
}
