//! Effects that wait.

use super::{Run, Scope};
use crate::Stage;
use madang_rules::{Block, EffectId, Tick, Ticks, UnitId, limits};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Timer {
    pub due: Tick,
    pub resume: Resume,
    pub scope: Scope,
}

/// Where to go on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Resume {
    Delayed(EffectId),
    Block(Block),
    Repeat {
        effect: EffectId,
        next: u16,
        rounds: u16,
    },
    /// A chain jumps on from the last of the units that it has `struck`.
    Chain {
        effect: EffectId,
        struck: Vec<UnitId>,
    },
}

impl Timer {
    pub fn is_sound(&self, stage: &Stage) -> bool {
        let end = match self.resume {
            Resume::Delayed(effect) | Resume::Repeat { effect, .. } | Resume::Chain { effect, .. } => {
                effect.0.saturating_add(1)
            }
            Resume::Block(block) => block.end,
        };
        end as usize <= stage.rules().effects.len() && self.scope.is_sound(stage)
    }
}

impl Run<'_> {
    pub(super) fn schedule(&mut self, delay: Ticks, resume: Resume, scope: &Scope) -> Option<()> {
        let timer = Timer { due: self.now + delay, resume, scope: Scope { rewinds: false, ..*scope } };
        let caster = scope.cast.caster;
        let has_room = if scope.own {
            let timers = &mut self.unit_mut(caster)?.timers;
            let has_room = timers.len() < limits::UNIT_TIMERS.into();
            timers.extend(has_room.then_some(timer));
            has_room
        } else {
            self.whole()?.add_timer(timer)
        };
        if has_room { Some(()) } else { self.curb(scope, "delayed effects") }
    }

    pub fn resume(&mut self, Timer { resume, mut scope, .. }: Timer) {
        match resume {
            Resume::Delayed(effect) => self.effect(effect, &mut scope),
            Resume::Block(block) => {
                self.block(block, &scope);
                Some(())
            }
            Resume::Repeat { effect, next, rounds } => self.repeat(effect, next, rounds, &scope),
            Resume::Chain { effect, mut struck } => {
                self.jump(effect, &mut struck, &scope).and_then(|()| self.chain(effect, struck, &scope))
            }
        };
    }

    pub(super) fn run_own_timers(&mut self, id: UnitId) -> Option<()> {
        let now = self.now;
        let unit = self.unit_mut(id)?;
        let due: Vec<Timer> = unit.timers.extract_if(.., |timer| timer.due <= now).collect();
        if let Some(landing) = unit.landing.take_if(|timer| timer.due <= now) {
            let scope = Scope { target: Some(id), here: unit.position(), ..landing.scope };
            self.resume(Timer { scope, ..*landing });
        }
        due.into_iter().for_each(|timer| self.resume(timer));
        Some(())
    }
}
