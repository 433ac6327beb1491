//! `game.toml` and units.

use super::Checker;
use super::effects::Home;
use crate::lexicon::Lexicon;
use crate::reader::At;
use madang_rules::*;

/// The stat that says how much of `resource` a unit can have.
pub(crate) fn max_of(resource: ResourceId, lexicon: &Lexicon) -> Option<StatId> {
    let [max, _] = ResourceStats::names(lexicon.name(Namespace::Resource, resource.index()));
    lexicon.find(Namespace::Stat, &max).map(|(id, _)| StatId(id))
}

pub(crate) fn game(checker: &mut Checker<'_>, game: &GameDef, at: At<'_>) {
    let (player, resources) = (at.field("player"), at.field("resources"));
    if game.player.is_empty() && player.is_given {
        checker.refuse(&[player], "a player needs a unit", "name one");
    }
    game.player.iter().zip(player.items()).for_each(|(&kind, at)| checker.require_concrete(kind, at));
    let mut vital = game.resources.iter().filter(|(_, resource)| resource.vital);
    match vital.next() {
        None => checker.refuse(
            &[resources],
            "no resource is vital",
            "add `vital = true` to the one that units die without",
        ),
        Some((id, first)) if first.start.0 == Fixed::ZERO => {
            let start = resources.item(id.index()).field("start");
            checker.refuse(&[start], "every unit would spawn dead", "start the vital resource above 0%");
        }
        Some(_) => {}
    }
    for (id, _) in vital {
        checker.refuse(
            &[resources.item(id.index()).field("vital")],
            "only one resource can be vital",
            "remove this",
        );
    }
    checker.require_percent([game.path_budget.0], at.field("path_budget"));
    if game.regen_every.0 == Fixed::ZERO {
        checker.refuse(
            &[at.field("regen_every")],
            "resources cannot regenerate 0s apart",
            "give it a time above 0",
        );
    }
    for (id, stat) in game.stats.iter() {
        let at = at.field("stats").item(id.index());
        if stat.min.zip(stat.max).is_some_and(|(min, max)| min.0 > max.0) {
            checker.refuse(&[at.field("min"), at.field("max")], "`min` is above `max`", "swap them");
        }
        if at.field("default").is_given {
            checker.base_stat(game, id, stat.default.0, at.field("default"));
        }
    }
}

pub(crate) fn unit(checker: &mut Checker<'_>, game: &GameDef, unit: &UnitDef, at: At<'_>) {
    for &(id, base) in &unit.stats.0 {
        checker.base_stat(game, id, base.0, at.field("stats").item(id.index()));
    }
    let skills: Vec<_> =
        unit.skills.iter().zip(at.field("skills").items()).take(limits::UNIT_SKILLS + 1).collect();
    for (index, &(learned, at)) in skills.iter().enumerate() {
        if index == limits::UNIT_SKILLS {
            checker.refuse(
                &[at],
                format!("a unit has at most {} skills", limits::UNIT_SKILLS),
                "remove some",
            );
        } else if skills[..index].iter().any(|(other, at)| other.skill == learned.skill && at.is_sound()) {
            checker.refuse(&[at], "the unit has this skill already", "remove one");
        }
    }
    if unit.buffs.len() > limits::UNIT_BUFFS {
        let message = format!("a unit has at most {} buffs", limits::UNIT_BUFFS);
        checker.refuse(&[at.field("buffs").item(limits::UNIT_BUFFS)], message, "remove some");
    }
    if let Some(behaviour) = unit.behaviour {
        checker.require_skills(unit, behaviour, at.field("behaviour"), &[at.field("skills")]);
    }
    checker.triggers(&unit.triggers, Home::Elsewhere, at.field("triggers"));
}

impl Checker<'_> {
    /// The engine itself gives some stats a meaning, and so a range.
    fn base_stat(&mut self, game: &GameDef, id: StatId, base: Fixed, at: At<'_>) {
        let name = self.lexicon.name(Namespace::Stat, id.index());
        let resource =
            name.strip_prefix("max_").and_then(|resource| self.lexicon.find(Namespace::Resource, resource));
        let (least, most) = match resource {
            _ if id == StatId::SPEED => (0, limits::SPEED),
            Some((resource, _)) => (game.resources[ResourceId(resource)].vital.into(), limits::AMOUNT),
            None => return,
        };
        let is_all_there_is = game.stats[id].derived.is_none() && game.stats[id].min.is_none();
        if base > Fixed::whole(most) || base < Fixed::whole(least) && is_all_there_is {
            self.refuse(
                &[at],
                format!("{base} is out of the range of `{name}`"),
                format!("use {least} to {most}"),
            );
        }
    }
}
