//! Places around a victim, so that those who chase it surround it.

use crate::Mind;
use madang_rules::{Heading, Length, Point, Rules, Tick, Ticks, UnitId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The most that get a place of their own around one victim. The others wait outside.
const MEMBERS_MAX: usize = 64;
/// A row is tried for walls at this many points, each of which stands for an equal arc.
const ARCS: i32 = 16;
const ARC: i32 = 256 / ARCS;
/// Once the victim has moved this far, other walls may be in the way.
const DRIFT_MAX: Length = Length::metres(2);

/// By victim.
#[derive(Debug, Default)]
pub(crate) struct Rings {
    rings: FxHashMap<UnitId, Ring>,
    tidied: Tick,
}

#[derive(Debug, Default)]
pub(crate) struct Ring {
    /// In the order of their coming, which fills the rows from the inside.
    members: SmallVec<[Member; 3]>,
    has_changed: bool,
    /// When the places were dealt, and where the victim was.
    dealt: (Tick, Point),
}

#[derive(Clone, Copy, Debug)]
struct Member {
    claim: Claim,
    place: Place,
    asked: Tick,
}

/// What a chaser needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub id: UnitId,
    /// Where it is, as seen from the victim.
    pub bearing: Heading,
    /// How far out it would stand in the first row.
    pub radius: Length,
    pub width: Length,
}

/// Where to stand, as seen from the victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub bearing: Heading,
    pub out: Length,
}

/// A member that has not asked for its place in this long has left.
fn patience(rules: &Rules) -> Ticks {
    Ticks(2 * Mind::period(rules).0)
}

impl Rings {
    /// The victim's ring, if the unit `id` is in it or `may_join`.
    pub fn around(&mut self, victim: UnitId, id: UnitId, may_join: bool) -> Option<&mut Ring> {
        match may_join {
            true => Some(self.rings.entry(victim).or_default()),
            false => self
                .rings
                .get_mut(&victim)
                .filter(|ring| ring.members.iter().any(|member| member.claim.id == id)),
        }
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

impl Ring {
    pub fn place(
        &mut self,
        claim: Claim,
        victim: Point,
        (now, rules): (Tick, &Rules),
        has_room: impl Fn(Point) -> bool,
    ) -> Place {
        let (before, patience) = (self.members.len(), patience(rules));
        self.members.retain(|member| now.since(member.asked) <= patience);
        let known = self.members.iter().position(|member| member.claim.id == claim.id);
        let behind_all = || {
            let outermost = self.members.iter().map(|member| member.place.out + claim.width).max();
            Place { bearing: claim.bearing, out: outermost.unwrap_or(claim.radius) }
        };
        let place = known.map_or_else(behind_all, |at| self.members[at].place);
        let has_changed = self.members.len() < before || known.is_none() && self.members.len() < MEMBERS_MAX;
        self.has_changed |= has_changed || self.dealt.1.distance_squared(victim) > DRIFT_MAX.squared();
        let member = Member { claim, place, asked: now };
        match known {
            Some(at) => self.members[at] = member,
            None if self.members.len() == MEMBERS_MAX => return place,
            None => self.members.push(member),
        }
        // One alone has no reason to go round.
        if let [alone] = &mut self.members[..] {
            alone.place = Place { bearing: claim.bearing, out: claim.radius };
        } else if self.has_changed && self.dealt.0 < now {
            self.deal(|bearing, out| has_room(victim + bearing.step(out)));
            (self.has_changed, self.dealt) = (false, (now, victim));
        }
        self.members[known.unwrap_or(self.members.len() - 1)].place
    }

    fn deal(&mut self, has_room: impl Fn(Heading, Length) -> bool) {
        let (mut rest, mut depth) = (&mut self.members[..], Length(0));
        while let Some(first) = rest.first() {
            let out = first.claim.radius + depth;
            let is_open: [bool; ARCS as usize] =
                std::array::from_fn(|arc| has_room(Heading((arc as i32 * ARC) as u8), out));
            // From just after a wall, so that no open stretch is cut in two.
            let start = is_open.iter().position(|is_open| !is_open).unwrap_or(0) as i32;
            let open: SmallVec<[i32; 16]> =
                (start..start + ARCS).filter(|arc| is_open[(arc % ARCS) as usize]).collect();
            let taken = rest
                .iter()
                .scan(0, |sum, member| Some(*sum + member.claim.arc(depth)).inspect(|&more| *sum = more));
            let count = taken.take_while(|&sum| sum <= open.len() as i32 * ARC).count().max(1);
            let row;
            (row, rest) = rest.split_at_mut(count);
            spread(row, depth, &open);
            depth = depth + row.iter().map(|member| member.claim.width).max().unwrap_or_default();
        }
    }
}

impl Claim {
    /// The 256ths of a turn that it takes up in a row `depth` behind the first.
    fn arc(&self, depth: Length) -> i32 {
        (self.width.0 * 41 / (self.radius + depth).0.max(1)).clamp(1, 128)
    }
}

/// Spreads a row over the `open` arcs. All keep their order, so that none crosses another.
fn spread(row: &mut [Member], depth: Length, open: &[i32]) {
    let mean = |ways: &mut dyn Iterator<Item = Heading>| {
        let sum = ways.fold(Point::default(), |sum, way| sum + way.step(Length::METRE));
        Heading::between(Point::default(), sum).unwrap_or_default()
    };
    let is_whole = open.len() as i32 == ARCS;
    let seam = match open.first() {
        Some(first) if !is_whole => Heading(((first - 1) * ARC) as u8),
        _ => mean(&mut row.iter().map(|member| member.claim.bearing)).turned(128),
    };
    let mut order: SmallVec<[&mut Member; 8]> = row.iter_mut().collect();
    order.sort_unstable_by_key(|member| (member.claim.bearing.0.wrapping_sub(seam.0), member.claim.id));
    let (needed, mut before) = (order.iter().map(|member| member.claim.arc(depth)).sum::<i32>(), 0);
    for member in &mut order {
        let arc = member.claim.arc(depth);
        let along = (2 * before + arc) * open.len() as i32 * ARC / (2 * needed);
        let bearing =
            open.get((along / ARC) as usize).map(|arc| Heading((arc * ARC + along % ARC - ARC / 2) as u8));
        member.place =
            Place { bearing: bearing.unwrap_or(member.claim.bearing), out: member.claim.radius + depth };
        before += arc;
    }
    // With no wall to go by, the row is turned so that they walk least.
    if is_whole {
        let turn = mean(
            &mut order.iter().map(|member| Heading(member.place.bearing.turn_to(member.claim.bearing) as u8)),
        );
        order.iter_mut().for_each(|member| member.place.bearing = member.place.bearing.turned(turn.0.into()));
    }
}
