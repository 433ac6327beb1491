//! A cast that is under way, and a press that waits.

use crate::{Activity, Aim, Phase};
use madang_rules::{AimKind, Fixed, Heading, Moment, Point, Rules, SkillId, Step, Tick, UnitId};
use serde::{Deserialize, Serialize};

/// An [`Aim`] as a step has understood it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Aimed {
    pub target: Option<UnitId>,
    /// `None` if it goes with the caster.
    pub point: Option<Point>,
    pub heading: Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Casting {
    pub skill: SkillId,
    pub rank: u8,
    /// The tick of the first step's press, by which all steps share their variables.
    pub began: Tick,
    pub step: u8,
    pub phase: Phase,
    /// When the phase began, by the tick and by the player's stamps.
    pub since: (Tick, Moment),
    pub until: Tick,
    pub released: Option<Moment>,
    pub held: Fixed,
    /// The channel's next tick, and how many it has had.
    pub pulse: Option<Tick>,
    pub pulses: u16,
    pub aim: Aimed,
    /// What `aim` is turning to.
    pub wanted: Aimed,
    pub moving: Fixed,
}

impl Casting {
    pub fn step<'a>(&self, rules: &'a Rules) -> &'a Step {
        rules.skills[self.skill].step(self.step)
    }

    /// As others see it before the tick `now` has moved anything.
    pub fn activity(&self, rules: &Rules, now: Tick) -> Activity {
        let kind = self.step(rules).aim;
        Activity {
            skill: self.skill,
            step: self.step,
            phase: self.phase,
            left: self.until.since(now).0.saturating_add(1),
            aim: (kind != AimKind::Caster).then_some(self.aim.heading),
            at: self.aim.point.filter(|_| kind == AimKind::Point && self.phase != Phase::Recovery),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Press {
    pub skill: SkillId,
    pub aim: Aim,
    pub stamp: Moment,
    pub released: bool,
    /// The last tick on which it is tried.
    pub until: Tick,
}
