//! What a skill is for, read from the same definition that the server runs.

use madang_rules::*;
use madang_sim::Unit;

/// A skill that names no one, such as a summoning, is worth casting when an enemy is this near.
const ALARM: Length = Length::metres(10);
/// The reach of a unit with no skill for enemies.
const ARMS_LENGTH: Length = Length(Length::METRE.0 * 3 / 2);

/// Whom a step is for, and how far away they may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Purpose<'a> {
    /// `None` if it acts on no one but its caster.
    pub filter: Option<&'a Filter>,
    pub reach: Length,
    /// It does not touch those who are nearer than this.
    pub hole: Length,
    /// What its missile covers in a tick, if it has one that flies blind.
    pub flight: Option<Length>,
    /// It heals, so it is wasted on the unhurt.
    pub mends: bool,
}

impl<'a> Purpose<'a> {
    pub fn of(rules: &'a Rules, step: &'a Step, rank: u8) -> Self {
        let range = length(&step.range, rank);
        let found = step.blocks().into_iter().find_map(|block| first_search(rules, block, rank));
        let found = found.unwrap_or(Self::new(None, ALARM));
        let aimed = match step.aim {
            AimKind::Unit => Self::new(Some(&step.targets), range),
            AimKind::Point => Self { reach: range, hole: Length(0), ..found },
            AimKind::Caster | AimKind::Direction => found,
        };
        let does = |test| step.blocks().into_iter().any(|block| has(rules, block, test));
        let mends = does(|action| matches!(action, Action::Heal(_)))
            && !does(|action| matches!(action, Action::Damage(_)));
        Self { mends, reach: aimed.reach.clamp(Length(0), limits::REACH), ..aimed }
    }

    fn new(filter: Option<&'a Filter>, reach: Length) -> Self {
        Self { filter, reach, hole: Length(0), flight: None, mends: false }
    }

    /// What strikes everyone is still meant for enemies, unless it heals or is after corpses.
    pub fn is_for_enemies(&self) -> bool {
        self.filter.is_none_or(|filter| match filter.select {
            _ if filter.life == Life::Dead => false,
            Relation::Enemies => true,
            Relation::Others | Relation::All => !self.mends,
            Relation::Allies | Relation::OtherAllies | Relation::Summons => false,
        })
    }
}

/// How far a unit's skills for enemies reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub all: Length,
    pub any: Length,
}

impl Reach {
    /// Skills that are `reserved`, or that strike only behind their caster, do not count.
    pub fn of(rules: &Rules, unit: &Unit, reserved: &[SkillId]) -> Self {
        let known = unit.skills().iter().filter(|slot| slot.rank > 0 && !reserved.contains(&slot.skill));
        let purposes = known.map(|slot| Purpose::of(rules, &rules.skills[slot.skill].first, slot.rank));
        let attacks = purposes.filter(|purpose| purpose.filter.is_some() && purpose.is_for_enemies());
        let reaches = attacks.map(|purpose| purpose.reach).filter(|&reach| reach > Length(0));
        Self { all: reaches.clone().min().unwrap_or(ARMS_LENGTH), any: reaches.max().unwrap_or_default() }
    }
}

/// A formula over stats is taken to be short.
fn length<Q: Kind>(formula: &Formula<Q>, rank: u8) -> Length {
    formula.at_rank(rank).map_or(Length::metres(3), Length::from)
}

/// What the first effect that looks for units finds, counted from the list's start.
fn first_search(rules: &Rules, block: Block, rank: u8) -> Option<Purpose<'_>> {
    let shaped = |filter, shape: &Shape| Purpose {
        hole: shape.inner.at_rank(rank).map(Length::from).unwrap_or_default(),
        ..Purpose::new(Some(filter), length(&shape.radius, rank).max(length(&shape.length, rank)))
    };
    let within = |effect: &Effect| effect.blocks().find_map(|inner| first_search(rules, inner, rank));
    rules.block(block).find_map(|effect| {
        let (found, further) = match &effect.action {
            Action::Select(select) => (shaped(&select.filter, &select.shape), Length(0)),
            Action::Area(area) if area.crossing.is_none() => (shaped(&area.targets, &area.shape), Length(0)),
            Action::Missile(missile) => {
                let is_blind = matches!(missile.flight, Flight::Straight | Flight::ToHere);
                let speed = missile.speed.at_rank(rank).filter(|_| is_blind);
                let flight = speed.map(|speed| rules.tick_rate.stride(speed).max(Length(1)));
                (
                    Purpose { flight, ..Purpose::new(Some(&missile.targets), length(&missile.range, rank)) },
                    Length(0),
                )
            }
            Action::Dash(dash) => (Purpose { hole: Length(0), ..within(effect)? }, length(&dash.dash, rank)),
            _ => (within(effect)?, Length(0)),
        };
        Some(Purpose { reach: found.reach + further + length(&effect.ahead, rank), ..found })
    })
}

fn has(rules: &Rules, block: Block, test: fn(&Action) -> bool) -> bool {
    rules
        .block(block)
        .any(|effect| test(&effect.action) || effect.blocks().any(|inner| has(rules, inner, test)))
}
