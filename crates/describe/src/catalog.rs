//! The types behind some fields, each listed once. Reflection shows values, so this makes one of everything.

use crate::prose;
use madang_rules::reflect::{About, Field, Part, Place, Record, Variant};
use madang_rules::task::Task;
use madang_rules::{Code, Effect, Namespace, Op, Quantity, Reading, Who};

/// What a field holds.
#[derive(Clone)]
pub enum Type {
    Flag,
    Text,
    Constant(&'static Quantity),
    Formula(&'static Quantity),
    Name {
        namespace: Namespace,
        declares: bool,
    },
    Who,
    /// A record, choice or variant, by its place in the catalog.
    Entry(usize),
    Optional(Box<Type>),
    List(Box<Type>),
    Map(Namespace, Box<Type>),
}

impl Type {
    /// The entry at its heart, if any.
    pub fn entry(&self) -> Option<usize> {
        match self {
            Self::Entry(entry) => Some(*entry),
            Self::Optional(inner) | Self::List(inner) | Self::Map(_, inner) => inner.entry(),
            _ => None,
        }
    }
}

/// A field of a record.
pub struct Slot {
    pub part: &'static Part,
    pub holds: Type,
    /// As a file would write it. `None` if it is absent or empty.
    pub default: Option<String>,
}

pub enum Entry {
    Record(&'static About, Vec<Slot>),
    Choice(&'static About),
    /// Its records.
    Variant(Vec<usize>),
}

#[derive(Default)]
pub struct Catalog {
    pub entries: Vec<Entry>,
    /// The entry of [`Effect`], once a list of them has been met.
    pub effect: Option<usize>,
    /// Records that were met only as another's field, whose defaults that record may have changed.
    provisional: Vec<usize>,
}

impl Catalog {
    /// Lists the type of `field`, which must have its defaults, and all types within it.
    pub fn add(&mut self, field: &mut dyn Field) -> Type {
        self.visit(field, true)
    }

    /// The fields of a record. Other entries have none.
    pub fn slots(&self, entry: usize) -> &[Slot] {
        match &self.entries[entry] {
            Entry::Record(_, slots) => slots,
            Entry::Choice(_) | Entry::Variant(_) => &[],
        }
    }

    /// A record's fields, or those of its parts if it only puts other records together.
    pub fn listed_slots(&self, entry: usize) -> Vec<&Slot> {
        let parts = self.slots(entry).iter().map(|slot| {
            let part = slot.holds.entry().filter(|_| slot.part.flat)?;
            Some(self.slots(part)).filter(|slots| !slots.is_empty())
        });
        parts.collect::<Option<Vec<_>>>().unwrap_or(vec![self.slots(entry)]).into_iter().flatten().collect()
    }

    /// A record's first field: the one that names it in a variant, and that a lone value is short for.
    pub fn first_slot(&self, entry: usize) -> Option<&Slot> {
        let first = self.slots(entry).first()?;
        if first.part.flat { self.first_slot(first.holds.entry()?) } else { Some(first) }
    }

    fn visit(&mut self, field: &mut dyn Field, has_own_defaults: bool) -> Type {
        match field.place() {
            Place::Flag(_) => Type::Flag,
            Place::Text(_) => Type::Text,
            Place::Constant(_, quantity) => Type::Constant(quantity),
            Place::Formula(_, quantity) => Type::Formula(quantity),
            Place::Name { namespace, declares, .. } => Type::Name { namespace, declares },
            Place::Who(_) => Type::Who,
            Place::Block(_) => {
                let effect = self.record(&mut Effect::default(), true);
                self.effect = Some(effect);
                Type::List(Type::Entry(effect).into())
            }
            Place::Tasks(_) => Type::List(Type::Entry(self.record(&mut Task::default(), true)).into()),
            Place::Choice(choice) => {
                let about = choice.about();
                Type::Entry(self.find(about).unwrap_or_else(|| self.push(Entry::Choice(about))))
            }
            Place::Record(record) => Type::Entry(self.record(record, has_own_defaults)),
            Place::Variant(variant) => Type::Entry(self.variant(variant)),
            Place::Optional(optional) => Type::Optional(self.add(optional.fill()).into()),
            Place::List(list) => {
                list.reset(1);
                Type::List(self.add(list.item(0).expect("it was just made")).into())
            }
            Place::Map(map) => Type::Map(map.namespace(), self.add(map.fill(0)).into()),
        }
    }

    /// Lists a record. Unless it `has_own_defaults`, a later one that does takes its place.
    pub fn record(&mut self, record: &mut dyn Record, has_own_defaults: bool) -> usize {
        let about = record.about();
        // It is listed before its fields are, since they may lead back to it.
        let entry = match self.find(about) {
            Some(entry) if has_own_defaults && self.provisional.contains(&entry) => entry,
            Some(entry) => return entry,
            None => self.push(Entry::Record(about, Vec::new())),
        };
        self.provisional.retain(|&other| other != entry);
        self.provisional.extend((!has_own_defaults).then_some(entry));
        let slots = about.parts.iter().enumerate().map(|(index, part)| {
            let default = written(record.field(index)).filter(|_| !part.required);
            Slot { part, default, holds: self.visit(record.field(index), part.flat) }
        });
        self.entries[entry] = Entry::Record(about, slots.collect());
        entry
    }

    fn variant(&mut self, variant: &mut dyn Variant) -> usize {
        let records = (0..variant.options().len()).map(|option| {
            variant.choose(option);
            self.record(variant.record(), true)
        });
        let records: Vec<usize> = records.collect();
        let is_same = |entry: &Entry| matches!(entry, Entry::Variant(known) if *known == records);
        self.entries.iter().position(is_same).unwrap_or_else(|| self.push(Entry::Variant(records)))
    }

    /// A constant has no one address, and two crates may use one name, so the documentation must match too.
    pub fn find(&self, wanted: &About) -> Option<usize> {
        self.entries.iter().position(|entry| match entry {
            Entry::Record(about, _) | Entry::Choice(about) => {
                (about.name, about.doc) == (wanted.name, wanted.doc)
            }
            Entry::Variant(_) => false,
        })
    }

    fn push(&mut self, entry: Entry) -> usize {
        self.entries.push(entry);
        self.entries.len() - 1
    }
}

/// A simple value as a file would write it.
fn written(field: &mut dyn Field) -> Option<String> {
    let quoted = |word: &str| format!("\"{word}\"");
    match field.place() {
        Place::Flag(flag) => Some(flag.to_string()),
        Place::Text(text) => (!text.is_empty()).then(|| quoted(text)),
        Place::Constant(number, quantity) | Place::Formula(Code::Constant(number), quantity) => {
            let text = prose::measured(*number, quantity.measure);
            Some(if text == number.to_string() { text } else { quoted(&text) })
        }
        Place::Formula(Code::Ops(ops), _) if let [Op::Read(Reading::Local(local))] = **ops => {
            Some(quoted(local.word()))
        }
        Place::Who(who) => Who::WORDS.iter().find(|(known, _)| known == who).map(|(_, word)| quoted(word)),
        Place::Choice(choice) => Some(quoted(choice.about().parts[choice.chosen()].name)),
        Place::Optional(optional) => written(optional.get()?),
        // Only a word reads well as short for a record.
        Place::Record(record) if !record.about().parts.is_empty() => {
            let first = record.field(0);
            if matches!(first.place(), Place::Choice(_)) { written(first) } else { None }
        }
        _ => None,
    }
}
