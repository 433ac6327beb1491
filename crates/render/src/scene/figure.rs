//! A model in a scene.

use super::Job;
use super::motion::{Fade, Play, Playing};
use super::settled::Edit;
use crate::prefab::largest_scale;
use crate::{Error, Prefab};
use glam::{Affine3A, Vec3};
use madang_model::{Bounds, Color, NONE, Pose, Transform};

/// One appearance of a model: its clips, its colours, and changes to its parts.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Whether the sun throws its shadow.
    pub casts_shadow: bool,
    /// Decals lie on ground, and [`Scene::pick_ground`](crate::Scene::pick_ground) finds it.
    pub is_ground: bool,
    /// The tint, the glow and the outline, packed.
    pub(super) paint: [u32; 3],
    prefab: Prefab,
    playing: Playing,
    /// Where `playing` was before the last advance, and how far it went.
    passed: [f32; 2],
    /// Most figures of a crowd need none on most frames, and a walk through them is as slow as they are large.
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug)]
struct Extras {
    /// What is fading out, and how much of it shows.
    before: (Playing, Fade),
    layer: (Playing, Fade),
    layer_node: usize,
    /// By their keys, which are those of an [`Edit`].
    edits: Vec<(usize, Affine3A)>,
}

impl Extras {
    fn blends(&self) -> bool {
        self.before.1.share > 0.0 || self.layer.1.share > 0.0
    }
}

impl Figure {
    /// At rest.
    pub fn new(prefab: &Prefab) -> Self {
        let (paint, playing) = ([pack(Color::WHITE), 0, 0], Playing::REST);
        Self {
            casts_shadow: true,
            is_ground: false,
            paint,
            prefab: prefab.clone(),
            playing,
            passed: [0.0; 2],
            extras: None,
        }
    }

    /// With a clip under way.
    pub fn playing(mut self, play: Play) -> Self {
        self.play(play);
        self
    }

    /// As ground.
    pub fn ground(self) -> Self {
        Self { is_ground: true, ..self }
    }

    /// Its model.
    #[inline]
    pub fn prefab(&self) -> &Prefab {
        &self.prefab
    }

    /// Plays a clip with its whole body. In the middle of a fade, the stronger of the two clips is the one to fade out.
    pub fn play(&mut self, play: Play) {
        let playing = Playing::new(play, &self.prefab.0.rig);
        let last = std::mem::replace(&mut self.playing, playing);
        self.passed = [0.0; 2];
        if play.fade > 0.0 || self.extras.is_some() {
            let (before, fade) = &mut self.extras().before;
            (*before, *fade) =
                (if fade.share > 0.5 { *before } else { last }, Fade::new(1.0, 0.0, play.fade));
        }
    }

    /// Plays a clip with only `node` and all below it, as for attacking while running.
    pub fn play_layer(&mut self, node: usize, play: Play) {
        let playing = Playing::new(play, &self.prefab.0.rig);
        let node = node.min(self.prefab.model().nodes().len().saturating_sub(1));
        let extras = self.extras();
        (extras.layer, extras.layer_node) =
            ((playing, Fade::new(extras.layer.1.share, 1.0, play.fade)), node);
    }

    /// Fades the layer out, over `seconds`.
    pub fn stop_layer(&mut self, seconds: f32) {
        let (_, fade) = &mut self.extras().layer;
        *fade = Fade::new(fade.share, 0.0, seconds);
    }

    /// The number of its clip, and how many seconds into that it is.
    pub fn clip(&self) -> Option<(usize, f32)> {
        Some((self.playing.clip()?, self.playing.time))
    }

    /// The events of its clip that the scene's last advance passed.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        let [from, step] = self.passed;
        let of =
            move |clip| self.prefab.model().events_between(clip, from, from + step, self.playing.loops());
        self.playing.clip().into_iter().flat_map(of)
    }

    /// Moves, turns or scales a part or bone about its own origin, after any clip. It carries its children.
    pub fn set_part(&mut self, name: &str, change: Transform) -> Result<(), Error> {
        self.edit(1 + self.prefab.node(name)?, change.matrix());
        Ok(())
    }

    /// Sets the weight of the morph targets with this name, whatever a clip says.
    pub fn set_morph(&mut self, name: &str, weight: f32) -> Result<(), Error> {
        let prefab = self.prefab.clone();
        let model = prefab.model();
        let edit =
            |morph| self.edit(1 + model.nodes().len() + morph, Affine3A::from_scale(Vec3::splat(weight)));
        let known = model.morphs().iter().map(|morph| model.name(morph.name));
        model.morphs_named(name).map(edit).last().ok_or_else(|| Error::unknown("morph", name, known))
    }

    /// Where each of its nodes is now, relative to it.
    pub fn matrices(&self) -> Vec<Affine3A> {
        let mut matrices = Vec::new();
        self.write_matrices(&mut Default::default(), &mut matrices);
        matrices
    }

    /// Multiplies its colours, as by its team's.
    pub fn set_tint(&mut self, tint: Color) {
        self.paint[0] = pack(tint);
    }

    /// Adds light of its own, up to 1, as for the flash of a hit.
    pub fn set_glow(&mut self, glow: Color) {
        self.paint[1] = pack(glow);
    }

    /// Draws a line around it, which shows through walls.
    pub fn set_outline(&mut self, outline: Option<Color>) {
        self.paint[2] = outline.map_or(0, pack);
    }

    /// Its outline's colour, if it has one.
    pub fn outline(&self) -> Option<Color> {
        let [red, green, blue, _] = self.paint[2].to_le_bytes().map(|root| (f32::from(root) / 255.0).powi(2));
        self.is_outlined().then_some(Color::linear(red, green, blue))
    }

    fn extras(&mut self) -> &mut Extras {
        let idle = (Playing::REST, Fade::default());
        self.extras.get_or_insert_with(|| {
            Box::new(Extras { before: idle, layer: idle, layer_node: 0, edits: Vec::new() })
        })
    }

    fn edit(&mut self, key: usize, matrix: Affine3A) {
        let edits = &mut self.extras().edits;
        match edits.binary_search_by_key(&key, |&(key, _)| key) {
            Ok(at) => edits[at].1 = matrix,
            Err(at) => edits.insert(at, (key, matrix)),
        }
    }

    fn edits(&self) -> &[(usize, Affine3A)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.edits)
    }

    #[inline]
    pub(super) fn advance(&mut self, seconds: f32) {
        let rig = &self.prefab.0.rig;
        self.passed = [self.playing.time, self.playing.step(seconds)];
        self.playing.advance(seconds, rig);
        if let Some(Extras { before, layer, .. }) = self.extras.as_deref_mut() {
            for (playing, fade) in [&mut *before, &mut *layer] {
                playing.advance(seconds, rig);
                fade.advance(seconds);
            }
            // A layer that plays once has faded out by its end.
            let left = layer.0.left(rig);
            layer.1.share = if left > 0.0 && layer.1.rate <= 0.0 {
                layer.1.share
            } else {
                layer.1.share.min(left * layer.1.rate.max(0.0))
            };
        }
    }

    #[inline]
    pub(super) fn is_posed(&self) -> bool {
        self.prefab.0.needs_pose || self.playing.clip().is_some() || self.extras.is_some()
    }

    #[inline]
    pub(super) fn is_outlined(&self) -> bool {
        self.paint[2] != 0
    }

    /// A box that holds it, in its own space: its clip's or, if it mixes several, one that holds any pose.
    #[inline(always)]
    pub(super) fn bounds(&self) -> Bounds {
        let rig = &self.prefab.0.rig;
        if self.extras.as_ref().is_some_and(|extras| extras.blends() || !extras.edits.is_empty()) {
            return Bounds { min: Vec3::splat(-self.reach()), max: Vec3::splat(self.reach()) };
        }
        self.playing.clip().map_or(rig.rest_bounds, |clip| rig.clips[clip].bounds)
    }

    /// How far from its origin it can get.
    pub(super) fn reach(&self) -> f32 {
        self.stretch(self.prefab.0.rig.reach)
    }

    /// How far its edits can take what would otherwise stay within `reach` of its origin.
    pub(super) fn stretch(&self, reach: f32) -> f32 {
        let nodes = &self.prefab.0.rig.nodes;
        let (moved, scaled) = self.edits().iter().fold((0.0, 1.0), |(moved, scaled), (key, matrix)| {
            let scale = nodes.get(key - 1).map_or(0.0, |&(_, scale)| scale);
            (moved + scale * matrix.translation.length(), scaled * largest_scale(matrix).max(1.0))
        });
        (reach + moved) * scaled
    }

    /// What the GPU needs to pose it. Its edits are added to `edits`, whose first is an end.
    #[inline(always)]
    pub(super) fn job(&self, held_at: Option<&Affine3A>, edits: &mut Vec<Edit>) -> Job {
        let rig = &self.prefab.0.rig;
        let mut job = Job { frames: [self.playing.frame(rig), 0, 0], anchor: NONE, ..Job::default() };
        if let Some(Extras { before, layer, layer_node, .. }) = self.extras.as_deref() {
            (job.frames[1], job.frames[2], job.layer_node) =
                (before.0.frame(rig), layer.0.frame(rig), *layer_node as u32);
            job.shares = [before.1.share, layer.1.share].map(|share| (share * 65535.0) as u16);
        }
        if held_at.is_some() || !self.edits().is_empty() {
            job.first_edit = edits.len() as u32;
            edits.extend(held_at.map(|offset| Edit::new(0, offset)));
            edits.extend(self.edits().iter().map(|(key, matrix)| Edit::new(*key, matrix)).chain([Edit::END]));
        }
        job
    }

    /// Each node, relative to the figure: what `pose.wgsl` works out, but from the clips' own keys.
    pub(super) fn write_matrices(&self, [pose, other]: &mut [Pose; 2], matrices: &mut Vec<Affine3A>) {
        let (model, rig) = (self.prefab.model(), &self.prefab.0.rig);
        let sample = |playing: &Playing, pose: &mut Pose| {
            pose.reset(model);
            playing.clip().inspect(|&clip| pose.apply(model, clip, playing.time));
        };
        sample(&self.playing, pose);
        if let Some(Extras { before, layer, layer_node, .. }) =
            self.extras.as_deref().filter(|extras| extras.blends())
        {
            sample(&before.0, other);
            pose.blend(other, before.1.share);
            sample(&layer.0, other);
            pose.layer(other, layer.1.share, |node| rig.is_in_family(node, *layer_node));
        }
        matrices.clear();
        let mut edits = self.edits().iter().peekable();
        for (index, (node, local)) in model.nodes().iter().zip(&pose.nodes).enumerate() {
            let local = edits
                .next_if(|(key, _)| *key == 1 + index)
                .map_or(local.matrix(), |(_, edit)| local.matrix() * *edit);
            matrices.push(node.parent().map_or(local, |parent| matrices[parent] * local));
        }
    }
}

/// Square roots, so that the dark end keeps its steps, and a full alpha.
fn pack(color: Color) -> u32 {
    let [red, green, blue] = color.0.to_array().map(|light| (light.sqrt() * 255.0 + 0.5) as u8);
    u32::from_le_bytes([red, green, blue, u8::MAX])
}
