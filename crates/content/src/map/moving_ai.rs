//! Moving AI `.map` files: a short header, then a letter for each cell.

use crate::Diagnostic;
use crate::source::Source;
use madang_nav::{Cell, Grid};
use std::ops::Range;

const HEADER: &str = "a map begins with the lines `type octile`, `height H`, `width W` and `map`";

/// A line without the space around it, and where it lies in the file.
pub type Line<'a> = (Range<usize>, &'a str);

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        (start..start + line.len(), line)
    })
}

pub fn parse(source: &Source) -> Result<Grid, Diagnostic> {
    let mut lines = lines(&source.text);
    let mut grid = parse_header(source, &mut lines)?;
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    for z in 0..height {
        let (span, row) = lines.next().ok_or_else(|| {
            let end = source.text.trim_end().len();
            let mistake = source.mistake(end..end, format!("the map ends after {z} of its {height} rows"));
            mistake.remedy("add the missing rows, or lower `height`")
        })?;
        for (x, letter) in row.char_indices() {
            match letter.to_ascii_uppercase() {
                '.' | 'G' | 'S' => {}
                '@' | 'O' | 'T' | 'W' => grid.block(Cell { x: x as i32, z: z as i32 }),
                _ => {
                    let mistake = source.mistake(
                        span.start + x..span.start + x + letter.len_utf8(),
                        format!("{letter:?} is not a kind of cell"),
                    );
                    return Err(mistake
                        .remedy("use `.`, `G` or `S` for open ground, and `@`, `O`, `T` or `W` for a wall"));
                }
            }
        }
        if row.len() != width {
            let mistake = source
                .mistake(span, format!("this row has {} cells, and the map is {width} wide", row.len()));
            return Err(mistake.remedy("make every row as long as `width` says"));
        }
    }
    match lines.next() {
        Some((span, _)) => Err(source
            .mistake(span, format!("the map has more than its {height} rows"))
            .remedy("remove the extra rows, or raise `height`")),
        None => Ok(grid),
    }
}

fn parse_header<'a>(source: &Source, lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Grid, Diagnostic> {
    let (mut width, mut height) = (None, None);
    for (span, line) in lines {
        let mistake = |message: &str| source.mistake(span.clone(), message);
        let side = |text: &str| {
            let side = text.parse().ok().filter(|side| (1..=Grid::SIDE_MAX).contains(side));
            side.ok_or_else(|| {
                mistake("this is not a side of a map").remedy(format!("use 1 to {}", Grid::SIDE_MAX))
            })
        };
        let line = line.to_ascii_lowercase();
        match (line.split_whitespace().take(3).collect::<Vec<_>>().as_slice(), width, height) {
            (["type", "octile"], ..) => {}
            (["width", text], None, _) => width = Some(side(text)?),
            (["height", text], _, None) => height = Some(side(text)?),
            (["map"], Some(width), Some(height)) => {
                return Grid::open(width, height).map_err(|error| mistake(&error.to_string()));
            }
            (["map"], ..) => return Err(mistake("the map's width or height is missing").remedy(HEADER)),
            _ => return Err(mistake("this line does not belong in a map's header").remedy(HEADER)),
        }
    }
    Err(Diagnostic::new(&source.path, "this file has no `map` line").remedy(HEADER))
}
