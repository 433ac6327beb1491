//! "Did you mean".

use crate::lexicon::{Lexicon, Standing};
use madang_rules::Namespace;

/// How many names a run may look at in full searches. After that a search looks only at the names that sort
/// beside the misspelt one, so thousands of mistakes among thousands of names stay quick.
const COMPARISONS_MAX: usize = 30_000;
/// How many it then looks at on each side.
const NEIGHBOURS: usize = 2;

/// The candidate that `written` is most likely a slip for, if any is near.
pub(crate) fn nearest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.to_ascii_lowercase();
    let length = written.chars().count();
    let slips_max = (length / 3).clamp(1, 3);
    let near =
        candidates.into_iter().filter(|candidate| candidate.chars().count().abs_diff(length) <= slips_max);
    let scored =
        near.map(|candidate| (strsim::osa_distance(&written, &candidate.to_ascii_lowercase()), candidate));
    scored.filter(|&(slips, _)| slips <= slips_max && slips < length).min().map(|(_, candidate)| candidate)
}

pub(crate) fn did_you_mean(word: &str) -> String {
    format!("did you mean `{word}`?")
}

/// The nearest of `words`, or else all of them.
pub(crate) fn choose_among(written: &str, words: &[&str]) -> String {
    let all = || format!("use one of `{}`", words.join("`, `"));
    nearest(written, words.iter().copied()).map_or_else(all, did_you_mean)
}

/// Finds near names in a [`Lexicon`].
pub(crate) struct Speller<'a> {
    lexicon: &'a Lexicon,
    sorted: [Option<Vec<&'a str>>; Namespace::ALL.len()],
    comparisons: usize,
}

impl<'a> Speller<'a> {
    pub fn new(lexicon: &'a Lexicon) -> Self {
        Self { lexicon, sorted: Default::default(), comparisons: 0 }
    }

    /// The names that are worth comparing with `written`.
    pub fn candidates(&mut self, namespace: Namespace, written: &str) -> Vec<&'a str> {
        let names = self.sorted[namespace as usize].get_or_insert_with(|| {
            let known = self.lexicon.all(namespace).filter(|&(_, standing)| standing != Standing::Absent);
            let mut names: Vec<_> = known.map(|(name, _)| name).collect();
            names.sort_unstable();
            names
        });
        if self.comparisons < COMPARISONS_MAX {
            self.comparisons += names.len();
            return names.clone();
        }
        let at = names.partition_point(|name| *name < written);
        names[at.saturating_sub(NEIGHBOURS)..names.len().min(at + NEIGHBOURS)].to_vec()
    }
}
