//! Solving the queries of a scenario, and timing them.

use super::Arguments;
use super::picture::Picture;
use super::trials::{self, Crowd, timed};
use anyhow::{Context, Result};
use madang::bots::rounded;
use madang::content::{Query, load_scenario};
use madang::nav::path::Planner;
use madang::nav::{Cell, Doors, Grid};
use madang::rules::{Body, Length, Point};
use madang_server::Output;
use serde::Serialize;
use std::fmt;
use std::hint::black_box;
use std::path::Path;

/// Scenarios round their lengths to two decimals or to six digits.
fn agrees(length: f64, published: f64) -> bool {
    (length - published).abs() <= (published * 6e-6).max(0.006)
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "query")]
struct QueryLine {
    query: usize,
    length: Option<f64>,
    published: f64,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "summary")]
struct Summary {
    queries: usize,
    /// Queries with an end where the body cannot stand. They are not timed, and do not disagree.
    blocked: usize,
    disagreeing: usize,
    us_per_query: f64,
    us_per_smoothed_query: f64,
    prepare_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    door_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    crowd: Option<Crowd>,
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { queries, blocked, disagreeing, us_per_query, us_per_smoothed_query, prepare_ms, .. } =
            self;
        writeln!(out, "Queries: {queries}. With a blocked end: {blocked}. Not as published: {disagreeing}.")?;
        write!(out, "A query took {us_per_query:.1} µs, or {us_per_smoothed_query:.1} µs smoothed. ")?;
        write!(out, "Preparing took {prepare_ms:.1} ms.")?;
        self.door_ms.iter().try_for_each(|ms| write!(out, "\nThe slowest door took {ms} ms."))?;
        self.crowd.iter().try_for_each(|crowd| write!(out, "\n{crowd}"))
    }
}

/// A body's size class lies on whole cells, with the query's cell at its top left.
fn ends(query: &Query, body: Body) -> [Point; 2] {
    let half_side = Length((body.radius.0 as u32).next_multiple_of(Length::METRE.0 as u32 / 2) as i32);
    let centre = |Cell { x, z }| Point { x: Length::metres(x) + half_side, z: Length::metres(z) + half_side };
    [query.start, query.goal].map(centre)
}

pub fn run(arguments: &Arguments, file: &Path, mut grid: Grid, doors: &Doors, output: Output) -> Result<()> {
    let (all, body) = (load_scenario(file, &grid)?, Body::walking(arguments.radius));
    let drawn = arguments
        .query
        .map(|index| {
            all.get(index)
                .context(format!("there is no query {index}: the scenario has {}, counted from 0", all.len()))
        })
        .transpose()?;
    let queries: Vec<_> = all.iter().enumerate().step_by(arguments.every.get()).collect();
    let is_open = |query: &Query| {
        ends(query, body).iter().all(|&end| grid.nearest_place(end, body, Length(0), doors) == Some(end))
    };
    let open: Vec<_> = queries.iter().map(|&(_, query)| is_open(query).then(|| ends(query, body))).collect();
    let trips: Vec<_> = open.iter().flatten().copied().collect();
    if let Some(count) = arguments.doors {
        trials::add_doors(&mut grid, body, &trips, count.get());
    }

    let (mut planner, prepare_ms) = timed(|| {
        let mut planner = Planner::new(&grid);
        planner.set_doors(doors);
        planner.prepare(body);
        planner
    });
    let mut solve =
        |[from, to]: [Point; 2]| black_box(planner.find_exact(body, from, to)).map(|path| path.metres());
    let (lengths, exact_ms) = timed(|| open.iter().map(|&trip| solve(trip?)).collect::<Vec<_>>());
    let ((), smoothed_ms) =
        timed(|| trips.iter().for_each(|&[from, to]| _ = black_box(planner.find(body, from, to))));

    let mut disagreeing = 0;
    for ((&(query, &Query { length: published, .. }), &length), trip) in
        queries.iter().zip(&lengths).zip(&open)
    {
        // A scenario gives 0 where there is no path.
        let disagrees = trip.is_some() && !agrees(length.unwrap_or(0.0), published);
        disagreeing += usize::from(disagrees);
        let absent = if trip.is_some() { "no path" } else { "an end is blocked" };
        let found = length.map_or(absent.to_owned(), |length| format!("{length:.3} m"));
        let note = if disagrees { format!(", but {published} is published") } else { String::new() };
        output.print(&QueryLine { query, length, published }, format_args!("{query}: {found}{note}"));
    }

    let mut longest: Vec<_> =
        lengths.iter().zip(&open).filter_map(|(length, trip)| length.zip(*trip)).collect();
    longest.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    let longest: Vec<_> = longest.into_iter().map(|(_, trip)| trip).collect();
    let us_each = |ms: f64| rounded(ms * 1000.0 / trips.len().max(1) as f64);
    let summary = Summary {
        queries: queries.len(),
        blocked: queries.len() - trips.len(),
        disagreeing,
        us_per_query: us_each(exact_ms),
        us_per_smoothed_query: us_each(smoothed_ms),
        prepare_ms: rounded(prepare_ms),
        door_ms: arguments.doors.map(|_| trials::slowest_door_ms(&mut planner, &grid, doors)),
        crowd: arguments.crowd.map(|units| Crowd::order(&mut planner, body, &longest, units.into())),
    };
    output.print(&summary, &summary);

    let Some(shot) = &arguments.shot else { return Ok(()) };
    let trip = drawn.map(|query| ends(query, body)).or(longest.first().copied());
    Picture::of_path(&grid, doors, &mut planner, body, trip.context("the scenario has no path to draw")?)
        .save(shot)
}
