//! What all parts of one tooltip share: its language, its titles, and the bound on its length.

use super::{Line, LineKind, Tooltip};
use crate::language::{Language, plain_title};
use crate::prose::capitalised;
use fluent_bundle::{FluentArgs, FluentValue};
use madang_rules::{Fixed, Id, Namespace, Reading, Rules, StatId};
use std::cell::{Cell, RefCell};

/// The most effects, triggers, modifiers and definitions that a tooltip explains. It ends in "…" if there are more.
const TOPICS: usize = 128;
/// The most items of a list within a sentence.
const LIST_ITEMS: usize = 12;

pub struct Writer<'a> {
    language: &'a Language,
    pub rules: &'a Rules,
    pub read: &'a dyn Fn(Reading) -> Option<Fixed>,
    topics: Cell<usize>,
    explained: RefCell<Vec<(Namespace, usize)>>,
}

/// A line that has yet to get its capital and its full stop.
pub struct Draft {
    form: Form,
    text: String,
    details: Vec<Draft>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Fact,
    Sentence,
    /// A sentence that begins with when or whether it happens.
    Led,
    Heading,
}

impl Draft {
    pub fn fact(text: String) -> Self {
        Self { form: Form::Fact, text, details: Vec::new() }
    }

    pub fn sentence(text: String) -> Self {
        Self { form: Form::Sentence, text, details: Vec::new() }
    }

    /// Nothing, if there is nothing to put under it.
    pub fn heading(text: String, details: Vec<Self>) -> Option<Self> {
        (!details.is_empty()).then_some(Self { form: Form::Heading, text, details })
    }

    pub fn with(mut self, details: impl IntoIterator<Item = Self>) -> Self {
        self.details.extend(details);
        self
    }
}

impl<'a> Writer<'a> {
    pub fn new(language: &'a Language, rules: &'a Rules, read: &'a dyn Fn(Reading) -> Option<Fixed>) -> Self {
        Self { language, rules, read, topics: Cell::new(0), explained: RefCell::default() }
    }

    pub fn tooltip<I: Id>(&self, id: I, drafts: Vec<Draft>) -> Tooltip {
        let mut lines = self.finish(drafts);
        let plain = |kind, text| Line { kind, text, details: Vec::new() };
        lines.extend((self.topics.get() > TOPICS).then(|| plain(LineKind::Effect, say!(self, "more"))));
        let flavour = self.language.about(I::NAMESPACE, self.rules.names.of(id));
        lines.extend(flavour.map(|text| plain(LineKind::Flavour, text)));
        Tooltip { title: self.title(id), lines }
    }

    fn finish(&self, drafts: Vec<Draft>) -> Vec<Line> {
        let lines = drafts.into_iter().map(|Draft { form, text, details }| {
            let (kind, text) = match form {
                Form::Fact => (LineKind::Fact, text),
                Form::Sentence | Form::Led => (LineKind::Effect, say!(self, "sentence", text = text)),
                Form::Heading => (LineKind::Effect, say!(self, "heading", text = text)),
            };
            Line { kind, text: capitalised(&text), details: self.finish(details) }
        });
        lines.collect()
    }

    /// `lead`, such as "on hit", before one plain sentence or else above them all.
    pub fn led(&self, lead: String, mut drafts: Vec<Draft>) -> Option<Draft> {
        if let [only @ Draft { form: Form::Sentence, .. }] = &mut drafts[..] {
            (only.form, only.text) = (Form::Led, say!(self, "led", lead = lead, text = only.text));
            return drafts.pop();
        }
        Draft::heading(lead, drafts)
    }

    /// Counts one more topic, and says whether there is room for it.
    pub fn has_room(&self) -> bool {
        self.topics.set(self.topics.get() + 1);
        self.topics.get() <= TOPICS
    }

    /// Whether to explain a definition here. Each is explained once, so those that name each other come to an end.
    pub fn is_new<I: Id>(&self, id: I) -> bool {
        let (mut explained, key) = (self.explained.borrow_mut(), (I::NAMESPACE, id.index()));
        let is_new = !explained.contains(&key) && self.has_room();
        explained.extend(is_new.then_some(key));
        is_new
    }

    pub fn say<const N: usize>(&self, id: impl AsRef<str>, gaps: [(&str, String); N]) -> String {
        let gaps = gaps.into_iter().map(|(name, text)| match text.parse::<u32>() {
            // As a number, it can choose a plural.
            Ok(number) if number.to_string() == text => (name, FluentValue::from(number)),
            _ => (name, FluentValue::from(text)),
        });
        self.language.phrase(id.as_ref(), &FluentArgs::from_iter(gaps))
    }

    pub fn title<I: Id>(&self, id: I) -> String {
        let name = self.rules.names.of(id);
        let derived =
            || (I::NAMESPACE == Namespace::Stat).then(|| self.resource_stat(StatId(id.index() as u16)))?;
        self.language.title(I::NAMESPACE, name).or_else(derived).unwrap_or_else(|| plain_title(name))
    }

    /// The title of a stat that comes with a resource, made from the resource's.
    fn resource_stat(&self, stat: StatId) -> Option<String> {
        self.rules.game.resources.iter().find_map(|(resource, _)| {
            let stats = self.rules.stats_of(resource);
            let (_, id) = [(stats.max, "maximum"), (stats.regen, "regeneration")]
                .into_iter()
                .find(|own| own.0 == stat)?;
            Some(say!(self, id, resource = self.title(resource)))
        })
    }

    /// "A, B or C".
    pub fn any_of<I: Id>(&self, ids: &[I]) -> String {
        self.list("list-or", ids.iter().map(|&id| self.title(id)))
    }

    /// "A, B and C".
    pub fn all_of<I: Id>(&self, ids: &[I]) -> String {
        self.list("list-and", ids.iter().map(|&id| self.title(id)))
    }

    /// The items with commas between them, but the phrase `last` before the last.
    pub fn list(&self, last: &str, items: impl IntoIterator<Item = String>) -> String {
        let mut items: Vec<String> = items.into_iter().take(LIST_ITEMS + 1).collect();
        if let Some(excess) = items.get_mut(LIST_ITEMS) {
            *excess = say!(self, "more");
        }
        let end = items.pop().unwrap_or_default();
        let start = items.into_iter().reduce(|a, b| say!(self, "list-comma", a = a, b = b));
        start.map_or(end.clone(), |start| say!(self, last, a = start, b = end))
    }

    /// `text` with any notes after it in brackets.
    pub fn noted(&self, text: String, notes: impl IntoIterator<Item = Option<String>>) -> String {
        let notes = self.list("list-comma", notes.into_iter().flatten());
        if notes.is_empty() { text } else { say!(self, "noted", text = text, notes = notes) }
    }
}
