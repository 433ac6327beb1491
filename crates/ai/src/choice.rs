//! Picking a skill and its aim, from what any player could see.

use crate::purpose::Purpose;
use madang_nav::Doors;
use madang_rules::{Filter, Length, Life, Relation, Rules, Tick, UnitId};
use madang_sim::{Aim, Intent, Stage, Unit, UnitView};

/// The first of the unit's skills that it can cast after `tick` and that would reach someone whom it is for, aimed
/// at the nearest of them. `near` gives the units within a distance, or more, and may give the unit itself.
pub fn choose<'a, I: Iterator<Item = (UnitId, &'a UnitView)>>(
    stage: &Stage,
    doors: &Doors,
    (id, tick): (UnitId, Tick),
    unit: &Unit,
    near: impl Fn(Length) -> I,
) -> Option<Intent> {
    let (rules, from) = (stage.rules(), unit.position());
    let enemies = Filter::default();
    unit.skills().iter().filter(|_| !unit.has_buffered()).find_map(|slot| {
        let step = unit.can_cast(stage, (id, tick), slot.skill).ok()?;
        if unit.is_switched_on(rules, slot.skill) {
            return None;
        }
        let purpose = Purpose::of(rules, step, slot.rank);
        let is_hurt = |view: &UnitView| view.vital().now < view.vital().max;
        if purpose.mends && purpose.filter.is_none() {
            return is_hurt(&unit.view).then_some(Intent::Cast(slot.skill, Aim::Ahead));
        }
        let (filter, marked) =
            (purpose.filter.unwrap_or(&enemies), unit.marked(stage, (id, tick), slot.skill));
        let candidates = near(purpose.reach).filter(|&(other, view)| {
            view.motion.position.distance_squared(from) <= purpose.reach.squared()
                && marked.is_none_or(|marked| marked == other)
                && takes(rules, filter, &unit.view, view, other == id)
                && (!purpose.mends || is_hurt(view))
                && (!filter.sight || stage.grid().sees(from, view.motion.position, doors))
        });
        let (target, view) =
            candidates.min_by_key(|&(other, view)| (view.motion.position.distance_squared(from), other))?;
        Some(Intent::Cast(slot.skill, Aim::Unit(target, view.motion.position)))
    })
}

/// Whether a filter takes a unit, as far as its view can tell.
fn takes(rules: &Rules, filter: &Filter, own: &UnitView, view: &UnitView, is_self: bool) -> bool {
    let is_ally = own.side.is_with(view.side, rules);
    let relates = match filter.select {
        Relation::Enemies => !is_ally,
        Relation::Allies => is_ally,
        Relation::OtherAllies | Relation::Summons => is_ally && !is_self,
        // What strikes everyone is still meant for enemies, unless it is after corpses.
        Relation::Others | Relation::All => !is_ally || filter.life == Life::Dead,
    };
    relates
        && !view.is_hidden_from(own.side)
        && (filter.life == Life::Any || view.status.alive == (filter.life == Life::Alive))
        && (filter.kind.is_empty() || filter.kind.iter().any(|&kind| rules.is_a(view.kind, kind)))
}
