//! Where each field of a definition was written, for the checks that come after reading it.

use crate::report::Mistake;
use crate::tree::Spot;
use madang_rules::Reading;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Field(&'static str),
    /// A list's item by its index, or a map's by its id.
    Item(usize),
    /// An item of a list of effects or tasks. A mistake in it says nothing about what holds the list.
    Effect(usize),
}

/// The fields that were given, each before those within it.
#[derive(Clone, Default)]
pub(crate) struct Trace {
    fields: Vec<Traced>,
    /// Those that are still being read.
    open: Vec<usize>,
    /// Part of the definition is lost, so nothing follows from a field's absence.
    pub is_partial: bool,
    /// What its formulas read, where, and through which `$value`.
    pub readings: Vec<(Reading, Spot, Option<Spot>)>,
}

#[derive(Clone)]
struct Traced {
    key: Key,
    spot: Spot,
    via: Option<Spot>,
    /// One past the last field within it.
    end: usize,
    /// The mistake is in it, and not in one of its fields. So any of those may be missing.
    is_garbled: bool,
    is_faulty: bool,
    /// Its formula has a number with `%`.
    has_percent: bool,
}

impl Trace {
    pub fn open(&mut self, key: Key, spot: Spot, via: Option<Spot>) {
        self.open.push(self.fields.len());
        self.fields.push(Traced {
            key,
            spot,
            via,
            end: 0,
            is_garbled: false,
            is_faulty: false,
            has_percent: false,
        });
    }

    pub fn close(&mut self) {
        let Some(index) = self.open.pop() else { return };
        self.fields[index].end = self.fields.len();
        let Traced { key, is_faulty, .. } = self.fields[index];
        if let Some(&outer) = self.open.last() {
            self.fields[outer].is_faulty |= is_faulty && !matches!(key, Key::Effect(_));
        }
    }

    /// Notes a mistake in the field that is being read.
    pub fn spoil(&mut self) {
        if let Some(&index) = self.open.last() {
            (self.fields[index].is_garbled, self.fields[index].is_faulty) = (true, true);
        }
    }

    pub fn note_percent(&mut self) {
        if let Some(&index) = self.open.last() {
            self.fields[index].has_percent = true;
        }
    }

    /// The name of the field that is being read, unless it is an item.
    pub fn field_name(&self) -> Option<&'static str> {
        if let Key::Field(name) = self.fields[*self.open.last()?].key { Some(name) } else { None }
    }

    pub fn root(&self) -> At<'_> {
        At { trace: self, index: 0, is_given: true }
    }
}

/// A field of a definition that has been read. One that was not given stands where its record does.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    trace: &'a Trace,
    index: usize,
    pub is_given: bool,
}

impl<'a> At<'a> {
    pub fn field(self, name: &'static str) -> Self {
        self.find(|key| key == Key::Field(name))
    }

    pub fn item(self, index: usize) -> Self {
        self.find(|key| key == Key::Item(index) || key == Key::Effect(index))
    }

    /// A list's items, in order.
    pub fn items(self) -> impl Iterator<Item = Self> + use<'a> {
        let (fields, end) = (&self.trace.fields, if self.is_given { self.traced().end } else { 0 });
        let within = move |index: usize| (index < end).then_some(index);
        let indices = std::iter::successors(within(self.index + 1), move |&index| within(fields[index].end));
        indices.map(move |index| Self { index, ..self })
    }

    /// Whether its value is what the file means, and no stand-in for something that could not be read.
    pub fn is_sound(self) -> bool {
        let traced = self.traced();
        if self.is_given { !traced.is_faulty } else { !traced.is_garbled && !self.trace.is_partial }
    }

    /// Whether it is sound, and so are all the effects and tasks within it.
    pub fn is_flawless(self) -> bool {
        self.is_sound()
            && !self.trace.fields[self.index..self.traced().end].iter().any(|inner| inner.is_faulty)
    }

    pub fn has_percent(self) -> bool {
        self.traced().has_percent
    }

    /// Those of the whole definition.
    pub fn readings(self) -> &'a [(Reading, Spot, Option<Spot>)] {
        &self.trace.readings
    }

    pub fn spot(self) -> Spot {
        self.traced().spot
    }

    pub fn mistake(self, message: impl Into<String>, remedy: impl Into<String>) -> Mistake {
        Mistake::new(self.spot(), message, remedy).via(self.traced().via)
    }

    fn traced(self) -> &'a Traced {
        &self.trace.fields[self.index]
    }

    fn find(self, is_wanted: impl Fn(Key) -> bool) -> Self {
        self.items().find(|inner| is_wanted(inner.traced().key)).unwrap_or(Self { is_given: false, ..self })
    }
}
