//! `inspect`: describing a model.

use crate::posing::Posing;
use anyhow::Result;
use madang::model::*;
use madang_server::Output;
use serde::Serialize;
use std::fmt;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    posing: Posing,
    /// Also list the nodes, as a tree.
    #[arg(long)]
    nodes: bool,
}

#[derive(Serialize)]
struct Description<'a> {
    file: String,
    triangles: usize,
    vertices: usize,
    clips: usize,
    bones: usize,
    nodes: usize,
    min: Option<[f32; 3]>,
    max: Option<[f32; 3]>,
    /// The triangles at each level of detail.
    levels: Vec<usize>,
    parts: Vec<PartLine<'a>>,
    materials: Vec<MaterialLine<'a>>,
    clip_list: Vec<ClipLine<'a>>,
    morphs: Vec<&'a str>,
    sockets: Vec<SocketLine<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    node_list: Vec<NodeLine<'a>>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct PartLine<'a> {
    name: &'a str,
    material: &'a str,
    triangles: usize,
    hidden: bool,
}

#[derive(Serialize)]
struct MaterialLine<'a> {
    name: &'a str,
    #[serde(flatten)]
    material: &'a Material,
}

#[derive(Serialize)]
struct ClipLine<'a> {
    name: &'a str,
    seconds: f32,
    events: Vec<(&'a str, f32)>,
}

#[derive(Serialize)]
struct SocketLine<'a> {
    name: &'a str,
    bone: &'a str,
    at: [f32; 3],
}

#[derive(Serialize)]
struct NodeLine<'a> {
    name: &'a str,
    depth: usize,
    bone: bool,
    at: [f32; 3],
}

pub fn run(Arguments { posing, nodes }: Arguments, output: Output) -> Result<()> {
    let (asset, clip) = posing.open()?;
    let model = &asset.model;
    // At rest no morph applies, so that the box is the mesh's own.
    let rest = || Pose { morphs: Vec::new(), ..Pose::rest(model) };
    let pose = clip.map_or_else(rest, |clip| Pose::of(model, clip, posing.time));
    let posed = Posed::new(model, &pose);
    let bounds = Some(posed.bounds()).filter(|bounds| !bounds.is_empty());
    let node_name = |node: u32| model.name(model.nodes()[node as usize].name);
    let part = |part: &Part| PartLine {
        name: node_name(part.node),
        material: model.name(model.materials()[part.material as usize]),
        triangles: model.indices_of(model.mesh_of(part)).len() / 3,
        hidden: part.hidden != 0,
    };
    let clip = |clip: &Clip| ClipLine {
        name: model.name(clip.name),
        seconds: clip.duration,
        events: clip
            .events
            .of(model.events())
            .iter()
            .map(|event| (model.name(event.name), event.time))
            .collect(),
    };
    let socket = |(index, socket): (usize, &Socket)| SocketLine {
        name: model.name(socket.name),
        bone: node_name(socket.node),
        at: posed.socket(index).translation.into(),
    };
    let materials = model.materials().iter().zip(&asset.materials);
    let description = Description {
        file: posing.file.display().to_string(),
        triangles: model.triangles(),
        vertices: model.shown_parts().map(|part| model.mesh_of(part).vertices.count as usize).sum(),
        clips: model.clips().len(),
        bones: model.bones().into_iter().filter(|&is_bone| is_bone).count(),
        nodes: model.nodes().len(),
        min: bounds.map(|bounds| bounds.min.into()),
        max: bounds.map(|bounds| bounds.max.into()),
        levels: levels(model),
        parts: model.parts().iter().map(part).collect(),
        materials: materials
            .map(|(&name, material)| MaterialLine { name: model.name(name), material })
            .collect(),
        clip_list: model.clips().iter().map(clip).collect(),
        morphs: model.morphs().iter().map(|morph| model.name(morph.name)).collect(),
        sockets: model.sockets().iter().enumerate().map(socket).collect(),
        node_list: if nodes { tree(model, &posed) } else { Vec::new() },
        warnings: &asset.warnings,
    };
    output.print(&description, &description);
    Ok(())
}

fn levels(model: &Model) -> Vec<usize> {
    let chains = || model.shown_parts().map(|part| model.mesh_of(part).levels.of(model.levels()));
    let triangles = |level: usize| {
        chains().map(|chain| chain[level.min(chain.len() - 1)].indices.count as usize / 3).sum()
    };
    (0..chains().map(<[_]>::len).max().unwrap_or(0)).map(triangles).collect()
}

/// The nodes, each before its children and after its elder siblings' families.
fn tree<'a>(model: &'a Model, posed: &Posed) -> Vec<NodeLine<'a>> {
    let (mut children, mut pending) = (vec![Vec::new(); model.nodes().len()], Vec::new());
    for (index, node) in model.nodes().iter().enumerate().rev() {
        match node.parent() {
            Some(parent) => children[parent].push(index),
            None => pending.push((index, 0)),
        }
    }
    let (bones, mut lines) = (model.bones(), Vec::new());
    while let Some((index, depth)) = pending.pop() {
        let (name, at) = (model.name(model.nodes()[index].name), posed.matrices[index].translation.into());
        lines.push(NodeLine { name, depth, bone: bones[index], at });
        pending.extend(children[index].iter().map(|&child| (child, depth + 1)));
    }
    lines
}

impl fmt::Display for Description<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, triangles, vertices, clips, bones, nodes, levels, .. } = self;
        write!(
            f,
            "{file}\n{triangles} triangles, {vertices} vertices, {nodes} nodes, {bones} bones, {clips} clips"
        )?;
        if let (Some(min), Some(max)) = (self.min, self.max) {
            let [width, height, depth] = [0, 1, 2].map(|axis| max[axis] - min[axis]);
            write!(
                f,
                "\n{width:.3} x {height:.3} x {depth:.3} m, from {min:.3?} to {max:.3?}\nlevels of detail: {levels:?}"
            )?;
        }
        // A file's names are printed with their control characters escaped.
        let mut list = |title: &str, lines: &mut dyn Iterator<Item = String>| {
            lines.enumerate().try_for_each(|(index, line)| {
                let line = line.replace(char::is_control, "\u{fffd}");
                if index == 0 { write!(f, "\n{title}:\n  {line}") } else { write!(f, "\n  {line}") }
            })
        };
        list(
            "parts",
            &mut self.parts.iter().map(|PartLine { name, material, triangles, hidden }| {
                format!(
                    "{name}: {triangles} triangles of {material}{}",
                    if *hidden { ", hidden" } else { "" }
                )
            }),
        )?;
        list(
            "materials",
            &mut self.materials.iter().map(|MaterialLine { name, material }| {
                let maps = Slot::ALL
                    .into_iter()
                    .filter_map(|slot| Some(format!(", {} {}", slot.key(), material.map(slot)?)));
                format!(
                    "{name}: {}{}",
                    format!("{:?}, {:?}", material.shading, material.alpha).to_lowercase(),
                    maps.collect::<String>()
                )
            }),
        )?;
        list(
            "clips",
            &mut self.clip_list.iter().map(|ClipLine { name, seconds, events }| {
                let events = events.iter().map(|(name, time)| format!(", {name} at {time:.3}"));
                format!("{name}: {seconds:.3} s{}", events.collect::<String>())
            }),
        )?;
        list("morphs", &mut self.morphs.iter().map(|name| name.to_string()))?;
        list(
            "sockets",
            &mut self
                .sockets
                .iter()
                .map(|SocketLine { name, bone, at }| format!("{name}: on {bone}, at {at:.3?}")),
        )?;
        list(
            "nodes",
            &mut self.node_list.iter().map(|NodeLine { name, depth, bone, .. }| {
                let name = if name.is_empty() { "(unnamed)" } else { name };
                format!("{}{name}{}", "  ".repeat(*depth.min(&64)), if *bone { " (bone)" } else { "" })
            }),
        )
    }
}
