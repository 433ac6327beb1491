//! A glTF's meshes, skins and morph targets.

use super::accessor::Accessor;
use super::document::Document;
use super::materials::Materials;
use super::nodes::{Nodes, Placed};
use crate::parsed::{Images, Parsed};
use crate::surface::{Deformers, Surface};
use glam::{Affine3A, Mat4, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use madang_model::*;
use rustc_hash::FxHashMap;

pub(super) fn read(
    document: &Document,
    nodes: &mut Nodes,
    images: Images,
    parsed: &mut Parsed,
) -> Result<(), Problem> {
    let mut materials = Materials::new(document, images);
    // By all that a mesh is made from, since many primitives may differ only in their material.
    let mut cooked: FxHashMap<Vec<usize>, Option<u32>> = FxHashMap::default();
    let mut skins = vec![None; document.root.skins.len()];
    for (index, node) in document.root.nodes.iter().enumerate() {
        let (Some(placed), Some(mesh)) = (nodes[index].filter(|placed| placed.is_in_scene), node.mesh) else {
            continue;
        };
        let (own, mut skin) = (document.get(mesh)?, Span::EMPTY);
        if let Some(index) = node.skin {
            let own = document.get(index)?;
            skin =
                skins[index.value()].map_or_else(|| joints(document, own, nodes, &mut parsed.draft), Ok)?;
            skins[index.value()] = Some(skin);
        }
        let morphs = morphs(document, node, own, placed.number, &mut parsed.draft)?;
        nodes[index] = Some(Placed { morphs, ..placed });
        document.budget.spend::<Part>(own.primitives.len())?;

        for primitive in &own.primitives {
            let (material, uv_set) = materials.number(primitive.material, parsed)?;
            let key = key(primitive, uv_set);
            document.budget.spend::<u8>(key.len())?;
            let number = match cooked.get(&key) {
                Some(&known) => known,
                None => cook(document, primitive, uv_set, parsed).map_err(|problem| {
                    Problem(format!("in mesh {}, {problem}", own.name.as_ref().unwrap_or(&mesh.to_string())))
                })?,
            };
            cooked.insert(key, number);
            if let Some(number) = number {
                let is_weighted = parsed.draft.meshes[number as usize].influences.count > 0;
                let part = parsed.draft.add_part(placed.number, number, material);
                (part.skin, part.first_morph) = (if is_weighted { skin } else { Span::EMPTY }, morphs.start);
            }
        }
    }
    Ok(())
}

fn key(primitive: &Primitive, uv_set: u32) -> Vec<usize> {
    let number = |index: Option<Index<json::Accessor>>| index.map_or(usize::MAX, |index| index.value());
    let attributes = [
        Semantic::Positions,
        Semantic::Normals,
        Semantic::Tangents,
        Semantic::Colors(0),
        Semantic::TexCoords(uv_set),
    ];
    let weights =
        (0..Influences::SETS_MAX as u32).flat_map(|set| [Semantic::Joints(set), Semantic::Weights(set)]);
    let attributes =
        attributes.into_iter().chain(weights).map(|name| primitive.attributes.get(&Valid(name)).copied());
    let targets = primitive.targets.iter().flatten().flat_map(|target| [target.positions, target.normals]);
    let mode = if let Valid(mode) = primitive.mode { mode as usize } else { 0 };
    attributes.chain(targets).chain([primitive.indices]).map(number).chain([mode]).collect()
}

fn joints(document: &Document, skin: &json::Skin, nodes: &Nodes, draft: &mut Draft) -> Result<Span, Problem> {
    let order: Vec<_> = (0..skin.joints.len() as u32).collect();
    let matrices = skin.inverse_bind_matrices.map(|index| {
        let accessor = document.accessor(index)?;
        require!(accessor.count >= order.len(), "a skin has fewer matrices than joints");
        accessor.read::<16, [f32; 16]>(&order)
    });
    let (matrices, start) = (matrices.transpose()?.unwrap_or_default(), draft.joints.len());
    for (at, &joint) in skin.joints.iter().enumerate() {
        document.get(joint)?;
        let node =
            nodes[joint.value()].ok_or_else(|| Problem(format!("node {joint} is its own ancestor")))?.number;
        let matrix = matrices
            .get(at)
            .map_or(Affine3A::IDENTITY, |matrix| Affine3A::from_mat4(Mat4::from_cols_array(matrix)));
        draft.joints.push(Joint { node, matrix: matrix.to_cols_array() });
    }
    Ok(Span::since(start, &draft.joints))
}

fn morphs(
    document: &Document,
    node: &json::Node,
    mesh: &json::Mesh,
    number: u32,
    draft: &mut Draft,
) -> Result<Span, Problem> {
    /// Where exporters have agreed to put the names.
    #[derive(serde::Deserialize, Default)]
    struct Extras {
        #[serde(rename = "targetNames")]
        names: Vec<String>,
    }
    let count = mesh
        .primitives
        .iter()
        .filter_map(|primitive| primitive.targets.as_ref())
        .map(Vec::len)
        .max()
        .unwrap_or(0);
    let extras = mesh.extras.as_ref().filter(|_| count > 0).map_or("", |extras| extras.get());
    document.budget.spend::<Morph>(count + extras.len())?;
    let Extras { names } = serde_json::from_str(extras).unwrap_or_default();
    let (weights, start) = (node.weights.as_ref().or(mesh.weights.as_ref()), draft.morphs.len());
    for at in 0..count {
        let name = draft.add_name(&names.get(at).cloned().unwrap_or_else(|| format!("morph {at}")));
        let weight = weights.and_then(|weights| weights.get(at)).copied().unwrap_or(0.0);
        draft.morphs.push(Morph { name, node: number, weight });
    }
    Ok(Span::since(start, &draft.morphs))
}

/// Adds a primitive as a mesh, unless it has no triangles.
fn cook(
    document: &Document,
    primitive: &Primitive,
    uv_set: u32,
    parsed: &mut Parsed,
) -> Result<Option<u32>, Problem> {
    let attribute =
        |name| primitive.attributes.get(&Valid(name)).map(|&index| document.accessor(index)).transpose();
    let Some(positions) = attribute(Semantic::Positions)? else { return Ok(None) };
    let mut indices = triangles(document, primitive, positions.count, parsed)?;
    if indices.is_empty() {
        return Ok(None);
    }
    let order = renumber(document, &mut indices, positions.count)?;
    fn read<const N: usize, T: From<[f32; N]>>(
        accessor: Option<Accessor>,
        order: &[u32],
    ) -> Result<Vec<T>, Problem> {
        accessor.map_or(Ok(Vec::new()), |accessor| accessor.read(order))
    }

    let colors: Vec<Vec4> = match attribute(Semantic::Colors(0))? {
        Some(opaque) if opaque.width == 3 => {
            opaque.read(&order)?.into_iter().map(|color: Vec3| color.extend(1.0)).collect()
        }
        other => read(other, &order)?,
    };
    let encode = |color: Vec4| {
        let [red, green, blue] = Color(color.truncate()).to_srgb();
        [red, green, blue, (color.w * 255.0 + 0.5) as u8]
    };
    let mut deformers = Deformers::default();
    let mut sets: Vec<(Vec<Vec4>, Vec<Vec4>)> = Vec::new();
    for set in 0..Influences::SETS_MAX as u32 {
        if let (Some(joints), Some(weights)) =
            (attribute(Semantic::Joints(set))?, attribute(Semantic::Weights(set))?)
        {
            sets.push((joints.read(&order)?, weights.read(&order)?));
        }
    }
    let mut weighted = Vec::new();
    for point in (0..order.len()).take_while(|_| !sets.is_empty()) {
        weighted.clear();
        for (joints, weights) in &sets {
            let pairs =
                joints[point].to_array().map(|joint| joint as u16).into_iter().zip(weights[point].to_array());
            weighted.extend(pairs.filter(|&(_, weight)| weight > 0.0));
        }
        deformers.influences.push(Influences::pack(&mut weighted));
    }
    for target in primitive.targets.iter().flatten() {
        document.budget.spend::<Vec3>(order.len())?;
        let offsets = |index: Option<_>| {
            read::<3, Vec3>(index.map(|index| document.accessor(index)).transpose()?, &order)
        };
        let (positions, normals) = (offsets(target.positions)?, offsets(target.normals)?);
        let offsets = (0..order.len()).map(|point| Offset {
            vertex: point as u32,
            position: positions.get(point).copied().unwrap_or_default(),
            normal: normals.get(point).copied().unwrap_or_default(),
        });
        deformers.targets.push(
            offsets.filter(|offset| offset.position != Vec3::ZERO || offset.normal != Vec3::ZERO).collect(),
        );
    }
    let normals = read(attribute(Semantic::Normals)?, &order)?;
    let surface = Surface {
        indices,
        positions: positions.read(&order)?,
        tangents: if normals.is_empty() { Vec::new() } else { read(attribute(Semantic::Tangents)?, &order)? },
        normals,
        uvs: read(attribute(Semantic::TexCoords(uv_set))?, &order)?,
        colors: colors.into_iter().map(encode).collect(),
        points: (0..order.len() as u32).collect(),
    };
    surface.cook(&deformers, &mut parsed.draft, &document.budget).map(Some)
}

fn triangles(
    document: &Document,
    primitive: &Primitive,
    vertices: usize,
    parsed: &mut Parsed,
) -> Result<Vec<u32>, Problem> {
    let given = primitive.indices.map(|index| document.accessor(index)).transpose()?;
    document.budget.spend::<[u32; 3]>(given.as_ref().map_or(vertices, |given| given.count))?;
    let mut indices = given.map_or_else(|| Ok((0..vertices as u32).collect()), |given| given.indices())?;
    let threes = indices.array_windows();
    Ok(match primitive.mode {
        Valid(Mode::Triangles) => {
            indices.truncate(indices.len() / 3 * 3);
            indices
        }
        Valid(Mode::TriangleStrip) => threes
            .enumerate()
            .flat_map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Valid(Mode::TriangleFan) => threes.flat_map(|&[_, b, c]| [b, c, indices[0]]).collect(),
        _ => {
            parsed.warnings.add("it has points or lines, which are left out");
            Vec::new()
        }
    })
}

/// Numbers the vertices that are used from 0, and returns their old numbers. Many primitives may share one long array.
fn renumber(document: &Document, indices: &mut [u32], vertices: usize) -> Result<Vec<u32>, Problem> {
    let (least, most) =
        indices.iter().fold((u32::MAX, 0), |(least, most), &index| (least.min(index), most.max(index)));
    require!((most as usize) < vertices, "a triangle uses vertex {most}, and there are {vertices}");
    document.budget.spend::<u8>((most - least) as usize)?;
    let (mut numbers, mut order) = (vec![NONE; (most - least) as usize + 1], Vec::new());
    for index in indices {
        let number = &mut numbers[(*index - least) as usize];
        if *number == NONE {
            *number = order.len() as u32;
            order.push(*index);
        }
        *index = *number;
    }
    Ok(order)
}
