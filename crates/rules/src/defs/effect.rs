//! What all effects have in common, and lists of them.

use crate::reflect::{Field, Place, variants};
use crate::*;
use serde::{Deserialize, Serialize};

record! {
    /// One thing that happens. It has the fields of one action, and any of these, which apply in this order.
    pub struct Effect {
        /// What it does.
        action: Action where flat,
        /// It happens this much later. The effects after it do not wait.
        delay: Formula<Span>,
        /// It happens only if this holds.
        r#if: Option<Formula<Condition>>,
        /// It happens only this often. Only the server knows the outcome.
        chance: Option<Formula<Share>>,
        /// What happens instead, if `if` or `chance` says no.
        r#else: Block,
        /// Its target, in place of the present one. `"here"` leaves it with none.
        on: Option<Who>,
        /// Moves `here` to where this party is now.
        at: Option<Who>,
        /// Points its direction at this party, from what the effect moves: the missile's start, the dasher or the pushed
        /// target. Any other effect points from `here`, or from the caster if the party is there.
        toward: Option<Who>,
        /// Turns its direction, clockwise as seen from above.
        turn: Formula<Turn>,
        /// Moves `here` along its direction.
        ahead: Formula<Offset>,
        /// It does nothing to a target that is immune to one of these. Triggers can ask for them too. On what finds
        /// units, such as `select` or `missile`, put them on the effects within.
        tags: Vec<Declared<Tag>>,
        /// Whether tooltips tell of it.
        told: bool = true,
    }
}

variants! {
    /// What an effect does. Each is known by its first field.
    pub enum Action {
        Damage, Prevent, Heal, Adjust, Shield, Buff, Remove, Spend, Dispel,
        Missile, Area, Summon, Dismiss, Revive,
        Dash, Knockback, Teleport,
        Cooldown, Recast, Invoke, Learn, Interrupt, Provoke, Door,
        Chain, Select, Repeat, Set, Mark, Sequence,
    }
    default Sequence
}

/// An effect, by its place in [`Definitions::effects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EffectId(pub u32);

/// A list of effects that happen in order: a run of [`Definitions::effects`].
///
/// Since every effect has an id, whatever waits to run one is plain data that can be saved and sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    /// The first effect's id.
    pub start: u32,
    /// One past the last. It is never past an effect that holds the list, so no list holds itself.
    pub end: u32,
}

impl Block {
    /// Whether nothing happens.
    pub fn is_empty(&self) -> bool {
        self.start >= self.end
    }

    /// Its effects, in order.
    pub fn ids(self) -> impl Iterator<Item = EffectId> {
        (self.start..self.end).map(EffectId)
    }
}

impl Field for Block {
    fn place(&mut self) -> Place<'_> {
        Place::Block(self)
    }
}

impl Effect {
    /// The lists of effects that it holds, `else` first.
    pub fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        let none = Block::default();
        let own = match &self.action {
            Action::Missile(missile) => [missile.on_hit, missile.on_end, none, none, none],
            Action::Area(area) => {
                let on_cross = area.crossing.as_ref().map_or(none, |crossing| crossing.then);
                [area.on_enter, area.on_tick, area.on_exit, area.on_end, on_cross]
            }
            Action::Select(select) => [select.then, select.none, none, none, none],
            Action::Summon(summon) => [summon.then, none, none, none, none],
            Action::Dash(dash) => [dash.then, none, none, none, none],
            Action::Chain(chain) => [chain.then, none, none, none, none],
            Action::Repeat(repeat) => [repeat.then, none, none, none, none],
            Action::Sequence(sequence) => [sequence.then, none, none, none, none],
            _ => [none; 5],
        };
        std::iter::once(self.r#else).chain(own).filter(|block| !block.is_empty())
    }
}

impl Action {
    /// Whether it acts on the caster, and not the target, unless `on` names another.
    pub fn acts_on_caster(&self) -> bool {
        matches!(self, Self::Dash(_) | Self::Teleport(_) | Self::Cooldown(_) | Self::Learn(_))
    }

    /// Whether there is one unit that could be immune to it.
    pub fn acts_on_a_unit(&self) -> bool {
        self.needs_target()
            || self.acts_on_caster()
            || matches!(self, Self::Sequence(_) | Self::Repeat(_) | Self::Mark(_))
    }

    /// Whether it does nothing without a target.
    pub fn needs_target(&self) -> bool {
        use Action::*;
        matches!(self, Damage(_) | Heal(_) | Adjust(_) | Shield(_) | Buff(_) | Remove(_) | Dispel(_))
            || matches!(self, Dismiss(_) | Revive(_) | Knockback(_) | Interrupt(_) | Provoke(_) | Chain(_))
    }
}
