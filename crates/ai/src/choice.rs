//! Picking a skill and its aim, from what any player could see.

use crate::Surroundings;
use crate::purpose::Purpose;
use crate::surroundings::travel;
use madang_rules::{AimKind, Filter, Length, Point, SkillId, UnitId};
use madang_sim::{Aim, Intent, Unit, UnitView};

/// The first of the unit's skills that it can cast now and that would reach someone whom it is for, aimed at the
/// nearest of them, or with healing at the worst hurt.
pub fn choose(world: &impl Surroundings, id: UnitId, unit: &Unit) -> Option<Intent> {
    let enemies = |reach| world.near(unit.position(), reach);
    unit.skills()
        .iter()
        .find_map(|slot| aim(world, (id, unit), slot.skill, None, enemies))
        .map(|press| press.intent)
}

/// A press, and where the unit stands that it is meant for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pub intent: Intent,
    pub toward: Option<Point>,
}

/// A press of `skill` that would reach someone: the `preferred` unit if it can. Of its enemies it weighs only those that
/// `enemies` gives for a reach.
pub(crate) fn aim<'a, I: Iterator<Item = (UnitId, &'a UnitView)>>(
    world: &'a impl Surroundings,
    (id, unit): (UnitId, &Unit),
    skill: SkillId,
    preferred: Option<UnitId>,
    enemies: impl FnOnce(Length) -> I,
) -> Option<Press> {
    let (stage, now, from) = (world.stage(), (id, world.tick()), unit.position());
    let rules = stage.rules();
    let step = unit.can_cast(stage, now, skill).ok().filter(|_| !unit.has_buffered())?;
    let rank = unit.skill(skill).filter(|_| !unit.is_switched_on(rules, skill))?.rank;
    let purpose = Purpose::of(rules, step, rank);
    let is_hurt = |view: &UnitView| view.vital().now < view.vital().max;
    if purpose.mends && purpose.filter.is_none() {
        return is_hurt(&unit.view)
            .then_some(Press { intent: Intent::Cast(skill, Aim::Ahead), toward: None });
    }
    let (any_enemy, marked) = (Filter::default(), unit.marked(stage, now, skill));
    let mut best = None;
    let mut weigh = |(other, view): (UnitId, &'a UnitView)| {
        let (girth, apart) = (rules.body(view.kind).radius, view.motion.position.distance_squared(from));
        let vital = if purpose.mends {
            u64::from(view.vital().now) * 1000 / u64::from(view.vital().max.max(1))
        } else {
            0
        };
        let order = (Some(other) != preferred, vital, apart, other);
        if apart <= (purpose.reach + girth).squared()
            && apart >= (purpose.hole - girth).max(Length(0)).squared()
            && best.is_none_or(|(least, _)| order < least)
            && marked.is_none_or(|marked| marked == other)
            && !(purpose.is_for_enemies() && unit.view.side.is_with(view.side, rules))
            && (!purpose.mends || is_hurt(view))
            && world.could_pick(id, purpose.filter.unwrap_or(&any_enemy), other)
        {
            best = Some((order, view));
        }
    };
    let reach = purpose.reach + rules.radius_max();
    match purpose.is_for_enemies() {
        true => enemies(reach).for_each(&mut weigh),
        false => world.near(from, reach).for_each(&mut weigh),
    }
    let ((.., target), view) = best?;
    let at = view.motion.position;
    let aim = match purpose.flight.filter(|_| step.aim != AimKind::Unit && view.motion.is_moving()) {
        Some(flight) => {
            let wind_up = rules.tick_rate.ticks_in(step.wind_up.at_rank(rank).unwrap_or_default()).0 as i32;
            let ahead =
                |of: Point| at + travel(&view.motion, wind_up.saturating_add(from.distance(of).0 / flight.0));
            // Where it will be decides how long the flight is, so once more from the first guess.
            Aim::At(ahead(ahead(at)))
        }
        None => Aim::Unit(target, at),
    };
    Some(Press { intent: Intent::Cast(skill, aim), toward: (step.aim == AimKind::Caster).then_some(at) })
}
