//! Who has a mind, and whose turn it is to think.

use crate::Mind;
use crate::mind::Shock;
use madang_rules::{BehaviourId, Tick, Ticks, UnitId};

/// So many minds and their units fit in the nearest cache together.
const BATCH: usize = 16;

#[derive(Debug)]
pub(super) struct Seat {
    pub id: UnitId,
    pub mind: Mind,
    /// The behaviour that a spawner gave it.
    pub role: Option<BehaviourId>,
    /// The sector among whose sleepers it is listed.
    pub bed: Option<usize>,
    is_awake: bool,
}

#[derive(Debug)]
pub(super) struct Roster {
    /// By the index of the unit.
    seats: Vec<Option<Box<Seat>>>,
    /// For each tick of a round, those who think on it. So the others are not even looked at.
    turns: Vec<Vec<UnitId>>,
    /// Those who think on the coming tick besides.
    hurried: Vec<UnitId>,
    count: usize,
}

impl Roster {
    pub fn new(period: Ticks) -> Self {
        Self { seats: Vec::new(), turns: vec![Vec::new(); period.0 as usize], hurried: Vec::new(), count: 0 }
    }

    pub fn get(&self, id: UnitId) -> Option<&Seat> {
        self.seats.get(usize::from(id.index))?.as_deref().filter(|seat| seat.id == id)
    }

    pub fn get_mut(&mut self, id: UnitId) -> Option<&mut Seat> {
        self.at_mut(id.index).filter(|seat| seat.id == id)
    }

    pub fn at_mut(&mut self, index: u16) -> Option<&mut Seat> {
        self.seats.get_mut(usize::from(index))?.as_deref_mut()
    }

    pub fn ids(&self) -> Vec<UnitId> {
        self.seats.iter().flatten().map(|seat| seat.id).collect()
    }

    pub fn awake(&self) -> impl Iterator<Item = &Seat> {
        self.turns.iter().flatten().filter_map(|&id| self.get(id))
    }

    pub fn insert(&mut self, id: UnitId, mind: Mind, role: Option<BehaviourId>) {
        let index = usize::from(id.index);
        self.seats.resize_with(self.seats.len().max(index + 1), || None);
        let old = self.seats[index].replace(Seat { id, mind, role, bed: None, is_awake: false }.into());
        self.count += usize::from(old.is_none());
        self.wake(id);
    }

    /// Returns whether it had a seat. Its turn is dropped when that comes.
    pub fn remove(&mut self, id: UnitId) -> bool {
        let was_seated = self
            .seats
            .get_mut(usize::from(id.index))
            .and_then(|seat| seat.take_if(|seat| seat.id == id))
            .is_some();
        self.count -= usize::from(was_seated);
        was_seated
    }

    pub fn wake(&mut self, id: UnitId) {
        if self.get_mut(id).is_some_and(|seat| !std::mem::replace(&mut seat.is_awake, true)) {
            let turn = usize::from(id.index) % self.turns.len();
            self.turns[turn].push(id);
        }
    }

    /// Wakes one that its sector no longer lists.
    pub fn get_up(&mut self, id: UnitId) {
        self.get_mut(id).into_iter().for_each(|seat| seat.bed = None);
        self.wake(id);
    }

    pub fn hurry(&mut self, id: UnitId) {
        self.wake(id);
        self.hurried.push(id);
    }

    pub fn shock(&mut self, id: UnitId, source: UnitId, shock: Shock) {
        self.get_mut(id).into_iter().for_each(|seat| seat.mind.shock(source, shock));
        self.wake(id);
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// `think` says whether the mind stays awake. Each is shown to `warm` a little before.
    pub fn take_turns(
        &mut self,
        now: Tick,
        warm: impl Fn(&Seat),
        mut think: impl FnMut(UnitId, &mut Seat) -> bool,
    ) {
        let (period, turn) = (self.turns.len(), (now.0 % self.turns.len() as u64) as usize);
        let due = std::mem::take(&mut self.turns[turn]);
        self.turns[turn].reserve(due.len());
        for batch in due.chunks(BATCH) {
            batch.iter().filter_map(|&id| self.get(id)).for_each(&warm);
            for &id in batch {
                let Some(seat) = self.get_mut(id) else { continue };
                seat.is_awake = think(id, seat);
                if seat.is_awake {
                    self.turns[turn].push(id);
                }
            }
        }
        for id in
            std::mem::take(&mut self.hurried).into_iter().filter(|id| usize::from(id.index) % period != turn)
        {
            self.get_mut(id).map(|seat| think(id, seat));
        }
    }
}
