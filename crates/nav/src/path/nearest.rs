//! The nearest point to a place at which a body can stand.

use super::class::Class;
use super::meter::{Meter, Paused, STEP_MAX};
use super::regions::{Island, Run};
use super::spot::Spot;
use crate::Grid;
use crate::footprint::reach;
use madang_rules::{Body, Length, Point};

const ROW_WORK: usize = 8;
const RUN_WORK: usize = 2;
// Any row is searched in one step.
const _: () = assert!(ROW_WORK + RUN_WORK * Grid::SIDE_MAX as usize <= STEP_MAX);

/// How far a search for the nearest point has come.
#[derive(Default)]
pub struct Nearest {
    /// Rows are tried outward from the target, north and south by turns.
    rows_tried: i16,
    /// How many of the last were too far to matter. Two end the search.
    misses: u8,
    /// The square of its distance, and the point.
    best: Option<(i64, Point)>,
}

impl Class {
    /// The nearest point to `target` at which `body` lies within a run of `island`, or of any island.
    ///
    /// It looks at runs, not cells, and only within the island's box and the best distance so far.
    pub fn nearest(
        &self,
        body: Body,
        island: Option<Island>,
        target: Point,
        search: &mut Nearest,
        meter: &mut Meter,
    ) -> Result<Option<Point>, Paused> {
        let [min, max] =
            island.map_or([Spot::default(), self.last_spot], |island| self.regions.bounds(island));
        let slack = Length((self.half_side().0 - reach(body) as i32).max(0));
        // The point of a box of spots that is nearest to the target, and the square of its distance.
        let nearest_in = |min: Spot, max: Spot| {
            let (min, max) = (self.centre(min), self.centre(max));
            let x = target.x.clamp(min.x - slack, max.x + slack);
            let point = Point { x, z: target.z.clamp(min.z - slack, max.z + slack) };
            (point.distance_squared(target), point)
        };
        let middle = self.spot_near(nearest_in(min, max).1);
        let Nearest { rows_tried, misses, best } = search;
        while *misses < 2 {
            meter.check()?;
            let z = middle.z + if *rows_tried % 2 == 0 { -*rows_tried / 2 } else { *rows_tried / 2 + 1 };
            *rows_tried += 1;
            let mut to_beat = best.map_or(i64::MAX, |(distance, _)| distance);
            if !(min.z..=max.z).contains(&z) || nearest_in(Spot { z, ..min }, Spot { z, ..max }).0 >= to_beat
            {
                *misses += 1;
                continue;
            }
            *misses = 0;
            meter.spend(ROW_WORK);
            // Whether a run beyond this one could still be nearer.
            let mut try_run = |run: &Run| {
                meter.spend(RUN_WORK);
                let (distance, point) = nearest_in(run.first, Spot { x: run.last_x, z });
                let suits = self.regions.island(run.region).is_some_and(|own| island.unwrap_or(own) == own);
                let is_nearer = distance < to_beat;
                if suits && is_nearer {
                    (to_beat, *best) = (distance, Some((distance, point)));
                }
                is_nearer && !suits
            };
            let (west, east) = self.regions.runs_around(Spot { z, ..middle });
            let is_in_box = |run: &&Run| run.first.z == z && run.last_x >= min.x && run.first.x <= max.x;
            west.iter().rev().take_while(is_in_box).all(&mut try_run);
            east.iter().take_while(is_in_box).all(&mut try_run);
        }
        Ok(best.map(|(_, point)| point))
    }
}
