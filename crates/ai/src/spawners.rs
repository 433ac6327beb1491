//! Putting waves of units into the world. A spawner costs nothing until one of its units dies or a wave is due, but for
//! an ambush, which looks for players twice a second.

use crate::squads::station;
use madang_nav::path::Planner;
use madang_nav::{Area, Cell, Places};
use madang_rules::*;
use madang_sim::{Stage, World};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Once this many units have been added in a tick, or ambushes have looked, further waves wait for the next.
const UNITS_PER_TICK: usize = 256;
/// How far from the chosen point of its region a wave may be put.
const LEEWAY: Length = Length::metres(8);

#[derive(Debug)]
pub(crate) struct Spawners {
    camps: FxHashMap<u32, Camp>,
    latest: u32,
    /// Each camp that has a wave to come, by when.
    queue: BTreeSet<(Tick, u32)>,
    /// The camp of each unit that is not done for.
    members: FxHashMap<UnitId, u32>,
    /// For spawners that work anywhere.
    places: FxHashMap<Body, Option<Places>>,
    random: fastrand::Rng,
}

/// One copy of a spawner, in one region.
#[derive(Debug)]
struct Camp {
    spawner: SpawnerId,
    area: Option<Area>,
    /// The one that comes next.
    wave: usize,
    round: u32,
    /// How many of its units are not done for.
    members: usize,
    /// All that it has added in this round.
    added: Vec<UnitId>,
    due: Option<Tick>,
}

/// A wave that has just come.
pub(crate) struct Arrival {
    pub spawner: SpawnerId,
    pub units: Vec<(UnitId, Option<BehaviourId>)>,
}

impl Spawners {
    pub fn new(seed: u64) -> Self {
        let (camps, latest, queue, members, places) = Default::default();
        Self { camps, latest, queue, members, places, random: fastrand::Rng::with_seed(seed) }
    }

    pub fn start(&mut self, spawner: SpawnerId, world: &World) {
        let (stage, def) = (world.stage(), &world.stage().rules().spawners[spawner]);
        let Some(first) = def.waves.first() else { return };
        let areas = def.at.map_or(vec![None], |region| stage.areas(region).map(Some).collect());
        let copies =
            areas.into_iter().flat_map(|area| std::iter::repeat_n(area, def.copies.count() as usize));
        for area in copies.take(World::UNITS_MAX.saturating_sub(self.camps.len())) {
            self.latest += 1;
            self.camps.insert(
                self.latest,
                Camp {
                    spawner,
                    area: area.cloned(),
                    wave: 0,
                    round: 0,
                    members: 0,
                    added: Vec::new(),
                    due: None,
                },
            );
            self.schedule(self.latest, world, first.after.0);
        }
    }

    /// Ends a spawner, and removes its units.
    pub fn stop(&mut self, spawner: SpawnerId, world: &mut World) {
        let ended = self.camps.extract_if(|_, camp| camp.spawner == spawner);
        ended.flat_map(|(_, camp)| camp.added).for_each(|id| world.despawn(id));
        self.queue.retain(|(_, camp)| self.camps.contains_key(camp));
        self.members.retain(|_, camp| self.camps.contains_key(camp));
    }

    /// Has the camp's next wave come within `seconds`.
    fn schedule(&mut self, id: u32, world: &World, seconds: Fixed) {
        let due = world.tick() + world.stage().rules().tick_rate.ticks_in(seconds);
        if let Some(camp) = self.camps.get_mut(&id).filter(|camp| camp.due.is_none_or(|old| due < old)) {
            camp.due.replace(due).inspect(|&old| _ = self.queue.remove(&(old, id)));
            self.queue.insert((due, id));
        }
    }

    /// A unit has died for good, or left.
    pub fn lose(&mut self, unit: UnitId, world: &World) -> Option<()> {
        let id = self.members.remove(&unit)?;
        self.camps.get_mut(&id)?.members -= 1;
        self.go_on_if_cleared(id, world, Fixed::ZERO)
    }

    /// Loses the units that are no longer in the world.
    pub fn forget_the_gone(&mut self, world: &World) {
        let gone: Vec<_> = self.members.keys().copied().filter(|&unit| world.unit(unit).is_none()).collect();
        gone.into_iter().for_each(|unit| _ = self.lose(unit, world));
    }

    fn go_on_if_cleared(&mut self, id: u32, world: &World, least: Fixed) -> Option<()> {
        let camp = self.camps.get_mut(&id).filter(|camp| camp.members == 0)?;
        let (def, mut pause) = (&world.stage().rules().spawners[camp.spawner], Fixed::ZERO);
        if camp.wave == def.waves.len() {
            (pause, camp.wave, camp.round) = (def.again?.0, 0, camp.round + 1);
        }
        let after = def.waves[camp.wave].after.0;
        self.schedule(id, world, least.max(pause + after));
        Some(())
    }

    /// Adds the waves that are due.
    pub fn spawn(&mut self, world: &mut World, planner: &mut Planner, players: usize) -> Vec<Arrival> {
        let (mut arrivals, mut added) = (Vec::new(), 0);
        while added < UNITS_PER_TICK
            && self.queue.first().is_some_and(|&(due, _)| due <= world.tick())
            && let Some((_, id)) = self.queue.pop_first()
            && let Some(camp) = self.camps.get_mut(&id)
        {
            let (stage, spawner) = (world.stage().clone(), camp.spawner);
            let def = &stage.rules().spawners[spawner];
            camp.due = None;
            if def.ambush && camp.wave == 0 && !camp.area.as_ref().is_some_and(|area| has_player(world, area))
            {
                self.schedule(id, world, Fixed::ratio(1, 2));
                added += 1;
                continue;
            }
            // What is left of the round before goes, or units that are revived would add up.
            camp.added.extract_if(.., |_| camp.wave == 0).for_each(|unit| world.despawn(unit));
            let mut site =
                Site { world, stage: &stage, planner, places: &mut self.places, random: &mut self.random };
            let units = site.add_wave(camp, def, players);
            (camp.wave, camp.members, added) =
                (camp.wave + 1, camp.members + units.len(), added + units.len() + 1);
            camp.added.extend(units.iter().map(|&(unit, _)| unit));
            self.members.extend(units.iter().map(|&(unit, _)| (unit, id)));
            if let Some(latest) = def.waves.get(camp.wave).and_then(|next| next.at_latest) {
                self.schedule(id, world, latest.0);
            }
            // A wave of no one is over at once, and must not come round on every tick.
            self.go_on_if_cleared(id, world, Fixed::ONE);
            arrivals.push(Arrival { spawner, units });
        }
        arrivals
    }
}

fn has_player(world: &World, area: &Area) -> bool {
    let [min, max] = area.bounds();
    let mut near = world.near(world.stage().clamp(min), min.distance(max));
    near.any(|(_, unit)| unit.is_held() && unit.is_alive() && area.contains(unit.position()))
}

/// The means to find units their places.
struct Site<'a> {
    world: &'a mut World,
    stage: &'a Stage,
    planner: &'a mut Planner,
    places: &'a mut FxHashMap<Body, Option<Places>>,
    random: &'a mut fastrand::Rng,
}

impl Site<'_> {
    fn add_wave(
        &mut self,
        camp: &Camp,
        def: &SpawnerDef,
        players: usize,
    ) -> Vec<(UnitId, Option<BehaviourId>)> {
        let (rules, members) = (self.stage.rules(), &def.waves[camp.wave].units);
        let mut read = |reading| {
            Some(match reading {
                Reading::Local(Local::Index) => Fixed::whole(camp.round.into()),
                Reading::Local(Local::Random) => Fixed::millionths(self.random.i64(0..1_000_000)),
                Reading::Thought(Thought::Notion(Notion::Players)) => Fixed::whole(players as i64),
                Reading::Thought(Thought::Notion(Notion::Clock)) => {
                    rules.tick_rate.seconds(self.world.tick().into())
                }
                _ => Fixed::ZERO,
            })
        };
        let ranks: Vec<&Member> = (members.iter().filter(|member| !member.fill))
            .flat_map(|member| {
                std::iter::repeat_n(
                    member,
                    member.count.evaluate(&mut read).unwrap_or_default().floor() as usize,
                )
            })
            .collect();
        let (mut places, facing) = (Vec::new(), Heading(self.random.u8(..)));
        let largest = ranks
            .iter()
            .map(|member| rules.body(member.unit))
            .max_by_key(|body| (body.movement == Movement::Walk, body.radius));
        if let Some(anchor) = largest.and_then(|body| self.anchor(camp.area.as_ref(), body)) {
            for (rank, &member) in ranks.iter().enumerate() {
                let (body, wanted) =
                    (rules.body(member.unit), anchor + station(&def.squad, (rank, ranks.len()), facing));
                places.push((member, self.beside(anchor, wanted, body, camp.area.as_ref())));
            }
        }
        for (member, area) in members.iter().filter(|member| member.fill).zip(camp.area.iter().cycle()) {
            let [min, max] = area.bounds().map(|corner| Cell::containing(self.stage.clamp(corner)));
            let centres = (min.z..=max.z).flat_map(|z| (min.x..=max.x).map(move |x| Cell { x, z }.centre()));
            places.extend(
                centres
                    .filter(|&centre| area.contains(centre))
                    .take(World::UNITS_MAX)
                    .map(|centre| (member, centre)),
            );
        }
        let add = |(member, at): (&Member, Point)| {
            Some((self.world.spawn_for_spawner(member.unit, at, facing).ok()?, member.role))
        };
        places.into_iter().filter_map(add).collect()
    }

    /// `wanted`, unless that is beyond a wall or far out of the region, and then some other place near `anchor`.
    fn beside(&mut self, anchor: Point, wanted: Point, body: Body, area: Option<&Area>) -> Point {
        let random = &mut *self.random;
        let others = (0..8).map(|_| anchor + Heading(random.u8(..)).step(Length(random.i32(0..LEEWAY.0))));
        let belongs =
            |place: Point| place.distance(anchor) <= LEEWAY || area.is_none_or(|area| area.contains(place));
        let mut places = std::iter::once(wanted).chain(others);
        places.find(|&place| belongs(place) && self.planner.is_clear(body, anchor, place)).unwrap_or(anchor)
    }

    fn anchor(&mut self, area: Option<&Area>, body: Body) -> Option<Point> {
        let (grid, random) = (self.stage.grid(), self.random.u64(..));
        let wanted = match area {
            Some(area) => area.pick(random),
            None => self
                .places
                .entry(body)
                .or_insert_with(|| Places::new(grid, body))
                .as_ref()?
                .pick(grid, random),
        };
        grid.nearest_place(wanted, body, LEEWAY, self.world.doors())
    }
}
