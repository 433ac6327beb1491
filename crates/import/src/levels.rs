//! Levels of detail.

use crate::parsed::Look;
use madang_model::*;
use meshopt::{SimplifyOptions, VertexDataAdapter};
use rayon::prelude::*;

/// A mesh with fewer triangles gets no further level.
const TRIANGLES_MIN: usize = 16;
/// A level that keeps more of the last one's triangles is not worth its memory.
const KEPT_MAX: f32 = 0.8;
/// What a change of normal costs, beside one of UV or colour, or moving by the mesh's size.
const NORMAL_WEIGHT: f32 = 0.25;

/// Gives each mesh levels that about halve its triangles. They use its own vertices, so skins and morphs hold for all.
pub(crate) fn add(draft: &mut Draft, looks: &[Look]) {
    let mut is_mapped = vec![false; draft.meshes.len()];
    for part in &draft.parts {
        is_mapped[part.mesh as usize] |= looks[part.material as usize].images.iter().any(Option::is_some);
    }
    let meshes = draft.meshes.par_iter().zip(is_mapped);
    let chains: Vec<_> = meshes.map(|(mesh, is_mapped)| chain(draft, mesh, is_mapped)).collect();
    let full = std::mem::take(&mut draft.levels);
    for (mesh, chain) in draft.meshes.iter_mut().zip(chains) {
        let coarser = chain
            .into_iter()
            .map(|(indices, error)| Level { indices: Span::append(&mut draft.indices, indices), error });
        mesh.levels =
            Span::append(&mut draft.levels, [full[mesh.levels.start as usize]].into_iter().chain(coarser));
    }
}

/// The indices and the error of each level after the first.
fn chain(draft: &Draft, mesh: &Mesh, is_mapped: bool) -> Vec<(Vec<u32>, f32)> {
    let (vertices, colors) = (mesh.vertices.of(&draft.vertices), mesh.colors.of(&draft.colors));
    let positions = VertexDataAdapter::new(bytemuck::cast_slice(vertices), size_of::<Vertex>(), 0)
        .expect("a vertex begins with its position");
    let attributes = vertices.iter().enumerate().flat_map(|(index, vertex)| {
        let (normal, uv) = (vertex.normal(), vertex.uv);
        let [red, green, blue, _] =
            colors.get(index).map_or([0.0; 4], |color| color.map(|part| f32::from(part) / 255.0));
        [normal.x, normal.y, normal.z, uv.x, uv.y, red, green, blue]
    });
    let (attributes, locks) = (attributes.collect::<Vec<_>>(), vec![false; vertices.len()]);
    let (uv, color) = (f32::from(is_mapped), f32::from(!colors.is_empty()));
    let weights = [NORMAL_WEIGHT, NORMAL_WEIGHT, NORMAL_WEIGHT, uv, uv, color, color, color];
    let mut options = SimplifyOptions::Permissive | SimplifyOptions::ErrorClamped;
    // Long thin triangles would cut corners when a joint bends.
    options.set(SimplifyOptions::RegularizeLight, mesh.influences.count > 0);
    let size = mesh.bounds.size().max_element();

    let mut levels =
        vec![(draft.levels[mesh.levels.start as usize].indices.of(&draft.indices).to_vec(), 0.0)];
    while let Some((last, last_error)) = levels.last().filter(|(last, _)| last.len() >= 3 * TRIANGLES_MIN) {
        // From two levels back: the last one would pile errors up, and the first would cost the most each time.
        let (from, from_error) = &levels[levels.len().saturating_sub(2)];
        let simplify = |options| {
            let (mut error, stride, target) = (0.0, size_of_val(&weights), last.len() / 2);
            let indices = meshopt::simplify_with_attributes_and_locks(
                from,
                &positions,
                &attributes,
                &weights,
                stride,
                &locks,
                target,
                1.0,
                options,
                Some(&mut error),
            );
            (indices, error)
        };
        // Pruning drops buttons and rivets but, when nothing else is left to do, also the coat.
        let pruned = Some(simplify(options | SimplifyOptions::Prune))
            .filter(|(indices, _)| indices.len() > last.len() / 4);
        let (indices, error) = pruned.unwrap_or_else(|| simplify(options));
        let error = (from_error + error * size).max(*last_error);
        if indices.is_empty()
            || indices.len() as f32 > KEPT_MAX * last.len() as f32
            || !(0.0..size / 2.0).contains(&error)
        {
            break;
        }
        levels.push((meshopt::optimize_vertex_cache(&indices, vertices.len()), error));
    }
    levels.split_off(1)
}
