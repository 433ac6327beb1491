//! Setting triggers off.
//!
//! What a trigger does is one generation later than its cause, and buffs, timers, missiles and summons carry their
//! generation with them. So every chain of causes ends, whether it runs within a tick or over an hour.

use super::{Cast, Run, Scope};
use crate::unit::any_of;
use madang_rules::*;

/// What happened, as a trigger sees it.
#[derive(Clone, Copy)]
pub(super) struct Stimulus<'a> {
    pub other: Option<UnitId>,
    pub amount: Fixed,
    pub damage_type: Option<DamageType>,
    /// What was drained.
    pub resource: Option<ResourceId>,
    pub tags: &'a [Declared<Tag>],
    pub depth: u8,
    /// Whose client could have foreseen it.
    pub foreseen_by: Option<UnitId>,
}

impl Stimulus<'_> {
    /// Something that the scope's caster did.
    pub fn of(scope: &Scope) -> Self {
        Self {
            other: Some(scope.cast.caster),
            amount: Fixed::ZERO,
            damage_type: None,
            resource: None,
            tags: &[],
            depth: scope.depth,
            foreseen_by: scope.own.then_some(scope.cast.caster),
        }
    }

    fn suits(&self, trigger: &Trigger, rules: &Rules) -> bool {
        let drain = match trigger.on {
            _ if !trigger.r#type.is_empty() => {
                self.damage_type.is_some_and(|kind| trigger.r#type.contains(&kind))
            }
            Occasion::Hit | Occasion::Hurt => self.resource == trigger.resource.or(Some(rules.vital())),
            _ => true,
        };
        drain
            && trigger.resource.is_none_or(|resource| self.resource == Some(resource))
            && (trigger.tags.is_empty() || any_of(&trigger.tags, self.tags))
    }
}

impl Run<'_> {
    /// Runs the triggers of the unit's buffs, the oldest first, and then its own.
    pub(super) fn fire(&mut self, id: UnitId, occasion: Occasion, stimulus: &Stimulus) -> Option<()> {
        self.each_buff(id, |run, serial, _| _ = run.fire_buff(id, serial, occasion, stimulus));
        let triggers = &self.rules.units[self.unit(id)?.view.kind].triggers;
        self.run_triggers(triggers, occasion, stimulus, |run| {
            Some(Scope::around(Cast::innate(id), id, run.unit(id)?))
        })
    }

    pub(super) fn fire_buff(
        &mut self,
        id: UnitId,
        serial: u32,
        occasion: Occasion,
        stimulus: &Stimulus,
    ) -> Option<()> {
        let triggers = &self.rules.buffs[self.unit(id)?.buff(serial)?.buff].triggers;
        self.run_triggers(triggers, occasion, stimulus, |run| run.scope_of_buff(id, serial))
    }

    /// `scope` is asked anew for each trigger, since the one before may have moved the unit or spent the buff.
    pub(super) fn run_triggers(
        &mut self,
        triggers: &[Trigger],
        occasion: Occasion,
        stimulus: &Stimulus,
        scope: impl Fn(&Self) -> Option<Scope>,
    ) -> Option<()> {
        let rules = self.rules;
        for trigger in
            triggers.iter().filter(|trigger| trigger.on == occasion && stimulus.suits(trigger, rules))
        {
            let around = scope(self)?;
            if occasion == Occasion::KillingBlow && self.unit(around.bearer)?.resource(rules.vital()).holds()
            {
                return None;
            }
            if stimulus.depth >= limits::GENERATIONS {
                return self.curb(&around, "triggers that set each other off");
            }
            let own = around.own && stimulus.foreseen_by == Some(around.bearer);
            let scope = Scope {
                other: stimulus.other,
                amount: stimulus.amount,
                depth: stimulus.depth + 1,
                own,
                ..around
            };
            if self.reader().holds(&trigger.r#if, &scope) == Some(true) {
                self.block(trigger.then, &scope);
            }
        }
        Some(())
    }
}
