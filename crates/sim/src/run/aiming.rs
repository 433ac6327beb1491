//! Whether a press may be cast, and at what.

use super::{Cast, Reader, Run, Scope};
use crate::unit::{Aimed, any_of};
use crate::{Aim, Phase, Refusal};
use madang_rules::reflect::Pairs;
use madang_rules::*;

impl Reader<'_> {
    /// The scope and the step of a press, unless it is refused whatever its aim. What a client cannot know, it
    /// takes to be in its favour. If `free`, the unit counts as not casting.
    pub fn judge_press(
        self,
        id: UnitId,
        skill: SkillId,
        stamp: Moment,
        free: bool,
    ) -> Result<(Scope, u8), Refusal> {
        let require = |holds: bool, or| if holds { Ok(()) } else { Err(or) };
        let unit = self.unit(id).ok_or(Refusal::Dead)?;
        let slot = unit.skill(skill).filter(|slot| slot.rank > 0).ok_or(Refusal::Unknown)?;
        let def = &self.rules.skills[skill];
        require(!def.is_passive(), Refusal::Unknown)?;
        require(unit.is_alive(), Refusal::Dead)?;
        require(!prevents(unit, def), Refusal::Prevented)?;
        let overrides = |current: SkillId| match def.while_casting {
            WhileCasting::Overlap => true,
            WhileCasting::Cancel if current != skill => true,
            _ => any_of(&def.cancels, &self.rules.skills[current].tags),
        };
        require(free || unit.casting.is_none_or(|casting| overrides(casting.skill)), Refusal::Busy)?;
        require(slot.pressed < self.now, Refusal::Busy)?;
        let (step, began) =
            slot.open_step(stamp).zip(slot.combo).map_or((0, self.now), |(step, combo)| (step, combo.began));
        let scope = Scope::around(Cast { caster: id, skill: Some(skill), began, rank: slot.rank }, id, unit);

        require(
            step > 0 || slot.owed.is_none() && slot.ready_with(self.spare(id, unit, slot)) <= self.now,
            Refusal::CoolingDown,
        )?;
        require(self.can_pay(id, &def.step(step).cost, &scope), Refusal::Cost)?;
        require(self.holds(&def.step(step).needs, &scope) != Some(false), Refusal::Needs)?;
        Ok((scope, step))
    }

    pub fn can_pay(self, id: UnitId, cost: &Pairs<ResourceId, Formula<Amount>>, scope: &Scope) -> bool {
        cost.0.iter().all(|(resource, amount)| {
            let (has, costs) =
                (self.unit(id).map(|unit| unit.resource(*resource)), self.number(amount, scope));
            if *resource == self.rules.vital() { has > costs } else { has >= costs }
        })
    }

    /// What `step` makes of `aim`. The scope is around the caster.
    pub fn resolve_aim(self, step: &Step, aim: Aim, scope: &Scope) -> Result<Aimed, Refusal> {
        let (from, range) = (scope.here, Length::from(self.number(&step.range, scope).unwrap_or_default()));
        let toward = |point| Heading::between(from, point).unwrap_or(scope.heading);
        let (heading, point) = match aim {
            Aim::Ahead => (scope.heading, None),
            Aim::Toward(heading) => (heading, None),
            Aim::At(point) | Aim::Unit(_, point) => (toward(point), Some(point)),
        };
        Ok(match step.aim {
            AimKind::Caster => Aimed { target: Some(scope.cast.caster), point: None, heading: scope.heading },
            AimKind::Direction => Aimed { target: None, point: None, heading },
            AimKind::Point => {
                let point = point.map_or(from + heading.step(range), |point| from.toward(point, range));
                Aimed { target: None, point: Some(self.stage.clamp(point)), heading }
            }
            AimKind::Unit => {
                let (target, point) = self.resolve_target(step, aim, range, scope)?;
                Aimed { target: Some(target), point: Some(point), heading: toward(point) }
            }
        })
    }

    fn resolve_target(
        self,
        step: &Step,
        aim: Aim,
        range: Length,
        scope: &Scope,
    ) -> Result<(UnitId, Point), Refusal> {
        let marked = step.marked.map(|mark| self.who(Who::Mark(mark), scope).flatten());
        let (target, claimed) = match (aim, marked) {
            (Aim::Unit(id, at), None) => (id, Some(at)),
            (Aim::Unit(id, at), Some(Some(marked))) if id == marked => (id, Some(at)),
            (_, Some(Some(marked))) => (marked, None),
            _ => return Err(Refusal::NoTarget),
        };
        let caster = scope.cast.caster;
        let at = match self.state().filter(|_| target != caster) {
            None if target == caster => scope.here,
            // A client cannot know the target's size, so it leaves a doubtful range to the server.
            None => claimed.ok_or(Refusal::NoTarget)?,
            Some(state) => {
                state.entry(target).ok_or(Refusal::NoTarget)?;
                state.history.position(target, state.lag_of(caster))
            }
        };
        if self.unit(target).is_some()
            && self.admits(&step.targets, target, (scope.here, at), true, scope) == Some(false)
        {
            return Err(Refusal::NoTarget);
        }
        let girth =
            self.unit(target).map_or(self.rules.radius_max(), |unit| self.rules.body(unit.view.kind).radius);
        let in_range = |point: Point| scope.here.distance_squared(point) <= (range + girth).squared();
        if !in_range(at) {
            return Err(Refusal::OutOfRange);
        }
        // The client's word for the place stands if it is one where the target lately was, so that both sides dash
        // to the same point.
        let is_true = |point: &Point| {
            in_range(*point) && self.state().is_some_and(|state| state.history.has(target, *point))
        };
        Ok((target, claimed.filter(is_true).filter(|_| target != caster).unwrap_or(at)))
    }
}

/// Whether a state of the unit forbids the skill.
pub(super) fn prevents(unit: &crate::Unit, def: &SkillDef) -> bool {
    [State::Stun, State::Silence].iter().any(|state| unit.has_state(*state) && !def.ignores.contains(state))
}

impl Run<'_> {
    /// The player points a cast that is under way somewhere else. One at a unit stays on that unit.
    pub(super) fn steer(&mut self, id: UnitId, aim: Aim) -> Option<()> {
        let unit = self.unit(id)?;
        let casting = unit.casting.filter(|casting| casting.phase != Phase::Recovery)?;
        let step = casting.step(self.rules);
        if !matches!(step.aim, AimKind::Point | AimKind::Direction) {
            return None;
        }
        let scope = Scope { here: unit.position(), ..self.scope_of(id, &casting)? };
        let wanted = self.reader().resolve_aim(step, aim, &scope).ok()?;
        let casting = self.unit_mut(id)?.casting.as_mut()?;
        casting.wanted = wanted;
        if step.turn.is_none() {
            casting.aim = wanted;
        }
        Some(())
    }

    /// Turns an aim that may only turn slowly by one tick's worth.
    pub(super) fn turn_aim(&mut self, id: UnitId) -> Option<()> {
        let casting = self.unit(id)?.casting.filter(|casting| casting.aim != casting.wanted)?;
        let rate = self.number(casting.step(self.rules).turn.as_ref()?, &self.scope_of(id, &casting)?)?;
        // From the whole angle so far, so that a rate under one part a tick still turns.
        let swept = |tick: Tick| {
            let seconds = self.rules.tick_rate.seconds(tick.since(casting.since.0).into());
            (rate * seconds * Fixed::ratio(256, 360)).floor()
        };
        let most = (swept(self.now.next()) - swept(self.now)).clamp(0, 128) as i32;
        let needed = i32::from(casting.aim.heading.turn_to(casting.wanted.heading));
        let (heading, from) =
            (casting.aim.heading.turned(needed.clamp(-most, most)), self.unit(id)?.position());
        let point =
            casting.wanted.point.map(|point| self.stage.clamp(from + heading.step(from.distance(point))));
        let aim = if needed.abs() <= most { casting.wanted } else { Aimed { target: None, point, heading } };
        self.unit_mut(id)?.casting.as_mut()?.aim = aim;
        Some(())
    }
}
