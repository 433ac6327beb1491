//! What everyone nearby knows of a unit, and how that goes on by itself.

use crate::{Motion, Stage};
use madang_nav::Doors;
use madang_rules::{Attribute, BuffId, Fixed, Heading, Point, Rules, SkillId, State, TeamId, UnitKind};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// What everyone nearby knows of a unit. It names no other unit, so it can give no hidden one away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitView {
    /// Its definition.
    pub kind: UnitKind,
    /// Whom it fights for.
    pub side: Side,
    /// Its place and course.
    pub motion: Motion,
    /// The skill that it is casting.
    pub activity: Option<Activity>,
    /// The rest, which never changes by itself.
    pub status: Status,
}

/// Whom a unit fights for, and who is told of it while it hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Side {
    /// A team.
    Team(TeamId),
    /// One unit with no team and its summons, by a number that is no unit's id.
    Alone(u32),
}

impl Side {
    /// Whether the two are no enemies.
    pub fn is_with(self, other: Self, rules: &Rules) -> bool {
        match (self, other) {
            (Self::Team(a), Self::Team(b)) => rules.are_allied(a, b),
            _ => self == other,
        }
    }
}

/// A part of a cast that takes time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    /// Before it goes off.
    WindUp,
    /// Waiting for the key's release.
    Hold,
    /// Ticking, after it has gone off.
    Channel,
    /// Done, but for the follow-through.
    Recovery,
}

/// A cast, as others see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activity {
    /// The skill.
    pub skill: SkillId,
    /// Its step, from 0.
    pub step: u8,
    /// What it is doing.
    pub phase: Phase,
    /// For how many more ticks at most, this one included.
    pub left: u32,
    /// Where it points, unless it is aimed at its caster.
    pub aim: Option<Heading>,
    /// The point that it will land on, until its recovery.
    pub at: Option<Point>,
}

impl Activity {
    /// Whether this is another press than `earlier`, and not that one going on.
    pub fn is_new_after(&self, earlier: Option<Self>) -> bool {
        let Some(earlier) =
            earlier.filter(|earlier| (earlier.skill, earlier.step) == (self.skill, self.step))
        else {
            return true;
        };
        self.phase < earlier.phase || self.phase == earlier.phase && self.left > earlier.left
    }

    /// One tick later.
    #[inline]
    pub fn advanced(self) -> Option<Self> {
        (self.left > 1).then(|| Self { left: self.left - 1, ..self })
    }
}

/// A unit's life and buffs, as others see them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// Whether it lives.
    pub alive: bool,
    /// What its buffs make it.
    pub states: States,
    /// What its shields have left, rounded up.
    pub shield: u32,
    /// One for each of the [public resources](Rules::public_resources).
    pub gauges: SmallVec<[Gauge; 2]>,
    /// The buffs that show, each with its stacks, the oldest first.
    pub buffs: SmallVec<[(BuffId, u16); 4]>,
}

/// A resource, rounded up so that no living unit shows as empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gauge {
    /// How much there is.
    pub now: u32,
    /// How much there can be.
    pub max: u32,
}

/// A set of [`State`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct States(u8);

const _: () = assert!(State::ALL.len() <= u8::BITS as usize);

impl States {
    /// Whether `state` is in it.
    pub fn has(self, state: State) -> bool {
        self.0 & 1 << state as u8 != 0
    }
}

impl FromIterator<State> for States {
    fn from_iter<I: IntoIterator<Item = State>>(states: I) -> Self {
        Self(states.into_iter().fold(0, |bits, state| bits | 1 << state as u8))
    }
}

impl UnitView {
    /// One tick later, if nothing interferes, not even a door. Whatever else happens to a unit is a surprise.
    #[inline]
    pub fn advance(&mut self, stage: &Stage) {
        self.advance_among(stage, &Doors::OPEN);
    }

    #[inline]
    pub(crate) fn advance_among(&mut self, stage: &Stage, doors: &Doors) {
        self.motion.advance(self.kind, stage, doors);
        if let Some(activity) = self.activity {
            self.activity = activity.advanced();
        }
    }

    /// Where its cast points, or else where it faces.
    pub fn facing(&self) -> Heading {
        self.activity.and_then(|activity| activity.aim).unwrap_or(self.motion.heading)
    }

    /// The only side that may know of it, if it is hiding.
    #[inline]
    pub fn hidden_with(&self) -> Option<Side> {
        let states = self.status.states;
        (states.has(State::Stealth) && !states.has(State::Revealed)).then_some(self.side)
    }

    /// Whether `side` may not know of it.
    pub fn is_hidden_from(&self, side: Side) -> bool {
        self.hidden_with().is_some_and(|own| own != side)
    }

    /// What a formula would read of it, if its view shows that.
    pub fn attribute(&self, stage: &Stage, attribute: Attribute) -> Option<Fixed> {
        let (rules, status, phase) = (stage.rules(), &self.status, self.activity.map(|cast| cast.phase));
        let mut gauges = rules.public_resources().iter().zip(&status.gauges);
        Some(match attribute {
            Attribute::Resource(wanted) => {
                Fixed::whole(gauges.find(|&(&own, _)| own == wanted)?.1.now.into())
            }
            Attribute::Stat(stat) => {
                Fixed::whole(gauges.find(|&(&own, _)| rules.stats_of(own).max == stat)?.1.max.into())
            }
            Attribute::Alive => status.alive.into(),
            Attribute::Moving => self.motion.is_moving().into(),
            Attribute::Casting => phase.is_some_and(|phase| phase != Phase::Recovery).into(),
            Attribute::WindingUp => (phase == Some(Phase::WindUp)).into(),
            Attribute::Shield => Fixed::whole(status.shield.into()),
            Attribute::Is(kind) => rules.is_a(self.kind, kind).into(),
            Attribute::Has(tag) => {
                let mut tags = status
                    .buffs
                    .iter()
                    .flat_map(|&(buff, _)| &rules.buffs[buff].tags)
                    .chain(&rules.units[self.kind].tags);
                tags.any(|own| own.0 == tag).into()
            }
            Attribute::Buff(buff) => Fixed::whole(
                status
                    .buffs
                    .iter()
                    .filter(|&&(own, _)| own == buff)
                    .map(|&(_, stacks)| i64::from(stacks))
                    .sum(),
            ),
            Attribute::In(region) => stage.is_in(region, self.motion.position).into(),
            _ => return None,
        })
    }

    /// How much of its vital resource it has.
    pub fn vital(&self) -> Gauge {
        self.status.gauges[0]
    }
}
