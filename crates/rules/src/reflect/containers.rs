//! The standard types as fields, and two kinds of map.

use super::{Field, List, Map, Optional, Place};
use crate::{Id, Namespace};
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;
use std::ops::Index;

impl Field for bool {
    fn place(&mut self) -> Place<'_> {
        Place::Flag(self)
    }
}

impl Field for String {
    fn place(&mut self) -> Place<'_> {
        Place::Text(self)
    }
}

impl<T: Field> Field for Box<T> {
    fn place(&mut self) -> Place<'_> {
        (**self).place()
    }
}

impl<T: Field + Default> Field for Option<T> {
    fn place(&mut self) -> Place<'_> {
        Place::Optional(self)
    }
}

impl<T: Field + Default> Optional for Option<T> {
    fn get(&mut self) -> Option<&mut dyn Field> {
        self.as_mut().map(|value| value as _)
    }
    fn fill(&mut self) -> &mut dyn Field {
        self.get_or_insert_default()
    }
}

impl<T: Field + Default> Field for Vec<T> {
    fn place(&mut self) -> Place<'_> {
        Place::List(self)
    }
}

impl<T: Field + Default> List for Vec<T> {
    fn item(&mut self, index: usize) -> Option<&mut dyn Field> {
        self.get_mut(index).map(|item| item as _)
    }
    fn reset(&mut self, count: usize) {
        *self = std::iter::repeat_with(T::default).take(count).collect();
    }
}

/// Values for a few names, in the order of their ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairs<I, T>(pub Vec<(I, T)>);

impl<I, T> Default for Pairs<I, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<I: Id, T: Field + Default> Field for Pairs<I, T> {
    fn place(&mut self) -> Place<'_> {
        Place::Map(self)
    }
}

impl<I: Id, T: Field + Default> Map for Pairs<I, T> {
    fn namespace(&self) -> Namespace {
        I::NAMESPACE
    }
    fn entry(&mut self, index: usize) -> Option<(u16, &mut dyn Field)> {
        self.0.get_mut(index).map(|(key, value)| (key.index() as u16, value as _))
    }
    fn fill(&mut self, key: u16) -> &mut dyn Field {
        let found = self.0.binary_search_by_key(&key.into(), |(key, _)| key.index());
        let at = found.unwrap_or_else(|at| {
            self.0.insert(at, (I::from_index(key), T::default()));
            at
        });
        &mut self.0[at].1
    }
}

/// A value for every name of a sort.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ById<I, T>(pub Vec<T>, PhantomData<I>);

impl<I, T> Default for ById<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T> From<Vec<T>> for ById<I, T> {
    fn from(values: Vec<T>) -> Self {
        Self(values, PhantomData)
    }
}

impl<I: Id, T> ById<I, T> {
    /// The value for an id that may come from outside.
    pub fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.index())
    }

    /// Each id with its value.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.0.iter().enumerate().map(|(index, value)| (I::from_index(index as u16), value))
    }
}

impl<I: Id, T> Index<I> for ById<I, T> {
    type Output = T;
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T: Field + Default> Field for ById<I, T> {
    fn place(&mut self) -> Place<'_> {
        Place::Map(self)
    }
}

impl<I: Id, T: Field + Default> Map for ById<I, T> {
    fn namespace(&self) -> Namespace {
        I::NAMESPACE
    }
    fn entry(&mut self, index: usize) -> Option<(u16, &mut dyn Field)> {
        self.0.get_mut(index).map(|value| (index as u16, value as _))
    }
    fn fill(&mut self, key: u16) -> &mut dyn Field {
        self.0.resize_with(self.0.len().max(usize::from(key) + 1), T::default);
        &mut self.0[usize::from(key)]
    }
}
