//! The parts of a behaviour's tree.

use crate::reflect::{Field, Place, choice, variants};
use crate::urge::Urge;
use crate::*;
use serde::{Deserialize, Serialize};

record! {
    /// One part of a tree. Each time that the unit thinks, a task succeeds, fails or goes on. It has the fields of one
    /// kind of work, and any of these.
    pub struct Task {
        /// What it does.
        work: Work where flat,
        /// What logs and tests call it, if not by its work.
        name: Option<String>,
        /// It fails unless this holds, at its start and all along.
        r#if: Option<Formula<Condition>>,
        /// It fails unless this holds at its start.
        when: Option<Formula<Condition>>,
        /// It succeeds as soon as this holds.
        until: Option<Formula<Condition>>,
        /// It succeeds after this long.
        r#for: Option<Formula<Span>>,
        /// After it has run, it fails for this long.
        cooldown: Formula<Span>,
        /// After it has run, it fails until the unit resets or respawns.
        once: bool,
        /// What it is worth, in the list of a `best`.
        score: Option<Formula<Number>>,
        /// The share of its speed at which the unit walks, in this task and those within it. It goes in sixteenths, and is
        /// at least one.
        pace: Option<Formula<Share>>,
    }
}

variants! {
    /// What a task does. Each is known by its first field.
    pub enum Work {
        First, Steps, Best, Together, Phases, Use,
        Go, Chase, KeepAway, Flee, Hide, Patrol, Explore, Prowl, Formation, Steer, Face, Wait,
        Attack, Cast, Call, Reset,
        Check, Set, Mark, Find,
    }
    default Wait
}

record! {
    /// Does the first of its tasks that does not fail. It tries them from the top each time, so an earlier one breaks
    /// a later one off.
    pub struct First {
        /// The tasks.
        first: Tasks where required,
    }

    /// Does its tasks one after another, and fails as soon as one does.
    pub struct Steps {
        /// The tasks.
        steps: Tasks where required,
        /// How many times over.
        times: Formula<Several> = Formula::whole(1),
    }

    /// Does the task with the highest `score` that does not fail. One that scores 0 or less is not tried.
    pub struct Best {
        /// The tasks.
        best: Tasks where required,
        /// Added to the score of the task that is under way, so that the unit does not dither.
        margin: Formula<Number>,
        /// It stays with its choice until that ends. With `random` in the scores, that is a lottery.
        commit: bool,
    }

    /// Does all of its tasks at once, for as long as the first goes on, and ends as that does. The others start over
    /// whenever they end. If several would move the unit or cast, the earliest does.
    pub struct Together {
        /// The tasks.
        together: Tasks where required,
    }

    /// Does the first of its tasks until the second's `when` holds, and so on. It never goes back until the unit resets
    /// or respawns.
    pub struct Phases {
        /// The tasks.
        phases: Tasks where required,
    }

    /// Goes through the `tree` of another behaviour, with the unit's own senses.
    pub struct Use {
        /// The behaviour.
        r#use: BehaviourId where required,
    }

    /// Walks the shortest way to a place. If there is none, it fails once it is as near as it can get.
    pub struct Go {
        /// Where to. It is worked out anew all along, unless it reads `random`.
        go: Formula<Location> where required,
        /// It succeeds this near.
        within: Formula<Distance> = Fixed::ratio(1, 4).into(),
    }

    /// Gets within reach of a party, and stays there. It goes to where an enemy last was, and fails if there is no such
    /// party.
    pub struct Chase {
        /// Whom: usually `"target"`.
        chase: Who where required,
        /// How near, from centre to centre. If absent, so near that all of its skills for enemies reach.
        within: Option<Formula<Distance>>,
        /// It takes a place of its own in a ring with all others who chase that unit.
        surround: bool = true,
    }

    /// Backs off from a party that is too near, and closes in on one that is too far or out of sight.
    pub struct KeepAway {
        /// The least distance.
        keep_away: Formula<Distance> where required,
        /// From whom.
        from: Who = Who::Target,
        /// The greatest distance. If absent, 3 m more.
        up_to: Option<Formula<Distance>>,
    }

    /// Runs from a party. It fails if it is cornered.
    pub struct Flee {
        /// From whom.
        flee: Who where required,
        /// It succeeds this far away.
        distance: Formula<Distance> = Formula::whole(15),
    }

    /// Goes to the nearest place that a party cannot see, and stays there. It fails if there is none.
    pub struct Hide {
        /// From whom.
        hide: Who where required,
        /// How far it looks for cover.
        radius: Formula<Distance> = Formula::whole(12),
    }

    /// Walks round and round a closed route, or back and forth along an open one, from its nearest point. The unit's
    /// `home` goes along. It fails if there is no route.
    pub struct Patrol {
        /// Write `true`.
        patrol: bool where required,
        /// A route of the map. If absent, that of the unit's spawn or spawner.
        route: Option<String>,
    }

    /// Walks to a place where it has not lately been, and succeeds there.
    pub struct Explore {
        /// How far from its `home`.
        explore: Formula<Extent> where required,
    }

    /// Walks from cell to cell, north, west, south or east. At each it takes the first of those that leads nearest to a
    /// place, as the crow flies. It turns back only as it starts, and at a dead end.
    pub struct Prowl {
        /// The place. It may lie in a wall or off the map.
        prowl: Formula<Location> where required,
    }

    /// Keeps its place in its squad's formation, and its `home` goes along. It fails for the leader, and for a unit in
    /// no squad.
    pub struct Formation {
        /// Write `true`.
        formation: bool where required,
    }

    /// Moves by several urges at once, with no path.
    pub struct Steer {
        /// The urges.
        steer: Vec<Urge> where required,
        /// How they are put together.
        blend: Blend,
        /// How soon it gets from a standstill to full speed. If absent, at once.
        speed_up: Option<Constant<Span>>,
        /// How fast it turns. If absent, at once.
        turn: Option<Constant<TurnRate>>,
        /// How soon it gets to turning that fast. If absent, at once.
        turn_up: Option<Constant<Span>>,
    }

    /// Stands, turns to a place, and succeeds.
    pub struct Face {
        /// The place.
        face: Formula<Location> where required,
    }

    /// Stands, and then succeeds.
    pub struct Wait {
        /// How long.
        wait: Formula<Span> where required,
    }

    /// Casts the first of its skills that would reach someone whom it is for: its target if it can, and otherwise the
    /// nearest. It heals the worst hurt, and aims ahead of one who moves. It goes on while the unit casts, and otherwise fails.
    pub struct Attack {
        /// Write `true`.
        attack: bool where required,
        /// Only these, in this order. If empty, all of its skills but those that a `cast` task of its behaviour names.
        skills: Vec<SkillId>,
    }

    /// Casts one skill, whether or not it would reach anyone, and succeeds when the cast is over. It waits for the end of
    /// another cast, and otherwise fails if the skill cannot be pressed, or is interrupted in its wind-up.
    pub struct Cast {
        /// The skill.
        cast: SkillId where required,
        /// Whom it is aimed at, if it is aimed.
        on: Who = Who::Target,
        /// The place that it is aimed at instead.
        at: Option<Formula<Location>>,
    }

    /// Tells the allies around it of its target, and succeeds. It fails if it has none.
    pub struct Call {
        /// How far the call carries, also through walls.
        call: Formula<Distance> where required,
    }

    /// Forgets its enemies, phases and variables, and walks `home` with no eye for anyone. It succeeds there, or as near
    /// as it can get.
    pub struct Reset {
        /// Write `true`.
        reset: bool where required,
    }

    /// Succeeds or fails at once.
    pub struct Check {
        /// Whether it succeeds.
        check: Formula<Condition> where required,
    }

    /// Sets one of the unit's variables, which last until it resets or respawns, and succeeds.
    pub struct Set {
        /// The variable.
        set: Declared<Variable> where required,
        /// Its value.
        to: Formula<Number> where required,
    }

    /// Remembers a place as a party, and succeeds.
    pub struct Mark {
        /// Its name.
        mark: Declared<Variable> where required,
        /// The place.
        at: Formula<Location> where required,
    }

    /// Remembers the nearest unit of some sort as a party. If there is none, it forgets that party and fails.
    pub struct Find {
        /// Its name.
        find: Declared<Variable> where required,
        /// Which units count.
        among: Filter,
        /// How far it looks.
        radius: Formula<Distance> = Formula::whole(15),
        /// Takes the unit for which this is lowest instead. Each is the `target` in turn.
        lowest: Option<Formula<Number>>,
    }
}

choice! {
    /// How urges are put together. One that has nothing to say, such as `separate` with no one near, is left out.
    pub enum Blend {
        /// Their mean, by `weight`.
        Weight = "weight",
        /// The first alone.
        Priority = "priority",
    }
}

/// A task, by its place in [`Definitions::tasks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskId(pub u32);

/// A list of tasks: a run of [`Definitions::tasks`], as a [`Block`] is of effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tasks(pub Block);

impl Tasks {
    /// Its tasks, in order.
    pub fn ids(self) -> impl ExactSizeIterator<Item = TaskId> + Clone {
        (self.0.start..self.0.end).map(TaskId)
    }
}

impl Field for Tasks {
    fn place(&mut self) -> Place<'_> {
        Place::Tasks(&mut self.0)
    }
}

impl Work {
    /// The tasks that it holds itself.
    pub fn children(&self) -> Tasks {
        match self {
            Self::First(work) => work.first,
            Self::Steps(work) => work.steps,
            Self::Best(work) => work.best,
            Self::Together(work) => work.together,
            Self::Phases(work) => work.phases,
            _ => Tasks::default(),
        }
    }
}

impl Rules {
    /// What logs and tests call a task: its `name`, or the behaviour that it uses, or the word for its work.
    pub fn title<'a>(&'a self, task: &'a Task) -> &'a str {
        match (&task.name, &task.work) {
            (Some(name), _) => name,
            (None, Work::Use(work)) => self.names.of(work.r#use),
            (None, work) => work.word(),
        }
    }
}
