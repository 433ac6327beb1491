//! A game's files through the public interface, in one binary so that it is linked once.

mod folder;
mod games;
mod maps;
mod moving_ai;
mod tables;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
