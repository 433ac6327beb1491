//! Changing a model as its settings say.

use super::{ClipFields, Name, Settings, SocketFields, Times};
use crate::parsed::{Image, Look};
use glam::{Affine3A, Vec3};
use madang_model::*;
use toml::Spanned;
use wildmatch::WildMatch;

/// A range may overshoot its clip by this many seconds, which is rounding.
const SLACK: f32 = 1e-3;

impl Settings {
    pub fn apply(&self, model: &Model, file_fps: Option<f32>) -> Result<Draft, Error> {
        let mut draft = model.to_draft();
        if !(self.fields.turn + self.fields.offset).is_finite() {
            return Err(Error::new(&self.path, "`turn` and `offset` are three finite numbers each"));
        }
        self.hide(model, &mut draft)?;
        let root = Transform::IDENTITY.turned(self.fields.turn);
        draft.nodes[0].transform =
            Transform::from_matrix(root.matrix() * model.nodes()[0].rest().matrix()).to_array();
        draft.scale(self.scale(&draft)?);
        (Vec3::from_slice(&draft.nodes[0].transform) + self.fields.offset)
            .write_to_slice(&mut draft.nodes[0].transform);
        self.add_sockets(model, &mut draft)?;
        self.add_clips(&self.fields.clips, file_fps, model, &mut draft)?;
        Ok(draft)
    }

    /// The model with the ranges and events that it can lend to another. Those of clips that it borrows itself stay.
    pub fn lendable_clips(&self, model: &Model, file_fps: Option<f32>) -> Result<Draft, Error> {
        let is_own = |(name, fields): &(&Name, &ClipFields)| {
            self.fields.clips_from.is_empty()
                || model.clip(fields.from.as_ref().unwrap_or(name).get_ref()).is_some()
        };
        let mut draft = model.to_draft();
        self.add_clips(self.fields.clips.iter().filter(is_own), file_fps, model, &mut draft).map(|()| draft)
    }

    fn add_clips<'a>(
        &self,
        clips: impl IntoIterator<Item = (&'a Name, &'a ClipFields)>,
        file_fps: Option<f32>,
        model: &Model,
        draft: &mut Draft,
    ) -> Result<(), Error> {
        let fps = self.fields.fps.as_ref().map(|fps| self.positive(fps)).transpose()?.or(file_fps);
        clips.into_iter().try_for_each(|(name, fields)| self.add_clip(name, fields, fps, model, draft))
    }

    fn positive(&self, number: &Spanned<f32>) -> Result<f32, Error> {
        let value = Some(*number.get_ref()).filter(|value| (1e-9..1e9).contains(value));
        value.ok_or_else(|| self.mistake(number.span(), "this must be a number above 0"))
    }

    fn hide(&self, model: &Model, draft: &mut Draft) -> Result<(), Error> {
        let names = || model.nodes().iter().map(|node| model.name(node.name));
        for pattern in &self.fields.hide {
            let matcher = WildMatch::new_case_insensitive(pattern.get_ref());
            let is_below = model
                .with_descendants(names().map(|name| !name.is_empty() && matcher.matches(name)).collect());
            let mut parts = draft.parts.iter_mut().filter(|part| is_below[part.node as usize]).peekable();
            if parts.peek().is_none() {
                let known =
                    model.parts().iter().map(|part| model.name(model.nodes()[part.node as usize].name));
                return Err(self.unknown(pattern.span(), "part", pattern.get_ref(), known));
            }
            parts.for_each(|part| part.hidden = 1);
        }
        Ok(())
    }

    fn scale(&self, draft: &Draft) -> Result<f32, Error> {
        match (&self.fields.scale, &self.fields.height) {
            (None, None) => Ok(1.0),
            (Some(scale), None) => self.positive(scale),
            (Some(_), Some(height)) => {
                Err(self.mistake(height.span(), "give `scale` or `height`, and not both"))
            }
            (None, Some(height)) => {
                let model = draft.finish().map_err(|problem| problem.in_file(&self.path))?;
                let factor = Some(self.positive(height)? / Pose::rest(&model).bounds(&model).size().y);
                factor.filter(|factor| factor.is_finite()).ok_or_else(|| {
                    self.mistake(height.span(), "nothing that is shown has a height; give `scale`")
                })
            }
        }
    }

    fn add_sockets(&self, model: &Model, draft: &mut Draft) -> Result<(), Error> {
        let rest = Pose::rest(model).matrices(model);
        for (name, fields) in &self.fields.sockets {
            let (bone, offset, degrees) = match fields {
                SocketFields::Bone(bone) => (bone, Vec3::ZERO, Vec3::ZERO),
                SocketFields::Placed { bone, offset, turn } => (bone, *offset, *turn),
            };
            let known = model.nodes().iter().map(|node| model.name(node.name));
            let node = model.node(bone).ok_or_else(|| self.unknown(name.span(), "bone", bone, known))?;
            // Exporters leave scales such as 100 on bones, which must not reach what is held.
            let unscale = Transform::from_matrix(rest[node]).scale.abs().max(Vec3::splat(1e-9)).recip();
            let matrix = Affine3A::from_scale(unscale) * Transform::at(offset).turned(degrees).matrix();
            let name = draft.add_name(name.get_ref());
            draft.sockets.push(Socket {
                name,
                node: node as u32,
                transform: Transform::from_matrix(matrix).to_array(),
            });
        }
        Ok(())
    }

    /// Changes the clip of this name or, given a range or another clip to take it from, makes it.
    fn add_clip(
        &self,
        name: &Name,
        fields: &ClipFields,
        fps: Option<f32>,
        model: &Model,
        draft: &mut Draft,
    ) -> Result<(), Error> {
        let (from, own) = (fields.from.as_ref().unwrap_or(name), model.clip(name.get_ref()));
        let is_cut = fields.frames.is_some() || fields.seconds.is_some();
        let only = (fields.from.is_none() && is_cut && model.clips().len() == 1).then_some(0);
        let known = model.clips().iter().map(|clip| model.name(clip.name));
        let source = model
            .clip(from.get_ref())
            .or(only)
            .ok_or_else(|| self.unknown(from.span(), "clip", from.get_ref(), known))?;
        let mut clip = model.clips()[source];

        let range = match (&fields.frames, &fields.seconds, fps) {
            (None, None, _) => None,
            (None, Some(seconds), _) => Some((seconds, 1.0, "seconds")),
            (Some(frames), None, Some(fps)) => Some((frames, fps, "frames")),
            (Some(frames), None, None) => {
                return Err(
                    self.mistake(frames.span(), "this format has no frame rate; give `fps` at the top")
                );
            }
            (Some(frames), Some(_), _) => {
                return Err(self.mistake(frames.span(), "give `frames` or `seconds`, and not both"));
            }
        };
        if let Some((range, per_second, unit)) = range {
            let ([start, end], last) =
                (range.get_ref().map(|at| at / per_second), clip.start + clip.duration);
            if !(clip.start - SLACK <= start && start <= end && end <= last + SLACK) {
                let (source, first, last) =
                    (model.name(clip.name), clip.start * per_second, last * per_second);
                return Err(self.mistake(
                    range.span(),
                    format!(
                        "give a first and a last of `{source}`'s {unit}, which are {first:.2} to {last:.2}"
                    ),
                ));
            }
            (clip.start, clip.duration, clip.events) = (start, end - start, Span::EMPTY);
        }
        let mut events = clip.events.of(model.events()).to_vec();
        for (event, times) in &fields.events {
            let times = match times {
                Times::One(time) => std::slice::from_ref(time),
                Times::Many(times) => times,
            };
            if let Some(time) = times.iter().find(|time| !(0.0..=clip.duration + SLACK).contains(time)) {
                return Err(self.mistake(
                    event.span(),
                    format!("{time} s is outside the clip, which lasts {:.3} s", clip.duration),
                ));
            }
            let name = draft.add_name(event.get_ref());
            events.extend(times.iter().map(|time| Event { name, time: time.min(clip.duration) }));
        }
        events.sort_by(|one, other| one.time.total_cmp(&other.time));
        clip.events = Span::append(&mut draft.events, events);
        match own {
            Some(own) => draft.clips[own] = Clip { name: model.clips()[own].name, ..clip },
            None => {
                let name = draft.add_name(name.get_ref());
                draft.clips.push(Clip { name, ..clip })
            }
        }
        Ok(())
    }

    /// Lays the fields that the file gives over those of the model's materials.
    pub fn restyle(&self, model: &Model, looks: &mut [Look], images: &mut Vec<Image>) -> Result<(), Error> {
        let mut written: toml::Table =
            toml::from_str(&self.text).map_err(|error| Error::new(&self.path, error))?;
        let names = || model.materials().iter().map(|&name| model.name(name));
        for (name, given) in &self.fields.materials {
            given.check().map_err(|problem| {
                self.mistake(name.span(), format!("in `{}`, {problem}", name.get_ref()))
            })?;
            let found = names().position(|known| known == name.get_ref());
            let look = &mut looks
                [found.ok_or_else(|| self.unknown(name.span(), "material", name.get_ref(), names()))?];
            let changes =
                written["materials"][name.get_ref()].as_table_mut().map(std::mem::take).unwrap_or_default();
            for slot in Slot::ALL.into_iter().filter(|slot| changes.contains_key(slot.key())) {
                look.images[slot as usize] = given.map(slot).map(|path| {
                    images.push(Image { paths: vec![path.to_owned()], bytes: Vec::new() });
                    images.len() - 1
                });
            }
            let mut fields = toml::Table::try_from(&look.material).expect("a material is plain data");
            fields.extend(changes);
            look.material = fields.try_into().map_err(|error| self.mistake(name.span(), error))?;
        }
        Ok(())
    }
}
