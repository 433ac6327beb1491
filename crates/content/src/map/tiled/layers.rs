//! The layers of a map, taken out of their groups.

use super::element::Element;
use super::mistake::{Mistake, Report};
use super::tags::Tags;
use super::tiles::{Chunk, TILES_MAX};
use madang_nav::Cell;

/// A layer of tiles or of objects, with all that its groups pass down to it.
pub struct Layer<'a> {
    pub element: &'a Element,
    pub tags: Tags,
    /// In pixels.
    pub offset: [f64; 2],
    pub chunks: Vec<Chunk>,
}

/// From the bottom up. Hidden layers count, since walls are often drawn on one.
pub fn flatten<'a>(map: &'a Element, tile_size: [f64; 2], report: &mut Report) -> Vec<Layer<'a>> {
    let mut walk = Walk { tile_size, tiles_left: TILES_MAX, layers: Vec::new(), report };
    walk.group(map, &Tags::default(), [0.0; 2]);
    walk.layers
}

struct Walk<'a, 'r> {
    tile_size: [f64; 2],
    tiles_left: usize,
    layers: Vec<Layer<'a>>,
    report: &'r mut Report,
}

impl<'a> Walk<'a, '_> {
    fn group(&mut self, group: &'a Element, outer_tags: &Tags, outer_offset: [f64; 2]) {
        let is_layer = |child: &&Element| matches!(child.kind.as_str(), "layer" | "objectgroup" | "group");
        for element in group.children.iter().filter(is_layer) {
            let tags = Tags::of(element, self.report).or_by_name(element.text_of("name")).over(outer_tags);
            let [x, y] = ["offsetx", "offsety"]
                .map(|key| self.report.keep(element.real(key)).flatten().unwrap_or(0.0));
            let offset = [outer_offset[0] + x, outer_offset[1] + y];
            if element.kind == "group" {
                self.group(element, &tags, offset);
            } else {
                let chunks = self.chunks(element, offset);
                let chunks = self.report.keep(chunks).unwrap_or_default();
                self.layers.push(Layer { element, tags, offset, chunks });
            }
        }
    }

    fn chunks(&mut self, layer: &Element, offset: [f64; 2]) -> Result<Vec<Chunk>, Mistake> {
        let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
        // The bound keeps sums of cells from overflowing; a layer moved that far is off any map.
        let [x, z] = [0, 1].map(|axis| (offset[axis] / self.tile_size[axis]).round().clamp(-1e8, 1e8) as i32);
        let mut read = |part| Chunk::read(layer, data, part, Cell { x, z }, &mut self.tiles_left);
        if data.child("chunk").is_some() {
            data.children_of("chunk").map(read).collect()
        } else if data.children.is_empty() && data.text.trim().is_empty() {
            // An infinite map's layer before anything is drawn on it.
            Ok(Vec::new())
        } else {
            Ok(vec![read(data)?])
        }
    }
}
