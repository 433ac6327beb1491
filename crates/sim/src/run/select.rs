//! Finding units: filters, shapes, the nearest few, and chains.

use super::{Reader, Resume, Run, Scope};
use crate::unit::Existence;
use crate::{Outline, Unit};
use madang_rules::*;

/// A unit that a shape touches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub id: UnitId,
    /// Where it was found, which is in the past if the scope rewinds.
    pub at: Point,
    distance_squared: i64,
}

impl Reader<'_> {
    pub fn relates(
        self,
        relation: Relation,
        (caster, from): (UnitId, &Unit),
        (id, unit): (UnitId, &Unit),
    ) -> bool {
        let is_ally = || from.view.side.is_with(unit.view.side, self.rules);
        match relation {
            Relation::Enemies => !is_ally(),
            Relation::Allies => is_ally(),
            Relation::OtherAllies => id != caster && is_ally(),
            Relation::Summons => unit.owner() == Some(caster),
            Relation::Others => id != caster,
            Relation::All => true,
        }
    }

    /// Whether `filter` takes the unit `id`, seen along the line `from` a place to where it is `at`. A unit that is
    /// being `picked` out, and not just touched, must not be hiding.
    pub fn admits(
        self,
        filter: &Filter,
        id: UnitId,
        (from, at): (Point, Point),
        picked: bool,
        scope: &Scope,
    ) -> Option<bool> {
        let (caster, unit) = (self.unit(scope.cast.caster)?, self.unit(id)?);
        let (rules, side) = (self.rules, caster.view.side);
        let suits_life = match unit.existence {
            Existence::Alive => filter.life != Life::Dead,
            Existence::Dead { dismissed, .. } => filter.life != Life::Alive && !dismissed,
            Existence::Gone => false,
        };
        let eludes = || unit.has_state(State::Untargetable) && !side.is_with(unit.view.side, rules);
        let is_flying = || rules.body(unit.view.kind).movement == Movement::Fly;
        let suits = suits_life
            && self.relates(filter.select, (scope.cast.caster, caster), (id, unit))
            && !(eludes() || picked && unit.view.is_hidden_from(side))
            && (filter.kind.is_empty() || filter.kind.iter().any(|&kind| rules.is_a(unit.view.kind, kind)))
            && (filter.tagged.is_empty() || filter.tagged.iter().any(|&tag| unit.has_tag(rules, tag)))
            && !(filter.once && self.state()?.was_given(scope.cast, id))
            && (!filter.sight || is_flying() || self.stage.grid().sees(from, at, self.doors));
        Some(suits && self.holds(&filter.r#where, &Scope { target: Some(id), ..*scope })?)
    }

    pub fn outline(self, shape: &Shape, scope: &Scope) -> Option<Outline> {
        let length = |formula| self.number(formula, scope).map(Length::from);
        Some(if shape.length.is_zero() {
            let half_angle = (self.number(&shape.angle, scope)? / Fixed::whole(2)).degrees_as_parts() as u8;
            Outline::Round { radius: length(&shape.radius)?, inner: length(&shape.inner)?, half_angle }
        } else {
            Outline::Line { length: length(&shape.length)?, half_width: Length(length(&shape.width)?.0 / 2) }
        })
    }

    /// The units that `outline` touches at the scope's place, the nearest first. A client finds at most its own.
    pub(super) fn touched(self, outline: Outline, scope: &Scope) -> Vec<Found> {
        let mut found = Vec::new();
        let mut consider = |id: UnitId, at: Point, unit: &Unit| {
            if outline.touches(scope.heading, at - scope.here, self.rules.body(unit.view.kind).radius) {
                found.push(Found { id, at, distance_squared: at.distance_squared(scope.here) });
            }
        };
        if let Some(state) = self.state() {
            let lag = if scope.rewinds { state.lag_of(scope.cast.caster) } else { Ticks(0) };
            state.each_near(
                scope.here,
                outline.extent() + self.rules.radius_max(),
                (scope.cast.caster, lag),
                consider,
            );
        } else if let Some((id, unit)) = self.own_id().and_then(|id| Some((id, self.unit(id)?))) {
            consider(id, unit.position(), unit);
        }
        found.sort_unstable_by_key(|found| (found.distance_squared, found.id));
        found
    }
}

impl Run<'_> {
    /// Every unit that the outline touches and the filter takes, the nearest first.
    pub(super) fn gather(&mut self, filter: &Filter, outline: Outline, scope: &Scope) -> Option<Vec<Found>> {
        self.pick(filter, outline, None, None, scope)
    }

    /// As [`Self::gather`], but for the first `count`, by `lowest` if given.
    fn pick(
        &mut self,
        filter: &Filter,
        outline: Outline,
        count: Option<usize>,
        lowest: Option<&Formula<Number>>,
        scope: &Scope,
    ) -> Option<Vec<Found>> {
        let reader = self.reader();
        let mut found = reader.touched(outline, scope);
        let work = found.len() as u32 / 8;
        // Sight and formulas are dear, so the nearest few are judged and no more.
        let mut wanted = count.filter(|_| lowest.is_none()).unwrap_or(usize::MAX);
        found.retain(|unit| {
            let taken = wanted > 0
                && reader.admits(filter, unit.id, (scope.here, unit.at), count.is_some(), scope)
                    == Some(true);
            wanted -= usize::from(taken);
            taken
        });
        if let Some(formula) = lowest {
            found.sort_by_cached_key(|unit| {
                reader.number(formula, &Scope { target: Some(unit.id), ..*scope })
            });
            found.truncate(count.unwrap_or(usize::MAX));
        }
        self.charge(scope, work)?;
        found.iter().for_each(|unit| self.give_once(filter, unit.id, scope));
        Some(found)
    }

    pub(super) fn give_once(&mut self, filter: &Filter, id: UnitId, scope: &Scope) {
        if let Some(state) = self.whole().filter(|_| filter.once) {
            state.note_given(scope.cast, id);
        }
    }

    /// Returns how many it found.
    pub(super) fn select(&mut self, select: &Select, scope: &Scope) -> Option<u16> {
        let count = match &select.count {
            Some(count) => self.whole().map(drop).and(self.count(count, scope)).map(usize::from).map(Some)?,
            None => None,
        };
        let outline = self.reader().outline(&select.shape, scope)?;
        let units = self.pick(&select.filter, outline, count, select.lowest.as_ref(), scope)?;
        let scope = Scope { found: units.len() as u16, ..*scope };
        if units.is_empty() {
            self.whole()?;
            self.block(select.none, &Scope { own: false, ..scope });
        }
        for (index, found) in units.iter().enumerate() {
            let heading = Heading::between(scope.here, found.at).unwrap_or(scope.heading);
            let here = self.unit(found.id)?.position();
            self.block(
                select.then,
                &Scope { heading, rewinds: false, ..scope.upon(Some(found.id), here, index) },
            );
        }
        Some(scope.found)
    }

    /// Acts on the last of the units in `struck`, and goes on from there for as long as no time passes.
    pub(super) fn chain(&mut self, effect: EffectId, mut struck: Vec<UnitId>, outer: &Scope) -> Option<()> {
        let Action::Chain(chain) = &self.rules.effect(effect).action else { return None };
        loop {
            let (&target, index) = (struck.last()?, struck.len() - 1);
            let here = self.reader().state()?.entry(target)?.unit.position();
            let from =
                struck.iter().nth_back(1).and_then(|&id| self.unit(id)).map_or(outer.here, Unit::position);
            let heading = Heading::between(from, here).filter(|_| index > 0).unwrap_or(outer.heading);
            let scope = Scope { heading, rewinds: false, ..outer.upon(Some(target), here, index) };
            self.charge(&scope, 1)?;
            self.block(chain.then, &scope);
            if index >= self.count(&chain.chain, &scope)?.into() {
                return Some(());
            }
            match self.ticks(&chain.every, &scope)? {
                Ticks(0) => self.jump(effect, &mut struck, &scope)?,
                pause => return self.schedule(pause, Resume::Chain { effect, struck }, &scope),
            }
        }
    }

    /// Adds the next unit to `struck`, if there is one.
    pub(super) fn jump(&mut self, effect: EffectId, struck: &mut Vec<UnitId>, scope: &Scope) -> Option<()> {
        let Action::Chain(chain) = &self.rules.effect(effect).action else { return None };
        let reader = self.reader();
        let scope =
            &Scope { here: reader.unit(*struck.last()?).map_or(scope.here, Unit::position), ..*scope };
        let near = reader.touched(Outline::circle(reader.number(&chain.radius, scope)?.into()), scope);
        let takes = |unit: &&Found| {
            !struck.contains(&unit.id)
                && reader.admits(&chain.targets, unit.id, (scope.here, unit.at), true, scope) == Some(true)
        };
        let next = near.iter().find(takes)?.id;
        self.charge(scope, near.len() as u32 / 8)?;
        self.give_once(&chain.targets, next, scope);
        struck.push(next);
        Some(())
    }
}
