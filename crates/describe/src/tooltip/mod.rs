//! Tooltips, written from the definitions that the server runs.
//!
//! This code chooses phrases and fills their gaps; every word is in `text/`. A phrase starts in lower case and has
//! no full stop, so that it can become part of another. A gap with nothing to say is filled with nothing.

/// The phrase with this id, with its gaps filled.
macro_rules! say {
    ($writer:expr, $id:expr $(, $gap:ident = $text:expr)* $(,)?) => {
        $writer.say($id, [$((stringify!($gap), $text.to_string())),*])
    };
}

mod action;
mod buff;
mod effect;
mod formula;
mod number;
mod reading;
mod scene;
mod skill;
mod spawn;
mod targeting;
mod writer;

use crate::Language;
use madang_rules::{BuffId, Fixed, Reading, Rules, SkillId};
use serde::Serialize;
use std::fmt;
use writer::Writer;

/// A skill or buff in a player's words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Tooltip {
    /// What it is called.
    pub title: String,
    /// Facts first, then effects, and any flavour last.
    pub lines: Vec<Line>,
}

/// One line of a tooltip.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    /// For choosing its style.
    pub kind: LineKind,
    /// Plain text, with no line breaks.
    pub text: String,
    /// The lines to indent under it.
    pub details: Vec<Line>,
}

/// What a line is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    /// A label and a value, such as the cooldown.
    Fact,
    /// A sentence on what happens.
    Effect,
    /// The game's own `.about`.
    Flavour,
}

impl Language {
    /// The tooltip of a skill of these rules, at `rank` or the nearest that it has.
    ///
    /// `read` is asked about the caster and its owner. A formula shows its value too if `read` knows all of it.
    pub fn skill(
        &self,
        rules: &Rules,
        skill: SkillId,
        rank: u8,
        read: &dyn Fn(Reading) -> Option<Fixed>,
    ) -> Tooltip {
        let writer = Writer::new(self, rules, read);
        writer.tooltip(skill, writer.skill(skill, rank, scene::Knowledge::Caster))
    }

    /// The tooltip of a buff of these rules, which a skill of `rank` gave.
    ///
    /// `read` is asked about the bearer, the stacks and the variables too.
    pub fn buff(
        &self,
        rules: &Rules,
        buff: BuffId,
        rank: u8,
        read: &dyn Fn(Reading) -> Option<Fixed>,
    ) -> Tooltip {
        let writer = Writer::new(self, rules, read);
        writer.tooltip(buff, writer.lone_buff(buff, rank))
    }
}

impl fmt::Display for Tooltip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn indented(f: &mut fmt::Formatter<'_>, lines: &[Line], indent: usize) -> fmt::Result {
            lines.iter().try_for_each(|line| {
                write!(f, "\n{:indent$}{}", "", line.text)?;
                indented(f, &line.details, indent + 2)
            })
        }
        f.write_str(&self.title)?;
        indented(f, &self.lines, 2)
    }
}
