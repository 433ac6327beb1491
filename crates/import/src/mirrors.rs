//! Keeping triangles' fronts outward under transforms that mirror.

use madang_model::*;

/// Turns round the triangles of each part that is mirrored at rest. A mesh that is used both ways gets a second list
/// of triangles over the same vertices.
pub(crate) fn keep_winding(draft: &mut Draft) {
    let mut mirrors: Vec<bool> = Vec::with_capacity(draft.nodes.len());
    for node in &draft.nodes {
        let own = node.rest().scale.is_negative_bitmask().count_ones() % 2 == 1;
        mirrors.push(own ^ node.parent().is_some_and(|parent| mirrors[parent]));
    }
    let is_mirrored = |part: &Part| {
        let strongest = draft.meshes[part.mesh as usize].influences.of(&draft.influences).first();
        match strongest.and_then(|set| part.skin.of(&draft.joints).get(usize::from(set.joints[0]))) {
            Some(joint) => mirrors[joint.node as usize] ^ (joint.inverse_bind().matrix3.determinant() < 0.0),
            None => mirrors[part.node as usize],
        }
    };
    let mirrored: Vec<_> = draft.parts.iter().map(is_mirrored).collect();
    let mut is_used_plain = vec![false; draft.meshes.len()];
    draft
        .parts
        .iter()
        .zip(&mirrored)
        .for_each(|(part, mirrored)| is_used_plain[part.mesh as usize] |= !mirrored);

    let mut twins = vec![None; draft.meshes.len()];
    for (part, _) in draft.parts.iter_mut().zip(mirrored).filter(|(_, mirrored)| *mirrored) {
        part.mesh = *twins[part.mesh as usize].get_or_insert_with(|| {
            let (mut number, mesh) = (part.mesh, draft.meshes[part.mesh as usize]);
            let mut indices = draft.levels[mesh.levels.start as usize].indices;
            if is_used_plain[number as usize] {
                let start = draft.indices.len();
                draft.indices.extend_from_within(indices.range());
                indices = Span::since(start, &draft.indices);
                let levels = Span::append(&mut draft.levels, [Level { indices, error: 0.0 }]);
                number = Span::append(&mut draft.meshes, [Mesh { levels, ..mesh }]).start;
            }
            draft.indices[indices.range()].chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
            number
        });
    }
}
