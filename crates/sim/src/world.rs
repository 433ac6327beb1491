//! All the units of a zone, and the order of a tick.

use crate::neighbours::Neighbours;
use crate::units::Units;
use crate::{Intent, Stage, Unit};
use madang_rules::{AttackDef, Body, Length, Point, Tick, UnitId, UnitKind};
use std::sync::Arc;

/// An attack that landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Who struck.
    pub source: UnitId,
    /// Who was struck.
    pub target: UnitId,
    /// The attack's damage, even if the target had less health than that.
    pub damage: u32,
}

/// What the latest step did, to be read after it.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// In the order in which they landed.
    pub hits: Vec<Hit>,
    /// Units that something other than their own [step](Unit::step) changed, so that a prediction of them
    /// has gone wrong. Each is named once.
    pub disturbed: Vec<UnitId>,
}

/// Why a unit cannot be added.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpawnError {
    /// The rules define no such kind.
    #[error("the game defines no such unit")]
    UnknownKind,
    /// The unit would overlap a wall or the map's edge.
    #[error("the unit does not fit there")]
    Blocked,
    /// The world holds [`World::UNITS_MAX`] units.
    #[error("the world is full")]
    Full,
}

/// The state of play. Equal worlds stay equal under equal calls, on any machine.
#[derive(Clone, Debug)]
pub struct World {
    stage: Arc<Stage>,
    tick: Tick,
    units: Units,
    neighbours: Neighbours,
    // Working space for the coming step.
    intents: Vec<(UnitId, Intent)>,
    attacks: Vec<(UnitId, Point, AttackDef)>,
    disturbed: Vec<UnitId>,
    outcome: Outcome,
}

impl World {
    /// The most units that a world holds at once.
    pub const UNITS_MAX: usize = Units::MAX;

    /// An empty world at tick 0.
    pub fn new(stage: Arc<Stage>) -> Self {
        Self::from_parts(stage, Tick(0), Units::default())
    }

    pub(crate) fn from_parts(stage: Arc<Stage>, tick: Tick, units: Units) -> Self {
        let mut neighbours = Neighbours::new(stage.grid());
        units.iter().for_each(|(id, unit)| neighbours.insert(id.index, unit.view.motion.position));
        let (intents, attacks, disturbed, outcome) = Default::default();
        Self { stage, tick, units, neighbours, intents, attacks, disturbed, outcome }
    }

    pub(crate) fn storage(&self) -> &Units {
        &self.units
    }

    /// What it is played on.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    /// The latest tick that was made.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The unit, unless it is gone.
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(id)
    }

    /// Every unit, in the order of their ids.
    pub fn units(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units.iter()
    }

    /// What the latest step did.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Adds a unit, between two steps.
    pub fn spawn(&mut self, kind: UnitKind, at: Point) -> Result<UnitId, SpawnError> {
        let def = self.stage.rules().units.get(usize::from(kind.0)).ok_or(SpawnError::UnknownKind)?;
        if !self.stage.grid().fits(at, Body::walking(def.radius)) {
            return Err(SpawnError::Blocked);
        }
        let id = self.units.insert(Unit::new(&self.stage, kind, at)).ok_or(SpawnError::Full)?;
        self.neighbours.insert(id.index, at);
        Ok(id)
    }

    /// Removes a unit, between two steps, and returns it unless it was gone already.
    pub fn despawn(&mut self, id: UnitId) -> Option<Unit> {
        let unit = self.units.remove(id)?;
        self.neighbours.remove(id.index, unit.view.motion.position);
        Some(unit)
    }

    /// Puts a unit somewhere else, between two steps. Returns false, and changes nothing, if the unit is gone
    /// or does not fit there.
    #[must_use]
    pub fn place(&mut self, id: UnitId, at: Point) -> bool {
        let fits = |unit: &Unit| {
            self.stage.grid().fits(at, Body::walking(self.stage.rules().unit(unit.view.kind).radius))
        };
        if !self.units.get(id).is_some_and(fits) {
            return false;
        }
        let Some((unit, _)) = self.disturb(id) else { return false };
        let from = std::mem::replace(&mut unit.view.motion.position, at);
        self.neighbours.moved(id.index, from, at);
        true
    }

    /// Makes the next tick. One unit's intents apply in the order given; those of a unit that is gone do not.
    pub fn step(&mut self, intents: &[(UnitId, Intent)]) {
        self.tick = self.tick.next();
        self.outcome.hits.clear();
        self.step_units(intents); // Before the attacks land, so that a dodge on this tick counts.
        self.land_attacks();
        self.disturbed.sort_unstable();
        self.disturbed.dedup();
        self.outcome.disturbed.clear();
        self.outcome.disturbed.append(&mut self.disturbed);
    }

    fn step_units(&mut self, intents: &[(UnitId, Intent)]) {
        self.intents.clear();
        self.intents.extend(intents.iter().filter(|&&(id, _)| self.units.get(id).is_some()));
        self.intents.sort_by_key(|(id, _)| id.index);
        let mut rest = self.intents.as_slice();
        for (id, unit) in self.units.iter_mut() {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|(owner, _)| owner.index == id.index).count());
            let from = unit.view.motion.position;
            let attack = unit.step(&self.stage, self.tick, own.iter().map(|&(_, intent)| intent));
            let to = unit.view.motion.position;
            self.neighbours.moved(id.index, from, to);
            if let Some(attack) = attack {
                self.attacks.push((id, to, attack));
            }
        }
    }

    fn land_attacks(&mut self) {
        let mut attacks = std::mem::take(&mut self.attacks);
        for (source, from, AttackDef { damage, reach, .. }) in attacks.drain(..) {
            if let Some(target) = self.nearest(from, reach, source) {
                self.hurt(target, damage);
                self.outcome.hits.push(Hit { source, target, damage });
            }
        }
        self.attacks = attacks;
    }

    /// Of two at the same distance, the lower id is nearer.
    fn nearest(&self, centre: Point, reach: Length, except: UnitId) -> Option<UnitId> {
        let others = self.neighbours.around(centre, reach).filter(|&index| index != except.index);
        let (distance, id) = others
            .filter_map(|index| self.units.at(index))
            .map(|(id, unit)| (unit.view.motion.position.distance_squared(centre), id))
            .min()?;
        (distance <= reach.squared()).then_some(id)
    }

    /// A unit that loses all its health has it back at once, where it stands.
    fn hurt(&mut self, id: UnitId, damage: u32) {
        let Some((unit, stage)) = self.disturb(id) else { return };
        unit.view.health = match unit.view.health.saturating_sub(damage) {
            0 => stage.rules().unit(unit.view.kind).health,
            left => left,
        };
    }

    /// The only way to change a unit from outside its own step, so that no correction can be forgotten.
    fn disturb(&mut self, id: UnitId) -> Option<(&mut Unit, &Stage)> {
        let unit = self.units.get_mut(id)?;
        self.disturbed.push(id);
        Some((unit, &self.stage))
    }
}
