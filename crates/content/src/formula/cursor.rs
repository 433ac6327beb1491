//! Taking a formula's text apart.

use super::dimension::Dimension;
use crate::lexicon::is_name_part;
use crate::report::Mistake;
use crate::tree::Spot;
use madang_rules::{Binary, Fixed};

/// A place in a formula. It never rests on a space.
#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a str,
    spot: Spot,
    /// The text is a table's cell.
    pub is_cell: bool,
    pub at: usize,
    /// Where the latest thing that was taken ends.
    end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, spot: Spot, is_cell: bool) -> Self {
        let mut cursor = Self { text, spot, is_cell, at: 0, end: 0 };
        cursor.advance(0);
        cursor
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// From `start` to the end of what was taken last.
    pub fn since(&self, start: usize) -> Spot {
        self.spot.part(self.text, start..self.end.max(start))
    }

    /// Whether what was taken last ends in one of `symbols`.
    pub fn follows(&self, symbols: &[char]) -> bool {
        self.text[..self.end].ends_with(symbols)
    }

    /// Takes `symbol` if it comes next.
    pub fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.starts_with(symbol);
        if is_next {
            self.advance(symbol.len());
        }
        is_next
    }

    /// Takes the name that comes next, if one does.
    pub fn word(&mut self) -> Option<(&'a str, Spot)> {
        let (start, rest) = (self.at, self.rest());
        let word = &rest[..rest.find(|c| !is_name_part(c)).unwrap_or(rest.len())];
        (!word.is_empty()).then(|| {
            self.advance(word.len());
            (word, self.since(start))
        })
    }

    /// The operator that comes next, and how tightly it binds.
    pub fn operator(&self) -> Option<(Binary, u8)> {
        let first = self.rest().bytes().next()?.to_ascii_lowercase();
        let next = Binary::ALL
            .iter()
            .filter(|binary| binary.word().as_bytes()[0] == first && self.starts_with(binary.word()));
        next.filter_map(|&binary| Some((binary, binary.precedence()?)))
            .max_by_key(|(binary, _)| binary.word().len())
    }

    pub fn is_at_number(&self) -> bool {
        matches!(self.rest().as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
    }

    /// Takes a number and its unit, and gives it in the base unit.
    pub fn number(&mut self) -> Result<(Fixed, Dimension), Box<Mistake>> {
        let (start, rest) = (self.at, self.rest());
        let digits = &rest[..numeral_len(rest)];
        self.advance(digits.len());
        let (size, dimension) = self.unit()?;
        let refuse = |message: &str, remedy: &str| Box::new(Mistake::new(self.since(start), message, remedy));
        let written: f64 =
            digits.parse().map_err(|_| refuse("this is not a number", "write it like 1234.5"))?;
        match Fixed::from_f64(written * size) {
            None => Err(refuse("this number is too large", "keep within a million million")),
            Some(Fixed::ZERO) if written != 0.0 => {
                Err(refuse("this is so small that it would be zero", "numbers go in steps of a millionth"))
            }
            Some(number) => Ok((number, dimension)),
        }
    }

    fn unit(&mut self) -> Result<(f64, Dimension), Box<Mistake>> {
        if self.eat("%") {
            return Ok((0.01, Dimension::NONE));
        }
        if !self.rest().starts_with(|c| is_name_part(c) || c == '°') || self.operator().is_some() {
            return Ok((1.0, Dimension::NONE));
        }
        if let Some(&(_, size, dimension)) = Dimension::UNITS.iter().find(|(unit, ..)| self.eat(unit)) {
            return Ok((size, dimension));
        }
        let (word, spot) = self.word().unwrap_or(("°", self.spot));
        let remedy = "the units are m, cm, s, ms, min, h, m/s, deg, deg/s and %; to multiply, write `*`";
        Err(Mistake::new(spot, format!("`{word}` is not a unit"), remedy).into())
    }

    /// The mistake of finding what comes next in place of `wanted`.
    pub fn unexpected(&self, wanted: &str) -> Mistake {
        let Some(next) = self.rest().chars().next() else {
            let message = format!("the formula ends where {wanted} should come");
            return Mistake::new(self.since(0), message, "complete it");
        };
        let is_decimal_comma = self.text[..self.at].ends_with(|c: char| c.is_ascii_digit());
        let remedy = match next {
            '=' => "to compare, write `==`, `<=` or `>=`",
            '&' | '|' | '!' => "write `and`, `or` and `not` as words",
            '%' => "for a remainder, write `mod(a, b)`",
            '?' => "to choose, write `if(condition, a, b)`",
            ',' if is_decimal_comma => "write decimals with a point, and a value for each rank as `[a, b]`",
            _ => "a formula is numbers and names with operators between them, as in `40 + 0.5 * rank`",
        };
        let spot = self.spot.part(self.text, self.at..self.at + next.len_utf8());
        Mistake::new(spot, format!("expected {wanted}, and found `{next}`"), remedy)
    }

    /// In any letter case, and not as the start of a longer word.
    fn starts_with(&self, symbol: &str) -> bool {
        self.rest().split_at_checked(symbol.len()).is_some_and(|(head, tail)| {
            head.eq_ignore_ascii_case(symbol)
                && !(symbol.ends_with(is_name_part) && tail.starts_with(is_name_part))
        })
    }

    fn advance(&mut self, bytes: usize) {
        self.end = self.at + bytes;
        self.at = self.text.len() - self.text[self.end..].trim_start().len();
    }
}

/// Digits and points, and then any exponent.
fn numeral_len(text: &str) -> usize {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let exponent =
        rest.strip_prefix(['e', 'E']).map(|signed| signed.strip_prefix(['+', '-']).unwrap_or(signed));
    let after = exponent.filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit()));
    text.len() - after.map_or(rest, |digits| digits.trim_start_matches(|c: char| c.is_ascii_digit())).len()
}
