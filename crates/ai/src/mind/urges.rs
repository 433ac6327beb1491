//! The `steer` task: a behaviour's urges, put to [`steering`].

use super::course::Course;
use super::tree::{Progress, Status};
use super::{Mind, Thinking, route_named};
use crate::Surroundings;
use crate::steering::{self, Agent, Limits, Steerer, Wish, to_heading, to_point, to_vec};
use glam::Vec2;
use madang_rules::task::{Blend, Steer};
use madang_rules::urge::Drive;
use madang_rules::*;
use madang_sim::{Pace, Side};

/// Only the nearest few others count.
const FLOCK_MAX: usize = 12;
/// Below this share of its speed, a unit stands.
const CRAWL: f32 = 0.04;

/// What steering keeps. A unit's own motion would not do, since small changes are never made to that.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Momentum {
    agent: Agent,
    drift: f32,
    /// Along a route.
    progress: Option<f32>,
}

fn real(number: Fixed) -> f32 {
    number.as_f64() as f32
}

impl<S: Surroundings> Thinking<'_, S> {
    pub(super) fn steer(&mut self, work: &Steer, progress: &mut Progress) -> Option<Status> {
        let actual = self.agent(&self.unit.view.motion, self.unit.view.kind);
        if std::mem::replace(progress, Progress::Steering) == Progress::None {
            self.mind.legs.momentum = Momentum { agent: actual, ..Momentum::default() };
        }
        let full = real(self.unit.stat(StatId::SPEED).clamp(Fixed::ZERO, Speed::QUANTITY.max));
        let (speed, turn_rate) = (
            full * self.scope.pace.share(),
            work.turn.map_or(f32::INFINITY, |rate| real(rate.0).to_radians()),
        );
        let gaining = |top: f32, span: Option<Constant<Span>>| {
            span.map(|span| top / real(span.0)).filter(|rate| rate.is_finite())
        };
        let limits = Limits {
            speed,
            turn_rate,
            acceleration: gaining(speed, work.speed_up),
            turn_acceleration: gaining(turn_rate, work.turn_up),
        };
        let dt = real(self.rules.tick_rate.seconds(Mind::period(self.rules).into()));
        let steerer = Steerer {
            agent: Agent { position: actual.position, ..self.mind.legs.momentum.agent },
            limits,
            dt,
        };

        let blend = |wishes: &[(Wish, f32)]| match work.blend {
            Blend::Weight => steering::blend_by_weight(wishes.iter().copied()),
            Blend::Priority => steering::blend_by_priority(wishes.iter().map(|&(wish, _)| wish)),
        };
        let urges: Vec<_> = work
            .steer
            .iter()
            .map(|urge| (&urge.drive, real(self.number(&urge.weight))))
            .filter(|&(_, weight)| weight > 0.0)
            .collect();
        let mut wishes: Vec<_> = urges
            .iter()
            .map(|&(drive, weight)| (self.wish(&steerer, drive).unwrap_or_default(), weight))
            .collect();
        // What to avoid depends on where the other urges lead.
        let wanted = blend(&wishes).velocity.unwrap_or_default();
        for ((drive, _), (wish, _)) in urges.into_iter().zip(&mut wishes) {
            *wish = self.avoidance(&steerer, drive, wanted).unwrap_or(*wish);
        }

        let next = steerer.step(blend(&wishes));
        self.mind.legs.momentum.agent = next;
        match next.velocity.length() / full {
            share if share >= CRAWL => {
                self.ask_at(Course::Toward(to_heading(next.orientation)), Pace::nearest(share))
            }
            _ => self.ask(Course::Face(to_heading(next.orientation))),
        }
        Some(Status::Running)
    }

    fn wish(&mut self, steerer: &Steerer, drive: &Drive) -> Option<Wish> {
        let flocking = |urge: fn(&Steerer, &[Agent], f32) -> Wish, (flock, within): (Vec<_>, _)| {
            urge(steerer, &flock, within)
        };
        Some(match drive {
            Drive::Seek(urge) => steerer.seek(self.spot(&urge.seek)?),
            Drive::Flee(urge) => steerer.flee(self.spot(&urge.flee)?, self.real(&urge.within)),
            Drive::Arrive(urge) => steerer.arrive(self.spot(&urge.arrive)?, self.real(&urge.within)),
            Drive::Align(urge) => steerer.align(self.party(urge.align)?.orientation),
            Drive::Face(urge) => steerer.face(self.spot(&urge.face)?),
            Drive::Pursue(urge) => steerer.pursue(&self.party(urge.pursue)?, self.real(&urge.foresight)),
            Drive::Evade(urge) => {
                steerer.evade(&self.party(urge.evade)?, self.real(&urge.foresight), self.real(&urge.within))
            }
            Drive::Wander(urge) => {
                let (jitter, random) =
                    (self.real(&urge.wander).to_radians(), 2.0 * self.mind.random.f32() - 1.0);
                steerer.wander(&mut self.mind.legs.momentum.drift, jitter, random)
            }
            Drive::Follow(urge) => {
                let (track, lead) =
                    (self.stage.track(route_named(self.stage, &urge.follow)?), self.real(&urge.lead));
                let progress = self
                    .mind
                    .legs
                    .momentum
                    .progress
                    .get_or_insert_with(|| track.nearest(self.at).as_metres());
                let wish = steerer.follow_path(
                    |along| to_vec(track.at(Length::from_metres(along.into()))),
                    progress,
                    lead,
                );
                // A closed route has no end, and a float would run out of digits.
                *progress -= if *progress > 2.0 * track.length().as_metres() {
                    track.length().as_metres()
                } else {
                    0.0
                };
                wish
            }
            Drive::Separate(urge) => flocking(Steerer::separate, self.flock(&urge.separate)),
            Drive::Cohere(urge) => flocking(Steerer::cohere, self.flock(&urge.cohere)),
            Drive::MatchVelocity(urge) => flocking(Steerer::match_velocity, self.flock(&urge.match_velocity)),
            Drive::AvoidWalls(_) | Drive::AvoidUnits(_) => return None,
        })
    }

    fn avoidance(&mut self, steerer: &Steerer, drive: &Drive, wanted: Vec2) -> Option<Wish> {
        match drive {
            Drive::AvoidWalls(urge) => {
                let reach = self.real(&urge.avoid_walls);
                Some(
                    steerer
                        .avoid_walls(wanted, reach, |from, to| self.is_clear(to_point(from), to_point(to))),
                )
            }
            Drive::AvoidUnits(urge) => {
                {
                    // Another may come to meet it as fast.
                    let horizon = self.real(&urge.avoid_units);
                    let reach =
                        Length::from_metres((2.0 * horizon * steerer.limits.speed).into()).min(limits::REACH);
                    Some(steerer.avoid_units(
                        wanted,
                        &self.others(reach + self.body.radius + self.rules.radius_max(), |_| true),
                        horizon,
                    ))
                }
            }
            _ => None,
        }
    }

    fn real<Q: Kind>(&mut self, formula: &Formula<Q>) -> f32 {
        real(self.number(formula))
    }

    fn spot(&mut self, formula: &Formula<Location>) -> Option<Vec2> {
        self.location(formula).map(to_vec)
    }

    fn party(&self, who: Who) -> Option<Agent> {
        match self.who(who) {
            Some(id) => Some(self.agent(&self.motion_of(id)?, self.world.view(id)?.kind)),
            None => Some(Agent { position: to_vec(self.place(who)?), ..Agent::default() }),
        }
    }

    /// The allies within a distance, and that distance.
    fn flock(&mut self, within: &Formula<Distance>) -> (Vec<Agent>, f32) {
        let reach = self.length(within);
        (self.others(reach, |side| side.is_with(self.unit.view.side, self.rules)), reach.as_metres())
    }

    fn others(&self, reach: Length, counts: impl Fn(Side) -> bool) -> Vec<Agent> {
        let others = self.neighbours(reach, FLOCK_MAX, |view| counts(view.side));
        others.into_iter().map(|(.., view)| self.agent(&view.motion, view.kind)).collect()
    }
}
