//! Moving AI maps as people save them, and as they get them wrong.

use crate::ROOT;
use madang_content::{load_map, parse_map};
use madang_nav::{Cell, Grid};
use std::io::Write;
use std::path::Path;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.@GO\nTSW.\n";

fn open_cells(grid: &Grid) -> impl Iterator<Item = (i32, i32)> {
    let cells = (0..grid.height() as i32).flat_map(|z| (0..grid.width() as i32).map(move |x| (x, z)));
    cells.filter(|&(x, z)| grid.is_open(Cell { x, z }))
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    for text in [
        MAP.to_owned(),
        MAP.replace('\n', "\r\n").trim_end().to_owned(),
        MAP.replace('\n', "\r"),
        format!("\u{feff}\n{}\n\n", MAP.replace('\n', " \n\n")),
        MAP.to_uppercase().replace(' ', "\t"),
        MAP.to_lowercase().replace("height 2\nwidth 4", "width 4\nheight 2"),
    ] {
        let grid = parse_map(Path::new("m.map"), &text).unwrap().grid;
        assert_eq!(open_cells(&grid).collect::<Vec<_>>(), [(0, 0), (2, 0), (1, 1), (3, 1)], "{text:?}");
    }
}

#[test]
fn published_maps_load_with_their_open_cells() {
    let Ok(entries) = Path::new(ROOT).join("../shared/data/maps").read_dir() else {
        return std::io::stderr().write_all(b"skipped: ../shared/data/maps is absent\n").unwrap();
    };
    let paths = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "map"));
    let checked = paths.inspect(|path| {
        let text = std::fs::read_to_string(path).unwrap();
        let open = text.lines().skip(4).flat_map(str::chars).filter(|letter| ".GS".contains(*letter)).count();
        assert_eq!(open_cells(&load_map(path).unwrap().grid).count(), open, "{path:?}");
    });
    assert!(checked.count() > 0);
}

#[test]
fn each_mistake_names_its_place_and_remedy() {
    for (right, wrong, place, words) in [
        ("height 2", "height 3", "m.map:6:5", "ends after 2 of its 3 rows"),
        ("height 2", "height 1", "m.map:6:1", "raise `height`"),
        ("width 4", "width 5", "m.map:5:1", "has 4 cells"),
        ("width 4", "width 5000", "m.map:3:1", "use 1 to 4096"),
        ("@G", "@é", "m.map:5:3", "'é' is not a kind of cell"),
    ] {
        let shown = parse_map(Path::new("m.map"), &MAP.replace(right, wrong)).unwrap_err().to_string();
        assert!(shown.contains(place) && shown.contains(words), "{shown}");
    }
}
