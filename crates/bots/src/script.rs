//! What a bot does.

use crate::piloted::Sight;
use madang_client::Client;
use madang_rules::{AimKind, Heading, SkillId};
use madang_sim::{Aim, Intent, Phase};
use std::time::Duration;

/// Every 0.5 to 1.5 s it walks a new way, or one time in five stops; and every 1 to 3 s it presses one skill.
#[derive(Clone, Debug)]
pub struct Script {
    random: fastrand::Rng,
    heading: Heading,
    next_move: Duration,
    next_attack: Duration,
}

impl Script {
    /// A script that begins at `now`. Its first steps come at random times, so that bots do not act in step.
    pub fn new(seed: u64, now: Duration) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let [next_move, next_attack] =
            [1000, 2000].map(|most| now + Duration::from_millis(random.u64(..most)));
        Self { random, heading: Heading::SOUTH, next_move, next_attack }
    }

    /// The intents of the crowd workload that have come due.
    pub fn intents(&mut self, now: Duration, skill: Option<SkillId>) -> impl Iterator<Item = Intent> + use<> {
        let walk = (now >= self.next_move).then(|| {
            self.next_move += Duration::from_millis(self.random.u64(500..1500));
            if self.random.u8(..5) == 0 {
                return Intent::Stop;
            }
            self.heading = Heading(self.random.u8(..));
            Intent::Walk(self.heading)
        });
        let attack = (now >= self.next_attack).then(|| {
            self.next_attack += Duration::from_millis(self.random.u64(1000..3000));
            skill.map(|skill| Intent::Cast(skill, Aim::Toward(self.heading)))
        });
        walk.into_iter().chain(attack.flatten())
    }

    /// What to press so that no skill lies idle: one that would reach someone, or else any that is ready.
    pub fn eager_press(&mut self, client: &Client, now: Duration) -> Option<Intent> {
        let (stage, id, (tick, unit)) = (client.stage()?.stage(), client.unit()?, client.predicted(now)?);
        if let Some(held) = unit.view.activity.filter(|activity| activity.phase == Phase::Hold) {
            return (self.random.u8(..16) == 0).then_some(Intent::Release(held.skill));
        }
        let skills = unit
            .skills()
            .iter()
            .map(|slot| slot.skill)
            .filter(|&skill| !unit.is_switched_on(stage.rules(), skill));
        let mut ready = skills
            .filter_map(|skill| Some((skill, unit.can_cast(stage, (id, tick), skill).ok()?)))
            .peekable();
        ready.peek().filter(|_| !unit.has_buffered())?;
        madang_ai::choose(&Sight { client, stage, id, tick, unit: &unit }, id, &unit).or_else(|| {
            let (skill, _) = ready.find(|(_, step)| step.aim != AimKind::Unit)?;
            Some(Intent::Cast(skill, Aim::Toward(Heading(self.random.u8(..)))))
        })
    }
}
