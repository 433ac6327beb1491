//! One unit's mind: what it keeps from one thought to the next, and the order of a thought.

mod course;
mod deeds;
mod fights;
mod foes;
mod musing;
mod reading;
mod rounds;
mod senses;
mod tree;
mod urges;
mod walks;

pub(crate) use foes::Shock;
pub use musing::Musing;
pub(crate) use rounds::route_named;
pub(crate) use walks::Errand;

use crate::choice::Press;
use crate::squads::SquadId;
use crate::{Commons, Journey, Surroundings, purpose};
use course::Course;
use foes::Foes;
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
    pub(crate) squad: Option<SquadId>,
    /// The map's route that it was put on.
    pub(crate) route: Option<usize>,
    /// `None` from its death until it next thinks alive.
    home: Option<Point>,
    /// Within this, all of its skills for enemies reach. It is worked out when it is first needed.
    reach: Option<Length>,
    random: fastrand::Rng,

    foes: Foes,
    target: Option<UnitId>,
    /// Since when it cannot get at its target.
    stranded: Option<Tick>,
    is_resetting: bool,
    /// When it last looked for strangers.
    looked: Tick,

    /// The tasks that go on.
    frames: SmallVec<[Frame; 4]>,
    /// Those that did not fail in the latest thought, each before those within it.
    doing: SmallVec<[TaskId; 6]>,
    /// When each task that has run may run again.
    rests: Vec<(TaskId, Tick)>,
    /// How far each list of phases has got.
    phases: Vec<(TaskId, usize)>,
    values: Vec<(Variable, Value)>,
    /// Where it has lately explored, the latest last.
    visited: Vec<Point>,
    was_done: bool,

    errand: Option<Errand>,
    goal: Option<Point>,
    journey: Journey,
    door_changes: u32,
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
        let (squad, route, reach, foes, target, stranded, is_resetting, looked) = Default::default();
        let (frames, doing, rests, phases, values, visited, was_done) = Default::default();
        let (errand, goal, journey, door_changes, momentum) = Default::default();
        let (home, random) = (Some(unit.position()), fastrand::Rng::with_seed(seed));
        Self {
            behaviour,
            squad,
            route,
            home,
            reach,
            random,
            foes,
            target,
            stranded,
            is_resetting,
            looked,
            frames,
            doing,
            rests,
            phases,
            values,
            visited,
            was_done,
            errand,
            goal,
            journey,
            door_changes,
            momentum,
        }
    }

    /// The enemy that it is after.
    pub fn target(&self) -> Option<UnitId> {
        self.target
    }

    /// The place that it is heading or prowling for.
    pub fn goal(&self) -> Option<Point> {
        self.goal
    }

    /// The tasks that did not fail in its latest thought, each before those within it.
    pub fn doing(&self) -> &[TaskId] {
        &self.doing
    }

    /// Whether it has been [sent](crate::Minds::send) somewhere, and is not there yet.
    pub fn is_on_errand(&self) -> bool {
        self.errand.is_some()
    }

    /// Whether it waits for its turn at the path budget.
    pub fn awaits_path(&self) -> bool {
        self.journey.awaits_path()
    }

    /// Thinks once, and hands over the unit's intents. Returns the place that it needs a path to, if any.
    pub(crate) fn think<S: Surroundings>(
        &mut self,
        world: &S,
        (id, unit): (UnitId, &Unit),
        commons: &mut Commons,
        intend: &mut impl FnMut(Intent),
    ) -> Option<Point> {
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
            paused: std::mem::take(&mut self.frames),
            scope: reading::Scope::new(world.tick()),
            course: None,
            press: None,
            reasons: before.as_ref().map(|_| Vec::new()),
            mind: self,
            commons,
        };
        def.inspect(|def| thinking.sense(def));
        (thinking.mind.goal, thinking.mind.is_resetting) = (None, false);
        thinking.mind.doing.clear();
        let status = thinking.run_errand().or_else(|| Some(thinking.first(def?.tree)));
        before.inspect(|before| thinking.muse(before));

        // A task that is over at once, such as a call for help, should not make the unit break its stride.
        let is_done = status == Some(Status::Done);
        let keeps_course = !std::mem::replace(&mut thinking.mind.was_done, is_done) && is_done;
        thinking.act(keeps_course, def.is_none_or(|def| def.avoids), intend)
    }

    /// The intent that sets the unit off along a path that it needed.
    pub(crate) fn take_path(&mut self, path: Path, unit: &Unit) -> Option<Intent> {
        self.journey
            .take(path, unit.position())
            .map(|way| if way.is_empty() { Intent::Stop } else { Intent::Go(way) })
    }

    pub(crate) fn send(&mut self, errand: Errand) {
        self.errand = Some(errand);
    }

    pub(crate) fn may_sleep(&self, rules: &Rules, unit: &Unit) -> bool {
        let is_busy =
            self.target.is_some() || self.foes.has_news() || self.is_resetting || self.errand.is_some();
        !is_busy
            && unit.owner().is_none()
            && self.behaviour.is_none_or(|behaviour| rules.behaviours[behaviour].sleeps)
    }

    /// Whether it has nothing to think about, ever.
    pub(crate) fn is_blank(&self) -> bool {
        self.behaviour.is_none() && self.errand.is_none()
    }

    pub(crate) fn doze(&mut self, unit: &Unit, mut intend: impl FnMut(Intent)) {
        self.break_off();
        unit.view.motion.walking.then(|| intend(Intent::Stop));
    }

    pub(crate) fn die(&mut self) {
        self.break_off();
        self.forget();
        self.rests.clear();
        (self.home, self.errand, self.is_resetting) = (None, None, false);
    }

    /// The rules have changed, and with them the ids of all tasks.
    pub(crate) fn start_over(&mut self, behaviour: Option<BehaviourId>) {
        self.break_off();
        self.rests.clear();
        self.phases.clear();
        (self.behaviour, self.reach) = (behaviour, None);
    }

    fn break_off(&mut self) {
        self.frames.clear();
        self.doing.clear();
        self.journey.abandon();
        self.goal = None;
    }

    /// Leaves a fight behind.
    fn forget(&mut self) {
        (self.foes, self.target, self.stranded, self.reach) = Default::default();
        self.rests.retain(|&(_, until)| until != Tick::NEVER);
        self.phases.clear();
        self.values.clear();
    }
}

impl<'a, S: Surroundings> Thinking<'a, S> {
    /// The skills that are not for `attack` to choose.
    fn reserved(&self) -> &'a [SkillId] {
        self.mind.behaviour.map_or(&[], |behaviour| self.rules.reserved_by(behaviour))
    }

    fn home(&self) -> Point {
        self.mind.home.unwrap_or(self.at)
    }

    fn reach(&mut self) -> Length {
        let reserved = self.reserved();
        *self.mind.reach.get_or_insert_with(|| purpose::reach(self.rules, self.unit, reserved))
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
