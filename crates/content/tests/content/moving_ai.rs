//! Games and maps as people save them, and as they get them wrong.

use madang_content::{Game, load_map, parse_map};
use madang_nav::{Cell, Edge, Grid};
use madang_rules::{AttackDef, Length, Ticks};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::io::Write;
use std::path::Path;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.@GO\nTSW.\n";

/// The examples of the manual, which make a whole game.
fn manual_files() -> [(&'static str, String); 3] {
    let blocks: Vec<_> = include_str!("../../../docs/games.md").split("```").skip(1).step_by(2).collect();
    let block = |start: &str| {
        blocks.iter().map(|block| block.split_once('\n').unwrap().1).find(|text| text.starts_with(start))
    };
    [("game.toml", "# game.toml"), ("units/knight.toml", "# units/"), ("maps/yard.map", "type octile")]
        .map(|(path, start)| (path, block(start).unwrap().to_owned()))
}

fn load(edit: impl Fn(String) -> String) -> Result<Game, Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in manual_files() {
        std::fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(path), edit(text)).unwrap();
    }
    std::fs::write(folder.path().join("units/._knight.toml"), [0xFF]).unwrap();
    Game::load(folder.path()).map_err(|mistakes| mistakes.0.iter().map(ToString::to_string).collect())
}

fn open_cells(grid: &Grid) -> impl Iterator<Item = (i32, i32)> {
    let cells = (0..grid.height() as i32).flat_map(|z| (0..grid.width() as i32).map(move |x| (x, z)));
    cells.filter(|&(x, z)| grid.is_open(Cell { x, z }))
}

#[test]
fn the_manuals_game_loads_with_its_measures_in_ticks_and_fixed_point() {
    let game = load(|text| text).unwrap();
    let knight = game.rules().unit(game.rules().player);
    assert_eq!((knight.health, knight.speed, knight.radius), (120, Length(230), Length(410)));
    assert_eq!(
        knight.attack,
        Some(AttackDef { damage: 15, reach: Length(2048), duration: Ticks(6), cooldown: Ticks(20) })
    );
    let zones: Vec<_> =
        game.zones().iter().map(|zone| (zone.grid.width(), zone.grid.edge(), zone.players_max)).collect();
    assert_eq!(zones, [(8, Edge::Slide, 16_000), (200, Edge::Stop, 500)]);
}

#[test]
fn a_game_saved_on_windows_or_spaced_otherwise_is_the_same_game() {
    let clean = load(|text| text).unwrap();
    let saved = load(|text| format!("\u{feff}{}", text.replace('\n', " \r\n").replace("4.5m/s", " 4.5 M/S")))
        .unwrap();
    assert_eq!((saved.rules(), &saved.zones()[0].grid), (clean.rules(), &clean.zones()[0].grid));
}

#[test]
fn each_mistake_names_its_place_and_remedy() {
    for (right, wrong, place, words) in [
        ("\"4.5m/s\"", "4.5", "knight.toml:3:9", "like \"1.5m/s\""),
        ("\"4.5m/s\"", "\"4,5m/s\"", "knight.toml:3:9", "like \"1.5m/s\""),
        ("\"4.5m/s\"", "\"-0.001m/s\"", "knight.toml:3:9", "use \"0m/s\" to \"200m/s\""),
        ("\"2m\"", "\"33m\"", "knight.toml:8:9", "use \"0m\" to \"32m\""),
        ("\"2m\"", "\"2s\"", "knight.toml:8:9", "m, cm"),
        ("\"300ms\"", "\"1ms\"", "knight.toml:9:12", "use \"0.05s\" to"),
        ("health = 120", "health = 0", "knight.toml:2:10", "from 1 to"),
        ("health = 120", "helth = 120", "knight.toml:2:1", "`health`"),
        ("\"knight\"", "\"nite\"", "game.toml:4:10", "add units/nite.toml, or use \"knight\""),
        ("tick_rate = 20", "tick_rate = 300", "game.toml:3:13", "from 10 to 60"),
        ("tick_rate = 20", "tick_rate = 29.97", "game.toml:3:13", "a whole number from 10 to 60"),
        ("4.5m/s", "0.001m/s", "knight.toml:3:9", "at least \"0.020m/s\""),
        ("40cm", "8m", "game.toml:7:8", "lower `radius` in units/knight.toml"),
        ("yard.map", "park.map", "game.toml:8:7", "no such file"),
        ("\"200m\"", "\"200.5m\"", "game.toml:12:8", "whole metres"),
        ("\"meadow\"", "\"yard\"", "game.toml:11:8", "rename one"),
        ("size = \"200m\"", "", "game.toml:11:8", "either `map` or `size`"),
        ("height 4", "height 5", "yard.map:8:9", "ends after 4 of its 5 rows"),
        ("height 4", "height 3", "yard.map:8:1", "raise `height`"),
        ("width 8", "width 9", "yard.map:5:1", "has 8 cells"),
        ("width 8", "width 5000", "yard.map:3:1", "use 1 to 4096"),
        ("..TT", "..é", "yard.map:6:4", "'é' is not a kind of cell"),
    ] {
        let mistakes = load(|text| text.replace(right, wrong)).unwrap_err();
        assert!(
            matches!(&mistakes[..], [only] if only.contains(place) && only.contains(words)),
            "{}",
            mistakes.join("\n")
        );
    }
}

#[test]
fn one_run_reports_the_mistakes_of_all_files() {
    let edit = |text: String| text.replace("120", "0").replace("\"2m\"", "2").replace("width 8", "width 9");
    assert_eq!(load(edit).unwrap_err().len(), 3);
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

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mangled_game_loads_or_shows_its_mistakes(at in 0..400usize, cut in 0..6usize, insert in "[0-9a-z\"=.\\[\\]\r\n é한-]{0,6}") {
        let result = load(|text| {
            let at = at % text.len();
            format!("{}{insert}{}", &text[..at], &text[text.len().min(at + cut)..])
        });
        match result {
            Ok(game) => prop_assert_eq!(game.rules().check(), Ok(())),
            Err(mistakes) => prop_assert!(!mistakes.is_empty() && mistakes.iter().all(|shown| shown.starts_with("error: "))),
        }
    }
}
