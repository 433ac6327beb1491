//! The rows of a table as trees: each header is a path, and each cell a leaf.

use super::{Entry, Form, Node, Origin, Spot, Value, toml, too_deep, too_many_keys};
use crate::limits;
use crate::report::Mistake;
use crate::table::Table;
use std::ops::Range;

/// One row.
pub struct Row {
    /// The cell in the column `name`.
    pub name: Node,
    /// All of its cells.
    pub extent: Spot,
    pub tree: Node,
}

struct Column<'a> {
    path: Vec<&'a str>,
    spot: Spot,
}

/// The rows of `table`, whose cells are added to `origin`.
pub fn rows(file: u32, table: &Table, origin: &mut Origin, mistakes: &mut Vec<Mistake>) -> Vec<Row> {
    origin.add_sheet(table.sheet.clone());
    let mut columns = Vec::new();
    for column in &table.columns {
        let spot = Spot::new(file, origin.add_cell(column.at, &column.header, true));
        columns.push(Column { path: column.header.splitn(limits::DEPTH, '.').collect(), spot });
    }
    let mut rows = Vec::with_capacity(table.rows.len());
    let mut leaves = Vec::new();
    for row in &table.rows {
        let (start, mut name) = (origin.source.text.len(), None);
        for cell in &row.cells {
            let spot = Spot::new(file, origin.add_cell(cell.at, &cell.text, false));
            match &columns[cell.column] {
                column if column.path == ["name"] => name = Some(plain(spot, &cell.text)),
                column => leaves.push((column, leaf(spot, &cell.text, 0, mistakes))),
            }
        }
        leaves
            .extend(row.unreadable.iter().map(|&index| (&columns[index], Node::broken(columns[index].spot))));
        leaves.sort_by(|(one, _), (other, _)| one.path.cmp(&other.path));
        if let Some(name) = name {
            let tree = branch(&leaves, 0, name.spot, mistakes);
            rows.push(Row { name, extent: Spot::new(file, start..origin.source.text.len()), tree });
        }
        leaves.clear();
    }
    rows
}

/// The table that `leaves` make. They are sorted, and their paths agree in the first `depth` keys and go on.
fn branch(leaves: &[(&Column<'_>, Node)], depth: usize, spot: Spot, mistakes: &mut Vec<Mistake>) -> Node {
    let mut entries = Vec::with_capacity(leaves.len());
    for group in leaves.chunk_by(|(one, _), (other, _)| one.path[depth] == other.path[depth]) {
        let ((column, first), rest) = (&group[0], &group[1..]);
        let node = match column.path.len() - depth {
            1 if rest.is_empty() => Ok(first.clone()),
            1 => first.merge(&branch(rest, depth + 1, rest[0].1.spot, mistakes)),
            _ => Ok(branch(group, depth + 1, first.spot, mistakes)),
        };
        let node = node.unwrap_or_else(|mistake| refuse(*mistake, mistakes));
        entries.push(Entry::new(column.path[depth], column.spot, node));
    }
    match entries.get(limits::TABLE_KEYS) {
        Some(excess) => refuse(too_many_keys(excess.key_spot), mistakes),
        None => Node::table(spot, None, entries),
    }
}

/// A cell stays text for its field to read, unless it has TOML in it.
fn leaf(spot: Spot, text: &str, depth: usize, mistakes: &mut Vec<Mistake>) -> Node {
    if !text.contains(['{', '"', '\'']) {
        return plain(spot, text);
    }
    if depth > limits::DEPTH {
        return refuse(too_deep(spot), mistakes);
    }
    match split(text) {
        Some(items) => {
            let item =
                |span: Range<usize>| leaf(spot.part(text, span.clone()), &text[span], depth + 1, mistakes);
            Node { spot, value: Value::List(items.into_iter().map(item).collect()) }
        }
        None if text.starts_with(['{', '"', '\'']) || text.contains('{') => toml::value(spot, text, mistakes),
        None => plain(spot, text),
    }
}

/// The items of a cell such as `a, b` or `[a, b]`, or `None` if it is no list.
pub fn items(spot: Spot, text: &str) -> Option<Vec<Node>> {
    Some(split(text)?.into_iter().map(|span| plain(spot.part(text, span.clone()), &text[span])).collect())
}

fn plain(spot: Spot, text: &str) -> Node {
    Node { spot, value: Value::Scalar(Form::Cell, text.into()) }
}

fn refuse(mistake: Mistake, mistakes: &mut Vec<Mistake>) -> Node {
    let node = Node::broken(mistake.spot);
    mistakes.push(mistake);
    node
}

fn split(text: &str) -> Option<Vec<Range<usize>>> {
    let mut parts = separated(text, 0..text.len())?;
    if parts.len() == 1 {
        let is_bracketed = text.starts_with('[') && text.ends_with(']');
        parts = separated(text, is_bracketed.then(|| 1..text.len() - 1)?)?;
    }
    let trimmed = |part: Range<usize>| {
        let start = part.end - text[part.clone()].trim_start().len();
        start..start + text[part].trim().len()
    };
    Some(parts.into_iter().map(trimmed).filter(|part| !part.is_empty()).collect())
}

/// `within`, cut at each comma that is outside all brackets and quotes. `None` if those do not pair up.
fn separated(text: &str, within: Range<usize>) -> Option<Vec<Range<usize>>> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), within.start, 0usize, None);
    let mut bytes = within.clone().zip(text[within.clone()].bytes());
    while let Some((at, byte)) = bytes.next() {
        match (quote, byte) {
            (Some(b'"'), b'\\') => _ = bytes.next(),
            (Some(open), _) => quote = (byte != open).then_some(open),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth = depth.checked_sub(1)?,
            (None, b',') if depth == 0 => parts.push(std::mem::replace(&mut start, at + 1)..at),
            _ => {}
        }
    }
    parts.push(start..within.end);
    (depth == 0 && quote.is_none()).then_some(parts)
}
