//! Which clips a figure plays, and how far they have got.

use crate::prefab::Rig;

/// How to play a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    /// Its number in the model.
    pub clip: usize,
    /// Where it begins, in seconds.
    pub at: f32,
    /// Its seconds for each of the scene's. At 0 it holds still.
    pub speed: f32,
    /// Otherwise it holds its last pose or, as a layer, fades out.
    pub loops: bool,
    /// For how many seconds it takes over from what was playing.
    pub fade: f32,
}

impl Play {
    /// A loop from the beginning, at once.
    pub fn new(clip: usize) -> Self {
        Self { clip, at: 0.0, speed: 1.0, loops: true, fade: 0.0 }
    }

    /// Beginning `seconds` in.
    pub fn at(self, seconds: f32) -> Self {
        Self { at: seconds, ..self }
    }

    /// At this speed.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Without looping.
    pub fn once(self) -> Self {
        Self { loops: false, ..self }
    }

    /// With a cross-fade of `seconds`.
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade: seconds, ..self }
    }
}

/// A clip under way, or the rest pose.
#[derive(Clone, Copy, Debug)]
pub(super) struct Playing {
    clip: u32,
    pub time: f32,
    speed: f32,
    loops: bool,
}

impl Playing {
    pub const REST: Self = Self { clip: u32::MAX, time: 0.0, speed: 0.0, loops: false };

    /// A clip that the rig lacks is the rest pose.
    pub fn new(play: Play, rig: &Rig) -> Self {
        let Play { clip, at, speed, loops, .. } = play;
        if clip >= rig.clips.len() {
            return Self::REST;
        }
        let mut playing = Self { clip: clip as u32, time: at, speed, loops };
        playing.advance(0.0, rig);
        playing
    }

    #[inline]
    pub fn clip(&self) -> Option<usize> {
        (self.clip != u32::MAX).then_some(self.clip as usize)
    }

    pub fn loops(&self) -> bool {
        self.loops
    }

    /// How much of it passes in `seconds`.
    pub fn step(&self, seconds: f32) -> f32 {
        seconds * self.speed
    }

    #[inline]
    pub fn advance(&mut self, seconds: f32, rig: &Rig) {
        let Some(clip) = rig.clips.get(self.clip as usize) else { return };
        self.time += self.step(seconds);
        if !(0.0..clip.duration).contains(&self.time) {
            let time =
                if self.loops { self.time.rem_euclid(clip.duration) } else { self.time.min(clip.duration) };
            self.time = if time > 0.0 { time } else { 0.0 };
        }
    }

    /// The scene's seconds until it ends.
    pub fn left(&self, rig: &Rig) -> f32 {
        match rig.clips.get(self.clip as usize) {
            Some(_) if self.loops || self.speed <= 0.0 => f32::INFINITY,
            Some(clip) => (clip.duration - self.time) / self.speed,
            None => 0.0,
        }
    }

    #[inline]
    pub fn frame(&self, rig: &Rig) -> u32 {
        rig.clips.get(self.clip as usize).map_or(Rig::REST, |clip| clip.frame(self.time))
    }
}

/// A share that goes to 0 or to 1 at an even pace.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fade {
    pub share: f32,
    /// A second. It is negative for a fade out.
    pub rate: f32,
}

impl Fade {
    /// From `share` to `goal`, as fast as going all the way in `seconds`.
    pub fn new(share: f32, goal: f32, seconds: f32) -> Self {
        if seconds > 0.0 {
            Self { share, rate: (2.0 * goal - 1.0) / seconds }
        } else {
            Self { share: goal, rate: 0.0 }
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.share = (self.share + self.rate * seconds).clamp(0.0, 1.0);
    }
}
