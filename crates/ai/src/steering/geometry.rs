//! Angles and vectors. The trigonometry is `libm`'s, since `glam`'s differs between platforms.

use glam::Vec2;
use std::f32::consts::TAU;

/// The simulation tells apart no places nearer than this, in metres.
pub const GRAIN: f32 = 1.0 / 1024.0;

/// Room left beside a body that is passed, in metres, so that a course rounded to a heading still misses it.
pub const CLEARANCE: f32 = 0.1;

/// The unit vector at `angle`.
pub fn direction(angle: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(angle);
    Vec2::new(cosine, sine)
}

/// The angle at which `vector` points.
pub fn bearing(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x)
}

/// The same angle, within half a turn of zero.
pub fn wrap(angle: f32) -> f32 {
    libm::remainderf(angle, TAU)
}

/// The short turn from one angle to another.
pub fn turn_between(from: f32, to: f32) -> f32 {
    wrap(wrap(to) - wrap(from))
}

/// `value`, no further from zero than `most`. Unlike `clamp`, it cannot panic.
pub fn capped(value: f32, most: f32) -> f32 {
    value.abs().min(most).copysign(value)
}
