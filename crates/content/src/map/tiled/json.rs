//! The JSON format, `.tmj`, `.tsj` and `.tj`, rearranged into the layout of the XML one.

use super::element::Element;
use super::mistake::{Mistake, Place, SAVE_AGAIN};
use crate::source::Source;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The root is taken for a `kind` unless it says otherwise.
pub fn parse(source: &Rc<Source>, kind: &str) -> Result<Element, Mistake> {
    Reader { source, elements: 0 }.element(kind, &source.text, 0)
}

/// Parses one level at a time and leaves the rest as slices of the file, which thereby know their place.
struct Reader<'a> {
    source: &'a Rc<Source>,
    elements: u32,
}

#[derive(Deserialize)]
struct Corner {
    x: f64,
    y: f64,
}

impl<'a> Reader<'a> {
    fn element(&mut self, kind: &str, json: &'a str, depth: usize) -> Result<Element, Mistake> {
        let mut element = self.empty(kind, json, depth)?;
        for (key, value) in self.decode::<BTreeMap<String, &RawValue>>(json)? {
            self.add_field(&mut element, key, value.get(), depth + 1)?;
        }
        if depth == 0 || kind == "layer" {
            // Here `type` is the kind. Elsewhere it is a class, as in XML.
            let stated = element.attributes.extract_if(.., |(key, _)| key == "type").next();
            if let Some((_, stated)) = stated.filter(|(_, stated)| stated != "tilelayer") {
                element.kind = stated;
            }
        }
        if element.kind == "layer" {
            let mut data = self.empty("data", json, depth)?;
            let is_about_data = |(key, _): &mut (String, _)| key == "encoding" || key == "compression";
            data.attributes = element.attributes.extract_if(.., is_about_data).collect();
            data.children = element.children.extract_if(.., |child| child.kind == "chunk").collect();
            data.text = std::mem::take(&mut element.text);
            element.children.push(data);
        }
        Ok(element)
    }

    fn add_field(
        &mut self,
        element: &mut Element,
        key: String,
        json: &'a str,
        depth: usize,
    ) -> Result<(), Mistake> {
        match (key.as_str(), json.as_bytes()) {
            ("layers" | "tilesets" | "tiles" | "objects" | "chunks", _) => {
                element.children.extend(self.list(key.trim_end_matches('s'), json, depth)?);
            }
            ("properties", _) => {
                let children = self.list("property", json, depth + 1)?;
                element.children.push(Element { children, ..self.empty(&key, json, depth)? });
            }
            ("object" | "tileset", [b'{', ..]) => element.children.push(self.element(&key, json, depth)?),
            ("ellipse" | "point", b"true") => element.children.push(self.empty(&key, json, depth)?),
            ("polygon" | "polyline", _) => {
                let corners: Vec<Corner> = self.decode(json)?;
                let points = corners.iter().map(|Corner { x, y }| format!("{x:e},{y:e} ")).collect();
                let attributes = vec![("points".into(), points)];
                element.children.push(Element { attributes, ..self.empty(&key, json, depth)? });
            }
            ("data", [b'[', ..]) => element.text = json.trim_matches(['[', ']']).into(),
            ("data", _) => element.text = self.decode(json)?,
            (_, [b'{' | b'[', ..] | b"null") => {}
            (_, [b'"', ..]) => element.attributes.push((key, self.decode(json)?)),
            _ => element.attributes.push((key, json.into())),
        }
        Ok(())
    }

    fn list(&mut self, kind: &str, json: &'a str, depth: usize) -> Result<Vec<Element>, Mistake> {
        let items: Vec<&RawValue> = self.decode(json)?;
        items.into_iter().map(|item| self.element(kind, item.get(), depth)).collect()
    }

    fn empty(&mut self, kind: &str, json: &str, depth: usize) -> Result<Element, Mistake> {
        self.elements += 1;
        if self.elements > Element::COUNT_MAX {
            let message = format!("this file has more than {} parts", Element::COUNT_MAX);
            return Err(self.place(json).mistake(message, "use fewer objects"));
        }
        Element::new(kind, self.place(json), depth)
    }

    fn decode<T: Deserialize<'a>>(&self, json: &'a str) -> Result<T, Mistake> {
        serde_json::from_str(json).map_err(|error| {
            let lines_before = json.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            // The error's own line and column count from the slice, not from the file.
            let error = error.to_string();
            let cause = error.rsplit_once(" at line ").map_or(&*error, |(cause, _)| cause);
            let message = format!("this is not complete JSON as Tiled writes it: {cause:.200}");
            self.place(&json[json.floor_char_boundary(at)..]).mistake(message, SAVE_AGAIN)
        })
    }

    fn place(&self, json: &str) -> Place {
        let start = json.as_ptr().addr() - self.source.text.as_ptr().addr();
        Place::new(self.source, start..start + json.len())
    }
}
