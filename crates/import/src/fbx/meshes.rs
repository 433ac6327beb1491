//! ufbx's meshes, skins and blend shapes.

use super::materials::Materials;
use super::{matrix, vector};
use crate::budget::Budget;
use crate::parsed::{Parsed, Warnings};
use crate::surface::{Deformers, Surface, Variants};
use glam::{Affine3A, Vec2, Vec3};
use madang_model::*;
use rustc_hash::FxHashMap;

/// The morphs that each blend channel became, by its element's id: one for each node that uses the mesh.
pub(super) type Morphs = FxHashMap<u32, Vec<u32>>;

pub(super) fn read(scene: &ufbx::Scene, parsed: &mut Parsed, budget: &Budget) -> Result<Morphs, Problem> {
    let (mut morphs, mut materials) = (Morphs::default(), Materials::new(scene));
    for mesh in scene.meshes.iter().filter(|mesh| !mesh.element.instances.is_empty()) {
        let name = Some(&*mesh.element.instances[0].element.name)
            .filter(|name| !name.is_empty())
            .unwrap_or("(unnamed)");
        warn_of_losses(mesh, name, &mut parsed.warnings);
        let skin = mesh.skin_deformers.first().filter(|skin| !skin.weights.is_empty());
        let channels = mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels);
        let channels: Vec<_> = channels.filter(|channel| !channel.keyframes.is_empty()).collect();
        require!(
            skin.is_none_or(|skin| skin.clusters.len() < 1 << 16),
            "`{name}` has more than 65,535 bones"
        );
        let deformers = Deformers {
            influences: skin.map(|skin| influences(skin)).unwrap_or_default(),
            targets: channels.iter().map(|channel| target(channel, budget)).collect::<Result<_, _>>()?,
        };
        let is_loose =
            |vertex: &u32| skin.is_some_and(|skin| skin.vertices[*vertex as usize].num_weights == 0);
        let has_loose = skin.is_some() && mesh.vertex_indices.iter().any(is_loose);

        let (mut variants, mut cooked) = (Variants::new(mesh.num_vertices), Vec::new());
        for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
            let surface = surface(mesh, part, &mut variants);
            let number = surface.cook(&deformers, &mut parsed.draft, budget);
            cooked.push((
                part.index as usize,
                number.map_err(|problem| Problem(format!("in `{name}`, {problem}")))?,
            ));
        }
        for node in &mesh.element.instances {
            let (draft, number) = (&mut parsed.draft, node.element.typed_id);
            let joints = skin.into_iter().flat_map(|skin| &skin.clusters).map(|cluster| Joint {
                node: cluster.bone_node.as_ref().map_or(number, |bone| bone.element.typed_id),
                matrix: matrix(&cluster.geometry_to_bone).to_cols_array(),
            });
            // What no bone moves stays with the mesh's node.
            let own = has_loose.then_some(Joint { node: number, matrix: Affine3A::IDENTITY.to_cols_array() });
            let (skin, first_morph) =
                (Span::append(&mut draft.joints, joints.chain(own)), draft.morphs.len() as u32);
            budget.spend::<Joint>(skin.count as usize + channels.len() + cooked.len())?;
            for channel in &channels {
                // Maya puts the deformer's name before the shape's.
                let own = &*channel.element.name;
                let mut rests = mesh
                    .blend_deformers
                    .iter()
                    .filter_map(|deformer| own.strip_prefix(&*deformer.element.name));
                let name = rests
                    .find_map(|rest| rest.strip_prefix('.'))
                    .filter(|rest| rest.len() > 1)
                    .unwrap_or(own);
                let morph = Morph { name: draft.add_name(name), node: number, weight: channel.weight as f32 };
                let morph = Span::append(&mut draft.morphs, [morph]).start;
                morphs.entry(channel.element.element_id).or_default().push(morph);
            }
            for &(slot, mesh) in &cooked {
                let material = materials.number(node.materials.get(slot).map(|material| &**material), parsed);
                let part = parsed.draft.add_part(number, mesh, material);
                (part.skin, part.first_morph) = (skin, first_morph);
            }
        }
    }
    Ok(morphs)
}

fn warn_of_losses(mesh: &ufbx::Mesh, name: &str, warnings: &mut Warnings) {
    let is_dual = |skin: &ufbx::SkinDeformer| skin.vertices.iter().any(|vertex| vertex.dq_weight > 0.0);
    let mut channels = mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels);
    let is_level = |node: &ufbx::Node| {
        node.parent.as_ref().is_some_and(|parent| {
            parent.attrib_type == ufbx::ElementType::LodGroup
                && parent.children[0].element.typed_id != node.element.typed_id
        })
    };
    let textures = mesh.materials.iter().flat_map(|material| &material.textures);
    let has_other_uvs = { textures }.any(|used| {
        mesh.uv_sets.iter().skip(1).any(|set| !set.name.is_empty() && *set.name == *used.texture.uv_set)
    });
    let losses = [
        (has_other_uvs, "has a map on other UVs than its first, and that is placed by the first"),
        (
            mesh.element.instances.into_iter().any(is_level),
            "is a lower level of detail, and is drawn with the full one unless `hide` names it",
        ),
        (
            mesh.num_point_faces + mesh.num_line_faces > 0 || mesh.num_faces == 0,
            "has points or lines, which are left out",
        ),
        (mesh.skin_deformers.into_iter().any(is_dual), "asks for dual quaternions, and is skinned linearly"),
        (mesh.skin_deformers.len() > 1, "has several skins, of which the first is used"),
        (channels.any(|channel| channel.keyframes.len() > 1), "has in-between shapes, which are left out"),
        (!mesh.cache_deformers.is_empty(), "has a point cache, which is left out"),
        (
            mesh.element.instances.iter().any(|node| !node.visible),
            "was saved invisible, and is drawn unless `hide` names it",
        ),
    ];
    losses
        .iter()
        .filter(|(applies, _)| *applies)
        .for_each(|(_, loss)| warnings.add(format!("`{name}` {loss}")));
}

fn influences(skin: &ufbx::SkinDeformer) -> Vec<[Influences; Influences::SETS_MAX]> {
    let mut weighted = Vec::new();
    let pack = |vertex: &ufbx::SkinVertex| {
        let weights = &skin.weights.as_ref()[vertex.weight_begin as usize..][..vertex.num_weights as usize];
        weighted.clear();
        weighted.extend(weights.iter().map(|weight| (weight.cluster_index as u16, weight.weight as f32)));
        weighted.extend(weights.is_empty().then_some((skin.clusters.len() as u16, 1.0)));
        Influences::pack(&mut weighted)
    };
    skin.vertices.iter().map(pack).collect()
}

fn target(channel: &ufbx::BlendChannel, budget: &Budget) -> Result<Vec<Offset>, Problem> {
    let last = &channel.keyframes[channel.keyframes.len() - 1];
    let (shape, scale) =
        (&last.shape, if last.target_weight > 0.0 { last.target_weight.recip() } else { 1.0 });
    budget.spend::<Offset>(shape.num_offsets)?;
    let offsets = shape.offset_vertices.iter().zip(&shape.position_offsets).enumerate();
    let offsets = offsets.map(|(at, (&vertex, &position))| {
        let weight = (scale * shape.offset_weights.get(at).unwrap_or(&1.0)) as f32;
        let normal = shape.normal_offsets.get(at).map_or(Vec3::ZERO, |&normal| vector(normal));
        Offset { vertex, position: vector(position) * weight, normal: normal * weight }
    });
    let mut offsets: Vec<_> =
        offsets.filter(|offset| offset.position != Vec3::ZERO || offset.normal != Vec3::ZERO).collect();
    offsets.sort_by_key(|offset| offset.vertex);
    Ok(offsets)
}

/// The triangles of one material, with a vertex for each different corner.
fn surface(mesh: &ufbx::Mesh, part: &ufbx::MeshPart, variants: &mut Variants) -> Surface {
    let mut surface = Surface { indices: Vec::with_capacity(3 * part.num_triangles), ..Surface::default() };
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for face in
        part.face_indices.iter().map(|&face| mesh.faces[face as usize]).filter(|face| face.num_indices >= 3)
    {
        let first = face.index_begin as usize;
        vertices.clear();
        vertices.extend(
            (first..first + face.num_indices as usize)
                .map(|corner| vertex(mesh, corner, &mut surface, variants)),
        );
        if vertices.len() == 3 {
            surface.indices.extend(&vertices);
        } else {
            triangles.resize(3 * (vertices.len() - 2), 0);
            let count = mesh.triangulate_face(&mut triangles, face) as usize;
            surface
                .indices
                .extend(triangles[..3 * count].iter().map(|&corner| vertices[corner as usize - first]));
        }
    }
    variants.clear(&surface.points);
    surface
}

fn vertex(mesh: &ufbx::Mesh, corner: usize, surface: &mut Surface, variants: &mut Variants) -> u32 {
    let point = mesh.vertex_indices[corner];
    let normal = mesh.vertex_normal.exists.then(|| vector(mesh.vertex_normal[corner]));
    let uv = mesh
        .vertex_uv
        .exists
        .then(|| mesh.vertex_uv[corner])
        .map(|uv| Vec2::new(uv.x as f32, (1.0 - uv.y) as f32));
    // Modelling programs save these as they show them, which is sRGB.
    let color = mesh.vertex_color.exists.then(|| mesh.vertex_color[corner]);
    let color =
        color.map(|color| [color.x, color.y, color.z, color.w].map(|part| (part * 255.0 + 0.5) as u8));
    let fits = |vertex: usize| {
        normal.is_none_or(|normal| surface.normals[vertex] == normal)
            && uv.is_none_or(|uv| surface.uvs[vertex] == uv)
            && color.is_none_or(|color| surface.colors[vertex] == color)
    };
    variants.find(point, fits).unwrap_or_else(|new| {
        surface.points.push(point);
        surface.positions.push(vector(mesh.vertices[point as usize]));
        surface.normals.extend(normal);
        surface.uvs.extend(uv);
        surface.colors.extend(color);
        new
    })
}
