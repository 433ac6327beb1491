//! Listing, for each small box of a view, the lights and decals that reach it. A fragment then looks at only those.

use super::buckets::Buckets;
use super::frustum::Frustum;
use crate::scene::{Lamp, Lens, Settled};
use glam::{UVec3, Vec2, Vec3, Vec4};

/// Across, down and deep. As `CLUSTERS` in `lighting.wgsl`.
const COUNTS: UVec3 = UVec3::new(32, 18, 8);
const TOTAL: usize = (COUNTS.x * COUNTS.y * COUNTS.z) as usize;

#[derive(Default)]
pub(super) struct Clusters {
    /// Those in view.
    pub lamps: Vec<Lamp>,
    /// As `lists` in `view.wgsl`.
    pub lists: Vec<u32>,
    pub first_link: u32,
    /// As `clustering` there.
    pub factors: Vec4,
    /// For each lamp, its first cluster on each axis and its last.
    reaches: Vec<[UVec3; 2]>,
    buckets: Buckets,
}

impl Clusters {
    pub fn gather(&mut self, settled: &Settled, lens: &Lens, frustum: &Frustum, buffer_bytes: u64) {
        let is_seen = |lamp: &&Lamp| {
            lamp.kind == Lamp::SUN || frustum.sees(lamp.position.extend(1.0), Vec4::splat(lamp.range))
        };
        self.lamps.clear();
        self.lamps.reserve(settled.lamps.len());
        self.lamps
            .extend(settled.lamps.iter().filter(is_seen).take(buffer_bytes as usize / size_of::<Lamp>()));

        // The slices span only the depths that lamps reach, with an empty one before and behind.
        let depths = |lamp: &Lamp| {
            [-lamp.range, lamp.range].map(|offset| (lens.depth(lamp.position) + offset).max(0.0))
        };
        let local = self.lamps.iter().filter(|lamp| lamp.kind != Lamp::SUN).map(depths);
        let [near, far] =
            local.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])]).unwrap_or_default();
        let per_metre = (COUNTS.z - 2) as f32 / (far - near).max(0.01) * 0.999;
        self.factors = Vec4::from((
            COUNTS.truncate().as_vec2() / lens.size,
            Vec2::new(per_metre, 1.0 - near * per_metre),
        ));

        self.buckets.reset(TOTAL);
        self.reaches.clear();
        self.reaches.reserve(settled.lamps.len());
        let mut room = (buffer_bytes as usize / 4).saturating_sub(TOTAL + 1 + 2 * settled.links.len());
        for lamp in &self.lamps {
            let cell = |pixel: Vec2, depth: f32| {
                (pixel.extend(depth) * self.factors.truncate() + Vec3::Z * self.factors.w)
                    .as_uvec3()
                    .min(COUNTS - 1)
            };
            let ([least, most], [near, far]) = (screen_box(lamp, lens), depths(lamp));
            let reach = if lamp.kind == Lamp::SUN {
                [UVec3::ZERO, COUNTS - 1]
            } else {
                [cell(least, near), cell(most, far)]
            };
            let Some(left) =
                room.checked_sub((reach[1] + 1).saturating_sub(reach[0]).element_product() as usize)
            else {
                break;
            };
            room = left;
            each(reach, |cluster| self.buckets.count(cluster));
            self.reaches.push(reach);
        }
        self.first_link = self.buckets.lay_out(TOTAL as u32 + 1);
        // With slack, since the count changes a little whenever a light moves.
        self.lists.clear();
        if self.lists.capacity() < self.first_link as usize + 2 * settled.links.len() {
            self.lists.reserve(2 * (self.first_link as usize + 2 * settled.links.len()));
        }
        self.lists.resize(self.first_link as usize, 0);
        for (&reach, lamp) in self.reaches.iter().zip(0..) {
            each(reach, |cluster| self.lists[self.buckets.take(cluster)] = lamp);
        }
        self.lists[..=TOTAL].copy_from_slice(&self.buckets.edges);
        self.lists.extend(settled.links.as_flattened());
    }
}

/// The least and the greatest pixel of the box around a lamp's reach, or of the whole view if that box passes the camera.
fn screen_box(lamp: &Lamp, lens: &Lens) -> [Vec2; 2] {
    let [right, up, back] = Vec3::AXES.map(|axis| lens.place.rotation * axis * lamp.range);
    let corners = [right + up + back, right + up - back, -right - up + back, -right - up - back];
    let pixels =
        corners.into_iter().try_fold([Vec2::INFINITY, Vec2::NEG_INFINITY], |[least, most], corner| {
            lens.project(lamp.position + corner).map(|pixel| [least.min(pixel), most.max(pixel)])
        });
    pixels.unwrap_or([Vec2::ZERO, lens.size])
}

fn each([first, last]: [UVec3; 2], mut visit: impl FnMut(usize)) {
    for z in first.z..=last.z {
        for row in (first.y..=last.y).map(|y| (z * COUNTS.y + y) * COUNTS.x) {
            (row + first.x..row + last.x + 1).for_each(|cluster| visit(cluster as usize));
        }
    }
}
