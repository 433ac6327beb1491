//! Writing a material file without losing anyone's edits.
//!
//! Each line ends with a comment that holds what was imported. A value that equals it follows the source, and any
//! other is an edit. So the file needs no record beside it, and can be committed or moved.

use madang_model::{Error, Material};
use std::path::Path;
use toml_edit::{DocumentMut, Item, Table, Value};

const MARK: &str = "# imported: ";
const PREFACE: &str = "\
# Edit any value: importing again keeps it. A value that equals its `imported` comment follows the source.
# A colour is [red, green, blue] as light, or \"#rrggbb\". A map is the path of an image from this folder, or \"\".
";

/// The text of the file at `path`, which holds `old`, for these imported materials.
pub(crate) fn merge<'a>(
    path: &Path,
    old: &str,
    imported: impl Iterator<Item = (&'a str, &'a Material)>,
    warnings: &mut Vec<String>,
) -> Result<String, Error> {
    let mut document: DocumentMut = old.parse().map_err(|error| Error::new(path, error))?;
    // What no longer exists goes, unless someone has worked on it.
    let imported: std::collections::BTreeMap<_, _> = imported.collect();
    let is_untouched =
        |table: &Table| table.iter().all(|(_, item)| item.as_value().is_some_and(follows_source));
    document.retain(|name, item| imported.contains_key(name) || !item.as_table().is_some_and(is_untouched));
    let orphans = document.iter().filter(|(name, _)| !imported.contains_key(name));
    warnings.extend(orphans.map(|(name, _)| {
        format!("it has no material `{name}`, so the edits to that in {} are kept but unused", path.display())
    }));
    for (name, material) in imported {
        let item = document.entry(name).or_insert_with(toml_edit::table);
        *item = std::mem::take(item).into_table().map_or_else(|other| other, Item::Table);
        item.as_table_mut().into_iter().for_each(|table| merge_table(table, material));
    }
    let text = document.to_string();
    Ok(if text.contains(PREFACE.lines().next().unwrap_or_default()) {
        text
    } else {
        format!("{PREFACE}\n{text}")
    })
}

fn merge_table(table: &mut Table, material: &Material) {
    // From a table that was generated, a missing line was deleted, which is an edit too.
    let was_generated = table.iter().any(|(_, item)| item.as_value().and_then(split_comment).is_some());
    let fresh: DocumentMut =
        toml::to_string(material).expect("a material is plain data").parse().expect("and so is its text");
    for (key, item) in fresh.iter() {
        let Some(new) = item.as_value().map(|value| value.clone().decorated("", "")) else { continue };
        let old = table.get(key).and_then(Item::as_value);
        let [before, _, after] =
            old.map_or([""; 3], |old| split_comment(old).unwrap_or([comment(old), "", ""]));
        let comment = format!("{} {MARK}{new}{}", before.trim_end(), after.trim_end());
        match (old.is_some_and(follows_source), table.get_mut(key).and_then(Item::as_value_mut)) {
            (true, Some(old)) => *old = new.decorated(" ", comment),
            (false, Some(old)) => old.decor_mut().set_suffix(comment),
            (_, None) if was_generated => {}
            (_, None) => table[key] = Item::Value(new.decorated(" ", comment)),
        }
    }
}

fn comment(value: &Value) -> &str {
    value.decor().suffix().and_then(|suffix| suffix.as_str()).unwrap_or("")
}

/// What was imported, between what a person wrote before and after it.
fn split_comment(value: &Value) -> Option<[&str; 3]> {
    let (before, rest) = comment(value).split_once(MARK)?;
    let mut ends = rest.match_indices([' ', '\t', '#']).map(|(end, _)| end);
    let end = ends.find(|&end| rest[..end].parse::<Value>().is_ok()).unwrap_or(rest.len());
    Some([before, &rest[..end], &rest[end..]])
}

fn follows_source(value: &Value) -> bool {
    // Spaces are an editor's business.
    let plain = |text: &str| text.split_whitespace().collect::<String>();
    split_comment(value).is_some_and(|[_, imported, _]| {
        plain(imported) == plain(&value.clone().decorated("", "").to_string())
    })
}
