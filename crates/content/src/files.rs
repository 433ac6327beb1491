//! Parsing a game's files on all cores.

use crate::Diagnostic;
use crate::reader::Reader;
use crate::report::Mistake;
use crate::source::Source;
use crate::table::{self, Encoding, TableError};
use crate::tree::{Node, Origin, Spot, rows, toml};
use madang_rules::Namespace;
use smol_str::SmolStr;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// For fewer TOML files, a thread costs more than it saves. A table counts as this many.
const FILES_PER_THREAD: usize = 64;

/// One definition as it is written, before anything is inherited.
pub(crate) struct Draft {
    pub name: SmolStr,
    pub name_spot: Spot,
    /// All that its file or row says.
    pub extent: Spot,
    pub tree: Node,
}

/// What one file gave.
pub(crate) struct Parsed {
    origin: Origin,
    drafts: Vec<Draft>,
    mistakes: Vec<Mistake>,
    diagnostics: Vec<Diagnostic>,
    /// Some of its definitions may be missing, names and all.
    pub is_incomplete: bool,
}

impl Parsed {
    fn empty(path: &Path) -> Self {
        let origin = Origin::new(Source::new(path, ""));
        Self {
            origin,
            drafts: Vec::new(),
            mistakes: Vec::new(),
            diagnostics: Vec::new(),
            is_incomplete: false,
        }
    }

    /// Hands its text and its mistakes over. Files must be handed over in the order of their numbers.
    pub fn file_with(self, reader: &mut Reader) -> Vec<Draft> {
        if !self.mistakes.is_empty() {
            reader.lexicon.doubt(&self.origin.source.text);
        }
        // With no text to go by, any tag or variable may have been declared there.
        if self.is_incomplete || self.origin.source.text.is_empty() && !self.diagnostics.is_empty() {
            reader.lexicon.doubt_all(Namespace::Tag);
            reader.lexicon.doubt_all(Namespace::Variable);
        }
        reader.report.add_file(self.origin);
        self.mistakes.into_iter().for_each(|mistake| reader.report.add(mistake));
        reader.report.diagnostics.extend(self.diagnostics);
        self.drafts
    }
}

pub(crate) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// The files at `paths`, numbered from `first`.
pub(crate) fn parse_all(first: u32, paths: &[PathBuf], encoding: Option<Encoding>) -> Vec<Parsed> {
    let next = AtomicUsize::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let parse = |index: usize| Some((index, parse(first + index as u32, paths.get(index)?, encoding)));
        indices.map_while(parse).collect::<Vec<_>>()
    };
    let weight: usize = paths.iter().map(|path| if is_toml(path) { 1 } else { FILES_PER_THREAD }).sum();
    let threads = thread::available_parallelism().map_or(1, usize::from).min(weight / FILES_PER_THREAD);
    let mut parsed = thread::scope(|scope| {
        // Where no thread can be had, this one does it all.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut parsed = work();
        for helper in helpers {
            parsed.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        parsed
    });
    parsed.sort_by_cached_key(|&(index, _)| index);
    parsed.into_iter().map(|(_, parsed)| parsed).collect()
}

/// `encoding` is `None` if `game.toml` was to name one and could not be read.
fn parse(file: u32, path: &Path, encoding: Option<Encoding>) -> Parsed {
    if is_toml(path) { parse_toml(file, path) } else { parse_table(file, path, encoding) }
}

/// Reads one TOML file, and hands its text and its mistakes over.
pub(crate) fn read_toml(path: &Path, reader: &mut Reader) -> Draft {
    parse_toml(reader.report.next_file(), path).file_with(reader).swap_remove(0)
}

/// It always gives one draft.
fn parse_toml(file: u32, path: &Path) -> Parsed {
    let (mut parsed, whole) = (Parsed::empty(path), Spot::whole(file));
    let tree = match Source::read(path) {
        Ok(source) => {
            parsed.origin.source = source;
            toml::document(file, &parsed.origin.source.text, &mut parsed.mistakes)
        }
        Err(diagnostic) => {
            parsed.diagnostics.push(diagnostic);
            Node::broken(whole)
        }
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    parsed.drafts.push(Draft { name, name_spot: whole, extent: whole, tree });
    parsed
}

fn parse_table(file: u32, path: &Path, encoding: Option<Encoding>) -> Parsed {
    let mut parsed = Parsed::empty(path);
    let (tables, errors) = table::read(path, encoding.unwrap_or_default());
    // In the wrong encoding, every name would be one more mistake.
    let mut cells = tables.iter().flat_map(|table| &table.rows).flat_map(|row| &row.cells);
    let is_garbled = !errors.is_empty() && cells.any(|cell| cell.text.contains(char::REPLACEMENT_CHARACTER));
    parsed.is_incomplete = is_garbled || errors.iter().any(|error| !is_in_a_row(error, &tables));
    for table in tables.iter().filter(|_| !is_garbled) {
        let rows = rows::rows(file, table, &mut parsed.origin, &mut parsed.mistakes);
        parsed.drafts.extend(rows.into_iter().map(|rows::Row { name, extent, tree }| Draft {
            name: name.text().unwrap_or_default().into(),
            name_spot: name.spot,
            extent,
            tree,
        }));
    }
    if encoding.is_some() || !is_garbled {
        parsed.diagnostics.extend(errors.into_iter().map(|TableError { sheet, at, message, remedy }| {
            Diagnostic::new(path, message).in_table(sheet, at).remedy(remedy)
        }));
    }
    parsed
}

/// Whether the mistake cost one cell of a row that is still there.
fn is_in_a_row(error: &TableError, tables: &[table::Table]) -> bool {
    let table = tables.iter().find(|table| table.sheet == error.sheet);
    table.zip(error.at).is_some_and(|(table, at)| {
        table
            .rows
            .binary_search_by_key(&Some(at.row), |row| row.cells.first().map(|cell| cell.at.row))
            .is_ok()
    })
}
