//! Sampling a take of one plain layer, which nearly all are.
//!
//! ufbx's own baking looks up ten properties by name for each key, and takes several times as long as its parsing.

use super::clips::{PERCENT, Tracks};
use super::{precise, rotation, vector};
use glam::{EulerRot, Quat, Vec3};
use madang_model::{Problem, Property};
use ufbx::{AnimCurve, AnimValue, ExtrapolationMode, Interpolation, RotationOrder};

/// How many samples a second a curved stretch gets.
pub(super) const RATE: f64 = 30.0;
/// And how many at most.
pub(super) const STEPS_MAX: usize = 256;
/// Keys this close were sampled by the exporter.
const DENSE_SECONDS: f64 = 1.0 / 19.5;
/// How long a jump takes.
const JUMP_SECONDS: f64 = 0.001;
/// Over so few degrees, turning by Euler angles and along the arc are alike.
const DEGREES_STRAIGHT: f64 = 2.0;

const TRANSLATION: &str = "Lcl Translation";
const ROTATION: &str = "Lcl Rotation";
const SCALE: &str = "Lcl Scaling";

/// Whether each node's translation, rotation and scale follow from the curves of that property alone.
pub(super) fn are_plain(layer: &ufbx::AnimLayer) -> bool {
    layer.anim_props.iter().all(|property| {
        let holds = |curve: &AnimCurve| {
            [&curve.pre_extrapolation, &curve.post_extrapolation]
                .iter()
                .all(|end| end.mode == ExtrapolationMode::Constant)
        };
        let is_plain = |node: &ufbx::Node| match &*property.prop_name {
            TRANSLATION => node.adjust_mirror_axis == ufbx::MirrorAxis::None,
            ROTATION | SCALE => {
                let has_pivot =
                    ["RotationPivot", "ScalingPivot"].iter().any(|name| fixed(node, name) != Vec3::ZERO);
                !has_pivot && node.adjust_mirror_axis == ufbx::MirrorAxis::None
            }
            other => !other.contains("Rotation") && !other.contains("Scaling"),
        };
        property.anim_value.curves.iter().flatten().all(|curve| holds(curve))
            && ufbx::as_node(&property.element).is_none_or(is_plain)
    })
}

pub(super) fn sample(layer: &ufbx::AnimLayer, tracks: &mut Tracks) -> Result<(), Problem> {
    let mut times = Vec::new();
    for property in &layer.anim_props {
        let (name, value) = (&*property.prop_name, &*property.anim_value);
        if ![TRANSLATION, ROTATION, SCALE, PERCENT].contains(&name) {
            continue;
        }
        choose_times(value, name == ROTATION, &mut times);
        let keys = times.iter().map(|&time| (time, value.evaluate_vec3(time)));
        let Some(node) = ufbx::as_node(&property.element) else {
            tracks.add_percents(property.element.element_id, keys.map(|(time, value)| (time, value.x)))?;
            continue;
        };
        let (number, rest, adjust) =
            (node.element.typed_id, &node.local_transform, rotation(node.adjust_pre_rotation));
        match name {
            TRANSLATION => {
                let factor = (node.adjust_pre_scale * node.adjust_translation_scale) as f32;
                let origin = vector(rest.translation) - adjust * fixed(node, TRANSLATION) * factor;
                let place = |value| (origin + adjust * vector(value) * factor).to_array();
                tracks.add(number, Property::Translation, keys.map(|(time, value)| (time, place(value))))?
            }
            ROTATION => {
                let (order, before) = match node.use_rotation_space {
                    true => {
                        (node.rotation_order, adjust * euler(fixed(node, "PreRotation"), RotationOrder::Xyz))
                    }
                    false => (RotationOrder::Xyz, adjust),
                };
                let after =
                    (before * euler(fixed(node, ROTATION), order)).inverse() * rotation(rest.rotation);
                let turn = |value| (before * euler(vector(value), order) * after).to_array();
                tracks.add(number, Property::Rotation, keys.map(|(time, value)| (time, turn(value))))?
            }
            SCALE => {
                let size = |value| {
                    (precise(value) * node.adjust_pre_scale * node.adjust_post_scale).as_vec3().to_array()
                };
                tracks.add(number, Property::Scale, keys.map(|(time, value)| (time, size(value))))?
            }
            _ => {}
        }
    }
    Ok(())
}

/// The times between which straight lines follow the value's curves.
fn choose_times(value: &AnimValue, is_rotation: bool, times: &mut Vec<f64>) {
    times.clear();
    for curve in value.curves.iter().flatten().filter(|curve| curve.max_value > curve.min_value) {
        times.extend(curve.keyframes.first().map(|key| key.time));
        for [from, to] in curve.keyframes.array_windows() {
            let (gap, change) = (to.time - from.time, (to.value - from.value).abs());
            let is_curved = match from.interpolation {
                Interpolation::Cubic => change > 0.0 || from.right.dy != 0.0 || to.left.dy != 0.0,
                Interpolation::Linear => is_rotation && change > DEGREES_STRAIGHT,
                _ => false,
            };
            match from.interpolation {
                Interpolation::ConstantPrev if gap > JUMP_SECONDS => times.push(to.time - JUMP_SECONDS),
                Interpolation::ConstantNext if gap > JUMP_SECONDS => times.push(from.time + JUMP_SECONDS),
                _ if is_curved && gap > DENSE_SECONDS => {
                    // On one grid for all three curves, so that their samples coincide.
                    let rate = RATE.min(STEPS_MAX as f64 / gap);
                    let steps =
                        (from.time * rate + 0.1).ceil() as i64..=(to.time * rate - 0.1).floor() as i64;
                    times.extend(steps.map(|step| step as f64 / rate));
                }
                _ => {}
            }
            times.push(to.time);
        }
    }
    times.sort_by(f64::total_cmp);
    times.dedup_by(|later, earlier| *later - *earlier < JUMP_SECONDS / 16.0);
    times.extend(times.is_empty().then_some(0.0));
}

/// A property as it is while no take changes it.
fn fixed(node: &ufbx::Node, name: &str) -> Vec3 {
    let value = node.element.props.find_prop(name).map(|property| property.value_vec4);
    value.map_or(Vec3::ZERO, |ufbx::Vec4 { x, y, z, .. }| vector(ufbx::Vec3 { x, y, z }))
}

fn euler(degrees: Vec3, order: RotationOrder) -> Quat {
    let Vec3 { x, y, z } = degrees * 1f32.to_radians();
    match order {
        RotationOrder::Xyz => Quat::from_euler(EulerRot::ZYX, z, y, x),
        RotationOrder::Xzy => Quat::from_euler(EulerRot::YZX, y, z, x),
        RotationOrder::Yzx => Quat::from_euler(EulerRot::XZY, x, z, y),
        RotationOrder::Yxz => Quat::from_euler(EulerRot::ZXY, z, x, y),
        RotationOrder::Zxy => Quat::from_euler(EulerRot::YXZ, y, x, z),
        RotationOrder::Zyx => Quat::from_euler(EulerRot::XYZ, x, y, z),
        RotationOrder::Spheric => Quat::IDENTITY,
    }
}
