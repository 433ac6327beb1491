//! Putting each tile and object into the map, according to its role.

use super::doors::{Doorways, Leaf};
use super::layers::Layer;
use super::library::Tilesets;
use super::marks::{Marks, not_a_route, too_much_work};
use super::mistake::{Mistake, Place, Report};
use super::object::Object;
use super::shape::{Frame, Shape};
use super::tags::{Role, Tags, heading, short_name};
use crate::Map;
use madang_nav::{Area, Cell, Grid};
use madang_rules::{Heading, Length, Point};
use std::collections::BTreeMap;

/// Tests of a cell against a side of an object. It keeps any file from taking more than seconds.
const WORK_MAX: u64 = 1 << 28;

pub struct Builder {
    grid: Grid,
    doorways: Doorways,
    marks: Marks,
    work_left: u64,
}

/// What one kind of tile does on one layer.
struct Brush {
    tags: Tags,
    name: Option<String>,
    height: Option<Length>,
}

impl Brush {
    fn new(layer: &Layer, tags: Tags) -> Result<Self, Mistake> {
        let place = &layer.element.place;
        let name = match (tags.role, layer.element.text_of("name")) {
            (None | Some(Role::Wall | Role::Height), _) => None,
            (role, Some(name)) if role == layer.tags.role && !tags.has("name") => {
                Some(short_name(name, place)?)
            }
            _ => tags.name("name")?,
        };
        Ok(Self { height: height(&tags, place)?, tags, name })
    }
}

impl Builder {
    pub fn new(grid: Grid) -> Self {
        Self { grid, doorways: Doorways::default(), marks: Marks::default(), work_left: WORK_MAX }
    }

    pub fn add_tiles(&mut self, layer: &Layer, origin: Cell, tilesets: &Tilesets, report: &mut Report) {
        let (place, untagged) = (&layer.element.place, Tags::default());
        let (mut brushes, mut door_tiles) = (BTreeMap::new(), BTreeMap::new());
        for (tile, gid) in layer.chunks.iter().flat_map(|chunk| chunk.tiles()) {
            let cell = Cell { x: tile.x - origin.x, z: tile.z - origin.z };
            let tags = tilesets.tile(gid).map_or(&untagged, |tile| &tile.tags);
            // By address, so that all the plain tiles of a tileset share a brush, however many there are.
            let brush = brushes
                .entry(std::ptr::from_ref(tags))
                .or_insert_with(|| report.keep(Brush::new(layer, tags.clone().over(&layer.tags))));
            let is_on_map = (cell.x as u32) < self.grid.width() && (cell.z as u32) < self.grid.height();
            if is_on_map {
                // A brush that has failed once would only repeat itself.
                brush.take_if(|brush| {
                    report.keep(self.add_tile(cell, brush, &mut door_tiles, place)).is_none()
                });
            }
        }
        report.keep(self.doorways.add_tiles(door_tiles, place));
    }

    fn add_tile(
        &mut self,
        cell: Cell,
        brush: &Brush,
        door_tiles: &mut BTreeMap<Cell, Leaf>,
        place: &Place,
    ) -> Result<(), Mistake> {
        let Brush { tags, name, height } = brush;
        self.paint(cell, tags, *height);
        match tags.role {
            // One past the limit is enough to have the doors refused.
            Some(Role::Door) if door_tiles.len() <= Grid::DOOR_CELLS_MAX => {
                door_tiles.insert(cell, Leaf::new(name.clone(), tags.is_open()?));
                Ok(())
            }
            Some(Role::Spawn) => {
                let shape = Shape::Area(Area::Point(cell.centre()));
                self.marks.add_spawn(name.clone().unwrap_or_default(), shape, tags, Heading::EAST, place)
            }
            Some(Role::Region) => {
                let [min, max] = [0, 1]
                    .map(|past| Point { x: Length::metres(cell.x + past), z: Length::metres(cell.z + past) });
                let name = name.clone().unwrap_or_else(|| "region".into());
                self.marks.add_region(name, Shape::Area(Area::Rectangle { min, max }), place)
            }
            Some(Role::Route) => Err(not_a_route(place)),
            _ => Ok(()),
        }
    }

    pub fn add_object(&mut self, object: &Object, frame: &Frame) -> Result<(), Mistake> {
        let (tags, place) = (&object.tags, &object.element.place);
        let height = height(tags, place)?;
        if tags.role.is_none() && height.is_none() {
            return Ok(());
        }
        let (shape, mut cells) = (Shape::of(object, frame)?, Vec::new());
        if height.is_some() || matches!(tags.role, Some(Role::Wall | Role::Door)) {
            cells = shape.cells(&self.grid, &mut self.work_left).ok_or_else(|| too_much_work(place))?;
            cells.iter().for_each(|&cell| self.paint(cell, tags, height));
        }
        let id = object.element.text_of("id").unwrap_or_default();
        let name_or = |kind| Ok(object.name()?.unwrap_or_else(|| format!("{kind}_{id:.10}")));
        match tags.role {
            Some(Role::Door) => self.doorways.add(Leaf::new(object.name()?, tags.is_open()?), &cells, place),
            Some(Role::Spawn) => {
                let turned = heading(object.real("rotation")?.unwrap_or(0.0));
                self.marks.add_spawn(object.name()?.unwrap_or_default(), shape, tags, turned, place)
            }
            Some(Role::Region) => self.marks.add_region(name_or("region")?, shape, place),
            Some(Role::Route) => self.marks.add_route(name_or("route")?, id, shape, tags, &self.grid, place),
            Some(Role::Wall | Role::Height) | None => Ok(()),
        }
    }

    fn paint(&mut self, cell: Cell, tags: &Tags, height: Option<Length>) {
        if tags.role == Some(Role::Wall) {
            self.grid.block(cell);
        }
        if let Some(height) = height {
            self.grid.set_height(cell, height);
        }
    }

    pub fn finish(self, report: &mut Report) -> Map {
        let Self { mut grid, doorways, marks, mut work_left } = self;
        let door_names = doorways.install(&mut grid, report);
        Map { landmarks: marks.finish(&grid, door_names, &mut work_left, report), grid }
    }
}

/// The height that something gives the ground under it. On a wall or door, `height` would be how tall it is.
fn height(tags: &Tags, place: &Place) -> Result<Option<Length>, Mistake> {
    match tags.role {
        Some(Role::Height) if !tags.has("height") => Err(place.mistake(
            "this is marked as a height, but not how high",
            "give the tile, object or layer a property `height`, in metres",
        )),
        None | Some(Role::Height | Role::Region) => {
            Ok(tags.metres("height", Grid::HEIGHTS)?.map(Length::from_metres))
        }
        _ => Ok(None),
    }
}
