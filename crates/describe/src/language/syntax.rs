//! Parsing a game's Fluent file, and walking what it holds.

use super::TextError;
use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use fluent_syntax::parser::{ErrorKind, ParserError};
use std::collections::HashSet;
use std::ops::Range;

/// How deep brackets may nest. Fluent's parser recurses into them with no bound of its own.
const NESTING: usize = 64;

/// What could be parsed, and all mistakes that need no rules to find.
pub fn parse(text: &str) -> (FluentResource, Vec<TextError>) {
    let mut errors = Vec::new();
    let resource =
        FluentResource::try_new(defused(text, &mut errors)).unwrap_or_else(|(resource, mistakes)| {
            errors.extend(mistakes.into_iter().map(|mistake| explained(mistake, text)));
            resource
        });
    let mut ids = HashSet::new();
    for (id, patterns) in resource.entries().filter_map(contents) {
        let mut report = |message, remedy: &str| {
            errors.push(TextError { span: span(&resource, id), message, remedy: remedy.into() });
        };
        if !ids.insert(id) {
            report(format!("`{id}` is defined twice"), "remove or rename one of them");
        }
        // Fluent panics if a message grows too long within one of these, and neither has a use.
        let is_needless = |expression: &&Expression<&str>| {
            use InlineExpression::{NumberLiteral, Placeable, StringLiteral};
            matches!(expression, Expression::Inline(Placeable { .. }))
                || matches!(
                    expression,
                    Expression::Select { selector: NumberLiteral { .. } | StringLiteral { .. }, .. }
                )
        };
        if patterns.into_iter().flat_map(expressions).any(|expression| is_needless(&expression)) {
            report(format!("`{id}` has doubled braces, or chooses by a constant"), "write the text itself");
        }
    }
    (resource, errors)
}

/// `text` without what Fluent's parser cannot bear. Every byte keeps its place.
fn defused(text: &str, errors: &mut Vec<TextError>) -> String {
    let mut safe = text.strip_prefix('\u{feff}').map_or(text.to_owned(), |rest| format!("\n\n\n{rest}"));
    let mut depth = 0usize;
    for (at, letter) in text.char_indices() {
        let mut report = |message: &str, remedy: &str| {
            errors.push(TextError { span: at..at + 1, message: message.into(), remedy: remedy.into() });
        };
        match letter {
            '{' | '(' if depth == NESTING => {
                report("too many brackets are open here", "close those before it");
                return String::new();
            }
            '{' | '(' => depth += 1,
            '}' | ')' => depth = depth.saturating_sub(1),
            '\\' if splits_a_letter(&text[at + 1..]) => {
                report("this escape is cut short", "give `\\u` four hexadecimal digits, and `\\U` six");
                safe.replace_range(at..=at, " ");
            }
            _ => {}
        }
    }
    safe
}

/// Whether a letter of several bytes ends this escape early. The parser would slice that in two, and panic.
fn splits_a_letter(escape: &str) -> bool {
    let digits = match escape.bytes().next() {
        Some(b'u') => 4,
        Some(b'U') => 6,
        _ => return false,
    };
    escape
        .bytes()
        .skip(1)
        .take(digits)
        .find(|byte| !byte.is_ascii_hexdigit())
        .is_some_and(|byte| !byte.is_ascii())
}

fn explained(ParserError { pos, kind, .. }: ParserError, text: &str) -> TextError {
    let span = text.floor_char_boundary(pos.start)..text.ceil_char_boundary(pos.end.max(pos.start));
    let remedy = match kind {
        ErrorKind::ExpectedToken('=') | ErrorKind::ExpectedCharRange { .. }
            if !text[span.clone()].is_ascii() =>
        {
            "an id is ASCII: choose any, and spell the name on the next line as `    .name = …`"
        }
        ErrorKind::MissingDefaultVariant | ErrorKind::MultipleDefaultVariants => "put `*` before one variant",
        ErrorKind::UnbalancedClosingBrace => "write a brace itself as `{ \"}\" }`",
        _ => "write `id = text`, indent any further lines, and put variables as `{ $name }`",
    };
    let mut message = kind.to_string();
    message[..1].make_ascii_lowercase();
    TextError { span, message, remedy: remedy.into() }
}

/// Where `part`, a slice of the resource's source, is within it. Fluent's tree keeps no other positions.
pub fn span(resource: &FluentResource, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - resource.source().as_ptr().addr();
    start..start + part.len()
}

/// The id of a message or term, and its value and attributes.
pub fn contents<'a>(entry: &'a Entry<&'a str>) -> Option<(&'a str, Vec<&'a Pattern<&'a str>>)> {
    let (id, value, attributes) = match entry {
        Entry::Message(message) => (&message.id, message.value.as_ref(), &message.attributes),
        Entry::Term(term) => (&term.id, Some(&term.value), &term.attributes),
        _ => return None,
    };
    Some((id.name, value.into_iter().chain(attributes.iter().map(|attribute| &attribute.value)).collect()))
}

/// All that stands in braces within a pattern, at any depth.
pub fn expressions<'a>(pattern: &'a Pattern<&'a str>) -> Vec<&'a Expression<&'a str>> {
    let mut found = Vec::new();
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        found.push(expression);
        if let Expression::Select { variants, .. } = expression {
            found.extend(variants.iter().flat_map(|variant| expressions(&variant.value)));
        }
    }
    found
}
