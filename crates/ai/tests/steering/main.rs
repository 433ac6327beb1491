//! Steering, through its public face: worked examples, runs, detours, and what holds for any input.

use fastrand::Rng;
use glam::{Vec2, vec2};
use madang_ai::steering::*;
use std::f32::consts::{FRAC_PI_2, PI};

const KINEMATIC: Limits =
    Limits { speed: 5.0, turn_rate: f32::INFINITY, acceleration: None, turn_acceleration: None };
/// In a step of 0.2 s its velocity changes by at most 1 m/s.
const ACCELERATED: Limits = Limits { acceleration: Some(5.0), ..KINEMATIC };
/// Limited in every way.
const HEAVY: Limits =
    Limits { speed: 5.0, turn_rate: 4.0, acceleration: Some(10.0), turn_acceleration: Some(20.0) };

/// A body one metre wide.
fn standing(x: f32, y: f32) -> Agent {
    Agent { position: vec2(x, y), radius: 0.5, ..Agent::default() }
}

fn moving(x: f32, y: f32, velocity: Vec2) -> Agent {
    Agent { velocity, orientation: velocity.to_angle(), ..standing(x, y) }
}

fn at_origin(limits: Limits) -> Steerer {
    Steerer { agent: standing(0.0, 0.0), limits, dt: 0.2 }
}

#[track_caller]
fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.distance(expected) < 2e-3, "{actual} is not {expected}");
}

#[track_caller]
fn assert_close(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 2e-3, "{actual} is not {expected}");
}

mod worked_examples;

mod runs;

mod detours;

mod any_input;
