//! An object, completed from its template, its tile and its layer.

use super::element::Element;
use super::library::{Library, Template, Tile, Tilesets};
use super::mistake::{Mistake, Report};
use super::tags::{Role, Tags, short_name};
use super::tiles::Gid;
use std::rc::Rc;

pub struct Object<'a> {
    pub element: &'a Element,
    pub tags: Tags,
    pub tile: Option<Tile>,
    template: Option<Rc<Template>>,
}

impl<'a> Object<'a> {
    pub fn resolve(
        element: &'a Element,
        layer: &Tags,
        tilesets: &Tilesets,
        library: &mut Library,
        report: &mut Report,
    ) -> Result<Self, Mistake> {
        let template =
            element.text_of("template").map(|name| library.template(element, name, report)).transpose()?;
        let (mut tags, mut tile) = (Tags::of(element, report), tile_of(element, tilesets)?);
        if let Some(template) = &template {
            tags = tags.over(&template.tags);
            tile = tile.or(tile_of(&template.object, &template.tilesets)?);
        }
        if let Some(tile) = &tile {
            tags = tags.over(&tile.tags);
        }
        let mut object = Self { element, tags: Tags::default(), tile, template };
        // The name comes last: in a layer of regions, "spawn" is only what a region is called.
        object.tags = tags.over(layer).or_by_name(object.stated_name());
        if object.tags.has("route") && object.child("polyline").or(object.child("polygon")).is_some() {
            object.tags.role.get_or_insert(Role::Route);
        }
        Ok(object)
    }

    fn sources(&self) -> impl Iterator<Item = &Element> {
        [self.element].into_iter().chain(self.template.iter().map(|template| &template.object))
    }

    fn stated_name(&self) -> Option<&str> {
        self.sources().find_map(|source| source.text_of("name"))
    }

    pub fn name(&self) -> Result<Option<String>, Mistake> {
        match self.stated_name() {
            Some(name) => short_name(name, &self.element.place).map(Some),
            None if self.tags.role == Some(Role::Route) && self.tags.has("route") => self.tags.name("route"),
            None => self.tags.name("name"),
        }
    }

    pub fn real(&self, key: &str) -> Result<Option<f64>, Mistake> {
        self.sources().find_map(|source| source.real(key).transpose()).transpose()
    }

    pub fn child(&self, kind: &str) -> Option<&Element> {
        self.sources().find_map(|source| source.child(kind))
    }
}

fn tile_of(object: &Element, tilesets: &Tilesets) -> Result<Option<Tile>, Mistake> {
    let gid = object.number("gid", 0..=u32::MAX)?.map(Gid::without_flips);
    Ok(gid.and_then(|gid| tilesets.tile(gid)).cloned())
}
