//! Seeing into any definition without knowing its type.
//!
//! A definition is declared once, as a Rust type. Its parser, its checks, its JSON Schema and its reference
//! page are each a walk over [`Place`]s, so none of them can fall behind the type.

mod containers;
mod declare;

pub use crate::{choice, variants};
pub use containers::{ById, Pairs};

use crate::{Block, Code, Fixed, Namespace, Quantity, Who};

/// Anything that can stand in a definition.
pub trait Field {
    /// What it is, and the means to read or change it.
    fn place(&mut self) -> Place<'_>;
}

/// One field's value.
#[expect(missing_docs, reason = "the inner fields are described with their variants")]
pub enum Place<'a> {
    /// `true` or `false`.
    Flag(&'a mut bool),
    /// Free text.
    Text(&'a mut String),
    /// A number that is known when the game loads.
    Constant(&'a mut Fixed, &'static Quantity),
    /// A number that is worked out in play.
    Formula(&'a mut Code, &'static Quantity),
    /// The `id` of a name in `namespace`. If it `declares`, the name need not exist anywhere else.
    Name { id: &'a mut u16, namespace: Namespace, declares: bool },
    /// A party to an effect.
    Who(&'a mut Who),
    /// A list of [effects](crate::Effect), which are kept apart in [`Definitions::effects`](crate::Definitions).
    Block(&'a mut Block),
    /// A list of [tasks](crate::task::Task), which are kept apart in [`Definitions::tasks`](crate::Definitions).
    Tasks(&'a mut Block),
    /// One of a few words.
    Choice(&'a mut dyn Choice),
    /// A table of known fields. A value that is no table is short for its first field.
    Record(&'a mut dyn Record),
    /// One of several records.
    Variant(&'a mut dyn Variant),
    /// A value that may be absent.
    Optional(&'a mut dyn Optional),
    /// A list. A value that is no list is short for a list of one.
    List(&'a mut dyn List),
    /// A table whose keys are names.
    Map(&'a mut dyn Map),
}

/// A type's name and documentation, and those of its fields or words.
#[derive(Debug)]
pub struct About {
    /// The Rust type's name.
    pub name: &'static str,
    /// Its documentation, in Markdown. Each line begins with a space.
    pub doc: &'static str,
    /// In the order of their declaration.
    pub parts: &'static [Part],
}

/// A field of a record, or a word of a choice.
#[derive(Debug)]
pub struct Part {
    /// As it is written in a file.
    pub name: &'static str,
    /// Its documentation, in Markdown. Each line begins with a space.
    pub doc: &'static str,
    /// A file must give it.
    pub required: bool,
    /// It has no key of its own: its fields stand in the same table as its siblings.
    pub flat: bool,
}

/// See [`Place::Record`]. The type's `Default` holds each field's default.
pub trait Record {
    /// Its fields.
    fn about(&self) -> &'static About;
    /// The field that is part `index`.
    fn field(&mut self, index: usize) -> &mut dyn Field;
}

/// See [`Place::Choice`].
pub trait Choice {
    /// Its words.
    fn about(&self) -> &'static About;
    /// The present word.
    fn chosen(&self) -> usize;
    /// Becomes the word that is part `index`.
    fn choose(&mut self, index: usize);
}

/// See [`Place::Variant`]. A table is the first of the records whose first field it has.
pub trait Variant {
    /// The records that it can be.
    fn options(&self) -> &'static [&'static About];
    /// Becomes option `index`, with its defaults.
    fn choose(&mut self, index: usize);
    /// The record that it is.
    fn record(&mut self) -> &mut dyn Record;
}

/// See [`Place::Optional`].
pub trait Optional {
    /// The value, if there is one.
    fn get(&mut self) -> Option<&mut dyn Field>;
    /// The value, made with its defaults if there was none.
    fn fill(&mut self) -> &mut dyn Field;
}

/// See [`Place::List`].
pub trait List {
    /// The item at `index`, unless that is past the end.
    fn item(&mut self, index: usize) -> Option<&mut dyn Field>;
    /// Replaces the items with `count` default ones.
    fn reset(&mut self, count: usize);
}

/// See [`Place::Map`].
pub trait Map {
    /// What its keys name.
    fn namespace(&self) -> Namespace;
    /// The key and value at `index`, unless that is past the end.
    fn entry(&mut self, index: usize) -> Option<(u16, &mut dyn Field)>;
    /// The value for `key`, made with its defaults if there was none.
    fn fill(&mut self, key: u16) -> &mut dyn Field;
}

/// A field's name without the `r#` that Rust needs before `if`, `else` and `type`.
#[doc(hidden)]
pub const fn plain_name(name: &'static str) -> &'static str {
    match name.as_bytes() {
        [b'r', b'#', ..] => name.split_at(2).1,
        _ => name,
    }
}
