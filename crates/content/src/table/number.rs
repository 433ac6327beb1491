//! What the points and commas between digits mean.

use super::error::Fault;
use std::borrow::Cow;

/// A float has 15, but a subtraction such as 10.1 - 10 leaves noise in the last few.
const SIGNIFICANT_DIGITS: usize = 12;

/// Marks that group thousands and mean nothing else: no-break and thin spaces, and Swiss apostrophes.
const GROUP_MARKS: [char; 5] = ['\u{A0}', '\u{202F}', '\u{2009}', '\'', '’'];

/// The decimal marks that a table may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decimals {
    Point,
    /// Spreadsheets separate cells with semicolons where the comma is taken for this.
    PointOrComma,
}

/// Without an exponent or float noise.
pub(super) fn plain(value: f64) -> String {
    // Adding zero turns -0 into 0.
    let text = (value + 0.0).to_string();
    if text.len() <= SIGNIFICANT_DIGITS || value.fract() == 0.0 {
        return text;
    }
    let rounded = format!("{value:.*e}", SIGNIFICANT_DIGITS - 1).parse::<f64>();
    rounded.map_or(text, |rounded| rounded.to_string())
}

/// A run of digits and the marks between them: one number, or several without spaces.
#[derive(Clone, Copy)]
pub(super) struct Numeral<'a> {
    digits: &'a str,
    /// Such as `E+03`, or empty.
    exponent: &'a str,
}

impl<'a> Numeral<'a> {
    /// The numeral at the start of `text`, which begins with a digit, and what follows it.
    pub fn split(text: &'a str) -> (Self, &'a str) {
        let mut rest = skip_digits(text);
        while let Some(next) = after_mark(rest) {
            rest = skip_digits(next);
        }
        let digits = &text[..text.len() - rest.len()];
        let (exponent, rest) = rest.split_at(exponent_len(digits, rest));
        (Self { digits, exponent }, rest)
    }

    /// With a decimal point and no grouping. `is_listed` says that commas separate things where it stands.
    pub fn read(self, decimals: Decimals, is_listed: bool) -> Result<Cow<'a, str>, Fault> {
        let digits = self.with_point(decimals, is_listed)?;
        let is_noisy = digits.len() > SIGNIFICANT_DIGITS && digits.contains('.');
        if self.exponent.is_empty() && !is_noisy {
            return Ok(digits);
        }
        let written = format!("{digits}{}", self.exponent);
        Ok(written.parse().ok().filter(|value: &f64| value.is_finite()).map_or(written, plain).into())
    }

    fn with_point(self, decimals: Decimals, is_listed: bool) -> Result<Cow<'a, str>, Fault> {
        let digits = self.digits;
        let is_toml = |byte: u8| byte.is_ascii_digit() || byte == b'.' && decimals == Decimals::Point;
        if digits.bytes().all(is_toml) {
            return Ok(digits.into());
        }
        let (by_point, by_comma) = (reading(digits, '.', ','), reading(digits, ',', '.'));
        let has_comma = digits.contains(',');
        match (by_point, by_comma) {
            // Such as `10,20,30`, which is no number anywhere.
            (None, None) => Ok(digits.into()),
            (Some(number), _) if !has_comma && decimals == Decimals::Point => Ok(number.into()),
            (Some(one), Some(other)) if one != other => Err(self.ambiguous(&[one, other], is_listed)),
            (Some(number), _) if !has_comma => Ok(number.into()),
            (_, Some(number)) if !has_comma || decimals == Decimals::PointOrComma && !is_listed => {
                Ok(number.into())
            }
            (Some(number), _) | (_, Some(number)) => Err(self.ambiguous(&[number], true)),
        }
    }

    fn ambiguous(self, numbers: &[String], may_be_list: bool) -> Fault {
        let Self { digits, exponent } = self;
        // Three decimals would look like a group of thousands again, and so get a fourth.
        let spelling = |number: &String| match reading(number, ',', '.') {
            Some(other) if other != *number => format!("`{number}0{exponent}`"),
            _ => format!("`{number}{exponent}`"),
        };
        let spellings: Vec<_> = numbers.iter().map(spelling).collect();
        let mut remedy = format!("write {}", spellings.join(" or "));
        if may_be_list && digits.contains(',') {
            remedy += &format!(", or `{}{exponent}` for separate numbers", digits.replace(',', ", "));
        }
        Fault::new(format!("`{digits}{exponent}` can be read in more than one way"), remedy)
    }
}

/// The number that `digits` are in a country with these two marks, if they are one there.
fn reading(digits: &str, decimal_mark: char, group_mark: char) -> Option<String> {
    let (whole, fraction) = digits.split_once(decimal_mark).unwrap_or((digits, ""));
    let mut groups = whole.split(|c| c == group_mark || GROUP_MARKS.contains(&c));
    let mut number = groups.next()?.to_owned();
    let may_group = number.len() <= 3 && !number.starts_with('0');
    for group in groups {
        if !may_group || group.len() != 3 {
            return None;
        }
        number += group;
    }
    if !fraction.is_empty() {
        number.extend([".", fraction]);
    }
    skip_digits(fraction).is_empty().then_some(number)
}

fn after_mark(text: &str) -> Option<&str> {
    let separated = text.strip_prefix(['.', ',']).filter(|next| digit_count(next) > 0);
    separated.or_else(|| text.strip_prefix(GROUP_MARKS).filter(|next| digit_count(next) == 3))
}

fn exponent_len(digits: &str, rest: &str) -> usize {
    let Some(signed) = rest.strip_prefix(['e', 'E']) else { return 0 };
    let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    // A code such as `00E100` has neither a sign nor the one leading digit of scientific notation.
    let is_scientific = unsigned.len() < signed.len() || digit_count(digits) == 1;
    let after = skip_digits(unsigned);
    let is_exponent = is_scientific && (1..=3).contains(&digit_count(unsigned));
    if is_exponent { rest.len() - after.len() } else { 0 }
}

fn digit_count(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn skip_digits(text: &str) -> &str {
    &text[digit_count(text)..]
}
