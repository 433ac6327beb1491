//! An effect under way.

use super::*;
use std::collections::VecDeque;
use std::f32::consts::TAU;

/// How many points a trail keeps.
const TRAIL_POINTS: usize = 24;

/// An effect under way. It has all the memory that it will need from the start.
#[derive(Debug)]
pub struct Running {
    pub(super) effect: Effect,
    age: f64,
    /// The age at which it ceases to make anything new.
    end: f64,
    /// Where it was, unless it is new.
    pub(super) position: Option<Vec3>,
    pub(super) particles: Vec<Particle>,
    /// Where it has been, the newest first, with the seconds since.
    pub(super) trail: VecDeque<(Vec3, f32)>,
    dice: fastrand::Rng,
}

/// Its place follows from its age, so nothing depends on the frame rate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Particle {
    pub kind: u32,
    pub age: f32,
    pub life: f32,
    origin: Vec3,
    velocity: Vec3,
}

impl Particle {
    pub fn at(&self, age: f32, kind: &Particles) -> Vec3 {
        let flown = if kind.drag > 0.0 { (1.0 - (-kind.drag * age).exp()) / kind.drag } else { age };
        self.origin + self.velocity * flown - Vec3::Y * (kind.gravity * age * age / 2.0)
    }
}

impl Running {
    pub(crate) fn new(effect: &Effect) -> Self {
        let file = effect.file();
        Self {
            effect: effect.clone(),
            age: 0.0,
            end: file.seconds.map_or(f64::INFINITY, f64::from),
            position: None,
            particles: Vec::with_capacity(file.capacity() as usize),
            trail: VecDeque::with_capacity(file.trail.map_or(0, |_| TRAIL_POINTS + 2)),
            dice: fastrand::Rng::with_seed(0),
        }
    }

    /// Makes nothing new. Its object is removed when its last particle has gone.
    pub fn stop(&mut self) {
        self.end = self.end.min(self.age);
    }

    pub(crate) fn has_ended(&self) -> bool {
        !self.is_on() && self.particles.is_empty() && self.trail.is_empty()
    }

    pub(super) fn is_on(&self) -> bool {
        self.age < self.end
    }

    pub(crate) fn advance(&mut self, seconds: f32, world: &Affine3A) {
        let (effect, now) = (self.effect.clone(), Vec3::from(world.translation));
        let is_new = self.position.is_none();
        if is_new {
            // Two fires do not flicker alike, and a picture is the same each time.
            self.dice.seed(xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&now)));
        } else if seconds == 0.0 {
            return;
        }
        let (before, began) = (self.position.replace(now).unwrap_or(now), self.age);
        self.age += f64::from(seconds);
        self.particles.retain_mut(|particle| {
            particle.age += seconds;
            particle.age < particle.life
        });
        for (number, kind) in effect.file().particles.iter().enumerate() {
            (0..if is_new { kind.burst } else { 0 })
                .for_each(|_| self.emit(number, kind, world, before, seconds));
            // Each appears at its own moment, and where the object was then. Those that would be dead by now do not.
            let rate = f64::from(kind.rate);
            let [first, last] = [began.max(self.age - f64::from(kind.life[1])), self.age.min(self.end)]
                .map(|age| (age * rate) as u64);
            for count in first + 1..=last {
                let age = (self.age - count as f64 / rate) as f32;
                self.emit(number, kind, world, now.lerp(before, age / seconds), age);
            }
        }
        if let Some(trail) = effect.file().trail {
            self.trail.iter_mut().for_each(|(_, age)| *age += seconds);
            self.trail.retain(|&(_, age)| age < trail.seconds);
            if self.is_on()
                && self.trail.front().is_none_or(|&(_, age)| age >= trail.seconds / TRAIL_POINTS as f32)
            {
                self.trail.push_front((now, 0.0));
            }
        }
    }

    fn emit(&mut self, number: usize, kind: &Particles, world: &Affine3A, position: Vec3, age: f32) {
        let dice = &mut self.dice;
        let [life, speed] = [kind.life, kind.speed].map(|[least, most]| least + (most - least) * dice.f32());
        let mut within = |axis: Vec3, degrees: f32| {
            let (height, (sin, cos)) = (
                1.0 - dice.f32() * (1.0 - degrees.min(180.0).to_radians().cos()),
                (dice.f32() * TAU).sin_cos(),
            );
            let (across, along) = axis.any_orthonormal_pair();
            axis * height + (across * cos + along * sin) * (1.0 - height * height).max(0.0).sqrt()
        };
        let (heading, outward) =
            (within(kind.direction.normalize_or(Vec3::Y), kind.spread), within(Vec3::Y, 180.0));
        let origin = position + world.transform_vector3(outward * kind.radius * dice.f32().cbrt());
        if age < life {
            self.particles.push(Particle {
                kind: number as u32,
                age,
                life,
                origin,
                velocity: world.transform_vector3(heading * speed),
            });
        }
    }

    /// Its decal and its light.
    pub(crate) fn lamps(&self, world: &Affine3A) -> impl Iterator<Item = Lamp> {
        let (file, is_on) = (self.effect.file(), self.is_on());
        let progress = file.seconds.map(|seconds| self.age as f32 / seconds);
        let decal = file
            .decal
            .map(|decal| Decal { progress: progress.unwrap_or(decal.progress), ..decal }.lamp(world));
        let light = file.light.as_ref().map(|light| light.lamp(world, None));
        let light = light.map(|lamp| Lamp { color: lamp.color * (1.0 - progress.unwrap_or(0.0)), ..lamp });
        decal.into_iter().chain(light).filter(move |_| is_on)
    }
}
