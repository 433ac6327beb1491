//! Sampling and blending poses.

use crate::transform::unit;
use crate::*;
use glam::{Affine3A, Quat};

/// Where each node of a model is, and how far each morph is turned.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    /// Each node, relative to its parent.
    pub nodes: Vec<Transform>,
    /// Each morph's weight.
    pub morphs: Vec<f32>,
}

impl Pose {
    /// As the model was saved.
    pub fn rest(model: &Model) -> Self {
        let mut pose = Self::default();
        pose.reset(model);
        pose
    }

    /// `time` seconds into a clip. Before its beginning and after its end, it holds still.
    pub fn of(model: &Model, clip: usize, time: f32) -> Self {
        let mut pose = Self::rest(model);
        pose.apply(model, clip, time);
        pose
    }

    /// Returns to rest, in the memory that it has.
    pub fn reset(&mut self, model: &Model) {
        self.nodes.clear();
        self.nodes.extend(model.nodes().iter().map(Node::rest));
        self.morphs.clear();
        self.morphs.extend(model.morphs().iter().map(|morph| morph.weight));
    }

    /// Sets what a clip moves to where it is after `time` seconds, and leaves the rest.
    pub fn apply(&mut self, model: &Model, clip: usize, time: f32) {
        let clip = &model.clips()[clip];
        let time = clip.start + time.clamp(0.0, clip.duration);
        for track in clip.tracks.of(model.tracks()) {
            let (value, target) = (model.value_at(track, time), track.target as usize);
            match track.property() {
                Property::Translation => self.nodes[target].translation = value.truncate(),
                Property::Rotation => self.nodes[target].rotation = unit(Quat::from_vec4(value)),
                Property::Scale => self.nodes[target].scale = value.truncate(),
                Property::Weight => self.morphs[target] = value.x,
            }
        }
    }

    /// Goes a `share` of the way to `other`, as in a cross-fade.
    pub fn blend(&mut self, other: &Self, share: f32) {
        self.nodes.iter_mut().zip(&other.nodes).for_each(|(own, other)| *own = own.blend(other, share));
        self.morphs.iter_mut().zip(&other.morphs).for_each(|(own, other)| *own += (other - *own) * share);
    }

    /// Goes a `share` of the way to `other`, with only the nodes that are `chosen`, such as those of the upper body.
    pub fn layer(&mut self, other: &Self, share: f32, chosen: impl Fn(usize) -> bool) {
        for node in (0..self.nodes.len()).filter(|&node| chosen(node)) {
            self.nodes[node] = self.nodes[node].blend(&other.nodes[node], share);
        }
    }

    /// Each node, relative to the model.
    pub fn matrices(&self, model: &Model) -> Vec<Affine3A> {
        let mut matrices = Vec::with_capacity(self.nodes.len());
        self.write_matrices(model, &mut matrices);
        matrices
    }

    /// As [`Self::matrices`], into memory that the caller keeps.
    pub fn write_matrices(&self, model: &Model, matrices: &mut Vec<Affine3A>) {
        matrices.clear();
        for (node, local) in model.nodes().iter().zip(&self.nodes) {
            matrices.push(node.parent().map_or(local.matrix(), |parent| matrices[parent] * local.matrix()));
        }
    }

    /// The least box around the parts that are shown.
    pub fn bounds(&self, model: &Model) -> Bounds {
        Posed::new(model, self).bounds()
    }
}
