//! Giving one rig the clips of another that has the same bone names.
//!
//! The two may differ in units, in what stands above or between their bones, and in proportions. Their bones' own
//! axes must agree, since rotations are copied.

use crate::model::plain_name;
use crate::transform::mean_scale;
use crate::*;
use glam::{Affine3A, Quat, Vec3, Vec3A};
use rustc_hash::FxHashMap;

/// Lengths that differ by less than this share count as the same.
const SLACK: f32 = 0.01;

/// A node of the source, and what it takes to move its namesake.
#[derive(Clone, Copy)]
struct Bond {
    node: u32,
    /// From the space of the source's parent to that of the rig's.
    space: Affine3A,
    turn: Quat,
    scale: Vec3,
    /// It follows the clip's translations. Others keep the length that the rig gives them.
    travels: bool,
}

struct Rig<'a> {
    model: &'a Model,
    rest: Vec<Affine3A>,
}

impl<'a> Rig<'a> {
    fn new(model: &'a Model) -> Self {
        Self { model, rest: Pose::rest(model).matrices(model) }
    }

    /// With no node, the unnamed root. Settings may have turned that, and the clips are to turn with it.
    fn at(&self, node: Option<usize>) -> Affine3A {
        let root = self.model.nodes().first().filter(|root| root.name.count == 0).map(|_| 0);
        node.or(root).map_or(Affine3A::IDENTITY, |node| self.rest[node])
    }

    fn parent_of(&self, node: usize) -> Affine3A {
        self.model.nodes()[node].parent().map_or(Affine3A::IDENTITY, |parent| self.rest[parent])
    }

    fn distance(&self, one: usize, other: usize) -> f32 {
        self.rest[one].translation.distance(self.rest[other].translation)
    }
}

impl Model {
    /// This model with the clips of `source` after its own, each called what `rename` makes of its name.
    ///
    /// It fails if those clips move nothing that this model has.
    pub fn with_clips_of(&self, source: &Model, rename: impl Fn(&str) -> String) -> Result<Model, Problem> {
        require!(!source.clips().is_empty(), "it has no clips");
        let (bonds, morphs) = (bonds(self, source), morph_bonds(self, source));
        let is_bound = |track: &Track| match track.property() {
            Property::Weight => morphs[track.target as usize].is_some(),
            _ => bonds[track.target as usize].is_some(),
        };
        let names = |model: &Model| {
            let bones = skeleton(model).into_iter().zip(model.nodes()).filter(|(is_bone, _)| *is_bone);
            bones
                .take(3)
                .map(|(_, node)| format!("`{}`", model.name(node.name)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        require!(
            source.tracks().iter().any(is_bound),
            "its clips move none of the rig's bones: it has names such as {}, and the rig such as {}",
            names(source),
            names(self)
        );

        let mut draft = self.to_draft();
        let first_time = Span::append(&mut draft.times, source.times().iter().copied()).start;
        let zero = Span::append(&mut draft.times, [0.0]);
        for clip in source.clips() {
            let first_track = draft.tracks.len();
            let mut is_keyed = vec![[false; 3]; bonds.len()];
            for track in clip.tracks.of(source.tracks()) {
                let (target, values) = (track.target as usize, track.values().of(source.values()));
                let times = Span { start: first_time + track.times.start, ..track.times };
                if track.property() == Property::Weight {
                    let add = |morph| draft.add_track(morph, Property::Weight, track.curve(), times, values);
                    morphs[target].map(add);
                } else if let Some(bond) = &bonds[target] {
                    is_keyed[target][track.property() as usize] = true;
                    bond.add_track(&mut draft, track.property(), track.curve(), times, values);
                }
            }
            // What a clip leaves alone stays as its own file was saved, which need not be how the rig was.
            for ((bond, node), is_keyed) in bonds.iter().zip(source.nodes()).zip(is_keyed) {
                let rest = [
                    (Property::Translation, &node.transform[..3]),
                    (Property::Rotation, &node.transform[3..7]),
                ];
                for (property, value) in
                    rest.into_iter().filter(|(property, _)| !is_keyed[*property as usize])
                {
                    bond.inspect(|bond| bond.add_track(&mut draft, property, Curve::Step, zero, value));
                }
            }
            let events = clip.events.of(source.events()).iter();
            let events: Vec<_> = events
                .map(|event| Event { name: draft.add_name(source.name(event.name)), ..*event })
                .collect();
            let events = Span::append(&mut draft.events, events);
            draft.add_clip(&rename(source.name(clip.name)), first_track, clip.start, clip.duration).events =
                events;
        }
        draft.finish()
    }
}

impl Bond {
    fn add_track(&self, draft: &mut Draft, property: Property, curve: Curve, times: Span, values: &[f32]) {
        if property == Property::Translation && !self.travels {
            return;
        }
        let mut values = values.to_vec();
        for (at, value) in values.chunks_exact_mut(property.width()).enumerate() {
            let (vector, is_slope) = (Vec3::from_slice(value), curve == Curve::Cubic && at % 3 != 1);
            match property {
                Property::Translation if is_slope => {
                    self.space.transform_vector3(vector).write_to_slice(value)
                }
                Property::Translation => self.space.transform_point3(vector).write_to_slice(value),
                Property::Rotation => (self.turn * Quat::from_slice(value)).write_to_slice(value),
                _ => (self.scale * vector).write_to_slice(value),
            }
        }
        draft.add_track(self.node, property, curve, times, &values);
    }
}

/// The bones and what hangs from them or, in a model without skins, every node.
fn skeleton(model: &Model) -> Vec<bool> {
    match model.joints() {
        [] => vec![true; model.nodes().len()],
        _ => model.with_descendants(model.bones()),
    }
}

/// For each node of the rig, the source's node that is to move it.
fn namesakes(rig: &Model, source: &Model) -> Vec<Option<usize>> {
    let mut varies = vec![false; source.nodes().len()];
    for track in source.tracks().iter().filter(|track| track.property() != Property::Weight) {
        varies[track.target as usize] |= track.times.count > 1;
    }
    // Of two with one name, such as a bone and a mesh, one that moves is meant.
    let mut order: Vec<_> = (0..varies.len()).rev().collect();
    order.sort_by_key(|&node| varies[node]);
    let name = |model: &Model, node: usize| plain_name(model.name(model.nodes()[node].name));
    let mut by_name: FxHashMap<_, _> = order.into_iter().map(|node| (name(source, node), node)).collect();
    by_name.remove("");

    let (is_bone, mut found) = (skeleton(rig), vec![None; rig.nodes().len()]);
    for node in (0..found.len()).filter(|&node| is_bone[node]) {
        found[node] = by_name.remove(&name(rig, node));
    }
    // What only holds a skeleton, and stays still, differs from exporter to exporter.
    for node in (0..found.len()).filter(|&node| !is_bone[node]) {
        found[node] = by_name.remove(&name(rig, node)).filter(|&other| varies[other]);
    }
    found
}

/// For each node of the source, how it moves the rig.
fn bonds(rig: &Model, source: &Model) -> Vec<Option<Bond>> {
    let namesakes = namesakes(rig, source);
    // The nearest ancestor that has a namesake, with that namesake.
    let mut anchors: Vec<Option<(usize, usize)>> = Vec::new();
    for node in rig.nodes() {
        let own = |parent: usize| Some((parent, namesakes[parent]?));
        anchors.push(node.parent().and_then(|parent| own(parent).or(anchors[parent])));
    }
    let pairs =
        || namesakes.iter().enumerate().filter_map(|(node, other)| Some((node, (*other)?, anchors[node])));
    let (rig, source) = (Rig::new(rig), Rig::new(source));
    let ratios = pairs().filter_map(|(node, other, anchor)| {
        anchor.map(|(above, other_above)| rig.distance(node, above) / source.distance(other, other_above))
    });
    let mut ratios: Vec<_> = ratios.filter(|ratio| ratio.is_normal()).collect();
    ratios.sort_by(f32::total_cmp);
    let size = ratios.get(ratios.len() / 2).copied().unwrap_or(1.0);
    let alike = ratios.iter().filter(|&ratio| (ratio / size - 1.0).abs() <= SLACK).count();
    let is_same_rig = 2 * alike > ratios.len();
    let (travellers, (carriers, legs)) = (travellers(source.model), carriers(&rig, &namesakes));
    // Short legs hold the hips lower, and stride less far.
    let leg = |rig: &Rig, bones: Vec<usize>| {
        bones.array_windows().map(|&[one, next]| rig.distance(one, next)).sum::<f32>()
    };
    let stride =
        leg(&rig, legs.clone()) / leg(&source, legs.iter().filter_map(|&node| namesakes[node]).collect());
    let stride = if stride.is_normal() { stride } else { size };

    let mut bonds = vec![None; source.model.nodes().len()];
    for (node, other, anchor) in pairs() {
        let (above, other_above) = (rig.at(anchor.map(|pair| pair.0)), source.at(anchor.map(|pair| pair.1)));
        let (rest, other_rest) = (rig.model.nodes()[node].rest(), source.model.nodes()[other].rest());
        let factor =
            if carriers[node] { stride } else { size } * mean_scale(&other_above) / mean_scale(&above);
        let space = (rig.parent_of(node).inverse() * above)
            * Affine3A::from_scale(Vec3::splat(factor))
            * (other_above.inverse() * source.parent_of(other));
        let mut space = if space.is_finite() { space } else { Affine3A::IDENTITY };
        // A file of clips may have been saved in any pose, so only a rig of other proportions is measured from that.
        if !carriers[node] && !is_same_rig {
            space.translation +=
                Vec3A::from(rest.translation - space.transform_point3(other_rest.translation));
        }
        let scale = rest.scale / other_rest.scale;
        bonds[other] = Some(Bond {
            node: node as u32,
            space,
            turn: Transform::from_matrix(space).rotation,
            scale: if scale.is_finite() { scale } else { Vec3::ONE },
            travels: carriers[node] || travellers[other],
        });
    }
    bonds
}

/// For each node, whether it carries the body: the hips, and the root above them. Also returns a leg, from its foot up.
fn carriers(rig: &Rig, namesakes: &[Option<usize>]) -> (Vec<bool>, Vec<usize>) {
    let nodes = rig.model.nodes();
    let mut families: Vec<_> = namesakes.iter().map(|namesake| usize::from(namesake.is_some())).collect();
    let all: usize = families.iter().sum();
    for (index, node) in nodes.iter().enumerate().rev() {
        node.parent().inspect(|&parent| families[parent] += families[index]);
    }
    let reach = rig.rest.iter().map(|matrix| matrix.translation.length()).fold(0.0, f32::max);
    let (mut carries, mut hips) = (vec![false; nodes.len()], 0);
    for node in (0..nodes.len()).filter(|&node| namesakes[node].is_some() && 2 * families[node] >= all) {
        (carries[node], hips) = (true, node);
        if rig.rest[node].translation.length() > SLACK * reach {
            break;
        }
    }
    let is_below = rig.model.with_descendants((0..nodes.len()).map(|node| node == hips).collect());
    let below = (0..nodes.len()).filter(|&node| is_below[node] && namesakes[node].is_some());
    let foot =
        below.min_by(|&one, &other| rig.rest[one].translation.y.total_cmp(&rig.rest[other].translation.y));
    let leg = std::iter::successors(foot, |&node| nodes[node].parent()).take_while(|&node| node != hips);
    (carries, leg.filter(|&node| namesakes[node].is_some()).collect())
}

/// For each node, whether any clip takes it from its place.
fn travellers(model: &Model) -> Vec<bool> {
    let mut travels = vec![false; model.nodes().len()];
    for track in model.tracks().iter().filter(|track| track.property() == Property::Translation) {
        let rest = model.nodes()[track.target as usize].rest().translation;
        let strays =
            |&time: &f32| model.value_at(track, time).truncate().distance(rest) > SLACK * rest.length();
        travels[track.target as usize] |= track.times.of(model.times()).iter().any(strays);
    }
    travels
}

/// For each morph of the source, the rig's of the same name: on a node of the same name, if there is one.
fn morph_bonds(rig: &Model, source: &Model) -> Vec<Option<u32>> {
    let keys = |model: &Model, morph: &Morph| {
        let (name, node) = (plain_name(model.name(morph.name)), model.nodes()[morph.node as usize].name);
        [(name.clone(), Some(plain_name(model.name(node)))), (name, None)]
    };
    let own = rig.morphs().iter().enumerate().rev();
    let by_name: FxHashMap<_, _> =
        own.flat_map(|(at, morph)| keys(rig, morph).map(|key| (key, at as u32))).collect();
    source
        .morphs()
        .iter()
        .map(|morph| keys(source, morph).iter().find_map(|key| by_name.get(key).copied()))
        .collect()
}
