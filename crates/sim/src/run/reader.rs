//! Answering a formula's questions. Here `None` means "not known in this realm", and never "there is none".

use super::{Cast, Scope};
use crate::unit::Value;
use crate::world::State;
use crate::{Phase, SkillSlot, Stage, Unit};
use madang_nav::Doors;
use madang_rules::*;

/// A realm, read only.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub stage: &'a Stage,
    pub rules: &'a Rules,
    pub now: Tick,
    pub doors: &'a Doors,
    known: Known<'a>,
}

#[derive(Clone, Copy)]
enum Known<'a> {
    Whole(&'a State),
    Own(UnitId, &'a Unit),
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn whole(stage: &'a Stage, now: Tick, state: &'a State) -> Self {
        Self { stage, rules: stage.rules(), now, doors: &state.doors, known: Known::Whole(state) }
    }

    #[inline]
    pub fn own(stage: &'a Stage, now: Tick, id: UnitId, unit: &'a Unit, doors: &'a Doors) -> Self {
        Self { stage, rules: stage.rules(), now, doors, known: Known::Own(id, unit) }
    }

    pub fn state(self) -> Option<&'a State> {
        match self.known {
            Known::Whole(state) => Some(state),
            Known::Own(..) => None,
        }
    }

    /// The one unit of a client's realm.
    pub fn own_id(self) -> Option<UnitId> {
        match self.known {
            Known::Whole(_) => None,
            Known::Own(id, _) => Some(id),
        }
    }

    /// The unit, even if it is gone.
    #[inline]
    pub fn unit(self, id: UnitId) -> Option<&'a Unit> {
        match self.known {
            Known::Whole(state) => state.entry(id).map(|entry| &entry.unit),
            Known::Own(own, unit) => (own == id).then_some(unit),
        }
    }

    /// The unit, or that there is no such unit.
    fn look_up(self, id: Option<UnitId>) -> Option<Option<&'a Unit>> {
        let unit = id.and_then(|id| self.unit(id));
        (unit.is_some() || id.is_none() || self.state().is_some()).then_some(unit)
    }

    fn recall(self, variable: Variable, scope: &Scope) -> Option<Option<Value>> {
        let own =
            self.look_up(Some(scope.cast.caster))?.and_then(|caster| caster.recall(scope.cast, variable));
        Some(own.or_else(|| self.state()?.marks.get(&variable).copied().map(Value::Unit)))
    }

    /// The party's unit, or that it has none.
    pub fn who(self, who: Who, scope: &Scope) -> Option<Option<UnitId>> {
        let caster = scope.cast.caster;
        Some(match who {
            Who::Caster => Some(caster),
            Who::Target => scope.target,
            Who::Owner => self.look_up(Some(caster))?.and_then(Unit::owner).or(Some(caster)),
            Who::Bearer => Some(scope.bearer),
            Who::Other => scope.other,
            Who::Here | Who::Home | Who::Leader => None,
            Who::Mark(variable) => match self.recall(variable, scope)? {
                Some(Value::Unit(id)) => Some(id),
                _ => None,
            },
        })
    }

    /// Where the party is, or that it is nowhere.
    pub fn place(self, who: Who, scope: &Scope) -> Option<Option<Point>> {
        match who {
            Who::Here => Some(Some(scope.here)),
            Who::Mark(variable) if let Some(Value::Place(point)) = self.recall(variable, scope)? => {
                Some(Some(point))
            }
            _ => Some(self.look_up(self.who(who, scope)?)?.map(Unit::position)),
        }
    }

    #[inline]
    pub fn number<Q: Kind>(self, formula: &Formula<Q>, scope: &Scope) -> Option<Fixed> {
        formula.evaluate(|reading| self.read(reading, scope))
    }

    /// An absent condition holds.
    #[inline]
    pub fn holds(self, condition: &Option<Formula<Condition>>, scope: &Scope) -> Option<bool> {
        condition.as_ref().map_or(Some(true), |condition| Some(self.number(condition, scope)?.holds()))
    }

    /// The formula with each answer beside its question, and its value.
    pub fn explain<Q: Kind>(self, formula: &Formula<Q>, scope: &Scope) -> Option<(String, Fixed)> {
        // Chance must be drawn once, and as often as it would be with no explaining.
        let mut draws = Vec::new();
        let result = formula.evaluate(|reading| {
            let answer = self.read(reading, scope)?;
            draws.extend((reading == Reading::Local(Local::Random)).then_some(answer));
            Some(answer)
        })?;
        let mut draws = draws.into_iter();
        let sum = formula.0.text(scope.cast.rank, |reading| {
            let answer = if reading == Reading::Local(Local::Random) {
                draws.next()
            } else {
                self.read(reading, scope)
            };
            format!("{}[{:.3}]", reading.text(&self.rules.names), answer.unwrap_or_default())
        });
        Some((sum, result))
    }

    pub fn read(self, reading: Reading, scope: &Scope) -> Option<Fixed> {
        let whole = |count: u16| Fixed::whole(count.into());
        Some(match reading {
            Reading::Local(Local::Rank) => whole(scope.cast.rank.into()),
            Reading::Local(Local::Amount) => scope.amount,
            Reading::Local(Local::Excess) => scope.excess,
            Reading::Local(Local::Held) => scope.held,
            Reading::Local(Local::Index) => whole(scope.index),
            Reading::Local(Local::Found) => whole(scope.found),
            Reading::Local(Local::Stacks) => whole(scope.stacks),
            Reading::Local(Local::Random) => {
                Fixed::millionths((self.state()?.dice.roll() % 1_000_000) as i64)
            }
            Reading::Thought(_) => Fixed::ZERO,
            Reading::Variable(variable) => match self.recall(variable, scope)? {
                Some(Value::Number(number)) => number,
                mark => mark.is_some().into(),
            },
            Reading::Of(who, attribute) => {
                let id = self.who(who, scope)?;
                match id.zip(self.look_up(id)?) {
                    Some((id, unit)) => self.attribute(id, unit, attribute, scope)?,
                    None => Fixed::ZERO,
                }
            }
            Reading::Distance(a, b) => {
                let ends = self.place(a, scope)?.zip(self.place(b, scope)?);
                ends.map_or(Fixed::ZERO, |(a, b)| a.distance(b).into())
            }
            Reading::Angle(a, b) => {
                let facing =
                    self.look_up(self.who(a, scope)?)?.map_or(scope.heading, |unit| unit.view.facing());
                let way = self
                    .place(a, scope)?
                    .zip(self.place(b, scope)?)
                    .and_then(|(a, b)| Heading::between(a, b));
                way.map_or(Fixed::ZERO, |way| {
                    Fixed::ratio(i64::from(facing.turn_to(way).unsigned_abs()) * 360, 256)
                })
            }
            Reading::Same(a, b) => {
                self.who(a, scope)?.zip(self.who(b, scope)?).is_some_and(|(a, b)| a == b).into()
            }
        })
    }

    /// How many charges beyond the first the unit can store now.
    pub fn spare(self, id: UnitId, unit: &Unit, slot: &SkillSlot) -> u16 {
        let scope =
            Scope::around(Cast { skill: Some(slot.skill), rank: slot.rank, ..Cast::innate(id) }, id, unit);
        let charges = self.rules.skills[slot.skill].charges.evaluate(|reading| match reading {
            // These would ask for the answer itself, or change it with each asking.
            Reading::Of(_, Attribute::Cooldown(_) | Attribute::Charges(_))
            | Reading::Local(Local::Random) => None,
            _ => self.read(reading, &scope),
        });
        charges.map_or(slot.spare, |charges| charges.floor() as u16 - 1)
    }

    pub fn attribute(self, id: UnitId, unit: &Unit, attribute: Attribute, scope: &Scope) -> Option<Fixed> {
        let phase = unit.casting.map(|casting| casting.phase);
        let stacks = |buff: BuffId, from: Option<UnitId>| {
            let copies = unit
                .buffs
                .iter()
                .filter(|held| held.buff == buff && from.is_none_or(|id| id == held.caster()));
            Fixed::whole(copies.map(|held| i64::from(held.stacks)).sum())
        };
        Some(match attribute {
            Attribute::Stat(stat) => unit.stat(stat),
            Attribute::Resource(resource) => unit.resource(resource),
            Attribute::Alive => unit.is_alive().into(),
            Attribute::Moving => unit.view.motion.is_moving().into(),
            Attribute::Casting => phase.is_some_and(|phase| phase != Phase::Recovery).into(),
            Attribute::WindingUp => (phase == Some(Phase::WindUp)).into(),
            Attribute::Enemy => {
                let caster = self.look_up(Some(scope.cast.caster))?;
                caster.is_some_and(|caster| !caster.view.side.is_with(unit.view.side, self.rules)).into()
            }
            Attribute::Shield => unit.shield(),
            Attribute::Is(kind) => self.rules.is_a(unit.view.kind, kind).into(),
            Attribute::Has(tag) => unit.has_tag(self.rules, tag).into(),
            Attribute::Buff(buff) => stacks(buff, None),
            Attribute::MyBuff(buff) => stacks(buff, Some(scope.cast.caster)),
            Attribute::Rank(skill) => Fixed::whole(unit.skill(skill).map_or(0, |slot| slot.rank.into())),
            Attribute::Cooldown(skill) => {
                let left =
                    unit.skill(skill).map(|slot| slot.ready_with(self.spare(id, unit, slot)).since(self.now));
                self.rules.tick_rate.seconds(left.unwrap_or_default().into())
            }
            Attribute::Charges(skill) => Fixed::whole(unit.skill(skill).map_or(0, |slot| {
                (i64::from(self.spare(id, unit, slot)) + 1 - i64::from(slot.missing(self.now))).max(0)
            })),
            Attribute::Summons(kind) => {
                let summons = self.state()?.entry(id)?.summons.iter().filter_map(|&summon| self.unit(summon));
                Fixed::whole(
                    summons.filter(|unit| unit.is_alive() && self.rules.is_a(unit.view.kind, kind)).count()
                        as i64,
                )
            }
            Attribute::In(region) => self.stage.is_in(region, unit.position()).into(),
        })
    }
}
