//! Finding each tick's surprises.
//!
//! The zone keeps a shadow of everything: what its viewers believe. It advances the shadow as they do, and
//! whatever then differs from the world is written to the frame of its home channel.

use super::channel::Member;
use super::{Channels, Home, Shadow};
use madang_nav::DoorId;
use madang_protocol::{CarrierChange, Change, Record};
use madang_rules::{Fixed, MessageKind, UnitId};
use madang_sim::{CarrierId, CarrierView, Happening, Side, Stage, UnitView, World};
use std::borrow::Cow;

/// Past this, some 15,000 hits, a frame tells only what they came to. So no tick outgrows a message.
const EVENT_BYTES_MAX: usize = 128 << 10;

impl Channels {
    /// Writes all that the latest step did which viewers could not have expected.
    pub fn record(&mut self, world: &World) {
        let stage = &**world.stage();
        self.grid.now = world.tick();
        if std::mem::take(&mut self.is_new) {
            world.units().for_each(|(id, unit)| self.rehome_unit(id, &unit.view, self.home_of(&unit.view)));
        } else {
            world.stirring().for_each(|(id, unit)| self.follow_unit(stage, id, &unit.view));
        }
        // Statuses come after the hits, since a hit usually explains one for free.
        world.outcome().happenings.iter().for_each(|happening| _ = self.record_event(world, happening));
        world.outcome().touched.iter().for_each(|&id| _ = self.settle(world, id));

        for (id, view, hidden_with) in world.carriers() {
            self.follow_carrier(world, id, view, hidden_with);
        }
        for carrier in &mut self.carriers {
            if let Some((ended, _)) = carrier.take_if(|(_, seen)| *seen != world.tick()) {
                self.grid.channel(ended.home).leave(ended.slot);
            }
        }
        if self.doors != *world.doors() {
            let doors = (0..stage.grid().door_count() as u16).map(DoorId);
            for door in doors.filter(|&door| self.doors.is_closed(door) != world.doors().is_closed(door)) {
                self.zone.write(Record::Door(door, world.doors().is_closed(door)));
            }
            self.doors.clone_from(world.doors());
        }
    }

    /// Brings the unit's shadow up to `truth` in all but its status.
    #[inline]
    fn follow_unit(&mut self, stage: &Stage, id: UnitId, truth: &UnitView) {
        let index = usize::from(id.index);
        let home = self.home_of(truth);
        match self.units.get_mut(index) {
            Some(Some(shadow)) if shadow.home == home && !self.grid.is_viewed(home.sector) => {
                (shadow.view.motion, shadow.view.activity) = (truth.motion, truth.activity);
            }
            Some(Some(shadow)) if shadow.home == home => {
                let before = shadow.view.motion;
                shadow.view.advance(stage);
                if shadow.view.motion != truth.motion || shadow.view.activity != truth.activity {
                    let (channel, slot) = (self.grid.channel(home), shadow.slot);
                    Change::explain_action(&mut shadow.view, truth, before, stage, |change| {
                        channel.write(Record::Change(slot, change))
                    });
                }
            }
            // It stays until it is settled, so that those who saw it are told of the blow that made it hide.
            Some(Some(shadow)) if shadow.home.hidden_with.is_none() && home.hidden_with.is_some() => {}
            _ => self.rehome_unit(id, truth, home),
        }
    }

    #[inline]
    fn home_of(&self, view: &UnitView) -> Home {
        Home { sector: self.sectors.containing(view.motion.position), hidden_with: view.hidden_with() }
    }

    fn rehome_unit(&mut self, id: UnitId, truth: &UnitView, home: Home) {
        let index = usize::from(id.index);
        self.units.resize(self.units.len().max(index + 1), None);
        let mut view = truth.clone();
        if let Some(old) = self.units[index].take() {
            self.grid.channel(old.home).leave(old.slot);
            view.status = old.view.status; // This tick's hits are yet to be counted.
        }
        let slot = self
            .grid
            .channel(home)
            .enter(Member::Unit(id.index), |slot| Record::Enter(slot, id, Cow::Borrowed(&view)));
        self.units[index] = Some(Shadow { id, view, home, slot });
    }

    fn shadow(&self, id: UnitId) -> Option<&Shadow<UnitId, UnitView>> {
        self.units.get(usize::from(id.index))?.as_ref().filter(|shadow| shadow.id == id)
    }

    fn record_event(&mut self, world: &World, happening: &Happening) -> Option<()> {
        let whole = |amount: Fixed| amount.round() as u32;
        let (target, change) = match *happening {
            Happening::Hit { source, target, effect, amount, absorbed } => {
                let audience = self.shadow(target)?.home.hidden_with;
                let is_known =
                    |own: &Shadow<_, _>| own.home.hidden_with.is_none_or(|side| audience == Some(side));
                let source =
                    self.shadow(source).filter(|own| is_known(own)).map_or(UnitId::NOBODY, |own| own.id);
                (target, Change::Hit { source, effect, amount: whole(amount), absorbed: whole(absorbed) })
            }
            Happening::Cast { unit, skill, .. }
                if world.unit(unit)?.view.activity.is_none_or(|shown| shown.skill != skill) =>
            {
                (unit, Change::Flourish(skill))
            }
            Happening::Healed { target, amount, .. } if whole(amount) > 0 => {
                (target, Change::Healed(whole(amount)))
            }
            _ => return None,
        };
        let home = self.shadow(target)?.home;
        (self.grid.channel(home).frame.len() < EVENT_BYTES_MAX)
            .then(|| self.change(world.stage(), target, change))?
    }

    /// Brings a touched unit's status up to date, or lets it leave.
    fn settle(&mut self, world: &World, id: UnitId) -> Option<()> {
        let Shadow { home, slot, .. } = *self.shadow(id)?;
        let Some(unit) = world.unit(id) else {
            self.grid.channel(home).leave(slot);
            return self.units[usize::from(id.index)].take().map(drop);
        };
        if home.hidden_with != unit.view.hidden_with() {
            self.rehome_unit(id, &unit.view, self.home_of(&unit.view));
        }
        self.change(
            world.stage(),
            id,
            Change::explain_status(&self.shadow(id)?.view.status, &unit.view.status)?,
        )
    }

    fn change(&mut self, stage: &Stage, id: UnitId, change: Change) -> Option<()> {
        let Shadow { view, home, slot, .. } =
            self.units.get_mut(usize::from(id.index))?.as_mut().filter(|own| own.id == id)?;
        change.apply(view, &mut view.motion.clone(), stage);
        self.grid.channel(*home).write(Record::Change(*slot, change));
        Some(())
    }

    fn follow_carrier(
        &mut self,
        world: &World,
        id: CarrierId,
        truth: &CarrierView,
        hidden_with: Option<Side>,
    ) {
        let (index, home) =
            (usize::from(id.index), Home { sector: self.sectors.containing(truth.position), hidden_with });
        self.carriers.resize(self.carriers.len().max(index + 1), None);
        let slot = match self.carriers[index].take() {
            Some((Shadow { id: known, mut view, home: old, slot }, _)) if (known, old) == (id, home) => {
                let before = view.position;
                view.advance(world.stage());
                if let Some(change) = CarrierChange::explain(view, truth, before) {
                    self.grid.channel(home).write(Record::Veer(slot, change));
                }
                slot
            }
            old => {
                old.into_iter().for_each(|(old, _)| self.grid.channel(old.home).leave(old.slot));
                self.grid
                    .channel(home)
                    .enter(Member::Carrier(id.index), |slot| Record::Launch(slot, id, *truth))
            }
        };
        self.carriers[index] = Some((Shadow { id, view: *truth, home, slot }, world.tick()));
    }

    pub fn record_said(&mut self, unit: UnitId, kind: MessageKind, payload: &[u8]) {
        if let Some(&Shadow { home, slot, .. }) = self.shadow(unit) {
            self.grid.channel(home).write(Record::Said(slot, kind, payload));
        }
    }

    /// Ends the frames of some sectors with a checksum, so that each that is viewed has one every second. It is taken
    /// from the world and not the shadows, so it also catches a fault in finding surprises.
    pub fn record_checksums(&mut self, world: &World) {
        let period = usize::from(world.stage().rules().tick_rate.0);
        let first = (world.tick().0 % period as u64) as u32;
        for sector in self.sectors.every(period, first) {
            for home in self.grid.is_viewed(sector).then(|| self.grid.homes(sector)).into_iter().flatten() {
                let channel = self.grid.channel(home);
                for (slot, member) in channel.members() {
                    if let Member::Unit(index) = member
                        && let Some(Shadow { id, .. }) = self.units[usize::from(index)]
                        && let Some(unit) = world.unit(id)
                    {
                        self.checksum.add(slot, id, &unit.view);
                    } else if let Member::Carrier(index) = member
                        && let Some((Shadow { id, .. }, _)) = self.carriers[usize::from(index)]
                        && let Some(view) = world.carrier(id)
                    {
                        self.checksum.add(slot, id, view);
                    }
                }
                channel.write(Record::Checksum(self.checksum.finish()));
            }
        }
    }
}
