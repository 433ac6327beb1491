//! The hierarchy of a glTF's default scene.

use super::document::Document;
use crate::parsed::Parsed;
use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::{self, Index};
use madang_model::*;

/// What one of the file's nodes became.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub number: u32,
    /// Otherwise it is there only as a bone.
    pub is_in_scene: bool,
    pub morphs: Span,
}

/// For each of the file's nodes, what it became, unless it was left out.
pub(super) type Nodes = Vec<Option<Placed>>;

pub(super) fn read(document: &Document, parsed: &mut Parsed) -> Result<Nodes, Problem> {
    let root = &document.root;
    let mut parents = vec![None; root.nodes.len()];
    for (parent, node) in root.nodes.iter().enumerate() {
        for &child in node.children.iter().flatten() {
            document.get(child)?;
            require!(parents[child.value()].replace(parent).is_none(), "node {child} has two parents");
        }
    }
    let orphans: Vec<_> = (0..parents.len())
        .filter(|&node| parents[node].is_none())
        .map(|node| Index::new(node as u32))
        .collect();
    let scene = root.scene.map(|scene| document.get(scene)).transpose()?.or(root.scenes.first());
    if root.scenes.len() > 1 {
        parsed
            .warnings
            .add(format!("it has {} scenes, of which only the default one is read", root.scenes.len()));
    }

    let mut nodes: Nodes = vec![None; root.nodes.len()];
    parsed.draft.add_node("", NONE, Transform::IDENTITY);
    let mut add_trees = |tops: &[Index<json::Node>], is_in_scene: bool, nodes: &mut Nodes| {
        let mut pending: Vec<_> = tops.iter().rev().map(|&top| (top, 0)).collect();
        while let Some((index, parent)) = pending.pop() {
            let node = document.get(index)?;
            if nodes[index.value()].is_none() {
                let number = parsed.draft.add_node(&name(document, node), parent, transform(node));
                nodes[index.value()] = Some(Placed { number, is_in_scene, morphs: Span::EMPTY });
                pending.extend(node.children.iter().flatten().rev().map(|&child| (child, number)));
            }
        }
        Ok::<_, Problem>(())
    };
    add_trees(scene.map_or(&orphans, |scene| &scene.nodes), true, &mut nodes)?;
    let is_absent = |joint: &Index<json::Node>| matches!(nodes.get(joint.value()), Some(None));
    if root.skins.iter().flat_map(|skin| &skin.joints).any(is_absent) {
        add_trees(&orphans, false, &mut nodes)?;
    }
    Ok(nodes)
}

/// One that has no name takes its mesh's, so that settings can name it.
fn name(document: &Document, node: &json::Node) -> String {
    let of_mesh = || document.root.get(node.mesh?)?.name.clone();
    node.name.clone().or_else(of_mesh).unwrap_or_default()
}

fn transform(node: &json::Node) -> Transform {
    match node.matrix {
        Some(matrix) => Transform::from_matrix(Affine3A::from_mat4(Mat4::from_cols_array(&matrix))),
        None => Transform {
            translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
            rotation: node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
            scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        },
    }
}
