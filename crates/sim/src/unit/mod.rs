//! One unit's whole state: all that its player's client needs to foresee it.

mod admit;
mod buff;
mod casting;
mod settle;
mod slot;

pub use buff::HeldBuff;
pub(crate) use buff::Modification;
pub(crate) use casting::{Aimed, Casting, Press};
pub(crate) use slot::Combo;
pub use slot::SkillSlot;

use crate::run::{Cast, Timer};
use crate::{Motion, Pace, Phase, Side, Stage, Status, UnitView, Way};
use madang_rules::*;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

/// A unit's whole state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C)] // A pass over a crowd reads the first three fields, so they share cache lines.
pub struct Unit {
    /// The part that others see.
    pub view: UnitView,
    /// Until this tick it only keeps its course, unless something acts on it.
    #[serde(skip)]
    pub(crate) wake: Tick,
    pub(crate) existence: Existence,
    /// A player holds it, so the rules never remove it.
    pub(crate) held: bool,
    pub(crate) summoned: Option<Summoned>,
    pub(crate) resources: SmallVec<[Fixed; 4]>,
    /// They follow from its definition and its buffs.
    #[serde(skip)]
    pub(crate) stats: SmallVec<[Fixed; 16]>,
    pub(crate) skills: Vec<SkillSlot>,
    pub(crate) casting: Option<Casting>,
    pub(crate) buffered: Option<Press>,
    /// In the order of their serials.
    pub(crate) buffs: Vec<HeldBuff>,
    pub(crate) next_serial: u32,
    /// Its delayed effects that its client can foresee. The world keeps the others.
    pub(crate) timers: Vec<Timer>,
    /// The way that it was told to walk or face while it could not turn.
    pub(crate) course: Option<Heading>,
    pub(crate) pace: Pace,
    /// Whether its rush is a knockback.
    pub(crate) pushed: bool,
    /// What happens when its dash arrives.
    pub(crate) landing: Option<Box<Timer>>,
    /// The variables of its casts, the oldest first.
    pub(crate) memories: Vec<Memory>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Existence {
    Alive,
    Dead {
        /// When it respawns, or its corpse goes.
        until: Option<Tick>,
        respawns: bool,
        dismissed: bool,
    },
    /// Out of play. It is kept while a missile, buff or timer of its own may still read its stats.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summoned {
    /// Never a summon itself.
    pub owner: UnitId,
    pub until: Option<Tick>,
    /// The generation of its own casts.
    pub depth: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub cast: (Option<SkillId>, Tick),
    pub values: Vec<(Variable, Value)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Value {
    Number(Fixed),
    Unit(UnitId),
    Place(Point),
}

impl Unit {
    /// Standing, with no buffs yet and nothing in its resources.
    pub(crate) fn new(stage: &Stage, kind: UnitKind, side: Side, position: Point) -> Self {
        let (rules, def) = (stage.rules(), &stage.rules().units[kind]);
        let motion = Motion {
            position,
            speed: Length(0),
            heading: Heading::SOUTH,
            walking: false,
            rush: None,
            way: Way::NONE,
        };
        let mut unit = Self {
            view: UnitView { kind, side, motion, activity: None, status: Status::default() },
            wake: Tick(0),
            existence: Existence::Alive,
            held: false,
            summoned: None,
            resources: smallvec![Fixed::ZERO; rules.game.resources.0.len()],
            stats: SmallVec::new(),
            skills: def
                .skills
                .iter()
                .map(|known| SkillSlot::new(known.skill, known.rank.count() as u8))
                .collect(),
            casting: None,
            buffered: None,
            buffs: Vec::new(),
            next_serial: 0,
            timers: Vec::new(),
            course: None,
            pace: Pace::FULL,
            pushed: false,
            landing: None,
            memories: Vec::new(),
        };
        unit.restat(rules);
        unit
    }

    /// Where it is.
    #[inline]
    pub fn position(&self) -> Point {
        self.view.motion.position
    }

    /// Whether it lives.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.existence == Existence::Alive
    }

    /// The share of its speed at which it was told to walk.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// Whether a player holds it.
    pub fn is_held(&self) -> bool {
        self.held
    }

    /// The unit that it belongs to, if it is a summon.
    pub fn owner(&self) -> Option<UnitId> {
        self.summoned.map(|summoned| summoned.owner)
    }

    /// A stat, with its buffs counted.
    pub fn stat(&self, stat: StatId) -> Fixed {
        self.stats[stat.index()]
    }

    /// How much of a resource it has.
    pub fn resource(&self, resource: ResourceId) -> Fixed {
        self.resources[resource.index()]
    }

    /// How much of a resource it can have. Of the vital one, that is at least 1.
    pub fn capacity(&self, rules: &Rules, resource: ResourceId) -> Fixed {
        self.stat(rules.stats_of(resource).max)
            .clamp((resource == rules.vital()).into(), Amount::QUANTITY.max)
    }

    /// Its skills, with their cooldowns.
    pub fn skills(&self) -> &[SkillSlot] {
        &self.skills
    }

    /// One of them.
    pub fn skill(&self, skill: SkillId) -> Option<&SkillSlot> {
        self.skills.iter().find(|slot| slot.skill == skill)
    }

    /// Its buffs, the oldest first.
    pub fn buffs(&self) -> &[HeldBuff] {
        &self.buffs
    }

    /// Whether `skill` is a toggle that a press would switch off.
    pub fn is_switched_on(&self, rules: &Rules, skill: SkillId) -> bool {
        self.switch(rules, skill).is_some()
    }

    pub(crate) fn switch(&self, rules: &Rules, skill: SkillId) -> Option<&HeldBuff> {
        let buff = rules.skills.get(skill)?.toggle?;
        self.buffs.iter().find(|held| held.buff == buff && held.cast.skill == Some(skill))
    }

    /// The latest tick on which it pressed a skill, or 0.
    pub fn last_press(&self) -> Tick {
        self.skills.iter().map(|slot| slot.pressed).max().unwrap_or_default()
    }

    /// Whether a press of its is waiting to be cast.
    pub fn has_buffered(&self) -> bool {
        self.buffered.is_some()
    }

    /// Whether its definition or one of its buffs has `tag`.
    pub fn has_tag(&self, rules: &Rules, tag: Tag) -> bool {
        let buffs = self.buffs.iter().map(|held| &rules.buffs[held.buff].tags);
        buffs.chain([&rules.units[self.view.kind].tags]).any(|tags| tags.contains(&Declared(tag)))
    }

    pub(crate) fn has_state(&self, state: State) -> bool {
        self.view.status.states.has(state)
    }

    pub(crate) fn is_immune(&self, rules: &Rules, tags: &[Declared<Tag>]) -> bool {
        if tags.is_empty() {
            return false;
        }
        let casting = self.casting.filter(|casting| casting.phase != Phase::Recovery);
        let step = casting.map(|casting| &casting.step(rules).immune);
        let buffs = self.buffs.iter().map(|held| &rules.buffs[held.buff].immune);
        buffs.chain(step).chain([&rules.units[self.view.kind].immune]).any(|immune| any_of(immune, tags))
    }

    pub(crate) fn set_resource(&mut self, rules: &Rules, resource: ResourceId, amount: Fixed) {
        self.resources[resource.index()] = amount.clamp(Fixed::ZERO, self.capacity(rules, resource));
    }

    pub(crate) fn slot_mut(&mut self, skill: SkillId) -> Option<&mut SkillSlot> {
        self.skills.iter_mut().find(|slot| slot.skill == skill)
    }

    pub(crate) fn buff(&self, serial: u32) -> Option<&HeldBuff> {
        self.buffs.iter().find(|held| held.serial == serial)
    }

    pub(crate) fn buff_mut(&mut self, serial: u32) -> Option<&mut HeldBuff> {
        self.buffs.iter_mut().find(|held| held.serial == serial)
    }

    /// Turns as soon as it may.
    pub(crate) fn turn(&mut self, heading: Heading) {
        self.course = Some(heading);
        self.take_course();
    }

    pub(crate) fn take_course(&mut self) {
        let may_turn = self.is_alive() && !self.has_state(State::Stun);
        self.view.motion.heading = self.course.take_if(|_| may_turn).unwrap_or(self.view.motion.heading);
    }

    pub(crate) fn end_rush(&mut self) {
        (self.view.motion.rush, self.landing) = (None, None);
    }

    pub(crate) fn recall(&self, cast: Cast, variable: Variable) -> Option<Value> {
        let memory = self.memories.iter().find(|memory| memory.cast == cast.key())?;
        memory.values.iter().find(|&&(name, _)| name == variable).map(|&(_, value)| value)
    }

    pub(crate) fn remember(&mut self, cast: Cast, variable: Variable, value: Value) {
        let at = self.memories.iter().position(|memory| memory.cast == cast.key()).unwrap_or_else(|| {
            // What is never pressed keeps its variables for good.
            let pressed = || self.memories.iter().enumerate().filter(|(_, memory)| memory.cast.1 > Tick(0));
            if let Some((oldest, _)) = pressed().next().filter(|_| pressed().count() >= limits::UNIT_MEMORIES)
            {
                self.memories.remove(oldest);
            }
            self.memories.push(Memory { cast: cast.key(), values: Vec::new() });
            self.memories.len() - 1
        });
        let values = &mut self.memories[at].values;
        values.retain(|&(name, _)| name != variable);
        values.push((variable, value));
    }

    /// Changes the id of each other unit that it knows of.
    pub(crate) fn rename_units(&mut self, mut rename: impl FnMut(&mut UnitId)) {
        self.summoned.iter_mut().for_each(|summoned| rename(&mut summoned.owner));
        self.buffs.iter_mut().for_each(|held| rename(&mut held.cast.caster));
        if let Some(casting) = &mut self.casting {
            [&mut casting.aim, &mut casting.wanted]
                .into_iter()
                .flat_map(|aim| &mut aim.target)
                .for_each(&mut rename);
        }
        if let Some(Press { aim: crate::Aim::Unit(id, _), .. }) = &mut self.buffered {
            rename(id);
        }
        for Timer { scope, .. } in self.timers.iter_mut().chain(self.landing.as_deref_mut()) {
            [&mut scope.cast.caster, &mut scope.bearer].into_iter().for_each(&mut rename);
            scope.target.iter_mut().chain(&mut scope.other).for_each(&mut rename);
        }
        for (_, value) in self.memories.iter_mut().flat_map(|memory| &mut memory.values) {
            if let Value::Unit(id) = value {
                rename(id);
            }
        }
    }
}

/// Whether `tags` has any of those that are `wanted`.
pub(crate) fn any_of(wanted: &[Tag], tags: &[Declared<Tag>]) -> bool {
    tags.iter().any(|Declared(tag)| wanted.contains(tag))
}
