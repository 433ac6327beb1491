//! The XML format: `.tmx`, `.tsx` and `.tx`.

use super::element::Element;
use super::mistake::{Mistake, Place, SAVE_AGAIN};
use crate::source::Source;
use roxmltree::{Document, Error, Node, ParsingOptions};
use std::rc::Rc;

pub fn parse(source: &Rc<Source>) -> Result<Element, Mistake> {
    let text = &source.text;
    // Old versions of Tiled wrote a DOCTYPE, but never an entity, which could expand beyond any limit.
    let allow_dtd = !text.contains("<!ENTITY");
    let options = ParsingOptions { allow_dtd, nodes_limit: Element::COUNT_MAX, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let at = match error {
            Error::UnexpectedEndOfStream | Error::UnclosedRootNode => text.trim_end().len(),
            _ => text.split_inclusive('\n').take(error.pos().row as usize - 1).map(str::len).sum(),
        };
        Place::new(source, at..at).mistake(format!("this is not complete, valid XML: {error}"), SAVE_AGAIN)
    })?;
    convert(source, document.root_element(), 0)
}

fn convert(source: &Rc<Source>, node: Node, depth: usize) -> Result<Element, Mistake> {
    let mut element = Element::new(node.tag_name().name(), Place::new(source, node.range()), depth)?;
    element.attributes = node.attributes().map(|pair| (pair.name().into(), pair.value().into())).collect();
    for child in node.children() {
        if child.is_element() {
            element.children.push(convert(source, child, depth + 1)?);
        } else if child.is_text() {
            element.text.extend(child.text());
        }
    }
    Ok(element)
}
