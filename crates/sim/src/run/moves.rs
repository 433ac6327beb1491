//! Dashes, knockbacks and teleports.

use super::life::LEEWAY;
use super::{Realm, Resume, Run, Scope, Timer};
use crate::{Happening, Rush};
use madang_rules::*;

impl Run<'_> {
    /// The whole ticks that `distance` takes at about `speed`, and no faster, and the step for each.
    pub(super) fn pace(&self, distance: Length, speed: Fixed) -> (u16, Length) {
        let stride = self.rules.tick_rate.stride(speed).max(Length(1));
        let ticks = distance.0.unsigned_abs().div_ceil(stride.0 as u32).clamp(1, u16::MAX.into()) as i32;
        (ticks as u16, Length((distance.0 + distance.0.signum() * (ticks / 2)) / ticks))
    }

    fn rush(&self, distance: &Formula<Offset>, speed: &Formula<Speed>, scope: &Scope) -> Option<Rush> {
        let (left, stride) = self.pace(self.number(distance, scope)?.into(), self.number(speed, scope)?);
        Some(Rush { step: scope.heading.step(stride), left })
    }

    pub(super) fn dash(&mut self, id: UnitId, dash: &Dash, scope: &Scope) -> Option<()> {
        let ignores_stun =
            scope.cast.skill.is_some_and(|skill| self.rules.skills[skill].ignores.contains(&State::Stun));
        self.living(id)
            .filter(|unit| !unit.has_state(State::Root) && (ignores_stun || !unit.has_state(State::Stun)))?;
        let rush = self.rush(&dash.dash, &dash.speed, scope)?;
        let landing = (!dash.then.is_empty()).then(|| {
            // The unit's client is told of it, so it keeps no place that another unit gave away.
            let scope = Scope { here: Point::default(), rewinds: false, ..*scope };
            Timer { due: self.now + Ticks(rush.left.into()), resume: Resume::Block(dash.then), scope }.into()
        });
        let unit = self.unit_mut(id)?;
        (unit.view.motion.rush, unit.pushed, unit.landing) = (Some(rush), false, landing);
        self.note_move(id, "dash", rush.step, rush.left)
    }

    pub(super) fn knock_back(&mut self, id: UnitId, knockback: &Knockback, scope: &Scope) -> Option<()> {
        self.living(id)?;
        let rush = self.rush(&knockback.knockback, &knockback.speed, scope)?;
        let unit = self.unit_mut(id)?;
        (unit.view.motion.rush, unit.pushed, unit.landing) = (Some(rush), true, None);
        self.note_move(id, "knockback", rush.step, rush.left)
    }

    fn note_move(&mut self, unit: UnitId, how: &'static str, step: Point, steps: u16) -> Option<()> {
        let distance = Fixed::from(step.distance(Point::default())) * Fixed::whole(steps.into());
        self.note(Happening::Moved { unit, how, distance });
        Some(())
    }

    pub(super) fn teleport(&mut self, id: UnitId, to: Point) -> Option<()> {
        let body = self.rules.body(self.living(id)?.view.kind);
        let to = self.stage.grid().nearest_place(to, body, LEEWAY, self.reader().doors)?;
        self.note_move(id, "teleport", to - self.unit(id)?.position(), 1);
        self.unit_mut(id)?.end_rush();
        match &mut self.realm {
            Realm::Whole(state) => state.place(id, to),
            Realm::Own { unit, .. } => unit.view.motion.jump(to),
        }
        Some(())
    }
}
