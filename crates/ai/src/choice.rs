//! Picking a skill and its aim, from what any player could see.

use crate::purpose::Purpose;
use madang_nav::Doors;
use madang_rules::{Filter, Length, Life, Relation, State, Tick, UnitId};
use madang_sim::{Aim, Intent, Stage, Unit, UnitView};

/// The first of the unit's skills that it can cast after `tick` and that would reach someone whom it is for, aimed
/// at the nearest of them. `near` gives the units within a distance, or more, and may give the unit itself.
/// `could_pick` says whether a filter takes one: a server knows, and a client can [guess].
pub fn choose<'a, I: Iterator<Item = (UnitId, &'a UnitView)>>(
    stage: &Stage,
    (id, tick): (UnitId, Tick),
    unit: &Unit,
    near: impl Fn(Length) -> I,
    could_pick: impl Fn(&Filter, UnitId, &UnitView) -> bool,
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
        let is_blind = matches!(filter.select, Relation::Others | Relation::All)
            && filter.life != Life::Dead
            && !purpose.mends;
        let candidates = near(purpose.reach).filter(|&(other, view)| {
            view.motion.position.distance_squared(from) <= purpose.reach.squared()
                && marked.is_none_or(|marked| marked == other)
                // What strikes everyone is still meant for enemies, unless it is after corpses.
&& (!is_blind || !unit.view.side.is_with(view.side, rules))
                && (!purpose.mends || is_hurt(view))
                && could_pick(filter, other, view)
        });
        let (target, view) =
            candidates.min_by_key(|&(other, view)| (view.motion.position.distance_squared(from), other))?;
        Some(Intent::Cast(slot.skill, Aim::Unit(target, view.motion.position)))
    })
}

/// Whether a filter lets the unit whose view is `own` pick out another, as far as their views can tell.
pub fn guess(stage: &Stage, doors: &Doors, filter: &Filter, own: &UnitView, view: &UnitView) -> bool {
    let (rules, is_ally) = (stage.rules(), own.side.is_with(view.side, stage.rules()));
    let relates = match filter.select {
        Relation::Enemies => !is_ally,
        Relation::Allies => is_ally,
        Relation::OtherAllies | Relation::Summons => is_ally && own.motion.position != view.motion.position,
        Relation::Others | Relation::All => true,
    };
    let mut tags = view
        .status
        .buffs
        .iter()
        .flat_map(|&(buff, _)| &rules.buffs[buff].tags)
        .chain(&rules.units[view.kind].tags);
    relates
        && (is_ally || !view.status.states.has(State::Untargetable))
        && (filter.life == Life::Any || view.status.alive == (filter.life == Life::Alive))
        && (filter.kind.is_empty() || filter.kind.iter().any(|&kind| rules.is_a(view.kind, kind)))
        && (filter.tagged.is_empty() || tags.any(|tag| filter.tagged.contains(&tag.0)))
        && (!filter.sight || stage.grid().sees(own.motion.position, view.motion.position, doors))
}
