//! What a skill is for, read from the same definition that the server runs.

use madang_rules::*;

/// A skill that names no one, such as a summoning, is worth casting when an enemy is this near.
const ALARM: Length = Length::metres(10);

/// Whom a step is for, and how far away they may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Purpose<'a> {
    /// `None` if it acts on no one but its caster.
    pub filter: Option<&'a Filter>,
    pub reach: Length,
    /// It heals, so it is wasted on the unhurt.
    pub mends: bool,
}

impl<'a> Purpose<'a> {
    pub fn of(rules: &'a Rules, step: &'a Step, rank: u8) -> Self {
        let range = length(&step.range, rank);
        let found = step.blocks().into_iter().find_map(|block| first_search(rules, block, rank));
        let (filter, reach) = match (step.aim, found) {
            (AimKind::Unit, _) => (Some(&step.targets), range),
            (AimKind::Point, found) => (found.map(|(filter, _)| filter), range),
            (_, Some((filter, reach))) => (Some(filter), reach),
            (_, None) => (None, ALARM),
        };
        let does = |test| step.blocks().into_iter().any(|block| has(rules, block, test));
        let mends = does(|action| matches!(action, Action::Heal(_)))
            && !does(|action| matches!(action, Action::Damage(_)));
        Self { filter, reach, mends }
    }
}

/// A formula over stats is taken to be short.
fn length<Q: Kind>(formula: &Formula<Q>, rank: u8) -> Length {
    formula.at_rank(rank).map_or(Length::metres(3), Length::from)
}

/// The filter of the first effect that looks for units, and how far from the list's start it finds them.
fn first_search(rules: &Rules, block: Block, rank: u8) -> Option<(&Filter, Length)> {
    let extent = |shape: &Shape| length(&shape.radius, rank).max(length(&shape.length, rank));
    let within = |effect: &Effect| effect.blocks().find_map(|inner| first_search(rules, inner, rank));
    rules.block(block).find_map(|effect| {
        let (filter, reach) = match &effect.action {
            Action::Select(select) => (&select.filter, extent(&select.shape)),
            Action::Area(area) if area.crossing.is_none() => (&area.targets, extent(&area.shape)),
            Action::Missile(missile) => (&missile.targets, length(&missile.range, rank)),
            Action::Dash(dash) => {
                within(effect).map(|(filter, reach)| (filter, reach + length(&dash.dash, rank)))?
            }
            _ => within(effect)?,
        };
        Some((filter, reach + length(&effect.ahead, rank)))
    })
}

fn has(rules: &Rules, block: Block, test: fn(&Action) -> bool) -> bool {
    rules
        .block(block)
        .any(|effect| test(&effect.action) || effect.blocks().any(|inner| has(rules, inner, test)))
}
