//! A teapot of cubic Bézier curves: a lid and a body that are turned, and a spout and a handle that are swept.

use crate::shapes::{SIDES, Sheets, Spot};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

type Bezier = [[f32; 2]; 4];

const STEPS: u32 = 8;

/// Radii and heights, from the top of the knob to the middle of the base.
const OUTLINE: [Bezier; 8] = [
    [[0.0, 0.3], [0.07, 0.3], [0.06, 0.245], [0.025, 0.228]],
    [[0.025, 0.228], [0.01, 0.22], [0.02, 0.205], [0.05, 0.2]],
    [[0.05, 0.2], [0.11, 0.19], [0.155, 0.175], [0.17, 0.145]],
    [[0.17, 0.145], [0.175, 0.17], [0.2, 0.17], [0.2, 0.14]],
    [[0.2, 0.14], [0.28, 0.1], [0.32, 0.02], [0.32, -0.06]],
    [[0.32, -0.06], [0.32, -0.16], [0.26, -0.24], [0.19, -0.27]],
    [[0.19, -0.27], [0.21, -0.28], [0.21, -0.3], [0.18, -0.3]],
    [[0.18, -0.3], [0.12, -0.3], [0.06, -0.3], [0.0, -0.3]],
];

/// Each is a path in the XY plane, and the tube's radius along it, as the four values of a curve. One that narrows
/// to nothing is seen from within.
const TUBES: [(Bezier, [f32; 4]); 4] = [
    ([[0.24, -0.12], [0.46, -0.12], [0.38, 0.08], [0.5, 0.15]], [0.085, 0.06, 0.035, 0.03]),
    // The spout's inside, which narrows to nothing so that no one looks through the pot.
    ([[0.5, 0.15], [0.488, 0.143], [0.476, 0.136], [0.464, 0.125]], [0.03, 0.024, 0.022, 0.0]),
    ([[-0.23, 0.07], [-0.36, 0.17], [-0.5, 0.13], [-0.5, 0.0]], [0.032, 0.028, 0.026, 0.026]),
    ([[-0.5, 0.0], [-0.5, -0.11], [-0.38, -0.17], [-0.25, -0.18]], [0.026, 0.026, 0.022, 0.026]),
];

pub(crate) fn add(sheets: &mut Sheets) {
    for (index, curve) in OUTLINE.into_iter().enumerate() {
        let share = |index: usize| index as f32 / OUTLINE.len() as f32;
        sheets.lathe(STEPS, share(index)..share(index + 1), |t| evaluate(curve, t));
    }
    for (path, radii) in TUBES {
        let side = if radii[3] == 0.0 { -1.0 } else { 1.0 };
        sheets.add([SIDES / 2, 2 * STEPS], |uv| {
            let ((centre, onward), (radius, swelling)) =
                (evaluate(path, uv.y), evaluate(radii.map(|r| [r; 2]), uv.y));
            let (along, (sin, cos)) = (onward.normalize().extend(0.0), (uv.x.fract() * TAU * side).sin_cos());
            let outward = Vec3::Z * cos + Vec3::Z.cross(along) * sin;
            Spot {
                position: centre.extend(0.0) + outward * radius.x,
                right: outward.cross(along) * side,
                up: -(onward.extend(0.0) + outward * swelling.x),
                uv,
            }
        });
    }
}

/// The point at `t`, and the derivative there.
fn evaluate(curve: Bezier, t: f32) -> (Vec2, Vec2) {
    let [a, b, c, d] = curve.map(Vec2::from);
    let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
    let (near, far) = (ab.lerp(bc, t), bc.lerp(cd, t));
    (near.lerp(far, t), 3.0 * (far - near))
}
