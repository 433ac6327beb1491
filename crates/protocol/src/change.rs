//! Surprises: the ways in which a unit can differ from what a client expected of it.
//!
//! The server finds a surprise by trying changes with the very function that clients apply them with, so the
//! two cannot disagree.

use madang_rules::{Heading, UnitId};
use madang_sim::{Motion, Stage, UnitView};

/// A change to a unit that the client has already [advanced](UnitView::advance) for this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It walked this way instead.
    Walk(Heading),
    /// It stood still instead.
    Stop,
    /// It stood still instead, and turned this way.
    Face(Heading),
    /// It began its attack.
    Swing,
    /// It lost health to an attack, whose source the client may not see.
    Hit {
        /// Who struck.
        source: UnitId,
        /// The attack's damage.
        damage: u32,
    },
    /// It has this health.
    Health(u32),
    /// It is as stated. This covers whatever the shorter changes do not.
    Whole(UnitView),
}

impl Change {
    /// Applies the change to `view`, whose motion on the tick before was `before`.
    #[inline]
    pub fn apply(self, view: &mut UnitView, before: Motion, stage: &Stage) {
        match self {
            Self::Walk(heading) => {
                let mut walked = UnitView { motion: Motion { heading, walking: true, ..before }, ..*view };
                walked.advance(stage);
                view.motion = walked.motion;
            }
            Self::Stop => view.motion = Motion { walking: false, ..before },
            Self::Face(heading) => view.motion = Motion { heading, walking: false, ..before },
            Self::Swing => view.start_swing(stage),
            Self::Hit { damage, .. } => view.health = view.health.saturating_sub(damage),
            Self::Health(health) => view.health = health,
            Self::Whole(whole) => *view = whole,
        }
    }

    /// The fewest bytes' worth of changes that turn `expected` into `truth`.
    pub fn between(
        mut expected: UnitView,
        truth: &UnitView,
        before: Motion,
        stage: &Stage,
    ) -> impl Iterator<Item = Self> + use<> {
        let steer = (expected.motion != truth.motion).then(|| {
            let heading = truth.motion.heading;
            match (
                truth.motion.walking || truth.motion.position != before.position,
                heading == before.heading,
            ) {
                (true, _) => Self::Walk(heading),
                (false, true) => Self::Stop,
                (false, false) => Self::Face(heading),
            }
        });
        let swing = (expected.swing != truth.swing).then_some(Self::Swing);
        let health = (expected.health != truth.health).then_some(Self::Health(truth.health));
        let short = [steer, swing, health];
        short.iter().flatten().for_each(|change| change.apply(&mut expected, before, stage));
        if expected == *truth { short } else { [Some(Self::Whole(*truth)), None, None] }.into_iter().flatten()
    }
}
