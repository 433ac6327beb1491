//! A zone's units, missiles, areas and doors, and the commands that change them between two steps.

mod arrivals;
mod history;
mod indexes;
mod neighbours;
mod restage;
mod save;
mod slots;
mod spent;
mod state;
mod step;
mod stirring;
mod sweep;

pub use arrivals::SpawnError;
pub use save::RestoreError;
pub(crate) use state::State;

use crate::run::{Cast, Reader, Realm, Resume, Run, Scope, Timer};
use crate::unit::Existence;
use crate::{CarrierId, CarrierView, Order, Outcome, Side, Stage, Unit};
use madang_nav::{DoorId, Doors};
use madang_rules::{
    Action, Attribute, Block, Filter, Fixed, Formula, Kind, Length, Point, Tick, Ticks, UnitId, Variable,
};
use state::unit_id;
use std::sync::Arc;

/// The state of play. Equal worlds stay equal under equal calls, on any machine.
#[derive(Clone, Debug)]
pub struct World {
    stage: Arc<Stage>,
    state: State,
    outcome: Outcome,
    /// Working space for a step.
    orders: Vec<Order>,
}

impl World {
    /// The most units that a world holds at once.
    pub const UNITS_MAX: usize = slots::Slots::<()>::MAX;

    /// A world at tick 0, with the units that its map places. All chance follows from `seed`, so outside tests it
    /// must be secret.
    pub fn new(stage: Arc<Stage>, seed: u64) -> Self {
        let mut world = Self::from_parts(stage.clone(), State::new(&stage, seed));
        world.populate();
        world
    }

    fn from_parts(stage: Arc<Stage>, state: State) -> Self {
        Self { stage, state, outcome: Outcome::default(), orders: Vec::new() }
    }

    /// What it is played on.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    /// The latest tick that was made.
    pub fn tick(&self) -> Tick {
        self.state.tick
    }

    /// The unit, unless it is gone.
    #[inline]
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.state.entry(id).map(|entry| &entry.unit).filter(|unit| unit.existence != Existence::Gone)
    }

    /// Every unit, in the order of their ids.
    pub fn units(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        let all = self.state.units.iter().map(|(key, entry)| (unit_id(key), &entry.unit));
        all.filter(|(_, unit)| unit.existence != Existence::Gone)
    }

    /// Every unit that the latest step or a command since may have changed, and some more, in the order of their ids.
    /// The others are at rest.
    #[inline]
    pub fn stirring(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.state.units_at(self.state.stirring.units()).filter(|(_, unit)| unit.existence != Existence::Gone)
    }

    /// Every unit within `reach` of `centre`. Their order is an accident of history.
    pub fn near(&self, centre: Point, reach: Length) -> impl Iterator<Item = (UnitId, &Unit)> {
        // The history has all places side by side, so units that are too far are never fetched.
        let places = self.state.history.positions(Ticks(0));
        let is_near =
            move |&index: &u16| places[usize::from(index)].distance_squared(centre) <= reach.squared();
        self.state.units_at(self.state.neighbours.around(centre, reach).filter(is_near))
    }

    /// Every missile and area, in the order of their ids. An area that hides, or follows a hidden unit, comes with the only side
    /// that may know of it.
    pub fn carriers(&self) -> impl Iterator<Item = (CarrierId, &CarrierView, Option<Side>)> {
        self.state.carriers.iter().map(|((index, generation), carrier)| {
            let hidden_with = match &self.stage.rules().effect(carrier.view.effect).action {
                Action::Area(area) if area.hidden => Some(carrier.view.side),
                Action::Area(_) => carrier.anchor.and_then(|id| self.unit(id)?.view.hidden_with()),
                _ => None,
            };
            (CarrierId { index, generation }, &carrier.view, hidden_with)
        })
    }

    /// One missile or area, unless it has ended.
    pub fn carrier(&self, id: CarrierId) -> Option<&CarrierView> {
        self.state.carrier(id).map(|carrier| &carrier.view)
    }

    /// Which doors are closed.
    pub fn doors(&self) -> &Doors {
        &self.state.doors
    }

    /// What the latest step did.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The unit as its own player may know it: with no unit named that is hidden from it.
    pub fn unit_for_its_player(&self, id: UnitId) -> Option<Unit> {
        let mut unit = self.unit(id)?.clone();
        let side = unit.view.side;
        unit.rename_units(|other| {
            if self.state.entry(*other).is_some_and(|entry| entry.unit.view.is_hidden_from(side)) {
                *other = UnitId::NOBODY;
            }
        });
        Some(unit)
    }

    /// Whether `filter` would let the unit `id` pick out `other` now. The filter must come from this world's rules.
    pub fn could_pick(&self, id: UnitId, filter: &Filter, other: UnitId) -> bool {
        let judge = |(unit, target): (&Unit, &Unit)| {
            let (reader, scope) = (
                Reader::whole(&self.stage, self.tick(), &self.state),
                Scope::around(Cast::innate(id), id, unit),
            );
            self.state
                .dice
                .unrolled(|| reader.admits(filter, other, (unit.position(), target.position()), true, &scope))
        };
        self.unit(id).zip(self.unit(other)).and_then(judge) == Some(true)
    }

    /// What a formula with `caster` as its caster would read of the unit `id`. `None` if that is gone.
    #[inline]
    pub fn attribute(&self, caster: UnitId, id: UnitId, attribute: Attribute) -> Option<Fixed> {
        let unit = self.unit(id)?;
        let scope = Scope::around(Cast::innate(caster), id, unit);
        Reader::whole(&self.stage, self.tick(), &self.state).attribute(id, unit, attribute, &scope)
    }

    /// A number that follows from the world's seed and its play so far, for those who need chance of their own.
    pub fn chance(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.state.dice.unrolled(|| self.state.dice.roll()).to_le_bytes())
    }

    /// Whether outcomes say how each number came about. It is slow, and changes nothing in play.
    pub fn explain(&mut self, explains: bool) {
        self.state.explains = explains;
    }

    /// A formula's value with the unit `id` as caster and target, as a sum and as a number. The formula must come
    /// from this world's rules. `None` if the unit is long gone.
    pub fn evaluate<Q: Kind>(&self, formula: &Formula<Q>, id: UnitId) -> Option<(String, Fixed)> {
        let scope = Scope::around(Cast::innate(id), id, &self.state.entry(id)?.unit);
        self.state
            .dice
            .unrolled(|| Reader::whole(&self.stage, self.tick(), &self.state).explain(formula, &scope))
    }
}

/// Commands, for between two steps.
impl World {
    fn command<T>(&mut self, command: impl FnOnce(&mut Run) -> T) -> T {
        self.state.commanded = Some(Vec::new());
        self.state.spent.clear();
        let result = command(&mut Run::new(&self.stage, self.state.tick, Realm::Whole(&mut self.state)));
        self.state.settle_commanded(self.stage.rules());
        result
    }

    /// Removes a unit and its summons. What it has set in motion goes on.
    pub fn despawn(&mut self, id: UnitId) {
        self.command(|run| run.leave(id));
    }

    /// Puts a unit somewhere else. Returns false, and changes nothing, if the unit is gone or does not fit there.
    #[must_use]
    pub fn place(&mut self, id: UnitId, at: Point) -> bool {
        let fits = self
            .unit(id)
            .is_some_and(|unit| self.stage.grid().fits(at, self.stage.rules().body(unit.view.kind)));
        if fits {
            self.state.place(id, at);
        }
        fits
    }

    /// Closes or opens one of the map's doors.
    pub fn set_door(&mut self, door: DoorId, closed: bool) {
        if usize::from(door.0) < self.stage.grid().door_count() {
            self.state.doors.set_closed(door, closed);
        }
    }

    /// Lets every formula and effect call the unit `id` by the name `mark`, unless its cast has a mark of that name.
    pub fn name(&mut self, mark: Variable, id: UnitId) {
        self.state.marks.insert(mark, id);
    }

    /// The unit that has been [named](Self::name) `mark`. It may be gone.
    pub fn named(&self, mark: Variable) -> Option<UnitId> {
        self.state.marks.get(&mark).copied()
    }

    /// Has `caster` run `effects` on `target` at the start of the next step. They must come from this world's rules.
    /// Each unit that they mark is [named](Self::name) so.
    pub fn perform(&mut self, effects: Block, caster: UnitId, target: UnitId) {
        if let Some(unit) = self.unit(target) {
            let (due, heading) = (self.tick().next(), self.unit(caster).map(|caster| caster.view.facing()));
            let around = Scope::around(Cast { began: due, ..Cast::innate(caster) }, target, unit);
            let scope =
                Scope { bearer: caster, heading: heading.unwrap_or(around.heading), own: false, ..around };
            self.state.add_timer(Timer { due, resume: Resume::Block(effects), scope });
        }
    }
}
