//! One walk through the tree, which leaves flat lists for every view of a frame to read.

use super::*;
use crate::Prefab;
use crate::prefab::{largest_scale, matrix_rows};
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec3A, Vec4};
use madang_model::{Bounds, NONE};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What a vertex shader knows of a figure. It is `Instance` in `mesh.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Drawn {
    pub world: [[f32; 4]; 3],
    /// Its pose's first row.
    pub pose: u32,
    /// Its rank, which links name. The top bit marks ground.
    pub rank: u32,
    /// Its tint, glow and outline.
    pub paint: [u32; 3],
}

/// What it takes to pose a figure. It is `Job` in `pose.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Job {
    /// Its pose's first row.
    pub pose: u32,
    /// Places among the rig's frames: of its clip, the one that fades out, and the layer's.
    pub frames: [u32; 3],
    /// How much of the last two shows.
    pub shares: [u16; 2],
    /// The layer applies to this node's family.
    pub layer_node: u32,
    pub first_edit: u32,
    /// The row of the node that holds it, or [`NONE`].
    pub anchor: u32,
}

/// A change to one figure's pose. Each figure's are in the order of their keys, and end with [`Edit::END`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Edit {
    pub matrix: [[f32; 4]; 3],
    /// 0 for where it is held; then the nodes; then the morphs, whose weight is the first number.
    pub key: [u32; 4],
}

impl Edit {
    pub const END: Self = Self { matrix: [[0.0; 4]; 3], key: [NONE; 4] };

    pub fn new(key: usize, matrix: &Affine3A) -> Self {
        Self { matrix: matrix_rows(matrix), key: [key as u32; 4] }
    }
}

/// All of a figure, beside its model and level, that needs a call of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Manner(pub u8);

impl Manner {
    pub const COUNT: usize = 8;
    const POSED: u8 = 1;
    const MIRRORED: u8 = 2;
    const OUTLINED: u8 = 4;

    #[inline]
    pub fn is_posed(self) -> bool {
        self.0 & Self::POSED != 0
    }

    pub fn is_mirrored(self) -> bool {
        self.0 & Self::MIRRORED != 0
    }

    pub fn is_outlined(self) -> bool {
        self.0 & Self::OUTLINED != 0
    }
}

/// What culling needs of a figure that is not hidden. A crowd's cost is mostly its bytes, so the rest lies apart.
#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    /// The middle of its box in the world, and 1.
    pub centre: Vec4,
    /// Half that box's size, and then the world's metres in one of its model's.
    pub half_and_scale: Vec4,
    /// Among [`Settled::prefabs`].
    pub prefab: u32,
    /// The sighting in whose pose its anchor lies, or [`NONE`].
    pub holder: u32,
    pub object: u32,
    pub manner: Manner,
    pub casts_shadow: bool,
}

impl Sighting {
    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: (self.centre - self.half_and_scale).truncate(),
            max: (self.centre + self.half_and_scale).truncate(),
        }
    }

    fn set_box(&mut self, bounds: Bounds, scale: f32) {
        (self.centre, self.half_and_scale) =
            (bounds.centre().extend(1.0), (bounds.size() / 2.0).extend(scale));
    }
}

#[derive(Default)]
pub(crate) struct Settled {
    pub sightings: Vec<Sighting>,
    /// For each sighting.
    pub drawn: Vec<Drawn>,
    /// For each sighting.
    pub jobs: Vec<Job>,
    pub prefabs: Vec<Prefab>,
    pub edits: Vec<Edit>,
    /// The one that casts shadows.
    pub sun: Option<Lamp>,
    /// The other lights, and the decals.
    pub lamps: Vec<Lamp>,
    /// The ranks that linked lights reach, each from and below.
    pub links: Vec<[u32; 2]>,
    /// The corners of the box around all figures.
    corners: [Vec3A; 2],
    /// The objects that carry no figure and are not groups, with where they are and whether they are shown.
    others: Vec<(u32, Affine3A, bool)>,
    prefab_numbers: FxHashMap<usize, u32>,
    above: Vec<Above>,
    pub(super) poser: Poser,
}

/// An object whose children are being walked.
#[derive(Clone, Copy)]
struct Above {
    world: Affine3A,
    is_shown: bool,
    sighting: u32,
}

impl Scene {
    /// Lets `seconds` pass, if any are given, and works out where everything is.
    pub(super) fn walk(&mut self, seconds: Option<f32>) {
        let (objects, settled) = (&mut self.objects, &mut self.settled);
        settled.begin(objects.len());
        let mut above = Above { world: Affine3A::IDENTITY, is_shown: true, sighting: NONE };
        let (mut index, mut rank) = (objects[ROOT as usize].links.first_child, 0);
        while index != ROOT {
            let object = &mut objects[index as usize];
            object.links.ranks = [rank, rank + 1];
            rank += 1;
            if let (Content::Figure(figure), Some(seconds)) = (&mut object.content, seconds) {
                figure.advance(seconds);
            }
            let own = settled.place(objects, index, &above);
            let mut links = &objects[index as usize].links;
            if links.first_child != ROOT {
                settled.above.push(std::mem::replace(&mut above, own));
                index = links.first_child;
                continue;
            }
            while links.next == ROOT
                && let Some(outer) = settled.above.pop()
            {
                (above, index) = (outer, links.parent);
                objects[index as usize].links.ranks[1] = rank;
                links = &objects[index as usize].links;
            }
            index = links.next;
        }
        self.is_settled = true;
        self.settle_others(seconds.unwrap_or(0.0));
    }

    /// Lights come after the walk, since their links need every object's rank.
    fn settle_others(&mut self, seconds: f32) {
        for at in 0..self.settled.others.len() {
            let (index, world, is_shown) = self.settled.others[at];
            if let Content::Effect(running) = &mut self.objects[index as usize].content {
                running.advance(seconds, &world);
                if running.has_ended() {
                    self.remove(self.id_of(index));
                }
            }
            let Settled { lamps, links, sun, .. } = &mut self.settled;
            match &self.objects[index as usize].content {
                _ if !is_shown => {}
                Content::Light(light) => {
                    let ranks = light.only.iter().flatten().filter_map(|id| {
                        self.objects
                            .get(id.index as usize)
                            .map(|object| object.links)
                            .filter(|links| links.generation == id.generation)
                    });
                    let first = links.len();
                    links.extend(ranks.map(|links| links.ranks));
                    let lamp = light.lamp(&world, light.only.is_some().then_some(first..links.len()));
                    if light.kind == LightKind::Sun && sun.is_none() {
                        *sun = Some(lamp)
                    } else {
                        lamps.push(lamp)
                    }
                }
                Content::Decal(decal) => lamps.push(decal.lamp(&world)),
                Content::Effect(running) => lamps.extend(running.lamps(&world)),
                _ => {}
            }
        }
    }

    /// Where a camera is, as of the last walk.
    pub(crate) fn camera(&self, id: ObjectId) -> Option<(Transform, Camera)> {
        let camera = *self.get(id)?.camera()?;
        let (_, world, _) = self.settled.others.iter().find(|(index, ..)| *index == id.index)?;
        Some((Transform { scale: Vec3::ONE, ..Transform::from_matrix(*world) }, camera))
    }

    /// The effects that are shown, with where they are.
    pub(crate) fn effects(&self) -> impl Iterator<Item = (&Running, &Affine3A)> {
        self.settled.others.iter().filter_map(|(index, world, is_shown)| {
            match &self.objects[*index as usize].content {
                Content::Effect(running) if *is_shown => Some((&**running, world)),
                _ => None,
            }
        })
    }
}

impl Settled {
    fn begin(&mut self, objects: usize) {
        self.sightings.clear();
        self.sightings.reserve(objects);
        self.drawn.clear();
        self.drawn.reserve(objects);
        self.jobs.clear();
        self.jobs.reserve(objects);
        self.prefabs.clear();
        self.prefab_numbers.clear();
        self.edits.clear();
        self.edits.push(Edit::END);
        self.lamps.clear();
        self.links.clear();
        self.others.clear();
        (self.sun, self.corners) = (None, [Vec3A::INFINITY, Vec3A::NEG_INFINITY]);
    }

    /// Around all figures.
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.corners[0].into(), max: self.corners[1].into() }
    }

    #[inline(always)]
    fn place(&mut self, objects: &[Object], index: u32, above: &Above) -> Above {
        let object = &objects[index as usize];
        let (local, parent) = (object.transform.matrix(), &objects[object.links.parent as usize]);
        let mut own = Above { world: local, is_shown: above.is_shown && !object.hidden, sighting: NONE };
        // A sword is placed by the GPU, which has the hand. Only what the CPU must know the place of is posed here.
        let grip = object.grip.as_deref().filter(|grip| {
            let has_node =
                parent.figure().is_some_and(|holder| grip.node < holder.prefab().model().nodes().len());
            has_node
                && above.sighting != NONE
                && object.figure().is_some()
                && object.links.first_child == ROOT
        });
        if object.grip.is_some() && grip.is_none() {
            own.world = above.world * self.poser.grip(parent, object) * local;
        } else if object.links.parent != ROOT {
            own.world = above.world * local;
        }
        match &object.content {
            Content::Figure(figure) if own.is_shown => {
                own.sighting = self.sightings.len() as u32;
                match grip.zip(parent.figure()) {
                    Some((grip, holder)) => self.sight_held(figure, object, index, above, holder, grip),
                    None => self.sight(figure, object, index, &own.world, None),
                }
            }
            Content::Figure(_) | Content::Group => {}
            _ => self.others.push((index, own.world, own.is_shown)),
        }
        own
    }

    #[inline(always)]
    fn sight(
        &mut self,
        figure: &Figure,
        object: &Object,
        index: u32,
        world: &Affine3A,
        held_at: Option<&Affine3A>,
    ) {
        let bounds = figure.bounds();
        let (least, most) = (Vec3A::from(bounds.min), Vec3A::from(bounds.max));
        let (centre, half) =
            (world.transform_point3a((least + most) * 0.5), world.matrix3.abs() * ((most - least) * 0.5));
        self.widen(centre - half, centre + half);
        self.jobs.push(figure.job(held_at, &mut self.edits));
        let rank = object.links.ranks[0] | u32::from(figure.is_ground) << 31;
        self.drawn.push(Drawn { world: matrix_rows(world), pose: 0, rank, paint: figure.paint });
        let (prefab, is_mirrored) = (self.number(figure.prefab()), world.matrix3.determinant() < 0.0);
        let flag = |flag: u8, is_set: bool| flag * u8::from(is_set);
        self.sightings.push(Sighting {
            centre: centre.extend(1.0),
            half_and_scale: half.extend(largest_scale(world)),
            prefab,
            holder: NONE,
            object: index,
            manner: Manner(
                flag(Manner::POSED, figure.is_posed())
                    | flag(Manner::MIRRORED, is_mirrored)
                    | flag(Manner::OUTLINED, figure.is_outlined()),
            ),
            casts_shadow: figure.casts_shadow,
        });
    }

    /// It is drawn in its holder's space, and has a box that holds it wherever that one's bones go.
    fn sight_held(
        &mut self,
        figure: &Figure,
        object: &Object,
        index: u32,
        above: &Above,
        holder: &Figure,
        grip: &Grip,
    ) {
        let (rig, offset) = (&holder.prefab().0.rig, grip.offset * object.transform.matrix());
        self.sight(figure, object, index, &above.world, Some(&offset));
        let (node_reach, node_scale) = rig.nodes[grip.node];
        let (last, scale) = (self.sightings.len() - 1, node_scale * largest_scale(&offset));
        let reach =
            holder.stretch(node_reach + node_scale * offset.translation.length() + scale * figure.reach());
        let [carrier, own] =
            self.sightings.get_disjoint_mut([above.sighting as usize, last]).expect("a holder comes first");
        let (origin, carrier_scale) = (Vec3::from(above.world.translation), carrier.half_and_scale.w);
        own.set_box(
            Bounds { min: origin - reach * carrier_scale, max: origin + reach * carrier_scale },
            carrier_scale * scale,
        );
        (own.holder, self.jobs[last].anchor) = (above.sighting, rig.first_node_row + 3 * grip.node as u32);
        own.manner.0 ^= Manner::MIRRORED * u8::from(offset.matrix3.determinant() < 0.0);
        // Whenever it is in view, so must its holder be, to be posed.
        let both = own.bounds().union(carrier.bounds());
        carrier.set_box(both, carrier_scale);
        own.casts_shadow &= carrier.casts_shadow;
        own.manner.0 |= Manner::POSED;
        carrier.manner.0 |= Manner::POSED;
        self.widen(both.min.into(), both.max.into());
    }

    /// A figure with no finite place is still sighted, to hold things, but is never in view.
    #[inline(always)]
    fn widen(&mut self, least: Vec3A, most: Vec3A) {
        if (most - least).is_finite() {
            self.corners = [self.corners[0].min(least), self.corners[1].max(most)];
        }
    }

    #[inline(always)]
    fn number(&mut self, prefab: &Prefab) -> u32 {
        match self.sightings.last().map(|last| last.prefab) {
            Some(last) if Arc::ptr_eq(&self.prefabs[last as usize].0, &prefab.0) => last,
            _ => *self.prefab_numbers.entry(Arc::as_ptr(&prefab.0).addr()).or_insert_with(|| {
                self.prefabs.push(prefab.clone());
                self.prefabs.len() as u32 - 1
            }),
        }
    }
}
