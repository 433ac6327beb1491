//! `bench render`: a crowd that walks in circles under one sun.

use anyhow::{Result, ensure};
use cpu_time::{ProcessTime, ThreadTime};
use madang::bots::rounded;
use madang::model::glam::{Quat, Vec3};
use madang::model::{Asset, Color, Material, Pose, Shape, Transform};
use madang::render::*;
use madang_server::Output;
use serde_json::json;
use std::f32::consts::{FRAC_1_SQRT_2, TAU};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const WARM_UP_FRAMES: u32 = 30;
const FRAME_SECONDS: f32 = 1.0 / 60.0;
const HEIGHT: f32 = 1.8;
const SPACING: f32 = 1.5;
const CIRCLE_RADIUS: f32 = 0.5;
const RADIANS_A_SECOND: f32 = 2.0;

#[derive(clap::Args)]
pub struct Render {
    /// An FBX, glTF, OBJ or .mesh file.
    #[arg(long, value_name = "FILE")]
    model: PathBuf,
    /// How many copies.
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// How many frames are timed, after 30 that are not.
    #[arg(long, value_name = "F", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// What they loop. By default it is Walking_A, Walk, run or else the first.
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// By how many pixels a level of detail may stray. At 0 every triangle is drawn.
    #[arg(long, value_name = "PIXELS", default_value_t = 1.0)]
    detail: f32,
    /// Write the last frame.
    #[arg(long, value_name = "PNG", value_parser = crate::viewing::parse_shot)]
    shot: Option<PathBuf>,
}

struct Walker {
    object: ObjectId,
    centre: Vec3,
    phase: f32,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let started = Instant::now();
        let mut renderer = Renderer::new()?;
        renderer.quality = Quality {
            anti_aliasing: false,
            detail_pixels: self.detail,
            shadow_metres: f32::MAX,
            ..Quality::default()
        };
        let (mut scene, mut display) = (Scene::new(), renderer.image([1280, 720]));
        let (walkers, triangles_each) = self.add_walkers(&mut scene, &mut renderer)?;
        display.show(self.add_stage(&mut scene, &mut renderer)?);

        // Returns this thread's time in the scene and the renderer's preparing, and in handing that to the driver.
        let mut frame = |renderer: &mut Renderer| -> Result<(Stats, [Duration; 2])> {
            let (began, turned) =
                (ThreadTime::now(), RADIANS_A_SECOND * (scene.seconds() as f32 + FRAME_SECONDS));
            for Walker { object, centre, phase } in &walkers {
                let (sin, cos) = ((TAU * phase + turned) / 2.0).sin_cos();
                let place = &mut scene[*object].transform;
                place.translation =
                    centre + CIRCLE_RADIUS * Vec3::new(cos * cos - sin * sin, 0.0, 2.0 * sin * cos);
                place.rotation = Quat::from_xyzw(0.0, -sin, 0.0, cos);
            }
            scene.advance(FRAME_SECONDS);
            let prepared = renderer.prepare(&mut display, scene.as_mut());
            let own = began.elapsed();
            Ok((prepared.submit()?, [own, began.elapsed() - own]))
        };
        let (mut stats, _) = frame(&mut renderer)?;
        renderer.wait()?;
        let first_frame = started.elapsed();
        (1..WARM_UP_FRAMES).try_for_each(|_| frame(&mut renderer).map(drop))?;
        renderer.wait()?;
        let (wall, cpu, mut shares) = (Instant::now(), ProcessTime::now(), [Duration::ZERO; 2]);
        for _ in 0..self.frames {
            let (last, [own, submitting]) = frame(&mut renderer)?;
            (stats, shares) = (last, [shares[0] + own, shares[1] + submitting]);
        }
        renderer.wait()?;

        let per_frame = |time: Duration| (time.as_secs_f64() * 1e6 / f64::from(self.frames)).round() / 1e3;
        Output::print_json(&json!({
            "system": "madang",
            "count": self.count,
            "adapter": renderer.adapter(),
            "triangles_each": triangles_each,
            "frames": self.frames,
            "wall_ms_per_frame": per_frame(wall.elapsed()),
            "cpu_ms_per_frame": per_frame(cpu.elapsed()),
            "own_ms_per_frame": per_frame(shares[0]),
            "submit_ms_per_frame": per_frame(shares[1]),
            "rss_mib": madang::host::peak_rss_mib().map(rounded),
            "first_frame_ms": first_frame.as_millis() as u64,
            "figures": stats.figures,
            "triangles": stats.triangles,
            "draw_calls": stats.draw_calls,
        }));
        self.shot.map(|shot| renderer.read(&display)?.save(&shot)).transpose()?;
        ensure!(
            stats.left_out == 0,
            "{} were left out, since this device has no room for their poses",
            stats.left_out
        );
        Ok(())
    }

    fn side(&self) -> u32 {
        f64::from(self.count).sqrt().ceil() as u32
    }

    /// Also returns the triangles in one.
    fn add_walkers(&self, scene: &mut Scene, renderer: &mut Renderer) -> Result<(Vec<Walker>, usize)> {
        let prefab =
            renderer.model(&self.model.to_string_lossy(), || madang::import::open(&self.model, &[]))?;
        let (model, side) = (prefab.model(), self.side());
        let usual = ["Walking_A", "Walk", "run"].into_iter().find_map(|name| model.clip(name)).unwrap_or(0);
        let play = self.clip.as_ref().map_or(Ok(Play::new(usual)), |name| prefab.clip(name))?;
        let (duration, scale) = (
            model.clips().get(play.clip).map_or(0.0, |clip| clip.duration),
            HEIGHT / Pose::rest(model).bounds(model).size().y,
        );
        ensure!(scale.is_finite(), "{} has no height", self.model.display());
        let walkers = (0..self.count).map(|index| {
            let phase = (f64::from(index) * 0.618_034).fract() as f32;
            let object = scene.add(
                Transform::IDENTITY.scaled(scale),
                Figure::new(&prefab).playing(play.at(phase * duration)),
            );
            let [x, z] =
                [index % side, index / side].map(|place| SPACING * (place as f32 - (side - 1) as f32 / 2.0));
            Walker { object, centre: Vec3::new(x, 0.0, z), phase }
        });
        Ok((walkers.collect(), model.triangles()))
    }

    /// Returns the camera.
    fn add_stage(&self, scene: &mut Scene, renderer: &mut Renderer) -> Result<ObjectId> {
        let half = 0.5 * SPACING * self.side() as f32 + 2.0;
        scene.look = Look {
            sky: Sky::even(Color::grey(0.04)),
            background: Color::hex(0x2b2c2f),
            tone_mapping: false,
            bloom: 0.0,
            exposure: 1.0,
        };
        let materials = vec![Material { roughness: 1.0, ..Material::colored(Color::hex(0x668059)) }];
        let mut ground =
            Figure::new(&renderer.upload(Asset { materials, ..Shape::Quad.model().into() }, |_| None)?);
        ground.casts_shadow = false;
        scene.add(Transform::IDENTITY.turned([-90.0, 0.0, 0.0]).scaled(2.0 * half), ground);
        scene.add(Transform::IDENTITY.looking_at([-2.0, -3.0, -1.0]), Light::sun(0.96));
        let eye = 2.5 * half * FRAC_1_SQRT_2 * Vec3::new(0.0, 1.0, 1.0);
        Ok(scene.add(Transform::at(eye).looking_at(Vec3::ZERO), Camera::default()))
    }
}
