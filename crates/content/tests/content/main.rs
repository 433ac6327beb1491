//! A game's files through the public interface, in one binary so that it is linked once.

mod behaviours;
mod checks;
mod damage;
mod folder;
mod formulas;
mod games;
mod heirs;
mod manual;
mod maps;
mod moving_ai;
mod rows;
mod scale;
mod slips;
mod suites;
mod tables;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
