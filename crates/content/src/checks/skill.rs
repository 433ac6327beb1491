//! Skills and their steps.

use super::Checker;
use super::effects::{Home, Setting};
use crate::reader::At;
use madang_rules::*;

pub(crate) fn skill(checker: &mut Checker<'_>, skill: &SkillDef, at: At<'_>) {
    let combo = at.field("combo");
    if skill.combo.len() > limits::COMBO_STEPS {
        let message = format!("a combo has at most {} further steps", limits::COMBO_STEPS);
        checker.refuse(&[combo.item(limits::COMBO_STEPS)], message, "remove some");
    }
    let home = Home::Skill { has_combo: !skill.combo.is_empty() || !combo.is_sound() };
    let setting = Setting { ranks: skill.ranks.count() as u8, ..Setting::new(home) };
    for (step, at) in skill.steps().zip(std::iter::once(at).chain(combo.items())) {
        checker.step(step, setting, at);
        if skill.while_casting == WhileCasting::Overlap {
            checker.refuse_phases(step, at);
        }
    }
    for (later, step_at) in skill.combo.iter().zip(combo.items()) {
        if later.window.is_none() && !checker.may_recast && skill.toggle.is_none() {
            let remedy = "give it a `window`, or open it with a `recast` effect";
            checker.refuse(&[step_at.field("window"), at], "this step can never be pressed", remedy);
        }
    }
}

impl Checker<'_> {
    fn step(&mut self, step: &Step, setting: Setting, at: At<'_>) {
        self.require_percent(setting.values(&step.moving), at.field("moving"));
        if let Some(marked) = step.marked {
            self.require_mark(marked, at.field("marked"));
            if step.aim != AimKind::Unit {
                let message = "`marked` does nothing unless the step aims at a unit";
                self.refuse(&[at.field("marked"), at.field("aim")], message, "add `aim = \"unit\"`");
            }
        }
        if step.channel.is_zero() {
            let given = [
                ("on_tick", step.on_tick.is_empty()),
                ("on_end", step.on_end.is_empty()),
                ("upkeep", step.upkeep.0.is_empty()),
            ];
            for (name, _) in given.into_iter().filter(|&(_, is_empty)| !is_empty) {
                self.refuse_without(
                    at,
                    &[name],
                    "channel",
                    "say how long it channels, as in `channel = \"3s\"`",
                );
            }
        } else if step.every.is_zero() {
            self.refuse(&[at.field("every")], "ticks cannot come 0s apart", "give `every` a time above 0");
        }
        let is_far = matches!(step.aim, AimKind::Unit | AimKind::Point);
        let setting = Setting {
            has_target: matches!(step.aim, AimKind::Caster | AimKind::Unit),
            reach: if is_far { setting.most(&step.range, at.field("range")) } else { Fixed::ZERO },
            ..setting
        };
        for (block, name) in
            step.blocks().into_iter().zip(["on_start", "effects", "on_tick", "on_end", "on_cancel"])
        {
            self.block(block, setting, at.field(name));
        }
    }

    fn refuse_phases(&mut self, step: &Step, at: At<'_>) {
        let phases = [
            ("wind_up", &step.wind_up),
            ("hold", &step.hold),
            ("channel", &step.channel),
            ("recovery", &step.recovery),
        ];
        for (name, _) in phases.into_iter().filter(|(_, span)| !span.is_zero()) {
            let message = format!("a skill that overlaps others goes off at once, so it has no `{name}`");
            self.refuse(&[at.field(name)], message, "remove it, or change `while_casting`");
        }
    }
}
