//! The words of one language: the engine's phrases, and a game's titles and changes to them.

mod korean;
mod lint;
mod syntax;

use crate::prose::capitalised;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::{Entry, Message, PatternElement};
use madang_rules::Namespace;
use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

/// The most letters of a phrase with its gaps filled. Phrases nest, so without this they could double at each step.
const PHRASE_LETTERS: usize = 500;

/// What the id of a title begins with, for each sort of name that a tooltip can show.
const TITLE_PREFIXES: [(&str, Namespace); 9] = [
    ("skill-", Namespace::Skill),
    ("buff-", Namespace::Buff),
    ("unit-", Namespace::Unit),
    ("stat-", Namespace::Stat),
    ("resource-", Namespace::Resource),
    ("damage-", Namespace::DamageType),
    ("tag-", Namespace::Tag),
    ("region-", Namespace::Region),
    ("variable-", Namespace::Variable),
];

static ENGLISH: LazyLock<Arc<FluentResource>> = LazyLock::new(|| shipped(include_str!("../../text/en.ftl")));
static KOREAN: LazyLock<Arc<FluentResource>> = LazyLock::new(|| shipped(include_str!("../../text/ko.ftl")));

fn shipped(source: &str) -> Arc<FluentResource> {
    FluentResource::try_new(source.to_owned()).expect("the engine's phrases parse").into()
}

/// A mistake in a game's Fluent file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    /// The bytes at fault. It is empty if the fault is in the language's tag.
    pub span: Range<usize>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub remedy: String,
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.message, self.remedy)
    }
}

impl std::error::Error for TextError {}

/// Writes tooltips in one language. What the game's file lacks comes from the engine's phrases in that language,
/// or else in English.
pub struct Language {
    bundle: FluentBundle<Arc<FluentResource>>,
    game: Arc<FluentResource>,
    /// The id of the message that gives each name its title. Names are in lower case, as they compare so.
    titles: HashMap<(Namespace, String), String>,
    is_korean: bool,
}

impl Language {
    /// The languages that the engine has its own phrases in.
    pub const BUILT_IN: [&str; 2] = ["en", "ko"];

    /// From a tag such as `ko` or `pt-BR`, and the game's Fluent file for it, which may be empty.
    pub fn new(tag: &str, game_ftl: &str) -> Result<Self, Vec<TextError>> {
        let (game, mut errors) = syntax::parse(game_ftl);
        let locale = tag.parse().map_err(|_| TextError {
            span: 0..0,
            message: format!("`{tag}` is not the tag of a language"),
            remedy: "use one such as `en`, `ko` or `pt-BR`".into(),
        });
        errors.extend(locale.clone().err());
        if !errors.is_empty() {
            errors.sort_by_key(|error| error.span.start);
            return Err(errors);
        }
        let mut bundle = FluentBundle::new_concurrent(locale.into_iter().collect());
        // Few game fonts have the marks that isolate right-to-left text.
        bundle.set_use_isolating(false);
        let is_korean = bundle.locales[0].language == "ko";
        let (game, mut titles) = (Arc::new(game), HashMap::new());
        for resource in [Some(&*ENGLISH), is_korean.then(|| &*KOREAN), Some(&game)].into_iter().flatten() {
            for message in messages(resource) {
                let titled = titled(message).map(|(namespace, name)| (namespace, name.to_ascii_lowercase()));
                titles.extend(titled.map(|titled| (titled, message.id.name.to_owned())));
            }
            bundle.add_resource_overriding(resource.clone());
        }
        Ok(Self { bundle, game, titles, is_korean })
    }

    /// The phrase `id` with its gaps filled. One that is missing shows as `{id}`, as a missing variable does.
    pub(crate) fn phrase(&self, id: &str, gaps: &FluentArgs) -> String {
        self.format(id, None, gaps).unwrap_or_else(|| format!("{{{id}}}"))
    }

    /// The title that the game or the engine gives a name.
    pub(crate) fn title(&self, namespace: Namespace, name: &str) -> Option<String> {
        self.format(self.titles.get(&(namespace, name.to_ascii_lowercase()))?, None, &FluentArgs::new())
    }

    /// The line of flavour that the game gives a name.
    pub(crate) fn about(&self, namespace: Namespace, name: &str) -> Option<String> {
        self.format(
            self.titles.get(&(namespace, name.to_ascii_lowercase()))?,
            Some("about"),
            &FluentArgs::new(),
        )
    }

    fn format(&self, id: &str, attribute: Option<&str>, gaps: &FluentArgs) -> Option<String> {
        let message = self.bundle.get_message(id)?;
        let pattern = match attribute {
            Some(attribute) => message.get_attribute(attribute)?.value(),
            None => message.value()?,
        };
        let text = tidy(&self.bundle.format_pattern(pattern, Some(gaps), &mut Vec::new()));
        Some(if self.is_korean { korean::choose_particles(&text) } else { text })
    }
}

/// The title of a name that has none.
pub(crate) fn plain_title(name: &str) -> String {
    capitalised(&name.replace(['_', '-'], " "))
}

/// One line of bounded length, without the spaces that an empty gap leaves.
fn tidy(text: &str) -> String {
    let mut line = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ",");
    if let Some((cut, _)) = line.char_indices().nth(PHRASE_LETTERS) {
        line.replace_range(cut.., "…");
    }
    line
}

fn messages(resource: &FluentResource) -> impl Iterator<Item = &Message<&str>> {
    resource
        .entries()
        .filter_map(|entry| if let Entry::Message(message) = entry { Some(message) } else { None })
}

/// The name that a message gives a title to. An id is ASCII, so `.name` may spell the name in its place.
fn titled<'a>(message: &Message<&'a str>) -> Option<(Namespace, &'a str)> {
    let split = |&(prefix, namespace)| Some((namespace, message.id.name.strip_prefix(prefix)?));
    let (namespace, name) = TITLE_PREFIXES.iter().find_map(split)?;
    let spelt = message.attributes.iter().find(|attribute| attribute.id.name == "name");
    match spelt.map(|attribute| &attribute.value.elements[..]) {
        Some([PatternElement::TextElement { value }]) => Some((namespace, value)),
        _ => Some((namespace, name)),
    }
}
