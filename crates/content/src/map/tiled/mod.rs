//! Maps from the Tiled editor.
//!
//! Both of its formats are first read into one tree of [`Element`]s, so their meaning is written once.

mod builder;
mod doors;
mod element;
mod json;
mod layers;
mod library;
mod marks;
mod mistake;
mod object;
mod shape;
mod tags;
mod tiles;
mod xml;

use super::{Map, Salvage};
use crate::source::Source;
use builder::Builder;
use element::Element;
use layers::Layer;
use library::Library;
use madang_nav::{Cell, Grid};
use madang_rules::Length;
use mistake::{Mistake, Report};
use object::Object;
use shape::Frame;
use tags::Tags;

pub fn parse(source: Source) -> Salvage {
    let mut report = Report::default();
    let map = Element::parse(source, "map").and_then(|root| interpret(&root, &mut report));
    let map = report.keep(map);
    Salvage { map, mistakes: report.finish() }
}

/// Returns a mistake that leaves nothing to go on with, and reports the others.
fn interpret(root: &Element, report: &mut Report) -> Result<Map, Mistake> {
    if let Some(other) = root.text_of("orientation").filter(|&orientation| orientation != "orthogonal") {
        let remedy = "set Orientation to Orthogonal under Map > Map Properties";
        return Err(root
            .place
            .mistake(format!("this map is {other}, and only square cells are read"), remedy));
    }
    let tile_size = [root.required("tilewidth", 1.0..=1e6)?, root.required("tileheight", 1.0..=1e6)?];
    let mut library = Library::default();
    let tilesets = library.tilesets_of(root, report);
    let layers = layers::flatten(root, tile_size, report);

    let (origin, mut grid) = ground(root, &layers)?;
    let step = Tags::of(root, report).metres("step", Grid::STEPS);
    if let Some(step) = report.keep(step).flatten() {
        // Up, or rounding would make a cliff of some stairs that rise by exactly the step.
        grid = grid.with_step(Length((step * f64::from(Length::METRE.0)).ceil() as i32));
    }

    let mut builder = Builder::new(grid);
    for layer in &layers {
        builder.add_tiles(layer, origin, &tilesets, report);
        let frame = Frame { tile_size, offset: layer.offset, origin };
        for element in layer.element.children_of("object") {
            let object = Object::resolve(element, &layer.tags, &tilesets, &mut library, report);
            let added = object.and_then(|object| builder.add_object(&object, &frame));
            report.keep(added);
        }
    }
    Ok(builder.finish(report))
}

/// Open ground of the map's size, and the tile that is its north-west corner.
fn ground(root: &Element, layers: &[Layer]) -> Result<(Cell, Grid), Mistake> {
    let painted = layers.iter().flat_map(|layer| &layer.chunks).flat_map(|chunk| chunk.tiles());
    let extent = root.is_set("infinite").then(|| {
        painted.map(|(cell, _)| (cell, cell)).reduce(|(min, max), (Cell { x, z }, _)| {
            (Cell { x: min.x.min(x), z: min.z.min(z) }, Cell { x: max.x.max(x), z: max.z.max(z) })
        })
    });
    let (origin, width, height) = match extent.flatten() {
        Some((min, max)) => (min, max.x.abs_diff(min.x) + 1, max.z.abs_diff(min.z) + 1),
        None => (
            Cell { x: 0, z: 0 },
            root.required("width", 0..=u32::MAX)?,
            root.required("height", 0..=u32::MAX)?,
        ),
    };
    let remedy = "use Map > Resize Map, or erase stray tiles of an infinite map";
    let grid = Grid::open(width, height).map_err(|error| root.place.mistake(error.to_string(), remedy))?;
    Ok((origin, grid))
}
