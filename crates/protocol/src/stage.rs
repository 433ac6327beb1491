//! The clients' share of a game: sent once, and then known by its hash.

use crate::wire::{DecodeError, put, whole};
use madang_sim::Stage;
use miniz_oxide::{deflate, inflate};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// A stage with its hash. Clones are cheap, so many clients can share one.
#[derive(Clone, Debug)]
pub struct KnownStage {
    stage: Arc<Stage>,
    hash: u64,
}

fn encoded(stage: &Stage) -> Vec<u8> {
    let mut bytes = Vec::new();
    put(&mut bytes, stage);
    bytes
}

impl KnownStage {
    /// The most bytes of a stage, packed or not. The largest map takes 2 MiB if it is flat, and up to 50 if not.
    pub const BYTES_MAX: usize = 96 << 20;

    /// Hashes `stage`.
    pub fn new(stage: Arc<Stage>) -> Self {
        Self { hash: xxh3_64(&encoded(&stage)), stage }
    }

    /// The rules and the map.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    /// Equal for equal stages.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The stage, compressed for sending.
    pub fn pack(&self) -> Vec<u8> {
        deflate::compress_to_vec(&encoded(&self.stage), 6)
    }

    /// The stage that [`Self::pack`] wrote, checked.
    pub fn unpack(packed: &[u8]) -> Result<Self, DecodeError> {
        let bytes = inflate::decompress_to_vec_with_limit(packed, Self::BYTES_MAX);
        Ok(Self::new(Arc::new(whole(&bytes.map_err(|_| DecodeError::Malformed)?)?)))
    }
}
