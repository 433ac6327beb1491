//! The order of the page's headings, and the anchor of each.

use crate::catalog::{Catalog, Entry, Type};
use crate::prose;

pub struct Heading {
    pub level: usize,
    pub title: String,
    /// What stands under it.
    pub topic: Type,
}

/// Each entry comes once, after the first record that uses it. Effects, which most sections use, come last.
pub struct Outline {
    pub headings: Vec<Heading>,
    anchors: Vec<String>,
}

impl Outline {
    pub fn new(catalog: &Catalog, sections: Vec<(&str, Type)>) -> Self {
        let effects = catalog.effect.map(|effect| ("Effects", Type::Entry(effect)));
        let sections: Vec<_> = sections.into_iter().chain(effects).collect();
        let mut planner =
            Planner { catalog, placed: vec![false; catalog.entries.len()], headings: Vec::new() };
        for entry in sections.iter().filter_map(|(_, topic)| topic.entry()) {
            planner.placed[entry] = true;
        }
        for (title, topic) in sections {
            planner.place(2, title.to_owned(), topic);
        }
        let mut anchors: Vec<String> = Vec::new();
        for Heading { title, .. } in &planner.headings {
            // GitHub numbers the repeats of a heading.
            let numbered = (1..).map(|repeat| format!("{}-{repeat}", anchor(title)));
            let mut candidates = std::iter::once(anchor(title)).chain(numbered);
            anchors.extend(candidates.find(|candidate| !anchors.contains(candidate)));
        }
        Self { headings: planner.headings, anchors }
    }

    /// Each heading with the address that leads to it.
    pub fn addresses(&self) -> impl Iterator<Item = (&Heading, &str)> {
        self.headings.iter().zip(self.anchors.iter().map(String::as_str))
    }

    /// The heading of an entry, and its address. One whose fields are listed in another's table has none.
    pub fn find(&self, entry: usize) -> Option<(&str, &str)> {
        let found = self.addresses().find(|(heading, _)| heading.topic.entry() == Some(entry));
        found.map(|(heading, address)| (heading.title.as_str(), address))
    }
}

/// The address that GitHub gives a heading.
pub fn anchor(title: &str) -> String {
    let kept = title.chars().filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
    format!("#{}", kept.collect::<String>().to_lowercase().replace(' ', "-"))
}

struct Planner<'a> {
    catalog: &'a Catalog,
    placed: Vec<bool>,
    headings: Vec<Heading>,
}

impl Planner<'_> {
    fn place(&mut self, level: usize, title: String, topic: Type) {
        let entry = topic.entry();
        self.headings.push(Heading { level, title, topic });
        entry.into_iter().for_each(|entry| self.place_within(entry));
    }

    fn place_within(&mut self, entry: usize) {
        let catalog = self.catalog;
        if let Entry::Variant(records) = &catalog.entries[entry] {
            for &record in records {
                let key = catalog.first_slot(record).map_or("", |first| first.part.name);
                self.place_once(record, format!("`{key}`"));
            }
        }
        for slot in catalog.listed_slots(entry) {
            let Some(inner) = slot.holds.entry() else { continue };
            let title = match &catalog.entries[inner] {
                Entry::Record(about, _) | Entry::Choice(about) => prose::type_title(about.name),
                Entry::Variant(_) => prose::capitalised(&slot.part.name.replace('_', " ")),
            };
            self.place_once(inner, title);
        }
    }

    fn place_once(&mut self, entry: usize, title: String) {
        if !std::mem::replace(&mut self.placed[entry], true) {
            let level = if matches!(self.catalog.entries[entry], Entry::Choice(_)) { 4 } else { 3 };
            self.place(level, title, Type::Entry(entry));
        }
    }
}
