//! Schemas, the reference and tooltips, from games written as designers write them.

mod game;
mod languages;
mod random;
mod reference;
mod schemas;
mod tooltips;
