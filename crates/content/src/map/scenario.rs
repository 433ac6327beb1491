//! Moving AI `.scen` files: a `version` line, then a query on each line.

use super::moving_ai::{Line, lines};
use crate::source::Source;
use crate::{Diagnostic, Diagnostics};
use madang_nav::{Cell, Grid};
use std::path::Path;

const COLUMNS: &str =
    "give nine columns: bucket, map, width, height, start x, start y, goal x, goal y, length";

/// Two cells of a map, either of which may be a wall, and how far apart they are said to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// Where the path begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The published length of the shortest path, in metres.
    pub length: f64,
}

/// Reads the queries of the Moving AI scenario at `path`, which must be one for `grid`.
pub fn load_scenario(path: &Path, grid: &Grid) -> Result<Vec<Query>, Diagnostics> {
    Ok(parse(&Source::read(path)?, grid)?)
}

fn parse(source: &Source, grid: &Grid) -> Result<Vec<Query>, Diagnostic> {
    let mut lines = lines(&source.text);
    let (span, header) = lines.next().unwrap_or_default();
    match header.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["version", "1" | "1.0"] => lines.map(|line| parse_query(source, grid, line)).collect(),
        _ => Err(source
            .mistake(span, "this is not the header of a scenario")
            .remedy("begin the file with the line `version 1`")),
    }
}

fn parse_query(source: &Source, grid: &Grid, (span, line): Line) -> Result<Query, Diagnostic> {
    let mistake = |message: String| source.mistake(span.clone(), message);
    let columns: Vec<_> = line.split_whitespace().collect();
    // Counted from the end, since a map's name may have spaces in it.
    let [_bucket, _name, .., width, height, start_x, start_z, goal_x, goal_z, length] = columns[..] else {
        return Err(mistake(format!("this row has only {} of its 9 columns", columns.len())).remedy(COLUMNS));
    };
    let whole = |text: &str| {
        text.parse::<i32>().map_err(|_| mistake(format!("`{text}` is not a whole number")).remedy(COLUMNS))
    };
    let (columns, rows) = (grid.width() as i32, grid.height() as i32);
    if (whole(width)?, whole(height)?) != (columns, rows) {
        return Err(mistake(format!(
            "this row is for a map of {width} by {height}, not {columns} by {rows}"
        ))
        .remedy("give the map that the scenario was made for"));
    }
    let cell = |x, z| match (whole(x)?, whole(z)?) {
        (x, z) if (0..columns).contains(&x) && (0..rows).contains(&z) => Ok(Cell { x, z }),
        _ => Err(mistake(format!("the point {x}, {z} is outside the map")).remedy(format!(
            "use 0 to {} for x, and 0 to {} for y",
            columns - 1,
            rows - 1
        ))),
    };
    let metres = length.parse().ok().filter(|metres: &f64| metres.is_finite());
    Ok(Query {
        start: cell(start_x, start_z)?,
        goal: cell(goal_x, goal_z)?,
        length: metres.ok_or_else(|| mistake(format!("`{length}` is not a length")).remedy(COLUMNS))?,
    })
}
