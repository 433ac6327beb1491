//! Cells as either kind of file holds them, before it is known which are headers, notes or values.

use super::CellRef;
use super::encoding::unify_line_ends;
use super::error::Fault;

/// A CSV file has only the text of a failed formula, in the language of the program that saved it.
const FORMULA_ERRORS: [&str; 17] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!",
    "#BEZUG!", "#NV", "#WERT!", "#ZAHL!", "#NOM?", "#NOMBRE!", "#VALEUR!",
];

pub(super) struct RawCell {
    pub at: CellRef,
    pub value: Raw,
}

pub(super) enum Raw {
    /// Trimmed, and otherwise as somebody typed it.
    Typed(String),
    /// A workbook's number or boolean, which has one reading.
    Exact(String),
    /// A mistake, unless it turns out to be in a title or a note.
    Unreadable(Box<Fault>),
}

impl Raw {
    /// `None` if the cell looks empty.
    pub fn typed(text: &str) -> Option<Self> {
        match trim(text) {
            "" => None,
            text if text.starts_with('#') && FORMULA_ERRORS.contains(&text) => {
                Some(Self::failed_formula(text))
            }
            text => Some(Self::Typed(unify_line_ends(text))),
        }
    }

    pub fn failed_formula(error: &str) -> Self {
        let fault = Fault::new(format!("this cell shows {error}"), "correct its formula in the spreadsheet");
        Self::Unreadable(Box::new(fault))
    }

    /// Empty if it is unreadable.
    pub fn text(&self) -> &str {
        match self {
            Self::Typed(text) | Self::Exact(text) => text,
            Self::Unreadable(_) => "",
        }
    }
}

/// Also drops the zero-width spaces that come along when text is pasted.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}'))
}
