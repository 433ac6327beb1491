//! Making and keeping lasting areas.

use super::{Run, Scope};
use crate::CarrierView;
use crate::carrier::Carrier;
use madang_rules::*;

impl Run<'_> {
    pub(super) fn spread(&mut self, effect: EffectId, area: &Area, scope: &Scope) -> Option<()> {
        let view = CarrierView {
            arc: None,
            effect,
            side: self.unit(scope.cast.caster)?.view.side,
            position: scope.here,
            heading: scope.heading,
            speed: self.rules.tick_rate.stride(self.number(&area.speed, scope)?),
            // One more, since it counts down on the tick of its making too.
            left: self.ticks(&area.duration, scope)?.0 + 1,
            outline: self.reader().outline(&area.shape, scope)?,
        };
        let anchor = match area.follow {
            Some(who) => Some(self.reader().who(who, scope)??),
            None => None,
        };
        let every = self.interval(&area.every, scope)?;
        let uses = area.uses.as_ref().and_then(|uses| self.count(uses, scope));
        let mut carrier =
            Carrier { uses, pulse: (self.now + every, every), ..Carrier::new(view, anchor, scope) };
        self.keep_up(&mut carrier)?;
        self.add_carrier(carrier)
    }

    /// Puts an area on the unit that it follows, with that unit's course, so that viewers need not be told of each
    /// step. `None` if the unit is dead.
    fn keep_up(&self, carrier: &mut Carrier) -> Option<()> {
        if let Some(anchor) = carrier.anchor {
            let (unit, view) = (&self.living(anchor)?.view, &mut carrier.view);
            let keeps_pace = unit.motion.walking && unit.facing() == unit.motion.heading;
            (view.position, view.heading) = (unit.motion.position, unit.facing());
            view.speed = if keeps_pace { unit.motion.speed } else { Length(0) };
        }
        Some(())
    }

    /// One tick of an area. Returns whether it goes on.
    pub fn linger(&mut self, carrier: &mut Carrier, area: &Area) -> bool {
        let is_borne = self.keep_up(carrier).is_some();
        carrier.view.advance(self.stage);
        let drifted = carrier.view.position;
        carrier.view.position = self.stage.clamp(drifted);
        let stays = is_borne && (carrier.anchor.is_some() || drifted == carrier.view.position);
        let scope = Scope { here: carrier.view.position, heading: carrier.view.heading, ..carrier.scope };

        let pulses = carrier.pulse.0 <= self.now;
        let watches = !(area.on_enter.is_empty() && area.on_exit.is_empty());
        if stays && (watches || pulses && !area.on_tick.is_empty()) {
            let found = self.gather(&area.targets, carrier.view.outline, &scope).unwrap_or_default();
            let inside: Vec<UnitId> = found.iter().map(|found| found.id).collect();
            if watches {
                self.note_inside(carrier, area, &inside, &scope);
            }
            inside
                .into_iter()
                .filter(|_| pulses)
                .for_each(|id| self.use_on(carrier, area.on_tick, id, &scope));
        }
        if pulses {
            carrier.pulse.0 = self.now + carrier.pulse.1;
            carrier.scope.index = carrier.scope.index.saturating_add(1);
        }

        let goes_on = stays && carrier.view.left > 0 && carrier.uses != Some(0);
        if !goes_on {
            self.note_inside(carrier, area, &[], &scope);
            self.block(area.on_end, &Scope { target: None, ..scope });
        }
        goes_on
    }

    /// Lets all who are inside an area leave it.
    pub fn empty(&mut self, carrier: &mut Carrier) {
        if let Action::Area(area) = &self.rules.effect(carrier.view.effect).action {
            self.note_inside(carrier, area, &[], &Scope { here: carrier.view.position, ..carrier.scope });
        }
    }

    /// `inside` has the nearest first, which is the order in which they enter.
    fn note_inside(&mut self, carrier: &mut Carrier, area: &Area, inside: &[UnitId], scope: &Scope) {
        let before = std::mem::replace(&mut carrier.touched, inside.to_vec());
        carrier.touched.sort_unstable();
        for &id in before.iter().filter(|id| carrier.touched.binary_search(id).is_err()) {
            self.upon_unit(area.on_exit, id, scope);
        }
        for &id in inside.iter().filter(|id| before.binary_search(id).is_err()) {
            self.use_on(carrier, area.on_enter, id, scope);
        }
    }

    fn use_on(&mut self, carrier: &mut Carrier, block: Block, id: UnitId, scope: &Scope) {
        if !block.is_empty() && carrier.uses != Some(0) {
            carrier.uses = carrier.uses.map(|uses| uses - 1);
            self.upon_unit(block, id, scope);
        }
    }

    /// `here` stays the area's origin, and the direction is from there to the unit.
    fn upon_unit(&mut self, block: Block, id: UnitId, scope: &Scope) {
        let heading = self.unit(id).and_then(|unit| Heading::between(scope.here, unit.position()));
        self.block(block, &Scope { target: Some(id), heading: heading.unwrap_or(scope.heading), ..*scope });
    }
}
