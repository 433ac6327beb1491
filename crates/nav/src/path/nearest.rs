//! The nearest point to a place at which a body can stand.

use super::class::Class;
use super::meter::Meter;
use super::regions::{Island, Run};
use super::spot::Spot;
use crate::footprint::reach;
use madang_rules::{Body, Length, Point};

impl Class {
    /// The nearest point to `target` at which `body` lies within a run of `island`, or of any island.
    ///
    /// It looks at runs, not cells, and only within the island's box and the best distance so far.
    pub fn nearest(
        &self,
        body: Body,
        island: Option<Island>,
        target: Point,
        meter: &mut Meter,
    ) -> Option<Point> {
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
        let (mut to_beat, mut nearest) = (i64::MAX, None);
        let mut search_row = |z: i16| {
            if !(min.z..=max.z).contains(&z) || nearest_in(Spot { z, ..min }, Spot { z, ..max }).0 >= to_beat
            {
                return false;
            }
            meter.spend(8);
            // Whether a run beyond this one could still be nearer.
            let mut try_run = |run: &Run| {
                meter.spend(2);
                let (distance, point) = nearest_in(run.first, Spot { x: run.last_x, z });
                let suits = self.regions.island(run.region).is_some_and(|own| island.unwrap_or(own) == own);
                let is_nearer = distance < to_beat;
                if suits && is_nearer {
                    (to_beat, nearest) = (distance, Some(point));
                }
                is_nearer && !suits
            };
            let (west, east) = self.regions.runs_around(Spot { z, ..middle });
            let is_in_box = |run: &&Run| run.first.z == z && run.last_x >= min.x && run.first.x <= max.x;
            west.iter().rev().take_while(is_in_box).all(&mut try_run);
            east.iter().take_while(is_in_box).all(&mut try_run);
            true
        };
        let mut away = 0;
        while search_row(middle.z - away) | search_row(middle.z + away + 1) {
            away += 1;
        }
        nearest
    }
}
