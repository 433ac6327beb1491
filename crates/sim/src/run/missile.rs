//! Launching and flying missiles.

use super::{Cast, Realm, Run, Scope};
use crate::carrier::Carrier;
use crate::{CarrierId, CarrierView, Happening, MissileArc, Outline};
use madang_nav::Cell;
use madang_rules::*;
use std::num::NonZeroU16;

/// What a missile meets on one tick's flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Meeting {
    /// First, so that an area shields a unit which stands right in it.
    Area(CarrierId),
    Unit(UnitId),
}

impl Run<'_> {
    pub(super) fn launch(&mut self, effect: EffectId, missile: &Missile, scope: &Scope) -> Option<()> {
        self.launch_from(self.reader().place(missile.from, scope)??, effect, scope)
    }

    fn launch_from(&mut self, position: Point, effect: EffectId, scope: &Scope) -> Option<()> {
        let Action::Missile(missile) = &self.rules.effect(effect).action else { return None };
        let mut range = Length::from(self.number(&missile.range, scope)?);
        if missile.flight == Flight::ToHere {
            range = range.min(position.distance(scope.here));
        }
        let rate = self.number(&missile.speed, scope)?;
        let ((mut left, mut speed), mut arc) = (self.pace(range, rate), None);
        if let Some(shape) = self.stage.arc_shape(effect) {
            let (step, times) = (scope.heading.step(speed), |side: Length| Length(side.0 * i32::from(left)));
            let chord = Point { x: times(step.x), z: times(step.z) };
            (left, speed) = self.pace(Length((f64::from(range.0) * shape.length()) as i32), rate);
            arc = NonZeroU16::new(left).map(|ticks| MissileArc { chord, ticks });
        }
        let outline = Outline::circle(self.number(&missile.radius, scope)?.into());
        let side = self.unit(scope.cast.caster)?.view.side;
        let view = CarrierView {
            effect,
            side,
            position,
            heading: scope.heading,
            speed,
            left: left.into(),
            outline,
            arc,
        };
        let anchor = scope.target.filter(|_| missile.flight.is_guided());
        let (pierce, level) =
            (self.count(&missile.pierce, scope)?, self.stage.grid().height_at(Cell::containing(position)));
        self.add_carrier(Carrier { pierce, level, ..Carrier::new(view, anchor, scope) })
    }

    pub(super) fn add_carrier(&mut self, carrier: Carrier) -> Option<()> {
        let (scope, effect) = (carrier.scope, carrier.view.effect);
        match &mut self.realm {
            Realm::Own { launched, .. } => launched.push(carrier.view),
            Realm::Whole(state) => {
                if state.add_carrier(self.rules, carrier).is_none() {
                    return self.curb(&scope, "missiles and areas");
                }
                state.happenings.push(Happening::Launched { caster: scope.cast.caster, effect });
            }
        }
        Some(())
    }

    /// One tick of flight. Returns whether the missile goes on.
    pub fn fly(&mut self, carrier: &mut Carrier, missile: &Missile) -> bool {
        self.home(carrier);
        let (grid, from) = (self.stage.grid(), carrier.view.position);
        let aimed = from + carrier.view.aim(self.stage);
        let blocked = match missile.walls {
            true => grid.ray(from, aimed, carrier.level, self.reader().doors),
            false => (!grid.contains(aimed)).then(|| self.stage.clamp(aimed)),
        };
        let mut end = blocked.unwrap_or(aimed);
        let mut goes_on = blocked.is_none() && carrier.view.left > 1;
        let scope = Scope { heading: carrier.view.heading, ..carrier.scope };
        for (_, meeting, at) in self.meetings(carrier, missile, end) {
            match meeting {
                Meeting::Area(area) if self.cross(carrier, area, at) == Some(true) => return false,
                Meeting::Area(_) => {}
                Meeting::Unit(id) => {
                    let is_spent =
                        self.strike(carrier, missile, id, &scope.upon(Some(id), at, carrier.touched.len()));
                    if is_spent || carrier.anchor == Some(id) {
                        (end, goes_on) = (at, false);
                        break;
                    }
                }
            }
        }
        (carrier.view.position, carrier.view.left) = (aimed, carrier.view.left.saturating_sub(1));
        if !goes_on {
            self.block(missile.on_end, &scope.upon(None, end, carrier.touched.len()));
        }
        goes_on
    }

    /// Hits the unit if the missile is for it, and returns whether that stops the missile.
    fn strike(&mut self, carrier: &mut Carrier, missile: &Missile, id: UnitId, scope: &Scope) -> bool {
        // A homing missile is for its target, friend or foe, unless the data says otherwise.
        let anyone = Filter { select: Relation::All, ..Filter::default() };
        let filter = if missile.flight == Flight::Homing && missile.targets == Filter::default() {
            &anyone
        } else {
            &missile.targets
        };
        let hits = !missile.on_hit.is_empty()
            && self.reader().admits(filter, id, (scope.here, scope.here), false, scope) == Some(true);
        if hits {
            carrier.touched.push(id);
            self.give_once(filter, id, scope);
            self.block(missile.on_hit, scope);
        }
        hits && scope.index >= carrier.pierce
    }

    fn home(&self, carrier: &mut Carrier) -> Option<()> {
        let quarry =
            self.living(carrier.anchor?).filter(|unit| !unit.view.is_hidden_from(carrier.view.side))?;
        carrier.view.heading = Heading::between(carrier.view.position, quarry.position())?;
        Some(())
    }

    /// What lies on the way to `end`, in order, each with where the missile then is.
    fn meetings(&self, carrier: &Carrier, missile: &Missile, end: Point) -> Vec<(Length, Meeting, Point)> {
        let (view, mut meetings) = (&carrier.view, Vec::new());
        let Some(state) = self.reader().state() else { return meetings };
        let (from, radius, flown) = (view.position, view.outline.extent(), view.position.distance(end));
        for (id, area) in
            state.barriers_near(from, flown + radius).filter(|(id, _)| !carrier.crossed.contains(id))
        {
            meetings.extend(view.meets(end, &area.view).map(|at| (from.distance(at), Meeting::Area(id), at)));
        }
        if !missile.on_hit.is_empty() || carrier.anchor.is_some() {
            let nobody = (UnitId::NOBODY, Ticks(0));
            state.each_near(from, flown + radius + self.rules.radius_max(), nobody, |id, at, unit| {
                let (reach, (along, across)) =
                    (radius + self.rules.body(unit.view.kind).radius, view.heading.resolve(at - from));
                let Some(half_chord) = (reach.squared() - across.squared()).checked_isqrt() else { return };
                let half_chord = Length(half_chord as i32);
                let is_fair_game = (missile.flight != Flight::Homing
                    || carrier.anchor.is_none_or(|quarry| quarry == id))
                    && !carrier.touched.contains(&id);
                if along - half_chord <= flown && along + half_chord >= Length(0) && is_fair_game {
                    let distance = (along - half_chord).max(Length(0));
                    meetings.push((distance, Meeting::Unit(id), from.toward(end, distance)));
                }
            });
        }
        meetings.sort_unstable_by_key(|&(distance, meeting, _)| (distance, meeting));
        meetings
    }

    /// Returns whether the area destroys the missile.
    fn cross(&mut self, missile: &mut Carrier, area: CarrierId, at: Point) -> Option<bool> {
        missile.crossed.push(area);
        let reader = self.reader();
        let Carrier { view, scope, .. } = reader.state()?.carrier(area)?;
        let Action::Area(area) = &self.rules.effect(view.effect).action else { return None };
        let party = |id: UnitId| Some((id, reader.unit(id)?));
        let (keeper, shooter) = (party(scope.cast.caster)?, party(missile.scope.cast.caster)?);
        let crossing =
            area.crossing.as_ref().filter(|crossing| reader.relates(crossing.missiles, keeper, shooter))?;
        // A crossing that launches a missile may be answered by another, so it is a generation too.
        let (depth, origin) = (scope.depth.max(missile.scope.depth).saturating_add(1), shooter.1.position());
        let scope =
            Scope { other: Some(shooter.0), heading: missile.view.heading, depth, ..scope.upon(None, at, 0) };
        if depth <= limits::GENERATIONS {
            self.block(crossing.then, &scope);
            if crossing.reflect {
                let back = Scope {
                    cast: Cast { caster: scope.cast.caster, ..missile.scope.cast },
                    target: scope.other,
                    here: origin,
                    ..scope
                };
                let heading = Heading::between(at, origin).unwrap_or(scope.heading.turned(128));
                self.launch_from(at, missile.view.effect, &Scope { heading, ..back });
            }
        }
        Some(crossing.destroy || crossing.reflect)
    }
}
