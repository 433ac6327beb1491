//! Mistakes in a Fluent file that parses: text that would never show, or would show with a hole in it.

use super::{ENGLISH, Language, TITLE_PREFIXES, TextError, messages, syntax, titled};
use fluent_bundle::FluentError;
use fluent_bundle::resolver::ResolverError;
use fluent_syntax::ast::{Entry, Expression, Identifier, InlineExpression, Message, Pattern};
use madang_rules::{Namespace, Rules};
use std::collections::{BTreeSet, HashMap, HashSet};

impl Language {
    /// What is wrong with the game's file, in its order. Tooltips can be written all the same.
    pub fn lint(&self, rules: &Rules) -> Vec<TextError> {
        let names = TITLE_PREFIXES.iter().flat_map(|&(_, namespace)| {
            rules.names.all(namespace).iter().map(move |name| (namespace, name.to_ascii_lowercase()))
        });
        let terms = self.game.entries().filter_map(|entry| match entry {
            Entry::Term(term) => {
                Some((term.id.name, term.attributes.iter().map(|own| own.id.name).collect()))
            }
            _ => None,
        });
        let mut linter = Linter {
            language: self,
            rules,
            names: names.collect(),
            terms: terms.collect(),
            errors: Vec::new(),
        };
        for entry in self.game.entries() {
            // A term has whatever variables its user gives it.
            let variables = if let Entry::Message(message) = entry { linter.message(message) } else { None };
            for pattern in syntax::contents(entry).into_iter().flat_map(|(_, patterns)| patterns) {
                references(pattern).for_each(|reference| linter.reference(reference, variables.as_ref()));
            }
        }
        linter.errors.sort_by_key(|error| error.span.start);
        linter.errors
    }
}

struct Linter<'a> {
    language: &'a Language,
    rules: &'a Rules,
    names: HashSet<(Namespace, String)>,
    /// Each term with its attributes.
    terms: HashMap<&'a str, Vec<&'a str>>,
    errors: Vec<TextError>,
}

type Variables = BTreeSet<&'static str>;

impl Linter<'_> {
    /// Checks that the message is a title or a phrase, and returns the variables that it may use.
    fn message(&mut self, message: &Message<&str>) -> Option<Variables> {
        let id = message.id.name;
        self.expansion(message);
        if let Some((namespace, name)) = titled(message) {
            if !self.names.contains(&(namespace, name.to_ascii_lowercase())) {
                let known = self.rules.names.all(namespace).iter().map(String::as_str);
                let remedy = suggestion(name, known).unwrap_or("remove it, or correct the name".into());
                self.report(name, format!("there is no {} called `{name}`", namespace.word()), remedy);
            }
            self.attributes(message, &["about", "name"], "a title can have `.about` and `.name`");
            return Some(Variables::new());
        }
        let Some(english) = messages(&ENGLISH).find(|english| english.id.name == id) else {
            let remedy = suggestion(id, messages(&ENGLISH).map(|english| english.id.name)).unwrap_or_else(|| {
                format!("a title's id is such as `skill-NAME`, and text for other messages to use is a term: `-{id}`")
            });
            self.report(id, format!("`{id}` is neither a title nor one of the engine's phrases"), remedy);
            return None;
        };
        self.attributes(message, &[], "a phrase has only its text, after the `=`");
        let variables = english.value.iter().flat_map(references).filter_map(|reference| match reference {
            InlineExpression::VariableReference { id } => Some(id.name),
            _ => None,
        });
        Some(variables.collect())
    }

    fn attributes(&mut self, message: &Message<&str>, allowed: &[&str], remedy: &str) {
        for name in message.attributes.iter().map(|attribute| attribute.id.name) {
            if !allowed.contains(&name) {
                self.report(name, format!("nothing reads `.{name}`"), remedy.into());
            }
        }
    }

    /// Checks that filling in the message comes to an end.
    fn expansion(&mut self, message: &Message<&str>) {
        let mut failures = Vec::new();
        for pattern in message.value.iter().chain(message.attributes.iter().map(|attribute| &attribute.value))
        {
            self.language.bundle.format_pattern(pattern, None, &mut failures);
        }
        let id = message.id.name;
        if failures.contains(&FluentError::ResolverError(ResolverError::Cyclic)) {
            self.report(
                id,
                format!("`{id}` refers to text that refers to itself"),
                "write the text out".into(),
            );
        } else if failures.contains(&FluentError::ResolverError(ResolverError::TooManyPlaceables)) {
            self.report(id, format!("`{id}` has too many parts in braces"), "write some of them out".into());
        }
    }

    fn reference(&mut self, reference: &InlineExpression<&str>, variables: Option<&Variables>) {
        let undefined = |sign: &str, id: &Identifier<&str>, attribute: &Option<Identifier<&str>>| {
            let attribute = attribute.as_ref().map_or(String::new(), |own| format!(".{}", own.name));
            format!("`{sign}{}{attribute}` is not defined", id.name)
        };
        match reference {
            InlineExpression::VariableReference { id } => {
                let Some(variables) = variables.filter(|known| !known.contains(id.name)) else { return };
                let listed: Vec<_> = variables.iter().map(|name| format!("`${name}`")).collect();
                let listed = if listed.is_empty() { "none".into() } else { listed.join(", ") };
                self.report(
                    id.name,
                    format!("there is no variable `${}` here", id.name),
                    format!("it has {listed}"),
                );
            }
            InlineExpression::MessageReference { id, attribute } => {
                let exists =
                    self.language.bundle.get_message(id.name).is_some_and(|message| match attribute {
                        Some(attribute) => message.get_attribute(attribute.name).is_some(),
                        None => message.value().is_some(),
                    });
                if !exists {
                    let remedy = "define it, or put `$` before it if it is a variable";
                    self.report(id.name, undefined("", id, attribute), remedy.into());
                }
            }
            InlineExpression::TermReference { id, attribute, .. } => {
                let has_attribute =
                    |own: &Vec<&str>| attribute.iter().all(|wanted| own.contains(&wanted.name));
                if !self.terms.get(id.name).is_some_and(has_attribute) {
                    self.report(id.name, undefined("-", id, attribute), "define it in this file".into());
                }
            }
            InlineExpression::FunctionReference { id, .. } => {
                self.report(
                    id.name,
                    format!("there is no function `{}`", id.name),
                    "use the variable alone".into(),
                );
            }
            InlineExpression::StringLiteral { .. }
            | InlineExpression::NumberLiteral { .. }
            | InlineExpression::Placeable { .. } => {}
        }
    }

    fn report(&mut self, part: &str, message: String, remedy: String) {
        self.errors.push(TextError { span: syntax::span(&self.language.game, part), message, remedy });
    }
}

/// All that a pattern shows or chooses by.
fn references<'a>(pattern: &'a Pattern<&'a str>) -> impl Iterator<Item = &'a InlineExpression<&'a str>> {
    syntax::expressions(pattern).into_iter().map(|expression| match expression {
        Expression::Inline(reference) | Expression::Select { selector: reference, .. } => reference,
    })
}

/// Names the nearest of `known`, if they differ only in one short stretch.
fn suggestion<'a>(wrong: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let difference = |right: &str| {
        let (a, b) = (wrong.chars(), right.chars());
        let start = a.clone().zip(b.clone()).take_while(|(a, b)| a == b).count();
        let end = a.clone().rev().zip(b.clone().rev()).take_while(|(a, b)| a == b).count();
        let (a, b) = (a.count(), b.count());
        a.max(b) - (start + end).min(a).min(b)
    };
    let (difference, nearest) = known.map(|right| (difference(right), right)).min()?;
    (difference <= 2).then(|| format!("did you mean `{nearest}`?"))
}
