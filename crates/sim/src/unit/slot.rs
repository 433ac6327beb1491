//! A skill that a unit has, and its cooldown.

use madang_rules::{Moment, SkillId, Tick, Ticks};
use serde::{Deserialize, Serialize};

/// A skill that a unit has. Charges come back without any work, since they follow from one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkillSlot {
    /// The skill.
    pub skill: SkillId,
    /// 0 until it is learned.
    pub rank: u8,
    /// When all its charges are back.
    pub(crate) full_at: Tick,
    /// What one takes, and how many it stores beyond the first, as of when it last spent one.
    pub(crate) each: Ticks,
    pub(crate) spare: u16,
    /// Set while a charge is yet to be spent: the ticks by which effects have already changed its cooldown.
    pub(crate) owed: Option<i32>,
    /// Its latest press, so that it has at most one a tick.
    pub(crate) pressed: Tick,
    pub(crate) combo: Option<Combo>,
}

/// How far the latest cast of a skill with several steps has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Combo {
    pub began: Tick,
    pub done: u8,
    /// The step that a press casts, and until when.
    pub open: Option<(u8, Moment)>,
}

impl SkillSlot {
    pub(crate) fn new(skill: SkillId, rank: u8) -> Self {
        Self {
            skill,
            rank,
            full_at: Tick(0),
            each: Ticks(0),
            spare: 0,
            owed: None,
            pressed: Tick(0),
            combo: None,
        }
    }

    /// The first tick on which it has a charge.
    pub fn ready_at(&self) -> Tick {
        self.ready_with(self.spare)
    }

    /// The same, if it stores this many beyond the first.
    pub(crate) fn ready_with(&self, spare: u16) -> Tick {
        Tick(self.full_at.0.saturating_sub(u64::from(self.each.0) * u64::from(spare)))
    }

    /// How many charges are still to come back. With a lengthened cooldown it may be more than it stores.
    pub fn missing(&self, now: Tick) -> u32 {
        self.full_at.since(now).0.div_ceil(self.each.0.max(1))
    }

    /// The later step that a press at `stamp` would cast, if any.
    pub fn open_step(&self, stamp: Moment) -> Option<u8> {
        self.window().filter(|&(_, closes)| stamp <= closes).map(|(step, _)| step)
    }

    pub(crate) fn window(&self) -> Option<(u8, Moment)> {
        self.combo?.open
    }

    pub(crate) fn spend(&mut self, now: Tick, each: Ticks, charges: u16) {
        // With a cooldown that has changed, what is left of the old one must not pass for another count of charges.
        let waiting = self.full_at.since(now).0 as u64 * u64::from(each.0) / u64::from(self.each.0.max(1));
        (self.full_at, self.each, self.spare) =
            (Tick(now.0 + waiting).min(Tick::MAX) + each, each, charges.max(1) - 1);
        if let Some(change) = self.owed.take() {
            self.shift(now, change);
        }
    }

    /// Changes a running cooldown.
    pub(crate) fn shift(&mut self, now: Tick, ticks: i32) {
        if self.full_at >= now {
            self.full_at = Tick(self.full_at.0.saturating_add_signed(ticks.into())).clamp(now, Tick::MAX);
        }
    }
}
