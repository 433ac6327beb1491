//! Maps, in whichever format. `docs/maps.md` describes them.

mod moving_ai;
mod scenario;
mod tiled;

use crate::source::Source;
use crate::{Diagnostic, Diagnostics};
use madang_nav::{Grid, Landmarks};
pub use scenario::{Query, load_scenario};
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
    salvage_map(path).whole()
}

/// Reads a map from `text`, as if it were the file at `path`. Tilesets and templates are read from beside it.
pub fn parse_map(path: &Path, text: &str) -> Result<Map, Diagnostics> {
    parser_for(path)?(Source::new(path, text)).whole()
}

/// As much of a map as could be read, so that the names in it can be checked in the same run.
pub(crate) struct Salvage {
    pub map: Option<Map>,
    pub mistakes: Vec<Diagnostic>,
}

impl Salvage {
    fn lost(mistakes: impl Into<Diagnostics>) -> Self {
        Self { map: None, mistakes: mistakes.into().0 }
    }

    fn whole(self) -> Result<Map, Diagnostics> {
        self.map.filter(|_| self.mistakes.is_empty()).ok_or(Diagnostics(self.mistakes))
    }
}

pub(crate) fn salvage_map(path: &Path) -> Salvage {
    parser_for(path).and_then(|parse| Source::read(path).map(parse)).unwrap_or_else(Salvage::lost)
}

type Parser = fn(Source) -> Salvage;

fn parser_for(path: &Path) -> Result<Parser, Diagnostic> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("map") => Ok(|source| {
            moving_ai::parse(&source).map_or_else(Salvage::lost, |grid| Salvage {
                map: Some(Map { grid, landmarks: Landmarks::default() }),
                mistakes: Vec::new(),
            })
        }),
        Some("tmx" | "tmj" | "json") => Ok(tiled::parse),
        _ => Err(Diagnostic::new(path, "this file's ending is not that of a map")
            .remedy("use .tmx, .tmj or .json for a map from Tiled, or .map for a Moving AI map")),
    }
}
