//! Answering the questions of a behaviour's formulas.

use super::foes::Contact;
use super::{Thinking, Value};
use crate::Surroundings;
use crate::surroundings::travel;
use madang_rules::*;
use madang_sim::{Motion, Pace, Way};

/// What a task passes on to the formulas and tasks within it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope {
    /// When the task began.
    pub since: Tick,
    pub pace: Pace,
    /// One that is being weighed stands in for the target.
    pub target: Option<UnitId>,
    pub other: Option<UnitId>,
    pub amount: Fixed,
}

impl Scope {
    pub fn new(now: Tick) -> Self {
        Self { since: now, pace: Pace::FULL, target: None, other: None, amount: Fixed::ZERO }
    }
}

impl<S: Surroundings> Thinking<'_, S> {
    pub(super) fn within<T>(&mut self, scope: Scope, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, result) = (std::mem::replace(&mut self.scope, scope), work(self));
        self.scope = outer;
        result
    }

    #[inline]
    pub(super) fn number<Q: Kind>(&mut self, formula: &Formula<Q>) -> Fixed {
        formula.evaluate(|reading| Some(self.read(reading))).unwrap_or_default()
    }

    pub(super) fn length<Q: Kind>(&mut self, formula: &Formula<Q>) -> Length {
        self.number(formula).into()
    }

    pub(super) fn ticks(&mut self, formula: &Formula<Span>) -> Ticks {
        self.rules.tick_rate.ticks_in(self.number(formula))
    }

    /// `None` if it depends on a party that is absent.
    pub(super) fn location(&mut self, formula: &Formula<Location>) -> Option<Point> {
        let (dice, mut lacks) = (self.mind.random.clone(), false);
        let mut run = |axis: usize, absent: Fixed, lacks: &mut bool| {
            // Both axes must roll alike.
            self.mind.random.clone_from(&dice);
            let value = formula.evaluate(|reading| {
                let Reading::Thought(thought) = reading else { return Some(self.read(reading)) };
                let answer = self.coordinate(thought, axis);
                *lacks |= answer.is_none();
                answer.or(Some(absent))
            });
            Length::from(value.unwrap_or_default())
        };
        let [x, z] = [0, 1].map(|axis| run(axis, Fixed::ZERO, &mut lacks));
        // `if` works out both of its branches, so an absent party counts only if its place would change the result.
        let depends = lacks && [x, z] != [0, 1].map(|axis| run(axis, Fixed::whole(1000), &mut false));
        (!depends).then_some(Point { x, z })
    }

    fn coordinate(&mut self, thought: Thought, axis: usize) -> Option<Fixed> {
        let unit = |way: Heading| way.step(Length::METRE);
        let point = match thought {
            Thought::Axis => return Some(Fixed::whole(axis as i64)),
            Thought::Place(Who::Mark(name)) if let Some(Value::Number(number)) = self.recall(name) => {
                return Some(number);
            }
            Thought::Place(who) => self.place(who)?,
            Thought::Bearing(Bearing::Facing, who) => unit(self.motion(who)?.heading),
            Thought::Bearing(Bearing::Right, who) => unit(self.motion(who)?.heading.turned(64)),
            Thought::Bearing(Bearing::Velocity, who) => {
                travel(&self.motion(who)?, self.rules.tick_rate.0.into())
            }
            Thought::Direction(a, b) => {
                Heading::between(self.place(a)?, self.place(b)?).map(unit).unwrap_or_default()
            }
            Thought::Region(region) => {
                let middles = self.stage.areas(region).map(|area| {
                    let [min, max] = area.bounds();
                    Point { x: Length((min.x.0 + max.x.0 + 1) / 2), z: Length((min.z.0 + max.z.0 + 1) / 2) }
                });
                middles.min_by_key(|middle| middle.distance_squared(self.at))?
            }
            Thought::Notion(_) | Thought::Of(..) | Thought::Exists(_) => {
                return Some(self.read(Reading::Thought(thought)));
            }
        };
        Some([point.x, point.z][axis].into())
    }

    pub(super) fn read(&mut self, reading: Reading) -> Fixed {
        self.answer(reading).unwrap_or_default()
    }

    fn answer(&mut self, reading: Reading) -> Option<Fixed> {
        Some(match reading {
            Reading::Local(Local::Amount) => self.scope.amount,
            Reading::Local(Local::Random) => Fixed::millionths(self.mind.random.i64(0..1_000_000)),
            Reading::Local(_) => return None,
            Reading::Variable(name) => match self.recall(name)? {
                Value::Number(number) => number,
                Value::Unit(_) | Value::Place(_) => self.place(Who::Mark(name)).is_some().into(),
            },
            Reading::Of(who, attribute) => self.world.attribute(self.id, self.who(who)?, attribute)?,
            Reading::Distance(a, b) => self.place(a)?.distance(self.place(b)?).into(),
            Reading::Angle(a, b) => {
                let (facing, way) =
                    (self.motion(a)?.heading, Heading::between(self.place(a)?, self.place(b)?)?);
                Fixed::ratio(i64::from(facing.turn_to(way).unsigned_abs()) * 360, 256)
            }
            Reading::Same(a, b) => (self.who(a)? == self.who(b)?).into(),
            Reading::Thought(Thought::Notion(notion)) => self.notion(notion),
            Reading::Thought(Thought::Exists(who)) => self.place(who).is_some().into(),
            Reading::Thought(Thought::Of(who, regard)) => self.regard(self.who(who)?, regard)?,
            Reading::Thought(_) => return None,
        })
    }

    fn notion(&self, notion: Notion) -> Fixed {
        let since = |then: Tick| self.rules.tick_rate.seconds(Moment::from(self.now) - then.into());
        let count = |count: usize| Fixed::whole(count as i64);
        match notion {
            Notion::Clock => since(Tick(0)),
            Notion::Time => since(self.scope.since),
            Notion::Stranded => self.rules.tick_rate.seconds(self.mind.fight.stranded.into()),
            Notion::Enemies => count(self.mind.fight.foes.known.len()),
            Notion::Squad => count(self.squad().map_or(1, |squad| squad.living.len())),
            Notion::Players => count(self.commons.players),
        }
    }

    fn regard(&mut self, id: UnitId, regard: Regard) -> Option<Fixed> {
        Some(match regard {
            Regard::Threat => self.mind.fight.foes.get(id)?.threat,
            Regard::Seen => self.is_in_sight(id).into(),
            Regard::Reachable => self.can_get_at(id).into(),
            Regard::Player => self.world.is_player(id).into(),
        })
    }

    pub(super) fn is_in_sight(&self, id: UnitId) -> bool {
        let shows = |view| {
            crate::surroundings::sees(self.world, self.at, view) && !view.is_hidden_from(self.unit.view.side)
        };
        self.mind
            .fight
            .foes
            .get(id)
            .map_or_else(|| self.world.view(id).is_some_and(shows), |foe| foe.contact == Contact::Seen)
    }

    pub(super) fn who(&self, who: Who) -> Option<UnitId> {
        match who {
            Who::Caster | Who::Bearer => Some(self.id),
            Who::Target => self.scope.target.or(self.mind.fight.target),
            Who::Owner => self.unit.owner().or(Some(self.id)),
            Who::Leader => Some(self.leader()),
            Who::Other => self.scope.other,
            Who::Mark(name) if let Some(Value::Unit(id)) = self.recall(name) => Some(id),
            Who::Mark(_) | Who::Here | Who::Home => None,
        }
    }

    pub(super) fn leader(&self) -> UnitId {
        let first = self.squad().and_then(|squad| squad.living.first().copied());
        first.or(self.unit.owner()).unwrap_or(self.id)
    }

    pub(super) fn place(&self, who: Who) -> Option<Point> {
        match who {
            Who::Here => Some(self.at),
            Who::Home => Some(self.home()),
            Who::Mark(name) if let Some(Value::Place(point)) = self.recall(name) => Some(point),
            _ => self.place_of(self.who(who)?),
        }
    }

    pub(super) fn place_of(&self, id: UnitId) -> Option<Point> {
        self.motion_of(id).map(|motion| motion.position)
    }

    pub(super) fn motion(&self, who: Who) -> Option<Motion> {
        self.motion_of(self.who(who)?)
    }

    /// An enemy that it does not sense now stands where it last was, and one that hides and is unknown is nowhere.
    pub(super) fn motion_of(&self, id: UnitId) -> Option<Motion> {
        if id == self.id {
            return Some(self.unit.view.motion);
        }
        let view = self.world.view(id)?;
        match self.mind.fight.foes.get(id) {
            Some(foe) if foe.contact == Contact::Lost => Some(Motion {
                position: foe.at,
                heading: foe.heading,
                way: Way::default(),
                walking: false,
                rush: None,
                ..view.motion
            }),
            None if view.is_hidden_from(self.unit.view.side) => None,
            _ => Some(view.motion),
        }
    }

    fn recall(&self, name: Variable) -> Option<Value> {
        self.mind.fight.values.iter().find(|&&(known, _)| known == name).map(|&(_, value)| value)
    }

    pub(super) fn remember(&mut self, Declared(name): Declared<Variable>, value: Option<Value>) {
        self.mind.fight.values.retain(|&(known, _)| known != name);
        self.mind.fight.values.extend(value.map(|value| (name, value)));
    }
}
