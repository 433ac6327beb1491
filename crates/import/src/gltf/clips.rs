//! A glTF's animations as clips. Their keys are kept as they are.

use super::document::Document;
use super::nodes::Nodes;
use crate::parsed::Parsed;
use gltf::json::animation::{Channel, Interpolation, Property as Path};
use gltf::json::validation::Checked::Valid;
use madang_model::*;

struct Reader<'a> {
    document: &'a Document<'a>,
    nodes: &'a Nodes,
    /// For each accessor that has been read as times, where those are.
    times: Vec<Option<Span>>,
    values: Vec<f32>,
}

pub(super) fn read(document: &Document, nodes: &Nodes, parsed: &mut Parsed) -> Result<(), Problem> {
    let mut reader =
        Reader { document, nodes, times: vec![None; document.root.accessors.len()], values: Vec::new() };
    for (index, animation) in document.root.animations.iter().enumerate() {
        let name =
            parsed.clip_names.unique(animation.name.as_deref().unwrap_or(""), &format!("clip {index}"));
        let (first_track, mut duration) = (parsed.draft.tracks.len(), 0f32);
        for channel in &animation.channels {
            let end = reader.channel(animation, channel, &mut parsed.draft);
            duration = duration.max(end.map_err(|problem| Problem(format!("in `{name}`, {problem}")))?);
        }
        parsed.draft.add_clip(&name, first_track, 0.0, duration);
    }
    Ok(())
}

impl Reader<'_> {
    /// Adds a channel's tracks, and returns the time of its last key.
    fn channel(
        &mut self,
        animation: &gltf::json::Animation,
        channel: &Channel,
        draft: &mut Draft,
    ) -> Result<f32, Problem> {
        let document = self.document;
        document.get(channel.target.node)?;
        let sampler = animation.samplers.get(channel.sampler.value());
        let sampler = sampler.ok_or_else(|| Problem(format!("there is no sampler {}", channel.sampler)))?;
        let (Some(node), Valid(path)) = (self.nodes[channel.target.node.value()], channel.target.path) else {
            return Ok(0.0);
        };
        let (property, targets) = match path {
            Path::Translation => (Property::Translation, Span { start: node.number, count: 1 }),
            Path::Rotation => (Property::Rotation, Span { start: node.number, count: 1 }),
            Path::Scale => (Property::Scale, Span { start: node.number, count: 1 }),
            Path::MorphTargetWeights => (Property::Weight, node.morphs),
        };
        let curve = match sampler.interpolation {
            Valid(Interpolation::Step) => Curve::Step,
            Valid(Interpolation::CubicSpline) => Curve::Cubic,
            _ => Curve::Linear,
        };

        document.get(sampler.input)?;
        let times = match self.times[sampler.input.value()] {
            Some(known) => known,
            None => {
                let (input, start) = (document.accessor(sampler.input)?, draft.times.len());
                document.budget.spend::<f32>(input.count * input.width)?;
                input.read_all(&mut draft.times);
                *self.times[sampler.input.value()].insert(Span::since(start, &draft.times))
            }
        };
        let Some(&end) = times.of(&draft.times).last().filter(|_| targets.count > 0) else { return Ok(0.0) };
        let output = document.accessor(sampler.output)?;
        let needed =
            times.count as usize * curve.values_per_key() * property.width() * targets.count as usize;
        require!(
            output.count * output.width == needed,
            "accessor {} does not have a value for each key",
            sampler.output
        );
        document.budget.spend::<f32>(needed)?;
        self.values.clear();
        output.read_all(&mut self.values);
        if targets.count == 1 {
            draft.add_track(targets.start, property, curve, times, &self.values);
        } else {
            for (at, morph) in targets.range().enumerate() {
                let own: Vec<_> = self.values[at..].iter().step_by(targets.count as usize).copied().collect();
                draft.add_track(morph as u32, property, curve, times, &own);
            }
        }
        Ok(end)
    }
}
