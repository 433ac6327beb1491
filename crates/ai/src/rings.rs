//! Places around a victim, so that those who chase it surround it.

use crate::Mind;
use madang_rules::{Heading, Length, Point, Rules, Tick, Ticks, UnitId};
use rustc_hash::FxHashMap;

/// The most that get a place of their own around one victim. The others wait outside.
const MEMBERS_MAX: usize = 64;

/// By victim.
#[derive(Debug, Default)]
pub(crate) struct Rings {
    rings: FxHashMap<UnitId, Ring>,
    tidied: Tick,
}

#[derive(Debug, Default)]
struct Ring {
    /// In the order of their coming, which fills the rows from the inside.
    members: Vec<Member>,
    has_changed: bool,
    dealt: Tick,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    id: UnitId,
    /// Where it is, as seen from the victim.
    bearing: Heading,
    place: Place,
    asked: Tick,
}

/// Where to stand, as seen from the victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub bearing: Heading,
    /// From 0, the innermost.
    pub row: u8,
}

/// A member that has not asked for its place in this long has left.
fn patience(rules: &Rules) -> Ticks {
    Ticks(2 * Mind::period(rules).0)
}

impl Rings {
    /// The place of the unit `id`, which is at `bearing`. A row has room for `capacity`.
    pub fn place(
        &mut self,
        victim: UnitId,
        (id, bearing): (UnitId, Heading),
        capacity: usize,
        now: Tick,
        rules: &Rules,
    ) -> Place {
        let ring = self.rings.entry(victim).or_default();
        let (before, patience) = (ring.members.len(), patience(rules));
        ring.members.retain(|member| now.since(member.asked) <= patience);
        let known = ring.members.iter().position(|member| member.id == id);
        ring.has_changed |= ring.members.len() < before || known.is_none();
        let nearest = Place { bearing, row: (ring.members.len() / capacity) as u8 };
        if known.is_none() && ring.members.len() == MEMBERS_MAX {
            return nearest;
        }
        let at = known.unwrap_or_else(|| {
            ring.members.push(Member { id, bearing, place: nearest, asked: now });
            ring.members.len() - 1
        });
        (ring.members[at].bearing, ring.members[at].asked) = (bearing, now);
        // One alone has no reason to go round.
        if ring.members.len() == 1 || ring.has_changed && ring.dealt < now {
            (0..).zip(ring.members.chunks_mut(capacity)).for_each(|(row, members)| deal(members, row));
            (ring.has_changed, ring.dealt) = (false, now);
        }
        ring.members[at].place
    }

    /// Now and then, forgets the rings that all have left.
    pub fn tidy(&mut self, now: Tick, rules: &Rules) {
        let patience = patience(rules);
        if now.since(self.tidied) > patience {
            self.rings
                .retain(|_, ring| ring.members.iter().any(|member| now.since(member.asked) <= patience));
            self.tidied = now;
        }
    }
}

/// Spreads a row evenly. All keep their order, so that none crosses another, and the row is turned so that they walk least.
fn deal(members: &mut [Member], row: u8) {
    let sum = |ways: &mut dyn Iterator<Item = Heading>| {
        Heading::between(
            Point::default(),
            ways.fold(Point::default(), |sum, way| sum + way.step(Length::METRE)),
        )
        .unwrap_or_default()
    };
    let middle = sum(&mut members.iter().map(|member| member.bearing));
    let mut order: Vec<&mut Member> = members.iter_mut().collect();
    order.sort_unstable_by_key(|member| (middle.turn_to(member.bearing), member.id));
    let count = order.len();
    let share = |rank: usize| (rank * 256 / count) as i32;
    let first = sum(&mut order.iter().enumerate().map(|(rank, member)| member.bearing.turned(-share(rank))));
    for (rank, member) in order.into_iter().enumerate() {
        member.place = Place { bearing: first.turned(share(rank)), row };
    }
}
