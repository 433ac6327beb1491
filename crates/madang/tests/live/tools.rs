//! The designer's commands, on the sample games and the manual.

use crate::commands::{Serving, errors, json_lines, madang};
use crate::*;
use std::io::Write;
use std::path::Path;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn write(game: &Path, file: &str, text: &str) {
    std::fs::create_dir_all(game.join(file).parent().unwrap()).unwrap();
    // In one step, so that a server never sees half a file.
    std::fs::write(game.join(".saving"), text).unwrap();
    std::fs::rename(game.join(".saving"), game.join(file)).unwrap();
}

/// The exit status, and all that was printed.
fn run(folder: &Path, arguments: &[&str]) -> (Option<i32>, String) {
    let output = madang(arguments).current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stdout).into_owned() + &errors(&output))
}

fn new_game(from: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(folder.path(), &["new", ".", "--from", from]).0, Some(0));
    folder
}

#[test]
fn the_sample_games_pass_their_own_tests_at_any_lag() {
    for (game, least) in [("games/arena", 100), ("games/crowd", 2), ("games/maze", 10)] {
        for lag in [&[][..], &["--lag", "150"], &["--lag", "250"]] {
            let (status, printed) = run(ROOT.as_ref(), &[&["test", game], lag].concat());
            assert!(status == Some(0) && printed.matches("ok   ").count() >= least, "{printed}");
        }
    }
}

#[test]
fn each_command_of_the_tutorial_prints_what_the_page_shows() {
    let (game, page) =
        (tempfile::tempdir().unwrap(), std::fs::read_to_string(format!("{ROOT}/docs/tutorial.md")).unwrap());
    let mut commands = 0;
    for (language, block) in page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
    {
        let (first, rest) = block.split_once('\n').unwrap();
        match (language, first.strip_prefix("$ madang ")) {
            ("toml", _) => write(game.path(), first.strip_prefix("# ").unwrap(), block),
            ("console", Some(command)) if !command.starts_with("serve") => {
                let (_, printed) = run(game.path(), &command.split(' ').collect::<Vec<_>>());
                assert_eq!(printed.trim(), rest.trim(), "madang {command}");
                commands += 1;
            }
            _ => {}
        }
    }
    assert!(commands >= 6, "{commands}");
    assert_eq!(run(game.path(), &["test", ".", "--lag", "150"]).0, Some(0));
}

#[test]
fn the_reference_is_what_the_types_say() {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/reference.md")).unwrap();
    assert!(run(ROOT.as_ref(), &["reference"]).1 == page, "run `madang reference > docs/reference.md`");
}

#[test]
fn a_new_game_is_sound_and_has_schemas_and_nothing_is_overwritten() {
    let game = new_game("arena");
    let checked = &json_lines(madang(&["check", ".", "--json"]).current_dir(&game))[0];
    assert!(checked["event"] == "checked" && checked["skills"].as_u64() >= Some(15), "{checked}");
    let schema = std::fs::read_to_string(game.path().join(".schemas/skill.json")).unwrap();
    assert!(schema.contains("\"wind_up\"") && schema.contains("\"frost\""));

    write(game.path(), "madang-data/identity.pem", "secret");
    assert_eq!(run(game.path(), &["new", ".", "--from", "crowd"]).0, Some(1));
    assert_eq!(run(game.path(), &["new", "My \"sequel\"", "--from", "."]).0, Some(0));
    assert!(run(game.path(), &["check", "My \"sequel\""]).1.starts_with("My \"sequel\" has no mistakes"));
    assert!(!game.path().join("My \"sequel\"/madang-data").exists());
}

#[test]
fn check_names_every_mistake_in_definitions_and_then_in_tests_and_texts() {
    let game = new_game("crowd");
    write(game.path(), "skills/jab.toml", "cooldwn = '1s'\nrange = 5\neffects.heal = 1");
    write(game.path(), "units/all.csv", "name,extends\nbrute,figther\n");
    let mistakes = |game: &Path| {
        let output = madang(&["check", ".", "--json"]).current_dir(game).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        let lines = String::from_utf8(output.stdout).unwrap();
        let mistakes = lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        mistakes
            .map(|found| format!("{} {} {}", found["file"], found["line"], found["cell"]))
            .collect::<Vec<_>>()
    };
    let [line_1, line_2, cell] =
        [r#""./skills/jab.toml" 1 null"#, r#""./skills/jab.toml" 2 null"#, r#""./units/all.csv" 2 "B2""#];
    assert_eq!(mistakes(game.path()), [line_1, line_2, cell]);
    assert!(run(game.path(), &["check", "."]).1.contains("did you mean `fighter`?"));

    let game = new_game("crowd");
    write(game.path(), "tests/more.toml", "[it]\nsteps = { expect = 'nobody.alive' }");
    write(game.path(), "text/ko.ftl", "\nskill-strik = 타격\n");
    assert_eq!(mistakes(game.path()), [r#""./tests/more.toml" 2 null"#, r#""./text/ko.ftl" 2 null"#]);
}

#[test]
fn a_failing_test_shows_its_step_its_numbers_and_its_log() {
    let game = new_game("crowd");
    let units =
        "units = { ann = { extends = 'fighter', at = [9, 9] }, bob = { extends = 'fighter', at = [10, 9] } }";
    write(
        game.path(),
        "tests/hope.toml",
        &format!(
            "[it]\n{units}\nsteps = [\n{{ cast = 'strike', by = 'ann' }},\n{{ expect = 'bob.health == 90' }},\n]"
        ),
    );
    let (status, printed) = run(game.path(), &["test", "."]);
    assert_eq!(status, Some(1));
    for part in
        ["FAIL hope/it", "ann hits bob for 5", "bob.health[95] == 90", "hope.toml:5:", "2 passed, 1 failed"]
    {
        assert!(printed.contains(part), "{part} is not in {printed}");
    }
    assert_eq!(
        [["test", ".", "STRIKE/"], ["test", ".", "nothing"]].map(|command| run(game.path(), &command).0),
        [Some(0), Some(1)]
    );
}

#[test]
fn a_tooltip_comes_in_the_games_languages_with_the_casters_numbers() {
    let tooltip =
        |arguments: &[&str]| run(ROOT.as_ref(), &[&["tooltip", "games/arena"], arguments].concat()).1;
    assert!(tooltip(&["chain_bolt"]).contains("deals (60 + 0.8 × Power) Lightning damage"));
    assert!(tooltip(&["chain_bolt", "--unit", "mage"]).contains(" (60 + 0.8 × Power) Lightning"));
    assert!(!tooltip(&["chain_bolt", "--unit", "mage"]).contains("deals ("));
    assert!(tooltip(&["chain_bolt", "--language", "ko"]).contains("재사용 대기시간: 9초"));
    assert!(tooltip(&["chain_blot"]).contains("did you mean `chain_bolt`?"));
    assert!(tooltip(&["--language", "fr"]).contains("`en`, `ko`, or add text/fr.ftl"));
    assert!(tooltip(&["--unit", "hero"]).contains("is abstract"));
    assert!(tooltip(&["rewind"]).contains("Marks this place"));
}

#[test]
fn a_saved_file_reaches_a_running_server_and_its_client_and_a_broken_one_changes_nothing() {
    let game = new_game("crowd");
    let mut server = Serving::start_game(madang(&[]), game.path(), &game.path().join("data"), &[]);
    let mut player = Player::connect(&server.invite.parse().unwrap());
    let mut play_until_speed_is = |stride: i32| {
        let began = Instant::now();
        while player.client.predicted(player.now()).is_none_or(|(_, unit)| unit.view.motion.speed.0 != stride)
        {
            assert!(began.elapsed() < Duration::from_secs(20), "{:?}", player.ended);
            player.frame();
            std::thread::sleep(Duration::from_millis(5));
        }
    };
    play_until_speed_is(256);
    write(game.path(), "units/fighter.toml", "stats.speed = '10m/s'\nskills = 'strkie'");

    let mut await_line = |is_it: &dyn Fn(&serde_json::Value) -> bool| while !is_it(&server.next_line()) {};
    await_line(&|line| line["mistakes"].as_str().is_some_and(|text| text.contains("did you mean `strike`?")));
    play_until_speed_is(256);
    write(game.path(), "units/fighter.toml", "stats.speed = '10m/s'\nskills = 'strike'");
    await_line(&|line| line["event"] == "reloaded");
    play_until_speed_is(512);
    write(game.path(), "skills/slip.toml", "cooldown = 5");
    await_line(&|line| line["event"] == "not_reloaded");
    std::fs::remove_file(game.path().join("skills/slip.toml")).unwrap();
    await_line(&|line| line["event"] == "unchanged");
}

#[test]
fn the_first_monster_of_the_manual_passes_its_test_and_thinks_as_the_page_shows() {
    let (game, page) =
        (new_game("crowd"), std::fs::read_to_string(format!("{ROOT}/docs/monsters.md")).unwrap());
    let blocks =
        |language| page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language));
    blocks("toml\n# ")
        .for_each(|block| write(game.path(), block.lines().next().unwrap(), &format!("# {block}")));
    let setup = std::fs::read_to_string(game.path().join("game.toml")).unwrap();
    write(game.path(), "game.toml", &format!("{setup}\n[teams.wild]\n"));
    let (status, printed) = run(game.path(), &["test", ".", "wolf", "--log"]);
    assert!(status == Some(0) && printed.contains(blocks("text\n").next().unwrap()), "{printed}");
}

#[test]
fn bots_play_by_a_behaviour_of_the_servers_game() {
    let (arena, data) = (format!("{ROOT}/games/arena"), tempfile::tempdir().unwrap());
    let server = Serving::start_game(madang(&[]), arena.as_ref(), data.path(), &[]);
    let bots = |name| {
        [
            "bots",
            &arena,
            "--connect",
            &server.invite,
            "--count",
            "20",
            "--seconds",
            "12",
            "--behaviour",
            name,
            "--json",
        ]
    };
    let report = &json_lines(&mut madang(&bots("hero_bot")))[0];
    // They start in bases 70 m apart, so they have walked to whomever they hit.
    assert!(report["wrong_views"] == 0 && report["hits"].as_u64() > Some(0), "{report}");
    assert!(run(data.path(), &bots("nobody")).1.contains("add ai/nobody.toml"));
}

#[test]
fn a_battle_has_most_of_its_monsters_awake_and_fighting() {
    let line = &json_lines(&mut madang(&[
        "bench",
        "battle",
        "--players",
        "40",
        "--monsters",
        "60",
        "--seconds",
        "2",
    ]))[0];
    // A few may lie dead.
    assert!(line["awake"].as_u64() >= Some(45) && line["fighting"].as_u64() > Some(30), "{line}");
    assert!(line["casts_per_s"].as_f64() > Some(10.0) && line["wrong_views"] == 0, "{line}");
}

#[test]
fn two_hundred_units_ordered_across_a_published_map_start_within_two_ticks_and_arrive_within_the_budget() {
    let map = format!("{ROOT}/../shared/data/maps/BigGameHunters.map");
    if !Path::new(&map).exists() {
        return writeln!(std::io::stderr(), "skipped: the published maps are absent").unwrap();
    }
    for apart in [&[][..], &["--apart"]] {
        let line = &json_lines(&mut madang(&[&["bench", "march", "--map", &map], apart].concat()))[0];
        assert!(
            line["arrived"] == 200
                && line["started_by_tick"] == 1
                && line["paths_by_tick"].as_u64() <= Some(2),
            "{line}"
        );
        assert!(line["path_work_max"].as_u64() <= line["path_budget"].as_u64(), "{line}");
    }
}

#[test]
fn eager_bots_play_the_arena() {
    let (arena, data) = (format!("{ROOT}/games/arena"), tempfile::tempdir().unwrap());
    let server = Serving::start_game(madang(&[]), arena.as_ref(), data.path(), &[]);
    let report = &json_lines(&mut madang(&[
        "bots",
        &arena,
        "--connect",
        &server.invite,
        "--count",
        "30",
        "--seconds",
        "2",
        "--eager",
        "--json",
    ]))[0];
    assert!(report["wrong_views"] == 0 && report["casts"].as_u64() > Some(30), "{report}");
}

#[test]
fn the_benchmarks_of_kinds_and_loading_print_their_keys() {
    assert_eq!(json_lines(&mut madang(&["bench", "kinds"]))[1]["depth"], 64);
    for what in ["check", "reload"] {
        let line = &json_lines(&mut madang(&["bench", what, "--definitions", "200"]))[0];
        assert!(line["definitions"] == 200 && line["median_ms"].as_f64() > Some(0.0), "{line}");
    }
}
