//! One unit, and all that it can do by itself. Prediction runs exactly this.

use crate::Stage;
use madang_rules::{AttackDef, Body, Heading, Length, Point, Tick, UnitKind};
use serde::{Deserialize, Serialize};

/// What a player, a bot or a monster wants its unit to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Walk this way until told otherwise.
    Walk(Heading),
    /// Stand still.
    Stop,
    /// Attack, unless the attack is cooling down.
    Attack {
        /// A standing unit turns this way. A walking one keeps its course.
        aim: Heading,
    },
}

/// How a unit moves if nothing interferes. It reads no other unit and no stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    /// The centre of its footprint.
    pub position: Point,
    /// The distance that it covers in a tick of walking.
    pub speed: Length,
    /// Where it faces.
    pub heading: Heading,
    /// Whether it walks that way or stands.
    pub walking: bool,
}

/// What everyone nearby knows of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitView {
    /// Its definition.
    pub kind: UnitKind,
    /// Its place and course.
    pub motion: Motion,
    /// Its health.
    pub health: u32,
    /// For how many more ticks, this one included, its attack shows.
    pub swing: u16,
}

impl UnitView {
    /// One tick later, if nothing interferes. Whatever else happens to a unit is a surprise.
    #[inline]
    pub fn advance(&mut self, stage: &Stage) {
        self.swing = self.swing.saturating_sub(1);
        let motion = &mut self.motion;
        if motion.walking {
            let radius = stage.rules().unit(self.kind).radius;
            let slide = stage.grid().slide(
                motion.position,
                Body::walking(radius),
                motion.heading.step(motion.speed),
                &madang_nav::Doors::OPEN,
            );
            (motion.position, motion.walking) = (slide.to, !slide.stopped);
        }
    }

    /// Shows its attack from the beginning.
    pub fn start_swing(&mut self, stage: &Stage) {
        self.swing = stage.rules().unit(self.kind).attack.map_or(0, |attack| attack.duration.0 as u16);
    }
}

/// A unit's whole state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    /// The part that others see.
    pub view: UnitView,
    /// The first tick on which it may attack again.
    pub attack_ready: Tick,
}

impl Unit {
    /// A unit of `kind` that stands at `position` in full health.
    pub fn new(stage: &Stage, kind: UnitKind, position: Point) -> Self {
        let def = stage.rules().unit(kind);
        let motion = Motion { position, speed: def.speed, heading: Heading::SOUTH, walking: false };
        Self { view: UnitView { kind, motion, health: def.health, swing: 0 }, attack_ready: Tick(0) }
    }

    /// Makes `tick` for this unit alone, given the intents that apply on it, in order.
    /// Returns the attack that it began; what that does to others is the world's business.
    #[inline]
    pub fn step(
        &mut self,
        stage: &Stage,
        tick: Tick,
        intents: impl IntoIterator<Item = Intent>,
    ) -> Option<AttackDef> {
        let mut begun = None;
        for intent in intents {
            let motion = &mut self.view.motion;
            match intent {
                Intent::Walk(heading) => (motion.heading, motion.walking) = (heading, true),
                Intent::Stop => motion.walking = false,
                Intent::Attack { aim } => begun = self.begin_attack(stage, tick, aim).or(begun),
            }
        }
        self.view.advance(stage);
        if begun.is_some() {
            self.view.start_swing(stage);
        }
        begun
    }

    fn begin_attack(&mut self, stage: &Stage, tick: Tick, aim: Heading) -> Option<AttackDef> {
        let attack = stage.rules().unit(self.view.kind).attack.filter(|_| tick >= self.attack_ready)?;
        self.attack_ready = tick + attack.cooldown;
        if !self.view.motion.walking {
            self.view.motion.heading = aim;
        }
        Some(attack)
    }
}
