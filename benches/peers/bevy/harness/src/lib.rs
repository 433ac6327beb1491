//! The crowd workload, its checks and its meters, for every peer that is built on Bevy.

pub mod components;
pub mod harness;
pub mod os;
pub mod workload;
