//! Damage, healing and shields.

use super::triggers::Stimulus;
use super::{Cast, Run, Scope};
use crate::{Ending, Happening};
use madang_rules::*;

impl Run<'_> {
    pub(super) fn damage(
        &mut self,
        target: UnitId,
        effect: EffectId,
        damage: &Damage,
        outer: &Scope,
    ) -> Option<()> {
        self.whole()?; // A client that guessed here might show a death that never was.
        let (rules, kind) = (self.rules, damage.r#type.map(|kind| &self.rules.game.damage_types[kind]));
        self.living(target)?;
        self.resist(target, kind.map_or(&[], |kind| &kind.tags), outer)?;
        let (source, resource) = (self.reader().who(damage.from, outer)??, rules.drained_by(damage.r#type));
        let is_vital = resource == rules.vital();
        let mut scope = Scope { cast: Cast { caster: source, ..outer.cast }, own: false, ..*outer };
        scope.amount = self.reckon("damage", &damage.damage, outer)?;
        if let Some(formula) = kind.and_then(|kind| kind.formula.as_ref()) {
            scope.amount = self.reckon("by its type", formula, &scope)?;
        }
        if let Some(formula) = rules.game.damage.as_ref().filter(|_| is_vital) {
            scope.amount = self.reckon("by the game", formula, &scope)?;
        }

        let tags = &rules.effect(effect).tags;
        let stimulus =
            Stimulus { damage_type: damage.r#type, resource: Some(resource), tags, ..Stimulus::of(&scope) };
        let outer_threat = std::mem::replace(&mut self.threat, scope.amount);
        self.fire(target, Occasion::Threatened, &stimulus);
        let stimulus = Stimulus { amount: std::mem::replace(&mut self.threat, outer_threat), ..stimulus };
        self.living(target)?;

        let (absorbed, broken) =
            if is_vital { self.absorb(target, damage.r#type, stimulus.amount)? } else { Default::default() };
        let unit = self.unit_mut(target)?;
        let (had, amount) = (unit.resource(resource), stimulus.amount - absorbed);
        unit.set_resource(rules, resource, had - amount);
        self.note(Happening::Hit { source, target, effect, amount, absorbed });

        let stimulus = Stimulus { excess: (amount - had).max(Fixed::ZERO), ..stimulus };
        for serial in broken {
            self.end_buff(target, serial, Ending::Broken, &scope);
        }
        if had.holds() && amount >= had {
            if is_vital {
                self.fire(target, Occasion::KillingBlow, &stimulus);
            }
            self.run_out(target, resource, &stimulus, &scope);
        }
        if self.living(target).is_some() {
            self.fire(target, Occasion::Hurt, &stimulus);
        }
        self.fire(source, Occasion::Hit, &Stimulus { other: Some(target), ..stimulus })
    }

    /// Takes what it can of `amount` out of the unit's shields, the oldest first. Returns that, and the shields that
    /// it used up.
    fn absorb(&mut self, id: UnitId, kind: Option<DamageType>, amount: Fixed) -> Option<(Fixed, Vec<u32>)> {
        let (rules, mut absorbed, mut broken) = (self.rules, Fixed::ZERO, Vec::new());
        for held in self.unit_mut(id)?.buffs.iter_mut().filter(|held| held.shield.holds()) {
            let absorbs = &rules.buffs[held.buff].absorbs;
            if absorbs.is_empty() || kind.is_some_and(|kind| absorbs.contains(&kind)) {
                let taken = held.shield.min(amount - absorbed);
                (held.shield, absorbed) = (held.shield - taken, absorbed + taken);
                broken.extend((!held.shield.holds()).then_some(held.serial));
            }
        }
        Some((absorbed, broken))
    }

    /// A resource has just been emptied.
    fn run_out(
        &mut self,
        id: UnitId,
        resource: ResourceId,
        stimulus: &Stimulus,
        scope: &Scope,
    ) -> Option<()> {
        if resource != self.rules.vital() {
            return self.fire(id, Occasion::Emptied, stimulus);
        }
        self.living(id).filter(|unit| !unit.resource(resource).holds())?;
        self.die(id, stimulus, scope)
    }

    pub(super) fn heal(
        &mut self,
        target: UnitId,
        heal: &Heal,
        tags: &[Declared<Tag>],
        outer: &Scope,
    ) -> Option<()> {
        self.living(target)?;
        let (rules, vital) = (self.rules, self.rules.vital());
        let mut scope = Scope { amount: self.reckon("healing", &heal.heal, outer)?, ..*outer };
        if let Some(formula) = &rules.game.healing {
            scope.amount = self.reckon("by the game", formula, &scope)?;
        }
        let unit = self.unit_mut(target)?;
        let had = unit.resource(vital);
        unit.set_resource(rules, vital, had + scope.amount);
        let amount = unit.resource(vital) - had;
        self.note(Happening::Healed { source: scope.cast.caster, target, amount });
        self.fire(
            target,
            Occasion::Healed,
            &Stimulus { amount, excess: scope.amount - amount, tags, ..Stimulus::of(&scope) },
        )
    }

    pub(super) fn adjust(&mut self, id: UnitId, adjust: &Adjust, scope: &Scope) -> Option<()> {
        let (rules, resource) = (self.rules, adjust.adjust);
        let had = self.living(id)?.resource(resource);
        let from = adjust.to.as_ref().map_or(Some(had), |to| self.reckon("set to", to, scope))?;
        let wanted =
            if adjust.by.is_zero() { from } else { from + self.reckon("changed by", &adjust.by, scope)? };
        let empties = had.holds() && wanted <= Fixed::ZERO;
        if empties && resource == rules.vital() {
            self.whole()?;
        }
        let unit = self.unit_mut(id)?;
        unit.set_resource(rules, resource, wanted);
        let to = unit.resource(resource);
        self.note(Happening::Adjusted { unit: id, resource, to });
        empties.then(|| {
            self.run_out(id, resource, &Stimulus { resource: Some(resource), ..Stimulus::of(scope) }, scope)
        })?
    }
}
