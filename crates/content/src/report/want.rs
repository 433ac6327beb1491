//! What a missing name should have been, and what to do about it.

use crate::formula;
use crate::lexicon::{Lexicon, Standing};
use crate::spelling::{self, Speller};
use madang_rules::{Local, Namespace, Notion, Regard, Who};

/// What a word must name where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Want {
    Name(Namespace),
    /// What follows `WHO.` in a formula.
    Attribute,
    /// A word by itself in a formula.
    Number,
    /// One of the parties to an effect, or a mark.
    Party,
    /// A variable that holds a unit.
    Mark,
}

impl Want {
    pub fn word(self) -> &'static str {
        match self {
            Self::Name(namespace) => namespace.word(),
            Self::Attribute => "stat or resource",
            Self::Number => "variable",
            Self::Party => "party or mark",
            Self::Mark => "marked or placed unit",
        }
    }

    /// Where its names are. The first is the usual one.
    pub fn namespaces(self) -> impl Iterator<Item = Namespace> {
        let (first, second) = match self {
            Self::Name(namespace) => (namespace, None),
            Self::Attribute => (Namespace::Stat, Some(Namespace::Resource)),
            Self::Number | Self::Party | Self::Mark => (Namespace::Variable, None),
        };
        std::iter::once(first).chain(second)
    }

    pub fn is_met_by(self, standing: Standing) -> bool {
        standing >= if matches!(self, Self::Party | Self::Mark) { Standing::Mark } else { Standing::Defined }
    }

    /// Whether the name has been declared by now, or may be missing through another mistake.
    pub(super) fn is_excused(self, name: &str, lexicon: &Lexicon) -> bool {
        self.namespaces().any(|namespace| {
            lexicon.find(namespace, name).is_some_and(|(_, standing)| self.is_met_by(standing))
                || lexicon.is_in_doubt(namespace, name)
        })
    }

    pub(super) fn remedy(self, name: &str, lexicon: &Lexicon, speller: &mut Speller<'_>) -> String {
        let exists = |namespace| lexicon.find(namespace, name).is_some();
        let is_party = Who::WORDS.iter().any(|(_, word)| word.eq_ignore_ascii_case(name));
        match self {
            Self::Number if Self::Attribute.namespaces().any(exists) => {
                return format!("say whose it is, as in `caster.{name}` or, in a behaviour, `self.{name}`");
            }
            Self::Number if exists(Namespace::Region) => {
                return format!("for the region, write `region({name})` or `target.in.{name}`");
            }
            Self::Number if is_party => return format!("say what to read of it, as in `{name}.alive`"),
            Self::Party | Self::Mark if exists(Namespace::Variable) => {
                return "`set` gives a variable a number; to give it a unit, use `mark`".to_owned();
            }
            _ => {}
        }
        let parties = Who::WORDS.iter().chain(&Who::BEHAVIOUR_WORDS).map(|&(_, word)| word);
        let mut candidates: Vec<&str> = match self {
            Self::Attribute => {
                formula::attribute_words().chain(Regard::ALL.iter().map(|regard| regard.word())).collect()
            }
            Self::Number => Local::ALL
                .iter()
                .map(|local| local.word())
                .chain(Notion::ALL.iter().map(|notion| notion.word()))
                .chain(parties)
                .collect(),
            Self::Party => parties.collect(),
            Self::Name(_) | Self::Mark => Vec::new(),
        };
        if candidates.iter().any(|word| word.eq_ignore_ascii_case(name)) {
            return format!("only a behaviour has `{name}`; otherwise {}", self.how_to_declare(name));
        }
        self.namespaces().for_each(|namespace| candidates.extend(speller.candidates(namespace, name)));
        spelling::nearest(name, candidates).map_or_else(|| self.how_to_declare(name), spelling::did_you_mean)
    }

    fn how_to_declare(self, name: &str) -> String {
        use Namespace::*;
        match self {
            Self::Name(sort @ (Unit | Skill | Buff | Behaviour | Spawner)) => {
                format!("add {}/{name}.toml, or a row for it", sort.folder().unwrap_or_default())
            }
            Self::Name(sort @ (Stat | Resource | DamageType | Team | Message)) => {
                format!("add it to [{}s] in game.toml", sort.word().replace(' ', "_"))
            }
            Self::Attribute => "add it to [stats] or [resources] in game.toml".to_owned(),
            Self::Name(Tag) => {
                "put it in the `tags` of a unit, skill, buff, effect or damage type".to_owned()
            }
            Self::Name(Region) => "draw a region of that name in a zone's map".to_owned(),
            Self::Name(Variable) | Self::Number => "a `set` or `mark` effect must give it a value".to_owned(),
            Self::Party => {
                let parties = Who::WORDS.map(|(_, word)| word).join("`, `");
                format!(
                    "use one of `{parties}`, or a name that a `mark` effect remembers or a test places; \
                     in a trigger, `other` is the attacker or the victim, and a behaviour has `self`, `home` and `leader`"
                )
            }
            Self::Mark => "a `mark` effect must remember it, or a test must place it".to_owned(),
        }
    }
}
