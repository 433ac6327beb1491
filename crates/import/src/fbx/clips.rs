//! ufbx's takes as clips.

use super::meshes::Morphs;
use super::{allocator, curves, explain, rotation, vector};
use crate::budget::Budget;
use crate::parsed::Parsed;
use madang_model::*;

/// The property of a blend channel that is its weight, in hundredths.
pub(super) const PERCENT: &str = "DeformPercent";

/// Where a take's tracks go.
pub(super) struct Tracks<'a> {
    draft: &'a mut Draft,
    budget: &'a Budget,
    morphs: &'a Morphs,
    last_times: Span,
    values: Vec<f32>,
}

pub(super) fn read(
    scene: &ufbx::Scene,
    morphs: &Morphs,
    parsed: &mut Parsed,
    budget: &Budget,
) -> Result<(), Problem> {
    let has_helpers = scene.nodes.iter().any(|node| node.is_scale_helper);
    for stack in &scene.anim_stacks {
        let values = stack.layers.iter().flat_map(|layer| &layer.anim_values);
        let keyed = values
            .flat_map(|value| value.curves.iter().flatten())
            .filter(|curve| !curve.keyframes.is_empty());
        let spans = keyed.map(|curve| (curve.min_time, curve.max_time));
        // Maya and 3ds Max write an empty take into every file.
        let Some(keys) = spans.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))) else { continue };
        let (begin, end) =
            if stack.time_end > stack.time_begin { (stack.time_begin, stack.time_end) } else { keys };

        let first_track = parsed.draft.tracks.len();
        let mut tracks =
            Tracks { draft: &mut parsed.draft, budget, morphs, last_times: Span::EMPTY, values: Vec::new() };
        match stack.layers.as_ref() {
            [layer] if !has_helpers && curves::are_plain(layer) => curves::sample(layer, &mut tracks)?,
            _ => bake(scene, stack, &mut tracks)?,
        }
        let name = parsed.clip_names.unique(&stack.element.name, "clip");
        parsed.draft.add_clip(&name, first_track, begin as f32, (end - begin).max(0.0) as f32);
    }
    Ok(())
}

/// Has ufbx work out a take with layers, pivots or unusual inheritance.
fn bake(scene: &ufbx::Scene, stack: &ufbx::AnimStack, tracks: &mut Tracks) -> Result<(), Problem> {
    let budget = tracks.budget;
    let options = ufbx::BakeOpts {
        temp_allocator: allocator(budget),
        result_allocator: allocator(budget),
        resample_rate: curves::RATE,
        max_keyframe_segments: curves::STEPS_MAX,
        ..ufbx::BakeOpts::default()
    };
    let baked =
        ufbx::bake_anim(scene, &stack.anim, options).map_err(|error| explain(&error, "FBX", budget))?;
    for node in &baked.nodes {
        for (property, keys) in
            [(Property::Translation, &node.translation_keys), (Property::Scale, &node.scale_keys)]
        {
            tracks.add(
                node.typed_id,
                property,
                keys.iter().map(|key| (key.time, vector(key.value).to_array())),
            )?;
        }
        let turns = node.rotation_keys.iter().map(|key| (key.time, rotation(key.value).to_array()));
        tracks.add(node.typed_id, Property::Rotation, turns)?;
    }
    for element in &baked.elements {
        for property in element.props.iter().filter(|property| property.name == PERCENT) {
            tracks
                .add_percents(element.element_id, property.keys.iter().map(|key| (key.time, key.value.x)))?;
        }
    }
    Ok(())
}

impl Tracks<'_> {
    pub fn add<const N: usize>(
        &mut self,
        target: u32,
        property: Property,
        keys: impl ExactSizeIterator<Item = (f64, [f32; N])>,
    ) -> Result<(), Problem> {
        if keys.len() == 0 {
            return Ok(());
        }
        self.budget.spend::<(f32, [f32; N])>(keys.len())?;
        self.values.clear();
        let times = keys.map(|(time, value)| {
            self.values.extend(value);
            time as f32
        });
        let times = Span::append(&mut self.draft.times, times);
        // Most tracks have the same times as the one before, or their beginning.
        let shared = Span { count: times.count, ..self.last_times };
        let is_shared = times.count <= self.last_times.count
            && shared.of(&self.draft.times) == times.of(&self.draft.times);
        if is_shared {
            self.draft.times.truncate(times.start as usize);
        } else {
            self.last_times = times;
        }
        self.draft.add_track(
            target,
            property,
            Curve::Linear,
            if is_shared { shared } else { times },
            &self.values,
        );
        Ok(())
    }

    pub fn add_percents(
        &mut self,
        channel: u32,
        keys: impl ExactSizeIterator<Item = (f64, f64)> + Clone,
    ) -> Result<(), Problem> {
        let keys = keys.map(|(time, percent)| (time, [percent as f32 / 100.0]));
        let mut morphs = self.morphs.get(&channel).into_iter().flatten();
        morphs.try_for_each(|&morph| self.add(morph, Property::Weight, keys.clone()))
    }
}
