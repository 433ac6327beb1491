//! The command line, as a user runs it.

use crate::*;
use serde_json::Value;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Output, Stdio};

pub fn madang(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_madang"));
    command.args(arguments).env("MADANG_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    command
}

pub fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[track_caller]
pub fn json_lines(command: &mut Command) -> Vec<Value> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", errors(&output));
    output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

/// It stops when it is dropped, because its input ends.
pub struct Serving {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    pub invite: String,
}

impl Serving {
    fn start(data: &Path, arguments: &[&str]) -> Self {
        Self::start_game(madang(&[]), CROWD.as_ref(), data, arguments)
    }

    pub fn start_game(mut command: Command, game: &Path, data: &Path, arguments: &[&str]) -> Self {
        command
            .arg("serve")
            .arg(game)
            .args(["--listen", "127.0.0.1:0", "--json", "--until-stdin-ends"])
            .args(arguments);
        let mut child =
            command.arg("--data").arg(data).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut serving = Self { child, lines, invite: String::new() };
        serving.invite = serving.next_line()["invite"].as_str().unwrap().to_owned();
        serving
    }

    pub fn next_line(&mut self) -> Value {
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.child.wait().unwrap();
    }
}

fn bots(invite: &str, arguments: &[&str]) -> Command {
    let mut command = madang(&["bots", CROWD, "--connect", invite, "--json"]);
    command.args(arguments);
    command
}

#[test]
fn bots_play_among_walls_by_the_invite_that_serve_wrote() {
    for extra in [["--driver", "auto"], ["--driver", "poll"], ["--gate-threads", "3"], ["--plain", "--stats"]]
    {
        let data = tempfile::tempdir().unwrap();
        let _server = Serving::start(data.path(), &[&["--zone", "ruins"], &extra[..]].concat());
        let invite = data.path().join("invite");
        let report = &json_lines(&mut bots(
            invite.to_str().unwrap(),
            &["--count", "60", "--seconds", "2", "--say", "cheer"],
        ))[0];
        let counts = ["joined", "dropped", "wrong_views", "in_wall"].map(|key| report[key].as_u64());
        assert_eq!(counts, [60, 0, 0, 0].map(Some), "{report}");
        assert!(
            ["checked_views", "messages", "hits"].iter().all(|&key| report[key].as_u64() > Some(0)),
            "{report}"
        );
    }
}

#[test]
fn bots_play_on_a_published_map() {
    let map = format!("{CROWD}/../../../shared/data/maps/BigGameHunters.map");
    if !Path::new(&map).exists() {
        return std::io::stderr().write_all(b"skipped: ../shared/data/maps is absent\n").unwrap();
    }
    let line =
        &json_lines(&mut madang(&["bench", "crowd", "--players", "200", "--seconds", "2", "--map", &map]))[0];
    assert_eq!(["joined", "wrong_views", "in_wall"].map(|key| line[key].as_u64()), [200, 0, 0].map(Some));
}

#[test]
fn the_benchmark_prints_the_workloads_line() {
    let lines = json_lines(&mut madang(&[
        "bench",
        "crowd",
        "--players",
        "50",
        "--scenario",
        "brawl",
        "--seconds",
        "1",
    ]));
    let [line] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(["system", "mode", "scenario"].map(|key| &line[key]), ["madang", "on-change", "brawl"]);
    assert_eq!(
        ["players", "mean_in_view", "wrong_views"].map(|key| line[key].as_f64()),
        [50.0, 50.0, 0.0].map(Some)
    );
    for key in ["cpu_us_per_player_tick", "bytes_per_player_s", "tick_hz", "tick_p99_ms", "staleness_p99_ms"]
    {
        assert!(line[key].as_f64() > Some(0.0), "{key} in {line}");
    }
}

#[test]
fn the_demo_shows_each_second_and_sums_up() {
    let lines = json_lines(&mut madang(&["demo", "--bots", "20", "--seconds", "2", "--json"]));
    assert_eq!(lines.iter().map(|line| &line["event"]).collect::<Vec<_>>(), ["second", "second", "summary"]);
    assert_eq!(lines[2]["joined"], 20);
}

#[test]
fn an_invite_outlives_a_restart_and_an_operator_can_bring_a_certificate() {
    let [data, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let invite = |data: &Path, arguments: &[&str]| {
        Serving::start(data, &[&["--public-address", "play.example:1"], arguments].concat()).invite.clone()
    };
    let (first, own) = (invite(data.path(), &[]), data.path().join("identity.pem"));
    assert!(first.starts_with("madang://play.example:1/") && first != invite(other.path(), &[]));
    assert_eq!(first, invite(data.path(), &[]));
    assert_eq!(
        first,
        invite(other.path(), &["--cert", own.to_str().unwrap(), "--key", own.to_str().unwrap()])
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_sigterm_say_goodbye_and_end_well() {
    for signal in ["-INT", "-TERM"] {
        let data = tempfile::tempdir().unwrap();
        let mut server = Serving::start(data.path(), &[]);
        let mut player = Player::connect(&server.invite.parse().unwrap());
        while !player.client.is_playing() {
            player.frame();
            std::thread::sleep(Duration::from_millis(10));
        }
        Command::new("sh")
            .args(["-c", "kill $0 $1", signal, &server.child.id().to_string()])
            .status()
            .unwrap();
        while server.next_line()["event"] != "stopped" {}
        assert!(server.child.wait().unwrap().success());
        player.frame();
        assert_eq!(player.ended.unwrap().to_string(), "the server is shutting down");
    }
}

#[cfg(unix)]
#[test]
fn a_low_file_limit_is_raised_and_said_to_be_too_low() {
    let (data, mut limited) = (tempfile::tempdir().unwrap(), Command::new("sh"));
    limited.args([
        "-c",
        "ulimit -Sn 64 && ulimit -Hn 228 && exec \"$0\" \"$@\"",
        env!("CARGO_BIN_EXE_madang"),
    ]);
    let mut server = Serving::start_game(limited, CROWD.as_ref(), data.path(), &[]);
    assert!(server.next_line()["message"].as_str().unwrap().contains("room for 100 of 16000 players"));
    let output = bots(&server.invite, &["--count", "110", "--seconds", "1"]).output().unwrap();
    assert!(
        errors(&output).contains("100 of 110 bots joined")
            && errors(&output).contains("10: the server is full")
    );
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn failures_exit_with_1_and_bad_usage_with_2_and_both_say_what_to_do() {
    let data = tempfile::tempdir().unwrap();
    let server = Serving::start(data.path(), &[]);
    let invite: Invite = server.invite.parse().unwrap();
    let (data, forged) =
        (data.path().to_str().unwrap(), format!("madang://{}/{}", invite.address, "0".repeat(64)));
    for (arguments, status, words) in [
        (&["serve", data][..], 1, "name a folder that has a game.toml"),
        (&["serve", CROWD, "--zone", "moon"], 1, "one of: spread, brawl, ruins"),
        (&["serve", CROWD, "--data", data, "--listen", &invite.address], 1, "choose another address"),
        (&["serve", CROWD, "--listen", "7777"], 2, "such as 0.0.0.0:7777"),
        (&["bots", CROWD, "--connect", &forged], 1, "ask for a new invite"),
        (&["bots", CROWD, "--connect", &invite.address], 2, "begins with madang://"),
        (
            &["bots", CROWD, "--connect", &server.invite, "--count", "1", "--say", "boo"],
            1,
            "add [messages.boo]",
        ),
        (&["bench", "crowd", "--map", "absent.map"], 1, "absent.map"),
        (&["bench", "crowd", "--players", "0"], 2, "--players"),
    ] {
        let output = madang(arguments).output().unwrap();
        assert!(
            output.status.code() == Some(status) && errors(&output).contains(words),
            "{arguments:?}: {output:?}"
        );
        assert!(output.stdout.is_empty());
    }
}
