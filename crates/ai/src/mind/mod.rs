//! One unit's mind: what it keeps from one thought to the next, and the order of a thought.

mod chase;
mod course;
mod deeds;
mod distance;
mod foes;
mod musing;
mod nearest;
mod reading;
mod rounds;
mod senses;
mod target;
mod tree;
mod urges;
mod walks;

pub(crate) use foes::Shock;
pub use musing::Musing;
pub(crate) use rounds::route_named;
pub(crate) use walks::Errand;

use crate::choice::Press;
use crate::commons::Search;
use crate::purpose::Reach;
use crate::squads::{Squad, SquadId};
use crate::{Commons, Journey, Surroundings};
use course::Course;
use foes::Foes;
use madang_nav::Cell;
use madang_nav::path::Path;
use madang_rules::task::TaskId;
use madang_rules::*;
use madang_sim::{Intent, Pace, Stage, Unit};
use smallvec::SmallVec;
use tree::{Frame, Status};

/// What a unit that acts by itself has in mind.
#[derive(Debug)]
pub struct Mind {
    behaviour: Option<BehaviourId>,
    /// Its squad, and its rank among the living there.
    pub(crate) squad: Option<(SquadId, usize)>,
    /// The map's route that it was put on.
    pub(crate) route: Option<usize>,
    /// `None` from its death until it next thinks alive.
    home: Option<Point>,
    random: fastrand::Rng,
    fight: Fight,
    agenda: Agenda,
    legs: Legs,
}

/// What a reset forgets.
#[derive(Debug, Default)]
struct Fight {
    foes: Foes,
    target: Option<UnitId>,
    /// It is the target for as long as it tops the threat table.
    taunter: Option<UnitId>,
    stranded: Ticks,
    /// When it last looked for strangers.
    looked: Tick,
    /// Worked out when it is first needed.
    reach: Option<Reach>,
    /// How far each list of phases has got.
    phases: Vec<(TaskId, usize)>,
    values: Vec<(Variable, Value)>,
}

/// Where it is in its tree.
#[derive(Debug, Default)]
struct Agenda {
    /// The tasks that go on.
    frames: SmallVec<[Frame; 4]>,
    /// Those that did not fail in the latest thought, each before those within it.
    doing: SmallVec<[TaskId; 6]>,
    /// When each task that has run may run again.
    rests: Vec<(TaskId, Tick)>,
    was_done: bool,
    is_resetting: bool,
}

/// Where it is going.
#[derive(Debug, Default)]
struct Legs {
    errand: Option<Errand>,
    goal: Option<Point>,
    journey: Journey,
    /// How often the doors had changed when it last looked at its way.
    door_changes: u32,
    /// Where it waits at a door, and how often the doors had changed then.
    barred: Option<(Point, u32)>,
    /// It walks its open route toward the start.
    heads_back: bool,
    /// Where it has lately explored, the latest last.
    visited: Vec<Point>,
    momentum: urges::Momentum,
}

#[derive(Clone, Copy, Debug)]
enum Value {
    Number(Fixed),
    Unit(UnitId),
    Place(Point),
}

/// The means of one thought.
struct Thinking<'a, S> {
    world: &'a S,
    stage: &'a Stage,
    rules: &'a Rules,
    now: Tick,
    id: UnitId,
    unit: &'a Unit,
    at: Point,
    body: Body,
    /// `None` for a unit that only runs errands.
    def: Option<&'a BehaviourDef>,
    mind: &'a mut Mind,
    commons: &'a mut Commons,
    /// The tasks that went on after the thought before, and have yet to be resumed.
    paused: SmallVec<[Frame; 4]>,
    scope: reading::Scope,
    /// What the tasks have asked for.
    course: Option<(Course, Pace)>,
    press: Option<Press>,
    /// `None` unless it is to explain itself.
    reasons: Option<Vec<String>>,
}

impl Mind {
    /// From one thought to the next: about a fifth of a second.
    pub(crate) fn period(rules: &Rules) -> Ticks {
        Ticks(u32::from(rules.tick_rate.0) / 5)
    }

    pub(crate) fn new(behaviour: Option<BehaviourId>, unit: &Unit, seed: u64) -> Self {
        let (home, random) = (Some(unit.position()), fastrand::Rng::with_seed(seed));
        let (fight, agenda, legs) = Default::default();
        Self { behaviour, squad: None, route: None, home, random, fight, agenda, legs }
    }

    /// The enemy that it is after.
    pub fn target(&self) -> Option<UnitId> {
        self.fight.target
    }

    /// The place that it is heading or prowling for.
    pub fn goal(&self) -> Option<Point> {
        self.legs.goal
    }

    /// The tasks that did not fail in its latest thought, each before those within it.
    pub fn doing(&self) -> &[TaskId] {
        &self.agenda.doing
    }

    /// Whether it has been [sent](crate::Minds::send) somewhere, and is not there yet.
    pub fn is_on_errand(&self) -> bool {
        self.legs.errand.is_some()
    }

    /// Whether it waits for its turn at the path budget.
    pub fn awaits_path(&self) -> bool {
        self.legs.journey.awaits_path()
    }

    /// Reads a little of all that a thought will. By a mind's turn that has left the cache, and a thought waits for one
    /// part after another; these reads overlap, also with those for other minds.
    #[inline]
    pub(crate) fn warm(&self, world: &impl Surroundings, unit: &Unit) {
        let own = (
            unit.position(),
            unit.view.status.alive,
            unit.stat(StatId::SPEED),
            unit.has_buffered(),
            unit.pace(),
        );
        let skill = unit.skills().first().map(|slot| slot.rank);
        let foe = self
            .fight
            .foes
            .known
            .first()
            .and_then(|foe| world.view(foe.id))
            .map(|view| (view.side, view.status.alive));
        let ground = world.stage().grid().is_open(Cell::containing(unit.position()));
        let parts = (
            self.fight.looked,
            self.agenda.frames.last().copied(),
            self.agenda.was_done,
            self.legs.goal,
            self.legs.door_changes,
        );
        std::hint::black_box((own, skill, foe, ground, parts));
    }

    /// Thinks once, and hands over the unit's intents. Returns the search that it needs, if any.
    pub(crate) fn think<S: Surroundings>(
        &mut self,
        world: &S,
        (id, unit): (UnitId, &Unit),
        commons: &mut Commons,
        intend: &mut impl FnMut(Intent),
    ) -> Option<Search> {
        let (stage, rules, at) = (world.stage(), world.stage().rules(), unit.position());
        if !unit.is_alive() {
            self.die();
            unit.view.motion.walking.then(|| intend(Intent::Stop));
            return None;
        }
        self.home.get_or_insert(at);
        let def = self.behaviour.and_then(|behaviour| rules.behaviours.get(behaviour));
        let before = commons.musings.is_some().then(|| self.gist(rules));
        let mut thinking = Thinking {
            world,
            stage,
            rules,
            now: world.tick(),
            id,
            unit,
            at,
            body: rules.body(unit.view.kind),
            def,
            paused: std::mem::take(&mut self.agenda.frames),
            scope: reading::Scope::new(world.tick()),
            course: None,
            press: None,
            reasons: before.as_ref().map(|_| Vec::new()),
            mind: self,
            commons,
        };
        def.inspect(|def| thinking.sense(def));
        (thinking.mind.legs.goal, thinking.mind.agenda.is_resetting) = (None, false);
        thinking.mind.agenda.doing.clear();
        let status = thinking.run_errand().or_else(|| Some(thinking.first(def?.tree)));
        before.inspect(|before| thinking.muse(before));

        // A task that is over at once, such as a call for help, should not make the unit break its stride.
        let is_done = status == Some(Status::Done);
        let keeps_course = !std::mem::replace(&mut thinking.mind.agenda.was_done, is_done) && is_done;
        thinking.act(keeps_course, intend)
    }

    /// The intent that sets the unit off along a path that it needed.
    pub(crate) fn take_path(&mut self, path: Path, unit: &Unit) -> Option<Intent> {
        self.legs
            .journey
            .take(path, unit.position())
            .map(|way| if way.is_empty() { Intent::Stop } else { Intent::Go(way) })
    }

    pub(crate) fn send(&mut self, errand: Errand) {
        self.legs.errand = Some(errand);
    }

    pub(crate) fn may_sleep(&self, rules: &Rules, unit: &Unit) -> bool {
        let is_busy = self.fight.target.is_some()
            || self.fight.foes.has_news()
            || self.agenda.is_resetting
            || self.legs.errand.is_some();
        !is_busy
            && unit.owner().is_none()
            && self.behaviour.is_none_or(|behaviour| rules.behaviours[behaviour].sleeps)
    }

    /// Whether it has nothing to think about, ever.
    pub(crate) fn is_blank(&self) -> bool {
        self.behaviour.is_none() && self.legs.errand.is_none()
    }

    pub(crate) fn doze(&mut self, unit: &Unit, mut intend: impl FnMut(Intent)) {
        self.break_off();
        unit.view.motion.walking.then(|| intend(Intent::Stop));
    }

    pub(crate) fn die(&mut self) {
        (self.home, self.fight, self.agenda, self.legs) = Default::default();
    }

    /// The rules have changed, and with them the ids of all tasks.
    pub(crate) fn start_over(&mut self, behaviour: Option<BehaviourId>) {
        self.break_off();
        self.fight.phases.clear();
        (self.behaviour, self.fight.reach, self.agenda) = (behaviour, None, Agenda::default());
    }

    fn break_off(&mut self) {
        self.agenda.frames.clear();
        self.agenda.doing.clear();
        self.legs.journey.abandon();
        self.legs.goal = None;
    }

    /// Leaves a fight behind.
    fn forget(&mut self) {
        self.fight = Fight::default();
        self.agenda.rests.retain(|&(_, until)| until != Tick::NEVER);
    }
}

impl<'a, S: Surroundings> Thinking<'a, S> {
    /// The skills that are not for `attack` to choose.
    fn reserved(&self) -> &'a [SkillId] {
        self.mind.behaviour.map_or(&[], |behaviour| self.rules.reserved_by(behaviour))
    }

    fn squad(&self) -> Option<&Squad> {
        self.commons.squads.get(self.mind.squad?.0)
    }

    fn home(&self) -> Point {
        self.mind.home.unwrap_or(self.at)
    }

    fn reach(&mut self) -> Reach {
        let reserved = self.reserved();
        *self.mind.fight.reach.get_or_insert_with(|| Reach::of(self.rules, self.unit, reserved))
    }

    /// How far it walks from one thought to the next, at its full speed.
    fn stride(&self) -> Length {
        let speed = self.unit.stat(StatId::SPEED).clamp(Fixed::ZERO, Speed::QUANTITY.max);
        Length(self.rules.tick_rate.stride(speed).0 * Mind::period(self.rules).0 as i32)
    }

    fn is_clear(&mut self, from: Point, to: Point) -> bool {
        self.commons.planner.is_clear(self.body, from, to)
    }

    fn nearest_reachable(&mut self, to: Point) -> Point {
        self.commons.planner.nearest_reachable(self.body, self.at, self.stage.clamp(to))
    }
}
