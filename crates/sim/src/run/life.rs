//! Coming into the world, dying, coming back, and leaving. All of it is the server's.

use super::triggers::Stimulus;
use super::{Cast, Run, Scope};
use crate::unit::{Existence, Summoned};
use crate::{Ending, Happening, Unit};
use madang_rules::*;

/// How far from where it was wanted a unit may be put.
pub(super) const LEEWAY: Length = Length::metres(3);

impl Run<'_> {
    /// Gives a unit what its definition says that it starts with.
    pub fn equip(&mut self, id: UnitId, depth: u8) -> Option<()> {
        let rules = self.rules;
        let fill = |unit: &mut Unit| {
            for (resource, def) in rules.game.resources.iter() {
                let start = unit.capacity(rules, resource) * def.start.0;
                unit.set_resource(rules, resource, start.max((resource == rules.vital()).into()));
            }
        };
        // Before, so that the buffs meet a living unit, and after, since they may raise what it can hold.
        fill(self.unit_mut(id)?);
        self.give_innate_buffs(id, depth);
        self.unit_mut(id).filter(|unit| unit.is_alive()).map(fill)
    }

    /// Sets each of the unit's resources, as far as it can hold them. It neither kills nor revives.
    pub fn refill(&mut self, id: UnitId, amounts: &[Fixed]) -> Option<()> {
        let rules = self.rules;
        let unit =
            self.unit_mut(id).filter(|unit| unit.is_alive() == amounts[rules.vital().index()].holds())?;
        rules
            .game
            .resources
            .iter()
            .zip(amounts)
            .for_each(|((resource, _), &amount)| unit.set_resource(rules, resource, amount));
        Some(())
    }

    pub fn give_innate_buffs(&mut self, id: UnitId, depth: u8) -> Option<()> {
        for &buff in &self.rules.units[self.unit(id)?.view.kind].buffs {
            self.give_innate(buff, Cast::innate(id), depth);
        }
        for index in 0..self.unit(id)?.skills.len() {
            self.give_passive(id, self.unit(id)?.skills[index].skill, depth);
        }
        Some(())
    }

    pub(super) fn summon(&mut self, summon: &Summon, scope: &Scope) -> Option<()> {
        let (stage, kind, reader) = (self.stage, summon.summon, self.reader());
        let owner = reader.who(Who::Owner, scope)??;
        let entry = reader.state()?.entry(owner).filter(|entry| entry.unit.existence != Existence::Gone)?;
        if scope.depth >= limits::GENERATIONS {
            return self.curb(scope, "summons that summon");
        }
        let at = stage.grid().nearest_place(scope.here, self.rules.body(kind), LEEWAY, reader.doors)?;
        let until = match &summon.duration {
            Some(duration) => Some(self.now + self.ticks(duration, scope)?),
            None => None,
        };
        let mut unit = Unit::new(stage, kind, entry.unit.view.side, at);
        unit.view.motion.heading = scope.heading;
        unit.summoned = Some(Summoned { owner, until, depth: scope.depth + 1 });

        let is_rival =
            |id: &UnitId| reader.unit(*id).is_some_and(|unit| unit.view.kind == kind && unit.is_alive());
        let rivals: Vec<UnitId> = entry.summons.iter().copied().filter(is_rival).collect();
        let surplus = (rivals.len() + 1).saturating_sub(self.count(&summon.limit, scope)?.into());
        if entry.summons.len() - surplus >= limits::UNIT_SUMMONS {
            return self.curb(scope, "summons of one unit");
        }
        self.charge(scope, SUMMONING_WORK)?;
        rivals[..surplus].iter().for_each(|&oldest| _ = self.leave(oldest));

        let state = self.whole()?;
        let id = state.insert(unit)?;
        state.entry_mut(owner)?.summons.push(id);
        self.note(Happening::Summoned { unit: id, owner });
        self.equip(id, scope.depth + 1);
        self.block(summon.then, &scope.upon(Some(id), at, scope.index.into()));
        Some(())
    }

    pub(super) fn die(&mut self, id: UnitId, stimulus: &Stimulus, cause: &Scope) -> Option<()> {
        let unit = self.unit(id)?;
        let (def, around) = (&self.rules.units[unit.view.kind], Scope::around(Cast::innate(id), id, unit));
        let respawn = def
            .respawn
            .as_ref()
            .filter(|_| unit.summoned.is_none())
            .and_then(|after| self.ticks(after, &around));
        let corpse = (!unit.held).then(|| self.rules.tick_rate.ticks_in(def.corpse.0));
        // At least a tick, so that viewers see it die.
        let until = respawn.or(corpse).map(|span| self.now + span.max(Ticks(1)));
        self.unit_mut(id)?.existence =
            Existence::Dead { until, respawns: respawn.is_some(), dismissed: false };
        let striker = cause.cast.caster;
        let killer = self.unit(striker).and_then(Unit::owner).unwrap_or(striker);
        self.note(Happening::Died { unit: id, killer });
        self.halt(id);

        self.fire(id, Occasion::Death, stimulus);
        for credited in
            [striker].into_iter().chain((killer != striker).then_some(killer)).filter(|&unit| unit != id)
        {
            self.fire(credited, Occasion::Kill, &Stimulus { other: Some(id), ..*stimulus });
        }
        self.each_buff(id, |run, serial, buff| {
            if run.rules.buffs[buff].on_death == OnDeath::Remove && run.living(id).is_none() {
                run.end_buff(id, serial, Ending::Removed, cause);
            }
        })
    }

    /// Ends all that the unit is in the middle of.
    pub fn halt(&mut self, id: UnitId) -> Option<()> {
        let unit = self.unit_mut(id)?;
        unit.buffered = None;
        unit.end_rush();
        unit.view.motion.end_way();
        self.cancel(id, limits::GENERATIONS);
        for index in 0..self.unit(id)?.skills.len() {
            self.close_window(id, self.unit(id)?.skills[index].skill);
        }
        Some(())
    }

    /// Brings a dead unit back where it is, with a `share` of its vital resource and the others as they were, or
    /// else as it first started.
    pub(super) fn revive(&mut self, id: UnitId, share: Option<Fixed>, depth: u8) -> Option<()> {
        self.whole()?;
        let Existence::Dead { dismissed, .. } = self.unit(id)?.existence else { return None };
        if dismissed && share.is_some() {
            return None;
        }
        let unit = self.unit_mut(id)?;
        unit.existence = Existence::Alive;
        unit.view.motion.end_way();
        let mut resources = unit.resources.clone();
        self.note(Happening::Revived { unit: id });
        self.equip(id, depth);
        let vital = self.rules.vital();
        let unit = self.unit(id)?;
        for (resource, def) in self.rules.game.resources.iter() {
            resources[resource.index()] = match share {
                Some(share) if resource == vital => {
                    (unit.capacity(self.rules, vital) * share).max(Fixed::ONE)
                }
                None if resource == vital || !def.kept => unit.resource(resource),
                _ => continue,
            };
        }
        self.refill(id, &resources)
    }

    /// Respawns or removes a unit whose time has come.
    pub(super) fn age(&mut self, id: UnitId) -> Option<()> {
        self.whole()?;
        let (unit, stage) = (self.unit(id)?, self.stage);
        let is_due = |until: Option<Tick>| until.is_some_and(|until| until <= self.now);
        match unit.existence {
            _ if is_due(unit.summoned.and_then(|summoned| summoned.until)) => self.leave(id),
            Existence::Dead { until, respawns: true, .. } if is_due(until) => {
                if self.rules.units[unit.view.kind].respawn_at == RespawnAt::Spawn {
                    let state = self.whole()?;
                    state.place(id, state.respawn_point(stage, id)?);
                }
                self.revive(id, None, 0)
            }
            Existence::Dead { until, .. } if is_due(until) && !unit.held => self.leave(id),
            _ => None,
        }
    }

    pub(super) fn dismiss(&mut self, id: UnitId) -> Option<()> {
        self.whole()?;
        let unit = self.unit_mut(id)?;
        match &mut unit.existence {
            Existence::Dead { respawns, dismissed, .. } if *respawns || unit.held => *dismissed = true,
            _ if unit.held => {}
            _ => self.leave(id)?,
        }
        Some(())
    }

    /// Takes a unit out of play, with its summons. No trigger runs.
    pub fn leave(&mut self, id: UnitId) -> Option<()> {
        let summons = self.whole()?.retire(id)?;
        self.note(Happening::Left { unit: id });
        summons.into_iter().for_each(|summon| _ = self.leave(summon));
        Some(())
    }
}

/// Finding a unit its place and equipping it takes as long as this many effects.
const SUMMONING_WORK: u32 = 100;
