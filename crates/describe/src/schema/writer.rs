//! Each type as a schema, with every way in which the loader lets it be written.

use super::Extra;
use crate::catalog::{Catalog, Entry, Slot, Type};
use crate::prose;
use madang_rules::{Names, Namespace, Who};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

/// Each key of a table with the fields that it may be, and the key of the variant's record that has each.
type Keys<'a> = BTreeMap<&'static str, Vec<(&'a Slot, Option<&'static str>)>>;

pub(super) struct Writer<'a> {
    pub catalog: &'a Catalog,
    pub extras: &'a [Extra],
    pub names: Option<&'a Names>,
    pub definitions: Map<String, Value>,
}

impl<'a> Writer<'a> {
    /// The table of a record or variant.
    ///
    /// A variant is not an `anyOf` of its records. A validator would then read nested effects once for each record
    /// that has `then`, at every depth, and blame a typing mistake on all of them.
    pub fn table(&mut self, entry: usize) -> Value {
        let (mut keys, mut properties, mut dependencies) = (Keys::new(), Map::new(), Map::new());
        self.gather(entry, None, &mut keys);
        for extra in self.extras.iter().filter(|extra| extra.host == entry) {
            self.gather(extra.record, None, &mut keys);
            for table in extra.free_tables {
                let doc = prose::markdown(table.doc, |_| None);
                properties.insert(table.name.into(), json!({ "type": "object", "description": doc }));
            }
        }
        for (&key, slots) in &keys {
            properties.insert(key.into(), self.property(slots));
            // Once a key says which record it is, the keys of the others are unknown.
            if matches!(slots[..], [(_, Some(owner))] if owner == key) {
                let is_foreign = |&(_, owner): &(_, Option<_>)| owner.is_some_and(|owner| owner != key);
                let foreign = keys.iter().filter(|(_, slots)| slots.iter().all(is_foreign));
                let foreign = Value::from_iter(foreign.map(|(key, _)| *key));
                dependencies.insert(key.into(), json!({ "propertyNames": { "not": { "enum": foreign } } }));
            }
        }
        json!({
            "type": "object",
            "patternProperties": { in_any_case(properties.keys().map(String::as_str)): {} },
            "properties": properties,
            "dependencies": dependencies,
            "additionalProperties": false,
        })
    }

    fn gather(&self, entry: usize, owner: Option<&'static str>, keys: &mut Keys<'a>) {
        if let Entry::Variant(records) = &self.catalog.entries[entry] {
            for &record in records {
                self.gather(record, self.catalog.first_slot(record).map(|first| first.part.name), keys);
            }
        }
        for slot in self.catalog.slots(entry) {
            match slot.holds.entry().filter(|_| slot.part.flat) {
                Some(inner) => self.gather(inner, owner, keys),
                None => keys.entry(slot.part.name).or_default().push((slot, owner)),
            }
        }
    }

    fn property(&mut self, slots: &[(&Slot, Option<&str>)]) -> Value {
        let (mut forms, mut docs) = (Vec::new(), Vec::new());
        for &(slot, owner) in slots {
            for form in self.forms(&slot.holds) {
                if !forms.contains(&form) {
                    forms.push(form);
                }
            }
            let doc = self.explain(slot);
            docs.push(match owner.filter(|&owner| owner != slot.part.name) {
                Some(owner) => format!("With `{owner}`: {doc}"),
                None => doc,
            });
        }
        json!({ "description": docs.join("\n\n"), "anyOf": forms })
    }

    fn explain(&self, slot: &Slot) -> String {
        let plain = |doc| prose::markdown(doc, |_| None);
        let mut doc = plain(slot.part.doc);
        let holds = if let Type::Optional(inner) = &slot.holds { inner } else { &slot.holds };
        match holds {
            Type::Constant(quantity) => doc += &format!(" ({})", prose::quantity(quantity)),
            Type::Formula(quantity) => doc += &format!(" (formula: {})", prose::quantity(quantity)),
            _ => {}
        }
        doc.extend(slot.default.iter().map(|default| format!(" Default: `{default}`.")));
        if let Some(Entry::Choice(about)) = holds.entry().map(|entry| &self.catalog.entries[entry]) {
            doc += "\n";
            doc.extend(about.parts.iter().map(|word| format!("\n- `{}`: {}", word.name, plain(word.doc))));
        }
        doc
    }

    /// The ways in which a value may be written.
    fn forms(&mut self, holds: &Type) -> Vec<Value> {
        let word = json!({ "type": ["string", "number"] });
        let mut forms = match holds {
            Type::Text => return vec![json!({ "type": "string" })],
            Type::Optional(inner) => return self.forms(inner),
            Type::List(item) => {
                let one = self.forms(item);
                return [many(&one), one].concat();
            }
            Type::Constant(_) | Type::Formula(_) => {
                let itself = self.define("number".into(), |_| {
                    let by_rank = many(&[json!({ "$ref": "#/definitions/number" })]);
                    let forms = [vec![json!({ "type": ["number", "boolean", "string"] })], by_rank].concat();
                    json!({ "anyOf": forms })
                });
                return vec![itself];
            }
            Type::Name { namespace, .. } => {
                let (name, known) = (namespace.word().replace(' ', "_"), self.known(*namespace));
                let offered = (!known.is_empty()).then(|| self.define(name, |_| json!({ "enum": known })));
                return offered.into_iter().chain([word]).collect();
            }
            Type::Who => return vec![json!({ "enum": Who::WORDS.map(|(_, word)| word) }), word],
            Type::Flag => vec![json!({ "type": "boolean" }), any_of_words(["true", "false"])],
            Type::Entry(entry) => self.entry(*entry),
            Type::Map(namespace, value) => {
                let value = json!({ "anyOf": self.forms(value) });
                let known = self.known(*namespace).iter().map(|name| (name.clone(), value.clone()));
                let known = Map::from_iter(known);
                vec![json!({ "type": "object", "properties": known, "additionalProperties": value })]
            }
        };
        // Those above allow any text already.
        let stand_in = format!("^\\$|{}", in_any_case(["none"]));
        forms.push(self.define("value_or_none".into(), |_| json!({ "type": "string", "pattern": stand_in })));
        forms
    }

    fn entry(&mut self, entry: usize) -> Vec<Value> {
        let catalog = self.catalog;
        let name = match &catalog.entries[entry] {
            Entry::Choice(about) => {
                let words = about.parts.iter().map(|word| word.name);
                return vec![json!({ "enum": Value::from_iter(words.clone()) }), any_of_words(words)];
            }
            Entry::Record(about, _) => about.name,
            Entry::Variant(_) => "Variant",
        };
        vec![self.define(format!("{name}{entry}"), |writer| {
            let table = writer.table(entry);
            let Some(first) = catalog.first_slot(entry) else { return table };
            json!({ "anyOf": [table, { "not": { "type": "object" }, "anyOf": writer.forms(&first.holds) }] })
        })]
    }

    /// A reference to the definition called `name`, which is written the first time.
    fn define(&mut self, name: String, write: impl FnOnce(&mut Self) -> Value) -> Value {
        let reference = json!({ "$ref": format!("#/definitions/{name}") });
        if !self.definitions.contains_key(&name) {
            // It may refer to itself.
            self.definitions.insert(name.clone(), Value::Null);
            self.definitions[&name] = write(self);
        }
        reference
    }

    fn known(&self, namespace: Namespace) -> &'a [String] {
        self.names.map_or(&[], |names| names.all(namespace))
    }
}

/// A list, and a table that changes some items of an inherited list by their numbers.
fn many(item_forms: &[Value]) -> Vec<Value> {
    const NUMBER: &str = "^[0-9]+$";
    let item = json!({ "anyOf": item_forms });
    let list = json!({ "type": "array", "items": item });
    // Its other keys change the list's only item. With no numbered key it is that item, and is checked as one.
    let unnumbered = json!({ "propertyNames": { "not": { "pattern": NUMBER } } });
    let changes = json!({ "type": "object", "patternProperties": { NUMBER: item }, "not": unnumbered });
    vec![list, changes]
}

fn any_of_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Value {
    json!({ "type": "string", "pattern": in_any_case(words) })
}

/// A pattern for any of these words. The loader ignores letter case, and a schema's patterns have no flag for that.
fn in_any_case<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let either = |letter: char| match letter.to_ascii_uppercase() {
        capital if capital == letter => letter.to_string(),
        capital => format!("[{letter}{capital}]"),
    };
    let words: Vec<String> = words.into_iter().map(|word| word.chars().map(either).collect()).collect();
    format!("^({})$", words.join("|"))
}
