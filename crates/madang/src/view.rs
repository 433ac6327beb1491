//! `view`: one model, from all sides.

use crate::posing::Posing;
use crate::viewing::{self, ESCAPE, Viewing};
use anyhow::Result;
use clap::ValueEnum;
use madang::model::glam::{Quat, Vec2, Vec3};
use madang::model::{Asset, Color, Material, Pose, Shape, Transform};
use madang::render::*;
use madang_server::Output;
use serde_json::json;

const KEYS: &str = "Drag to orbit, right-drag to pan, scroll to zoom.\n\
    n and p: next and previous clip; space: pause; s: skeleton; l: lights; q: quit.";
const DEGREES_A_PIXEL: f32 = 0.4;
const FADE_SECONDS: f32 = 0.2;
/// From here a model of radius 1 just fits the camera.
const DISTANCE: f32 = 3.55;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    posing: Posing,
    #[command(flatten)]
    viewing: Viewing,
    /// Degrees round from its front.
    #[arg(long, value_name = "DEGREES", default_value_t = 25.0, allow_negative_numbers = true)]
    yaw: f32,
    /// Degrees up from level.
    #[arg(long, value_name = "DEGREES", default_value_t = 18.0, allow_negative_numbers = true)]
    pitch: f32,
    /// Draw its bones.
    #[arg(long)]
    skeleton: bool,
    /// How it is lit.
    #[arg(long, value_enum, default_value = "sun")]
    lights: Lights,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum Lights {
    /// Daylight, with a shadow.
    Sun,
    /// A warm and a cold lamp in the dark, which circle it.
    Lamps,
    /// An overcast sky alone.
    Sky,
}

/// The model is scaled to a radius of 1 about the origin, so the same lights and camera suit any.
struct Viewer {
    scene: Scene,
    model: ObjectId,
    camera: ObjectId,
    sun: ObjectId,
    lamps: ObjectId,
    /// Yaw and pitch, in degrees.
    orbit: Vec2,
    distance: f32,
    target: Vec3,
    lights: Lights,
    has_skeleton: bool,
    is_paused: bool,
}

pub fn run(arguments: Arguments, output: Output) -> Result<()> {
    let Arguments { posing, viewing, .. } = &arguments;
    anyhow::ensure!((arguments.yaw + arguments.pitch).is_finite(), "--yaw and --pitch take degrees");
    let (asset, clip) = posing.open()?;
    let (window, mut renderer, mut display) = viewing.open(&posing.file)?;
    let play = clip.map(|clip| Play { at: posing.time, loops: window.is_some(), ..Play::new(clip) });
    let mut viewer = Viewer::new(&arguments, asset, play, &mut renderer)?;
    display.show(viewer.camera);
    let [width, height] = display.size().map(|side| side.max(1) as f32);
    viewer.distance *= (height / width).max(1.0);
    viewer.advance(0.0);
    let stats = renderer.draw(&mut display, &mut viewer.scene)?;
    let Some(mut window) = window else { return viewing.save(&renderer, &display, stats, output) };

    output.print(&json!({ "event": "opened", "adapter": renderer.adapter() }), KEYS);
    while let Some(input) = window.poll().filter(|input| !input.typed.contains(['q', ESCAPE])) {
        viewer.steer(input);
        viewer.advance(input.seconds);
        if !input.typed.is_empty() {
            let (clip, Viewer { lights, has_skeleton, is_paused, orbit, .. }) = (viewer.clip_name(), &viewer);
            let line = json!({ "event": "changed", "clip": clip, "lights": lights, "skeleton": has_skeleton, "paused": is_paused, "yaw": orbit.x });
            output.print(&line, clip.unwrap_or("at rest").escape_debug());
            window.set_title(&format!("{} - {}", clip.unwrap_or("at rest"), viewing::title(&posing.file)));
        }
        renderer.draw(&mut display, &mut viewer.scene)?;
    }
    Ok(())
}

impl Viewer {
    fn new(arguments: &Arguments, asset: Asset, play: Option<Play>, renderer: &mut Renderer) -> Result<Self> {
        let prefab = renderer.model(&arguments.posing.file.to_string_lossy(), || Ok(asset))?;
        let (model, mut scene) = (prefab.model(), Scene::new());
        let poses = [Some(Pose::rest(model)), play.map(|play| Pose::of(model, play.clip, play.at))];
        let bounds = poses.iter().flatten().map(|pose| match model.triangles() {
            0 => madang::model::Bounds::of(pose.matrices(model).iter().map(|node| node.translation)),
            _ => pose.bounds(model),
        });
        let bounds = bounds.reduce(madang::model::Bounds::union).unwrap_or(prefab.bounds());
        let scale = Some(2.0 / bounds.size().length()).filter(|scale| scale.is_normal()).unwrap_or(1.0);
        let figure = play.into_iter().fold(Figure::new(&prefab), Figure::playing);
        let model = scene.add(Transform::at(-bounds.centre() * scale).scaled(scale), figure);

        let materials = vec![Material { roughness: 1.0, ..Material::colored(Color::grey(0.13)) }];
        let mut floor =
            Figure::new(&renderer.upload(Asset { materials, ..Shape::Cylinder.model().into() }, |_| None)?);
        floor.casts_shadow = false;
        let below = Transform::at(Vec3::NEG_Y * (bounds.size().y * scale / 2.0 + 0.012));
        scene.add(Transform { scale: Vec3::new(2.6, 0.02, 2.6), ..below }, floor);

        let sun = scene.add(
            Transform::at([-1.2, 3.0, 2.4]).looking_at(Vec3::ZERO),
            Light::sun(1.0).colored(Color::hex(0xfff6e8)),
        );
        let lamps = scene.add(Transform::IDENTITY, Content::Group);
        for (at, color) in [([-1.6, 0.9, 1.2], 0xffb070), ([1.7, 0.6, 0.3], 0x70a8ff)] {
            scene.add_to(lamps, Transform::at(at), Light::point(4.5, 8.0).colored(Color::hex(color)));
        }
        Ok(Self {
            camera: scene.add(Transform::IDENTITY, Camera { angle: 35.0, near: 0.01, height: None }),
            orbit: Vec2::new(arguments.yaw, arguments.pitch),
            distance: DISTANCE,
            target: Vec3::ZERO,
            lights: arguments.lights,
            has_skeleton: arguments.skeleton || prefab.model().triangles() == 0,
            is_paused: false,
            scene,
            model,
            sun,
            lamps,
        })
    }

    fn figure(&self) -> &Figure {
        self.scene[self.model].figure().expect("it was added as one")
    }

    fn clip_name(&self) -> Option<&str> {
        let model = self.figure().prefab().model();
        self.figure().clip().map(|(clip, _)| model.name(model.clips()[clip].name))
    }

    fn steer(&mut self, input: &Input) {
        self.orbit += input.dragged[0] * Vec2::new(-DEGREES_A_PIXEL, DEGREES_A_PIXEL);
        self.distance = (self.distance * 0.9f32.powf(input.scrolled)).clamp(0.05, 100.0);
        let pan = input.dragged[1] * Vec2::new(-1.0, 1.0) * (self.distance / 1000.0);
        self.target += self.scene[self.camera].transform.rotation * pan.extend(0.0);
        for key in input.typed.to_lowercase().chars() {
            // After the last clip comes the rest pose.
            let count = self.figure().prefab().model().clips().len() + 1;
            let clip = self.figure().clip().map_or(count - 1, |(clip, _)| clip);
            match key {
                'n' | 'p' => {
                    let next =
                        Play::new((clip + if key == 'n' { 1 } else { count - 1 }) % count).fade(FADE_SECONDS);
                    self.scene[self.model].figure_mut().into_iter().for_each(|figure| figure.play(next));
                    self.is_paused = false;
                }
                ' ' => self.is_paused ^= true,
                's' => self.has_skeleton ^= true,
                'l' => {
                    self.lights =
                        Lights::value_variants()[(self.lights as usize + 1) % Lights::value_variants().len()]
                }
                _ => {}
            }
        }
    }

    fn advance(&mut self, seconds: f32) {
        self.orbit.y = self.orbit.y.clamp(-90.0, 90.0);
        let turned = Transform::IDENTITY.turned([-self.orbit.y, self.orbit.x, 0.0]);
        self.scene[self.camera].transform =
            Transform { translation: self.target + turned.rotation * Vec3::Z * self.distance, ..turned };
        self.scene[self.sun].hidden = self.lights != Lights::Sun;
        self.scene[self.lamps].hidden = self.lights != Lights::Lamps;
        self.scene[self.lamps].transform.rotation *= Quat::from_rotation_y(seconds);
        self.scene.look.sky = match self.lights {
            Lights::Sun => Sky::default(),
            Lights::Lamps => Sky::even(Color::grey(0.02)),
            Lights::Sky => Sky { ground: Color::grey(0.3), ..Sky::even(Color::WHITE) },
        };
        self.scene.advance(if self.is_paused { 0.0 } else { seconds });
        self.scene.lines = if self.has_skeleton { self.skeleton() } else { Vec::new() };
    }

    /// A line from each bone to its parent or, in a model without skins, from each node.
    fn skeleton(&self) -> Vec<Line> {
        let (model, matrices) = (self.figure().prefab().model(), self.figure().matrices());
        let (is_bone, world) = (model.bones(), self.scene[self.model].transform.matrix());
        let at = |node: usize| world.transform_point3a(matrices[node].translation);
        let pairs = model.nodes().iter().enumerate().filter_map(|(node, own)| Some((own.parent()?, node)));
        let bones = pairs.filter(|&(parent, node)| {
            if model.joints().is_empty() { parent > 0 } else { is_bone[parent] && is_bone[node] }
        });
        bones.map(|(parent, node)| Line::new(at(parent), at(node), Color::hex(0xffd040))).collect()
    }
}
