//! The games that are built into the program.

use include_dir::{Dir, File, include_dir};

pub static ARENA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../games/arena");
pub static CROWD: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../games/crowd");
pub static MAZE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../games/maze");

/// Every file of a sample, in any folder.
pub fn files(dir: &'static Dir) -> Vec<&'static File<'static>> {
    dir.files().chain(dir.dirs().flat_map(files)).collect()
}

pub static ALL: [(&str, &Dir); 3] = [("arena", &ARENA), ("crowd", &CROWD), ("maze", &MAZE)];
