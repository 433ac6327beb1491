//! What the parties of an effect are called where it stands, and which of their numbers are known.

use super::writer::Writer;
use madang_rules::{BuffId, Effect, Fixed, Local, Reading, Who};
use std::ops::RangeInclusive;

/// How many ranks of a value are shown.
const RANKS_SHOWN: u8 = 5;

/// Which questions the caller can answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Knowledge {
    /// None, for the caster is a summon.
    Nothing,
    /// Those about the caster and its owner.
    Caster,
    /// Those about the buff and its bearer too.
    Bearer,
}

#[derive(Clone)]
pub struct Scene {
    pub rank: u8,
    pub top_rank: u8,
    pub knowledge: Knowledge,
    pub target: String,
    /// The target was just named as what is aimed at or hit, so a sentence can leave it out.
    pub is_target_plain: bool,
    pub bearer: String,
    pub other: String,
    pub here: String,
    /// Such as "toward the caster". It is empty for the direction of the aim.
    pub way: String,
    /// What `index` counts, as a word for phrases to choose by.
    pub round: &'static str,
    /// The buff whose trigger this is, if it has only one stack to spend.
    pub unstacked: Option<BuffId>,
}

impl Scene {
    /// The ranks around the present one.
    pub fn ranks(&self) -> RangeInclusive<u8> {
        let last = self.rank.saturating_add(RANKS_SHOWN / 2).max(RANKS_SHOWN).min(self.top_rank);
        last.saturating_sub(RANKS_SHOWN - 1).max(1)..=last
    }

    /// Where the target is `target`, and `here` is where that stands.
    pub fn at_unit(&self, target: String) -> Self {
        Self { here: target.clone(), target, is_target_plain: false, ..self.clone() }
    }

    /// Where what the caller knows of the bearer may not hold.
    pub fn elsewhere(&self) -> Self {
        Self { knowledge: self.knowledge.min(Knowledge::Caster), ..self.clone() }
    }
}

impl Writer<'_> {
    /// The scene of a skill that is cast on oneself.
    pub fn scene(&self, rank: u8, top_rank: u8, knowledge: Knowledge) -> Scene {
        let caster = say!(self, "the-caster");
        Scene {
            rank: rank.clamp(1, top_rank.max(1)),
            top_rank: top_rank.max(1),
            knowledge,
            target: caster.clone(),
            is_target_plain: false,
            bearer: caster.clone(),
            other: say!(self, "the-other"),
            here: caster,
            way: String::new(),
            round: "repeat",
            unstacked: None,
        }
    }

    /// Where each unit that was aimed at, hit or found is the target in turn.
    pub fn at_each(&self, scene: &Scene, round: &'static str) -> Scene {
        Scene { is_target_plain: true, round, ..scene.at_unit(say!(self, "the-target")).elsewhere() }
    }

    /// The scene of the effect's action, after its `on`, `at`, `toward`, `turn` and `ahead`.
    pub fn staged(&self, outer: &Scene, effect: &Effect) -> Scene {
        let mut scene = outer.clone();
        if let Some(who) = effect.on.filter(|&who| who != Who::Target) {
            scene = Scene { target: self.party(outer, who), is_target_plain: false, ..outer.elsewhere() };
        }
        if let Some(who) = effect.at {
            scene.here = self.party(&scene, who);
        }
        if let Some(who) = effect.toward {
            scene.way = say!(self, "way-toward", party = self.party(&scene, who));
        }
        if !effect.turn.is_zero() {
            let (sign, angle) = self.signed(outer, &effect.turn);
            scene.way = say!(self, "way-turned", way = scene.way, sign = sign, angle = angle);
        }
        if !effect.ahead.is_zero() {
            let (sign, distance) = self.signed(outer, &effect.ahead);
            scene.here = say!(self, "place-ahead", place = scene.here, sign = sign, distance = distance);
        }
        scene
    }

    pub fn party(&self, scene: &Scene, who: Who) -> String {
        match who {
            Who::Caster => say!(self, "the-caster"),
            Who::Target => scene.target.clone(),
            Who::Owner => say!(self, "the-owner"),
            Who::Bearer => scene.bearer.clone(),
            Who::Other => scene.other.clone(),
            Who::Here | Who::Home | Who::Leader => scene.here.clone(),
            Who::Mark(mark) => say!(self, "the-marked", mark = self.title(mark)),
        }
    }

    pub fn known(&self, scene: &Scene, reading: Reading) -> Option<Fixed> {
        let needed = match reading {
            Reading::Local(Local::Rank) => return Some(Fixed::whole(scene.rank.into())),
            Reading::Of(Who::Caster | Who::Owner, _) => Knowledge::Caster,
            Reading::Of(Who::Bearer | Who::Target, _)
            | Reading::Local(Local::Stacks)
            | Reading::Variable(_) => Knowledge::Bearer,
            _ => return None,
        };
        (scene.knowledge >= needed).then(|| (self.read)(reading))?
    }
}
