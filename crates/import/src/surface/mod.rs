//! From triangles as a file has them to a mesh that is complete, welded and in a good order.

mod completion;

use crate::budget::Budget;
use glam::{Vec2, Vec3, Vec4};
use madang_model::*;
use meshopt::VertexStream;

/// The cache that triangles are ordered for.
const CACHE_VERTICES: u32 = 16;

/// Triangles of one material. Each list but the indices has an entry for each vertex, or is empty if the file lacks it.
#[derive(Default)]
pub(crate) struct Surface {
    pub indices: Vec<u32>,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec4>,
    pub uvs: Vec<Vec2>,
    pub colors: Vec<[u8; 4]>,
    /// Which of the [`Deformers`]' points each vertex is.
    pub points: Vec<u32>,
}

/// What moves a mesh's points. A point becomes several vertices where edges are hard or maps are cut.
#[derive(Default)]
pub(crate) struct Deformers {
    /// For each point, or none.
    pub influences: Vec<[Influences; Influences::SETS_MAX]>,
    /// Their offsets name points, in rising order.
    pub targets: Vec<Vec<Offset>>,
}

impl Surface {
    /// Adds it as a mesh, and returns that one's number. It has at least one triangle.
    pub fn cook(mut self, deformers: &Deformers, draft: &mut Draft, budget: &Budget) -> Result<u32, Problem> {
        require!(
            self.positions.iter().all(|position| position.is_finite()),
            "a vertex's position is not finite"
        );
        // Each corner may become a vertex.
        budget.spend::<Vertex>(self.indices.len())?;
        let vertices = self.complete();
        let influences: Vec<_> = self
            .points
            .iter()
            .map_while(|&point| deformers.influences.get(point as usize).copied())
            .collect();

        let mut streams = vec![VertexStream::new(vertices.as_ptr())];
        streams.extend((!self.colors.is_empty()).then(|| VertexStream::new(self.colors.as_ptr())));
        streams.extend(match deformers.targets.is_empty() {
            true => (!influences.is_empty()).then(|| VertexStream::new(influences.as_ptr())),
            false => Some(VertexStream::new(self.points.as_ptr())),
        });
        let (count, welded) = meshopt::generate_vertex_remap_multi(vertices.len(), &streams, None);
        let mut origins = vec![0u32; count];
        welded.iter().zip(0..).for_each(|(&new, old)| origins[new as usize] = old);
        self.indices.iter_mut().for_each(|index| *index = welded[*index as usize]);
        let mut indices = meshopt::optimize_vertex_cache_fifo(&self.indices, count, CACHE_VERTICES);
        let origins = meshopt::optimize_vertex_fetch(&mut indices, &origins);

        let number = draft.add_mesh(&gather(&vertices, &origins), &indices);
        let mesh = &mut draft.meshes[number as usize];
        mesh.colors = Span::append(&mut draft.colors, gather(&self.colors, &origins));
        let influences = gather(&influences, &origins);
        let sets =
            influences.iter().map(|sets| sets.partition_point(|set| set.weights[0] > 0)).max().unwrap_or(0);
        mesh.influences =
            Span::append(&mut draft.influences, influences.iter().flat_map(|all| &all[..sets]).copied());

        let (points, first_target) = (gather(&self.points, &origins), draft.targets.len());
        for target in &deformers.targets {
            let offsets = points.iter().zip(0..).filter_map(|(point, vertex)| {
                let found = target.binary_search_by_key(point, |offset| offset.vertex).ok()?;
                Some(Offset { vertex, ..target[found] })
            });
            let offsets = Span::append(&mut draft.offsets, offsets);
            budget.spend::<Offset>(offsets.count as usize + points.len() / 16)?;
            draft.targets.push(offsets);
        }
        mesh.targets = Span::since(first_target, &draft.targets);
        Ok(number)
    }
}

/// Those of `values` that `order` names, or none if there are none.
fn gather<T: Copy>(values: &[T], order: &[u32]) -> Vec<T> {
    if values.is_empty() { Vec::new() } else { order.iter().map(|&at| values[at as usize]).collect() }
}

/// Finds the vertex among those made from one point that has what a corner needs.
#[derive(Default)]
pub(crate) struct Variants {
    /// For each point, the last vertex made from it.
    last: Vec<u32>,
    /// For each vertex, the one before it.
    earlier: Vec<u32>,
}

impl Variants {
    /// The tip of a cone has any number. Looking at only a few keeps this linear, and the weld finds the others.
    const LOOKS_MAX: usize = 16;

    pub fn new(points: usize) -> Self {
        Self { last: vec![NONE; points], earlier: Vec::new() }
    }

    /// The vertex of `point` that `fits`, or else as an error the number of a new one.
    #[inline]
    pub fn find(&mut self, point: u32, fits: impl Fn(usize) -> bool) -> Result<u32, u32> {
        let last = &mut self.last[point as usize];
        let mut vertex = *last;
        for _ in 0..Self::LOOKS_MAX {
            match self.earlier.get(vertex as usize) {
                Some(_) if fits(vertex as usize) => return Ok(vertex),
                Some(&earlier) => vertex = earlier,
                None => break,
            }
        }
        self.earlier.push(*last);
        *last = self.earlier.len() as u32 - 1;
        Err(*last)
    }

    /// Begins again, given the points that were used.
    pub fn clear(&mut self, points: &[u32]) {
        points.iter().for_each(|&point| self.last[point as usize] = NONE);
        self.earlier.clear();
    }
}
