//! Running one of a game's own tests, on a real zone with real clients.

use crate::timeline::{Cue, actor, cues};
use crate::{Latency, Rig, Seat, log};
use madang_client::Event;
use madang_content::scenario::{Counted, OPEN_GROUND, Pointer, Position, Tally, TestStep, Thinks, heading};
use madang_content::{Diagnostic, Game, Suite, Test};
use madang_nav::{DoorId, Grid};
use madang_protocol::KnownStage;
use madang_rules::{Action, Length, Moment, Tick, UnitId, Variable};
use madang_sim::{Aim, Happening, Intent, Stage, World};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

/// The clients join in this time, at any usual lag. It is fixed so that the world is the same at the first step.
const SETTLING: Duration = Duration::from_secs(2);

/// What came of a test.
#[derive(Debug)]
pub struct Verdict {
    /// One for each check that failed.
    pub failures: Vec<Diagnostic>,
    /// The combat log, from the first step on.
    pub log: Vec<String>,
}

/// Runs `test`, at its own lag unless `lag` gives another.
pub fn run_test(game: &Game, suite: &Suite, test: &Test, lag: Option<Duration>) -> Verdict {
    let lag = lag.unwrap_or(Duration::from_secs_f64(test.def.lag.0.as_f64()));
    match Trial::set_up(game, suite, test, lag) {
        Ok(trial) => trial.run(),
        Err(message) => Verdict { failures: vec![test.diagnostic(0, message)], log: Vec::new() },
    }
}

struct Trial<'a> {
    test: &'a Test,
    rig: Rig,
    stage: Arc<Stage>,
    /// The tick before the first step's.
    start: Tick,
    units: BTreeMap<Variable, UnitId>,
    seats: BTreeMap<Variable, Seat>,
    names: BTreeMap<UnitId, String>,
    happenings: Vec<(Tick, Happening)>,
    /// The tick on which each client was corrected.
    corrections: Vec<(Tick, UnitId)>,
    verdict: Verdict,
}

impl<'a> Trial<'a> {
    fn set_up(game: &Game, suite: &Suite, test: &'a Test, lag: Duration) -> Result<Self, String> {
        let zone = test
            .def
            .zone
            .as_ref()
            .and_then(|name| game.zones().iter().find(|zone| zone.name.eq_ignore_ascii_case(name)));
        let (grid, landmarks) = match zone {
            Some(zone) => (zone.grid.clone(), zone.landmarks.clone()),
            None => {
                (Grid::open(OPEN_GROUND, OPEN_GROUND).map_err(|error| error.to_string())?, Default::default())
            }
        };
        let stage = Arc::new(
            Stage::new(suite.rules.clone(), test.def.walled(&grid), landmarks)
                .map_err(|error| error.to_string())?,
        );
        let (mut world, mut units, mut names) =
            (World::new(stage.clone(), 1), BTreeMap::new(), BTreeMap::new());
        world.explain(true);
        for placed in &test.placed {
            let name = suite.rules.names.of(placed.mark);
            let id = world
                .spawn(placed.kind, placed.at, placed.facing)
                .map_err(|error| format!("cannot place `{name}`: {error}"))?;
            world.name(placed.mark, id);
            units.insert(placed.mark, id);
            names.insert(id, name.to_owned());
        }

        let (mut rig, mut seats) = (Rig::new(world, test.placed.len().max(1), 1), BTreeMap::new());
        let known = KnownStage::new(stage.clone());
        for mark in test.def.steps.iter().filter_map(actor) {
            let name = suite.rules.names.of(mark);
            let &unit = units.get(&mark).ok_or(format!(
                "`{name}` has no player, so it cannot press, walk or look: only the test's own units can"
            ))?;
            seats.entry(mark).or_insert_with(|| {
                rig.zone.offer(unit);
                rig.connect_knowing(Latency { round_trip: lag, jitter: Duration::ZERO }, Some(known.clone()))
            });
        }
        let start = Tick(0) + stage.rules().tick_rate.ticks(SETTLING.max(5 * lag));
        let (minds, world) = rig.zone.minds_mut();
        minds.hold_back(start, test.def.spawners.clone());
        minds.explain();
        units.values().for_each(|&unit| minds.watch_from(unit));
        for spawner in test.placed.iter().filter_map(|placed| placed.squad).collect::<BTreeSet<_>>() {
            let members = test.placed.iter().filter(|placed| placed.squad == Some(spawner));
            minds.enlist(
                world,
                spawner,
                &members.map(|placed| (units[&placed.mark], None)).collect::<Vec<_>>(),
            );
        }
        let verdict = Verdict { failures: Vec::new(), log: Vec::new() };
        Ok(Self {
            test,
            rig,
            stage,
            start,
            units,
            seats,
            names,
            happenings: Vec::new(),
            corrections: Vec::new(),
            verdict,
        })
    }

    fn run(mut self) -> Verdict {
        let mut cues = cues(&self.test.def.steps, self.start, self.stage.rules().tick_rate);
        let mut failures = Vec::new();
        while !cues.is_empty() {
            let before = self.rig.zone.world().tick();
            self.rig.step();
            if self.rig.zone.world().tick() != before {
                self.keep_log();
            }
            if let Some((index, ended)) = self.note_clients().map(|ended| (cues[0].0, ended)) {
                failures.push((index, format!("a client lost its link: {ended}")));
                break;
            }
            cues.retain(|&(index, cue)| {
                let step = &self.test.def.steps[index];
                let is_due = self.is_due(cue, step);
                if is_due && let Err(message) = self.take(step, cue) {
                    failures.push((index, message));
                }
                !is_due
            });
        }
        failures.sort();
        self.verdict
            .failures
            .extend(failures.into_iter().map(|(index, message)| self.test.diagnostic(index, message)));
        self.verdict
    }

    fn is_due(&self, cue: Cue, step: &TestStep) -> bool {
        let (tick, player) = (self.rig.zone.world().tick(), |mark| &self.rig[self.seats[&mark]]);
        let has = |mark, tick| player(mark).client.tick() >= Some(tick);
        match cue {
            Cue::Input(mark, at) => {
                player(mark).client.is_playing() && player(mark).client.stamp(player(mark).now()) >= Some(at)
            }
            Cue::Command(due) => tick.next() >= due,
            Cue::Check(due) if matches!(step, TestStep::Tally(tally) if tally.count == Counted::Corrections) => {
                tick >= due && self.seats.keys().all(|&mark| has(mark, due))
            }
            Cue::Check(due) => tick >= due,
            Cue::Look(mark, due) => has(mark, due),
        }
    }

    fn keep_log(&mut self) {
        let musings = self.rig.zone.minds_mut().0.take_musings();
        let (world, rules) = (self.rig.zone.world(), self.stage.rules());
        for &id in &world.outcome().touched {
            if let Some(unit) = world.unit(id) {
                self.names
                    .entry(id)
                    .or_insert_with(|| format!("{}#{}", rules.names.of(unit.view.kind), id.index));
            }
        }
        if world.tick() > self.start {
            let seconds =
                rules.tick_rate.seconds(Moment::from(world.tick()) - self.start.next().into()).as_f64();
            let name = |id| self.names.get(&id).cloned().unwrap_or_else(|| "someone".to_owned());
            let thoughts = musings.iter().flat_map(|musing| log::musing(musing, rules, name));
            self.verdict.log.extend(thoughts.map(|line| format!("{seconds:7.2}s  {line}")));
            for happening in &world.outcome().happenings {
                self.verdict.log.push(format!("{seconds:7.2}s  {}", log::describe(happening, rules, name)));
                self.happenings.push((world.tick(), happening.clone()));
            }
        }
    }

    /// Returns why a client has ended, if one has.
    fn note_clients(&mut self) -> Option<String> {
        for (mark, &seat) in &self.seats {
            let player = &mut self.rig[seat];
            let tick = player.client.tick().filter(|&tick| tick > self.start);
            let corrected = player.events.drain(..).filter(|event| *event == Event::Corrected);
            self.corrections.extend(corrected.filter_map(|_| Some((tick?, self.units[mark]))));
            if let Some(ended) = &player.ended {
                return Some(ended.to_string());
            }
        }
        None
    }

    fn take(&mut self, step: &TestStep, cue: Cue) -> Result<(), String> {
        let (rules, world) = (self.stage.rules(), self.rig.zone.world_mut());
        let named = step.units().map(|(_, mark)| {
            let unmarked = || {
                format!(
                    "`{}` is no unit yet: place it in `units`, or mark it in an earlier `do` step",
                    rules.names.of(mark)
                )
            };
            Ok((mark, world.named(mark).ok_or_else(unmarked)?))
        });
        let named: BTreeMap<Variable, UnitId> = named.collect::<Result<_, String>>()?;
        let unit = |mark: Variable| named[&mark];
        let require = |holds: bool, message: String| if holds { Ok(()) } else { Err(message) };
        let aim = |pointer: &Pointer| {
            let on =
                pointer.on.and_then(|mark| Some(Aim::Unit(unit(mark), world.unit(unit(mark))?.position())));
            let (at, toward) = (
                pointer.at.as_ref().map(|at| Aim::At(at.point())),
                pointer.toward.map(heading).map(Aim::Toward),
            );
            on.or(at).or(toward).unwrap_or(Aim::Ahead)
        };
        let intent = match step {
            TestStep::Cast(step) => Intent::Cast(step.cast, aim(&step.pointer)),
            TestStep::Release(step) => Intent::Release(step.release),
            TestStep::Aim(step) => Intent::Aim(aim(&step.pointer)),
            TestStep::Cancel(_) => Intent::Cancel,
            TestStep::Walk(step) => Intent::Walk(heading(step.toward)),
            TestStep::Stop(step) => {
                self.rig[self.seats[&step.stop]].client.halt();
                return Ok(());
            }
            TestStep::Go(step) => {
                self.rig[self.seats[&step.go]].client.go_to(step.to.point());
                return Ok(());
            }
            TestStep::Send(step) => {
                let units: Vec<_> = step.send.iter().map(|&mark| unit(mark)).collect();
                let (minds, world) = self.rig.zone.minds_mut();
                minds.send(world, &units, step.to.point());
                return require(
                    units.iter().all(|&id| minds.mind(id).is_some()),
                    "a player's unit cannot be sent: use `go`".into(),
                );
            }
            TestStep::Thinks(step) => {
                return self.judge_thought(step, unit(step.thinks), step.about.map(unit));
            }
            TestStep::Living(step) => {
                let found = world
                    .units()
                    .filter(|(_, unit)| unit.is_alive() && rules.is_a(unit.view.kind, step.living))
                    .count();
                return require(found == step.is.count() as usize, format!("{found} are alive"));
            }
            TestStep::Wait(_) => return Ok(()),
            TestStep::Do(step) => {
                world.perform(step.r#do, unit(step.by), unit(step.on.unwrap_or(step.by)));
                return Ok(());
            }
            TestStep::Relog(step) => {
                world.relog(unit(step.relog), rules.tick_rate.ticks_in(step.away.0));
                return Ok(());
            }
            TestStep::Expect(step) => {
                let answer = self.units.values().find_map(|&caster| world.evaluate(&step.expect, caster));
                let (sum, result) = answer.ok_or("none of the test's units is left")?;
                return require(result.holds(), format!("this does not hold: {sum}"));
            }
            TestStep::Tally(tally) => {
                let Cue::Check(until) = cue else { return Ok(()) };
                let found = self.tally(tally, until);
                let bounds = [
                    (tally.is, "", Ordering::is_eq as fn(_) -> _),
                    (tally.at_least, "at least ", Ordering::is_ge),
                    (tally.at_most, "at most ", Ordering::is_le),
                ];
                return bounds.into_iter().try_for_each(|(wanted, words, holds)| {
                    let Some(wanted) = wanted.map(|wanted| wanted.count() as usize) else { return Ok(()) };
                    require(
                        holds(found.cmp(&wanted)),
                        format!("the count of {} is {found}, and not {words}{wanted}", tally.count.word()),
                    )
                });
            }
            TestStep::Stands(step) => {
                let at = world.unit(unit(step.stands)).ok_or("it has left the world")?.position();
                let ([x, z], off) = (at.as_metres(), at.distance(step.at.point()));
                return require(off <= Length::from(step.within.0), format!("it stands at [{x:.2}, {z:.2}]"));
            }
            TestStep::Sees(step) => {
                let sees = self.rig[self.seats[&step.by]].client.seen(unit(step.sees)).is_some();
                return require(
                    sees == step.is,
                    format!("its player is {}told of that unit", if sees { "" } else { "not " }),
                );
            }
            TestStep::DoorIs(step) => {
                let door = self
                    .stage
                    .landmarks()
                    .door_names
                    .iter()
                    .position(|name| name.eq_ignore_ascii_case(&step.door));
                let closed = world.doors().is_closed(DoorId(door.ok_or("the map has no such door")? as u16));
                return require(
                    closed != step.open,
                    format!("the door is {}", if closed { "closed" } else { "open" }),
                );
            }
        };
        if let Cue::Input(mark, _) = cue {
            self.rig[self.seats[&mark]].client.intend(intent);
        }
        Ok(())
    }

    fn judge_thought(&self, step: &Thinks, unit: UnitId, about: Option<UnitId>) -> Result<(), String> {
        let (rules, mind) = (self.stage.rules(), self.rig.zone.minds().mind(unit));
        let mind = mind.ok_or("it does not think: it has no `behaviour`, or a player holds it")?;
        let is_doing = |wanted: &String| {
            let mut words = mind
                .doing()
                .iter()
                .map(|&id| rules.task(id))
                .flat_map(|task| [rules.title(task), task.work.word()]);
            words.any(|word| word.eq_ignore_ascii_case(wanted))
        };
        let is_bound_for = |wanted: &Position| {
            mind.goal().is_some_and(|goal| goal.distance(wanted.point()) <= step.within.0.into())
        };
        if !step.doing.iter().all(is_doing) {
            Err(format!("it is doing {}", log::tasks(mind.doing(), rules)))
        } else if about.is_some() && mind.target() != about {
            Err(format!(
                "its target is {}",
                mind.target().and_then(|id| self.names.get(&id)).map_or("no one", String::as_str)
            ))
        } else if !step.goal.iter().all(is_bound_for) {
            Err(mind
                .goal()
                .map(|goal| goal.as_metres())
                .map_or("it has no goal".into(), |[x, z]| format!("its goal is [{x:.2}, {z:.2}]")))
        } else {
            Ok(())
        }
    }

    fn tally(&self, tally: &Tally, until: Tick) -> usize {
        let rules = self.stage.rules();
        let is_missile = |effect| matches!(rules.effect(effect).action, Action::Missile(_));
        let happened =
            self.happenings.iter().filter_map(|(tick, happening)| match (tally.count, happening) {
                (Counted::Casts, &Happening::Cast { unit, .. }) => Some((*tick, unit, unit)),
                (Counted::Hits, &Happening::Hit { source, target, .. }) => Some((*tick, source, target)),
                (Counted::Heals, &Happening::Healed { source, target, .. }) => Some((*tick, source, target)),
                (Counted::Deaths, &Happening::Died { unit, killer }) => Some((*tick, killer, unit)),
                (Counted::Missiles | Counted::Areas, &Happening::Launched { caster, effect }) => {
                    (is_missile(effect) == (tally.count == Counted::Missiles))
                        .then_some((*tick, caster, caster))
                }
                _ => None,
            });
        let corrected = self
            .corrections
            .iter()
            .filter(|_| tally.count == Counted::Corrections)
            .map(|&(tick, unit)| (tick, unit, unit));
        let is = |wanted: Option<Variable>, unit| {
            wanted.is_none_or(|mark| self.rig.zone.world().named(mark) == Some(unit))
        };
        happened
            .chain(corrected)
            .filter(|&(tick, by, on)| tick <= until && is(tally.by, by) && is(tally.on, on))
            .count()
    }
}
