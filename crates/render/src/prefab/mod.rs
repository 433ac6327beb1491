//! A model as the GPU has it.

mod geometry;
mod levels;
mod material;
mod rig;

pub(crate) use geometry::{Skin, largest_scale};
pub(crate) use levels::Levels;
pub(crate) use material::Style;
pub(crate) use rig::{Rig, matrix_rows};

use crate::gpu::{Bindings, Gpu};
use crate::resources::Resources;
use crate::{Error, Play, Shader};
use geometry::Geometry;
use madang_model::{Asset, Bounds, Model};
use std::ops::Range;
use std::sync::Arc;
use wgpu::{BindGroup, Buffer, BufferUsages};

/// A model that is ready to draw, any number of times. Copies share it.
#[derive(Clone)]
pub struct Prefab(pub(crate) Arc<Loaded>);

pub(crate) struct Loaded {
    pub model: Model,
    pub warnings: Vec<String>,
    pub rig: Rig,
    pub rig_group: BindGroup,
    pub levels: Levels,
    pub batches: Vec<Batch>,
    /// Vertices, their colours and their skins.
    pub streams: [Buffer; 3],
    pub indices: Buffer,
    /// Otherwise all vertices share one [`Skin`].
    pub has_skins: bool,
    /// Its vertices are not where they belong even at rest.
    pub needs_pose: bool,
    pub has_blending: bool,
}

/// The triangles that one call draws: all the parts that have one material, and about as many joints a vertex.
pub(crate) struct Batch {
    pub style: Style,
    pub group: BindGroup,
    /// 1, 4 or 8.
    pub influences: u8,
    /// Its indices at each level.
    pub levels: Vec<Range<u32>>,
}

impl Prefab {
    pub(crate) fn new(
        gpu: &Gpu,
        bindings: &Bindings,
        resources: &mut Resources,
        asset: Asset,
        shader: impl Fn(&str) -> Shader,
    ) -> Result<Self, Error> {
        let model = &asset.model;
        crate::error::demand!(
            asset.materials.len() == model.materials().len(),
            "the asset does not have one material for each of its model's"
        );
        let geometry = Geometry::new(gpu, model)?;
        let (rig, rig_rows) = Rig::new(gpu, model, geometry.palette.clone())?;
        let (levels, indices, groups) = Levels::new(model, &geometry.pieces);
        gpu.check_room::<u32>(indices.len(), "triangles")?;

        let offsets = gpu.buffer(BufferUsages::STORAGE, &geometry.offsets);
        let batches = groups.into_iter().map(|((material, influences), levels)| {
            let (name, material) =
                (model.name(model.materials()[material as usize]), &asset.materials[material as usize]);
            let style =
                Style::new(material, shader(name), !model.colors().is_empty(), !geometry.offsets.is_empty());
            Batch {
                style,
                group: material::bind(gpu, bindings, resources, &asset, material, &offsets),
                influences,
                levels,
            }
        });
        let batches: Vec<_> = batches.collect();
        let has_skins = geometry.palette.len() > 1 || !geometry.offsets.is_empty();
        let skins =
            &geometry.skins[..if has_skins { geometry.skins.len() } else { geometry.skins.len().min(1) }];
        let usage = BufferUsages::VERTEX;
        Ok(Self(Arc::new(Loaded {
            rig,
            rig_group: gpu
                .bind(&bindings.rig, [gpu.buffer(BufferUsages::STORAGE, &rig_rows).as_entire_binding()]),
            levels,
            has_blending: batches.iter().any(|batch| batch.style.blends()),
            batches,
            streams: [
                gpu.buffer(usage, &geometry.vertices),
                gpu.buffer(usage, &geometry.colors),
                gpu.buffer(usage, skins),
            ],
            indices: gpu.buffer(BufferUsages::INDEX, &indices),
            has_skins,
            needs_pose: geometry.needs_pose,
            model: asset.model,
            warnings: asset.warnings,
        })))
    }

    /// Its nodes, clips and sockets.
    pub fn model(&self) -> &Model {
        &self.0.model
    }

    /// What its asset lacked.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// A box that holds it at rest. It may be a little loose.
    pub fn bounds(&self) -> Bounds {
        self.0.rig.rest_bounds
    }

    /// A loop of the clip with this name.
    pub fn clip(&self, name: &str) -> Result<Play, Error> {
        let model = self.model();
        let known = model.clips().iter().map(|clip| model.name(clip.name));
        model.clip(name).map(Play::new).ok_or_else(|| Error::unknown("clip", name, known))
    }

    /// The number of the part or bone with this name.
    pub fn node(&self, name: &str) -> Result<usize, Error> {
        let model = self.model();
        model.node(name).ok_or_else(|| {
            Error::unknown("node", name, model.nodes().iter().map(|node| model.name(node.name)))
        })
    }
}

impl std::fmt::Debug for Prefab {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.model().fmt(f)
    }
}
