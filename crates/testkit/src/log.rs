//! The combat log, in words.

use madang_ai::Musing;
use madang_rules::task::TaskId;
use madang_rules::{Action, Rules, UnitId};
use madang_sim::{Ending, Happening};

/// One line, with `name` for each unit.
pub(crate) fn describe(happening: &Happening, rules: &Rules, name: impl Fn(UnitId) -> String) -> String {
    let names = &rules.names;
    match *happening {
        Happening::Cast { unit, skill, step: 0 } => format!("{} casts {}", name(unit), names.of(skill)),
        Happening::Cast { unit, skill, step } => {
            format!("{} casts {}, step {}", name(unit), names.of(skill), step + 1)
        }
        Happening::Refused { unit, skill, why } => {
            format!("{} cannot cast {}: {why}", name(unit), names.of(skill))
        }
        Happening::Cancelled { unit, skill } => format!("{}'s {} is cancelled", name(unit), names.of(skill)),
        Happening::Hit { source, target, effect, amount, absorbed } => {
            let kind =
                if let Action::Damage(damage) = &rules.effect(effect).action { damage.r#type } else { None };
            let sort = kind.map(|kind| format!(" {}", names.of(kind))).unwrap_or_default();
            let shields =
                if absorbed.holds() { format!(", after shields took {absorbed:.3}") } else { String::new() };
            format!("{} hits {} for {amount:.3}{sort}{shields}", name(source), name(target))
        }
        Happening::Healed { source, target, amount } => {
            format!("{} heals {} for {amount:.3}", name(source), name(target))
        }
        Happening::Provoked { source, target, amount, taunts } => {
            format!(
                "{} {} {} for {amount:.3} threat",
                name(source),
                if taunts { "taunts" } else { "provokes" },
                name(target)
            )
        }
        Happening::Adjusted { unit, resource, to } => {
            format!("{}'s {} is now {to:.3}", name(unit), names.of(resource))
        }
        Happening::Resisted { unit } => format!("{} is immune", name(unit)),
        Happening::Gained { unit, buff, stacks: 1 } => format!("{} gains {}", name(unit), names.of(buff)),
        Happening::Gained { unit, buff, stacks } => {
            format!("{} gains {}, {stacks} stacks", name(unit), names.of(buff))
        }
        Happening::Lost { unit, buff, how } => {
            let how = match how {
                Ending::Expired => "expires",
                Ending::Dispelled => "is dispelled",
                Ending::Broken => "breaks",
                Ending::Removed => "ends",
            };
            format!("{}'s {} {how}", name(unit), names.of(buff))
        }
        Happening::Died { unit, killer } => format!("{} dies, and {} has the kill", name(unit), name(killer)),
        Happening::Launched { caster, effect } => match &rules.effect(effect).action {
            Action::Missile(missile) => format!("{} launches the missile {}", name(caster), missile.missile),
            Action::Area(area) => format!("{} makes the area {}", name(caster), area.area),
            _ => String::new(),
        },
        Happening::Moved { unit, how, distance } => format!("a {how} takes {} {distance:.1} m", name(unit)),
        Happening::Revived { unit } => format!("{} lives again", name(unit)),
        Happening::Summoned { unit, owner } => format!("{} summons {}", name(owner), name(unit)),
        Happening::Left { unit } => format!("{} leaves the world", name(unit)),
        Happening::Curbed { caster, limit } => format!("{} has met the limit on {limit}", name(caster)),
        Happening::Reckoned { what, ref sum, result } if *sum == result.to_string() => {
            format!("  {what}: {sum}")
        }
        Happening::Reckoned { what, ref sum, result } => format!("  {what}: {sum} = {result:.3}"),
    }
}

/// The tasks that a unit is doing, from the root down.
pub(crate) fn tasks(doing: &[TaskId], rules: &Rules) -> String {
    let titles: Vec<_> = doing.iter().map(|&id| rules.title(rules.task(id))).collect();
    if titles.is_empty() { "nothing".to_owned() } else { titles.join(" > ") }
}

/// A line for what a unit has come to think, and then one for each reason.
pub(crate) fn musing(musing: &Musing, rules: &Rules, name: impl Fn(UnitId) -> String) -> Vec<String> {
    let Musing { unit, doing, target, goal, threats, reasons } = musing;
    let target = target.map(|target| format!(", after {}", name(target))).unwrap_or_default();
    let goal = goal
        .map(|goal| goal.as_metres())
        .map(|[x, z]| format!(", toward [{x:.1}, {z:.1}]"))
        .unwrap_or_default();
    let threats: Vec<_> = threats.iter().map(|&(id, threat)| format!("{} {threat:.1}", name(id))).collect();
    let mut lines = vec![format!("{} thinks: {}{target}{goal}", name(*unit), tasks(doing, rules))];
    lines.extend((!threats.is_empty()).then(|| format!("  threat: {}", threats.join(", "))));
    lines.extend(reasons.iter().map(|reason| format!("  {reason}")));
    lines
}
