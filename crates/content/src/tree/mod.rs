//! What a file says, whatever its format, and how one definition is laid over another.

mod origin;
pub mod rows;
pub mod toml;

pub use origin::{Origin, Spot};

use crate::limits;
use crate::report::Mistake;
use smol_str::SmolStr;
use std::sync::Arc;

/// The word that takes an inherited field away.
pub const NONE: &str = "none";

/// A value, and where it is written. Clones share their contents.
#[derive(Clone)]
pub struct Node {
    pub spot: Spot,
    pub value: Value,
}

#[derive(Clone)]
pub enum Value {
    Scalar(Form, SmolStr),
    List(Arc<[Node]>),
    Table(Arc<Table>),
    /// It could not be read, and that has been reported.
    Broken,
}

/// How a scalar is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Quoted,
    Number,
    Flag,
    /// In a table's cell, where nothing marks its type.
    Cell,
}

#[derive(Default)]
pub struct Table {
    /// What the entries were laid over, if that was no table. It may be a list, a shorthand or a `$value`, and
    /// only the field's type can say what it stands for.
    pub under: Option<Node>,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub key: SmolStr,
    pub key_spot: Spot,
    /// Higher for an entry that was laid over the others.
    pub layer: u32,
    pub node: Node,
}

impl Node {
    pub fn broken(spot: Spot) -> Self {
        Self { spot, value: Value::Broken }
    }

    pub fn table(spot: Spot, under: Option<Node>, entries: Vec<Entry>) -> Self {
        Self { spot, value: Value::Table(Arc::new(Table { under, entries })) }
    }

    pub fn as_table(&self) -> Option<&Arc<Table>> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    /// A scalar's text, without the space around it.
    pub fn text(&self) -> Option<&str> {
        if let Value::Scalar(_, text) = &self.value { Some(text.trim()) } else { None }
    }

    pub fn flag(&self) -> Option<bool> {
        let is_cell = matches!(self.value, Value::Scalar(Form::Cell, _));
        let words =
            [("true", true), ("false", false), ("yes", true), ("no", false), ("1", true), ("0", false)];
        let text = self.text()?;
        let mut allowed = words.into_iter().take(if is_cell { words.len() } else { 2 });
        allowed.find(|(word, _)| text.eq_ignore_ascii_case(word)).map(|(_, flag)| flag)
    }

    pub fn is_none(&self) -> bool {
        self.text().is_some_and(|text| text.eq_ignore_ascii_case(NONE))
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.value, Value::Broken)
    }

    /// A table's entries, and nothing for any other value.
    pub fn entries(&self) -> &[Entry] {
        self.as_table().map_or(&[], |table| &table.entries)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.is(key)).map(|entry| &entry.node)
    }

    /// Calls `visit` on it and on everything within it.
    pub fn walk(&self, visit: &mut impl FnMut(&Node)) {
        visit(self);
        match &self.value {
            Value::List(items) => items.iter().for_each(|item| item.walk(visit)),
            Value::Table(table) => {
                let inner = table.under.iter().chain(table.entries.iter().map(|entry| &entry.node));
                inner.for_each(|node| node.walk(visit));
            }
            Value::Scalar(..) | Value::Broken => {}
        }
    }

    /// `patch` laid over it. A merged table keeps its first place, so that a mistake in it stays one mistake.
    pub fn merge(&self, patch: &Node) -> Result<Node, Box<Mistake>> {
        let Some(upper) = patch.as_table().filter(|upper| upper.under.is_none()) else {
            return Ok(patch.clone());
        };
        let is_numbered = |table: &Table| table.entries.iter().any(|entry| entry.number().is_some());
        let lower = match &self.value {
            Value::List(_) if !is_numbered(upper) => return Ok(patch.clone()),
            Value::Table(lower) if is_numbered(lower) && !is_numbered(upper) => return Ok(patch.clone()),
            Value::Table(lower) => lower,
            _ if self.is_none() => return Ok(patch.clone()),
            _ => return Ok(Self::table(patch.spot, Some(self.clone()), upper.entries.clone())),
        };
        let above = lower.entries.iter().map(|entry| entry.layer + 1).max().unwrap_or(0);
        let mut entries = lower.entries.clone();
        for entry in &upper.entries {
            let mut entry = Entry { layer: above + entry.layer, ..entry.clone() };
            match lower.entries.iter().position(|old| old.is(&entry.key)) {
                Some(index) => {
                    entry.node = entries[index].node.merge(&entry.node)?;
                    entries[index] = entry;
                }
                None if entries.len() < limits::TABLE_KEYS => entries.push(entry),
                None => return Err(too_many_keys(entry.key_spot).into()),
            }
        }
        Ok(Self::table(self.spot, lower.under.clone(), entries))
    }
}

impl Entry {
    pub fn new(key: &str, key_spot: Spot, node: Node) -> Self {
        Self { key: key.into(), key_spot, layer: 0, node }
    }

    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    /// The item of a list that its key stands for, counting from 1.
    pub fn number(&self) -> Option<usize> {
        self.key.starts_with(|first: char| first.is_ascii_digit()).then(|| self.key.parse().ok())?
    }
}

fn too_many_keys(spot: Spot) -> Mistake {
    let message = format!("a table may have at most {} keys", limits::TABLE_KEYS);
    Mistake::new(spot, message, "split it, or remove some")
}

fn too_deep(spot: Spot) -> Mistake {
    Mistake::new(spot, format!("this is nested more than {} deep", limits::DEPTH), "flatten it")
}
