//! Finding what a ray meets.

use super::*;
use glam::{Vec3, Vec3A};
use madang_model::{Bounds, Part};

/// Where a ray meets a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The figure's object.
    pub object: ObjectId,
    /// In the world.
    pub point: Vec3,
    /// Along the ray.
    pub distance: f32,
}

impl Scene {
    /// The nearest figure along `ray`. A part is met at its triangles, and a skin at a box around each of its bones,
    /// which forgives a click that just misses an arm.
    pub fn pick(&mut self, ray: Ray) -> Option<Hit> {
        self.pick_where(ray, |_, _| true)
    }

    /// The nearest ground along `ray`, whatever stands on it.
    pub fn pick_ground(&mut self, ray: Ray) -> Option<Hit> {
        self.pick_where(ray, |_, figure| figure.is_ground)
    }

    /// The nearest of the figures that are `wanted`.
    pub fn pick_where(&mut self, ray: Ray, wanted: impl Fn(ObjectId, &Figure) -> bool) -> Option<Hit> {
        self.settle();
        let (mut poser, mut nearest) = (std::mem::take(&mut self.settled.poser), None::<Hit>);
        for sighting in &self.settled.sightings {
            let limit = nearest.map_or(f32::INFINITY, |hit| hit.distance);
            let bounds = sighting.bounds();
            if !Probe::new(&ray, &Affine3A::IDENTITY).bounds(&bounds).is_some_and(|distance| distance < limit)
            {
                continue;
            }
            let object = self.id_of(sighting.object);
            let Some(figure) = self[object].figure().filter(|figure| wanted(object, figure)) else {
                continue;
            };
            let world = self.world_with(object, &mut poser);
            let distance =
                meet(&ray, figure, &world, poser.matrices(figure)).filter(|&distance| distance < limit);
            nearest = distance.map(|distance| Hit { object, point: ray.at(distance), distance }).or(nearest);
        }
        self.settled.poser = poser;
        nearest
    }
}

fn meet(ray: &Ray, figure: &Figure, world: &Affine3A, nodes: &[Affine3A]) -> Option<f32> {
    let (model, probe) =
        (figure.prefab().model(), |node: u32| Probe::new(ray, &(*world * nodes[node as usize])));
    let joints = figure.prefab().0.rig.palette.iter().filter(|entry| entry.is_joint);
    let of_part = |part: &Part| {
        let (mesh, probe) = (model.mesh_of(part), probe(part.node));
        probe.bounds(&mesh.bounds)?;
        let vertices = mesh.vertices.of(model.vertices());
        let triangles = model.indices_of(mesh).as_chunks::<3>().0.iter();
        triangles
            .filter_map(|triangle| {
                probe.triangle(triangle.map(|index| vertices[index as usize].position.into()))
            })
            .reduce(f32::min)
    };
    let parts = model.shown_parts().filter(|part| part.skin.count == 0).filter_map(of_part);
    joints.filter_map(|entry| probe(entry.node).bounds(&entry.bounds)).chain(parts).reduce(f32::min)
}

/// A ray in some thing's own space. Distances along it are still the world's.
struct Probe {
    origin: Vec3A,
    direction: Vec3A,
}

impl Probe {
    fn new(ray: &Ray, world: &Affine3A) -> Self {
        let inverse = world.inverse();
        Self {
            origin: inverse.transform_point3a(ray.origin.into()),
            direction: inverse.transform_vector3a(ray.direction.into()),
        }
    }

    fn bounds(&self, bounds: &Bounds) -> Option<f32> {
        // A direction of exactly 0 would make a NaN on a face's plane.
        let pace =
            Vec3A::select(self.direction.cmpeq(Vec3A::ZERO), Vec3A::splat(1e-20), self.direction).recip();
        let [one, other] = [bounds.min, bounds.max].map(|corner| (Vec3A::from(corner) - self.origin) * pace);
        let (enter, leave) = (one.min(other).max_element().max(0.0), one.max(other).min_element());
        (enter <= leave && self.origin.is_finite() && !bounds.is_empty()).then_some(enter)
    }

    fn triangle(&self, [a, b, c]: [Vec3A; 3]) -> Option<f32> {
        /// So that no ray slips between two triangles.
        const SLACK: f32 = 1e-5;
        let (along, across, from) = (b - a, c - a, self.origin - a);
        let (sideways, upward) = (self.direction.cross(across), from.cross(along));
        let [u, v, distance] = [from.dot(sideways), self.direction.dot(upward), across.dot(upward)]
            .map(|part| part / along.dot(sideways));
        (u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK && distance >= 0.0).then_some(distance)
    }
}
