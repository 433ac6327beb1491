//! A file of Tiled's as a tree, laid out as in its XML format.

use super::mistake::{Mistake, Place, SAVE_AGAIN};
use super::{json, xml};
use crate::source::Source;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::str::FromStr;

pub struct Element {
    pub kind: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub place: Place,
}

impl Element {
    /// Bounds the stack of all that walks the tree.
    const DEPTH_MAX: usize = 64;
    /// Bounds the tree's memory, to some hundreds of megabytes.
    pub const COUNT_MAX: u32 = 1 << 21;

    /// Reads a file of either format, which must hold a `kind`.
    pub fn parse(source: Source, kind: &str) -> Result<Self, Mistake> {
        let source = Rc::new(source);
        let is_json = source.text.trim_start().starts_with('{');
        let mut root = if is_json { json::parse(&source, kind) } else { xml::parse(&source) }?;
        if root.kind != kind {
            let message = format!("this file holds a `{}`, not a {kind}", root.kind);
            return Err(root.place.mistake(message, format!("use a file that Tiled saved as a {kind}")));
        }
        root.name_owners(None);
        Ok(root)
    }

    pub fn new(kind: &str, place: Place, depth: usize) -> Result<Self, Mistake> {
        if depth > Self::DEPTH_MAX {
            let message = format!("this is nested more than {} deep", Self::DEPTH_MAX);
            return Err(place.mistake(message, "use fewer groups within groups"));
        }
        Ok(Self {
            kind: kind.to_owned(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            place,
        })
    }

    fn name_owners(&mut self, outer: Option<Rc<str>>) {
        let name = self.text_of("name").map(|name| format!(" `{name:.60}`")).unwrap_or_default();
        let id = self.text_of("id").map(|id| format!(" {id:.10}")).unwrap_or_default();
        self.place.owner = match self.kind.as_str() {
            "layer" | "objectgroup" | "group" => Some(format!("layer{name}").into()),
            "object" => Some(format!("object{id}{name}").into()),
            "tile" if !id.is_empty() => Some(format!("tile{id}").into()),
            _ => outer,
        };
        self.children.iter_mut().for_each(|child| child.name_owners(self.place.owner.clone()));
    }

    pub fn children_of(&self, kind: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    pub fn child(&self, kind: &str) -> Option<&Self> {
        self.children_of(kind).next()
    }

    /// An empty attribute counts as none: the JSON format writes those that the XML format leaves out.
    pub fn text_of(&self, key: &str) -> Option<&str> {
        let (_, text) = self.attributes.iter().find(|(name, _)| name == key)?;
        Some(text.trim()).filter(|text| !text.is_empty())
    }

    pub fn is_set(&self, key: &str) -> bool {
        matches!(self.text_of(key), Some("1" | "true"))
    }

    pub fn number<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>, Mistake>
    where
        T: FromStr + PartialOrd + Display,
    {
        let parse = |text: &str| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let remedy = format!("use a number from {} to {}", range.start(), range.end());
                self.place.mistake(format!("`{key}` cannot be {text:.40}"), remedy)
            })
        };
        self.text_of(key).map(parse).transpose()
    }

    pub fn required<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<T, Mistake>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.number(key, range)?.ok_or_else(|| self.place.mistake(format!("`{key}` is missing"), SAVE_AGAIN))
    }

    /// A position or size in pixels, or an angle.
    pub fn real(&self, key: &str) -> Result<Option<f64>, Mistake> {
        self.number(key, -1e8..=1e8)
    }
}
