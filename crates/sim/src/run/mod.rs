//! Running a game's definitions.
//!
//! The same code runs in two realms. On the server it has the whole world. On a client it has one unit, and an
//! effect that needs anything more gives up with `None`. So there is no second list of what is predicted, and the
//! server learns what a client got wrong by running the client's realm too.

mod aiming;
mod area;
mod buffs;
mod casting;
mod combat;
mod cooldowns;
mod effects;
mod life;
mod missile;
mod moves;
mod reader;
mod scope;
mod select;
mod timers;
mod triggers;
mod turn;

pub(crate) use reader::Reader;
pub(crate) use scope::{Cast, Scope};
pub(crate) use timers::{Resume, Timer};

use crate::world::State;
use crate::{CarrierView, Happening, Stage, Unit};
use madang_nav::Doors;
use madang_rules::{Fixed, Formula, Kind, Rules, Span, Tick, Ticks, UnitId};
use std::collections::BTreeSet;

/// What can be read and changed.
pub(crate) enum Realm<'a> {
    Whole(&'a mut State),
    Own { id: UnitId, unit: &'a mut Unit, doors: &'a Doors, launched: &'a mut Vec<CarrierView>, spent: u32 },
}

/// The means to act on one tick.
pub(crate) struct Run<'a> {
    stage: &'a Stage,
    rules: &'a Rules,
    now: Tick,
    realm: Realm<'a>,
    /// The damage whose `threatened` triggers are running.
    threat: Fixed,
    /// Who has resisted which cast. One that spends its immunity on a blow's first effect is spared the rest too.
    spared: BTreeSet<(Cast, UnitId)>,
}

impl<'a> Run<'a> {
    pub fn new(stage: &'a Stage, now: Tick, realm: Realm<'a>) -> Self {
        Self { stage, rules: stage.rules(), now, realm, threat: Fixed::ZERO, spared: BTreeSet::new() }
    }

    #[inline]
    fn reader(&self) -> Reader<'_> {
        match &self.realm {
            Realm::Whole(state) => Reader::whole(self.stage, self.now, state),
            Realm::Own { id, unit, doors, .. } => Reader::own(self.stage, self.now, *id, unit, doors),
        }
    }

    /// The world, which only the server has.
    fn whole(&mut self) -> Option<&mut State> {
        match &mut self.realm {
            Realm::Whole(state) => Some(state),
            Realm::Own { .. } => None,
        }
    }

    #[inline]
    fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.reader().unit(id)
    }

    fn living(&self, id: UnitId) -> Option<&Unit> {
        self.unit(id).filter(|unit| unit.is_alive())
    }

    /// The only way to change a unit, so that no change can go untold.
    #[inline]
    fn unit_mut(&mut self, id: UnitId) -> Option<&mut Unit> {
        match &mut self.realm {
            Realm::Whole(state) => state.touch(id),
            Realm::Own { id: own, unit, .. } => (*own == id).then_some(unit),
        }
    }

    #[inline]
    fn number<Q: Kind>(&self, formula: &Formula<Q>, scope: &Scope) -> Option<Fixed> {
        self.reader().number(formula, scope)
    }

    fn count<Q: Kind>(&self, formula: &Formula<Q>, scope: &Scope) -> Option<u16> {
        Some(self.number(formula, scope)?.floor().clamp(0, u16::MAX.into()) as u16)
    }

    #[inline]
    fn ticks(&self, formula: &Formula<Span>, scope: &Scope) -> Option<Ticks> {
        if formula.is_zero() {
            Some(Ticks(0))
        } else {
            Some(self.rules.tick_rate.ticks_in(self.number(formula, scope)?))
        }
    }

    /// The time between two of something, which is never nothing.
    fn interval(&self, formula: &Formula<Span>, scope: &Scope) -> Option<Ticks> {
        Some(self.ticks(formula, scope)?.max(Ticks(1)))
    }

    /// As [`Self::number`], and says in the log how it came about.
    fn reckon<Q: Kind>(&mut self, what: &'static str, formula: &Formula<Q>, scope: &Scope) -> Option<Fixed> {
        if !matches!(&self.realm, Realm::Whole(state) if state.explains) {
            return self.number(formula, scope);
        }
        let (sum, result) = self.reader().explain(formula, scope)?;
        self.note(Happening::Reckoned { what, sum, result });
        Some(result)
    }

    fn note(&mut self, happening: Happening) {
        if let Some(state) = self.whole() {
            state.happenings.push(happening);
        }
    }

    /// Gives up on something that is past a limit.
    fn curb<T>(&mut self, scope: &Scope, limit: &'static str) -> Option<T> {
        let curbed = Happening::Curbed { caster: scope.cast.caster, limit };
        // A runaway meets its limit thousands of times in a row.
        if self.whole()?.happenings.last() != Some(&curbed) {
            self.note(curbed);
        }
        None
    }
}
