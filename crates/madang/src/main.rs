//! The `madang` command line.

mod bench;
mod check;
mod costs;
mod demo;
mod import;
mod inspect;
mod new;
mod path;
mod posing;
mod samples;
mod schema;
mod server_process;
mod show;
mod test;
mod text;
mod tooltip;
mod view;
mod viewing;
mod workload;

use clap::{Parser, Subcommand};
use madang_server::{Output, ServerCommand};
use std::process::ExitCode;

/// Loading a game and ticking a crowd both make and free many small things.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An engine for online action games with big crowds.
#[derive(Parser)]
#[command(version, after_help = "Example:\n  madang demo")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum Command {
    /// Hosts the built-in game with bots, shows live figures, and sums up.
    #[command(after_help = "Example:\n  madang demo --bots 5000")]
    Demo(demo::Arguments),
    /// Starts a game from a sample.
    #[command(after_help = "Example:\n  madang new my_game --from arena")]
    New(new::Arguments),
    /// Reports every mistake in a game, each with its place and a remedy.
    #[command(after_help = "Example:\n  madang check games/arena")]
    Check(check::Arguments),
    /// Runs a game's own tests, on a real zone and clients with no window.
    #[command(after_help = "Example:\n  madang test games/arena chain_bolt --lag 150 --log")]
    Test(test::Arguments),
    /// Prints skills' tooltips, which are generated from their definitions.
    #[command(after_help = "Example:\n  madang tooltip games/arena fireball --language ko --rank 2")]
    Tooltip(tooltip::Arguments),
    /// Plans a path on a map, or solves and times a Moving AI scenario.
    #[command(
        after_help = "Example:\n  madang path games/arena/maps/arena.tmx --from 12,48 --to 48,48 --shot path.png"
    )]
    Path(path::Arguments),
    /// Cooks FBX, glTF and OBJ files into the engine's own, and skips those that have not changed.
    #[command(after_help = "Example:\n  madang import bought/knights --out cooked")]
    Import(import::Arguments),
    /// Describes a model, as the artist saved it or cooked.
    #[command(
        after_help = "Example:\n  madang inspect games/arena/models/knight.glb --clip attack --time 0.3"
    )]
    Inspect(inspect::Arguments),
    /// Shows a model, in a window or as a picture.
    #[command(
        after_help = "Example:\n  madang view games/arena/models/knight.glb --clip attack --time 0.3 --shot knight.png"
    )]
    View(view::Arguments),
    /// Shows a file's scene and layers, in a window or as a picture.
    #[command(after_help = "Example:\n  madang show games/arena/scenes/muster.toml")]
    Show(show::Arguments),
    /// Writes JSON Schemas into a game, so that editors complete its fields and names.
    #[command(after_help = "Example:\n  madang schema my_game")]
    Schema(schema::Arguments),
    /// Prints every field of a game's files, as Markdown.
    #[command(after_help = "Example:\n  madang reference > reference.md")]
    Reference,
    #[command(flatten)]
    Server(ServerCommand),
    /// Measures the engine, and prints one line of JSON.
    #[command(subcommand, after_help = "Example:\n  madang bench crowd")]
    Bench(bench::Benchmark),
}

fn main() -> ExitCode {
    let Arguments { command, output } = Arguments::parse();
    output.conclude(match command {
        Command::Demo(arguments) => demo::run(arguments, output),
        Command::Check(arguments) => check::run(arguments, output),
        Command::Test(arguments) => test::run(arguments, output),
        Command::New(arguments) => new::run(arguments, output),
        Command::Tooltip(arguments) => tooltip::run(arguments, output),
        Command::Path(arguments) => path::run(arguments, output),
        Command::Import(arguments) => import::run(arguments, output),
        Command::Inspect(arguments) => inspect::run(arguments, output),
        Command::View(arguments) => view::run(arguments, output),
        Command::Show(arguments) => show::run(arguments, output),
        Command::Schema(arguments) => schema::run(arguments, output),
        Command::Reference => schema::print_reference(output),
        Command::Server(command) => command.run(output),
        Command::Bench(benchmark) => benchmark.run(),
    })
}
