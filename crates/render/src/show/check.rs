//! Finding a file's mistakes, with no GPU.

use super::file::{Name, ObjectFields, PanelFields};
use crate::error::demand;
use crate::{Decal, Error, Light, ShowFile, Sources};
use madang_model::{Model, Role, Slot, Span};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// In one file, copies included.
const OBJECTS_MAX: u64 = 1_000_000;
/// That its effects can have alive.
const PARTICLES_MAX: f32 = 4_000_000.0;

type Named<'a> = (&'a Name, &'a ObjectFields);

impl ShowFile {
    /// Fails at the first mistake in it or in what it names, and otherwise returns a warning for each image that
    /// cannot be read. It needs no GPU.
    pub fn verify(&self, sources: &impl Sources) -> Result<Vec<String>, Error> {
        let effects = self
            .check(sources)?
            .into_iter()
            .filter_map(|(_, fields)| sources.effect(fields.effect.as_ref()?.get_ref()).ok());
        let mut images: BTreeSet<_> =
            effects.flat_map(|effect| effect.particles).filter_map(|kind| kind.image).collect();
        for material in
            self.fields.ground.iter().flat_map(|ground| [&ground.floor, &ground.cliff, &ground.wall])
        {
            images.extend(Slot::ALL.into_iter().filter_map(|slot| material.map(slot)).map(str::to_owned));
        }
        let layouts = self.fields.layers.iter().flat_map(|layer| &layer.layouts);
        let panels = layouts.flat_map(|layout| layout.get_ref().widgets.iter().chain([layout]));
        images.extend(panels.filter_map(|panel| Some(panel.get_ref().image.as_ref()?.get_ref().clone())));
        Ok(images
            .iter()
            .filter_map(|path| Some(sources.image(path, Role::Data).err()?.to_string()))
            .collect())
    }

    /// Also returns the objects in the file's order, but with each after its parent.
    pub(super) fn check(&self, sources: &impl Sources) -> Result<Vec<Named<'_>>, Error> {
        if let Some(ground) = &self.fields.ground {
            sources.ground(ground.map.get_ref()).map_err(self.blame(&ground.map))?;
            [&ground.floor, &ground.cliff, &ground.wall]
                .into_iter()
                .try_for_each(|material| material.check())
                .map_err(self.blame(&ground.map))?;
        }
        self.fields.look.iter().try_for_each(|look| look.get_ref().check().map_err(self.blame(look)))?;
        let (order, mut particles) = (self.order()?, 0.0);
        let (mut models, mut counts, mut total) = (FxHashMap::default(), FxHashMap::default(), 0u64);
        for &(name, fields) in &order {
            check_kind(fields).map_err(self.blame(name))?;
            if name.get_ref() == "ground" && self.fields.ground.is_some() {
                return Err(self.blame(name)("that is the name of the map's ground; choose another"));
            }
            let own = fields
                .copies
                .as_ref()
                .map_or(1, |copies| u64::from(copies.get_ref().across) * u64::from(copies.get_ref().deep));
            let count =
                own.saturating_mul(fields.parent.as_ref().map_or(1, |parent| counts[parent.get_ref()]));
            counts.insert(name.get_ref(), count);
            total = total.saturating_add(count.max(own));
            if total > OBJECTS_MAX {
                return Err(self.blame(name)(format!(
                    "this makes more than {OBJECTS_MAX} objects; make fewer `copies`"
                )));
            }
            if let Some(name) = fields.model.as_ref().filter(|name| !models.contains_key(name.get_ref())) {
                models.insert(name.get_ref(), sources.model(name.get_ref()).map_err(self.blame(name))?.model);
            }
            let model_of = |fields: &ObjectFields| models.get(fields.model.as_ref()?.get_ref());
            model_of(fields).map(|model| self.check_figure(fields, model)).transpose()?;
            if let Some(socket) = &fields.socket {
                let holder = fields.parent.as_ref().and_then(|parent| model_of(&self.fields.objects[parent]));
                let model = holder
                    .ok_or("a `socket` needs a `parent` that has a model")
                    .map_err(self.blame(socket))?;
                let names = model
                    .sockets()
                    .iter()
                    .map(|socket| socket.name)
                    .chain(model.nodes().iter().map(|node| node.name));
                self.find(
                    model,
                    "socket or bone",
                    socket,
                    |name| model.socket(name).or(model.node(name)),
                    names,
                )?;
            }
            if let Some(effect) = &fields.effect {
                particles +=
                    count as f32 * sources.effect(effect.get_ref()).map_err(self.blame(effect))?.capacity();
                if particles > PARTICLES_MAX {
                    return Err(self.blame(effect)(format!(
                        "more than {PARTICLES_MAX} particles would be alive; make fewer `copies`"
                    )));
                }
            }
            let is_ground = |name: &&Name| name.get_ref() == "ground" && self.fields.ground.is_some();
            fields
                .only
                .iter()
                .flatten()
                .filter(|name| !is_ground(name))
                .try_for_each(|name| self.object(name).map(drop))?;
        }
        for layout in self.fields.layers.iter().flat_map(|layer| &layer.layouts) {
            check_layout(layout.get_ref()).map_err(self.blame(layout))?;
            for name in &layout.get_ref().cameras {
                self.object(name)?.1.camera.ok_or("this object has no `camera`").map_err(self.blame(name))?;
            }
        }
        let has_camera =
            order.iter().any(|(_, fields)| fields.camera.is_some()) || !self.fields.layers.is_empty();
        has_camera
            .then_some(order)
            .ok_or("nothing would show; give an object `camera = {}`")
            .map_err(self.blame(&Name::new(0..0, String::new())))
    }

    fn object(&self, name: &Name) -> Result<Named<'_>, Error> {
        let known = self.fields.objects.keys().map(|known| known.get_ref().as_str());
        self.fields
            .objects
            .get_key_value(name)
            .ok_or_else(|| self.blame(name)(Error::unknown("object", name.get_ref(), known)))
    }

    fn order(&self) -> Result<Vec<Named<'_>>, Error> {
        let mut written: Vec<_> = self.fields.objects.iter().collect();
        written.sort_by_key(|(name, _)| name.span().start);
        let mut children = BTreeMap::<_, Vec<_>>::new();
        for &(name, fields) in &written {
            let parent = fields.parent.as_ref().map(|parent| self.object(parent)).transpose()?;
            children.entry(parent.map(|(parent, _)| parent)).or_default().push((name, fields));
        }
        let (mut order, mut next) = (children.remove(&None).unwrap_or_default(), 0);
        while let Some(&(name, _)) = order.get(next) {
            order.extend(children.remove(&Some(name)).unwrap_or_default());
            next += 1;
        }
        children
            .into_keys()
            .flatten()
            .next()
            .map_or(Ok(order), |name| Err(self.blame(name)("its parents go round in a loop")))
    }

    fn check_figure(&self, fields: &ObjectFields, model: &Model) -> Result<(), Error> {
        for clip in fields.clip.iter().chain(fields.layer.iter().map(|layer| &layer.clip)) {
            self.find(
                model,
                "clip",
                clip,
                |name| model.clip(name),
                model.clips().iter().map(|clip| clip.name),
            )?;
        }
        for node in fields.parts.keys().chain(fields.layer.iter().map(|layer| &layer.from)) {
            self.find(
                model,
                "node",
                node,
                |name| model.node(name),
                model.nodes().iter().map(|node| node.name),
            )?;
        }
        let names = || model.morphs().iter().map(|morph| morph.name);
        fields.morphs.keys().try_for_each(|morph| {
            self.find(model, "morph", morph, |name| model.morphs_named(name).next(), names())
        })
    }

    fn find(
        &self,
        model: &Model,
        kind: &str,
        name: &Name,
        find: impl Fn(&str) -> Option<usize>,
        known: impl Iterator<Item = Span>,
    ) -> Result<(), Error> {
        let refusal =
            || self.blame(name)(Error::unknown(kind, name.get_ref(), known.map(|known| model.name(known))));
        find(name.get_ref()).map(drop).ok_or_else(refusal)
    }
}

fn check_kind(fields: &ObjectFields) -> Result<(), Error> {
    let ObjectFields {
        model,
        light,
        camera,
        decal,
        clip,
        layer,
        morphs,
        parts,
        tint,
        glow,
        outline,
        ground,
        only,
        ..
    } = fields;
    let kinds = [model.is_some(), light.is_some(), camera.is_some(), decal.is_some()];
    demand!(
        kinds.iter().filter(|&&is| is).count() <= 1,
        "an object has one `model`, `light`, `camera` or `decal`; make the other its child"
    );
    let is_dressed = clip.is_some()
        || layer.is_some()
        || !morphs.is_empty()
        || !parts.is_empty()
        || tint.or(*glow).or(*outline).is_some()
        || *ground;
    demand!(model.is_some() || !is_dressed, "it has fields of a model, and no `model`");
    demand!(light.is_some() || only.is_none(), "`only` needs a `light`");
    let numbers = [
        fields.at,
        fields.turn,
        fields.look_at.unwrap_or_default(),
        glam::vec3(fields.scale.unwrap_or(1.0), fields.spin, 0.0),
    ];
    demand!(numbers.iter().all(|numbers| numbers.is_finite()), "a number is not finite");
    if let Some(camera) = camera {
        let is_sound = camera.angle > 0.0
            && camera.angle < 180.0
            && camera.near > 0.0
            && camera.height.is_none_or(|height| height > 0.0);
        demand!(is_sound, "a camera's `angle` is between 0 and 180, and its `near` and `height` are above 0");
    }
    decal.as_ref().map_or(Ok(()), Decal::check).and(light.as_ref().map_or(Ok(()), Light::check))
}

fn check_layout(fields: &PanelFields) -> Result<(), Error> {
    let has_widgets = fields.image.is_some() || !fields.widgets.is_empty();
    demand!(
        fields.cameras.is_empty() || !has_widgets,
        "a layout shows `cameras` or widgets; put the widgets in a layout above it"
    );
    let is_plain = |widget: &PanelFields| widget.cameras.is_empty() && widget.widgets.is_empty();
    demand!(
        fields.widgets.iter().all(|widget| is_plain(widget.get_ref())),
        "a widget has no `cameras` or `widgets` of its own"
    );
    Ok(())
}
