//! Requests for paths: waiting their turn, and being worked on.

use super::Path;
use super::class::Class;
use super::ends::{Ends, Placing};
use super::meter::{Meter, Paused};
use super::search::Search;
use super::smoothing::Smoothing;
use super::terrain::Terrain;
use madang_rules::{Body, Movement, Point};
use std::collections::BTreeMap;
use std::mem::take;

const POINTS_AT_ONCE: usize = 1024;

pub struct Job {
    body: Body,
    from: Point,
    to: Point,
    stage: Stage,
    has_restarted: bool,
    /// In this turn, work for its ticket has been thrown away for a new request.
    was_replaced: bool,
}

enum Stage {
    Wait,
    Place(Placing),
    TryLine(Ends),
    Search(Ends),
    /// Turning the spots of the way out and of the route into points.
    List {
        ends: Ends,
        points: Vec<Point>,
        listed: usize,
    },
    BeginSmoothing {
        points: Vec<Point>,
        reaches: bool,
    },
    Smooth {
        smoothing: Smoothing,
        reaches: bool,
    },
}

impl Job {
    pub fn new(body: Body, from: Point, to: Point) -> Self {
        Self { body, from, to, stage: Stage::Wait, has_restarted: false, was_replaced: false }
    }

    fn has_begun(&self) -> bool {
        !matches!(self.stage, Stage::Wait)
    }

    /// Throws its work away, but only once: or with changes on every tick it would never end. False if it refuses.
    pub fn try_restart(&mut self) -> bool {
        if self.has_begun() && std::mem::replace(&mut self.has_restarted, true) {
            return false;
        }
        self.stage = Stage::Wait;
        true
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
            meter.check()?;
            self.stage = match &mut self.stage {
                Stage::Wait => Stage::Place(Placing::default()),
                Stage::Place(placing) => match placing.resume(terrain, class, body, [from, to], meter)? {
                    Some(ends) => Stage::TryLine(ends),
                    None => return Ok(Path::default()),
                },
                Stage::TryLine(ends) => {
                    if terrain.is_clear(body, from, ends.end, meter) {
                        let points = Vec::from_iter((ends.end != from).then_some(ends.end));
                        return Ok(Path { points, reaches: ends.reaches });
                    }
                    search.begin(ends.start, ends.goal);
                    Stage::Search(take(ends))
                }
                Stage::Search(ends) => {
                    let mut points =
                        Vec::with_capacity(ends.way_back.len() + search.resume(class, meter)?.len() + 2);
                    points.push(from);
                    meter.spend(60);
                    Stage::List { ends: take(ends), points, listed: 0 }
                }
                Stage::List { ends, points, listed } => {
                    let route = search.resume(class, meter)?;
                    let (spots, all) =
                        (ends.way_back.iter().rev().chain(route), ends.way_back.len() + route.len());
                    let mut add = |point| points.extend((points.last() != Some(&point)).then_some(point));
                    let count = (all - *listed).min(POINTS_AT_ONCE);
                    spots.skip(*listed).take(count).for_each(|&spot| add(class.centre(spot)));
                    meter.spend(count);
                    *listed += count;
                    if *listed < all {
                        continue;
                    }
                    add(ends.end);
                    Stage::BeginSmoothing { points: take(points), reaches: ends.reaches }
                }
                Stage::BeginSmoothing { points, reaches } => Stage::Smooth {
                    smoothing: Smoothing::new(terrain, body, take(points), meter),
                    reaches: *reaches,
                },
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
    /// A job that replaces another keeps its turn, or a unit that asks on every tick might never be served. But the
    /// second time that this throws work away it goes to the back, or that unit could hold up all the others.
    pub fn insert(&mut self, ticket: u32, mut job: Job) {
        if let Some((_, old)) = self.turns.get(&ticket).and_then(|turn| self.jobs.get(turn)) {
            if old.has_begun() && old.was_replaced {
                self.remove(ticket);
            } else {
                job.was_replaced = old.has_begun() || old.was_replaced;
            }
        }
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
