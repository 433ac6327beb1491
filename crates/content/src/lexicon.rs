//! Every name of a game, with its id.

use crate::formula;
use crate::limits::NAME_BYTES;
use crate::report::Mistake;
use crate::tree::{NONE, Spot};
use madang_rules::{Names, Namespace, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, StrExt};

/// What a name stands for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// Nothing: it was removed since an earlier load, or has yet to be declared.
    Absent,
    /// A definition that is only there to be extended.
    Abstract,
    Defined,
    /// A variable that can hold a unit.
    Mark,
}

#[derive(Clone, Default)]
pub(crate) struct Lexicon {
    sorts: [Sort; Namespace::ALL.len()],
    /// The words of whatever could not be read. Any of them may have been meant to declare a name.
    doubts: FxHashSet<SmolStr>,
}

#[derive(Clone, Default)]
struct Sort {
    names: Vec<(SmolStr, Standing)>,
    /// By the name in lower case.
    ids: FxHashMap<SmolStr, u16>,
    is_incomplete: bool,
}

pub(crate) fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn folded(name: &str) -> SmolStr {
    name.to_ascii_lowercase_smolstr()
}

/// Compares names without regard to ASCII letter case.
pub(crate) fn order(one: &str, other: &str) -> std::cmp::Ordering {
    one.bytes().map(|byte| byte.to_ascii_lowercase()).cmp(other.bytes().map(|byte| byte.to_ascii_lowercase()))
}

/// The mistake in calling something `name`, if it is one.
pub(crate) fn misnomer(namespace: Namespace, name: &str, spot: Spot) -> Option<Mistake> {
    let remedy = if name.is_empty() || !name.chars().all(is_name_part) {
        "use only letters, digits and `_`".to_owned()
    } else if name.len() > NAME_BYTES {
        format!("use at most {NAME_BYTES} bytes")
    } else if name.eq_ignore_ascii_case(NONE) || formula::is_reserved(namespace, name) {
        "choose another: this word has a meaning of its own".to_owned()
    } else {
        return None;
    };
    Some(Mistake::new(spot, format!("a {} cannot be called `{name}`", namespace.word()), remedy))
}

impl Lexicon {
    /// With the ids of an earlier load, all absent until they are declared again.
    pub fn after(earlier: &Names) -> Self {
        let mut lexicon = Self::default();
        for &namespace in Namespace::ALL {
            earlier
                .all(namespace)
                .iter()
                .for_each(|name| _ = lexicon.enter(namespace, name, Standing::Absent));
        }
        lexicon
    }

    /// Raises the name to at least `standing`, and gives it an id if it has none. `None` if no id is left.
    pub fn enter(&mut self, namespace: Namespace, name: &str, standing: Standing) -> Option<u16> {
        let (sort, key) = (&mut self.sorts[namespace as usize], folded(name));
        if let Some(&id) = sort.ids.get(&key) {
            let known = &mut sort.names[usize::from(id)];
            if known.1 == Standing::Absent {
                known.0 = name.into();
            }
            known.1 = known.1.max(standing);
            return Some(id);
        }
        let id = (sort.names.len() < limits::names(namespace)).then_some(sort.names.len() as u16)?;
        sort.ids.insert(key, id);
        sort.names.push((name.into(), standing));
        Some(id)
    }

    /// As [`Self::enter`], with a mistake for the first name that is left without an id.
    pub fn declare(
        &mut self,
        namespace: Namespace,
        name: &str,
        standing: Standing,
        spot: Spot,
    ) -> Result<u16, Option<Box<Mistake>>> {
        self.enter(namespace, name, standing).ok_or_else(|| {
            let was_incomplete = std::mem::replace(&mut self.sorts[namespace as usize].is_incomplete, true);
            let message =
                format!("a game may have at most {} {}s", limits::names(namespace), namespace.word());
            let remedy = "remove some; names that were removed while it ran count until it is restarted";
            (!was_incomplete).then(|| Mistake::new(spot, message, remedy).into())
        })
    }

    /// The id and standing of a name, unless it is absent.
    pub fn find(&self, namespace: Namespace, name: &str) -> Option<(u16, Standing)> {
        let ids = &self.sorts[namespace as usize].ids;
        let &id = ids.get(name).or_else(|| ids.get(&folded(name)))?;
        Some((id, self.standing(namespace, id.into()))).filter(|&(_, standing)| standing != Standing::Absent)
    }

    pub fn name(&self, namespace: Namespace, id: usize) -> &str {
        self.sorts[namespace as usize].names.get(id).map_or("", |(name, _)| name)
    }

    pub fn standing(&self, namespace: Namespace, id: usize) -> Standing {
        self.sorts[namespace as usize].names.get(id).map_or(Standing::Absent, |&(_, standing)| standing)
    }

    pub fn set_standing(&mut self, namespace: Namespace, id: usize, standing: Standing) {
        if let Some(known) = self.sorts[namespace as usize].names.get_mut(id) {
            known.1 = standing;
        }
    }

    /// By id.
    pub fn all(&self, namespace: Namespace) -> impl ExactSizeIterator<Item = (&str, Standing)> {
        self.sorts[namespace as usize].names.iter().map(|(name, standing)| (name.as_str(), *standing))
    }

    pub fn count(&self, namespace: Namespace) -> usize {
        self.all(namespace).len()
    }

    /// Notes that `text` could not be read.
    pub fn doubt(&mut self, text: &str) {
        self.doubts.extend(text.split(|c| !is_name_part(c)).filter(|word| !word.is_empty()).map(folded));
    }

    /// Notes that any name of this sort may have been lost to a mistake.
    pub fn doubt_all(&mut self, namespace: Namespace) {
        self.sorts[namespace as usize].is_incomplete = true;
    }

    /// Whether another mistake may be the reason why the name is absent.
    pub fn is_in_doubt(&self, namespace: Namespace, name: &str) -> bool {
        let is_declared_by_a_word = namespace.folder().is_none();
        self.sorts[namespace as usize].is_incomplete
            || is_declared_by_a_word && self.doubts.contains(&folded(name))
    }

    /// Sorts the names from id `first` on, and returns the new id for each old one.
    pub fn sort_from(&mut self, namespace: Namespace, first: usize) -> Vec<u16> {
        let Sort { names, ids, .. } = &mut self.sorts[namespace as usize];
        names[first..].sort_by(|(one, _), (other, _)| order(one, other));
        let mut moves = vec![0; names.len()];
        for (id, (name, _)) in (0..u16::MAX).zip(names) {
            if let Some(old) = ids.insert(folded(name), id) {
                moves[usize::from(old)] = id;
            }
        }
        moves
    }

    pub fn names(&self) -> Names {
        let mut names = Names::default();
        for &namespace in Namespace::ALL {
            names.all_mut(namespace).extend(self.all(namespace).map(|(name, _)| name.to_owned()));
        }
        names
    }
}
