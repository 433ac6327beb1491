//! glTF 2, through the `gltf` crate's types.
//!
//! That crate's own readers panic on numbers that are out of range, so every reference is followed here, and checked.

mod accessor;
mod clips;
mod document;
mod materials;
mod meshes;
mod nodes;

use crate::finder::Finder;
use crate::parsed::{Images, Parsed};
use document::Document;
use madang_model::Problem;

/// `path` is the file's own, as `finder` knows it.
pub(crate) fn read(bytes: &[u8], path: &str, finder: &Finder, images: Images) -> Result<Parsed, Problem> {
    let mut parsed = Parsed::default();
    let document = Document::parse(bytes, path, finder, &mut parsed.warnings)?;
    let mut nodes = nodes::read(&document, &mut parsed)?;
    meshes::read(&document, &mut nodes, images, &mut parsed)?;
    clips::read(&document, &nodes, &mut parsed)?;
    Ok(parsed)
}
