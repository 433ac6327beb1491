//! Solves a Moving AI scenario with the `pathfinding` crate's A*, and prints one line of JSON.
//!
//! The crate gets every help that needs no other algorithm: a node is one integer, a cell's legal steps come from
//! a table, and costs are integers. Only the searches are timed, in CPU time, with the paths that they return.

use cpu_time::ThreadTime;
use std::error::Error;

/// Costs of a straight and a diagonal step. With these, a path of 300 km fits in 32 bits.
const COSTS: [u32; 2] = [13_860, 19_601];
/// A node is its row, shifted by this, and its column.
const ROW_SHIFT: u32 = 12;
const OFFSETS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

type Node = u32;

struct Map {
    width: usize,
    open: Vec<bool>,
    /// For each cell, a bit for each of [`OFFSETS`] that can be taken from it.
    steps: Vec<u8>,
}

impl Map {
    fn parse(text: &str) -> Self {
        let rows: Vec<_> = text.split_whitespace().skip_while(|&word| word != "map").skip(1).collect();
        let is_open = |x: i32, y: i32| {
            let letter = rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize));
            letter.is_some_and(|letter| b".GS".contains(letter))
        };
        let steps_from = |(x, y)| {
            let is_legal =
                |&[dx, dy]: &[i32; 2]| is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy);
            OFFSETS.iter().rev().fold(0, |steps, offset| steps << 1 | u8::from(is_legal(offset)))
        };
        let width = rows.first().map_or(0, |row| row.len());
        let cells = || (0..rows.len() as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y)));
        Self {
            width,
            open: cells().map(|(x, y)| is_open(x, y)).collect(),
            steps: cells().map(steps_from).collect(),
        }
    }

    fn index(&self, node: Node) -> usize {
        let [x, y] = place(node);
        y as usize * self.width + x as usize
    }

    fn search(&self, start: Node, goal: Node) -> Option<(Vec<Node>, u32)> {
        let neighbours = |&node: &Node| {
            let mut steps = self.steps[self.index(node)];
            std::iter::from_fn(move || {
                let step = steps.trailing_zeros() as usize;
                let [dx, dy] = OFFSETS.get(step)?;
                steps &= steps - 1;
                Some((node.wrapping_add_signed((dy << ROW_SHIFT) + dx), COSTS[step / 4]))
            })
        };
        let [goal_x, goal_y] = place(goal);
        let over_open_ground = |&node: &Node| {
            let [x, y] = place(node);
            let (across, down) = (x.abs_diff(goal_x), y.abs_diff(goal_y));
            across.max(down) * COSTS[0] + across.min(down) * (COSTS[1] - COSTS[0])
        };
        pathfinding::directed::astar::astar(&start, neighbours, over_open_ground, |&node| node == goal)
    }
}

fn place(node: Node) -> [u32; 2] {
    [node % (1 << ROW_SHIFT), node >> ROW_SHIFT]
}

/// Start, goal and published length.
fn parse_query(line: &str) -> Option<(Node, Node, f64)> {
    let columns: Vec<_> = line.split_whitespace().collect();
    let [start_x, start_y, goal_x, goal_y, length] = columns.last_chunk()?;
    let node = |x: &str, y: &str| Some(y.parse::<u32>().ok()? << ROW_SHIFT | x.parse::<u32>().ok()?);
    Some((node(start_x, start_y)?, node(goal_x, goal_y)?, length.parse().ok()?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [map, scenario, rest @ ..] = &arguments[..] else { return Err("usage: run MAP SCEN [EVERY]".into()) };
    let every = rest.first().map_or(Ok(std::num::NonZeroUsize::MIN), |every| every.parse())?;
    let (map, scenario) = (Map::parse(&std::fs::read_to_string(map)?), std::fs::read_to_string(scenario)?);
    let rows = scenario.lines().filter(|line| !line.trim().is_empty()).skip(1).step_by(every.get());
    let mut queries: Vec<_> = rows.map(parse_query).collect::<Option<_>>().ok_or("a row is not a query")?;
    let count = queries.len();
    queries.retain(|&(start, goal, _)| map.open[map.index(start)] && map.open[map.index(goal)]);

    let began = ThreadTime::now();
    let disagrees = |&&(start, goal, published): &&(Node, Node, f64)| {
        let cost = std::hint::black_box(map.search(start, goal)).map_or(0, |(_, cost)| cost);
        (f64::from(cost) / f64::from(COSTS[0]) - published).abs() > (published * 6e-6).max(0.006)
    };
    let disagreeing = queries.iter().filter(disagrees).count();
    let us = began.elapsed().as_secs_f64() * 1e6 / queries.len().max(1) as f64;
    let blocked = count - queries.len();
    println!(
        r#"{{"queries":{count},"blocked":{blocked},"disagreeing":{disagreeing},"us_per_query":{us:.3}}}"#
    );
    Ok(())
}
