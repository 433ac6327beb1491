//! Culling figures, choosing their detail, and sorting them into as few calls as there are kinds of them.

use super::buckets::Buckets;
use super::frustum::Frustum;
use crate::Stats;
use crate::scene::{Drawn, Job, Lens, Manner, Settled, Sighting};
use madang_model::NONE;
use std::ops::Range;

/// Figures that are only seen, both seen and shadowing, and only shadowing lie in this order. So the view and the
/// shadow map each draw one range of the same records.
const CLASSES: usize = 3;

/// Figures that are drawn together, once for each batch of their model.
pub(super) struct Call {
    pub prefab: usize,
    pub level: usize,
    pub manner: Manner,
    pub seen: Range<u32>,
    pub shadowing: Range<u32>,
}

/// Jobs of one model, as `range` in `pose.wgsl`. A uniform's offsets are multiples of 256.
pub(super) type Dispatch = [u32; 64];

#[derive(Clone, Copy)]
struct Chosen {
    sighting: u32,
    bucket: u32,
    level: u32,
}

#[derive(Default)]
pub(super) struct Crowd {
    pub drawn: Vec<Drawn>,
    pub calls: Vec<Call>,
    /// For what is blended, from back to front.
    pub blended_calls: Vec<Call>,
    pub jobs: Vec<Job>,
    /// Each has its first job, their count, and its model. Those who hold come before those who are held.
    pub dispatches: Vec<Dispatch>,
    pub pose_rows: u32,
    chosen: Vec<Chosen>,
    /// The depth of each that is seen and has a blended material, from the far end, and its place among the chosen.
    blended: Vec<(u32, u32)>,
    /// For each sighting, its pose's first row.
    poses: Vec<u32>,
    first_buckets: Vec<u32>,
    buckets: Buckets,
    job_buckets: Buckets,
}

impl Crowd {
    /// It is given the frustums of the view and of any shadow map. A level may stray by `pixels`.
    pub fn gather(
        &mut self,
        settled: &Settled,
        lens: &Lens,
        (view, casters): (&Frustum, Option<Frustum>),
        pixels: f32,
        buffer_bytes: u64,
        stats: &mut Stats,
    ) {
        self.reset(settled);
        let (rows_max, figures_max) =
            ((buffer_bytes / 16).min(NONE.into()), buffer_bytes as usize / size_of::<[Drawn; 2]>());
        for (index, sighting) in settled.sightings.iter().enumerate() {
            let (centre, half) = (sighting.centre, sighting.half_and_scale);
            let is_seen = view.sees(centre, half);
            let shadows =
                sighting.casts_shadow && casters.as_ref().is_some_and(|casters| casters.sees(centre, half));
            if !is_seen && !shadows {
                continue;
            }
            let prefab = &settled.prefabs[sighting.prefab as usize].0;
            let rows = if sighting.manner.is_posed() { prefab.rig.pose_rows } else { 0 };
            let is_dropped = sighting.holder != NONE && self.poses[sighting.holder as usize] == NONE;
            if is_dropped
                || u64::from(self.pose_rows) + u64::from(rows) > rows_max
                || self.chosen.len() >= figures_max
            {
                stats.left_out += 1;
                continue;
            }
            if sighting.manner.is_posed() {
                self.poses[index] = self.pose_rows;
                self.pose_rows += rows;
                self.job_buckets.count(job_bucket(settled, sighting));
            }
            // By the model's own size, since a box is looser while clips are mixed and the level would jump.
            let (depth, scale) = (lens.depth_plane.dot(centre), half.w);
            let level =
                prefab.levels.within(pixels * lens.pixel_at(depth - prefab.rig.radius * scale) / scale);
            let class = usize::from(shadows) + usize::from(!is_seen);
            let kind = level * Manner::COUNT + usize::from(sighting.manner.0);
            let bucket = self.first_buckets[sighting.prefab as usize] as usize + kind * CLASSES + class;
            self.buckets.count(bucket);
            if is_seen && prefab.has_blending {
                self.blended.push((!depth.max(0.0).to_bits(), self.chosen.len() as u32));
            }
            self.chosen.push(Chosen { sighting: index as u32, bucket: bucket as u32, level: level as u32 });
        }
        self.lay_out(settled);
        self.list_calls(settled);
        self.list_blended(settled);
        stats.figures += self.calls.iter().map(|call| call.seen.len()).sum::<usize>();
    }

    /// Makes room for the whole scene, so that it takes no memory when more of it comes into view.
    fn reset(&mut self, settled: &Settled) {
        let (count, mut buckets) = (settled.sightings.len(), 0);
        self.first_buckets.clear();
        for prefab in &settled.prefabs {
            self.first_buckets.push(buckets as u32);
            buckets += prefab.0.levels.count * Manner::COUNT * CLASSES;
        }
        self.buckets.reset(buckets);
        self.job_buckets.reset(2 * settled.prefabs.len());
        let blended = if settled.prefabs.iter().any(|prefab| prefab.0.has_blending) { count } else { 0 };
        empty(&mut self.chosen, count);
        empty(&mut self.blended, blended);
        empty(&mut self.blended_calls, blended);
        empty(&mut self.calls, count.min(buckets / CLASSES));
        empty(&mut self.dispatches, 2 * settled.prefabs.len());
        empty(&mut self.poses, count);
        self.poses.resize(count, NONE);
        self.drawn.reserve((count + blended).saturating_sub(self.drawn.len()));
        self.jobs.reserve(count.saturating_sub(self.jobs.len()));
        self.pose_rows = 0;
    }

    fn lay_out(&mut self, settled: &Settled) {
        self.drawn.resize(self.buckets.lay_out(0) as usize, Drawn::default());
        self.jobs.resize(self.job_buckets.lay_out(0) as usize, Job::default());
        for chosen in &self.chosen {
            let index = chosen.sighting as usize;
            let (sighting, pose) = (&settled.sightings[index], self.poses[index]);
            self.drawn[self.buckets.take(chosen.bucket as usize)] = Drawn { pose, ..settled.drawn[index] };
            if sighting.manner.is_posed() {
                let anchor = self
                    .poses
                    .get(sighting.holder as usize)
                    .map_or(NONE, |holder| holder + settled.jobs[index].anchor);
                self.jobs[self.job_buckets.take(job_bucket(settled, sighting))] =
                    Job { pose, anchor, ..settled.jobs[index] };
            }
        }
    }

    fn list_calls(&mut self, settled: &Settled) {
        for (prefab, (own, &first)) in settled.prefabs.iter().zip(&self.first_buckets).enumerate() {
            for kind in 0..own.0.levels.count * Manner::COUNT {
                let first = first as usize + kind * CLASSES;
                let [seen, shadowing] =
                    [first..first + 2, first + 1..first + 3].map(|buckets| self.buckets.places(buckets));
                if !seen.is_empty() || !shadowing.is_empty() {
                    let (level, manner) = (kind / Manner::COUNT, Manner((kind % Manner::COUNT) as u8));
                    self.calls.push(Call { prefab, level, manner, seen, shadowing });
                }
            }
        }
        for bucket in 0..2 * settled.prefabs.len() {
            let jobs = self.job_buckets.places(bucket..bucket + 1);
            if !jobs.is_empty() {
                self.dispatches.push_mut([0; _])[..3].copy_from_slice(&[
                    jobs.start,
                    jobs.len() as u32,
                    (bucket % settled.prefabs.len()) as u32,
                ]);
            }
        }
    }

    /// They get second records, in the order of their depth. Neighbours of one kind still share a call.
    fn list_blended(&mut self, settled: &Settled) {
        self.blended.sort_unstable();
        for &(_, chosen) in &self.blended {
            let Chosen { sighting: index, level, .. } = self.chosen[chosen as usize];
            let (sighting, at) = (&settled.sightings[index as usize], self.drawn.len() as u32);
            self.drawn.push(Drawn { pose: self.poses[index as usize], ..settled.drawn[index as usize] });
            let (prefab, level, manner) = (sighting.prefab as usize, level as usize, sighting.manner);
            match self.blended_calls.last_mut() {
                Some(last) if (last.prefab, last.level, last.manner) == (prefab, level, manner) => {
                    last.seen.end += 1
                }
                _ => {
                    self.blended_calls.push(Call { prefab, level, manner, seen: at..at + 1, shadowing: 0..0 })
                }
            }
        }
    }
}

#[inline]
fn job_bucket(settled: &Settled, sighting: &Sighting) -> usize {
    sighting.prefab as usize + if sighting.holder == NONE { 0 } else { settled.prefabs.len() }
}

fn empty<T>(list: &mut Vec<T>, room: usize) {
    list.clear();
    list.reserve(room);
}
