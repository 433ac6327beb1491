//! `path`: planning one path on a map, or all those of a Moving AI scenario.

mod picture;
mod scenario;
mod trials;

use anyhow::{Context, Result, bail};
use clap::ArgGroup;
use madang::content::{Map, load_map};
use madang::nav::path::Planner;
use madang::nav::{DoorId, Doors};
use madang::rules::{Body, Length, Point};
use madang_server::Output;
use picture::Picture;
use serde::Serialize;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("work").required(true).args(["scen", "from"]))]
pub struct Arguments {
    /// A map from Tiled (.tmx, .tmj) or Moving AI (.map).
    map: PathBuf,
    /// Solve the queries of this Moving AI scenario.
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// Plan one path from here, in metres from the map's top left corner.
    #[arg(long, value_name = "X,Z", value_parser = point, allow_hyphen_values = true, requires = "to")]
    from: Option<Point>,
    /// Where that path is to end.
    #[arg(long, value_name = "X,Z", value_parser = point, allow_hyphen_values = true, conflicts_with = "scen")]
    to: Option<Point>,
    /// Half the side of the square body, in metres.
    #[arg(long, value_name = "M", value_parser = radius, default_value = "0.4")]
    radius: Length,
    /// Open the door of this name. It may be given more than once.
    #[arg(long, value_name = "DOOR")]
    open: Vec<String>,
    /// Close the door of this name. It may be given more than once.
    #[arg(long, value_name = "DOOR")]
    close: Vec<String>,
    /// Draw the map with the exact path in blue and the smoothed one in orange.
    #[arg(long, value_name = "PNG")]
    shot: Option<PathBuf>,
    /// Draw this query of the scenario, counted from 0, and not the longest.
    #[arg(long, value_name = "N", requires = "shot", conflicts_with = "from")]
    query: Option<usize>,
    /// Take only every Nth query.
    #[arg(long, value_name = "N", default_value = "1", conflicts_with = "from")]
    every: NonZeroUsize,
    /// Add up to N open doors along the queries' paths, and time closing and opening each.
    #[arg(long, value_name = "N", conflicts_with = "from")]
    doors: Option<NonZeroUsize>,
    /// Order N units along the longest queries at once, and count the ticks until all have a path.
    #[arg(long, value_name = "N", conflicts_with = "from", value_parser = clap::value_parser!(u16).range(1..))]
    crowd: Option<u16>,
}

fn point(text: &str) -> Result<Point, &'static str> {
    let metres = |text: &str| text.trim().parse().ok().filter(|metres: &f64| metres.abs() <= 100_000.0);
    let point = text.split_once(',').and_then(|(x, z)| Some(Point::from_metres(metres(x)?, metres(z)?)));
    point.ok_or("give two numbers of metres, up to 100000, such as 12.5,40")
}

fn radius(text: &str) -> Result<Length, &'static str> {
    let metres = text.parse().ok().filter(|metres| (0.05..=8.0).contains(metres));
    metres.map(Length::from_metres).ok_or("give 0.05 to 8 metres")
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "path")]
struct PathLine {
    reaches: bool,
    /// In eight directions, between the lattice's nearest spots to the ends. Null if the start is blocked.
    length: Option<f64>,
    smoothed_length: f64,
    points: Vec<[f32; 2]>,
}

pub fn run(arguments: Arguments, output: Output) -> Result<()> {
    let map = load_map(&arguments.map)?;
    let (doors, body) = (doors(&map, &arguments)?, Body::walking(arguments.radius));
    if let Some(file) = &arguments.scen {
        return scenario::run(&arguments, file, map.grid, &doors, output);
    }
    let (from, to) = arguments.from.zip(arguments.to).expect("clap requires them without a scenario");
    let mut planner = Planner::new(&map.grid);
    planner.set_doors(&doors);
    let (path, end) = (planner.find(body, from, to), planner.nearest_reachable(body, from, to));
    let points: Vec<_> = path.points.iter().map(|point| point.as_metres()).collect();
    let legs = [from.as_metres()].into_iter().chain(points.iter().copied()).zip(&points);
    let smoothed_length =
        legs.fold(0.0, |sum, ([x, z], to)| sum + f64::from(to[0] - x).hypot(f64::from(to[1] - z)));

    let corners: String = points.iter().map(|[x, z]| format!("{x:.2},{z:.2}\n")).collect();
    let verdict =
        if path.reaches { "It reaches the goal" } else { "The goal is out of reach. It gets nearest" };
    let words = format!("{corners}{verdict} in {smoothed_length:.2} m.");
    let length = planner.find_exact(body, from, end).map(|exact| exact.metres());
    output.print(&PathLine { reaches: path.reaches, length, smoothed_length, points }, words);
    let Some(shot) = &arguments.shot else { return Ok(()) };
    Picture::of_path(&map.grid, &doors, &mut planner, body, [from, to]).save(shot)
}

fn doors(map: &Map, arguments: &Arguments) -> Result<Doors> {
    let (mut doors, names) = (map.grid.doors_at_start().clone(), &map.landmarks.door_names);
    for (wanted, closed) in [(&arguments.open, false), (&arguments.close, true)] {
        for name in wanted {
            if names.is_empty() {
                bail!("the map has no doors, so none called `{name}`");
            }
            let door = names.iter().position(|known| known == name);
            let door = door
                .with_context(|| format!("no door is called `{name}`; the map has {}", names.join(", ")))?;
            doors.set_closed(DoorId(door as u16), closed);
        }
    }
    Ok(doors)
}
