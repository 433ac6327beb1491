//! Setting triggers off.
//!
//! What a trigger does is one generation later than its cause, and buffs, timers, missiles and summons carry their
//! generation with them. So every chain of causes ends, whether it runs within a tick or over an hour.

use super::{Cast, Run, Scope};
use crate::Happening;
use crate::unit::any_of;
use madang_rules::*;

/// What happened, as a trigger sees it.
#[derive(Clone, Copy)]
pub(super) struct Stimulus<'a> {
    pub other: Option<UnitId>,
    pub amount: Fixed,
    pub excess: Fixed,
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
            excess: Fixed::ZERO,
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
            Occasion::Hit | Occasion::Threatened | Occasion::Hurt => {
                self.resource == trigger.resource.or(Some(rules.vital()))
            }
            _ => true,
        };
        drain
            && trigger.resource.is_none_or(|resource| self.resource == Some(resource))
            && (trigger.tags.is_empty() || any_of(&trigger.tags, self.tags))
            && !any_of(&trigger.except, self.tags)
    }
}

impl Run<'_> {
    /// `None` if the unit is immune to one of `tags`.
    #[inline]
    pub(super) fn resist(&mut self, id: UnitId, tags: &[Declared<Tag>], scope: &Scope) -> Option<()> {
        if tags.is_empty() || self.unit(id).is_none_or(|unit| !unit.is_immune(self.rules, tags)) {
            return Some(());
        }
        self.note(Happening::Resisted { unit: id });
        self.fire(id, Occasion::Resisted, &Stimulus { tags, ..Stimulus::of(scope) });
        None
    }

    /// `None` if the unit is immune to the skill that an enemy has cast on it.
    pub(super) fn resist_skill(&mut self, id: UnitId, scope: &Scope) -> Option<()> {
        let Some(skill) = scope.cast.skill.filter(|_| scope.buff.is_none()) else { return Some(()) };
        let sides = self
            .unit(id)
            .zip(self.unit(scope.cast.caster))
            .map(|(unit, caster)| (unit.view.side, caster.view.side));
        let is_hostile = sides.is_some_and(|(own, casters)| !own.is_with(casters, self.rules));
        if self.spared.contains(&(scope.cast, id)) {
            return None;
        }
        let landed = self.resist(id, if is_hostile { &self.rules.skills[skill].tags } else { &[] }, scope);
        self.spared.extend(landed.is_none().then_some((scope.cast, id)));
        landed
    }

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
                amount: if occasion == Occasion::Threatened { self.threat } else { stimulus.amount },
                excess: stimulus.excess,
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
