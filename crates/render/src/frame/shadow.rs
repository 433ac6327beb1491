//! Fitting the sun's shadow map to what a camera sees.

use crate::Quality;
use crate::scene::Lens;
use glam::camera::rh::proj::directx::orthographic;
use glam::{Mat4, Vec2, Vec3};
use madang_model::{Bounds, Transform};

/// The matrix from the world to the map, and a texel's side in metres.
///
/// Seen from above, a world is a thin slab, and the piece of it in view is small. One map over that piece is as sharp
/// as several cascades would be, and the crowd is drawn into it only once.
pub(super) fn fit(lens: &Lens, direction: Vec3, scene: &Bounds, quality: &Quality) -> Option<(Mat4, f32)> {
    if scene.is_empty() || quality.shadow_texels == 0 {
        return None;
    }
    let sun_from_world = Transform::IDENTITY.looking_at(direction).matrix().inverse();
    // How far along each edge of the view the slab begins and ends.
    let edges = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
        let ray = lens.ray(corner * lens.size);
        let [one, other] = [scene.min.y, scene.max.y].map(|height| (height - ray.origin.y) / ray.direction.y);
        let meets = ray.direction.y < -1e-3 && one > 0.0;
        (ray, if meets { (other.max(0.0), one) } else { (0.0, f32::INFINITY) })
    });
    let nearest = edges.iter().map(|(_, (enter, _))| *enter).fold(f32::INFINITY, f32::min);
    let origin = lens.place.translation;
    let limit = nearest.max(origin.distance(origin.clamp(scene.min, scene.max))) + quality.shadow_metres;
    let ends = edges
        .iter()
        .flat_map(|(ray, (enter, leave))| [enter, leave].map(|distance| ray.at(distance.min(limit))));
    // An edge that ends in the sky has ground below it, which the view holds too.
    let ends = ends.flat_map(|end| [end, end.with_y(end.y.clamp(scene.min.y, scene.max.y))]);
    let (seen, all) = (
        Bounds::of(ends.map(|end| sun_from_world.transform_point3(end))),
        scene.transformed(&sun_from_world),
    );
    let (least, most) = (seen.min.max(all.min).truncate(), seen.max.min(all.max).truncate());
    if !least.cmplt(most).all() {
        return None;
    }

    // The size changes in steps and the map moves by whole texels, or shadows' edges would crawl. Its rim fades out.
    let side = ((most - least) * 1.05).map(|side| ((side.log2() * 4.0).ceil() / 4.0).exp2());
    let texel = side / quality.shadow_texels as f32;
    let (centre, half) = ((least.midpoint(most) / texel).round() * texel, side / 2.0);
    let margin = 0.01 * (all.size().z + side.x);
    let map = orthographic(
        centre.x - half.x,
        centre.x + half.x,
        centre.y - half.y,
        centre.y + half.y,
        margin - all.min.z,
        -margin - all.max.z,
    );
    Some((map * Mat4::from(sun_from_world), texel.max_element()))
}
