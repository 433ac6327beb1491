//! Turning what the tasks have asked for into as few intents as will do, since each change costs bytes.

use super::Thinking;
use crate::commons::Search;
use crate::steering::{self, Agent, to_point, to_radians, to_vec};
use crate::surroundings::travel;
use crate::{Need, Surroundings};
use madang_rules::*;
use madang_sim::{Intent, Motion, Pace, Phase, UnitView, Way};
use smallvec::SmallVec;

/// A turn on the spot, or of a unit that steers, under this many 256ths of a turn is not made.
const TURN_MIN: u8 = 6;
/// Nor one of pace under this, unless it is to full speed.
const PACE_CHANGE_MIN: f32 = 0.1;
/// Units that stand further off than this are not yet in the way, and only the nearest few count.
const LOOKOUT: Length = Length::metres(6);
const STANDING_MAX: usize = 16;

/// How a task wants its unit to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Course {
    Stand,
    Face(Heading),
    /// To a place that it can reach. See [`Journey::head_for`](crate::Journey::head_for).
    To {
        goal: Point,
        slack: Length,
        /// It can reach that only once doors open, and waits at each.
        through_doors: bool,
    },
    /// Through these very points, whoever stands there.
    Along(Way),
    Toward(Heading),
}

impl Course {
    pub fn to(goal: Point, slack: Length) -> Self {
        Self::To { goal, slack, through_doors: false }
    }
}

impl<S: Surroundings> Thinking<'_, S> {
    /// An earlier task of this thought has the say.
    pub(super) fn ask(&mut self, course: Course) {
        self.ask_at(course, self.scope.pace);
    }

    pub(super) fn ask_at(&mut self, course: Course, pace: Pace) {
        if let (None, Course::To { goal, .. }) = (self.course, course) {
            self.mind.legs.goal.get_or_insert(goal);
        }
        self.course.get_or_insert((course, pace));
    }

    /// Hands over the intents of this thought. Returns the search that the unit needs, if any.
    pub(super) fn act(&mut self, keeps_course: bool, intend: &mut impl FnMut(Intent)) -> Option<Search> {
        let view = &self.unit.view;
        let step = view
            .activity
            .filter(|cast| cast.phase != Phase::Recovery)
            .map(|cast| self.rules.skills[cast.skill].step(cast.step));
        let asked = self.course.filter(|_| !step.is_some_and(|step| step.walk_cancels));
        let (course, pace) = asked.unwrap_or((Course::Stand, self.unit.pace()));
        // A skill that is aimed at its own caster goes the way that it faces, so one that stands turns first.
        let turn = self.press.and_then(|press| Heading::between(self.at, press.toward?));
        let course =
            turn.filter(|_| matches!(course, Course::Stand | Course::Face(_))).map_or(course, Course::Face);
        let mut needs_path = None;
        if !(keeps_course && asked.is_none() && turn.is_none()) {
            needs_path = self.take_course(course, intend);
        }
        let change = (pace.share() - self.unit.pace().share()).abs();
        if !matches!(course, Course::Stand | Course::Face(_))
            && (change >= PACE_CHANGE_MIN || change > 0.0 && pace == Pace::FULL)
        {
            intend(Intent::Pace(pace));
        }
        self.press.inspect(|press| intend(press.intent));
        needs_path
    }

    fn take_course(&mut self, course: Course, intend: &mut impl FnMut(Intent)) -> Option<Search> {
        let motion = &self.unit.view.motion;
        let turns = |heading| motion.heading.turn_to(heading).unsigned_abs() >= TURN_MIN;
        let intent = match course {
            // What it is told while it cannot walk would be out of date by the time that it can.
            Course::To { .. } | Course::Toward(_) if motion.speed == Length(0) => return None,
            Course::To { through_doors: true, .. } if self.is_barred() => {
                motion.walking.then_some(Intent::Stop)
            }
            Course::To { goal, slack, through_doors } => {
                return self.journey_to(Search { goal, through_doors }, slack, intend);
            }
            Course::Along(way) => {
                (self.mind.legs.journey.adopt(way) != motion.way).then_some(Intent::Go(way))
            }
            Course::Stand => motion.walking.then_some(Intent::Stop),
            Course::Face(heading) => (motion.walking || turns(heading)).then_some(Intent::Face(heading)),
            Course::Toward(heading) => {
                (!motion.walking || !motion.way.is_empty() || turns(heading)).then_some(Intent::Walk(heading))
            }
        };
        if !matches!(course, Course::Along(_)) {
            self.mind.legs.journey.abandon();
        }
        intent.into_iter().for_each(intend);
        None
    }

    fn journey_to(
        &mut self,
        search: Search,
        slack: Length,
        intend: &mut impl FnMut(Intent),
    ) -> Option<Search> {
        let changes = self.commons.door_changes;
        let (motion, planner, journey) =
            (&self.unit.view.motion, self.commons.planner_for(search), &mut self.mind.legs.journey);
        if !journey.awaits_path() && std::mem::replace(&mut self.mind.legs.door_changes, changes) != changes {
            journey.review(planner, (motion, self.body));
        }
        let way = match journey.head_for(planner, (motion, self.body), search.goal, slack) {
            Need::Path => return Some(search),
            Need::Way(way) => way,
            Need::Nothing => motion.way,
        };
        let corner = way
            .points()
            .next()
            .filter(|_| self.def.is_none_or(|def| def.avoids))
            .and_then(|next| self.detour(next));
        let way = corner.map_or(way, |corner| self.mind.legs.journey.divert(self.at, corner, way));
        (way != motion.way).then(|| intend(Intent::Go(way)));
        None
    }

    /// Whether it has come up to a closed door, or still waits at one.
    fn is_barred(&mut self) -> bool {
        let (here, next) = ((self.at, self.commons.door_changes), self.unit.view.motion.way.points().next());
        let is_barred = self.mind.legs.barred == Some(here)
            || next.is_some_and(|next| !self.is_clear(self.at, self.at.toward(next, self.notice())));
        self.mind.legs.barred = is_barred.then_some(here);
        is_barred
    }

    fn detour(&mut self, to: Point) -> Option<Point> {
        let is_in_the_way = |view: &UnitView| {
            !view.motion.is_moving() && self.rules.body(view.kind).movement == self.body.movement
        };
        let reach = LOOKOUT.min(self.at.distance(to) + self.body.radius + self.rules.radius_max());
        let standing = self.neighbours(reach, STANDING_MAX, is_in_the_way).into_iter();
        let standing: SmallVec<[Agent; 8]> =
            standing.map(|(.., view)| self.agent(&view.motion, view.kind)).collect();
        standing.first()?;
        let own = self.agent(&self.unit.view.motion, self.unit.view.kind);
        steering::detour(&own, to_vec(to), &standing, |from, to| self.is_clear(to_point(from), to_point(to)))
            .map(to_point)
    }

    pub(super) fn agent(&self, motion: &Motion, kind: UnitKind) -> Agent {
        Agent {
            position: to_vec(motion.position),
            velocity: to_vec(travel(motion, 1)) * f32::from(self.rules.tick_rate.0),
            orientation: to_radians(motion.heading),
            rotation: 0.0,
            radius: self.rules.body(kind).radius.as_metres(),
        }
    }
}
