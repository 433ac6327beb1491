//! The manual's reference page.

mod outline;
mod vocabulary;

use crate::catalog::{Catalog, Entry, Slot, Type};
use crate::prose;
use madang_rules::reflect::{About, Field};
use outline::{Heading, Outline};

/// A choice of at most this many words lists them wherever it is used.
const INLINE_WORDS: usize = 4;

/// The reference as Markdown: a section for each title and record, and then effects and formulas. The records
/// must have their defaults, and do not keep them.
pub fn reference(sections: &mut [(&str, &mut dyn Field)]) -> String {
    let mut catalog = Catalog::default();
    let sections = sections.iter_mut().map(|(title, record)| (*title, catalog.add(*record))).collect();
    let page = Page { outline: Outline::new(&catalog, sections), catalog };
    let mut blocks =
        vec![include_str!("preface.md").replace("{contents}", &page.contents()).trim().to_owned()];
    for heading in &page.outline.headings {
        blocks.push(format!("{} {}", "#".repeat(heading.level), heading.title));
        blocks.push(page.body(heading));
    }
    blocks.push(vocabulary::section());
    blocks.join("\n\n")
}

/// A Markdown table.
fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [impl AsRef<str>; N]>) -> String {
    let mut lines = vec![format!("| {} |", header.join(" | ")), "|---".repeat(N) + "|"];
    for row in rows {
        let cells = row.map(|cell| cell.as_ref().replace('|', "\\|").replace("\n\n", " "));
        lines.push(format!("| {} |", cells.join(" | ")));
    }
    lines.join("\n")
}

struct Page {
    catalog: Catalog,
    outline: Outline,
}

impl Page {
    /// A line for each section, with the records in it.
    fn contents(&self) -> String {
        let (mut contents, mut separator) = (String::new(), "");
        for (heading, address) in self.outline.addresses().filter(|(heading, _)| heading.level <= 3) {
            let link = format!("[{}]({address})", heading.title);
            contents +=
                &if heading.level == 2 { format!("\n- **{link}**") } else { format!("{separator}{link}") };
            separator = if heading.level == 2 { ": " } else { ", " };
        }
        contents.trim_start().to_owned()
    }

    fn body(&self, heading: &Heading) -> String {
        let Some(entry) = heading.topic.entry() else {
            return prose::capitalised(&self.kind(&heading.topic));
        };
        match &self.catalog.entries[entry] {
            Entry::Record(about, _) => {
                let rows = self.catalog.listed_slots(entry).into_iter().map(|slot| self.row(slot));
                format!("{}\n\n{}", self.doc(about.doc), table(["Field", "Type", "Default", "Meaning"], rows))
            }
            Entry::Choice(about) => {
                let rows =
                    about.parts.iter().map(|word| [format!("`\"{}\"`", word.name), self.doc(word.doc)]);
                format!("{}\n\n{}", self.doc(about.doc), table(["Word", "Meaning"], rows))
            }
            Entry::Variant(records) => {
                let rows = records.iter().filter_map(|&record| {
                    let doc = self.doc(self.about(record)?.doc);
                    let first_sentence = doc.split_inclusive(". ").next()?.trim().to_owned();
                    Some([self.link(record), first_sentence])
                });
                format!(
                    "A table is the first of these whose field it has.\n\n{}",
                    table(["Field", "Meaning"], rows)
                )
            }
        }
    }

    fn row(&self, Slot { part, holds, default }: &Slot) -> [String; 4] {
        let meaning = self.doc(part.doc);
        if part.flat {
            let is_variant = holds.entry().is_some_and(|entry| self.about(entry).is_none());
            let which = if is_variant { "those of one" } else { "those under" };
            return ["…".into(), format!("{which} {}", self.kind(holds)), String::new(), meaning];
        }
        let default = match default {
            _ if part.required => "**required**".to_owned(),
            Some(default) => format!("`{default}`"),
            None => String::new(),
        };
        [format!("`{}`", part.name), self.kind(holds), default, meaning]
    }

    fn kind(&self, holds: &Type) -> String {
        match holds {
            Type::Flag => "`true` or `false`".into(),
            Type::Text => "text".into(),
            Type::Constant(quantity) => prose::quantity(quantity),
            Type::Formula(quantity) => format!("[ƒ](#formulas) {}", prose::quantity(quantity)),
            Type::Name { namespace, declares: false } => format!("{} name", namespace.word()),
            Type::Name { namespace, declares: true } => format!("new {} name", namespace.word()),
            Type::Who => "[party](#parties)".into(),
            Type::Entry(entry) => match &self.catalog.entries[*entry] {
                Entry::Choice(about) if about.parts.len() <= INLINE_WORDS => {
                    let words: Vec<_> = about.parts.iter().map(|word| format!("`{}`", word.name)).collect();
                    format!("[{}]({})", words.join(", "), self.heading(*entry).1)
                }
                _ => self.link(*entry),
            },
            Type::Optional(inner) => self.kind(inner),
            Type::List(item) => match **item {
                Type::Entry(entry) if self.catalog.effect == Some(entry) => self.kind(item),
                Type::Name { .. } => format!("list of {}s", self.kind(item)),
                _ => format!("list of {}", self.kind(item)),
            },
            Type::Map(namespace, value) => format!("table: {} name → {}", namespace.word(), self.kind(value)),
        }
    }

    fn link(&self, entry: usize) -> String {
        let (title, address) = self.heading(entry);
        format!("[{}]({address})", title.to_lowercase())
    }

    fn heading(&self, entry: usize) -> (&str, &str) {
        self.outline.find(entry).expect("the outline places whatever a table lists")
    }

    fn doc(&self, doc: &str) -> String {
        prose::markdown(doc, |name| {
            let is_named = |&entry: &usize| self.about(entry).is_some_and(|about| about.name == name);
            Some(self.outline.find((0..self.catalog.entries.len()).find(is_named)?)?.1.to_owned())
        })
    }

    fn about(&self, entry: usize) -> Option<&'static About> {
        match self.catalog.entries[entry] {
            Entry::Record(about, _) | Entry::Choice(about) => Some(about),
            Entry::Variant(_) => None,
        }
    }
}
