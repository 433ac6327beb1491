//! Tables: records, with their flat parts and their shorthand, and maps.

use super::variant::Chosen;
use super::{Key, Read, Reader, hints};
use crate::report::{Mistake, Want};
use crate::tree::{Entry, Node};
use madang_rules::reflect::{Map, Place, Record, Variant};

/// A table that is being read.
pub(super) struct Fields<'a> {
    pub node: &'a Node,
    /// For each entry, whether a field has read it.
    pub taken: Vec<bool>,
    /// What became of the variant among the fields, if there is one.
    pub chosen: Option<Chosen>,
}

impl<'a> Fields<'a> {
    fn new(node: &'a Node) -> Self {
        Self { node, taken: vec![false; node.entries().len()], chosen: None }
    }

    fn take(&mut self, key: &str) -> Option<&'a Node> {
        let index = self.node.entries().iter().position(|entry| entry.is(key))?;
        self.taken[index] = true;
        Some(&self.node.entries()[index].node)
    }

    fn left(&self) -> impl Iterator<Item = &'a Entry> {
        self.node.entries().iter().zip(&self.taken).filter(|(_, taken)| !**taken).map(|(entry, _)| entry)
    }
}

/// The keys of a record as it now is, with those of its flat parts.
pub(crate) fn keys_of(record: &mut dyn Record) -> Vec<&'static str> {
    let mut keys = Vec::new();
    for (index, part) in record.about().parts.iter().enumerate() {
        match record.field(index).place() {
            Place::Record(inner) if part.flat => keys.extend(keys_of(inner)),
            Place::Variant(inner) if part.flat => keys.extend(keys_of(inner.record())),
            _ => keys.push(part.name),
        }
    }
    keys
}

/// The key that a value which is no table is short for. There is none if a variant comes first.
fn first_key(record: &mut dyn Record) -> Option<&'static str> {
    let part = record.about().parts.first()?;
    match record.field(0).place() {
        _ if !part.flat => Some(part.name),
        Place::Record(inner) => first_key(inner),
        _ => None,
    }
}

impl Reader {
    pub(super) fn record(&mut self, record: &mut dyn Record, node: &Node, beside: &[&'static str]) -> Read {
        let node = self.table(node, first_key(record))?;
        let mut fields = Fields::new(&node);
        beside.iter().for_each(|key| _ = fields.take(key));
        let missing = self.parts(record, &mut fields);
        self.refuse_the_rest(&fields, missing, || [keys_of(record), beside.to_vec()].concat());
        Ok(())
    }

    pub(super) fn variant(&mut self, variant: &mut dyn Variant, node: &Node) -> Read {
        let node = self.table(node, None)?;
        let mut fields = Fields::new(&node);
        let missing = self.variant_parts(variant, &mut fields);
        self.refuse_the_rest(&fields, missing, || keys_of(variant.record()));
        Ok(())
    }

    pub(super) fn map(&mut self, map: &mut dyn Map, node: &Node) -> Read {
        if let Some((field, text)) = self.scope.trace.field_name().zip(node.text())
            && node.flag() != Some(false)
        {
            self.doubt(node);
            let sort = map.namespace().word();
            let quote = if text.parse::<f64>().is_ok() { "" } else { "\"" };
            let remedy =
                format!("write `{field}.{} = {quote}{text}{quote}`", sort.to_uppercase().replace(' ', "_"));
            return Err(self.refuse(Mistake::new(
                node.spot,
                format!("this does not say which {sort}"),
                remedy,
            )));
        }
        for Entry { key, key_spot, node, .. } in self.table(node, None)?.entries() {
            if let Ok(id) = self.refer(Want::Name(map.namespace()), key, *key_spot) {
                self.traced(Key::Item(id.into()), node, false, |reader, node| {
                    reader.place(map.fill(id).place(), node)
                });
            }
        }
        Ok(())
    }

    /// `node` as a plain table: with its shorthand written out, and merged with what it was laid over.
    fn table(&mut self, node: &Node, first_key: Option<&str>) -> Read<Node> {
        match (node.as_table(), first_key) {
            (Some(table), _) => {
                let Some(under) = &table.under else { return Ok(node.clone()) };
                let (under, own) =
                    (self.resolve(under)?, Node::table(node.spot, None, table.entries.clone()));
                let under = if under.is_none() { under } else { self.table(&under, first_key)? };
                self.merged(&under, &own)
            }
            (None, Some(key)) => {
                Ok(Node::table(node.spot, None, vec![Entry::new(key, node.spot, node.clone())]))
            }
            (None, None) => Err(self.expected("a table, as in `{ key = value }`", node)),
        }
    }

    /// Reads the record's fields, and returns the required ones that are missing.
    fn parts(&mut self, record: &mut dyn Record, fields: &mut Fields<'_>) -> Vec<&'static str> {
        let mut missing = Vec::new();
        for (index, part) in record.about().parts.iter().enumerate() {
            if part.flat {
                missing.extend(match record.field(index).place() {
                    Place::Record(inner) => self.parts(inner, fields),
                    Place::Variant(inner) => self.variant_parts(inner, fields),
                    _ => unreachable!("only a record or a variant can be flat"),
                });
                continue;
            }
            let node = fields.take(part.name);
            if !node.is_some_and(|node| self.field(Key::Field(part.name), record.field(index), node))
                && part.required
            {
                missing.push(part.name);
            }
        }
        missing
    }

    fn variant_parts(&mut self, variant: &mut dyn Variant, fields: &mut Fields<'_>) -> Vec<&'static str> {
        let chosen = self.menus.choose(variant, fields.node.entries());
        let missing = if chosen.option.is_some() { self.parts(variant.record(), fields) } else { Vec::new() };
        fields.chosen = Some(chosen);
        missing
    }

    /// Reports the keys that no field took, and the fields that no key gave. A misspelt key is one mistake.
    fn refuse_the_rest(
        &mut self,
        fields: &Fields<'_>,
        missing: Vec<&'static str>,
        keys: impl FnOnce() -> Vec<&'static str>,
    ) {
        let is_replaced = |entry: &Entry| fields.chosen.as_ref().is_some_and(|chosen| chosen.replaces(entry));
        let mut left: Vec<&Entry> = fields.left().filter(|entry| !is_replaced(entry)).collect();
        let is_unchosen = fields.chosen.as_ref().is_some_and(|chosen| chosen.option.is_none());
        if left.is_empty() && missing.is_empty() && !is_unchosen {
            return;
        }
        let mut keys = keys();
        left.iter().for_each(|entry| self.doubt(&entry.node));
        if let Some(chosen) = &fields.chosen {
            let meant = chosen.meant(&left, &keys);
            // A key that is like no other was meant as the action, and that is one mistake.
            let is_strange = |entry: &&Entry| {
                !chosen.allows(None, entry)
                    && crate::spelling::nearest(&entry.key, keys.iter().copied()).is_none()
            };
            if meant.is_none() && is_unchosen && left.iter().any(is_strange) {
                keys.retain(|key| {
                    left.iter().any(|entry| crate::spelling::nearest(&entry.key, [*key]).is_some())
                });
            } else if meant.is_none() && is_unchosen {
                let remedy = format!("give it one of `{}`", chosen.leads().join("`, `"));
                self.lack(|| Mistake::new(fields.node.spot, "nothing says what this does", remedy));
            }
            if meant.is_some() || is_unchosen || self.scope.trace.is_partial {
                left.retain(|entry| !chosen.allows(meant, entry));
                keys.extend(chosen.leads());
                self.scope.trace.spoil();
            }
        }
        for key in missing {
            if !left.iter().any(|entry| crate::spelling::nearest(&entry.key, [key]).is_some()) {
                self.lack(|| {
                    Mistake::new(fields.node.spot, format!("`{key}` is missing"), format!("add `{key}`"))
                });
            }
        }
        for entry in left {
            let hint = fields.chosen.as_ref().and_then(|chosen| hints::misplaced(entry, chosen));
            self.refuse(
                hint.unwrap_or_else(|| {
                    Mistake::unknown_word(entry.key_spot, "field", &entry.key, keys.clone())
                }),
            );
        }
    }
}
