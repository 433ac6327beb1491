//! Where the members of a group stand.

use super::geometry::direction;
use glam::Vec2;
use madang_rules::Pattern;
use std::f32::consts::{PI, TAU};

/// The place of member `index` of `count`, in units of the spacing: no two places are nearer than 1. The
/// leader is counted, has place 0 at the origin, and looks along +X.
pub fn place_in(pattern: Pattern, index: usize, count: usize) -> Vec2 {
    match pattern {
        Pattern::Line => Vec2::new(0.0, abreast(index)),
        Pattern::Column => Vec2::new(-(index as f32), 0.0),
        Pattern::Wedge => Vec2::new(-abreast(index).abs(), abreast(index)),
        Pattern::Box => {
            let width = count.saturating_sub(1).isqrt() + 1;
            Vec2::new(-((index / width) as f32), abreast(index % width))
        }
        Pattern::Circle if index == 0 => Vec2::ZERO,
        Pattern::Circle => {
            let followers = (count.max(2) - 1) as f32;
            // Six fit at one spacing from the leader; more need a wider ring.
            let radius = 0.5 / libm::sinf(PI / followers.max(6.0));
            direction(TAU * (index - 1) as f32 / followers) * radius
        }
    }
}

/// 0, 1, -1, 2, -2 and so on, so that a newcomer moves nobody.
fn abreast(index: usize) -> f32 {
    let rank = index.div_ceil(2) as f32;
    if index.is_multiple_of(2) { -rank } else { rank }
}
