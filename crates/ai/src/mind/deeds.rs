//! Tasks that press a skill, call out, or look for someone.

use super::reading::Scope;
use super::tree::{Progress, Status};
use super::{Thinking, Value};
use crate::Surroundings;
use crate::choice::{Press, aim};
use crate::commons;
use crate::surroundings::suits;
use madang_rules::task::{Attack, Call, Cast, Find};
use madang_rules::*;
use madang_sim::{Aim, Intent};

impl<S: Surroundings> Thinking<'_, S> {
    pub(super) fn attack(&mut self, work: &Attack) -> Option<Status> {
        let (world, unit, foes) = (self.world, self.unit, &self.mind.fight.foes.known);
        let second = Ticks(self.rules.tick_rate.0.into());
        let enemies = |_| {
            let sensed = foes.iter().filter(|foe| self.now.since(foe.noted) <= second);
            sensed.filter_map(|foe| Some((foe.id, world.view(foe.id)?)))
        };
        let all = unit
            .skills()
            .iter()
            .map(|slot| slot.skill)
            .filter(|skill| work.skills.is_empty() && !self.reserved().contains(skill));
        let mut skills = work.skills.iter().copied().chain(all);
        let press = self
            .press
            .is_none()
            .then(|| {
                skills.find_map(|skill| aim(world, (self.id, unit), skill, self.mind.fight.target, enemies))
            })
            .flatten();
        self.press = self.press.or(press);
        let is_casting = unit
            .view
            .activity
            .is_some_and(|cast| work.skills.is_empty() || work.skills.contains(&cast.skill));
        (press.is_some() || is_casting).then_some(Status::Running)
    }

    pub(super) fn cast(&mut self, work: &Cast, progress: &mut Progress) -> Option<Status> {
        if let Progress::Pressed { lands } = *progress {
            let is_casting = self.unit.view.activity.is_some_and(|cast| cast.skill == work.cast)
                || self.unit.has_buffered();
            return Some(if is_casting { Status::Running } else { (self.now >= lands).into() });
        }
        let step = match self.unit.can_cast(self.stage, (self.id, self.now), work.cast) {
            Ok(_) if self.press.is_some() => return Some(Status::Running),
            Ok(step) => step,
            // It waits out the cast that is under way, unless it could not cast after that either.
            Err(_) => {
                return self
                    .unit
                    .could_cast_when_free(self.stage, (self.id, self.now), work.cast)
                    .then_some(Status::Running);
            }
        };
        let aim = match (&work.at, step.aim) {
            (_, AimKind::Caster) => Aim::Ahead,
            (Some(at), _) => Aim::At(self.location(at)?),
            (None, AimKind::Unit) => {
                let (id, at) = (self.who(work.on)?, self.place(work.on)?);
                let range =
                    step.range.at_rank(self.unit.skill(work.cast)?.rank).map_or(limits::REACH, Length::from);
                let reaches =
                    self.at.distance(at) <= range + self.rules.body(self.world.view(id)?.kind).radius;
                (reaches && self.world.could_pick(self.id, &step.targets, id)).then_some(Aim::Unit(id, at))?
            }
            (None, _) => Aim::At(self.place(work.on)?),
        };
        let toward = work
            .at
            .as_ref()
            .map_or(self.place(work.on), |at| self.location(at))
            .filter(|_| step.aim == AimKind::Caster);
        let wind_up = step.wind_up.at_rank(self.unit.skill(work.cast)?.rank).unwrap_or_default();
        *progress = Progress::Pressed { lands: self.now + self.rules.tick_rate.ticks_in(wind_up) };
        self.press = Some(Press { intent: Intent::Cast(work.cast, aim), toward });
        Some(Status::Running)
    }

    pub(super) fn call(&mut self, work: &Call) -> Option<Status> {
        let (sighting, radius) =
            (self.mind.fight.foes.get(self.mind.fight.target?)?.sighting(), self.length(&work.call));
        self.commons.calls.push(commons::Call { caller: self.id, from: self.at, radius, sighting });
        Some(Status::Done)
    }

    pub(super) fn find(&mut self, work: &Find) -> Option<Status> {
        let (world, radius, mut best) = (self.world, self.length(&work.radius), None);
        for (id, view) in world.near(self.at, radius) {
            let apart = view.motion.position.distance_squared(self.at);
            let may_win = work.lowest.is_some() || best.is_none_or(|least| (Fixed::ZERO, apart, id) < least);
            if apart > radius.squared() || !may_win || suits(world, self.id, &work.among, id) != Some(true) {
                continue;
            }
            let value = self.within(Scope { target: Some(id), ..self.scope }, |thinking| {
                let counts =
                    work.among.r#where.as_ref().is_none_or(|condition| thinking.number(condition).holds());
                counts.then(|| work.lowest.as_ref().map_or(Fixed::ZERO, |lowest| thinking.number(lowest)))
            });
            best = best.into_iter().chain(value.map(|value| (value, apart, id))).min();
        }
        self.remember(work.find, best.map(|(.., id)| Value::Unit(id)));
        best.map(|_| Status::Done)
    }
}
