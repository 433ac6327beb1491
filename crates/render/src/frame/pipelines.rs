//! Pipelines, each compiled when it is first needed.

use super::targets::OUTLINES;
use crate::effect::Quad;
use crate::gpu::{Bindings, DEPTH, Gpu, HDR};
use crate::prefab::{Batch, Loaded, Skin, Style};
use crate::scene::{Drawn, Manner};
use crate::{Shader, WidgetVertex};
use madang_model::{Alpha, Shading, Slot, Vertex};
use rustc_hash::FxHashMap;
use wgpu::*;

macro_rules! wgsl {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../shaders/", $name, ".wgsl"))),*) };
}

/// Why figures are being drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Solid { samples: u32 },
    Blended { samples: u32 },
    Shadow,
    Outline,
}

impl Purpose {
    pub fn draws(self, style: &Style) -> bool {
        self == Self::Outline || style.blends() == matches!(self, Self::Blended { .. })
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct MeshKey {
    purpose: Purpose,
    style: Style,
    influences: u8,
    has_skins: bool,
    is_mirrored: bool,
}

impl MeshKey {
    pub fn new(purpose: Purpose, prefab: &Loaded, batch: &Batch, manner: Manner) -> Self {
        let mut style = batch.style.clone();
        // Where only the shape counts, most materials share a pipeline. A leaf casts a shadow from either side.
        if matches!(purpose, Purpose::Shadow | Purpose::Outline) {
            (style.shading, style.double_sided) = (Shading::Unlit, true);
            if style.alpha != Alpha::Cutout {
                (style.maps, style.has_colors, style.alpha) = (0, false, Alpha::Opaque);
            }
        }
        let influences = if manner.is_posed() { batch.influences } else { 0 };
        Self { purpose, style, influences, has_skins: prefab.has_skins, is_mirrored: manner.is_mirrored() }
    }
}

/// A pipeline that draws no figures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Flat {
    Quads { samples: u32, on_top: bool },
    PickBright,
    Shrink,
    AddBack,
    Finish { format: TextureFormat, has_bloom: bool, has_outlines: bool },
    Widgets { format: TextureFormat },
}

pub(crate) struct Pipelines {
    /// That of material files.
    pub standard: Shader,
    layouts: Layouts,
    meshes: FxHashMap<MeshKey, RenderPipeline>,
    flats: FxHashMap<Flat, RenderPipeline>,
    posing: Option<ComputePipeline>,
}

struct Layouts {
    mesh: PipelineLayout,
    quads: PipelineLayout,
    picture: PipelineLayout,
    finish: PipelineLayout,
    posing: PipelineLayout,
}

/// A material's WGSL, with all that surrounds it. It comes first, so that an error's line is its own.
pub(crate) fn mesh_shader(gpu: &Gpu, material: &str) -> Shader {
    Shader(module(gpu, &[material, wgsl!("view", "mesh", "lighting")].join("\n")))
}

fn module(gpu: &Gpu, source: &str) -> ShaderModule {
    gpu.make().create_shader_module(ShaderModuleDescriptor {
        label: None,
        source: ShaderSource::Wgsl(source.into()),
    })
}

impl Pipelines {
    pub fn new(gpu: &Gpu, Bindings { view, material, posing, rig, picture, finish, .. }: &Bindings) -> Self {
        let layout = |bind_group_layouts| {
            gpu.make().create_pipeline_layout(&PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            })
        };
        let groups: [&[_]; 5] = [
            &[Some(view), Some(material)],
            &[Some(view), Some(picture)],
            &[Some(picture)],
            &[Some(finish)],
            &[Some(posing), Some(rig)],
        ];
        let [mesh, quads, picture, finish, posing] = groups.map(layout);
        let (standard, layouts) =
            (mesh_shader(gpu, wgsl!("material")), Layouts { mesh, quads, picture, finish, posing });
        Self { standard, layouts, meshes: FxHashMap::default(), flats: FxHashMap::default(), posing: None }
    }

    pub(super) fn posing(&mut self, gpu: &Gpu) -> &ComputePipeline {
        self.posing.get_or_insert_with(|| {
            gpu.make().create_compute_pipeline(&ComputePipelineDescriptor {
                label: None,
                layout: Some(&self.layouts.posing),
                module: &module(gpu, wgsl!("pose")),
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        })
    }

    pub(super) fn mesh(&mut self, gpu: &Gpu, key: MeshKey) -> &RenderPipeline {
        self.meshes.entry(key).or_insert_with_key(|key| {
            compile_mesh(gpu, &self.layouts, key, key.style.shader == self.standard)
        })
    }

    /// Compiles one pipeline with a shader, since only that shows whether its bindings are ours.
    pub fn try_out(&self, gpu: &Gpu, shader: &Shader) {
        let style = Style::new(&madang_model::Material::default(), shader.clone(), false, false);
        let key = MeshKey {
            purpose: Purpose::Solid { samples: 1 },
            style,
            influences: 0,
            has_skins: false,
            is_mirrored: false,
        };
        compile_mesh(gpu, &self.layouts, &key, false);
    }

    pub fn flat(&mut self, gpu: &Gpu, key: Flat) -> &RenderPipeline {
        self.flats.entry(key).or_insert_with(|| compile_flat(gpu, &self.layouts, key))
    }
}

fn compile_mesh(
    gpu: &Gpu,
    layouts: &Layouts,
    MeshKey { purpose, style, influences, has_skins, is_mirrored }: &MeshKey,
    is_standard: bool,
) -> RenderPipeline {
    let constants = [
        ("INFLUENCES", *influences),
        ("HAS_MORPHS", style.has_morphs.into()),
        ("HAS_COLORS", style.has_colors.into()),
        ("MAPS", style.maps),
        ("SHADING", style.shading as u8),
        ("ALPHA", style.alpha as u8),
    ];
    let skins = stream::<Skin>(
        VertexStepMode::Vertex,
        &const { vertex_attr_array![5 => Uint16x4, 6 => Uint16x4, 7 => Unorm16x4, 8 => Unorm16x4, 9 => Uint32x2] },
    );
    let buffers = [
        stream::<Vertex>(
            VertexStepMode::Vertex,
            &const { vertex_attr_array![0 => Float32x3, 1 => Snorm16x2, 2 => Snorm8x4, 3 => Float32x2] },
        ),
        stream::<[u8; 4]>(VertexStepMode::Vertex, &const { vertex_attr_array![4 => Unorm8x4] }),
        skins.map(|skins| VertexBufferLayout {
            array_stride: if *has_skins { skins.array_stride } else { 0 },
            ..skins
        }),
        stream::<Drawn>(
            VertexStepMode::Instance,
            &const {
                vertex_attr_array![10 => Float32x4, 11 => Float32x4, 12 => Float32x4, 13 => Uint32, 14 => Uint32x4]
            },
        ),
    ];
    let base = Recipe {
        constants: &constants.map(|(name, value)| (name, value.into())),
        buffers: &buffers,
        primitive: PrimitiveState {
            front_face: if *is_mirrored { FrontFace::Cw } else { FrontFace::Ccw },
            cull_mode: (!style.double_sided).then_some(Face::Back),
            ..Default::default()
        },
        ..Recipe::new(&layouts.mesh, &style.shader.0, HDR, None)
    };
    let bias = DepthBiasState { slope_scale: -1.5, ..Default::default() };
    let shadow = Recipe {
        target: None,
        depth: depth(true, CompareFunction::Greater).map(|plain| DepthStencilState { bias, ..plain }),
        ..base.clone()
    };
    let is_plain = is_standard && !style.has_colors && style.maps & 1 << Slot::Normal as u8 == 0;
    let lit = if is_plain {
        Recipe { vertex: "place_plain", fragment: Some("shade_plain"), ..base.clone() }
    } else {
        base.clone()
    };
    match *purpose {
        Purpose::Solid { samples } => {
            Recipe { samples, depth: depth(true, CompareFunction::GreaterEqual), ..lit }
        }
        Purpose::Blended { samples } => Recipe {
            samples,
            depth: depth(false, CompareFunction::GreaterEqual),
            target: target(HDR, OVER),
            ..lit
        },
        Purpose::Shadow if style.alpha == Alpha::Cutout => {
            Recipe { vertex: "place_for_cut_shadow", fragment: Some("cut_shadow"), ..shadow }
        }
        Purpose::Shadow => Recipe { vertex: "place_for_shadow", fragment: None, ..shadow },
        Purpose::Outline => Recipe { fragment: Some("mark_outline"), target: target(OUTLINES, None), ..base },
    }
    .compile(gpu)
}

fn compile_flat(gpu: &Gpu, layouts: &Layouts, key: Flat) -> RenderPipeline {
    let bloom = |fragment, blend| {
        Recipe {
            fragment,
            ..Recipe::new(&layouts.picture, &module(gpu, wgsl!("screen", "bloom")), HDR, blend)
        }
        .compile(gpu)
    };
    match key {
        Flat::Quads { samples, on_top } => Recipe {
            buffers: &[stream::<Quad>(
                VertexStepMode::Instance,
                &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x4, 5 => Float32x4, 6 => Uint32],
            )],
            primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth: depth(false, if on_top { CompareFunction::Always } else { CompareFunction::GreaterEqual }),
            samples,
            ..Recipe::new(&layouts.quads, &module(gpu, wgsl!("view", "quads")), HDR, OVER)
        }
        .compile(gpu),
        Flat::PickBright => bloom(Some("pick_bright"), None),
        Flat::Shrink => bloom(Some("blur"), None),
        // Its alpha is 0, so laying it over adds it.
        Flat::AddBack => bloom(Some("blur"), OVER),
        Flat::Finish { format, has_bloom, has_outlines } => Recipe {
            constants: &[("HAS_BLOOM", has_bloom.into()), ("HAS_OUTLINES", has_outlines.into())],
            ..Recipe::new(&layouts.finish, &module(gpu, wgsl!("screen", "finish")), format, OVER)
        }
        .compile(gpu),
        Flat::Widgets { format } => Recipe {
            buffers: &[stream::<WidgetVertex>(VertexStepMode::Vertex, &vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x4])],
            ..Recipe::new(&layouts.picture, &module(gpu, wgsl!("widgets")), format, OVER)
        }
        .compile(gpu),
    }
}

const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);

fn target(format: TextureFormat, blend: Option<BlendState>) -> Option<ColorTargetState> {
    Some(ColorTargetState { blend, ..format.into() })
}

fn depth(writes: bool, compare: CompareFunction) -> Option<DepthStencilState> {
    let (depth_write_enabled, depth_compare) = (Some(writes), Some(compare));
    Some(DepthStencilState {
        format: DEPTH,
        depth_write_enabled,
        depth_compare,
        stencil: Default::default(),
        bias: Default::default(),
    })
}

fn stream<T>(step_mode: VertexStepMode, attributes: &[VertexAttribute]) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

/// The few things in which our pipelines differ.
#[derive(Clone)]
struct Recipe<'a> {
    layout: &'a PipelineLayout,
    module: &'a ShaderModule,
    vertex: &'a str,
    fragment: Option<&'a str>,
    constants: &'a [(&'a str, f64)],
    buffers: &'a [Option<VertexBufferLayout<'a>>],
    primitive: PrimitiveState,
    target: Option<ColorTargetState>,
    depth: Option<DepthStencilState>,
    samples: u32,
}

impl<'a> Recipe<'a> {
    fn new(
        layout: &'a PipelineLayout,
        module: &'a ShaderModule,
        format: TextureFormat,
        blend: Option<BlendState>,
    ) -> Self {
        let (primitive, target) = (PrimitiveState::default(), target(format, blend));
        Self {
            layout,
            module,
            vertex: "place",
            fragment: Some("shade"),
            constants: &[],
            buffers: &[],
            primitive,
            target,
            depth: None,
            samples: 1,
        }
    }

    fn compile(self, gpu: &Gpu) -> RenderPipeline {
        let (module, options) =
            (self.module, PipelineCompilationOptions { constants: self.constants, ..Default::default() });
        let (count, targets) = (usize::from(self.target.is_some()), [self.target]);
        gpu.make().create_render_pipeline(&RenderPipelineDescriptor {
            label: None,
            layout: Some(self.layout),
            vertex: VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: options.clone(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|name| FragmentState {
                module,
                entry_point: Some(name),
                compilation_options: options,
                targets: &targets[..count],
            }),
            primitive: self.primitive,
            depth_stencil: self.depth,
            multisample: MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
