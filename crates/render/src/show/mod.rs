//! Scenes and layers from data.

mod check;
mod file;
mod layers;

pub use file::ShowFile;

use crate::*;
use file::{Copies, GroundFields, Name, ObjectFields};
use glam::{Quat, Vec3};
use madang_model::{Asset, Material, Role, Texture, Transform};
use rustc_hash::FxHashMap;

/// Where the things that a file names come from.
pub trait Sources {
    /// The model of this name.
    fn model(&self, name: &str) -> Result<Asset, madang_model::Error>;
    /// The effect of this name.
    fn effect(&self, name: &str) -> Result<EffectFile, Error>;
    /// The image at this path.
    fn image(&self, path: &str, role: Role) -> Result<Texture, madang_model::Error>;
    /// The ground of the map at this path.
    fn ground(&self, path: &str) -> Result<Ground, Error>;
}

/// A scene that was built from a file.
pub struct Show {
    /// Its objects.
    pub scene: Scene,
    /// The images that could not be read.
    pub warnings: Vec<String>,
    /// Each name's copies.
    named: FxHashMap<String, Vec<ObjectId>>,
    /// With their radians a second.
    spinning: Vec<(ObjectId, f32)>,
    /// An effect that ends begins again, so each has a group of its own to be added to.
    effects: Vec<(ObjectId, Effect, ObjectId)>,
}

impl Show {
    /// Builds a file's scene, and gives `display` its layers.
    pub fn new(
        file: &ShowFile,
        sources: &impl Sources,
        renderer: &mut Renderer,
        display: &mut Display,
    ) -> Result<Self, Error> {
        let order = file.check(sources)?;
        let mut show = Self {
            scene: Scene::new(),
            warnings: Vec::new(),
            named: FxHashMap::default(),
            spinning: Vec::new(),
            effects: Vec::new(),
        };
        (show.scene.look, show.scene.lines) = (
            file.fields.look.clone().map(toml::Spanned::into_inner).unwrap_or_default(),
            file.fields.lines.clone(),
        );
        let ground = file
            .fields
            .ground
            .as_ref()
            .map(|fields| show.add_ground(fields, sources, renderer))
            .transpose()?;
        for (name, fields) in order {
            show.add(name, fields, ground.as_ref(), sources, renderer).map_err(file.blame(name))?;
        }
        for (name, fields) in &file.fields.objects {
            let only: Option<Vec<_>> = fields
                .only
                .as_ref()
                .map(|names| names.iter().flat_map(|name| show.objects(name.get_ref())).copied().collect());
            for &id in &show.named[name.get_ref()] {
                show.scene[id].light_mut().into_iter().for_each(|light| light.only = only.clone());
            }
        }
        display.layers = show.layers(file, sources, renderer);
        Ok(show)
    }

    /// The object with this name, or its copies. The ground is `ground`.
    pub fn objects(&self, name: &str) -> &[ObjectId] {
        self.named.get(name).map_or(&[], Vec::as_slice)
    }

    /// The name of an object, unless it is a piece of the ground or was added later.
    pub fn name_of(&self, object: ObjectId) -> Option<&str> {
        self.named.iter().find(|(_, copies)| copies.contains(&object)).map(|(name, _)| name.as_str())
    }

    /// Turns what spins, starts ended effects again, and advances the scene.
    pub fn advance(&mut self, seconds: f32) {
        for &(id, pace) in &self.spinning {
            let turn = |object: &mut Object| {
                object.transform.rotation =
                    (Quat::from_rotation_y(pace * seconds) * object.transform.rotation).normalize()
            };
            self.scene.get_mut(id).map(turn);
        }
        for (group, effect, running) in &mut self.effects {
            if self.scene.get(*running).is_none() && self.scene.get(*group).is_some() {
                *running = self.scene.add_to(*group, Transform::IDENTITY, &*effect);
            }
        }
        self.scene.advance(seconds);
    }

    fn add_ground(
        &mut self,
        fields: &GroundFields,
        sources: &impl Sources,
        renderer: &mut Renderer,
    ) -> Result<Ground, Error> {
        let plain = sources.ground(fields.map.get_ref())?;
        let ground = Ground { wall_height: fields.wall_height.unwrap_or(plain.wall_height), ..plain };
        let materials: Vec<_> = [&fields.floor, &fields.cliff, &fields.wall].map(Material::clone).into();
        let mut dressed = Asset { materials, ..madang_model::Shape::Quad.model().into() };
        dressed.load_textures(|path, role| sources.image(path, role));
        self.warnings.append(&mut dressed.warnings);
        let group = ground.add_to(&mut self.scene, renderer, |model| Asset { model, ..dressed.clone() })?;
        self.named.insert("ground".to_owned(), vec![group]);
        Ok(ground)
    }

    fn image(&mut self, path: &str, sources: &impl Sources) -> Texture {
        sources.image(path, Role::Decal).unwrap_or_else(|error| {
            self.warnings.push(error.to_string());
            Texture::placeholder(Role::Decal)
        })
    }

    /// Adds an object's copies, below each copy of its parent.
    fn add(
        &mut self,
        name: &Name,
        fields: &ObjectFields,
        ground: Option<&Ground>,
        sources: &impl Sources,
        renderer: &mut Renderer,
    ) -> Result<(), Error> {
        let prefab = fields
            .model
            .as_ref()
            .map(|name| renderer.model(name.get_ref(), || sources.model(name.get_ref())))
            .transpose()?;
        let effect = fields.effect.as_ref().map(Name::get_ref);
        let effect = effect
            .map(|name| renderer.effect(name, || sources.effect(name), |path| self.image(path, sources)))
            .transpose()?;
        let parents = fields
            .parent
            .as_ref()
            .map_or(vec![None], |parent| self.objects(parent.get_ref()).iter().copied().map(Some).collect());
        let Copies { across, deep, apart } = fields
            .copies
            .as_ref()
            .map_or(Copies { across: 1, deep: 1, apart: 0.0 }, |copies| *copies.get_ref());
        let middle = Vec3::new(across as f32 - 1.0, 0.0, deep as f32 - 1.0) / 2.0;

        let is_sun = fields.light.as_ref().is_some_and(|light| light.kind == LightKind::Sun);
        // Lights and cameras look along -Z, and all else faces +Z.
        let front = if fields.light.is_some() || fields.camera.is_some() { 1.0 } else { -1.0 };
        let mut copies = Vec::new();
        for (parent, copy) in
            parents.into_iter().flat_map(|parent| (0..across * deep).map(move |copy| (parent, copy)))
        {
            let offset = (Vec3::new((copy % across) as f32, 0.0, (copy / across) as f32) - middle) * apart;
            let standing = |at: Vec3| {
                at + Vec3::Y
                    * ground
                        .filter(|_| parent.is_none() && !is_sun)
                        .map_or(0.0, |ground| ground.height_at(at.x, at.z))
            };
            let place = Transform::at(standing(fields.at + offset))
                .turned(fields.turn)
                .scaled(fields.scale.unwrap_or(1.0));
            let place = fields
                .look_at
                .map_or(place, |target| place.looking_at(place.translation.lerp(standing(target), front)));
            let content = match (&prefab, &fields.light, fields.camera, fields.decal) {
                (Some(prefab), ..) => figure(prefab, fields, copies.len())?.into(),
                (_, Some(light), ..) => light.clone().into(),
                (_, _, Some(camera), _) => camera.into(),
                (.., Some(decal)) => decal.into(),
                _ => Content::Group,
            };
            let id = self.scene.add(place, content);
            self.scene[id].hidden = fields.hidden;
            match parent.zip(fields.socket.as_ref()) {
                Some((holder, socket)) => self.scene.hold(holder, socket.get_ref(), id)?,
                None => self.scene.attach(id, parent)?,
            }
            self.spinning.extend((fields.spin != 0.0).then_some((id, fields.spin.to_radians())));
            if let Some(effect) = &effect {
                self.effects.push((id, effect.clone(), self.scene.add_to(id, Transform::IDENTITY, effect)));
            }
            copies.push(id);
        }
        self.named.insert(name.get_ref().clone(), copies);
        Ok(())
    }
}

/// Copies are out of step, by the golden ratio of their clips.
fn figure(prefab: &Prefab, fields: &ObjectFields, copy: usize) -> Result<Figure, Error> {
    let play = |name: &Name| {
        let phase = (copy as f64 * 0.618_034).fract() as f32;
        prefab.clip(name.get_ref()).map(|play| play.at(phase * prefab.model().clips()[play.clip].duration))
    };
    let mut figure = Figure::new(prefab);
    figure.is_ground = fields.ground;
    if let Some(clip) = &fields.clip {
        figure.play(play(clip)?);
    }
    if let Some(layer) = &fields.layer {
        figure.play_layer(prefab.node(layer.from.get_ref())?, play(&layer.clip)?);
    }
    fields.morphs.iter().try_for_each(|(name, &weight)| figure.set_morph(name.get_ref(), weight))?;
    fields.parts.iter().try_for_each(|(name, &degrees)| {
        figure.set_part(name.get_ref(), Transform::IDENTITY.turned(degrees))
    })?;
    fields.tint.inspect(|&tint| figure.set_tint(tint));
    fields.glow.inspect(|&glow| figure.set_glow(glow));
    figure.set_outline(fields.outline);
    Ok(figure)
}
