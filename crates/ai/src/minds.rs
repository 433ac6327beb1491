//! The units of a world that act by themselves.

use crate::choose;
use madang_rules::{Heading, Length, Point, UnitId};
use madang_sim::{Aim, Intent, Order, Unit, World};
use std::collections::BTreeMap;

/// A unit thinks on one tick in this many. Its presses are buffered, so it loses little by that.
const THINK_EVERY: u64 = 4;
/// A change of course costs bytes for every viewer, so one under this many 256ths of a turn is not made.
const STEERING_MIN: u8 = 4;

/// Gives orders to each unit that has a `behaviour` or a route, and no player.
#[derive(Debug, Default)]
pub struct Minds {
    /// For each of them, the leg of its route that it is on, once it has found one.
    legs: BTreeMap<UnitId, Option<usize>>,
}

impl Minds {
    /// For the units that `world` has. Later ones are found as they come.
    pub fn new(world: &World) -> Self {
        let mut minds = Self::default();
        world.units().for_each(|(id, _)| minds.notice(world, id));
        minds
    }

    fn notice(&mut self, world: &World, id: UnitId) {
        let Some(unit) = world.unit(id).filter(|unit| !unit.is_held()) else { return };
        let behaviour = &world.stage().rules().units[unit.view.kind].behaviour;
        if behaviour.casts
            || behaviour.follow.is_some()
            || world.spawn_of(id).is_some_and(|spawn| spawn.route.is_some())
        {
            self.legs.entry(id).or_default();
        }
    }

    /// Adds orders for the coming tick. Call it once after each step.
    pub fn think(&mut self, world: &World, orders: &mut Vec<Order>) {
        world.outcome().touched.iter().for_each(|&id| self.notice(world, id));
        self.legs.retain(|&id, legs| {
            if !(world.tick().0 + u64::from(id.index)).is_multiple_of(THINK_EVERY) {
                return true;
            }
            let Some(unit) = world.unit(id).filter(|unit| !unit.is_held()) else { return false };
            if unit.is_alive() {
                let (course, press) = (steer(world, id, unit, legs), cast(world, id, unit));
                // A skill that is aimed at its own caster goes the way that it faces, so one that stands turns first.
                let turn = match press {
                    Some(Intent::Cast(_, Aim::Unit(_, at)))
                        if course.is_none() && !unit.view.motion.walking =>
                    {
                        Heading::between(unit.position(), at)
                    }
                    _ => None,
                };
                let intents = course
                    .into_iter()
                    .chain(turn.into_iter().flat_map(|way| [Intent::Walk(way), Intent::Stop]))
                    .chain(press);
                orders.extend(intents.map(|intent| Order::new(id, intent)));
            } else {
                *legs = None;
            }
            true
        });
    }
}

fn cast(world: &World, id: UnitId, unit: &Unit) -> Option<Intent> {
    let near = |reach| world.near(unit.position(), reach).map(|(id, unit)| (id, &unit.view));
    let casts = world.stage().rules().units[unit.view.kind].behaviour.casts;
    casts.then(|| {
        choose(world.stage(), (id, world.tick()), unit, near, |filter, other, _| {
            world.could_pick(id, filter, other)
        })
    })?
}

fn steer(world: &World, id: UnitId, unit: &Unit, legs: &mut Option<usize>) -> Option<Intent> {
    let (motion, behaviour) = (unit.view.motion, &world.stage().rules().units[unit.view.kind].behaviour);
    let goal = match unit.owner().and_then(|owner| world.unit(owner)).zip(behaviour.follow) {
        Some((owner, leash)) => {
            // Once it has set off it comes well within the leash, or it would start and stop all the time.
            let leash = Length(Length::from(leash.0).0 / if motion.walking { 2 } else { 1 });
            Some(owner.position()).filter(|goal| goal.distance(motion.position) > leash)
        }
        None => Some(waypoint(world, id, unit, legs)?),
    };
    match goal.and_then(|goal| Heading::between(motion.position, goal)) {
        Some(heading) if motion.walking && motion.heading.turn_to(heading).unsigned_abs() < STEERING_MIN => {
            None
        }
        Some(heading) => Some(Intent::Walk(heading)),
        None => motion.walking.then_some(Intent::Stop),
    }
}

/// Round and round a closed route, and back and forth along an open one, from the nearest leg.
fn waypoint(world: &World, id: UnitId, unit: &Unit, legs: &mut Option<usize>) -> Option<Point> {
    let name = world.spawn_of(id)?.route.as_ref()?;
    let route = world.stage().landmarks().routes.iter().find(|route| route.name == *name)?;
    let point = |leg: usize| {
        let last = route.points.len() - 1;
        route.points
            [if route.closed { leg % route.points.len() } else { last - last.abs_diff(leg % (2 * last)) }]
    };
    let near_enough = Length(unit.view.motion.speed.0 * THINK_EVERY as i32).max(Length(Length::METRE.0 / 2));
    let at = unit.position();
    let detour = |&leg: &usize| {
        at.distance(point(leg - 1)) + at.distance(point(leg)) - point(leg - 1).distance(point(leg))
    };
    let leg = legs.or_else(|| (1..route.points.len() + usize::from(route.closed)).min_by_key(detour))?;
    Some(point(*legs.insert(leg + usize::from(point(leg).distance(at) <= near_enough))))
}
