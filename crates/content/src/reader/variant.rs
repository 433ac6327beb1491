//! Telling which of a variant's records a table is.

use super::keys_of;
use crate::spelling;
use crate::tree::Entry;
use madang_rules::reflect::{About, Variant};
use std::sync::Arc;

/// The keys of each option of a variant. An option is known by its first, its lead.
type Menu = Arc<[Vec<&'static str>]>;

/// A menu for each type of variant that has been met, since making one makes each option.
#[derive(Clone, Default)]
pub(super) struct Menus(Vec<(&'static [&'static About], Menu)>);

pub(super) struct Chosen {
    menu: Menu,
    pub option: Option<usize>,
    /// Entries below this layer were written for an option that an heir has replaced.
    replaced_below: u32,
}

impl Menus {
    /// Makes `variant` the first option whose lead is among `entries`, unless an heir has added the lead of
    /// another, which the inherited option has no field for.
    pub fn choose(&mut self, variant: &mut dyn Variant, entries: &[Entry]) -> Chosen {
        let menu = self.menu(variant);
        let lead = |entry: &Entry| Some((entry.layer, menu.iter().position(|keys| entry.is(keys[0]))?));
        let mut leads: Vec<(u32, usize)> = entries.iter().filter_map(lead).collect();
        leads.sort_unstable();
        let (mut chosen, mut replaced_below) = (leads.first().copied(), 0);
        for &(layer, option) in &leads {
            if chosen.is_some_and(|(since, old)| layer > since && !menu[old].contains(&menu[option][0])) {
                (chosen, replaced_below) = (Some((layer, option)), layer);
            }
        }
        let option = chosen.map(|(_, option)| option);
        option.into_iter().for_each(|option| variant.choose(option));
        Chosen { menu, option, replaced_below }
    }

    fn menu(&mut self, variant: &mut dyn Variant) -> Menu {
        let options = variant.options();
        if let Some((_, menu)) = self.0.iter().find(|(known, _)| std::ptr::eq(*known, options)) {
            return menu.clone();
        }
        let keys = |option| {
            variant.choose(option);
            keys_of(variant.record())
        };
        let menu: Menu = (0..options.len()).map(keys).collect();
        self.0.push((options, menu.clone()));
        menu
    }
}

impl Chosen {
    pub fn leads(&self) -> Vec<&'static str> {
        self.menu.iter().map(|keys| keys[0]).collect()
    }

    /// Whether the entry went with the option that an heir replaced.
    pub fn replaces(&self, entry: &Entry) -> bool {
        entry.layer < self.replaced_below
    }

    /// The option whose lead one of the `unknown` entries misspells, unless that is nearer to one of `keys`.
    pub fn meant(&self, unknown: &[&Entry], keys: &[&'static str]) -> Option<usize> {
        let leads = self.leads();
        unknown.iter().filter(|entry| !self.allows(None, entry)).find_map(|entry| {
            let near = spelling::nearest(&entry.key, leads.iter().chain(keys).copied())?;
            leads.iter().position(|&lead| lead == near)
        })
    }

    /// Whether `option`, or any if none is given, has a field for the entry.
    pub fn allows(&self, option: Option<usize>, entry: &Entry) -> bool {
        let options = option.map_or(&self.menu[..], |option| &self.menu[option..=option]);
        options.iter().flatten().any(|key| entry.is(key))
    }
}
