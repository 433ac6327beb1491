//! Buffs and triggers.

use super::Checker;
use super::effects::{Home, Setting};
use crate::reader::At;
use madang_rules::*;

pub(crate) fn buff(checker: &mut Checker<'_>, buff: &BuffDef, at: At<'_>) {
    let (every, triggers) = (at.field("every"), at.field("triggers"));
    if buff.every.is_none() {
        let remedy = "say how often the buff ticks, as in `every = \"1s\"`";
        for (_, at) in
            buff.triggers.iter().zip(triggers.items()).filter(|(trigger, _)| trigger.on == Occasion::Tick)
        {
            checker.refuse(&[at.field("on"), every], "a `tick` trigger does nothing without `every`", remedy);
        }
        if !buff.upkeep.0.is_empty() {
            checker.refuse_without(at, &["upkeep"], "every", remedy);
        }
        if buff.ticking != Ticking::default() || buff.ticking_on_stack.is_some() {
            checker.refuse_without(at, &["ticking", "ticking_on_stack"], "every", remedy);
        }
    }
    if buff.every.as_ref().is_some_and(Formula::is_zero) {
        checker.refuse(&[every], "ticks cannot come 0s apart", "give `every` a time above 0");
    }
    if buff.carry_over.0 > Fixed::ZERO && buff.refresh != Refresh::Restart {
        let message = "`carry_over` does nothing unless the buff restarts";
        checker.refuse(&[at.field("carry_over")], message, "remove it, or write `refresh = \"restart\"`");
    }
    checker.require_percent([buff.carry_over.0], at.field("carry_over"));
    for (modifier, at) in buff.modifiers.iter().zip(at.field("modifiers").items()) {
        checker.require_percent(Setting::new(Home::Buff).values(&modifier.percent), at.field("percent"));
        if !["add", "percent", "times"].into_iter().any(|name| at.field(name).is_given) {
            checker.refuse(
                &[at, at.field("add")],
                "this changes nothing",
                "give it `add`, `percent` or `times`",
            );
        }
    }
    if buff.aura.as_ref().is_some_and(|aura| aura.radius.is_zero()) {
        checker.refuse(
            &[at.field("aura").field("radius")],
            "this aura has no size",
            "give it a radius above 0",
        );
    }
    checker.triggers(&buff.triggers, Home::Buff, triggers);
}

impl Checker<'_> {
    pub(super) fn triggers(&mut self, triggers: &[Trigger], home: Home, at: At<'_>) {
        use Occasion::*;
        for (trigger, at) in triggers.iter().zip(at.items()) {
            let (on, word) = (at.field("on"), trigger.on.word());
            if home != Home::Buff && trigger.on.concerns_buff() {
                let remedy = "move the trigger to a buff, and put that in the unit's `buffs`";
                self.refuse(&[on], format!("`{word}` happens to a buff, and not to a unit"), remedy);
            }
            let is_about_time = matches!(trigger.on, Apply | Tick | Expire);
            let idle = [
                ("resource", trigger.resource.is_some() && trigger.on != Emptied),
                (
                    "type",
                    !trigger.r#type.is_empty()
                        && (is_about_time || matches!(trigger.on, Dispel | End | Healed | Resisted | Cast)),
                ),
                ("tags", !trigger.tags.is_empty() && is_about_time),
            ];
            for (name, _) in idle.into_iter().filter(|&(_, is_idle)| is_idle) {
                self.refuse(
                    &[at.field(name), on],
                    format!("`{name}` means nothing on `{word}`"),
                    "remove it",
                );
            }
            let has_other = !on.is_sound() || !(is_about_time || trigger.on == Cast);
            self.needed_block(
                trigger.then,
                Setting {
                    has_other,
                    has_threat: !on.is_sound() || trigger.on == Threatened,
                    ..Setting::new(home)
                },
                at.field("then"),
            );
        }
    }
}
