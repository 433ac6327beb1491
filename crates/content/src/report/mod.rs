//! Gathers the mistakes of one run, and tells each once, with how it comes about.

mod want;

pub(crate) use want::Want;

use crate::lexicon::Lexicon;
use crate::spelling::{self, Speller};
use crate::tree::{Origin, Spot};
use crate::{Diagnostic, Diagnostics};
use madang_rules::Namespace;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// The most ancestors that a note lists.
const CHAIN_MAX: usize = 8;

/// A diagnostic to be. Finding its line and its remedy waits until it is known to be needed.
#[derive(Clone)]
pub struct Mistake {
    pub spot: Spot,
    message: String,
    remedy: Remedy,
    see: Option<(&'static str, Spot)>,
    /// The `$value` through which it was reached.
    via: Option<Spot>,
}

#[derive(Clone)]
enum Remedy {
    Said(String),
    /// One of these words was meant.
    Word(SmolStr, Vec<&'static str>),
    /// A name is missing. It is no mistake if something declares it later.
    Name(SmolStr, Want),
}

impl Mistake {
    pub fn new(spot: Spot, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::with(spot, message.into(), Remedy::Said(remedy.into()))
    }

    /// `written` is not one of `words`, each of which is a `what`.
    pub fn unknown_word(spot: Spot, what: &str, written: &str, words: Vec<&'static str>) -> Self {
        Self::with(spot, format!("there is no {what} `{written}` here"), Remedy::Word(written.into(), words))
    }

    pub(crate) fn unknown_name(spot: Spot, want: Want, written: &str) -> Self {
        let message = format!("there is no {} called `{written}`", want.word());
        Self::with(spot, message, Remedy::Name(written.into(), want))
    }

    fn with(spot: Spot, message: String, remedy: Remedy) -> Self {
        Self { spot, message, remedy, see: None, via: None }
    }

    /// Adds a note of `words` and a second place.
    pub fn see(self, words: &'static str, spot: Spot) -> Self {
        Self { see: Some((words, spot)), ..self }
    }

    pub fn via(self, via: Option<Spot>) -> Self {
        Self { via, ..self }
    }
}

/// A definition, as far as notes need to know it.
#[derive(Clone)]
pub(crate) struct Subject {
    pub name: SmolStr,
    pub name_spot: Spot,
    pub extent: Spot,
    pub parent: Option<usize>,
}

#[derive(Clone)]
struct Finding {
    mistake: Mistake,
    /// The first definition in which it showed.
    subject: Option<usize>,
    /// The latest, and how many came after the first.
    others: (Option<usize>, usize),
}

#[derive(Clone, Default)]
pub(crate) struct Report {
    files: Vec<Arc<Origin>>,
    pub subjects: Vec<Subject>,
    /// The one that is being read.
    pub subject: Option<usize>,
    findings: Vec<Finding>,
    /// Into `findings`. Whatever inherits a mistake finds it again, at the same place.
    known: FxHashMap<(Spot, String), usize>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// The number that the next file gets.
    pub fn next_file(&self) -> u32 {
        self.files.len() as u32
    }

    pub fn add_file(&mut self, origin: Origin) {
        self.files.push(origin.into());
    }

    pub fn add(&mut self, mistake: Mistake) {
        let subject = self.subject;
        match self.known.entry((mistake.spot, mistake.message.clone())) {
            Entry::Occupied(known) => {
                let (latest, count) = &mut self.findings[*known.get()].others;
                *count += usize::from(std::mem::replace(latest, subject) != subject);
            }
            Entry::Vacant(vacant) => {
                vacant.insert(self.findings.len());
                self.findings.push(Finding { mistake, subject, others: (subject, 0) });
            }
        }
    }

    /// Adds a missing name, in place of the vaguer mistake that the reader has made of it.
    pub fn reword(&mut self, mistake: Mistake) {
        let Remedy::Name(name, _) = &mistake.remedy else { return self.add(mistake) };
        let vaguer = Mistake::unknown_name(mistake.spot, Want::Name(Namespace::Variable), name);
        match self.known.get(&(vaguer.spot, vaguer.message)) {
            Some(&index) => self.findings[index].mistake = mistake,
            None => self.add(mistake),
        }
    }

    pub fn diagnostic(&self, spot: Spot, message: impl Into<String>) -> Diagnostic {
        self.files[spot.file as usize].diagnostic(spot, message.into())
    }

    /// Turns the mistakes so far into diagnostics. Every name that they may use must have been declared.
    pub fn settle(&mut self, lexicon: &Lexicon) {
        let mut speller = Speller::new(lexicon);
        self.known.clear();
        for finding in std::mem::take(&mut self.findings) {
            let remedy = match &finding.mistake.remedy {
                Remedy::Said(remedy) => remedy.clone(),
                Remedy::Word(written, words)
                    if self.is_strange_header(finding.mistake.spot, written, words) =>
                {
                    format!(
                        "begin the header with `#` to make the column a note, or {}",
                        spelling::choose_among(written, words)
                    )
                }
                Remedy::Word(written, words) => spelling::choose_among(written, words),
                Remedy::Name(written, want) if want.is_excused(written, lexicon) => continue,
                Remedy::Name(written, want) => want.remedy(written, lexicon, &mut speller),
            };
            let notes = self.notes(&finding);
            let mut diagnostic =
                self.diagnostic(finding.mistake.spot, finding.mistake.message).remedy(remedy);
            diagnostic.notes = notes;
            self.diagnostics.push(diagnostic);
        }
    }

    /// Every mistake, in the order of the files.
    pub fn finish(&mut self, lexicon: &Lexicon) -> Result<(), Diagnostics> {
        self.settle(lexicon);
        let mut all = std::mem::take(&mut self.diagnostics);
        all.sort_by(|one, other| {
            let [one, other] =
                [one, other].map(|at| (at.path.as_os_str(), at.sheet(), at.line(), at.column()));
            one.cmp(&other)
        });
        if all.is_empty() { Ok(()) } else { Err(Diagnostics(all)) }
    }

    /// Whether `written` is in a column's header, and like none of `words`.
    fn is_strange_header(&self, spot: Spot, written: &str, words: &[&str]) -> bool {
        self.files[spot.file as usize].is_header(spot)
            && spelling::nearest(written, words.iter().copied()).is_none()
    }

    fn location(&self, spot: Spot) -> String {
        self.diagnostic(spot, "").location()
    }

    fn notes(&self, Finding { mistake, subject, others }: &Finding) -> Vec<String> {
        let mut notes = Vec::new();
        notes.extend(mistake.see.map(|(words, spot)| format!("{words} {}", self.location(spot))));
        notes.extend(mistake.via.map(|spot| {
            format!("`{}` is used at {}", self.files[spot.file as usize].text(spot), self.location(spot))
        }));
        let Some(subject) = subject.map(|index| &self.subjects[index]) else { return notes };
        let is_own =
            |spot: Spot| subject.extent.contains(spot) || self.files[spot.file as usize].is_header(spot);
        if let Some(inherited) =
            [Some(mistake.spot), mistake.via].into_iter().flatten().find(|&spot| !is_own(spot))
        {
            notes.push(self.chain(subject, inherited));
            if others.1 > 0 {
                notes.push(format!("it shows in {} more that inherit it", others.1));
            }
        }
        notes
    }

    /// The way from `subject` up to the definition that says what is at `spot`.
    fn chain(&self, subject: &Subject, spot: Spot) -> String {
        let mut note = format!("it shows in `{}` ({})", subject.name, self.location(subject.name_spot));
        let parent = |child: &Subject| child.parent.map(|index| &self.subjects[index]);
        for ancestor in std::iter::successors(parent(subject), |child| parent(child)).take(CHAIN_MAX) {
            note += &format!(", which extends `{}`", ancestor.name);
            if ancestor.extent.contains(spot) {
                return note;
            }
        }
        note + ", and so on"
    }
}
