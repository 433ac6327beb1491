//! TOML as a tree.

use super::{Entry, Form, Node, Spot, Value, too_deep, too_many_keys};
use crate::limits;
use crate::report::Mistake;
use smol_str::{SmolStr, ToSmolStr};
use std::borrow::Cow;
use std::ops::Range;
use toml::de::{DeTable, DeValue, Error};

/// Each costs one more parse of the file.
const SYNTAX_MISTAKES_MAX: usize = 16;

/// A whole file. A line of the form `key = value` that cannot be parsed costs only that value.
pub fn document(file: u32, text: &str, mistakes: &mut Vec<Mistake>) -> Node {
    let whole = Spot::new(file, 0..text.len());
    let (mut mended, mut blanked) = (Cow::Borrowed(text), Vec::new());
    while blanked.len() < SYNTAX_MISTAKES_MAX {
        let error = match DeTable::parse(&mended) {
            Ok(table) => {
                let mut converter = Converter { whole, text, blanked: &blanked, mistakes };
                return converter.table(table.get_ref(), Spot::whole(file), 0);
            }
            Err(error) => error,
        };
        let at = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let value = value_around(text, at);
        if value.as_ref().is_some_and(|value| blanked.contains(&value.start)) {
            break;
        }
        mistakes.push(syntax_mistake(&error, whole, text));
        let Some(value) = value else { break };
        // Of the same length, so that all other places stay as they are.
        mended.to_mut().replace_range(value.clone(), &("0".to_owned() + &" ".repeat(value.len() - 1)));
        blanked.push(value.start);
    }
    Node::broken(Spot::whole(file))
}

/// One value, such as an inline table in a cell.
pub fn value(whole: Spot, text: &str, mistakes: &mut Vec<Mistake>) -> Node {
    match DeValue::parse(text) {
        Ok(value) => Converter { whole, text, blanked: &[], mistakes }.node(value.get_ref(), value.span(), 0),
        Err(error) => {
            mistakes.push(syntax_mistake(&error, whole, text));
            Node::broken(whole)
        }
    }
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    start..start + text[start..].lines().next().map_or(0, str::len)
}

/// The value that `at` lies in, if its line is a plain key and a value that does not go on to the next.
fn value_around(text: &str, at: usize) -> Option<Range<usize>> {
    let line = line_around(text, at);
    let (key, value) = text[line.clone()].split_once('=')?;
    let start = line.end - value.trim_start().len();
    let is_plain = key.chars().all(|c| c.is_ascii_alphanumeric() || " \t_.-".contains(c));
    let is_closed = value.matches(['[', '{']).count() == value.matches([']', '}']).count()
        && !value.trim_end().ends_with(',')
        && !value.contains("\"\"\"")
        && !value.contains("'''");
    (is_plain && is_closed && (start..=line.end).contains(&at) && start < line.end).then_some(start..line.end)
}

fn syntax_mistake(error: &Error, whole: Spot, text: &str) -> Mistake {
    let span = error.span().unwrap_or(0..0);
    let line = &text[line_around(text, text.floor_char_boundary(span.start))];
    let spot = whole.part(text, span);
    if line.contains(['“', '”', '„', '‘', '’']) {
        return Mistake::new(spot, "TOML does not take curly quotes", "type straight ones: \"");
    }
    let remedy = match error.message() {
        message if message.contains("duplicate") => "give each key and each table once",
        message if message.contains("unquoted key") => "put a key with other letters in quotes",
        _ => "text, formulas and numbers with a unit go in quotes, as in \"1.5s\"; commas separate items",
    };
    Mistake::new(spot, format!("this is not valid TOML: {}", error.message()), remedy)
}

struct Converter<'a> {
    whole: Spot,
    text: &'a str,
    /// Where the values begin that were put in place of broken ones.
    blanked: &'a [usize],
    mistakes: &'a mut Vec<Mistake>,
}

impl Converter<'_> {
    fn node(&mut self, value: &DeValue<'_>, span: Range<usize>, depth: usize) -> Node {
        let spot = self.whole.part(self.text, span.clone());
        let scalar = |form, text: SmolStr| Node { spot, value: Value::Scalar(form, text) };
        match value {
            _ if self.blanked.contains(&span.start) => Node::broken(spot),
            _ if depth > limits::DEPTH => self.refuse(too_deep(spot)),
            DeValue::String(text) => {
                let spot = self.unquoted(span, text).map_or(spot, |inner| self.whole.part(self.text, inner));
                Node { spot, value: Value::Scalar(Form::Quoted, text.as_ref().into()) }
            }
            DeValue::Integer(number) => match i64::from_str_radix(number.as_str(), number.radix()) {
                Ok(whole) if number.radix() != 10 => scalar(Form::Number, whole.to_smolstr()),
                _ => scalar(Form::Number, number.as_str().into()),
            },
            DeValue::Float(number) if !number.as_str().contains('n') => {
                scalar(Form::Number, number.as_str().into())
            }
            DeValue::Float(_) | DeValue::Datetime(_) => self.refuse(Mistake::new(
                spot,
                "no field takes this kind of value",
                "write a number, or text in quotes",
            )),
            DeValue::Boolean(flag) => scalar(Form::Flag, if *flag { "true" } else { "false" }.into()),
            DeValue::Array(items) => {
                let items = items.iter().map(|item| self.node(item.get_ref(), item.span(), depth + 1));
                Node { spot, value: Value::List(items.collect()) }
            }
            DeValue::Table(table) => self.table(table, spot, depth),
        }
    }

    fn table(&mut self, table: &DeTable<'_>, spot: Spot, depth: usize) -> Node {
        if table.len() > limits::TABLE_KEYS {
            return self.refuse(too_many_keys(spot));
        }
        let mut entries: Vec<Entry> = Vec::with_capacity(table.len());
        for (key, value) in table {
            let key_spot = self.whole.part(self.text, key.span());
            if let Some(other) = entries.iter().find(|other| other.is(key.get_ref())) {
                let message = format!("`{}` is given twice", key.get_ref());
                let mistake = Mistake::new(key_spot, message, "remove one: letter case does not count");
                self.mistakes.push(mistake.see("it is also given at", other.key_spot));
                continue;
            }
            entries.push(Entry::new(
                key.get_ref(),
                key_spot,
                self.node(value.get_ref(), value.span(), depth + 1),
            ));
        }
        Node::table(spot, None, entries)
    }

    /// Where the string at `span` has `content`, unless that is empty or written with escapes.
    fn unquoted(&self, span: Range<usize>, content: &str) -> Option<Range<usize>> {
        let written = self.text.get(span.clone())?;
        let quotes = if written.starts_with("\"\"\"") || written.starts_with("'''") { 3 } else { 1 };
        let inner = written.get(..written.len().checked_sub(quotes)?)?;
        let end = span.end - quotes;
        (!content.is_empty() && inner.ends_with(content)).then(|| end - content.len()..end)
    }

    fn refuse(&mut self, mistake: Mistake) -> Node {
        let node = Node::broken(mistake.spot);
        self.mistakes.push(mistake);
        node
    }
}
