//! The further words of a behaviour's formulas, and places.

use super::cursor::Cursor;
use super::{Compiler, Dimension, Term};
use crate::reader::Read;
use crate::report::Want;
use crate::tree::Spot;
use madang_rules::*;

/// The functions that give a place or a step.
pub(super) const FUNCTIONS: [&str; 5] = ["facing", "right", "velocity", "direction", "region"];

/// Whether a behaviour's formula would not take the name for a variable.
pub(crate) fn is_reserved_in_behaviours(name: &str) -> bool {
    let parties = Who::BEHAVIOUR_WORDS.into_iter().map(|(_, word)| word);
    parties.chain(Notion::ALL.iter().map(|notion| notion.word())).any(|word| word.eq_ignore_ascii_case(name))
}

impl Compiler<'_> {
    /// A word by itself, if it has a meaning that only behaviours give it.
    pub(super) fn thought(&mut self, word: &str, spot: Spot) -> Option<Term> {
        let (thought, dimension) = match self.reader.known_party(word) {
            Some(who) if self.is_place => (Thought::Place(who), Dimension::PLACE),
            Some(who) => (Thought::Exists(who), Dimension::NONE),
            None => {
                let &notion = Notion::ALL.iter().find(|notion| notion.word().eq_ignore_ascii_case(word))?;
                let is_time = matches!(notion, Notion::Clock | Notion::Time | Notion::Stranded);
                (Thought::Notion(notion), if is_time { Dimension::TIME } else { Dimension::NONE })
            }
        };
        Some(self.reading(Reading::Thought(thought), Some(dimension), spot))
    }

    /// What follows `WHO.`, if only behaviours have it. A game's own stats and resources come first.
    pub(super) fn regard(&mut self, cursor: &mut Cursor<'_>) -> Option<Regard> {
        let lexicon = &self.reader.lexicon;
        let is_free = |word| Want::Attribute.namespaces().all(|sort| lexicon.find(sort, word).is_none());
        Regard::ALL.iter().copied().find(|regard| is_free(regard.word()) && cursor.eat(regard.word()))
    }

    /// The arguments of one of the [`FUNCTIONS`].
    pub(super) fn step(&mut self, cursor: &mut Cursor<'_>, function: &str, spot: Spot) -> Read<Term> {
        if !self.is_place {
            let message = format!("`{function}` has two axes, and a number is needed here");
            return self.refuse(spot, message, "use it where a place is wanted, such as in `go`");
        }
        if function == "direction" {
            return self.between(
                cursor,
                |a, b| Reading::Thought(Thought::Direction(a, b)),
                Dimension::DIRECTION,
            );
        }
        let (word, spot) = self.word(cursor, "a name")?;
        let (thought, dimension) = match Bearing::ALL.iter().find(|bearing| bearing.word() == function) {
            Some(&bearing) => (
                Thought::Bearing(bearing, self.reader.party(word, spot)?),
                if bearing == Bearing::Velocity { Dimension::VELOCITY } else { Dimension::DIRECTION },
            ),
            None => {
                let region = self.reader.refer(Want::Name(Namespace::Region), word, spot)?;
                (Thought::Region(RegionId(region)), Dimension::PLACE)
            }
        };
        Ok(self.reading(Reading::Thought(thought), Some(dimension), spot))
    }

    /// `[x, z]`. `item` compiles the next item, and says whether another follows.
    pub(super) fn pair(&mut self, mut item: impl FnMut(&mut Self) -> Read<(Term, bool)>) -> Read<Term> {
        let (x, has_more) = item(self)?;
        if !has_more {
            return Ok(x);
        } else if !self.is_place {
            return self.refuse(x.spot, "a number is needed here, and this is a list", "give one value");
        }
        let (z, has_more) = item(self)?;
        let is_metres =
            |term: Term| term.dimension.is_none_or(|own| [Dimension::NONE, Dimension::LENGTH].contains(&own));
        if has_more || !is_metres(x) || !is_metres(z) {
            return self.refuse(x.spot, "a place is two numbers", "write `[x, z]`, in metres");
        }
        Ok(self.apply(Op::Pair, Term { constant: None, dimension: Some(Dimension::PLACE), ..x }))
    }

    /// Stats and variables have no known dimension, so this is all that can be asked of a formula with those.
    pub(super) fn names_a_place(&self) -> bool {
        use Thought::{Place, Region};
        let is_place = |op: &Op| matches!(op, Op::Pair | Op::Read(Reading::Thought(Place(_) | Region(_))));
        self.ops.iter().any(is_place)
    }
}
