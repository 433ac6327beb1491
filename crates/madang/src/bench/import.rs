//! `bench import`: the cost of importing models, and of loading what that makes.

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use madang::import::{Job, Source};
use madang::model::{Error, Model};
use madang_server::Output;
use serde_json::json;
use std::path::{Path, PathBuf};

const ROUNDS: usize = 3;

#[derive(clap::Args)]
pub struct Import {
    /// FBX, glTF or OBJ files.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let (out, mut failed) = (tempfile::tempdir()?, 0);
        for (index, file) in self.files.iter().enumerate() {
            let line = measure(file, &out.path().join(index.to_string())).unwrap_or_else(|error| {
                failed += 1;
                json!({ "system": "madang", "file": file.to_string_lossy(), "ok": false, "error": error.to_string() })
            });
            Output::print_json(&line);
        }
        ensure!(failed == 0, "{failed} of {} could not be imported", self.files.len());
        Ok(())
    }
}

fn measure(file: &Path, out: &Path) -> Result<serde_json::Value, Error> {
    let job = Job { source: Source::new(file, &[]), mesh: out.join("model.mesh") };
    let (cpu_ms, _) = best(|| job.source.geometry())?;
    let (full_ms, _) = best(|| job.cook(true))?;
    let (load_ms, model) = best(|| Model::read(&job.mesh))?;
    Ok(json!({
        "system": "madang",
        "file": file.to_string_lossy(),
        "ok": true,
        "cpu_ms": cpu_ms,
        "load_ms": load_ms,
        "full_ms": full_ms,
        "triangles": model.triangles(),
        "vertices": model.vertices().len(),
        "clips": model.clips().len(),
        "mesh_bytes": model.bytes().len(),
    }))
}

/// The least CPU time of all threads, in milliseconds, and what the last round made.
fn best<T>(work: impl Fn() -> Result<T, Error>) -> Result<(f64, T), Error> {
    let round = || {
        let started = ProcessTime::now();
        work().map(|made| (started.elapsed().as_nanos() as f64 / 1e6, made))
    };
    let least = (1..ROUNDS).try_fold(f64::MAX, |least, _| round().map(|(took, _)| least.min(took)))?;
    round().map(|(took, made)| (least.min(took), made))
}
