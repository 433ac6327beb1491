//! What a formula can ask about.

use super::Thought;
use crate::reflect::{Field, Place, choice};
use crate::{BuffId, Names, RegionId, ResourceId, SkillId, StatId, Tag, UnitKind, Variable};
use serde::{Deserialize, Serialize};

/// A party to an effect: a unit, and the place where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Who {
    /// The unit that cast the skill or gave the buff.
    #[default]
    Caster,
    /// The unit that effects act on.
    Target,
    /// The caster's summoner, or the caster itself if it has none.
    Owner,
    /// The unit that has the buff or trigger, and otherwise the caster.
    Bearer,
    /// The other party to a trigger, such as the attacker.
    Other,
    /// No unit, but the place where the effect happens.
    Here,
    /// The unit or the place that a `mark` effect of this cast remembered.
    Mark(Variable),
    /// In a behaviour, the place that its unit belongs to.
    Home,
    /// In a behaviour, the leader of its unit's squad, or else its `owner`.
    Leader,
}

impl Who {
    /// Each party but the marks, with its word.
    pub const WORDS: [(Self, &str); 6] = [
        (Self::Caster, "caster"),
        (Self::Target, "target"),
        (Self::Owner, "owner"),
        (Self::Bearer, "bearer"),
        (Self::Other, "other"),
        (Self::Here, "here"),
    ];

    /// The further words that behaviours have.
    pub const BEHAVIOUR_WORDS: [(Self, &str); 3] =
        [(Self::Caster, "self"), (Self::Home, "home"), (Self::Leader, "leader")];

    /// As it is written in a file.
    pub fn word(self, names: &Names) -> &str {
        match self {
            Self::Mark(variable) => names.of(variable),
            _ => Self::WORDS
                .iter()
                .chain(&Self::BEHAVIOUR_WORDS)
                .find(|&&(who, _)| who == self)
                .map_or("", |(_, word)| word),
        }
    }

    pub(crate) fn is_named_in(self, names: &Names) -> bool {
        !matches!(self, Self::Mark(variable) if !names.has(variable))
    }
}

impl Field for Who {
    fn place(&mut self) -> Place<'_> {
        Place::Who(self)
    }
}

choice! {
    /// A number that belongs to the running effect. Where it does not apply, it is 0.
    pub enum Local {
        /// The skill's rank when it was cast.
        Rank = "rank",
        /// In a damage or healing formula, the amount so far. In a trigger, the damage or healing that set it off.
        Amount = "amount",
        /// In a trigger, how much of the damage went past empty, or of the healing past full.
        Excess = "excess",
        /// How long the key was held, in seconds.
        Held = "held",
        /// How many came before this one: rounds of a `repeat`, jumps of a `chain`, units of a `select`, hits of a
        /// missile, or ticks of a channel, buff or area.
        Index = "index",
        /// How many units the latest `select` found.
        Found = "found",
        /// The stacks of the buff that the formula belongs to.
        Stacks = "stacks",
        /// A new number from 0 up to 1 each time that it is read. Only the server knows it.
        Random = "random",
    }
}

/// Something about a unit. All are 0 if there is no such unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attribute {
    /// `WHO.STAT`: with its buffs counted.
    Stat(StatId),
    /// `WHO.RESOURCE`: how much it has now.
    Resource(ResourceId),
    /// `WHO.alive`.
    Alive,
    /// `WHO.moving`: it walks or dashes.
    Moving,
    /// `WHO.casting`: it is in any phase of a skill but its recovery.
    Casting,
    /// `WHO.winding_up`.
    WindingUp,
    /// `WHO.enemy`: it is the caster's enemy.
    Enemy,
    /// `WHO.shield`: what its shields have left.
    Shield,
    /// `WHO.is.UNIT`: its definition is that one or extends it.
    Is(UnitKind),
    /// `WHO.has.TAG`: its definition or one of its buffs has the tag.
    Has(Tag),
    /// `WHO.buff.BUFF`: the stacks that it has.
    Buff(BuffId),
    /// `WHO.my_buff.BUFF`: the stacks that it has from the caster.
    MyBuff(BuffId),
    /// `WHO.rank.SKILL`.
    Rank(SkillId),
    /// `WHO.cooldown.SKILL`: the seconds until it has a charge.
    Cooldown(SkillId),
    /// `WHO.charges.SKILL`.
    Charges(SkillId),
    /// `WHO.summons.UNIT`: how many living summons of that kind it has.
    Summons(UnitKind),
    /// `WHO.in.REGION`.
    In(RegionId),
}

impl Attribute {
    /// Each attribute that takes no name, with its word.
    pub const WORDS: [(Self, &str); 6] = [
        (Self::Alive, "alive"),
        (Self::Moving, "moving"),
        (Self::Casting, "casting"),
        (Self::WindingUp, "winding_up"),
        (Self::Enemy, "enemy"),
        (Self::Shield, "shield"),
    ];

    /// The word that comes before its name, if any, and its name. `None` if `names` lacks that.
    pub(super) fn words(self, names: &Names) -> Option<(&str, &str)> {
        fn named<'a>(word: &'a str, id: impl crate::Id, names: &'a Names) -> Option<(&'a str, &'a str)> {
            names.has(id).then(|| (word, names.of(id)))
        }
        match self {
            Self::Stat(id) => named("", id, names),
            Self::Resource(id) => named("", id, names),
            Self::Is(id) => named("is.", id, names),
            Self::Has(id) => named("has.", id, names),
            Self::Buff(id) => named("buff.", id, names),
            Self::MyBuff(id) => named("my_buff.", id, names),
            Self::Rank(id) => named("rank.", id, names),
            Self::Cooldown(id) => named("cooldown.", id, names),
            Self::Charges(id) => named("charges.", id, names),
            Self::Summons(id) => named("summons.", id, names),
            Self::In(id) => named("in.", id, names),
            _ => Self::WORDS.iter().find(|&&(plain, _)| plain == self).map(|&(_, word)| ("", word)),
        }
    }
}

/// One question of a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reading {
    /// Its word alone.
    Local(Local),
    /// Its name alone: the number that was set, 1 for a mark, or 0 before either.
    Variable(Variable),
    /// `WHO.…`.
    Of(Who, Attribute),
    /// `distance(A, B)`: in metres, from centre to centre.
    Distance(Who, Who),
    /// `angle(A, B)`: where B is as A faces, from 0 degrees in front to 180 behind.
    Angle(Who, Who),
    /// `same(A, B)`: they are one unit.
    Same(Who, Who),
    /// What only a behaviour can ask. Anywhere else it is 0.
    Thought(Thought),
}

impl Reading {
    pub(crate) fn is_named_in(self, names: &Names) -> bool {
        match self {
            Self::Local(_) => true,
            Self::Thought(thought) => thought.is_named_in(names),
            Self::Variable(variable) => names.has(variable),
            Self::Of(who, attribute) => who.is_named_in(names) && attribute.words(names).is_some(),
            Self::Distance(a, b) | Self::Angle(a, b) | Self::Same(a, b) => {
                a.is_named_in(names) && b.is_named_in(names)
            }
        }
    }

    /// As it is written in a formula.
    pub fn text(self, names: &Names) -> String {
        let call = |name: &str, a: Who, b: Who| format!("{name}({}, {})", a.word(names), b.word(names));
        match self {
            Self::Local(local) => local.word().to_owned(),
            Self::Thought(thought) => thought.text(names),
            Self::Variable(variable) => names.of(variable).to_owned(),
            Self::Of(who, attribute) => {
                let (word, name) = attribute.words(names).unwrap_or_default();
                format!("{}.{word}{name}", who.word(names))
            }
            Self::Distance(a, b) => call("distance", a, b),
            Self::Angle(a, b) => call("angle", a, b),
            Self::Same(a, b) => call("same", a, b),
        }
    }
}
