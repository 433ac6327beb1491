//! The names in a formula: what it asks of the world.

use super::cursor::Cursor;
use super::{Compiler, Dimension, Term};
use crate::reader::Read;
use crate::report::Want;
use crate::tree::Spot;
use madang_rules::*;

/// The attributes that take a name, as `is` does in `target.is.NAME`.
#[expect(clippy::type_complexity, reason = "the rows explain it")]
const NAMED: [(&str, Namespace, fn(u16) -> Attribute); 9] = [
    ("is", Namespace::Unit, |id| Attribute::Is(UnitKind(id))),
    ("has", Namespace::Tag, |id| Attribute::Has(Tag(id))),
    ("buff", Namespace::Buff, |id| Attribute::Buff(BuffId(id))),
    ("my_buff", Namespace::Buff, |id| Attribute::MyBuff(BuffId(id))),
    ("rank", Namespace::Skill, |id| Attribute::Rank(SkillId(id))),
    ("cooldown", Namespace::Skill, |id| Attribute::Cooldown(SkillId(id))),
    ("charges", Namespace::Skill, |id| Attribute::Charges(SkillId(id))),
    ("summons", Namespace::Unit, |id| Attribute::Summons(UnitKind(id))),
    ("in", Namespace::Region, |id| Attribute::In(RegionId(id))),
];

/// The words that can follow `WHO.` in any game.
pub(crate) fn attribute_words() -> impl Iterator<Item = &'static str> {
    Attribute::WORDS.into_iter().map(|(_, word)| word).chain(NAMED.into_iter().map(|(word, ..)| word))
}

/// Whether a formula would take the name for a word of its own.
pub(crate) fn is_reserved(namespace: Namespace, name: &str) -> bool {
    let is_name = |word: &str| word.eq_ignore_ascii_case(name);
    match namespace {
        Namespace::Stat | Namespace::Resource => attribute_words().any(is_name),
        Namespace::Variable => {
            let words = Who::WORDS
                .into_iter()
                .map(|(_, word)| word)
                .chain(Local::ALL.iter().map(|local| local.word()));
            words.chain(["and", "or", "not", "true", "false"]).any(is_name)
                || name.starts_with(|first: char| first.is_ascii_digit())
        }
        _ => false,
    }
}

impl Compiler<'_> {
    /// What begins with `word`: a local, a variable, or something about a party.
    pub(super) fn name(&mut self, cursor: &mut Cursor<'_>, word: &str, spot: Spot) -> Read<Term> {
        let reading = if cursor.eat(".") {
            let who = self.reader.party(word, spot)?;
            match self.reader.has_mind.then(|| self.regard(cursor)).flatten() {
                Some(regard) => Reading::Thought(Thought::Of(who, regard)),
                None => Reading::Of(who, self.attribute(cursor)?),
            }
        } else if let Some(term) = self.reader.has_mind.then(|| self.thought(word, spot)).flatten() {
            return Ok(term);
        } else if let Some(&local) = Local::ALL.iter().find(|local| local.word().eq_ignore_ascii_case(word)) {
            Reading::Local(local)
        } else {
            let variable = Variable(self.refer(Want::Number, word, spot));
            // Whether it is a mark may not be known yet, so the mind decides: a number stays one.
            if self.is_place {
                Reading::Thought(Thought::Place(Who::Mark(variable)))
            } else {
                Reading::Variable(variable)
            }
        };
        let dimension = match reading {
            Reading::Local(Local::Held) | Reading::Of(_, Attribute::Cooldown(_)) => Some(Dimension::TIME),
            Reading::Local(Local::Amount) | Reading::Variable(_) | Reading::Thought(Thought::Place(_)) => {
                None
            }
            Reading::Of(_, Attribute::Stat(_) | Attribute::Resource(_) | Attribute::Shield) => None,
            _ => Some(Dimension::NONE),
        };
        Ok(self.reading(reading, dimension, spot))
    }

    /// The arguments of a function of two parties.
    pub(super) fn between(
        &mut self,
        cursor: &mut Cursor<'_>,
        reading: fn(Who, Who) -> Reading,
        dimension: Dimension,
    ) -> Read<Term> {
        let (one, one_spot) = self.word(cursor, "a party")?;
        self.expect(cursor, ",")?;
        let (other, other_spot) = self.word(cursor, "a party")?;
        let reading = reading(self.reader.party(one, one_spot)?, self.reader.party(other, other_spot)?);
        Ok(self.reading(reading, Some(dimension), one_spot))
    }

    fn attribute(&mut self, cursor: &mut Cursor<'_>) -> Read<Attribute> {
        let (word, spot) = self.word(cursor, "a stat or a resource")?;
        if let Some(&(plain, _)) = Attribute::WORDS.iter().find(|(_, known)| known.eq_ignore_ascii_case(word))
        {
            return Ok(plain);
        }
        if let Some(&(_, namespace, named)) =
            NAMED.iter().find(|(known, ..)| known.eq_ignore_ascii_case(word))
        {
            self.expect(cursor, ".")?;
            let (name, spot) = self.word(cursor, "a name")?;
            return Ok(named(self.refer(Want::Name(namespace), name, spot)));
        }
        if let Some((id, _)) = self.reader.lexicon.find(Namespace::Resource, word) {
            return Ok(Attribute::Resource(ResourceId(id)));
        }
        let stat = StatId(self.refer(Want::Attribute, word, spot));
        // A misspelt `buff` is one mistake, and the name after it is not a second.
        if self.is_spoilt && cursor.eat(".") {
            cursor.word();
        }
        Ok(Attribute::Stat(stat))
    }

    fn refer(&mut self, want: Want, name: &str, spot: Spot) -> u16 {
        let id = self.reader.refer(want, name, spot);
        self.is_spoilt |= id.is_err();
        id.unwrap_or(0)
    }
}
