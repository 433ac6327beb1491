//! Surprises: the ways in which something can differ from what a client expected of it.
//!
//! The server finds a surprise by trying changes with the very function that clients apply them with, so the
//! two cannot disagree.

use crate::Legs;
use madang_nav::Doors;
use madang_rules::{Action, AimKind, EffectId, Heading, Length, Point, SkillId, UnitId};
use madang_sim::{Activity, CarrierView, Motion, Phase, Rush, Stage, Status, UnitView, Way};

/// A change to a unit that the client has already [advanced](UnitView::advance) for this tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// It set off this way instead.
    Walk(Heading),
    /// It stopped walking instead.
    Stop,
    /// It stopped walking instead, and turned this way.
    Face(Heading),
    /// It set off along these instead.
    Go(Legs),
    /// It had this speed instead.
    Speed(Length),
    /// It began this dash or knockback instead.
    Rush(Rush),
    /// Its motion is as stated. This covers whatever the shorter changes do not.
    Motion(Motion),
    /// It began the skill just as the definition has it, aimed the way that it faces.
    Cast(SkillId),
    /// Its cast is as stated.
    Activity(Option<Activity>),
    /// It pressed a skill that leaves no cast to be seen: one that overlaps, or that ended at once.
    Flourish(SkillId),
    /// A damage effect struck it.
    Hit {
        /// Who struck. The client may not see it, and it is [`UnitId::NOBODY`] if it is hiding.
        source: UnitId,
        /// The effect, which says what sort of damage it was.
        effect: EffectId,
        /// What its resource lost, even if less was left.
        amount: u32,
        /// What its shields took besides.
        absorbed: u32,
    },
    /// Its vital resource gained this much.
    Healed(u32),
    /// It has this much of its vital resource.
    Vital(u32),
    /// Its status is as stated.
    Status(Status),
}

impl Change {
    /// Whether the change could occur to `view`. Only then may it be applied.
    pub fn suits(&self, view: &UnitView, stage: &Stage) -> bool {
        match self {
            &Self::Speed(speed) => stage.admits_motion(view.kind, &Motion { speed, ..view.motion }),
            &Self::Rush(rush) => stage.admits_motion(view.kind, &Motion { rush: Some(rush), ..view.motion }),
            Self::Motion(motion) => stage.admits_motion(view.kind, motion),
            Self::Cast(skill) | Self::Flourish(skill) => stage.rules().names.has(*skill),
            Self::Activity(activity) => activity.is_none_or(|activity| stage.admits_activity(&activity)),
            Self::Hit { effect, .. } => stage
                .rules()
                .effects
                .get(effect.0 as usize)
                .is_some_and(|effect| matches!(effect.action, Action::Damage(_))),
            Self::Status(status) => stage.admits_status(status),
            Self::Walk(_) | Self::Stop | Self::Face(_) | Self::Go(_) | Self::Healed(_) | Self::Vital(_) => {
                true
            }
        }
    }

    /// Applies the change to `view`. A change of course is made to `before`, its motion before this tick's step,
    /// and the step is taken again.
    #[inline]
    pub fn apply(&self, view: &mut UnitView, before: &mut Motion, stage: &Stage) {
        let (rules, status) = (stage.rules(), &mut view.status);
        match *self {
            Self::Walk(heading) => {
                before.heading = heading;
                before.walk();
            }
            Self::Stop => before.stop(),
            Self::Face(heading) => {
                before.heading = heading;
                before.stop();
            }
            Self::Go(legs) => before.go(legs.way(before.position)),
            Self::Speed(speed) => before.speed = speed,
            Self::Rush(rush) => before.rush = Some(rush),
            Self::Motion(motion) => return view.motion = motion,
            Self::Cast(skill) => return view.activity = Some(opening(skill, view.motion.heading, stage)),
            Self::Activity(activity) => return view.activity = activity,
            Self::Flourish(_) => return,
            Self::Hit { effect, amount, absorbed, .. } => {
                if let Action::Damage(damage) = &rules.effect(effect).action
                    && let Some(at) = rules
                        .public_resources()
                        .iter()
                        .position(|&own| own == rules.drained_by(damage.r#type))
                {
                    status.gauges[at].now = status.gauges[at].now.saturating_sub(amount);
                }
                return status.shield = status.shield.saturating_sub(absorbed);
            }
            Self::Healed(amount) => {
                return status.gauges[0].now = status.gauges[0].now.saturating_add(amount);
            }
            Self::Vital(now) => return status.gauges[0].now = now,
            Self::Status(ref whole) => return status.clone_from(whole),
        }
        view.motion = *before;
        view.motion.advance(view.kind, stage, &Doors::OPEN);
    }

    /// Makes the motion and the cast of `expected` those of `truth`, and hands over the changes that do so.
    pub fn explain_action(
        expected: &mut UnitView,
        truth: &UnitView,
        before: Motion,
        stage: &Stage,
        mut emit: impl FnMut(Self),
    ) {
        let motion = truth.motion;
        if expected.motion != motion {
            match Self::explain_motion(expected, &motion, &before, stage) {
                Some(short) => short.into_iter().flatten().for_each(&mut emit),
                None => emit(Self::Motion(motion)),
            }
        }
        if expected.activity != truth.activity {
            let opens =
                truth.activity.filter(|&activity| activity == opening(activity.skill, motion.heading, stage));
            emit(opens.map_or(Self::Activity(truth.activity), |activity| Self::Cast(activity.skill)));
        }
        (expected.motion, expected.activity) = (motion, truth.activity);
    }

    /// The short changes that turn the step from `before` into `truth`, if any do. They are tried on `view`.
    fn explain_motion(
        view: &mut UnitView,
        truth: &Motion,
        before: &Motion,
        stage: &Stage,
    ) -> Option<[Option<Self>; 3]> {
        let speed = (truth.speed != before.speed).then_some(truth.speed);
        let rush = truth.rush.filter(|_| truth.rush != view.motion.rush);
        let rush = rush.map(|rush| Rush { left: rush.left.saturating_add(1), ..rush });
        let mut with = |course: Option<Self>| {
            let (short, mut before) = ([course, speed.map(Self::Speed), rush.map(Self::Rush)], *before);
            short.iter().flatten().for_each(|change| change.apply(view, &mut before, stage));
            (view.motion == *truth).then_some(short)
        };
        let go = |way| Legs::new(before.position, &way).map(Self::Go);
        // One that walked into the map's edge has stopped, but it did walk.
        let walked = truth.walking
            || before.rush.is_none() && truth.rush.is_none() && truth.position != before.position;
        let straight = match (walked, truth.heading == before.heading) {
            (true, _) => Self::Walk(truth.heading),
            (false, true) => Self::Stop,
            (false, false) => Self::Face(truth.heading),
        };
        // The old course, the new one, or a way so short that it is over already.
        with(None)
            .or_else(|| with(go(truth.way).or(Some(straight))))
            .or_else(|| with(go(Way::new([truth.position]))))
    }

    /// The change that makes `expected` into `truth`, if they differ.
    pub fn explain_status(expected: &Status, truth: &Status) -> Option<Self> {
        let is_same_but_vital = (expected.alive, expected.states, expected.shield)
            == (truth.alive, truth.states, truth.shield)
            && expected.buffs == truth.buffs
            && expected.gauges[0].max == truth.gauges[0].max
            && expected.gauges[1..] == truth.gauges[1..];
        match is_same_but_vital {
            true => (expected.gauges[0] != truth.gauges[0]).then(|| Self::Vital(truth.gauges[0].now)),
            false => Some(Self::Status(truth.clone())),
        }
    }
}

/// The first phase of a skill at rank 1, as far as its definition alone can tell.
fn opening(skill: SkillId, heading: Heading, stage: &Stage) -> Activity {
    let (rules, step) = (stage.rules(), &stage.rules().skills[skill].first);
    let phases = [
        (Phase::WindUp, &step.wind_up),
        (Phase::Hold, &step.hold),
        (Phase::Channel, &step.channel),
        (Phase::Recovery, &step.recovery),
    ];
    let (phase, span) = phases.into_iter().find(|(_, span)| !span.is_zero()).unwrap_or(phases[3]);
    let left = rules.tick_rate.ticks_in(span.at_rank(1).unwrap_or_default()).0.max(1);
    Activity { skill, step: 0, phase, left, aim: (step.aim != AimKind::Caster).then_some(heading), at: None }
}

/// A change to a missile or an area that the client has already [advanced](CarrierView::advance) for this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CarrierChange {
    /// It went this way instead.
    Steer(Heading),
    /// It is here, with this course.
    Course(Point, Heading, Length),
}

impl CarrierChange {
    /// Applies the change to `view`, which was at `before` on the tick before.
    pub fn apply(self, view: &mut CarrierView, before: Point) {
        (view.position, view.heading, view.speed) = match self {
            Self::Steer(heading) => (before + heading.step(view.speed), heading, view.speed),
            Self::Course(position, heading, speed) => (position, heading, speed),
        };
    }

    /// The change that makes `expected` into `truth`, if they differ.
    pub fn explain(mut expected: CarrierView, truth: &CarrierView, before: Point) -> Option<Self> {
        (expected != *truth).then(|| {
            let steer = Self::Steer(truth.heading);
            steer.apply(&mut expected, before);
            if expected == *truth { steer } else { Self::Course(truth.position, truth.heading, truth.speed) }
        })
    }
}
