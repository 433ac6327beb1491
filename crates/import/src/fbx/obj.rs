//! OBJ and its material library, as programs really write them.

use crate::finder::{Finder, Wanted};
use crate::parsed::{Images, Parsed};
use madang_model::{Problem, require};
use std::borrow::Cow;

/// `path` is the file's own, as `finder` knows it.
pub(crate) fn read(bytes: &[u8], path: &str, finder: &Finder) -> Result<Parsed, Problem> {
    let load = |bytes: &[u8]| {
        let mut open = |library: &str, _: &ufbx::OpenFileInfo| {
            let found = finder.fetch(Wanted::Companion(vec![library.to_owned()])).ok()?;
            Some(ufbx::Stream::Read(Box::new(std::io::Cursor::new(mend(&text(&found)).0))))
        };
        let options = ufbx::LoadOpts {
            file_format: ufbx::FileFormat::Obj,
            filename: path.into(),
            path_separator: b'/',
            load_external_files: true,
            ignore_missing_external_files: true,
            obj_search_mtl_by_filename: true,
            open_file_cb: ufbx::OpenFileCb::Mut(&mut open),
            ..ufbx::LoadOpts::default()
        };
        super::load(bytes, options, "OBJ", Images::Wanted)
    };
    let text = text(bytes);
    let parsed = load(text.as_bytes()).or_else(|_| {
        let (mended, first_slip) = mend(&text);
        let mut parsed = load(mended.as_bytes())?;
        first_slip.into_iter().for_each(|slip| parsed.warnings.add(slip));
        Ok(parsed)
    })?;
    // ufbx passes over lines that it does not know, so anything at all reads as an empty OBJ.
    let has_vertices = || text.lines().any(|line| line.split_whitespace().next() == Some("v"));
    require!(!parsed.draft.parts.is_empty() || has_vertices(), "it has no vertices; export it again");
    Ok(parsed)
}

/// The format names no encoding. What is not Unicode is read a letter for each byte, so that names stay distinct.
fn text(bytes: &[u8]) -> Cow<'_, str> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => text,
        _ => encoding_rs::WINDOWS_1252.decode(bytes).0,
    }
}

/// Names the materials that have no name, and makes numbers of `0,5` and `1.0f`. It tells of the first that was none.
fn mend(text: &str) -> (String, Option<String>) {
    let (mut mended, mut first_slip) = (String::with_capacity(text.len()), None);
    for (index, line) in text.lines().enumerate() {
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
        match (words.next(), words.next()) {
            (Some(keyword @ ("newmtl" | "usemtl")), None) => mended.extend([keyword, " material"]),
            (Some(keyword @ ("v" | "vn" | "vt")), _) => {
                mended.push_str(keyword);
                for word in line.split_whitespace().skip(1).take_while(|word| !word.starts_with('#')) {
                    let dotted = word.replace(',', ".");
                    let mut beginnings = (1..=dotted.len().min(64)).rev().filter_map(|end| dotted.get(..end));
                    let number = beginnings.find(|part| part.parse::<f64>().is_ok()).unwrap_or("0");
                    if number != dotted && first_slip.is_none() {
                        first_slip = Some(format!(
                            "on line {}, `{word}` is no number, and is read as {number}",
                            index + 1
                        ));
                    }
                    mended.extend([" ", number]);
                }
            }
            _ => mended.push_str(line),
        }
        mended.push('\n');
    }
    (mended, first_slip)
}
