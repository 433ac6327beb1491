//! The files in a game's `tests/`. Each top-level table is one [`TestDef`], named by its key.
//!
//! The documentation of these types is the manual's reference, so it speaks to designers.

use madang_nav::{Cell, Grid};
use madang_rules::reflect::{Field, Pairs, Place};
use madang_rules::{Block, Condition, Constant, Count, Distance, Formula, Heading, Number, Point};
use madang_rules::{
    Multitude, SkillId, Span, SpawnerId, Turn, UnitDef, UnitKind, Variable, choice, record, variants,
};
use serde::{Deserialize, Serialize};

/// The side of the open, flat ground of a test that names no zone, in metres.
pub const OPEN_GROUND: u32 = 100;

record! {
    /// One test: it places units, and then takes its steps in order, after they have stood for 2 s in which none
    /// acts by itself. Steps go by game time, so a test means the same at any lag. A check sees what the steps before it
    /// did, and a step that acts after a check does so one tick later.
    pub struct TestDef {
        /// The zone whose map it runs on. If absent, open and flat ground of 100 m by 100 m.
        zone: Option<String>,
        /// Walls that it adds to the ground.
        walls: Vec<Wall>,
        /// The spawners that work in it, from its first step. No others do.
        spawners: Vec<SpawnerId>,
        /// The time that a message takes from a player to the server and back.
        lag: Constant<Span>,
        /// The units, each under the name by which steps, effects and formulas know it.
        units: Pairs<Variable, PlacedDef>,
        /// What happens, and what must then be so. At least one step must check something.
        steps: Vec<TestStep> where required,
    }

    /// A unit of a test. It is a new kind of unit, so it can have `extends`, `values` and any field of a
    /// [unit](UnitDef) beside these. It is a player's, with a client of its own, if any step presses, walks, goes,
    /// stops or `sees` by it. Monsters stay awake around it either way.
    pub struct PlacedDef {
        /// Where it stands.
        at: Position where required,
        /// Which way it looks, clockwise from east as seen from above.
        facing: Constant<Turn>,
        /// All of the test's units that name the same spawner are one squad, as that has it. The first leads.
        squad: Option<SpawnerId>,
        /// What it is.
        unit: UnitDef where flat,
    }

    /// A rectangle of wall: all cells whose middles are in it.
    pub struct Wall {
        /// One corner.
        from: Position where required,
        /// The opposite corner.
        to: Position where required,
    }

    /// What a player points at. Give at most one of these.
    pub struct Pointer {
        /// A unit.
        on: Option<Variable>,
        /// A place.
        at: Option<Position>,
        /// A direction, clockwise from east as seen from above.
        toward: Option<Constant<Turn>>,
    }

    /// Presses a skill's key. The fields of a [pointer](Pointer) stand beside these.
    pub struct Cast {
        /// The skill.
        cast: SkillId where required,
        /// Who presses it.
        by: Variable where required,
        /// What it is aimed at.
        pointer: Pointer where flat,
    }

    /// Lets go of a skill's key.
    pub struct Release {
        /// The skill.
        release: SkillId where required,
        /// Who lets go.
        by: Variable where required,
    }

    /// Points elsewhere, as during a hold or a channel. The fields of a [pointer](Pointer) stand beside this.
    pub struct Aim {
        /// Who aims.
        aim: Variable where required,
        /// What it now aims at.
        pointer: Pointer where flat,
    }

    /// Cancels what a unit is casting.
    pub struct Cancel {
        /// The unit.
        cancel: Variable where required,
    }

    /// Sets a unit walking, until a `stop`.
    pub struct Walk {
        /// The unit.
        walk: Variable where required,
        /// Which way, clockwise from east as seen from above.
        toward: Constant<Turn> where required,
    }

    /// Clicks to move: the unit's client finds the way.
    pub struct Go {
        /// The unit.
        go: Variable where required,
        /// Where to.
        to: Position where required,
    }

    /// Has the server send units that no player holds to a place. Their behaviours wait until they are there.
    pub struct Send {
        /// The units.
        send: Vec<Variable> where required,
        /// Where to.
        to: Position where required,
    }

    /// Ends a unit's walking.
    pub struct Stop {
        /// The unit.
        stop: Variable where required,
    }

    /// Lets time pass.
    pub struct Wait {
        /// How long.
        wait: Constant<Span> where required,
    }

    /// Runs effects on the server, with no skill. A unit that they `mark`, such as a summon, has that name in later steps.
    pub struct Do {
        /// The effects.
        r#do: Block where required,
        /// Their caster.
        by: Variable where required,
        /// Their target. If absent, the caster.
        on: Option<Variable>,
    }

    /// Logs a unit's player out and in again.
    pub struct Relog {
        /// The unit.
        relog: Variable where required,
        /// How long the player stays away.
        away: Constant<Span>,
    }

    /// Checks that something holds.
    pub struct Expect {
        /// A formula, in which the test's units are parties: `"ann.alive"`.
        expect: Formula<Condition> where required,
    }

    /// Checks how often something has happened since the test began.
    pub struct Tally {
        /// What to count.
        count: Counted where required,
        /// How many there must have been.
        is: Option<Constant<Count>>,
        /// The fewest.
        at_least: Option<Constant<Count>>,
        /// The most.
        at_most: Option<Constant<Count>>,
        /// Only those that this unit caused.
        by: Option<Variable>,
        /// Only those that befell this unit.
        on: Option<Variable>,
    }

    /// Checks where a unit is.
    pub struct Stands {
        /// The unit.
        stands: Variable where required,
        /// Where it must be.
        at: Position where required,
        /// How far off it may be.
        within: Constant<Distance> = Constant::thousandths(100),
    }

    /// Checks whether one unit's player is told of another unit.
    pub struct Sees {
        /// The unit that is seen.
        sees: Variable where required,
        /// Whose player looks.
        by: Variable where required,
        /// Write `false` to check that it is hidden.
        is: bool = true,
    }

    /// Checks what a unit that acts by itself had in mind when it last thought. Give at least one of the other fields.
    pub struct Thinks {
        /// The unit.
        thinks: Variable where required,
        /// A task that is under way, by its `name` or its work, or a behaviour that it uses.
        doing: Option<String>,
        /// Its target.
        about: Option<Variable>,
        /// The place that it is heading or prowling for.
        goal: Option<Position>,
        /// How far off that may be.
        within: Constant<Distance> = Constant::thousandths(100),
    }

    /// Checks how many units of a kind are alive.
    pub struct Living {
        /// Their definition, or one that it extends.
        living: UnitKind where required,
        /// How many there must be.
        is: Constant<Multitude> where required,
    }

    /// Checks a door of the zone's map.
    pub struct DoorIs {
        /// Its name in the map.
        door: String where required,
        /// Whether it must be open.
        open: bool where required,
    }
}

variants! {
    /// One step of a test. Each is known by its first field.
    pub enum TestStep {
        Cast, Release, Aim, Cancel, Walk, Go, Send, Stop, Wait, Do, Relog,
        Expect, Tally, Stands, Sees, Thinks, Living, DoorIs,
    }
    default Wait
}

choice! {
    /// What a test can count.
    pub enum Counted {
        /// Presses of a skill that were accepted.
        Casts = "casts",
        /// Times that damage was dealt.
        Hits = "hits",
        /// Times that a unit was healed.
        Heals = "heals",
        /// Deaths.
        Deaths = "deaths",
        /// Missiles that were launched.
        Missiles = "missiles",
        /// Areas that were made.
        Areas = "areas",
        /// Times that the server overruled the motion, cast or cooldowns that a player's client had predicted. A hit
        /// that changes its own caster's cooldown is one.
        Corrections = "corrections",
    }
}

/// A place on the ground, written `[x, z]` in metres.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(pub Vec<Constant<Number>>);

impl Position {
    /// The place.
    pub fn point(&self) -> Point {
        let [x, z] = [0, 1].map(|axis| self.0.get(axis).map(|metres| metres.0.into()).unwrap_or_default());
        Point { x, z }
    }
}

impl Field for Position {
    fn place(&mut self) -> Place<'_> {
        self.0.place()
    }
}

/// The direction that a `facing` or a `toward` stands for.
pub fn heading(angle: Constant<Turn>) -> Heading {
    Heading::EAST.turned(angle.0.degrees_as_parts())
}

impl TestDef {
    /// `ground` with the test's own walls.
    pub fn walled(&self, ground: &Grid) -> Grid {
        let mut grid = ground.clone();
        for Wall { from, to } in &self.walls {
            let span = |axis: usize, side: u32| {
                let [a, b] = [from, to].map(|corner| {
                    corner.0.get(axis).map_or(0, |at| at.0.round().clamp(0, side.into()) as i32)
                });
                a.min(b)..a.max(b)
            };
            for z in span(1, ground.height()) {
                span(0, ground.width()).for_each(|x| grid.block(Cell { x, z }));
            }
        }
        grid
    }
}

impl TestStep {
    /// Whether it can fail the test.
    pub fn is_check(&self) -> bool {
        matches!(
            self,
            Self::Expect(_)
                | Self::Tally(_)
                | Self::Stands(_)
                | Self::Sees(_)
                | Self::DoorIs(_)
                | Self::Thinks(_)
                | Self::Living(_)
        )
    }

    /// The units that its own fields name, each with its field.
    pub fn units(&self) -> impl Iterator<Item = (&'static str, Variable)> {
        let nothing = ("", None);
        let named = match self {
            Self::Cast(step) => [("by", Some(step.by)), ("on", step.pointer.on)],
            Self::Release(step) => [("by", Some(step.by)), nothing],
            Self::Aim(step) => [("aim", Some(step.aim)), ("on", step.pointer.on)],
            Self::Cancel(step) => [("cancel", Some(step.cancel)), nothing],
            Self::Walk(step) => [("walk", Some(step.walk)), nothing],
            Self::Go(step) => [("go", Some(step.go)), nothing],
            Self::Thinks(step) => [("thinks", Some(step.thinks)), ("about", step.about)],
            Self::Stop(step) => [("stop", Some(step.stop)), nothing],
            Self::Do(step) => [("by", Some(step.by)), ("on", step.on)],
            Self::Relog(step) => [("relog", Some(step.relog)), nothing],
            Self::Tally(step) => [("by", step.by), ("on", step.on)],
            Self::Stands(step) => [("stands", Some(step.stands)), nothing],
            Self::Sees(step) => [("sees", Some(step.sees)), ("by", Some(step.by))],
            Self::Send(_) | Self::Wait(_) | Self::Expect(_) | Self::Living(_) | Self::DoorIs(_) => {
                [nothing; 2]
            }
        };
        let sent = if let Self::Send(step) = self { step.send.as_slice() } else { &[] };
        let named = named.into_iter().filter_map(|(field, unit)| Some((field, unit?)));
        named.chain(sent.iter().map(|&unit| ("send", unit)))
    }
}
