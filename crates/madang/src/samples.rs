//! The games that are built into the program.

use include_dir::{Dir, include_dir};

pub static ARENA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../games/arena");
pub static CROWD: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../games/crowd");

pub static ALL: [(&str, &Dir); 2] = [("arena", &ARENA), ("crowd", &CROWD)];
