//! From any two points to two spots of one island.

use super::class::Class;
use super::meter::Meter;
use super::regions::Island;
use super::spot::Spot;
use super::terrain::Terrain;
use crate::DoorId;
use madang_rules::{Body, Length, Point};
use std::collections::{BTreeMap, VecDeque};

pub struct Ends {
    /// The spots that lead out of a closed door, before `start`.
    pub way_out: Vec<Spot>,
    pub start: Spot,
    pub goal: Spot,
    /// Where the body is to stop, within half a cell of `goal` on each axis.
    pub end: Point,
    pub reaches: bool,
}

impl Ends {
    /// `None` if the body can stand nowhere, or is in a closed door that it has no room to leave.
    pub fn new(
        terrain: &Terrain,
        class: &Class,
        body: Body,
        [from, to]: [Point; 2],
        meter: &mut Meter,
    ) -> Option<Self> {
        meter.spend(40 + class.cells());
        // A body covers at least as many lines of cells as its class. So where it fits, so does the nearest spot.
        let (mut start, goal) = (class.spot_near(from), class.spot_near(to));
        let wanted = class.regions.island_at(goal);
        let mut way_out = Vec::new();
        if (wanted.is_none() || class.regions.island_at(start) != wanted)
            && terrain.grid.fits(from, body)
            && terrain.is_in_closed_door(body, from)
        {
            way_out = leave_door(terrain, class, body, from, wanted, meter);
            start = way_out.pop()?;
        }
        if class.regions.island_at(start).is_none() {
            start = class.spot_near(class.nearest(body, None, within_range(from), meter)?);
        }
        let island = class.regions.island_at(start);
        if island == wanted && terrain.can_stand(body, to) {
            return Some(Self { way_out, start, goal, end: to, reaches: true });
        }
        let to = within_range(to);
        let near = class.nearest(body, island, to, meter)?;
        // The body may get nearer still between two rows of spots.
        let end = terrain.grid.slide(near, body, to - near, &terrain.doors).to;
        Some(Self { way_out, start, goal: class.spot_near(end), end, reaches: false })
    }
}

/// Brings a point near enough to every map that the square of its distance does not overflow.
fn within_range(point: Point) -> Point {
    const FAR: Length = Length(1 << 30);
    Point { x: point.x.clamp(-FAR, FAR), z: point.z.clamp(-FAR, FAR) }
}

/// The spots from `from` to the nearest one outside the closed doors that the body is in: on the `wanted` island,
/// if they border it. Empty if there is no way out.
fn leave_door(
    terrain: &Terrain,
    class: &Class,
    body: Body,
    from: Point,
    wanted: Option<Island>,
    meter: &mut Meter,
) -> Vec<Spot> {
    let Class { gates, regions, .. } = class;
    let doors_at = |spot| regions.at(spot).map_or(&[][..], |region| regions.doors(region));
    // The body may be in a door by so little that its own spot is not, so the spots around that are starts too.
    let own = class.spot_near(from);
    let starts = [own].into_iter().chain(gates.steps_from(own));
    let mut frontier: VecDeque<_> =
        starts.filter(|&spot| terrain.is_clear(body, from, class.centre(spot), meter)).collect();
    let mut came_from: BTreeMap<_, _> = frontier.iter().map(|&spot| (spot, None)).collect();
    let mut exit = None;
    while let Some(spot) = frontier.pop_front() {
        meter.spend(100);
        match regions.island_at(spot) {
            Some(island) if wanted.is_none_or(|wanted| wanted == island) => {
                exit = Some(spot);
                break;
            }
            Some(_) => exit = exit.or(Some(spot)),
            None => {
                for next in gates.steps_from(spot).filter(|next| next.x == spot.x || next.z == spot.z) {
                    let may_pass =
                        |door: &DoorId| !terrain.doors.is_closed(*door) || doors_at(spot).contains(door);
                    if doors_at(next).iter().all(may_pass) && !came_from.contains_key(&next) {
                        came_from.insert(next, Some(spot));
                        frontier.push_back(next);
                    }
                }
            }
        }
    }
    let mut way: Vec<_> = std::iter::successors(exit, |spot| came_from[spot]).collect();
    way.reverse();
    way
}
