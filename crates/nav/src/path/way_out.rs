//! Leaving the closed doors that a body is in.

use super::class::Class;
use super::meter::{Meter, Paused};
use super::regions::Island;
use super::spot::Spot;
use super::terrain::Terrain;
use crate::DoorId;
use madang_rules::{Body, Point};
use std::collections::{BTreeMap, VecDeque};

/// A search in breadth, over the spots in those doors.
pub struct WayOut {
    frontier: VecDeque<Spot>,
    came_from: BTreeMap<Spot, Option<Spot>>,
    /// The best exit so far. Once the frontier is empty, it is the next spot of the way back from there.
    exit: Option<Spot>,
    way_back: Vec<Spot>,
}

impl WayOut {
    pub fn new(terrain: &Terrain, class: &Class, body: Body, from: Point, meter: &mut Meter) -> Self {
        // The body may be in a door by so little that its own spot is not, so the spots around that are starts too.
        let own = class.spot_near(from);
        let starts = [own].into_iter().chain(class.gates.steps_from(own));
        let frontier: VecDeque<_> =
            starts.filter(|&spot| terrain.is_clear(body, from, class.centre(spot), meter)).collect();
        let came_from = frontier.iter().map(|&spot| (spot, None)).collect();
        Self { frontier, came_from, exit: None, way_back: Vec::new() }
    }

    /// The spots from the nearest one outside the doors back to the body: from the `wanted` island, if they border
    /// it. Empty if there is no way out.
    pub fn resume(
        &mut self,
        terrain: &Terrain,
        Class { gates, regions, .. }: &Class,
        wanted: Option<Island>,
        meter: &mut Meter,
    ) -> Result<Vec<Spot>, Paused> {
        let doors_at = |spot| regions.at(spot).map_or(&[][..], |region| regions.doors(region));
        while let Some(&spot) = self.frontier.front() {
            meter.check()?;
            meter.spend(100);
            self.frontier.pop_front();
            match regions.island_at(spot) {
                Some(island) if wanted.is_none_or(|wanted| wanted == island) => {
                    self.exit = Some(spot);
                    self.frontier.clear();
                }
                Some(_) => self.exit = self.exit.or(Some(spot)),
                None => {
                    for next in gates.steps_from(spot).filter(|next| next.x == spot.x || next.z == spot.z) {
                        let may_pass =
                            |door: &DoorId| !terrain.doors.is_closed(*door) || doors_at(spot).contains(door);
                        if doors_at(next).iter().all(may_pass) && !self.came_from.contains_key(&next) {
                            self.came_from.insert(next, Some(spot));
                            self.frontier.push_back(next);
                        }
                    }
                }
            }
        }
        while let Some(spot) = self.exit {
            meter.check()?;
            meter.spend(20);
            self.way_back.push(spot);
            self.exit = self.came_from[&spot];
        }
        Ok(std::mem::take(&mut self.way_back))
    }
}
