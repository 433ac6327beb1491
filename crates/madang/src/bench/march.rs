//! `bench march`: units that are all ordered across a map in one tick.

use crate::samples;
use anyhow::{Context, Result, ensure};
use madang::ai::Minds;
use madang::bots::rounded;
use madang::content::{Game, load_map};
use madang::nav::Places;
use madang::nav::path::Planner;
use madang::rules::{Heading, Length, Point, UnitId};
use madang::sim::{Stage, World};
use madang_server::Output;
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

/// Of this many places, a unit is sent to the furthest that it can reach.
const CANDIDATES: usize = 8;
/// The march is given up after this many ticks for each cell along the map's sides.
const TICKS_PER_CELL: u64 = 100;

#[derive(clap::Args)]
pub struct March {
    /// The map.
    #[arg(long, value_name = "FILE")]
    map: PathBuf,
    /// How many units, each at a random place.
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..))]
    units: u16,
    /// Send each to a far place of its own, and not all to one.
    #[arg(long)]
    apart: bool,
    /// For the places.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Serialize)]
struct MarchLine {
    units: u16,
    apart: bool,
    /// By which tick after the order the last had set off.
    started_by_tick: u64,
    /// By which the last had its path.
    paths_by_tick: u64,
    arrived: usize,
    ticks: u64,
    searches: u64,
    path_budget: u32,
    path_work_max: u32,
    think_max_ms: f64,
}

impl March {
    pub fn run(self) -> Result<()> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        samples::CROWD.extract(folder.path())?;
        let (rules, grid) = (Game::load(folder.path())?.rules().clone(), load_map(&self.map)?.grid);
        let (kind, limit) = (rules.game.player[0], u64::from(grid.width() + grid.height()) * TICKS_PER_CELL);
        let stage = Arc::new(Stage::new(rules, grid, Default::default())?);
        let mut world = World::new(stage.clone(), self.seed);
        let trips = self.trips(&stage)?;
        let units: Vec<UnitId> = trips
            .iter()
            .map(|&(from, _)| world.spawn(kind, from, Heading::SOUTH))
            .collect::<Result<_, _>>()?;
        let mut minds = Minds::new(&world);
        minds.prepare(stage.rules().body(kind));

        let (mut began, mut think_max, mut orders) = (Instant::now(), 0.0f64, Vec::new());
        match self.apart {
            true => units.iter().zip(&trips).for_each(|(&id, &(_, to))| minds.send(&world, &[id], to)),
            false => minds.send(&world, &units, trips[0].1),
        }
        let is_marching = |minds: &Minds, id| minds.mind(id).is_some_and(|mind| mind.is_on_errand());
        let (mut waiting, mut searching, mut started_by_tick, mut paths_by_tick) =
            (units.clone(), units.clone(), 0, 0);
        while world.tick().0 < limit && units.iter().any(|&id| is_marching(&minds, id)) {
            minds.think(&mut world, &mut orders);
            think_max = think_max.max(began.elapsed().as_secs_f64() * 1000.0);
            world.step(&std::mem::take(&mut orders));
            started_by_tick += u64::from(!waiting.is_empty());
            waiting.retain(|&id| {
                is_marching(&minds, id) && world.unit(id).is_some_and(|unit| !unit.view.motion.walking)
            });
            paths_by_tick += u64::from(!searching.is_empty());
            searching.retain(|&id| minds.mind(id).is_some_and(|mind| mind.awaits_path()));
            began = Instant::now();
        }

        // A group stands around its goal.
        let room = Length::metres(1 + if self.apart { 0 } else { i32::from(self.units).isqrt() });
        let is_there = |&(&id, &(_, to)): &(&UnitId, &(Point, Point))| {
            !is_marching(&minds, id)
                && world.unit(id).is_some_and(|unit| unit.position().distance(to) <= room)
        };
        let (arrived, census) = (units.iter().zip(&trips).filter(is_there).count(), minds.census());
        Output::print_json(&MarchLine {
            units: self.units,
            apart: self.apart,
            started_by_tick,
            paths_by_tick,
            arrived,
            ticks: world.tick().0,
            searches: census.searches,
            path_budget: minds.path_budget(),
            path_work_max: census.path_work_max,
            think_max_ms: rounded(think_max),
        });
        ensure!(arrived == units.len(), "{} units did not arrive", units.len() - arrived);
        Ok(())
    }

    /// Where each starts and ends, all in the part of the map that most of its ground belongs to.
    fn trips(&self, stage: &Stage) -> Result<Vec<(Point, Point)>> {
        let (grid, body) = (stage.grid(), stage.rules().body(stage.rules().game.player[0]));
        let places = Places::new(grid, body).context("the map has no open ground")?;
        let (mut random, mut planner) = (fastrand::Rng::with_seed(self.seed), Planner::new(grid));
        let pool: Vec<Point> =
            (0..CANDIDATES * usize::from(self.units)).map(|_| places.pick(grid, random.u64(..))).collect();
        let mut joined = |hub: Point| {
            pool.iter()
                .copied()
                .filter(|&to| planner.nearest_reachable(body, hub, to) == to)
                .collect::<Vec<_>>()
        };
        let mainland =
            pool[..CANDIDATES].iter().map(|&hub| joined(hub)).max_by_key(Vec::len).unwrap_or_default();
        let mut pick = || mainland[random.usize(..mainland.len())];
        let mut far_from = |place: Option<Point>| {
            let place = place.unwrap_or_else(&mut pick);
            (
                (0..CANDIDATES)
                    .map(|_| pick())
                    .max_by_key(|other| other.distance_squared(place))
                    .unwrap_or(place),
                place,
            )
        };
        let common = (!self.apart).then(|| far_from(None).0);
        Ok((0..self.units).map(|_| far_from(common)).collect())
    }
}
