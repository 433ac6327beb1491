//! A game's languages: the Fluent files in its `text/`.

use madang::content::{Diagnostic, Game, Source};
use madang::describe::{Language, TextError};
use std::path::{Path, PathBuf};

/// Each file, with its language's tag.
pub fn files(game: &Game) -> Vec<(String, PathBuf)> {
    let paths = std::fs::read_dir(game.folder().join("text"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let fluent =
        paths.filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ftl")));
    let named = fluent.filter_map(|path| Some((path.file_stem()?.to_string_lossy().into_owned(), path)));
    let mut files: Vec<_> = named.filter(|(tag, _)| !tag.starts_with(['.', '~', '#'])).collect();
    files.sort();
    files
}

/// The language in the file at `path`, unless that has mistakes.
pub fn load(game: &Game, tag: &str, path: &Path) -> Result<Language, Vec<Diagnostic>> {
    let source = Source::read(path).map_err(|mistake| vec![mistake])?;
    let place = |errors: Vec<TextError>| {
        errors
            .into_iter()
            .map(|error| source.mistake(error.span, error.message).remedy(error.remedy))
            .collect::<Vec<_>>()
    };
    let language = Language::new(tag, &source.text).map_err(place)?;
    let mistakes = place(language.lint(game.rules()));
    if mistakes.is_empty() { Ok(language) } else { Err(mistakes) }
}

pub fn mistakes(game: &Game) -> Vec<Diagnostic> {
    files(game).iter().filter_map(|(tag, path)| load(game, tag, path).err()).flatten().collect()
}
