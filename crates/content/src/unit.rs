//! The files in `units/`.

use crate::diagnostic::Mistakes;
use crate::measure::Measure;
use crate::source::Source;
use madang_rules::{AttackDef, Length, TickRate, UnitDef, limits};
use serde::Deserialize;
use toml::{Spanned, Value};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UnitFile {
    health: Spanned<Value>,
    speed: Measure,
    radius: Option<Measure>,
    attack: Option<AttackTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AttackTable {
    damage: Spanned<Value>,
    reach: Measure,
    duration: Measure,
    cooldown: Option<Measure>,
}

/// It fits a corridor of one cell with room to spare.
const DEFAULT_RADIUS: Length = Length(Length::METRE.0 / 4);

pub(crate) fn compile(
    name: &str,
    source: &Source,
    rate: TickRate,
    mistakes: &mut Mistakes,
) -> Option<UnitDef> {
    let file: UnitFile = mistakes.keep(source.parse_toml())?;
    let health = mistakes.keep(source.count(&file.health, limits::HEALTH));
    let speed = mistakes.keep(source.speed(&file.speed, rate, limits::SPEED));
    let radius = mistakes
        .keep(file.radius.map_or(Ok(DEFAULT_RADIUS), |radius| source.length(&radius, limits::RADIUS)));
    let attack = match &file.attack {
        Some(table) => Some(compile_attack(table, source, rate, mistakes)?),
        None => None,
    };
    Some(UnitDef { name: name.to_owned(), health: health?, speed: speed?, radius: radius?, attack })
}

fn compile_attack(
    table: &AttackTable,
    source: &Source,
    rate: TickRate,
    mistakes: &mut Mistakes,
) -> Option<AttackDef> {
    let damage = mistakes.keep(source.count(&table.damage, limits::DAMAGE));
    let reach = mistakes.keep(source.length(&table.reach, limits::REACH));
    let duration = mistakes.keep(source.span(&table.duration, rate, limits::SPAN));
    let cooldown = match &table.cooldown {
        Some(cooldown) => mistakes.keep(source.span(cooldown, rate, limits::SPAN)),
        None => duration,
    };
    Some(AttackDef { damage: damage?, reach: reach?, duration: duration?, cooldown: cooldown? })
}
