//! `show`: a file's scene and layers.

mod sources;

pub use sources::mistakes;

use crate::viewing::{ESCAPE, Viewing};
use anyhow::{Result, ensure};
use madang::model::{Color, Transform};
use madang::render::*;
use madang_server::Output;
use serde_json::json;
use sources::Folder;
use std::path::{Path, PathBuf};

const KEYS: &str = "Click to pick a figure or the ground. c: next camera; 1 to 9: a layer; space: pause; r: reload; q: quit.";
const GLIDE_SECONDS: f32 = 0.8;
/// The step by which `--time` is reached.
const FRAME_SECONDS: f32 = 1.0 / 60.0;
const PICKED: u32 = 0xffe070;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene's file, in a game's scenes/ or anywhere else.
    file: PathBuf,
    #[command(flatten)]
    viewing: Viewing,
    /// Let this much time pass first, up to 600.
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    time: f32,
    /// Make this camera the active one, in each layout that has it.
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
}

pub fn run(Arguments { file, viewing, time, camera }: Arguments, output: Output) -> Result<()> {
    ensure!((0.0..=600.0).contains(&time), "--time is from 0 to 600 seconds");
    let (window, mut renderer, mut display) = viewing.open(&file)?;
    let mut show = load(&file, &mut renderer, &mut display)?;
    if let Some(name) = camera {
        let switch = |view: &mut View| {
            view.cameras.iter().position(|id| show.objects(&name).contains(id)).map(|at| view.switch(at, 0.0))
        };
        ensure!(views(&mut display).filter_map(switch).count() > 0, "no layout has a camera `{name}`");
    }
    let steps = (time / FRAME_SECONDS).ceil();
    (0..steps as u32).for_each(|_| show.advance(time / steps));
    let stats = renderer.draw(&mut display, &mut show.scene)?;
    let Some(mut window) = window else { return viewing.save(&renderer, &display, stats, output) };

    output.print(&json!({ "event": "opened", "adapter": renderer.adapter() }), KEYS);
    let (mut is_paused, mut marks) = (false, Marks::default());
    while let Some(input) = window.poll().filter(|input| !input.typed.contains(['q', ESCAPE])) {
        for key in input.typed.to_lowercase().chars() {
            match key {
                ' ' => is_paused ^= true,
                'c' => views(&mut display).for_each(|view| {
                    view.switch(
                        (view.active() + 1) % view.cameras.len().max(1),
                        if is_paused { 0.0 } else { GLIDE_SECONDS },
                    )
                }),
                '1'..='9' => display
                    .layers
                    .get_mut(key as usize - '1' as usize)
                    .into_iter()
                    .for_each(|layer| layer.hidden ^= true),
                // After a mistake, the last good scene stays.
                'r' => match load(&file, &mut renderer, &mut display) {
                    Ok(new) => (show, marks) = (new, Marks::default()),
                    Err(error) => Output::report(&error),
                },
                _ => {}
            }
        }
        let hit =
            input.pointer.filter(|_| input.clicked).and_then(|pixel| show.scene.pick(display.ray(pixel)?));
        if let Some(hit) = hit {
            let name = show.name_of(hit.object).unwrap_or("ground");
            output.print(
                &json!({ "event": "picked", "object": name, "at": hit.point }),
                format_args!("{name} at {:.2}", hit.point),
            );
            marks.mark(&mut show.scene, hit);
        }
        show.advance(if is_paused { 0.0 } else { input.seconds });
        renderer.draw(&mut display, &mut show.scene)?;
    }
    Ok(())
}

fn load(file: &Path, renderer: &mut Renderer, display: &mut Display) -> Result<Show> {
    renderer.forget();
    let show = Show::new(&ShowFile::read(file)?, &Folder::around(file)?, renderer, display)?;
    show.warnings.iter().for_each(Output::warn);
    Ok(show)
}

fn views(display: &mut Display) -> impl Iterator<Item = &mut View> {
    display.layers.iter_mut().flat_map(|layer| &mut layer.layouts).filter_map(Layout::view_mut)
}

/// What shows the last pick: an outline on a figure, or a ring on the ground.
#[derive(Default)]
struct Marks {
    /// With the outline that it had before.
    outlined: Option<(ObjectId, Option<Color>)>,
    ring: Option<ObjectId>,
}

impl Marks {
    fn mark(&mut self, scene: &mut Scene, hit: Hit) {
        self.ring.take().into_iter().for_each(|ring| scene.remove(ring));
        if let Some((last, own)) = self.outlined.take() {
            scene[last].figure_mut().into_iter().for_each(|figure| figure.set_outline(own));
        }
        if let Some(figure) = scene[hit.object].figure_mut().filter(|figure| !figure.is_ground) {
            self.outlined = Some((hit.object, figure.outline()));
            figure.set_outline(Some(Color::hex(PICKED)));
        } else {
            let ring = Decal { radius: 0.6, inner: 0.35, color: Color::hex(PICKED), ..Decal::default() };
            self.ring = Some(scene.add(Transform::at(hit.point), ring));
        }
    }
}
