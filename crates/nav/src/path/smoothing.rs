//! Leaving out the points of a path that a body can walk straight past.

use super::meter::{Meter, Paused};
use super::terrain::Terrain;
use madang_rules::{Body, Point};

pub struct Smoothing {
    /// Those up to `kept` are the result so far, and those from `next` on are still to be tried.
    points: Vec<Point>,
    kept: usize,
    next: usize,
}

impl Smoothing {
    /// `points` begins with where the body is, and ends with the goal's spot and the place to stop at. No two in a
    /// row are the same.
    pub fn new(terrain: &Terrain, body: Body, mut points: Vec<Point>, meter: &mut Meter) -> Self {
        // Left to its turn, that spot could be kept in place of a real corner, and put a hook in the path.
        if let [.., before, _, end] = points[..]
            && terrain.is_clear(body, before, end, meter)
        {
            points.remove(points.len() - 2);
        }
        Self { points, kept: 0, next: 1 }
    }

    /// The points that are left, after the first.
    pub fn resume(&mut self, terrain: &Terrain, body: Body, meter: &mut Meter) -> Result<Vec<Point>, Paused> {
        while let Some(&point) = self.points.get(self.next) {
            meter.check()?;
            self.next += 1;
            let (anchor, after) = (self.points[self.kept], self.points.get(self.next));
            if point != anchor && !after.is_some_and(|&after| terrain.is_clear(body, anchor, after, meter)) {
                self.kept += 1;
                self.points[self.kept] = point;
            }
        }
        Ok(self.points[1..=self.kept].to_vec())
    }
}
