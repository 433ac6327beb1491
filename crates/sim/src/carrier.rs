//! Missiles and areas: things that carry a cast's effects across the ground.

use crate::run::Scope;
use crate::{MissileArc, Outline, Side, Stage};
use madang_rules::{Action, EffectId, Heading, Length, Point, Relation, Rules, Tick, Ticks, UnitId};
use serde::{Deserialize, Serialize};

/// A missile or an area in a world. An id outlives it safely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CarrierId {
    /// Dense, and reused.
    pub index: u16,
    /// How many held this index before.
    pub generation: u32,
}

/// What everyone nearby knows of a missile or an area. It names no unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CarrierView {
    /// The effect that made it, which says what it is.
    pub effect: EffectId,
    /// Its caster's side.
    pub side: Side,
    /// The origin of its outline.
    pub position: Point,
    /// Where it points and goes.
    pub heading: Heading,
    /// What it covers in a tick.
    pub speed: Length,
    /// How many more ticks it lasts at most.
    pub left: u32,
    /// What it touches.
    pub outline: Outline,
    /// The curve of a missile that bends. Its heading is then that of its latest step.
    pub arc: Option<MissileArc>,
}

/// A missile is tried against an area at points this far apart, each widened to close the gaps.
const CROSSING_STEP: Length = Length(Length::METRE.0 / 4);

impl CarrierView {
    /// One tick later, if nothing interferes.
    #[inline]
    pub fn advance(&mut self, stage: &Stage) {
        if self.left > 0 {
            let step = self.aim(stage);
            (self.position, self.left) = (self.position + step, self.left - 1);
        }
    }

    /// Points it along its coming step, and returns that.
    #[inline]
    pub(crate) fn aim(&mut self, stage: &Stage) -> Point {
        let Some((arc, shape)) = self.arc.and_then(|arc| Some((arc, stage.arc_shape(self.effect)?))) else {
            return self.heading.step(self.speed);
        };
        let step = arc.step(shape, self.left);
        self.heading = Heading::between(Point::default(), step).unwrap_or(self.heading);
        step
    }

    /// Whether it is a missile, and not an area.
    pub fn is_missile(&self, rules: &Rules) -> bool {
        matches!(rules.effect(self.effect).action, Action::Missile(_))
    }

    /// The word for its art.
    pub fn look<'a>(&self, rules: &'a Rules) -> &'a str {
        match &rules.effect(self.effect).action {
            Action::Missile(missile) => &missile.missile,
            Action::Area(area) => &area.area,
            _ => "",
        }
    }

    /// Where this missile first touches `area` on its way to `end`.
    pub fn meets(&self, end: Point, area: &Self) -> Option<Point> {
        let girth = self.outline.extent().max(Length(CROSSING_STEP.0 / 2) + Length(area.speed.0 / 2));
        let steps = self.position.distance(end).0 / CROSSING_STEP.0 + 1;
        let mut points = (0..=steps).map(|step| self.position.toward(end, Length(step * CROSSING_STEP.0)));
        points.find(|&point| area.outline.touches(area.heading, point - area.position, girth))
    }

    /// Whether this is an area that destroys `missile`, as far as their sides can tell.
    pub fn destroys(&self, missile: &Self, rules: &Rules) -> bool {
        let Action::Area(area) = &rules.effect(self.effect).action else { return false };
        area.crossing.as_ref().filter(|crossing| crossing.destroy || crossing.reflect).is_some_and(
            |crossing| match crossing.missiles {
                Relation::All => true,
                Relation::Allies => self.side.is_with(missile.side, rules),
                Relation::Enemies | Relation::Others => !self.side.is_with(missile.side, rules),
                Relation::OtherAllies | Relation::Summons => false,
            },
        )
    }
}

/// A missile's or an area's whole state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Carrier {
    pub view: CarrierView,
    pub scope: Scope,
    /// The unit that a missile homes on, or an area follows.
    pub anchor: Option<UnitId>,
    /// The units that a missile has hit, or that are inside an area, in the order of their ids.
    pub touched: Vec<UnitId>,
    /// The areas that a missile has crossed.
    pub crossed: Vec<CarrierId>,
    /// How many units a missile may pass through.
    pub pierce: u16,
    /// For how many more units an area runs its effects.
    pub uses: Option<u16>,
    /// The height of the ground that a missile was launched from.
    pub level: Length,
    /// An area's next tick, and the time between two.
    pub pulse: (Tick, Ticks),
}

impl Carrier {
    pub fn new(view: CarrierView, anchor: Option<UnitId>, scope: &Scope) -> Self {
        let scope = Scope { index: 0, own: false, rewinds: false, ..*scope };
        let (touched, crossed, pierce, uses, level, pulse) = Default::default();
        Self { view, scope, anchor, touched, crossed, pierce, uses, level, pulse }
    }

    /// No missile that [meets](CarrierView::meets) this area is further than this, and its own radius, from its origin.
    pub fn reach(&self) -> Length {
        self.view.outline.extent() + CROSSING_STEP + self.view.speed
    }

    /// Whether it is an area that does something to missiles.
    pub fn is_barrier(&self, rules: &Rules) -> bool {
        matches!(&rules.effect(self.view.effect).action, Action::Area(area) if area.crossing.is_some())
    }
}
