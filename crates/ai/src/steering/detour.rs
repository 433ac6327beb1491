//! A way round units that stand still, where dodging them one at a time would get stuck between two.
//!
//! Each unit is a disc that the walker's centre must stay out of. The way is traced once on each side, like a
//! string pulled tight round the discs, and the shorter wins. From a corner, the rest of that way is still on
//! offer, so the walker changes sides only for a way that is shorter yet, and cannot dither.

use super::Agent;
use super::geometry::CLEARANCE;
use glam::Vec2;

/// A way with more corners counts as none. That ends the search when the goal is ringed by units.
const CORNERS_MAX: usize = 12;

/// The least and the most that a corner lies beyond the point where its leg grazes a disc, in radii of that disc.
/// The least makes sure of progress; the most allows a quarter turn.
const OVERRUN_MIN: f32 = 0.25;
const OVERRUN_MAX: f32 = 1.0;

/// The sides on which to pass, as signs of a turn.
const RIGHT: f32 = 1.0;
const LEFT: f32 = -1.0;

/// A corner to walk to first, so that `agent` passes the `standing` units on its way `to` without touching them.
///
/// It goes round the nearer end of a whole row or cluster, or through a gap that it fits, on a side where
/// `is_clear` allows every leg. Asking again from the corner gives the next one. `None` if nothing is in the way,
/// or there is no way round. Units that it overlaps already, or would overlap at `to`, are not in the way.
pub fn detour(
    agent: &Agent,
    to: Vec2,
    standing: &[Agent],
    mut is_clear: impl FnMut(Vec2, Vec2) -> bool,
) -> Option<Vec2> {
    let crowd = Crowd { agent, to, standing };
    if !crowd.blocks(agent.position, to) {
        return None;
    }
    let ways = [RIGHT, LEFT].into_iter().filter_map(|side| crowd.trace(side, &mut is_clear));
    ways.min_by(|a, b| a.length.total_cmp(&b.length)).map(|way| way.first_corner)
}

struct Way {
    first_corner: Vec2,
    length: f32,
}

/// The standing units, as they matter to one walk.
struct Crowd<'a> {
    agent: &'a Agent,
    to: Vec2,
    standing: &'a [Agent],
}

impl Crowd<'_> {
    fn discs(&self) -> impl Iterator<Item = Disc> {
        self.standing
            .iter()
            .map(|unit| Disc { centre: unit.position, radius: unit.radius + self.agent.radius })
            .filter(|disc| !disc.contains(self.agent.position) && !disc.contains(self.to))
    }

    fn blocks(&self, from: Vec2, to: Vec2) -> bool {
        self.discs().any(|disc| disc.blocks(from, to))
    }

    /// The whole way, passing everything on one `side`.
    fn trace(&self, side: f32, mut is_clear: impl FnMut(Vec2, Vec2) -> bool) -> Option<Way> {
        let (mut here, mut length, mut first_corner) = (self.agent.position, 0.0, None);
        for _ in 0..=CORNERS_MAX {
            let next = self.next_stop(here, side).filter(|&next| next.is_finite() && is_clear(here, next))?;
            length += here.distance(next);
            if next == self.to {
                return first_corner.map(|first_corner| Way { first_corner, length });
            }
            first_corner.get_or_insert(next);
            here = next;
        }
        None
    }

    /// Swings a leg from the goal toward `side` until it is free, and gives its end. `None` if hemmed in.
    fn next_stop(&self, from: Vec2, side: f32) -> Option<Vec2> {
        let (mut end, mut grazed) = (self.to, None::<Disc>);
        // Short of a full circle, the leg passes each disc once.
        for _ in 0..=self.standing.len() {
            let leg = end - from;
            let widest = self
                .discs()
                .filter(|&disc| disc.blocks(from, end) || grazed.is_some_and(|last| last.adjoins(disc)))
                .map(|disc| (disc, disc.tangent(from, side).0))
                .filter(|&(disc, way)| leg.perp_dot(way) * side > 0.0 || disc.blocks(from, end))
                .min_by(|(_, a), (_, b)| leg.dot(*a).total_cmp(&leg.dot(*b)));
            let Some((disc, _)) = widest else { return Some(end) };
            (end, grazed) = (self.corner_past(disc, from, side), Some(disc));
        }
        None
    }

    /// Where the tangents to `disc` from here and from the goal cross, or sooner if a narrow gap calls for it.
    fn corner_past(&self, disc: Disc, from: Vec2, side: f32) -> Vec2 {
        let (way_in, distance) = disc.tangent(from, side);
        let way_out = -disc.tangent(self.to, -side).0;
        let corner = |overrun: f32| from + way_in * (distance + overrun * disc.berth());
        let (sine, one_plus_cosine) = (way_in.perp_dot(way_out).abs(), 1.0 + way_in.dot(way_out));
        let tan_half_turn = if sine < one_plus_cosine { sine / one_plus_cosine } else { OVERRUN_MAX };
        let crossing = corner(tan_half_turn.max(OVERRUN_MIN));
        if self.blocks(from, crossing) { corner(OVERRUN_MIN) } else { crossing }
    }
}

/// The places where the walker would touch one unit.
#[derive(Clone, Copy, PartialEq)]
struct Disc {
    centre: Vec2,
    radius: f32,
}

impl Disc {
    /// How far from the centre a detour passes.
    fn berth(self) -> f32 {
        self.radius + CLEARANCE
    }

    fn contains(self, point: Vec2) -> bool {
        self.centre.distance_squared(point) < self.radius * self.radius
    }

    fn blocks(self, from: Vec2, to: Vec2) -> bool {
        let leg = to - from;
        let nearest = (self.centre - from).dot(leg) / leg.length_squared();
        self.contains(from + leg * nearest.clamp(0.0, 1.0))
    }

    /// Whether `other` is a different disc, too near to pass between.
    fn adjoins(self, other: Self) -> bool {
        self != other && Self { radius: self.berth() + other.radius, ..self }.contains(other.centre)
    }

    /// The direction and the distance from `from` to where it would graze the berth, passing on `side`.
    fn tangent(self, from: Vec2, side: f32) -> (Vec2, f32) {
        let (toward, distance) = (self.centre - from).normalize_and_length();
        let sine = (self.berth() / distance).min(1.0);
        let cosine = (1.0 - sine * sine).sqrt();
        (Vec2::new(cosine, sine * side).rotate(toward), distance * cosine)
    }
}
