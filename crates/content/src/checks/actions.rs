//! What each action needs in order to do anything.

use super::Checker;
use super::effects::{Home, Setting};
use crate::lexicon::Standing;
use crate::reader::At;
use madang_rules::*;

impl Checker<'_> {
    pub(super) fn action(&mut self, action: &Action, setting: Setting, at: At<'_>) {
        self.may_stack |=
            matches!(action, Action::Buff(_) | Action::Shield(_)) && at.field("duration").is_given;
        match action {
            Action::Adjust(adjust) if adjust.to.is_none() && !at.field("by").is_given => {
                self.refuse(
                    &[at.field("adjust"), at.field("by")],
                    "this changes nothing",
                    "add `to` or `by`",
                );
            }
            Action::Spend(_) if setting.home != Home::Buff => {
                self.refuse(&[at.field("spend")], "`spend` works only in a buff's trigger", "use `remove`");
            }
            Action::Prevent(_) if !setting.has_threat => {
                self.refuse(
                    &[at.field("prevent")],
                    "there is no damage to prevent here",
                    "use it in a trigger with `on = \"threatened\"`, with no delay",
                );
            }
            Action::Dispel(dispel) if dispel.dispel.is_empty() => {
                self.refuse(&[at.field("dispel")], "this dispels nothing", "name a tag of the buffs to take");
            }
            Action::Dismiss(dismiss) if !dismiss.dismiss => self.refuse_false(at.field("dismiss")),
            Action::Interrupt(interrupt) if !interrupt.interrupt => self.refuse_false(at.field("interrupt")),
            Action::Recast(_)
                if matches!(setting.home, Home::Skill { has_combo: false } | Home::Elsewhere) =>
            {
                self.refuse(
                    &[at.field("recast")],
                    "there is no step to press next",
                    "use it in a skill with a `combo`",
                );
            }
            // A buff's trigger can recast for the cast that gave it.
            Action::Recast(_) | Action::Invoke(_) | Action::Buff(_) | Action::Shield(_) => {
                self.may_recast = true
            }
            Action::Mark(mark) if at.field("mark").is_sound() => {
                self.lexicon.set_standing(Namespace::Variable, mark.mark.0.index(), Standing::Mark);
            }
            Action::Damage(damage) => self.party(damage.from, setting.with_target(true), at.field("from")),
            Action::Teleport(teleport) => self.party(teleport.teleport, setting, at.field("teleport")),
            Action::Knockback(knockback) => self.require_speed(&knockback.speed, at),
            Action::Dash(dash) => {
                self.require_speed(&dash.speed, at);
                self.block(dash.then, setting.afresh().with_target(true), at.field("then"));
            }
            Action::Summon(summon) => {
                self.require_concrete(summon.summon, at.field("summon"));
                self.block(summon.then, setting.with_target(true), at.field("then"));
            }
            Action::Chain(chain) => {
                let reach = setting.most(&chain.radius, at.field("radius"));
                self.needed_block(
                    chain.then,
                    Setting { reach, ..setting.with_target(true) },
                    at.field("then"),
                );
            }
            Action::Select(select) => {
                let found = self.shape(&select.shape, setting, at);
                self.block(select.then, found.with_target(true), at.field("then"));
                self.block(select.none, setting.with_target(false), at.field("none"));
            }
            Action::Missile(missile) => self.missile(missile, setting, at),
            Action::Area(area) => self.area(area, setting, at),
            Action::Repeat(repeat) => self.needed_block(repeat.then, setting, at.field("then")),
            Action::Sequence(sequence) => self.needed_block(sequence.then, setting, at.field("then")),
            _ => {}
        }
    }

    fn missile(&mut self, missile: &Missile, setting: Setting, at: At<'_>) {
        self.require_speed(&missile.speed, at);
        self.party(missile.from, setting, at.field("from"));
        let is_guided = missile.flight.is_guided();
        if is_guided && !setting.has_target {
            let remedy = "use `aim = \"unit\"`, or launch it in the `then` of a `select`";
            self.refuse(
                &[at.field("flight")],
                "a homing missile needs a target, and there is none here",
                remedy,
            );
        }
        if missile.flight == Flight::Homing && !missile.pierce.is_zero() {
            self.refuse(
                &[at.field("pierce")],
                "a homing missile hits no one but its target",
                "remove `pierce`",
            );
        }
        if is_guided && !missile.bend.is_empty() {
            let (at, remedy) = ([at.field("bend"), at.field("flight")], "remove `bend` or `flight`");
            self.refuse(&at, "a missile that turns after its target cannot also bend", remedy);
        }
        if missile.bend.len() > limits::BENDS {
            self.refuse(
                &[at.field("bend")],
                format!("a bend has at most {} points", limits::BENDS),
                "use fewer",
            );
        }
        if missile.range.is_zero() {
            self.refuse(&[at.field("range")], "this missile goes nowhere", "give it a range above 0");
        }
        let mut range = setting.most(&missile.range, at.field("range"));
        let stops_at_the_aim = missile.flight != Flight::Straight || !at.field("flight").is_sound();
        if stops_at_the_aim && missile.from == Who::Caster {
            range = range.min(setting.reach);
        }
        let swing = madang_sim::arc_reach(missile);
        // One that is guided ends where its target is, however far it has flown.
        let end = if is_guided && missile.from != Who::Caster {
            setting
        } else {
            self.further(
                setting.at(missile.from),
                range * swing,
                at.field(if swing > Fixed::ONE { "bend" } else { "range" }),
            )
        };
        self.block(missile.on_hit, end.with_target(true), at.field("on_hit"));
        self.block(missile.on_end, end.with_target(false), at.field("on_end"));
    }

    fn area(&mut self, area: &Area, setting: Setting, at: At<'_>) {
        if area.duration.is_zero() && at.field("duration").is_given {
            self.refuse(
                &[at.field("duration")],
                "this area ends as it is made",
                "lengthen it, or use `select`",
            );
        }
        if area.every.is_zero() && !area.on_tick.is_empty() {
            self.refuse(&[at.field("every")], "ticks cannot come 0s apart", "give `every` a time above 0");
        }
        if area.follow.is_some() && !area.speed.is_zero() {
            self.refuse(&[at.field("speed")], "an area that follows a unit does not drift", "remove `speed`");
        }
        area.follow.into_iter().for_each(|who| self.party(who, setting, at.field("follow")));
        let drift =
            setting.most(&area.speed, at.field("speed")) * setting.most(&area.duration, at.field("duration"));
        let end = self.further(setting.at(area.follow.unwrap_or(Who::Here)), drift, at.field("speed"));
        let inside = self.shape(&area.shape, end, at);
        for (block, name) in
            [(area.on_enter, "on_enter"), (area.on_tick, "on_tick"), (area.on_exit, "on_exit")]
        {
            self.block(block, inside.with_target(true), at.field(name));
        }
        self.block(area.on_end, end.with_target(false), at.field("on_end"));
        if let Some(crossing) = &area.crossing {
            self.may_cross = true;
            let (at, then) = (at.field("crossing"), at.field("crossing").field("then"));
            if !crossing.destroy && !crossing.reflect && crossing.then.is_empty() {
                self.refuse(
                    &[at],
                    "this does nothing to missiles",
                    "add `then`, or remove `destroy = false`",
                );
            }
            self.block(crossing.then, Setting { has_other: true, ..inside.with_target(false) }, then);
        }
    }

    fn require_speed(&mut self, speed: &Formula<Speed>, at: At<'_>) {
        if speed.is_zero() {
            self.refuse(&[at.field("speed")], "at this speed it never arrives", "give it a speed above 0");
        }
    }

    fn refuse_false(&mut self, at: At<'_>) {
        self.refuse(&[at], "this does nothing", "write `true`, or remove the effect");
    }
}
