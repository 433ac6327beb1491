//! Turning particles, trails and lines into quads that face one camera.

use super::*;
use crate::Scene;
use crate::scene::Lens;
use bytemuck::{Pod, Zeroable};
use std::ops::{Add, Mul, Range};

/// As `Quad` in `quads.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    /// Those of its near end, and then of its far end.
    corners: [Vec3; 4],
    /// At each end, multiplied by alpha. With an alpha of 0, it adds.
    colors: [[f32; 4]; 2],
    /// A [`Sprite`], [`RIBBON`] or [`PICTURE`].
    shape: u32,
}

/// In one view. They take 190 MB.
const QUADS_MAX: usize = 1 << 20;
const RIBBON: u32 = 4;
/// No other shape reads the picture that is bound, so those can be drawn in any picture's run.
const PICTURE: u32 = 5;

/// Neighbouring quads that one call draws.
pub(crate) struct Run {
    pub quads: Range<u32>,
    pub picture: Option<Picture>,
    pub on_top: bool,
}

#[derive(Default)]
pub(crate) struct Quads {
    pub sorted: Vec<Quad>,
    pub runs: Vec<Run>,
    made: Vec<Quad>,
    /// For each that was made: whether it is on top, its depth from the far end, itself, and its picture's number.
    order: Vec<(bool, u32, u32, u16)>,
    most: usize,
    pictures: Vec<Option<Picture>>,
}

impl Quads {
    /// They are drawn from back to front. It keeps at most `most`.
    pub fn gather(&mut self, scene: &Scene, lens: &Lens, most: usize) {
        self.made.clear();
        self.order.clear();
        self.pictures.clear();
        self.pictures.push(None);
        // Room for all that the effects can ever make, so that a frame with more particles than the last needs none.
        let room = |running: &Running| {
            running.particles.capacity() + running.trail.capacity() + running.effect.file().lines.len()
        };
        let room = scene.effects().map(|(running, _)| room(running)).sum::<usize>() + scene.lines.len();
        self.most = most.min(QUADS_MAX);
        let room = room.min(self.most);
        self.made.reserve(room);
        self.order.reserve(room);
        for (running, world) in scene.effects() {
            let file = running.effect.file();
            self.add_particles(running, lens);
            file.trail.inspect(|trail| self.add_trail(running, trail, lens));
            for line in file.lines.iter().filter(|_| running.is_on()) {
                self.add_line(
                    &Line {
                        from: world.transform_point3(line.from),
                        to: world.transform_point3(line.to),
                        ..*line
                    },
                    lens,
                );
            }
        }
        scene.lines.iter().for_each(|line| self.add_line(line, lens));

        self.order.sort_unstable();
        self.sorted.clear();
        self.sorted.reserve(room);
        self.runs.clear();
        self.runs.reserve(if self.pictures.len() > 2 { room } else { 4 });
        for &(on_top, _, quad, picture) in &self.order {
            let (at, picture) = (self.sorted.len() as u32, &self.pictures[usize::from(picture)]);
            self.sorted.push(self.made[quad as usize]);
            match self.runs.last_mut() {
                Some(run) if run.on_top == on_top && (picture.is_none() || run.picture == *picture) => {
                    run.quads.end += 1
                }
                _ => self.runs.push(Run { quads: at..at + 1, picture: picture.clone(), on_top }),
            }
        }
    }

    fn add(&mut self, quad: Quad, picture: u16, on_top: bool, lens: &Lens) {
        let depth = lens.depth(quad.corners[0]).max(lens.depth(quad.corners[3]));
        if depth > 0.0 && self.made.len() < self.most {
            self.order.push((on_top, !depth.to_bits(), self.made.len() as u32, picture));
            self.made.push(quad);
        }
    }

    fn add_particles(&mut self, running: &Running, lens: &Lens) {
        let (file, pictures) = &*running.effect.0;
        for particle in &running.particles {
            let (kind, picture) =
                (&file.particles[particle.kind as usize], &pictures[particle.kind as usize]);
            let (share, centre) = (particle.age / particle.life, particle.at(particle.age, kind));
            let half = over_life(&kind.size, share, |size| *size) / 2.0;
            let (mut across, mut along) =
                (lens.place.rotation * Vec3::X * half, lens.place.rotation * Vec3::NEG_Y * half);
            if kind.stretch > 0.0 {
                let (toward, way) =
                    (lens.toward(centre), centre - particle.at((particle.age - kind.stretch).max(0.0), kind));
                if let Some(heading) = way.reject_from_normalized(toward).try_normalize() {
                    (across, along) = (toward.cross(heading) * half, heading * half + way / 2.0);
                }
            }
            let light = over_life(&kind.color, share, |color| color.0) * kind.intensity;
            let quad = Quad {
                corners: [
                    centre - along - across,
                    centre - along + across,
                    centre + along - across,
                    centre + along + across,
                ],
                colors: [premultiply(light, over_life(&kind.opacity, share, |opacity| *opacity), kind.blend);
                    2],
                shape: if picture.is_some() { PICTURE } else { kind.sprite as u32 },
            };
            let number = self.pictures.iter().position(|known| known == picture).unwrap_or_else(|| {
                self.pictures.push(picture.clone());
                self.pictures.len() - 1
            });
            self.add(quad, number as u16, false, lens);
        }
    }

    fn add_trail(&mut self, running: &Running, trail: &Trail, lens: &Lens) {
        let head = running.position.filter(|_| running.is_on()).map(|position| (position, 0.0));
        let mut points = head.into_iter().chain(running.trail.iter().copied()).peekable();
        let mut last: Option<(Vec3, Vec3, [f32; 4])> = None;
        while let Some((point, age)) = points.next() {
            // Across the line through its neighbours, so that two quads share their edge.
            let way = points.peek().map_or(point, |next| next.0) - last.map_or(point, |last| last.0);
            let (Some(across), left) =
                (lens.toward(point).cross(way).try_normalize(), 1.0 - age / trail.seconds)
            else {
                continue;
            };
            let (across, color) = (
                across * (trail.width * left / 2.0),
                premultiply(trail.color.0 * trail.intensity, left, trail.blend),
            );
            if let Some((from, from_across, from_color)) = last.replace((point, across, color)) {
                let corners = [from - from_across, from + from_across, point - across, point + across];
                self.add(Quad { corners, colors: [from_color, color], shape: RIBBON }, 0, false, lens);
            }
        }
    }

    fn add_line(&mut self, line: &Line, lens: &Lens) {
        // An end behind the camera is brought to its plane, where it has a width.
        let (depths, near) = ([line.from, line.to].map(|end| lens.depth(end)), lens.camera.near);
        let cut = line.from.lerp(line.to, (near - depths[0]) / (depths[1] - depths[0]));
        let [from, to] = [(line.from, depths[0]), (line.to, depths[1])]
            .map(|(end, depth)| if depth < near { cut } else { end });
        let across = lens.toward(from).cross(to - from).normalize_or_zero() * (line.width / 2.0);
        let [first, second] = [from, to].map(|end| across * lens.pixel_at(lens.depth(end)));
        let (corners, colors) = (
            [from - first, from + first, to - second, to + second],
            [premultiply(line.color.0, 1.0, Blend::Cover); 2],
        );
        if depths.iter().any(|&depth| depth >= near) {
            self.add(Quad { corners, colors, shape: Sprite::Square as u32 }, 0, line.on_top, lens);
        }
    }
}

fn premultiply(light: Vec3, opacity: f32, blend: Blend) -> [f32; 4] {
    (light.extend(f32::from(blend == Blend::Cover)) * opacity.min(1.0)).into()
}

/// The value a `share` of the way along keys at even steps.
fn over_life<K, V: Add<Output = V> + Mul<f32, Output = V>>(
    keys: &[K],
    share: f32,
    value: impl Fn(&K) -> V,
) -> V {
    let (last, place) = (keys.len() - 1, share * (keys.len() - 1) as f32);
    let from = (place as usize).min(last);
    value(&keys[from]) * (1.0 - (place - from as f32))
        + value(&keys[(from + 1).min(last)]) * (place - from as f32)
}
