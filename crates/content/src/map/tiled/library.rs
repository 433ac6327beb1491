//! Tilesets and templates, each file read once.

use super::element::Element;
use super::mistake::{Mistake, Report, SAVE_AGAIN};
use super::tags::Tags;
use super::tiles::Gid;
use crate::source::Source;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

struct Tileset {
    /// For a tile that has no entry of its own.
    plain: Tile,
    tiles: BTreeMap<u32, Tile>,
}

#[derive(Clone)]
pub struct Tile {
    pub tags: Tags,
    /// In pixels.
    pub size: [f64; 2],
    /// Where an object's position lies in this tile, in fractions of its size from the top left.
    pub anchor: [f64; 2],
}

impl Tileset {
    fn read(element: &Element, report: &mut Report) -> Result<Self, Mistake> {
        let alignment = element.text_of("objectalignment").filter(|&stated| stated != "unspecified");
        let alignment = alignment.unwrap_or("bottomleft");
        let anchor = [["left", "right"], ["top", "bottom"]]
            .map(|ends| ends.iter().position(|end| alignment.contains(end)).map_or(0.5, |end| end as f64));
        let size = [element.real("tilewidth")?.unwrap_or(0.0), element.real("tileheight")?.unwrap_or(0.0)];
        let plain = Tile { tags: Tags::of(element, report), size, anchor };
        let mut tiles = BTreeMap::new();
        for tile in element.children_of("tile") {
            let side = |key, fallback| match tile.child("image") {
                Some(image) => Ok(image.real(key)?.unwrap_or(fallback)),
                None => Ok(tile.real(&format!("image{key}"))?.unwrap_or(fallback)),
            };
            let size = [side("width", size[0])?, side("height", size[1])?];
            let tags = Tags::of(tile, report).over(&plain.tags);
            tiles.insert(tile.required("id", 0..=u32::MAX)?, Tile { tags, size, anchor });
        }
        Ok(Self { plain, tiles })
    }
}

/// Those of one map or template, by their first gids.
pub struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    pub fn tile(&self, Gid(gid): Gid) -> Option<&Tile> {
        let (first, tileset) = self.0.range(..=gid).next_back()?;
        Some(tileset.tiles.get(&(gid - first)).unwrap_or(&tileset.plain))
    }
}

pub struct Template {
    pub object: Element,
    pub tags: Tags,
    pub tilesets: Tilesets,
}

#[derive(Default)]
pub struct Library {
    tilesets: BTreeMap<PathBuf, Result<Rc<Tileset>, Mistake>>,
    templates: BTreeMap<PathBuf, Result<Rc<Template>, Mistake>>,
}

impl Library {
    pub fn tilesets_of(&mut self, owner: &Element, report: &mut Report) -> Tilesets {
        let tilesets = owner.children_of("tileset").filter_map(|element| {
            let first = report.keep(element.required("firstgid", 1..=u32::MAX))?;
            let tileset = self.tileset(element, report);
            Some((first, report.keep(tileset)?))
        });
        Tilesets(tilesets.collect())
    }

    fn tileset(&mut self, element: &Element, report: &mut Report) -> Result<Rc<Tileset>, Mistake> {
        let Some(name) = element.text_of("source") else {
            return Tileset::read(element, report).map(Rc::new);
        };
        let file = File::find(element, name, "tileset")?;
        let read = || Tileset::read(&file.read()?, report).map(Rc::new);
        self.tilesets.entry(file.identity.clone()).or_insert_with(read).clone()
    }

    pub fn template(
        &mut self,
        user: &Element,
        name: &str,
        report: &mut Report,
    ) -> Result<Rc<Template>, Mistake> {
        let file = File::find(user, name, "template")?;
        if let Some(known) = self.templates.get(&file.identity) {
            return known.clone();
        }
        let template = file.read().and_then(|root| {
            let tilesets = self.tilesets_of(&root, report);
            let object = root.children.into_iter().find(|child| child.kind == "object");
            let object =
                object.ok_or_else(|| root.place.mistake("this template has no object", SAVE_AGAIN))?;
            Ok(Rc::new(Template { tags: Tags::of(&object, report), object, tilesets }))
        });
        self.templates.insert(file.identity, template.clone());
        template
    }
}

/// A file that an element refers to.
struct File<'a> {
    user: &'a Element,
    kind: &'static str,
    path: PathBuf,
    /// The same for every path to it.
    identity: PathBuf,
}

impl<'a> File<'a> {
    fn find(user: &'a Element, name: &str, kind: &'static str) -> Result<Self, Mistake> {
        let path = user.place.source.path.with_file_name("").join(name);
        // A pipe or a device could keep the read waiting for ever.
        let identity = path.canonicalize().ok().filter(|path| path.is_file()).ok_or_else(|| {
            let remedy =
                format!("put the {kind} there, or correct its path, which starts from this file's folder");
            user.place.mistake(format!("there is no file `{name:.200}`"), remedy)
        })?;
        Ok(Self { user, kind, path, identity })
    }

    fn read(&self) -> Result<Element, Mistake> {
        let source = Source::read(&self.path).map_err(|cause| {
            let message = format!("{}: {}", self.path.display(), cause.message);
            self.user.place.mistake(message, cause.remedy.unwrap_or(SAVE_AGAIN.into()))
        })?;
        Element::parse(source, self.kind)
    }
}
