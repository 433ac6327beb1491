//! Adding units: players', the map's and the server's own; and a player's coming back after logging out.

use super::{State, World};
use crate::{Side, Stage, Unit};
use madang_nav::Spawn;
use madang_rules::{Heading, Length, OnLogout, Point, TeamId, Ticks, UnitId, UnitKind};

/// How far from a point of its spawn a unit may be put.
const LEEWAY: Length = Length::metres(8);

/// Stands for a spawner where the number of one of the map's spawns would.
const SPAWNER: u16 = u16::MAX;

/// Why a unit cannot be added.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpawnError {
    /// The rules define no such kind.
    #[error("the game defines no such unit")]
    UnknownKind,
    /// The unit would overlap a wall, a cliff or the map's edge.
    #[error("the unit does not fit there")]
    Blocked,
    /// The world holds [`World::UNITS_MAX`] units.
    #[error("the world is full")]
    Full,
}

impl World {
    /// Adds a unit, on the team that its definition names.
    pub fn spawn(&mut self, kind: UnitKind, at: Point, facing: Heading) -> Result<UnitId, SpawnError> {
        let team = self.stage.rules().units.get(kind).ok_or(SpawnError::UnknownKind)?.team;
        self.add(kind, team, (at, facing), false)
    }

    /// As [`Self::spawn`], for a spawner. Like the map's own units, it goes when the map changes.
    pub fn spawn_for_spawner(
        &mut self,
        kind: UnitKind,
        at: Point,
        facing: Heading,
    ) -> Result<UnitId, SpawnError> {
        let id = self.spawn(kind, at, facing)?;
        self.state.entry_mut(id).into_iter().for_each(|entry| entry.spawn = Some(SPAWNER));
        Ok(id)
    }

    /// Whether a spawner added the unit.
    pub fn is_from_spawner(&self, id: UnitId) -> bool {
        self.state.entry(id).is_some_and(|entry| entry.spawn == Some(SPAWNER))
    }

    /// Adds the unit of a new player: the next of the game's player units, on the smallest of the players' teams, at
    /// one of that team's spawns.
    pub fn spawn_player(&mut self) -> Result<UnitId, SpawnError> {
        let (rules, state) = (self.stage.rules(), &self.state);
        let kind = rules.game.player[state.players as usize % rules.game.player.len()];
        let open = rules.game.teams.iter().filter(|(_, def)| def.players).map(|(team, _)| team);
        let team = rules.units[kind].team.or(open.min_by_key(|team| state.team_sizes[usize::from(team.0)]));
        let (at, facing) = state.start_for(&self.stage, kind, team).ok_or(SpawnError::Blocked)?;
        let id = self.add(kind, team, (at, facing), true)?;
        self.state.players = self.state.players.wrapping_add(1);
        Ok(id)
    }

    /// Says that a player holds the unit from now on. The rules then never remove it, and each
    /// [outcome](crate::Outcome::surprised) says whether its client needs correcting.
    pub fn hold(&mut self, id: UnitId) {
        if self.unit(id).is_some_and(|unit| unit.owner().is_none()) {
            self.state.hold(id, true);
        }
    }

    /// The map's spawn that placed the unit.
    pub fn spawn_of(&self, id: UnitId) -> Option<&Spawn> {
        self.stage.landmarks().spawns.get(usize::from(self.state.entry(id)?.spawn?))
    }

    fn add(
        &mut self,
        kind: UnitKind,
        team: Option<TeamId>,
        (at, facing): (Point, Heading),
        held: bool,
    ) -> Result<UnitId, SpawnError> {
        if !self.stage.grid().fits(at, self.stage.rules().body(kind)) {
            return Err(SpawnError::Blocked);
        }
        let side = team.map_or(Side::Alone(self.state.loners), Side::Team);
        let mut unit = Unit::new(&self.stage, kind, side, at);
        unit.view.motion.heading = facing;
        let id = self.state.insert(unit).ok_or(SpawnError::Full)?;
        self.state.loners = self.state.loners.wrapping_add(team.is_none().into());
        self.state.hold(id, held); // First, since its own buffs may try to dismiss it.
        self.command(|run| run.equip(id, 0));
        Ok(id)
    }

    /// Adds the units that the map places.
    pub(super) fn populate(&mut self) {
        let stage = self.stage.clone();
        for (index, (spawn, team, kind)) in (0..).zip(stage.spawns()) {
            if let Some(kind) = kind
                && let Some(at) = self.state.point_of(&stage, spawn, kind)
                && let Ok(id) =
                    self.add(kind, team.or(stage.rules().units[kind].team), (at, spawn.facing), false)
                && let Some(entry) = self.state.entry_mut(id)
            {
                entry.spawn = Some(index);
            }
        }
    }

    /// Makes the unit what it would be if its player had logged out just now, and in again after `away`. Its summons
    /// go, its cooldowns have run on, and each buff follows its `on_logout`.
    pub fn relog(&mut self, id: UnitId, away: Ticks) {
        let (stage, now) = (self.stage.clone(), self.tick());
        let Some(entry) = self.state.entry(id).filter(|_| self.unit(id).is_some()) else { return };
        entry.summons.clone().into_iter().for_each(|summon| self.despawn(summon));
        self.command(|run| run.halt(id));
        let Some(unit) = self.state.touch(id) else { return };
        unit.timers.clear();
        unit.skills.iter_mut().for_each(|slot| slot.shift(now, -(away.0.min(i32::MAX as u32) as i32)));
        unit.buffs.retain_mut(|held| match stage.rules().buffs[held.buff].on_logout {
            OnLogout::Remove => false,
            OnLogout::Pause => true,
            OnLogout::Keep => {
                let lasts = held.until.is_none_or(|until| until.since(now) > away);
                held.until = held.until.map(|until| until - away);
                lasts
            }
        });
        self.renew_innate_buffs([id]);
    }

    /// Gives back what the units have by their definitions and skills, keeping what they have of each resource.
    pub(super) fn renew_innate_buffs(&mut self, units: impl IntoIterator<Item = UnitId>) {
        // All are restated first, since one's buffs may act on another.
        let restate = |id| {
            let unit = self.state.touch(id)?;
            let resources = unit.resources.clone();
            unit.restat(self.stage.rules());
            Some((id, resources))
        };
        for (id, resources) in units.into_iter().filter_map(restate).collect::<Vec<_>>() {
            self.command(|run| {
                run.give_innate_buffs(id, 0);
                run.refill(id, &resources)
            });
        }
    }
}

impl State {
    fn point_of(&self, stage: &Stage, spawn: &Spawn, kind: UnitKind) -> Option<Point> {
        stage.grid().nearest_place(
            spawn.area.pick(self.dice.roll()),
            stage.rules().body(kind),
            LEEWAY,
            &self.doors,
        )
    }

    /// At a spawn of the team, or else at one of no team, or else anywhere.
    fn start_for(&self, stage: &Stage, kind: UnitKind, team: Option<TeamId>) -> Option<(Point, Heading)> {
        let of = |wanted| stage.spawns().filter(move |&(_, team, unit)| team == wanted && unit.is_none());
        let mut spawns = if of(team).next().is_some() { of(team) } else { of(None) };
        let chosen = self
            .dice
            .roll()
            .checked_rem(spawns.clone().count() as u64)
            .and_then(|at| spawns.nth(at as usize));
        let at_spawn =
            chosen.and_then(|(spawn, ..)| Some((self.point_of(stage, spawn, kind)?, spawn.facing)));
        at_spawn.or_else(|| Some((stage.places(kind)?.pick(stage.grid(), self.dice.roll()), Heading::SOUTH)))
    }

    pub fn respawn_point(&self, stage: &Stage, id: UnitId) -> Option<Point> {
        let entry = self.entry(id)?;
        let (view, held) = (&entry.unit.view, entry.unit.held);
        let team = if let Side::Team(team) = view.side { Some(team) } else { None };
        Some(held.then(|| self.start_for(stage, view.kind, team)).flatten().map_or(entry.home, |(at, _)| at))
    }
}
