//! All the units of a world that act by themselves, and the order of their tick.

mod changes;
mod errands;
mod news;
mod roster;

use crate::commons::Call;
use crate::mind::Shock;
use crate::spawners::Spawners;
use crate::squads::SquadId;
use crate::watch::Watch;
use crate::{Commons, Mind, Musing};
use madang_nav::path::Planner;
use madang_rules::{BehaviourId, Fixed, Point, SpawnerId, Tick, UnitId};
use madang_sim::{Intent, Order, Stage, Way, World};
use roster::{Roster, Seat};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Gives orders to each unit that has a behaviour and no player, and runs the spawners.
#[derive(Debug)]
pub struct Minds {
    stage: Arc<Stage>,
    roster: Roster,
    commons: Commons,
    watch: Watch,
    spawners: Spawners,
    /// The spawners that work, unless all do.
    only: Option<Vec<SpawnerId>>,
    has_started: bool,
    held_back: Tick,
    random: fastrand::Rng,
    census: Census,
    /// The squads whose members have died, come back or left on this tick.
    shaken: BTreeSet<SquadId>,
}

/// How much there is to think about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Units that act by themselves, live, and are not asleep.
    pub awake: usize,
    /// Those of them that have a target.
    pub fighting: usize,
    /// How many paths have been found so far.
    pub searches: u64,
    /// The most work that paths have taken in one tick, in the units of [`Minds::path_budget`].
    pub path_work_max: u32,
}

impl Minds {
    /// For the units that `world` has. Later ones are found as they come. Spawners start afresh, so in a world that was
    /// restored, the first tick removes the units that they had added.
    pub fn new(world: &World) -> Self {
        let (stage, mut random) = (world.stage().clone(), fastrand::Rng::with_seed(world.chance()));
        let mut minds = Self {
            roster: Roster::new(Mind::period(stage.rules())),
            commons: Commons::new(&stage),
            watch: Watch::new(stage.grid()),
            spawners: Spawners::new(random.u64(..)),
            only: None,
            has_started: false,
            held_back: Tick(0),
            census: Census::default(),
            shaken: BTreeSet::new(),
            random,
            stage,
        };
        minds.prepare_paths();
        world.units().for_each(|(id, _)| minds.notice(world, id));
        minds
    }

    /// Adds the waves that are due to `world`, and orders for the coming tick to `orders`. Call it once before each step.
    pub fn think(&mut self, world: &mut World, orders: &mut Vec<Order>) {
        self.take_news(world);
        if world.tick() < self.held_back {
            return;
        }
        if !std::mem::replace(&mut self.has_started, true) {
            self.start_spawners(world);
        }
        self.commons.set_doors(world.doors());
        self.commons.players = self.watch.players.len();
        for arrival in self.spawners.spawn(world, &mut self.commons.planner, self.commons.players) {
            self.enlist(world, arrival.spawner, &arrival.units);
        }
        if !self.roster.is_empty() && self.watch.is_older_than(Mind::period(self.stage.rules()), world.tick())
        {
            self.watch.look(world, |id| self.roster.get_up(id));
        }
        let standing = self.think_in_turn(world, orders);
        self.deliver_calls(world);
        self.find_paths(world, orders);
        // One whose search has to wait sets off as the crow flies, which is usually about right.
        let waiting = standing.into_iter().filter(|&(id, _)| self.mind(id).is_some_and(Mind::awaits_path));
        orders.extend(waiting.map(|(id, goal)| Order::new(id, Intent::Go(Way::new([goal])))));
        self.commons.tidy(world.tick(), self.stage.rules());
    }

    /// Returns the units that stand and have asked for a path, with their goals.
    fn think_in_turn(&mut self, world: &World, orders: &mut Vec<Order>) -> Vec<(UnitId, Point)> {
        let mut standing = Vec::new();
        let (rules, commons, watch) = (self.stage.rules(), &mut self.commons, &mut self.watch);
        let warm = |seat: &Seat| world.unit(seat.id).into_iter().for_each(|unit| seat.mind.warm(world, unit));
        self.roster.take_turns(world.tick(), warm, |id, seat| {
            let Some(unit) = world.unit(id) else { return false };
            let (mut intend, sector) =
                (|intent| orders.push(Order::new(id, intent)), watch.sector(unit.position()));
            let (sleeps, awaited) =
                (!watch.is_watched(sector) && seat.mind.may_sleep(rules, unit), seat.mind.awaits_path());
            let search = if sleeps { None } else { seat.mind.think(world, (id, unit), commons, &mut intend) };
            if sleeps {
                seat.mind.doze(unit, intend);
                (seat.bed.replace(sector) != Some(sector)).then(|| watch.put_to_bed(world, id, sector));
            }
            if awaited && (search.is_some() || !seat.mind.awaits_path()) {
                commons.cancel(id);
            }
            if let Some(search) = search {
                commons.planner_for(search).request(
                    id.index.into(),
                    rules.body(unit.view.kind),
                    unit.position(),
                    search.goal,
                );
                standing.extend((!unit.view.motion.walking).then_some((id, search.goal)));
            }
            !sleeps && unit.is_alive() && !seat.mind.is_blank()
        });
        standing
    }

    fn deliver_calls(&mut self, world: &World) {
        // Of those who call out the same from within a metre or two, one is heard for all.
        let mut heard = FxHashSet::default();
        for &Call { caller, from, radius, sighting } in &self.commons.calls {
            let square = [from.x, from.z].map(|along| along.floor_metres() / 2);
            let Some(own) = world
                .unit(caller)
                .filter(|own| heard.insert((own.view.side, square, radius, sighting.enemy)))
            else {
                continue;
            };
            for (id, unit) in world.near(from, radius) {
                if id != caller && unit.view.side.is_with(own.view.side, self.stage.rules()) {
                    self.roster.shock(id, sighting.enemy, Shock::Told(sighting.at, sighting.when));
                }
            }
        }
    }

    fn find_paths(&mut self, world: &World, orders: &mut Vec<Order>) {
        let (budget, mut spent) = (self.path_budget(), 0);
        for planner in self.commons.planners() {
            spent += planner.work(budget.saturating_sub(spent), |ticket, path| {
                self.census.searches += 1;
                if let Some(seat) = self.roster.at_mut(ticket as u16)
                    && let Some(unit) = world.unit(seat.id)
                {
                    orders.extend(seat.mind.take_path(path, unit).map(|intent| Order::new(seat.id, intent)));
                }
            });
        }
        self.census.path_work_max = self.census.path_work_max.max(spent);
    }

    /// The most work that paths take in one tick.
    pub fn path_budget(&self) -> u32 {
        let budget = self.stage.rules().game.path_budget.0 * Fixed::whole(Planner::BUDGET.into());
        budget.floor().clamp((Planner::BUDGET / 100).into(), u32::MAX.into()) as u32
    }

    /// Makes one squad of `units`, as `spawner` has it. Each may have a behaviour in place of its own.
    pub fn enlist(&mut self, world: &World, spawner: SpawnerId, units: &[(UnitId, Option<BehaviourId>)]) {
        let mut members = Vec::new();
        for &(id, role) in units {
            self.seat(world, id, role);
            members.extend(self.roster.get(id).map(|_| id));
        }
        if !members.is_empty() {
            let squad = self.commons.squads.form(spawner, members);
            self.muster(world, squad);
            units.iter().for_each(|&(id, _)| self.assign_route(world, id));
        }
    }

    /// The mind of a unit that has one.
    pub fn mind(&self, id: UnitId) -> Option<&Mind> {
        self.roster.get(id).map(|seat| &seat.mind)
    }

    /// Counts the minds. It looks at each that is awake.
    pub fn census(&self) -> Census {
        let fighting = self.roster.awake().filter(|seat| seat.mind.target().is_some()).count();
        Census { awake: self.roster.awake().count(), fighting, ..self.census }
    }
}

/// For tests and tools.
impl Minds {
    /// Nothing acts or spawns until after `tick`, and then only the `spawners` work.
    pub fn hold_back(&mut self, tick: Tick, spawners: Vec<SpawnerId>) {
        (self.held_back, self.only) = (tick, Some(spawners));
    }

    /// Keeps all awake around a unit, as around a player's.
    pub fn watch_from(&mut self, id: UnitId) {
        self.watch.others.push(id);
    }

    /// Has minds say why they change, from now on. It is slow, and changes nothing in play.
    pub fn explain(&mut self) {
        self.commons.musings.get_or_insert_default();
    }

    /// What they have said since this was last called.
    pub fn take_musings(&mut self) -> Vec<Musing> {
        self.commons.musings.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
