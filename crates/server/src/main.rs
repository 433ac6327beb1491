//! `madang-server`: the commands that a machine without a screen needs.

use clap::Parser;
use madang_server::{Output, ServerCommand};
use std::process::ExitCode;

/// The same as the `madang` program has, which the benchmarks measure.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Hosts and load-tests Madang games.
#[derive(Parser)]
#[command(name = "madang-server", version, after_help = "Example:\n  madang-server serve games/crowd")]
struct Arguments {
    #[command(subcommand)]
    command: ServerCommand,
    #[command(flatten)]
    output: Output,
}

fn main() -> ExitCode {
    let Arguments { command, output } = Arguments::parse();
    output.conclude(command.run(output))
}
