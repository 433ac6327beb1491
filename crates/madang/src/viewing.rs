//! What `view` and `show` share: a window, or a picture in place of one.

use anyhow::Result;
use madang::render::{Display, Renderer, Stats, Window};
use madang_server::Output;
use serde_json::json;
use std::path::{Path, PathBuf};

/// What the Escape key types.
pub const ESCAPE: char = '\u{1b}';

#[derive(clap::Args)]
pub struct Viewing {
    /// Write a picture, and open no window.
    #[arg(long, value_name = "PNG", value_parser = parse_shot)]
    pub shot: Option<PathBuf>,
    /// The width and height.
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
}

/// A model that was named in the wrong place would be overwritten.
pub fn parse_shot(text: &str) -> Result<PathBuf, &'static str> {
    text.to_lowercase().ends_with(".png").then(|| text.into()).ok_or("name a file that ends in .png")
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let sides: Vec<_> = text.split(['x', 'X', ',']).map(|side| side.trim().parse().unwrap_or(0)).collect();
    sides
        .try_into()
        .ok()
        .filter(|sides: &[u32; 2]| !sides.contains(&0))
        .ok_or_else(|| "write it as 1280x720".to_owned())
}

impl Viewing {
    /// There is no window if a picture was asked for.
    pub fn open(&self, file: &Path) -> Result<(Option<Window>, Renderer, Display)> {
        if self.shot.is_some() {
            let renderer = Renderer::new()?;
            let display = renderer.image(self.size);
            return Ok((None, renderer, display));
        }
        let window = Window::open(&title(file), self.size)
            .map_err(|error| anyhow::anyhow!("{error} with --shot FILE.png"))?;
        let (renderer, display) = Renderer::for_window(&window)?;
        Ok((Some(window), renderer, display))
    }

    /// Saves the frame that was just drawn.
    pub fn save(&self, renderer: &Renderer, display: &Display, stats: Stats, output: Output) -> Result<()> {
        let Some(shot) = &self.shot else { return Ok(()) };
        renderer.read(display)?.save(shot)?;
        let Stats { figures, lights, quads, triangles, draw_calls, left_out, .. } = stats;
        if left_out > 0 {
            Output::warn(format_args!(
                "{left_out} figures are left out, since this device has no room for their poses"
            ));
        }
        let (shot, adapter) = (shot.to_string_lossy(), renderer.adapter());
        let line = json!({
            "event": "shot", "shot": shot, "adapter": adapter, "figures": figures, "lights": lights, "quads": quads,
            "triangles": triangles, "draw_calls": draw_calls,
        });
        output.print(
            &line,
            format_args!("Wrote {shot}: {triangles} triangles in {draw_calls} calls, on {adapter}."),
        );
        Ok(())
    }
}

pub fn title(file: &Path) -> String {
    format!("{} - Madang", file.file_name().unwrap_or_default().display())
}
