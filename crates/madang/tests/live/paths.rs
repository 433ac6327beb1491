//! `madang path`, on published scenarios, on the arena, and on files with mistakes.

use crate::commands::{errors, json_lines, madang};
use serde_json::{Value, json};
use std::io::Write;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const MAP: &str = "type octile\nheight 2\nwidth 5\nmap\n...@.\n...@.\n";
const SCENARIO: &str = "version 1\n0\tm.map\t5\t2\t0\t0\t2\t1\t2.41421\n0\tm.map\t5\t2\t0\t0\t3\t0\t3\n0\tm.map\t5\t2\t0\t0\t4\t0\t4\n";

fn solve(scenario: &str, options: &[&str]) -> (TempDir, Command) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.map"), MAP).unwrap();
    std::fs::write(folder.path().join("m.scen"), scenario).unwrap();
    let mut command = madang(&[&["path", "m.map", "--scen", "m.scen", "--json"], options].concat());
    command.current_dir(folder.path());
    (folder, command)
}

fn on_arena(options: &str) -> Command {
    let mut command = madang(&["path", "games/arena/maps/arena.tmx"]);
    command.args(options.split_whitespace()).current_dir(ROOT);
    command
}

#[test]
fn every_published_query_has_its_published_length() {
    let Ok(entries) = Path::new(ROOT).join("../shared/data/maps").read_dir() else {
        return std::io::stderr().write_all(b"skipped: ../shared/data/maps is absent\n").unwrap();
    };
    let paths = entries.map(|entry| entry.unwrap().path());
    let checked =
        paths.filter(|path| path.extension().is_some_and(|end| end == "scen")).inspect(|scenario| {
            let mut command = madang(&["path", "--json", "--crowd", "200"]);
            let mut lines = json_lines(command.arg(scenario.with_extension("")).arg("--scen").arg(scenario));
            let (summary, text) = (lines.pop().unwrap(), std::fs::read_to_string(scenario).unwrap());
            let published =
                text.lines().skip(1).filter_map(|line| line.split_whitespace().last()?.parse::<f64>().ok());
            let agrees = |(line, published): &(&Value, f64)| {
                line["length"].as_f64().is_some_and(|length| (length - published).abs() <= 0.006)
            };
            let others = lines.len() - lines.iter().zip(published).filter(agrees).count();
            assert!(
                summary["blocked"] == others && others <= 12 && summary["disagreeing"] == 0,
                "{scenario:?}: {summary}"
            );
            // The crowd's promise is for StarCraft's maps. Work is counted, so this is the same on every machine.
            let ticks =
                ["own_goals", "one_goal"].map(|goals| summary["crowd"][goals]["ticks"].as_u64().unwrap());
            assert!(
                !text.contains("sc1") || ticks.iter().all(|&ticks| ticks <= 2),
                "{scenario:?}: {summary}"
            );
        });
    assert!(checked.count() > 0);
}

#[test]
fn a_scenario_reads_the_same_however_it_was_saved() {
    for text in [
        SCENARIO.to_owned(),
        format!("\u{feff}\r\n{}", SCENARIO.replace('\n', "\r\n\r\n")),
        SCENARIO.replace("version 1", "version 1.0").replace('\t', "  ").replace("m.map", "my maps/m 2.map"),
    ] {
        let (_folder, mut command) = solve(&text, &[]);
        let lines = json_lines(&mut command);
        let lengths: Vec<_> = lines[..3].iter().map(|line| line["length"].as_f64()).collect();
        assert_eq!(lengths, [Some(1.0 + 2f64.sqrt()), None, None]);
        assert_eq!([&lines[3]["queries"], &lines[3]["blocked"], &lines[3]["disagreeing"]], [3, 1, 1]);
        assert!(lines[3]["us_per_query"].is_number() && lines[3]["prepare_ms"].is_number());
    }
}

#[test]
fn a_scenario_can_be_thinned_timed_with_doors_and_drawn() {
    let (folder, mut command) =
        solve(SCENARIO, &["--every", "2", "--doors", "2", "--shot", "m.png", "--query", "2"]);
    let lines = json_lines(&mut command);
    assert!(lines.len() == 3 && lines[1]["query"] == 2 && lines[2]["door_ms"].is_number());
    let bytes = std::io::Cursor::new(std::fs::read(folder.path().join("m.png")).unwrap());
    assert_eq!(png::Decoder::new(bytes).read_info().unwrap().info().size(), (320, 128));
}

#[test]
fn each_mistake_in_a_scenario_names_its_line_and_remedy() {
    for (right, wrong, place, words) in [
        ("version 1", "version 2", "m.scen:1:", "`version 1`"),
        (SCENARIO, "", "m.scen", "`version 1`"),
        ("\t2.41421", "", "m.scen:2:", "only 8 of its 9 columns"),
        ("2.41421", "far", "m.scen:2:", "`far` is not a length"),
        ("5\t2\t0\t0\t3", "6\t2\t0\t0\t3", "m.scen:3:", "6 by 2, not 5 by 2"),
        ("\t4\t0", "\t5\t0", "m.scen:4:", "5, 0 is outside the map"),
        ("\t4\t0", "\t4\t0.5", "m.scen:4:", "`0.5` is not a whole number"),
    ] {
        let (_folder, mut command) = solve(&SCENARIO.replace(right, wrong), &[]);
        let output = command.output().unwrap();
        let shown = errors(&output);
        assert!(output.status.code() == Some(1) && shown.contains(place) && shown.contains(words), "{shown}");
    }
}

#[test]
fn one_path_heeds_doors_and_ends_as_near_as_it_can() {
    let plan = |options: &str| json_lines(&mut on_arena(&format!("--json {options}"))).remove(0);
    let [open, closed] =
        ["open", "close"].map(|state| plan(&format!("--from 12,48 --to 30,48 --{state} west_gate")));
    assert!(open["reaches"] == true && open["smoothed_length"].as_f64() <= open["length"].as_f64(), "{open}");
    assert!(closed["reaches"] == false || closed["length"].as_f64() > open["length"].as_f64(), "{closed}");
    let outside = plan("--from 12,48 --to -5,-5");
    assert!(outside["reaches"] == false && outside["points"] != json!([]), "{outside}");
}

#[test]
fn bad_usage_exits_with_2_and_an_unknown_door_with_1() {
    for (options, status, words) in [
        ("", 2, "--scen"),
        ("--from 1,1", 2, "--to"),
        ("--from 1 --to 2,2", 2, "such as 12.5,40"),
        ("--from 1,1 --to 2,2 --radius 9", 2, "0.05 to 8"),
        ("--from 1,1 --to 2,2 --every 2", 2, "--every"),
        ("--from 1,1 --to 2,2 --open hatch", 1, "no door is called `hatch`"),
    ] {
        let output = on_arena(options).output().unwrap();
        assert!(
            output.status.code() == Some(status) && errors(&output).contains(words),
            "{}",
            errors(&output)
        );
    }
}
