//! All that a world holds, and keeping its indexes true.

use super::history::History;
use super::neighbours::Neighbours;
use super::slots::{Key, Slots};
use super::spent::Spent;
use super::stirring::Stirring;
use crate::carrier::Carrier;
use crate::run::{Cast, Timer};
use crate::unit::Existence;
use crate::{CarrierId, Happening, Stage, Unit};
use madang_nav::Doors;
use madang_rules::{Length, Point, Rules, SkillId, Tick, Ticks, UnitId, Variable, limits};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

/// A unit, and what only the server knows about it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)] // The unit lies next to its generation.
pub(crate) struct Entry {
    pub unit: Unit,
    /// How far in the past its player sees others.
    pub lag: Ticks,
    /// Where it first stood.
    pub home: Point,
    /// The map's spawn that placed it.
    pub spawn: Option<u16>,
    /// The oldest first.
    pub summons: Vec<UnitId>,
    pub carriers: u16,
    pub timers: u16,
    /// When it left play.
    pub left: Tick,
    #[serde(skip)]
    pub touched: bool,
}

/// SplitMix64. It is in a cell since drawing is part of reading a formula.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dice(Cell<u64>);

impl Dice {
    pub fn roll(&self) -> u64 {
        self.0.set(self.0.get().wrapping_add(0x9E37_79B9_7F4A_7C15));
        let mixed = (self.0.get() ^ self.0.get() >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// Calls `look`, and takes back what it rolled.
    pub fn unrolled<T>(&self, look: impl FnOnce() -> T) -> T {
        let (before, result) = (self.0.get(), look());
        self.0.set(before);
        result
    }
}

/// A caster, and what tells one of its casts from the others.
pub(crate) type CastKey = (UnitId, (Option<SkillId>, Tick));

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub tick: Tick,
    pub units: Slots<Entry>,
    pub carriers: Slots<Carrier>,
    /// The delayed effects that no client foresees.
    pub timers: BTreeMap<Tick, Vec<Timer>>,
    pub doors: Doors,
    pub dice: Dice,
    pub history: History,
    /// The units that filters with `once` have given to each cast.
    pub given: BTreeMap<CastKey, BTreeSet<UnitId>>,
    /// Marks that every cast can name.
    pub marks: BTreeMap<Variable, UnitId>,
    /// How many sides of one unit there have been, and how many players.
    pub loners: u32,
    pub players: u32,
    /// How many players each team has now.
    pub team_sizes: Vec<u32>,

    #[serde(skip)]
    pub neighbours: Neighbours,
    /// The areas that do something to missiles, and how far the largest reaches.
    #[serde(skip)]
    pub barriers: (Neighbours, Length),
    #[serde(skip)]
    pub stirring: Stirring,
    /// The units that have something to do on the coming tick.
    #[serde(skip)]
    pub due: Vec<UnitId>,
    #[serde(skip)]
    pub explains: bool,

    // Since the latest step.
    #[serde(skip)]
    pub happenings: Vec<Happening>,
    #[serde(skip)]
    pub touched: Vec<UnitId>,
    /// Players' units as they were before anything touched them.
    #[serde(skip)]
    pub before: Vec<(UnitId, Unit)>,
    /// While a command runs, the units that it touches.
    #[serde(skip)]
    pub commanded: Option<Vec<UnitId>>,
    #[serde(skip)]
    pub spent: Spent,
}

pub(crate) fn key(id: UnitId) -> Key {
    (id.index, id.generation)
}

pub(crate) fn unit_id((index, generation): Key) -> UnitId {
    UnitId { index, generation }
}

impl State {
    pub fn new(stage: &Stage, seed: u64) -> Self {
        let mut state = Self {
            tick: Tick(0),
            units: Slots::default(),
            carriers: Slots::default(),
            timers: BTreeMap::new(),
            doors: stage.grid().doors_at_start().clone(),
            dice: Dice(seed.into()),
            history: History::new(stage.rules().tick_rate),
            given: BTreeMap::new(),
            marks: BTreeMap::new(),
            loners: 0,
            players: 0,
            team_sizes: Vec::new(),
            neighbours: Neighbours::default(),
            barriers: Default::default(),
            stirring: Stirring::default(),
            due: Vec::new(),
            explains: false,
            happenings: Vec::new(),
            touched: Vec::new(),
            before: Vec::new(),
            commanded: None,
            spent: Spent::default(),
        };
        state.reindex(stage);
        state
    }

    /// Builds what follows from the stored state and the stage.
    pub fn reindex(&mut self, stage: &Stage) {
        self.team_sizes.resize(stage.rules().game.teams.0.len(), 0);
        self.due = self.units.iter().map(|(key, _)| unit_id(key)).collect();
        self.stirring = Stirring::default();
        self.due.iter().for_each(|id| self.stirring.stir(id.index, Tick::NEVER));
        self.neighbours = Neighbours::new(stage.grid());
        self.barriers = (self.neighbours.clone(), Length(0));
        for ((index, _), entry) in
            self.units.iter().filter(|(_, entry)| entry.unit.existence != Existence::Gone)
        {
            self.neighbours.insert(index, entry.unit.position());
        }
        for ((index, _), area) in
            self.carriers.iter().filter(|(_, carrier)| carrier.is_barrier(stage.rules()))
        {
            self.barriers.0.insert(index, area.view.position);
            self.barriers.1 = self.barriers.1.max(area.reach());
        }
    }

    #[inline]
    pub fn entry(&self, id: UnitId) -> Option<&Entry> {
        self.units.get(key(id))
    }

    #[inline]
    pub fn units_at(&self, indexes: impl Iterator<Item = u16>) -> impl Iterator<Item = (UnitId, &Unit)> {
        indexes.filter_map(|index| self.units.at(index)).map(|(key, entry)| (unit_id(key), &entry.unit))
    }

    /// For what only the server knows. The unit itself is changed through [`Self::touch`].
    pub fn entry_mut(&mut self, id: UnitId) -> Option<&mut Entry> {
        self.units.get_mut(key(id))
    }

    /// The unit, to be changed.
    #[inline]
    pub fn touch(&mut self, id: UnitId) -> Option<&mut Unit> {
        let entry = self.units.get_mut(key(id))?;
        if let Some(commanded) = &mut self.commanded {
            commanded.push(id);
        }
        if !std::mem::replace(&mut entry.touched, true) {
            self.touched.push(id);
            self.stirring.stir(id.index, entry.unit.wake);
            if entry.unit.held {
                self.before.push((id, entry.unit.clone()));
            }
        }
        Some(&mut entry.unit)
    }

    pub fn insert(&mut self, unit: Unit) -> Option<UnitId> {
        let home = unit.position();
        let (lag, spawn, summons, carriers, timers, left, touched) = Default::default();
        let id = unit_id(self.units.insert(Entry {
            unit,
            lag,
            home,
            spawn,
            summons,
            carriers,
            timers,
            left,
            touched,
        })?);
        self.neighbours.insert(id.index, home);
        self.history.plant(id, home);
        self.touch(id).map(|_| id)
    }

    /// Takes a unit out of play, and returns its summons.
    pub fn retire(&mut self, id: UnitId) -> Option<Vec<UnitId>> {
        self.entry(id).filter(|entry| entry.unit.existence != Existence::Gone)?;
        self.hold(id, false);
        let unit = self.touch(id)?;
        (unit.existence, unit.casting, unit.buffered) = (Existence::Gone, None, None);
        unit.view.motion.stop();
        unit.skills.iter_mut().for_each(|slot| slot.combo = None);
        unit.end_rush();
        let (at, owner) = (unit.position(), unit.owner());
        self.neighbours.remove(id.index, at);
        if let Some(owner) = owner.and_then(|owner| self.entry_mut(owner)) {
            owner.summons.retain(|&summon| summon != id);
        }
        let (now, entry) = (self.tick, self.entry_mut(id)?);
        entry.left = now;
        Some(std::mem::take(&mut entry.summons))
    }

    /// Frees the index of a unit that is out of play.
    pub fn remove(&mut self, id: UnitId) {
        if let Some(entry) = self.units.remove(key(id)) {
            self.stirring.forget(id.index, entry.unit.wake);
        }
    }

    /// Says whether a player holds the unit.
    pub fn hold(&mut self, id: UnitId, held: bool) -> Option<()> {
        let unit = self.touch(id).filter(|unit| unit.held != held)?;
        unit.held = held;
        let crate::Side::Team(team) = unit.view.side else { return None };
        let size = &mut self.team_sizes[usize::from(team.0)];
        *size = size.saturating_add_signed(if held { 1 } else { -1 });
        Some(())
    }

    /// Puts a unit that is in play where it fits.
    pub fn place(&mut self, id: UnitId, to: Point) {
        if let Some(unit) = self.touch(id) {
            let from = unit.position();
            unit.view.motion.jump(to);
            self.neighbours.moved(id.index, from, to);
            self.history.plant(id, to);
        }
    }

    pub fn lag_of(&self, id: UnitId) -> Ticks {
        self.entry(id).map_or(Ticks(0), |entry| entry.lag)
    }

    /// Visits each unit that is within `reach` of `centre` along both axes, as `viewer` saw them `lag` ticks ago.
    /// The order is an accident of history: no rule may depend on it.
    #[inline]
    pub fn each_near(
        &self,
        centre: Point,
        reach: Length,
        (viewer, lag): (UnitId, Ticks),
        mut visit: impl FnMut(UnitId, Point, &Unit),
    ) {
        let (then, now) = (self.history.positions(lag), self.history.positions(Ticks(0)));
        for index in self.neighbours.around(centre, reach + self.history.drift(lag)) {
            let at = if index == viewer.index { now } else { then }[usize::from(index)];
            let offset = at - centre;
            if offset.x.0.abs().max(offset.z.0.abs()) <= reach.0
                && let Some((key, entry)) = self.units.at(index)
            {
                visit(unit_id(key), at, &entry.unit);
            }
        }
    }

    /// A summon's work counts as its owner's, or summoning would multiply the limit.
    pub fn spent_by(&mut self, caster: UnitId) -> &mut u32 {
        let payer = self.entry(caster).and_then(|entry| entry.unit.owner()).unwrap_or(caster);
        self.spent.by(usize::from(payer.index).min(self.units.end()))
    }

    pub fn was_given(&self, cast: Cast, id: UnitId) -> bool {
        self.given.get(&(cast.caster, cast.key())).is_some_and(|given| given.contains(&id))
    }

    pub fn note_given(&mut self, cast: Cast, id: UnitId) {
        self.given.entry((cast.caster, cast.key())).or_default().insert(id);
    }

    /// Returns whether there was room.
    pub fn add_timer(&mut self, timer: Timer) -> bool {
        let caster =
            self.entry_mut(timer.scope.cast.caster).filter(|entry| entry.timers < limits::UNIT_TIMERS);
        let has_room = caster.map(|entry| entry.timers += 1).is_some();
        if has_room {
            self.timers.entry(timer.due).or_default().push(timer);
        }
        has_room
    }

    pub fn add_carrier(&mut self, rules: &Rules, carrier: Carrier) -> Option<()> {
        let caster = carrier.scope.cast.caster;
        self.entry(caster).filter(|entry| entry.carriers < limits::UNIT_CARRIERS)?;
        let barrier = carrier.is_barrier(rules).then(|| (carrier.view.position, carrier.reach()));
        let (index, _) = self.carriers.insert(carrier)?;
        if let Some((position, reach)) = barrier {
            self.barriers.0.insert(index, position);
            self.barriers.1 = self.barriers.1.max(reach);
        }
        self.entry_mut(caster).map(|entry| entry.carriers += 1)
    }

    pub fn carrier(&self, CarrierId { index, generation }: CarrierId) -> Option<&Carrier> {
        self.carriers.get((index, generation))
    }

    /// Every area that does something to missiles within `reach` of `centre`, and some beyond.
    pub fn barriers_near(&self, centre: Point, reach: Length) -> impl Iterator<Item = (CarrierId, &Carrier)> {
        let (grid, extent) = &self.barriers;
        let near = (*extent > Length(0)).then(|| grid.around(centre, reach + *extent)).into_iter().flatten();
        let near = near.filter_map(|index| self.carriers.at(index));
        near.filter(move |(_, area)| {
            area.view.position.distance_squared(centre) <= (reach + area.reach()).squared()
        })
        .map(|((index, generation), area)| (CarrierId { index, generation }, area))
    }
}
