//! A game's definitions, compiled: names are ids, and measures are ticks and fixed-point lengths.

use crate::{Length, MessageKind, TickRate, Ticks, UnitKind};
use serde::{Deserialize, Serialize};

/// The values that definitions may take. Within them, no arithmetic of the simulation overflows.
pub mod limits {
    use crate::{Length, Ticks};
    use std::ops::RangeInclusive;

    /// A unit's full health.
    pub const HEALTH: RangeInclusive<u32> = 1..=1_000_000_000;
    /// The damage of one attack.
    pub const DAMAGE: RangeInclusive<u32> = 0..=1_000_000_000;
    /// The distance walked in one tick.
    pub const SPEED: RangeInclusive<Length> = Length(0)..=Length::metres(10);
    /// Half the side of a unit's footprint.
    pub const RADIUS: RangeInclusive<Length> = Length(Length::METRE.0 / 20)..=Length::metres(8);
    /// An attack's reach. A player sees at least this far, so nobody is hit from out of view.
    pub const REACH: RangeInclusive<Length> = Length(0)..=Length::metres(32);
    /// How long an attack shows, and how long anything cools down.
    pub const SPAN: RangeInclusive<Ticks> = Ticks(1)..=Ticks(u16::MAX as u32);
    /// The payload of one of a game's own messages.
    pub const MESSAGE_BYTES: RangeInclusive<u16> = 0..=512;
    /// How many messages of its own a game may define.
    pub const MESSAGES: usize = 64;
    /// How many units a game may define.
    pub const UNIT_KINDS: usize = 1 << 16;
}

/// All that a game defines about play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// How often the world steps.
    pub tick_rate: TickRate,
    /// Indexed by [`UnitKind`].
    pub units: Vec<UnitDef>,
    /// The unit that a new player gets.
    pub player: UnitKind,
    /// Indexed by [`MessageKind`].
    pub messages: Vec<MessageDef>,
}

/// A kind of unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitDef {
    /// What the game's files call it.
    pub name: String,
    /// Full health.
    pub health: u32,
    /// The distance walked in one tick.
    pub speed: Length,
    /// Half the side of the square that it keeps out of walls.
    pub radius: Length,
    /// Its attack, if it has one.
    pub attack: Option<AttackDef>,
}

/// A blow at the nearest other unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttackDef {
    /// The health that it takes.
    pub damage: u32,
    /// From centre to centre.
    pub reach: Length,
    /// How long others see the swing.
    pub duration: Ticks,
    /// From one attack to the next.
    pub cooldown: Ticks,
}

/// A message of the game's own, which a player may send to all who see its unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MessageDef {
    /// What the game's files call it.
    pub name: String,
    /// The longest payload.
    pub max_bytes: u16,
    /// From one to the next, for one player. One that comes sooner is not passed on.
    pub cooldown: Ticks,
}

/// Rules that break the [`limits`], and the part that does.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are out of range: {0}")]
pub struct RulesError(String);

impl Rules {
    /// The definition of `kind`, which must come from these rules.
    pub fn unit(&self, kind: UnitKind) -> &UnitDef {
        &self.units[usize::from(kind.0)]
    }

    /// The definition of `kind`, if the game has one.
    pub fn message(&self, kind: MessageKind) -> Option<&MessageDef> {
        self.messages.get(usize::from(kind.0))
    }

    /// The message that the game's files call `name`.
    pub fn message_named(&self, name: &str) -> Option<MessageKind> {
        self.messages.iter().position(|message| message.name == name).map(|index| MessageKind(index as u8))
    }

    /// Checks rules that were built in code or came over the network.
    pub fn check(&self) -> Result<(), RulesError> {
        let require = |holds: bool, part: &str| if holds { Ok(()) } else { Err(RulesError(part.to_owned())) };
        require(TickRate::RANGE.contains(&self.tick_rate.0), "the tick rate")?;
        require(self.units.len() <= limits::UNIT_KINDS, "the number of units")?;
        require(usize::from(self.player.0) < self.units.len(), "the player's unit")?;
        require(self.messages.len() <= limits::MESSAGES, "the number of messages")?;
        self.units.iter().try_for_each(|unit| require(unit.is_in_range(), &unit.name))?;
        self.messages.iter().try_for_each(|message| require(message.is_in_range(), &message.name))
    }
}

impl UnitDef {
    fn is_in_range(&self) -> bool {
        limits::HEALTH.contains(&self.health)
            && limits::SPEED.contains(&self.speed)
            && limits::RADIUS.contains(&self.radius)
            && self.attack.as_ref().is_none_or(AttackDef::is_in_range)
    }
}

impl AttackDef {
    fn is_in_range(&self) -> bool {
        limits::DAMAGE.contains(&self.damage)
            && limits::REACH.contains(&self.reach)
            && limits::SPAN.contains(&self.duration)
            && limits::SPAN.contains(&self.cooldown)
    }
}

impl MessageDef {
    fn is_in_range(&self) -> bool {
        limits::MESSAGE_BYTES.contains(&self.max_bytes) && limits::SPAN.contains(&self.cooldown)
    }
}
