//! Keeping a skill's slot: its charges, its combo's window, and its rank.

use super::buffs::Lasting;
use super::{Cast, Run, Scope};
use crate::unit::{Casting, Combo, any_of};
use crate::{Ending, SkillSlot};
use madang_rules::*;

impl Run<'_> {
    pub(super) fn note_press(&mut self, id: UnitId, casting: &Casting, scope: &Scope) -> Option<()> {
        let (def, now) = (&self.rules.skills[casting.skill], self.now);
        let slot = self.unit_mut(id)?.slot_mut(casting.skill)?;
        slot.pressed = now;
        slot.combo =
            (!def.combo.is_empty()).then_some(Combo { began: casting.began, done: casting.step, open: None });
        match def.cooldown_starts {
            _ if casting.step > 0 => {}
            CooldownStart::Press => self.spend_charge(id, scope)?,
            CooldownStart::Effect | CooldownStart::End => slot.owed = Some(0),
        }
        Some(())
    }

    pub(super) fn note_going_off(
        &mut self,
        id: UnitId,
        casting: &Casting,
        stamp: Moment,
        scope: &Scope,
    ) -> Option<()> {
        let def = &self.rules.skills[casting.skill];
        if casting.step == 0 && def.cooldown_starts == CooldownStart::Effect {
            self.spend_charge(id, scope);
        }
        let (next, step) = self.next_step(def, casting.step, scope)?;
        let closes = stamp + self.ticks(step.window.as_ref()?, scope)?.into();
        self.unit_mut(id)?.slot_mut(casting.skill)?.combo.as_mut()?.open = Some((next, closes));
        Some(())
    }

    fn next_step<'a>(&self, def: &'a SkillDef, done: u8, scope: &Scope) -> Option<(u8, &'a ComboStep)> {
        (1..)
            .zip(&def.combo)
            .skip(done.into())
            .find(|(_, step)| self.reader().holds(&step.r#if, scope) != Some(false))
    }

    fn spend_charge(&mut self, id: UnitId, scope: &Scope) -> Option<()> {
        let (skill, now) = (scope.cast.skill?, self.now);
        let def = &self.rules.skills[skill];
        let each = self.ticks(&def.cooldown, scope).unwrap_or_default();
        let charges = self.count(&def.charges, scope).unwrap_or(1);
        self.unit_mut(id)?.slot_mut(skill)?.spend(now, each, charges);
        Some(())
    }

    /// Settles a charge that is still owed, if the cast is over and nothing more of it can be pressed.
    pub(super) fn conclude(&mut self, id: UnitId, skill: SkillId) -> Option<()> {
        let unit = self.unit(id).filter(|unit| unit.casting.is_none_or(|casting| casting.skill != skill))?;
        let slot = unit.skill(skill).filter(|slot| slot.owed.is_some() && slot.window().is_none())?;
        if self.rules.skills[skill].cooldown_starts != CooldownStart::End {
            return self.unit_mut(id)?.slot_mut(skill).map(|slot| slot.owed = None);
        }
        let began = slot.combo.map_or(slot.pressed, |combo| combo.began);
        self.spend_charge(
            id,
            &Scope::around(Cast { caster: id, skill: Some(skill), began, rank: slot.rank }, id, unit),
        )
    }

    /// Closes each window that no press can be in time for any more.
    pub(super) fn close_windows(&mut self, id: UnitId) -> Option<()> {
        for index in 0..self.unit(id)?.skills.len() {
            let unit = self.unit(id)?;
            let slot = &unit.skills[index];
            let awaited = |closes| {
                unit.buffered.is_some_and(|press| press.skill == slot.skill && press.stamp <= closes)
            };
            if slot.window().is_some_and(|(_, closes)| closes.floor() < self.now && !awaited(closes)) {
                self.close_window(id, slot.skill);
            }
        }
        Some(())
    }

    pub(super) fn close_window(&mut self, id: UnitId, skill: SkillId) -> Option<()> {
        self.unit_mut(id)?.slot_mut(skill)?.combo.as_mut()?.open = None;
        self.conclude(id, skill)
    }

    /// Opens the next step of the scope's cast, if that is still its skill's latest.
    pub(super) fn reopen(&mut self, span: Ticks, scope: &Scope) -> Option<()> {
        let Cast { caster, skill, began, .. } = scope.cast;
        let combo = self.living(caster)?.skill(skill?)?.combo.filter(|combo| combo.began == began)?;
        if span == Ticks(0) {
            return self.close_window(caster, skill?);
        }
        let open =
            (self.next_step(&self.rules.skills[skill?], combo.done, scope)?.0, (self.now + span).into());
        self.unit_mut(caster)?.slot_mut(skill?)?.combo.as_mut()?.open = Some(open);
        Some(())
    }

    pub(super) fn shift_cooldowns(&mut self, id: UnitId, change: &Cooldown, scope: &Scope) -> Option<()> {
        let (rules, now, seconds) =
            (self.rules, self.now, self.reckon("cooldown change", &change.cooldown, scope)?);
        let ticks =
            rules.tick_rate.ticks_in(seconds.abs()).0 as i32 * if seconds < Fixed::ZERO { -1 } else { 1 };
        let means_own = change.skills.is_empty() && change.tagged.is_empty();
        for slot in &mut self.unit_mut(id)?.skills {
            if means_own && Some(slot.skill) == scope.cast.skill {
                match &mut slot.owed {
                    Some(owed) => *owed = owed.saturating_add(ticks),
                    None => slot.shift(now, ticks),
                }
            } else if change.skills.contains(&slot.skill)
                || any_of(&change.tagged, &rules.skills[slot.skill].tags)
            {
                slot.shift(now, ticks);
            }
        }
        Some(())
    }

    pub(super) fn learn(&mut self, id: UnitId, learn: &Learn, scope: &Scope) -> Option<()> {
        let (skill, ranks) = (learn.learn, self.number(&learn.ranks, scope)?.round());
        let def = &self.rules.skills[skill];
        let unit = self.unit_mut(id)?;
        if unit.skill(skill).is_none() && unit.skills.len() < limits::UNIT_SKILLS {
            unit.skills.push(SkillSlot::new(skill, 0));
        }
        let slot = unit.slot_mut(skill)?;
        let before = slot.rank;
        slot.rank = (i64::from(before) + ranks).clamp(0, def.ranks.count().max(before.into()).into()) as u8;
        if slot.rank != before {
            // The passive is worked out again at its new rank, and being without it for a moment must cost nothing.
            let resources = unit.resources.clone();
            if let Some(held) = unit
                .buffs
                .iter()
                .find(|held| held.cast.key() == (Some(skill), Tick(0)) && Some(held.buff) == def.passive)
            {
                let serial = held.serial;
                self.end_buff(id, serial, Ending::Removed, scope);
            }
            self.give_passive(id, skill, scope.depth);
            self.refill(id, &resources);
        }
        Some(())
    }

    pub(super) fn give_passive(&mut self, id: UnitId, skill: SkillId, depth: u8) -> Option<()> {
        let rank = self.unit(id)?.skill(skill).filter(|slot| slot.rank > 0)?.rank;
        self.give_innate(
            self.rules.skills[skill].passive?,
            Cast { skill: Some(skill), rank, ..Cast::innate(id) },
            depth,
        )
    }

    /// Gives the caster a buff of its own, unless it has kept it.
    pub(super) fn give_innate(&mut self, buff: BuffId, cast: Cast, depth: u8) -> Option<()> {
        let unit = self.unit(cast.caster)?;
        if unit.buffs.iter().any(|held| held.buff == buff && held.cast == cast) {
            return None;
        }
        let scope = Scope { depth, ..Scope::around(cast, cast.caster, unit) };
        self.apply_buff(cast.caster, buff, Lasting::Stated(None), 1, Fixed::ZERO, &scope)
    }
}
