//! Maps, in whichever format. `docs/maps.md` describes them.

mod moving_ai;
mod tiled;

use crate::source::Source;
use crate::{Diagnostic, Diagnostics};
use madang_nav::{Grid, Landmarks};
use std::path::Path;

/// The ground of a zone, and what is marked on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// Walls, heights and doors.
    pub grid: Grid,
    /// Spawns, regions, routes and the names of the doors.
    pub landmarks: Landmarks,
}

/// Reads the map at `path`, in the format that its ending names.
pub fn load_map(path: &Path) -> Result<Map, Diagnostics> {
    parser_for(path)?(Source::read(path)?)
}

/// Reads a map from `text`, as if it were the file at `path`. Tilesets and templates are read from beside it.
pub fn parse_map(path: &Path, text: &str) -> Result<Map, Diagnostics> {
    parser_for(path)?(Source::new(path, text))
}

type Parser = fn(Source) -> Result<Map, Diagnostics>;

fn parser_for(path: &Path) -> Result<Parser, Diagnostic> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("map") => {
            Ok(|source| Ok(Map { grid: moving_ai::parse(&source)?, landmarks: Landmarks::default() }))
        }
        Some("tmx" | "tmj" | "json") => Ok(tiled::parse),
        _ => Err(Diagnostic::new(path, "this file's ending is not that of a map")
            .remedy("use .tmx, .tmj or .json for a map from Tiled, or .map for a Moving AI map")),
    }
}
