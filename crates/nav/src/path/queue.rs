//! Requests for paths: waiting their turn, and being worked on.

use super::Path;
use super::class::Class;
use super::ends::Ends;
use super::meter::{Meter, Paused};
use super::search::Search;
use super::smoothing::Smoothing;
use super::terrain::Terrain;
use madang_rules::{Body, Movement, Point};
use std::collections::BTreeMap;

pub struct Job {
    body: Body,
    from: Point,
    to: Point,
    stage: Stage,
}

enum Stage {
    Place,
    Search(Ends),
    Smooth { smoothing: Smoothing, reaches: bool },
}

impl Job {
    pub fn new(body: Body, from: Point, to: Point) -> Self {
        Self { body, from, to, stage: Stage::Place }
    }

    pub fn restart(&mut self) {
        self.stage = Stage::Place;
    }

    /// `classes` must have that of the body, if it walks, and `search` must serve no other job meanwhile.
    pub fn resume(
        &mut self,
        terrain: &Terrain,
        classes: &BTreeMap<i16, Class>,
        search: &mut Search,
        meter: &mut Meter,
    ) -> Result<Path, Paused> {
        let Self { body, from, to, .. } = *self;
        meter.check()?;
        if body.movement == Movement::Fly {
            meter.spend(40);
            let end = terrain.keep_on_map(body, to);
            return Ok(Path { points: Vec::from_iter((end != from).then_some(end)), reaches: end == to });
        }
        let class = &classes[&Class::side_for(body)];
        loop {
            self.stage = match &mut self.stage {
                Stage::Place => {
                    let Some(ends) = Ends::new(terrain, class, body, [from, to], meter) else {
                        return Ok(Path::default());
                    };
                    if terrain.is_clear(body, from, ends.end, meter) {
                        let points = Vec::from_iter((ends.end != from).then_some(ends.end));
                        return Ok(Path { points, reaches: ends.reaches });
                    }
                    search.begin(ends.start, ends.goal);
                    Stage::Search(ends)
                }
                Stage::Search(ends) => {
                    let route = search.resume(class, meter)?;
                    meter.spend(60 + route.len());
                    let centres = ends.way_out.iter().chain(route).map(|&spot| class.centre(spot));
                    let points = [from].into_iter().chain(centres).chain([ends.end]).collect();
                    Stage::Smooth {
                        smoothing: Smoothing::new(terrain, body, points, meter),
                        reaches: ends.reaches,
                    }
                }
                Stage::Smooth { smoothing, reaches } => {
                    return Ok(Path { points: smoothing.resume(terrain, body, meter)?, reaches: *reaches });
                }
            }
        }
    }
}

/// At most one job for each ticket, oldest first.
#[derive(Default)]
pub struct Queue {
    /// By turn.
    jobs: BTreeMap<u64, (u32, Job)>,
    /// By ticket.
    turns: BTreeMap<u32, u64>,
    last_turn: u64,
}

impl Queue {
    /// A job that replaces another keeps its turn, or a unit that asks on every tick might never be served.
    pub fn insert(&mut self, ticket: u32, job: Job) {
        self.last_turn += 1;
        self.jobs.insert(*self.turns.entry(ticket).or_insert(self.last_turn), (ticket, job));
    }

    pub fn remove(&mut self, ticket: u32) {
        if let Some(turn) = self.turns.remove(&ticket) {
            self.jobs.remove(&turn);
        }
    }

    pub fn oldest(&mut self) -> Option<&mut (u32, Job)> {
        self.jobs.values_mut().next()
    }

    pub fn len(&self) -> usize {
        self.jobs.len()
    }
}
