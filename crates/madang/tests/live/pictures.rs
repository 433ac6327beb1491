//! `view`, `show` and `bench render`, to pictures and in real windows.

use crate::commands::{errors, json_lines, madang};
use serde_json::Value;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

const KNIGHT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/arena/models/knight.glb");
const MUSTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/arena/scenes/muster.toml");

fn has(what: &str, is_there: bool) -> bool {
    if !is_there {
        assert!(std::env::var_os("MADANG_NO_SKIP").is_none(), "there is no {what}");
        std::io::stderr().write_all(format!("skipped: there is no {what}\n").as_bytes()).unwrap();
    }
    is_there
}

fn can_draw() -> bool {
    has("graphics adapter", madang::render::Renderer::new().is_ok())
}

/// Runs a command that takes `--shot`, and returns its line and the picture's bytes.
fn shoot(arguments: &[&str]) -> (Value, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let shot = folder.path().join("shot.png");
    let line =
        json_lines(madang(arguments).env_remove("DISPLAY").args(["--json", "--shot"]).arg(&shot)).remove(0);
    let mut reader =
        png::Decoder::new(BufReader::new(std::fs::File::open(shot).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    (line, pixels)
}

#[test]
fn view_draws_a_clip_at_a_time_without_a_window() {
    if !can_draw() {
        return;
    }
    let view =
        |more: &[&str]| shoot(&[&["view", KNIGHT, "--size", "160x120", "--clip", "death"], more].concat()).1;
    let (standing, fallen, bones) = (view(&[]), view(&["--time", "2"]), view(&["--skeleton"]));
    let changed = |other: &[u8]| standing.iter().zip(other).filter(|(a, b)| a.abs_diff(**b) > 30).count();
    assert!(
        standing.len() == 160 * 120 * 4 && changed(&fallen) > 3000 && (100..3000).contains(&changed(&bones))
    );
}

#[test]
fn show_draws_the_arenas_scene() {
    if can_draw() {
        let (line, _) = shoot(&["show", MUSTER, "--size", "480x270", "--time", "1", "--camera", "low"]);
        assert!(line["figures"].as_u64() > Some(300) && line["quads"].as_u64() > Some(200), "{line}");
    }
}

#[test]
fn bench_render_prints_its_figures() {
    if can_draw() {
        let (line, pixels) = shoot(&["bench", "render", "--model", KNIGHT, "--count", "9", "--frames", "1"]);
        assert!(
            ["wall_ms_per_frame", "cpu_ms_per_frame", "own_ms_per_frame", "first_frame_ms"]
                .iter()
                .all(|key| line[key].is_number())
        );
        assert_eq!((line["figures"].as_u64(), pixels.len()), (Some(10), 1280 * 720 * 4));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_an_adapter_or_a_desktop_the_message_says_what_to_do() {
    let refusal = |command: &mut Command| {
        let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        errors(&output)
    };
    assert!(
        refusal(madang(&["view", "teapot", "--shot", "unwritten.png"]).env("WGPU_BACKEND", "metal"))
            .contains("mesa-vulkan-drivers")
    );
    assert!(refusal(&mut madang(&["view", "teapot"])).contains("--shot"));
}

/// A process that is ended when it is dropped.
struct Running(Child, Lines<BufReader<ChildStdout>>);

impl Running {
    fn start(command: &mut Command) -> std::io::Result<Self> {
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Ok(Self(child, lines))
    }

    fn line(&mut self) -> Value {
        serde_json::from_str(&self.1.next().expect("it goes on").unwrap()).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A virtual screen with one of our windows on it.
struct Desktop {
    program: Running,
    display: String,
    window: String,
    _screen: Running,
}

impl Desktop {
    fn open(arguments: &[&str]) -> Option<Self> {
        let screen = Running::start(Command::new("Xvfb").args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "800x600x24",
            "-nolisten",
            "tcp",
        ]));
        if !(can_draw()
            && has(
                "Xvfb with xdotool",
                screen.is_ok() && Command::new("xdotool").arg("version").output().is_ok(),
            ))
        {
            return None;
        }
        let mut screen = screen.unwrap();
        let display = format!(":{}", screen.line());
        let mut command = madang(arguments);
        let mut program = Running::start(
            command
                .args(["--json", "--size", "320x180"])
                .env("DISPLAY", &display)
                .env_remove("WAYLAND_DISPLAY"),
        )
        .unwrap();
        assert_eq!(program.line()["event"], "opened");
        let mut desktop = Self { program, display, window: String::new(), _screen: screen };
        desktop.window = desktop.act("search --sync --onlyvisible --name Madang");
        desktop.act("windowfocus --sync WINDOW");
        Some(desktop)
    }

    fn act(&self, words: &str) -> String {
        let output = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(words.replace("WINDOW", &self.window).split(' '))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", errors(&output));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}

#[test]
fn view_follows_keys_and_the_mouse_and_outlives_resizing() {
    let Some(mut desktop) = Desktop::open(&["view", KNIGHT, "--yaw", "0"]) else { return };
    desktop.act("key n");
    assert_eq!(desktop.program.line()["clip"], "idle");
    desktop.act("mousemove --window WINDOW 100 90 sleep 0.1 mousedown 1 mousemove --window WINDOW 200 90 mouseup 1 key l");
    let changed = desktop.program.line();
    assert_eq!((changed["yaw"].as_f64(), changed["lights"].as_str()), (Some(-40.0), Some("lamps")));
    for (change, clip) in [
        ("windowsize --sync WINDOW 1 1", "run"),
        ("windowunmap --sync WINDOW windowsize WINDOW 500 300 windowmap --sync WINDOW", "humanoid|attack"),
    ] {
        desktop.act(&format!("{change} windowfocus --sync WINDOW key n"));
        assert_eq!(desktop.program.line()["clip"], clip);
    }
    desktop.act("key q");
    assert!(desktop.program.0.wait().unwrap().success());
}

#[test]
fn show_picks_what_is_clicked_and_outlives_the_loss_of_its_surface() {
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("scene.toml");
    std::fs::write(&scene, "[objects]\npot = { model = 'teapot' }\neye = { at = [0, 0, 2], camera = {} }")
        .unwrap();
    let Some(mut desktop) = Desktop::open(&["show", scene.to_str().unwrap()]) else { return };
    desktop.act("mousemove --window WINDOW 160 90 click 1");
    assert_eq!(desktop.program.line()["object"], "pot");
    // This destroys the window under the program, with no request to close.
    desktop.act("windowclose WINDOW");
    assert!(matches!(desktop.program.0.wait().unwrap().code(), Some(0 | 1)));
}
