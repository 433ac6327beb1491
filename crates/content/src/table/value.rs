//! What somebody typed in a cell, rewritten as it would stand in a TOML file.

use super::error::Fault;
use super::number::{Decimals, Numeral};
use std::iter;

/// Excel writes a CSV file's booleans in its own language, in capitals.
const TRUE_ABROAD: [&str; 5] = ["WAHR", "VRAI", "VERDADERO", "VERDADEIRO", "VERO"];
const FALSE_ABROAD: [&str; 3] = ["FALSCH", "FAUX", "FALSO"];
/// Enough for `min` and `deg`. A longer word after a number makes a phrase.
const UNIT_LEN_MAX: usize = 3;

/// `text` is trimmed and not empty. Free text comes back as it is.
pub(super) fn clean(mut text: String, decimals: Decimals) -> Result<String, Fault> {
    if text.eq_ignore_ascii_case("true") || TRUE_ABROAD.contains(&text.as_str()) {
        return Ok("true".to_owned());
    }
    if text.eq_ignore_ascii_case("false") || FALSE_ABROAD.contains(&text.as_str()) {
        return Ok("false".to_owned());
    }
    if text.chars().all(is_word_part) && !text.contains(['e', 'E']) {
        return Ok(text);
    }
    if is_date(&text) {
        return Err(became_date());
    }
    if is_free_text(&text) {
        return Ok(text);
    }
    restore_leading_zero(&mut text);
    rewrite(&text, decimals).map(without_trailing_zeros)
}

pub(super) fn became_date() -> Fault {
    Fault::new(
        "the spreadsheet has turned this cell into a date or a time",
        "set the cell's format to Text and type the value again",
    )
}

/// Such as `2026-01-05` or `1/5/2026`, which would otherwise pass for arithmetic.
fn is_date(text: &str) -> bool {
    let is_year = |part: &str| part.len() == 4 && matches!(part.parse(), Ok(1900_u16..2100));
    let is_day = |part: &str| matches!(part.parse(), Ok(1_u8..=31));
    ("1/1/2000".len()..="01/01/2000".len()).contains(&text.len())
        && ['-', '/', '.'].into_iter().any(|mark| match text.split(mark).collect::<Vec<_>>()[..] {
            [a, b, c] => is_day(b) && (is_year(a) && is_day(c) || is_day(a) && is_year(c)),
            _ => false,
        })
}

/// In a value, an operator or a comma stands between any two words or numbers, except before a unit.
fn is_free_text(text: &str) -> bool {
    let is_unit = |word: &str| word.len() <= UNIT_LEN_MAX && word.is_ascii();
    let mut previous = None;
    let has_phrase = tokens(text).filter(|token| !matches!(token, Token::Space(_))).any(|token| {
        match (previous.replace(token), token) {
            (Some(Token::Number(_)), Token::Word(word)) => !is_unit(word),
            (Some(Token::Number(_) | Token::Word(_)), Token::Number(_) | Token::Word(_)) => true,
            _ => false,
        }
    });
    has_phrase || text.ends_with(['.', '!', '?'])
}

/// A number format can save a half as `.5` or `,5`.
fn restore_leading_zero(text: &mut String) {
    let unsigned = text.trim_start_matches(['-', '−']);
    if matches!(unsigned.as_bytes(), [b'.' | b',', b'0'..=b'9', ..]) {
        text.insert(text.len() - unsigned.len(), '0');
    }
}

fn rewrite(text: &str, decimals: Decimals) -> Result<String, Fault> {
    let mut clean = String::with_capacity(text.len());
    // For each open bracket, whether it begins a list or the arguments of a call.
    let mut lists = Vec::new();
    let mut previous = None;
    for token in tokens(text) {
        match token {
            Token::Number(numeral) => clean += &numeral.read(decimals, lists.last() == Some(&true))?,
            Token::Word(word) | Token::Logic(word) => clean += word,
            Token::Space(space) => {
                clean.push(if space.is_ascii() { space } else { ' ' });
                continue;
            }
            // Outside brackets, quotes are somebody's punctuation.
            Token::Quoted { written, .. } if lists.is_empty() => clean += written,
            Token::Quoted { inner, straight, .. } => clean.extend([straight, inner, straight]),
            Token::Percent => {
                if let Some(Token::Number(_)) = previous {
                    clean.truncate(clean.trim_end().len());
                }
                clean.push('%');
            }
            Token::Symbol(symbol) => {
                match symbol {
                    '[' => lists.push(true),
                    '(' => lists.push(matches!(previous, Some(Token::Word(_)))),
                    '{' => lists.push(false),
                    ']' | ')' | '}' => _ = lists.pop(),
                    _ => {}
                }
                clean.push(if symbol == '−' { '-' } else { symbol });
            }
        }
        previous = Some(token);
    }
    Ok(clean)
}

/// A column formatted with two decimals saves 2 as `2.00`, which would not do for a whole number.
fn without_trailing_zeros(mut text: String) -> String {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts = text.trim_start_matches('-').split_once('.');
    if parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction)) {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
    text
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Number(Numeral<'a>),
    /// A name or a path, with any digits in it.
    Word(&'a str),
    /// An operator that is spelled in letters.
    Logic(&'a str),
    Quoted {
        written: &'a str,
        inner: &'a str,
        straight: &'static str,
    },
    /// A `%` with no operand after it.
    Percent,
    Space(char),
    Symbol(char),
}

fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    iter::from_fn(move || {
        let mut chars = text.chars();
        let (first, rest) = (chars.next()?, chars.as_str());
        let token;
        (token, text) = match first {
            '0'..='9' => {
                let (numeral, rest) = Numeral::split(text);
                (Token::Number(numeral), rest)
            }
            '"' => quoted(text, rest, &['"'], "\""),
            '\'' => quoted(text, rest, &['\''], "'"),
            '“' | '”' | '„' => quoted(text, rest, &['”', '“', '"'], "\""),
            '‘' | '’' | '‚' => quoted(text, rest, &['’', '‘', '\''], "'"),
            '%' if !rest.trim_start().starts_with(|c| is_word_part(c) || c == '(') => (Token::Percent, rest),
            _ if is_word_part(first) => {
                let rest = rest.trim_start_matches(|c| is_word_part(c) || c == '.');
                let word = &text[..text.len() - rest.len()];
                let is_logic = ["and", "or", "not"].iter().any(|logic| word.eq_ignore_ascii_case(logic));
                (if is_logic { Token::Logic(word) } else { Token::Word(word) }, rest)
            }
            _ if first.is_whitespace() => (Token::Space(first), rest),
            _ => (Token::Symbol(first), rest),
        };
        Some(token)
    })
}

/// The string that `text` opens, whose content starts at `rest`. Left open, it is the last token.
fn quoted<'a>(
    text: &'a str,
    rest: &'a str,
    closers: &[char],
    straight: &'static str,
) -> (Token<'a>, &'a str) {
    let mut chars = rest.char_indices();
    while let Some((index, c)) = chars.next() {
        if closers.contains(&c) {
            let after = chars.as_str();
            let written = &text[..text.len() - after.len()];
            return (Token::Quoted { written, inner: &rest[..index], straight }, after);
        }
        if c == '\\' && straight == "\"" {
            chars.next();
        }
    }
    (Token::Word(text), "")
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
