//! A model's hierarchy and clips as one table, which `pose.wgsl` reads.
//!
//! Clips are sampled at even steps, so a shader finds a key with no search. The table's rows are four words:
//!
//! | Rows | Hold |
//! | --- | --- |
//! | 1 | the counts of nodes, palette entries and morphs |
//! | 1 for each node | its parent, and the ranks from and below which its family lies |
//! | 4 for each entry | its inverse bind matrix, and its node |
//! | for each frame, 3 a node and 1 a morph | translation, rotation and scale; weight |

use super::geometry::{Entry, largest_scale};
use crate::Error;
use crate::gpu::Gpu;
use glam::{Affine3A, Mat4, Vec3, Vec4};
use madang_model::{Bounds, Clip, Model, NONE, Pose};

/// A place among the frames has this many bits for the share of the way to the next.
const SHARE_BITS: u32 = 10;
/// The least and the most frames a second.
const RATES: [f32; 2] = [30.0, 120.0];

pub(crate) struct Rig {
    pub palette: Vec<Entry>,
    pub clips: Vec<BakedClip>,
    pub rest_bounds: Bounds,
    /// Half the longest side of that.
    pub radius: f32,
    /// How far from its origin it can get, however its joints are turned.
    pub reach: f32,
    /// For each node, how far from the origin it can get, and its largest scale.
    pub nodes: Vec<(f32, f32)>,
    /// As the table has them.
    families: Vec<[u32; 4]>,
    /// The row of a pose from which its nodes' matrices lie.
    pub first_node_row: u32,
    pub pose_rows: u32,
}

pub(crate) struct BakedClip {
    first: u32,
    /// From seconds to a place among the frames.
    rate: f32,
    pub duration: f32,
    pub bounds: Bounds,
}

impl BakedClip {
    /// The place among the frames for a time within the clip.
    #[inline]
    pub fn frame(&self, time: f32) -> u32 {
        self.first + (time * self.rate + 0.5) as u32
    }
}

impl Rig {
    /// The place among the frames of the rest pose.
    pub const REST: u32 = 0;

    /// Also returns the table.
    pub fn new(gpu: &Gpu, model: &Model, palette: Vec<Entry>) -> Result<(Self, Vec<[u32; 4]>), Error> {
        let (nodes, morphs) = (model.nodes().len(), model.morphs().len());
        let steps: Vec<_> = model.clips().iter().map(|clip| steps(model, clip)).collect();
        let frames = steps.iter().fold(2usize, |sum, steps| sum.saturating_add(steps.saturating_add(1)));
        gpu.check_room::<Vec4>(
            frames.saturating_mul(3 * nodes + morphs).saturating_add(1 + nodes + 4 * palette.len()),
            "clips",
        )?;
        if frames >= 1 << (32 - SHARE_BITS) {
            return Err(Error::TooLarge("its clips last too long; cut them".into()));
        }

        let mut rows = vec![[nodes as u32, palette.len() as u32, morphs as u32, 0]];
        let families = families(model);
        rows.extend(&families);
        for entry in &palette {
            rows.extend(matrix_rows(&entry.inverse_bind).map(bytemuck::cast::<_, [u32; 4]>));
            rows.push([entry.node; 4]);
        }
        let mut baker = Baker {
            model,
            palette: &palette,
            rows,
            frames: 0,
            reach: 0.0,
            nodes: vec![(0.0, 0.0); nodes],
            matrices: Vec::new(),
            lengths: Vec::new(),
        };
        let mut pose = Pose::rest(model);
        let rest_bounds = baker.add(&pose);
        let mut bake = |(index, (clip, steps)): (usize, (&Clip, usize))| {
            let first = baker.frames << SHARE_BITS;
            pose.reset(model);
            let bounds = (0..=steps).fold(Bounds::EMPTY, |bounds, step| {
                pose.apply(model, index, clip.duration * step as f32 / steps as f32);
                bounds.union(baker.add(&pose))
            });
            let rate = if clip.duration > 0.0 { (steps << SHARE_BITS) as f32 / clip.duration } else { 0.0 };
            BakedClip { first, rate, duration: clip.duration, bounds }
        };
        let clips = model.clips().iter().zip(steps).enumerate().map(&mut bake).collect();
        // The last frame is blended, by nothing, with the one after it.
        baker.add(&pose);

        let (Baker { rows, reach, nodes: extremes, .. }, first_node_row) =
            (baker, (3 * palette.len() + morphs) as u32);
        Ok((
            Self {
                palette,
                clips,
                rest_bounds,
                radius: rest_bounds.size().max_element() / 2.0,
                reach,
                nodes: extremes,
                families,
                first_node_row,
                pose_rows: first_node_row + 3 * nodes as u32,
            },
            rows,
        ))
    }

    /// Whether `node` is `head` or is below it.
    pub fn is_in_family(&self, node: usize, head: usize) -> bool {
        (self.families[head][1]..self.families[head][2]).contains(&self.families[node][1])
    }
}

/// A multiple of the steps between the clip's own keys, so that frames fall on those if they are even.
fn steps(model: &Model, clip: &Clip) -> usize {
    let inner_keys = clip.tracks.of(model.tracks()).iter().map(|track| {
        let before = |time: f32| track.times.of(model.times()).partition_point(|&key| key < time);
        before(clip.start + clip.duration - 1e-4).saturating_sub(before(clip.start + 1e-4))
    });
    let (own, [least, most]) =
        (1 + inner_keys.max().unwrap_or(0), RATES.map(|rate| (rate * clip.duration).round() as usize));
    least.max(1).div_ceil(own).saturating_mul(own).min(most).max(1)
}

/// Numbers the nodes depth first, so that "is it below that one?" is two comparisons.
fn families(model: &Model) -> Vec<[u32; 4]> {
    let mut sizes = vec![1; model.nodes().len()];
    for (index, node) in model.nodes().iter().enumerate().rev() {
        node.parent().inspect(|&parent| sizes[parent] += sizes[index]);
    }
    let (mut rows, mut next_root) = (Vec::<[u32; 4]>::new(), 0);
    for (node, size) in model.nodes().iter().zip(sizes) {
        // A row's last word is the rank that its next child gets.
        let next = if node.parent == NONE { &mut next_root } else { &mut rows[node.parent as usize][3] };
        let rank = std::mem::replace(next, *next + size);
        rows.push([node.parent, rank, rank + size, rank + 1]);
    }
    rows
}

/// As shaders take a matrix.
#[inline]
pub(crate) fn matrix_rows(matrix: &Affine3A) -> [[f32; 4]; 3] {
    let rows = Mat4::from(*matrix).transpose();
    [rows.x_axis.into(), rows.y_axis.into(), rows.z_axis.into()]
}

struct Baker<'a> {
    model: &'a Model,
    palette: &'a [Entry],
    rows: Vec<[u32; 4]>,
    frames: u32,
    reach: f32,
    nodes: Vec<(f32, f32)>,
    matrices: Vec<Affine3A>,
    /// For each node, the length of its chain from the origin.
    lengths: Vec<f32>,
}

impl Baker<'_> {
    /// Adds a frame, and returns its box.
    fn add(&mut self, pose: &Pose) -> Bounds {
        let nodes = pose
            .nodes
            .iter()
            .flat_map(|node| [node.translation.extend(0.0), node.rotation.into(), node.scale.extend(0.0)]);
        self.rows.extend(
            nodes.chain(pose.morphs.iter().copied().map(Vec4::splat)).map(bytemuck::cast::<_, [u32; 4]>),
        );
        self.frames += 1;

        pose.write_matrices(self.model, &mut self.matrices);
        self.lengths.clear();
        for ((node, own), (reach, scale)) in
            self.model.nodes().iter().zip(&self.matrices).zip(&mut self.nodes)
        {
            let (before, from) = node.parent().map_or_else(Default::default, |parent| {
                (self.lengths[parent], self.matrices[parent].translation)
            });
            let length = *self.lengths.push_mut(before + own.translation.distance(from));
            (*reach, *scale) = (reach.max(length), scale.max(largest_scale(own)));
        }
        // A rig with no mesh is a point.
        self.palette.iter().fold(
            Bounds::of(self.palette.is_empty().then_some(Vec3::ZERO)),
            |bounds, entry| {
                let (matrix, corner): (_, Vec3) =
                    (&self.matrices[entry.node as usize], entry.bounds.min.abs().max(entry.bounds.max.abs()));
                self.reach = self
                    .reach
                    .max(self.lengths[entry.node as usize] + corner.length() * largest_scale(matrix));
                bounds.union(entry.bounds.transformed(matrix))
            },
        )
    }
}
