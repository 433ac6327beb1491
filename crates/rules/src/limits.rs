//! How large a game's definitions, and what they do, may be. Each field's range is in its [`Quantity`](crate::Quantity).

use crate::{Length, Namespace};
use std::time::Duration;

/// A player sees at least this far, so no skill may reach further.
pub const REACH: Length = Length::metres(32);
/// The most of a resource.
pub const AMOUNT: i64 = 1_000_000_000;
/// The highest speed, in metres a second.
pub const SPEED: i64 = 100;
/// The furthest back that an aimed hit looks for its targets.
pub const REWIND: Duration = Duration::from_millis(300);

/// The most steps of one formula, with its `$values` filled in.
pub const FORMULA_OPS: usize = 1024;
/// The most numbers that a formula keeps at once: roughly, how deep its brackets nest.
pub const FORMULA_DEPTH: usize = 16;
/// How deep lists of effects nest within each other.
pub const NESTING: usize = 16;
/// The most skills of one unit.
pub const UNIT_SKILLS: usize = 64;
/// The most steps of a combo, beyond the first.
pub const COMBO_STEPS: usize = 15;
/// The most control points in the `bend` of a missile.
pub const BENDS: usize = 8;
/// The most buffs on one unit. Further ones are not applied.
pub const UNIT_BUFFS: usize = 64;

/// The most tasks of a tree, with those of the behaviours that it uses.
pub const TREE_TASKS: usize = 1024;
/// How deep they nest.
pub const TREE_DEPTH: usize = 32;
/// The most enemies that a unit knows of. A further one takes the place of the least threat.
pub const UNIT_FOES: usize = 32;

/// How many triggers, buffs and summons may each set off the next. The one after that does nothing.
pub const GENERATIONS: u8 = 12;
/// The most effects that one caster and its summons set off in one tick.
pub const EFFECTS_PER_TICK: u32 = 20_000;
/// The most missiles and areas of one caster. Further ones are not made.
pub const UNIT_CARRIERS: u16 = 256;
/// The most summons of one unit, of all kinds. Further ones are not made.
pub const UNIT_SUMMONS: usize = 1024;
/// The most delayed effects of one caster. Further ones are dropped.
pub const UNIT_TIMERS: u16 = 1024;
/// The most casts whose variables one caster keeps. Beyond that it forgets the oldest.
pub const UNIT_MEMORIES: usize = 64;

/// The most names of a sort.
pub const fn names(namespace: Namespace) -> usize {
    match namespace {
        Namespace::Message => 64,
        Namespace::Resource => 32,
        Namespace::Stat | Namespace::Team | Namespace::DamageType => 256,
        _ => u16::MAX as usize,
    }
}
