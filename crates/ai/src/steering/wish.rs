//! What behaviours want, and how several wishes become one.

use glam::Vec2;
use std::ops::{Add, Div, Mul};

/// What a behaviour wants. `None` is no opinion, which differs from wanting zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wish {
    /// In metres a second.
    pub velocity: Option<Vec2>,
    /// In radians a second.
    pub rotation: Option<f32>,
}

impl Wish {
    /// No opinion on anything.
    pub const NONE: Self = Self { velocity: None, rotation: None };
    /// To come to rest.
    pub const STOP: Self = Self { velocity: Some(Vec2::ZERO), rotation: None };

    /// To have this velocity, or none if the sums that gave it overflowed.
    pub fn going(velocity: Vec2) -> Self {
        if velocity.is_finite() { Self { velocity: Some(velocity), rotation: None } } else { Self::STOP }
    }

    /// To turn at this rate, or not at all if the sums that gave it overflowed.
    pub fn turning(rotation: f32) -> Self {
        Self { velocity: None, rotation: Some(if rotation.is_finite() { rotation } else { 0.0 }) }
    }

    /// This wish, with `other` deciding the parts on which it has no opinion.
    pub fn or(self, other: Self) -> Self {
        Self { velocity: self.velocity.or(other.velocity), rotation: self.rotation.or(other.rotation) }
    }
}

/// The weighted mean of the wishes that have an opinion and a positive weight, each part by itself.
pub fn blend_by_weight(wishes: impl IntoIterator<Item = (Wish, f32)>) -> Wish {
    let (mut velocity, mut rotation) = (Mean::default(), Mean::default());
    for (wish, weight) in wishes {
        velocity.extend(wish.velocity.map(|wanted| (wanted, weight)));
        rotation.extend(wish.rotation.map(|wanted| (wanted, weight)));
    }
    velocity.get().map_or(Wish::NONE, Wish::going).or(rotation.get().map_or(Wish::NONE, Wish::turning))
}

/// The first opinion on each part. It takes no more wishes once both parts are decided.
pub fn blend_by_priority(wishes: impl IntoIterator<Item = Wish>) -> Wish {
    let mut blend = Wish::NONE;
    for wish in wishes {
        blend = blend.or(wish);
        if blend.velocity.is_some() && blend.rotation.is_some() {
            break;
        }
    }
    blend
}

/// A weighted mean in the making.
#[derive(Default)]
pub(super) struct Mean<T> {
    sum: T,
    weight: f32,
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T> + Div<f32, Output = T>> Mean<T> {
    /// Counts each value that has a positive weight.
    pub fn extend(&mut self, values: impl IntoIterator<Item = (T, f32)>) {
        for (value, weight) in values.into_iter().filter(|&(_, weight)| weight > 0.0) {
            self.sum = self.sum + value * weight;
            self.weight += weight;
        }
    }

    /// `None` if nothing has counted.
    pub fn get(&self) -> Option<T> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}
