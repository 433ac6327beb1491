//! `import`: cooking models.

use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use madang::import::{Cooked, Job, Library};
use madang::model::Error;
use madang_server::Output;
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// FBX, glTF or OBJ files, folders of them, or a game.
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Where the cooked files go. A game's go to its cache unless this is given.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A further folder in which to look for images. It may be given several times.
    #[arg(long, value_name = "DIR")]
    search: Vec<PathBuf>,
    /// Cook also what has not changed.
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Line<'a> {
    Imported { file: String, mesh: String, warnings: &'a [String] },
    Skipped { file: String, mesh: String, warnings: &'a [String] },
    Failed { file: String, error: String },
    Summary { imported: usize, skipped: usize, failed: usize },
}

pub fn run(Arguments { inputs, out, search, force }: Arguments, output: Output) -> Result<()> {
    let jobs = match (&inputs[..], out) {
        (_, Some(out)) => madang::import::plan(&inputs, &out, &search)?,
        ([game], None) if game.join("game.toml").is_file() => {
            ensure!(
                search.is_empty(),
                "a game uses only its own files, so --search does not apply; copy them in"
            );
            Library::open(game)?.jobs().to_vec()
        }
        _ => clap::Error::raw(
            clap::error::ErrorKind::MissingRequiredArgument,
            "say where the files go, with --out DIR\n",
        )
        .exit(),
    };
    ensure!(!jobs.is_empty(), "there is no FBX, glTF or OBJ file in {}", inputs[0].display());
    let (mut imported, mut skipped, mut failed) = (0, 0, 0);
    for (job, outcome) in jobs.iter().zip(cook(&jobs, force)) {
        let (file, mesh) = (job.source.path.display().to_string(), job.mesh.display().to_string());
        let (count, line, words) = match &outcome {
            Ok(Cooked { skipped: false, warnings }) => (
                &mut imported,
                Line::Imported { file: file.clone(), mesh: mesh.clone(), warnings },
                format!("{file} -> {mesh}"),
            ),
            Ok(Cooked { skipped: true, warnings }) => (
                &mut skipped,
                Line::Skipped { file: file.clone(), mesh, warnings },
                format!("{file} has not changed"),
            ),
            Err(error) => (
                &mut failed,
                Line::Failed { file: file.clone(), error: error.to_string() },
                format!("{file} failed"),
            ),
        };
        *count += 1;
        output.print(&line, words);
        match &outcome {
            Ok(cooked) => {
                cooked.warnings.iter().for_each(|warning| Output::warn(format_args!("{file}: {warning}")))
            }
            Err(error) => Output::report(&error.clone().into()),
        }
    }
    let words = format!("{imported} imported, {skipped} unchanged, {failed} failed.");
    output.print(&Line::Summary { imported, skipped, failed }, words);
    if failed > 0 {
        bail!("{failed} of {} could not be imported", jobs.len());
    }
    Ok(())
}

/// Cooks with a progress bar, which only a terminal shows.
pub fn cook(jobs: &[Job], force: bool) -> Vec<Result<Cooked, Error>> {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}").expect("the template is sound");
    let bar = ProgressBar::new(jobs.len() as u64).with_style(style);
    bar.tick();
    let outcomes = madang::import::run(jobs, force, |job| {
        bar.set_message(job.source.path.display().to_string());
        bar.inc(1);
    });
    bar.finish_and_clear();
    outcomes
}
