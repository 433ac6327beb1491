//! A game's own tests.

use super::Checker;
use super::effects::{Home, Setting};
use crate::reader::At;
use crate::scenario::*;
use crate::{ZoneDef, spelling};
use madang_nav::Grid;
use madang_rules::GameDef;

/// `zone` is `None` on open ground. `grid` is `None` if the zone that it names is unknown.
pub(crate) fn test(
    checker: &mut Checker<'_>,
    test: &TestDef,
    zone: Option<&ZoneDef>,
    grid: Option<&Grid>,
    at: At<'_>,
) {
    let steps = at.field("steps");
    if !test.steps.iter().any(TestStep::is_check) {
        let remedy = "add a step with `expect`, `count`, `stands`, `sees`, `thinks`, `living` or `door`";
        checker.refuse(&[steps], "this test checks nothing, so it cannot fail", remedy);
    }
    for (wall, at) in test.walls.iter().zip(at.field("walls").items()) {
        checker.position(&wall.from, None, at.field("from"));
        checker.position(&wall.to, None, at.field("to"));
    }
    for (step, at) in test.steps.iter().zip(steps.items()) {
        for (name, unit) in step.units() {
            checker.require_mark(unit, at.field(name));
        }
        match step {
            TestStep::Cast(cast) => checker.pointer(&cast.pointer, grid, at),
            TestStep::Aim(aim) if aim.pointer == Pointer::default() => {
                checker.refuse(
                    &[at.field("aim"), at.field("on")],
                    "this aims at nothing",
                    "add `on`, `at` or `toward`",
                );
            }
            TestStep::Aim(aim) => checker.pointer(&aim.pointer, grid, at),
            TestStep::Do(step) => {
                checker.needed_block(step.r#do, Setting::new(Home::Elsewhere), at.field("do"))
            }
            TestStep::Tally(step) if step.is.or(step.at_least).or(step.at_most).is_none() => {
                checker.refuse(&[at], "this checks nothing", "add `is`, `at_least` or `at_most`")
            }
            TestStep::Go(step) => checker.position(&step.to, grid, at.field("to")),
            TestStep::Send(step) => checker.position(&step.to, grid, at.field("to")),
            TestStep::Thinks(step) if step.doing.is_none() && step.about.is_none() && step.goal.is_none() => {
                checker.refuse(&[at], "this checks nothing", "add `doing`, `about` or `goal`")
            }
            TestStep::Thinks(step) => {
                step.goal.iter().for_each(|goal| checker.position(goal, None, at.field("goal")))
            }
            TestStep::Stands(stands) => checker.position(&stands.at, grid, at.field("at")),
            TestStep::DoorIs(step) if grid.is_some() => {
                let doors = zone.iter().flat_map(|zone| &zone.landmarks.door_names).map(String::as_str);
                if !doors.clone().any(|door| door == step.door) {
                    let other = || "name a door of the map of the test's `zone`".to_owned();
                    let remedy =
                        spelling::nearest(&step.door, doors).map_or_else(other, spelling::did_you_mean);
                    checker.refuse(
                        &[at.field("door")],
                        format!("there is no door called `{}`", step.door),
                        remedy,
                    );
                }
            }
            _ => {}
        }
    }
}

pub(crate) fn placed(
    checker: &mut Checker<'_>,
    game: &GameDef,
    placed: &PlacedDef,
    grid: Option<&Grid>,
    at: At<'_>,
) {
    super::unit(checker, game, &placed.unit, at);
    checker.position(&placed.at, grid, at.field("at"));
    let point = placed.at.point();
    if placed.at.0.len() == 2
        && grid.is_some_and(|grid| grid.contains(point) && !grid.fits(point, placed.unit.body()))
    {
        checker.refuse(
            &[at.field("at"), at.field("radius")],
            "the unit does not fit here",
            "move it clear of walls and edges",
        );
    }
}

impl Checker<'_> {
    fn pointer(&mut self, pointer: &Pointer, grid: Option<&Grid>, at: At<'_>) {
        let given: Vec<_> =
            ["on", "at", "toward"].into_iter().map(|name| at.field(name)).filter(|at| at.is_given).collect();
        if let [first, second, ..] = given[..] {
            self.refuse(
                &[second, first],
                "this points at two things",
                "give only one of `on`, `at` and `toward`",
            );
        }
        pointer.at.iter().for_each(|position| self.position(position, grid, at.field("at")));
    }

    fn position(&mut self, position: &Position, grid: Option<&Grid>, at: At<'_>) {
        if position.0.len() != 2 {
            self.refuse(&[at], "a place is two numbers", "write `[x, z]`, in metres");
        } else if let Some(grid) = grid.filter(|grid| !grid.contains(position.point())) {
            let remedy = format!("the ground is {} m by {} m", grid.width(), grid.height());
            self.refuse(&[at], "this place is off the map", remedy);
        }
    }
}
