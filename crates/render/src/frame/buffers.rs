//! A view's buffers, and filling them.

use super::crowd::Dispatch;
use super::{Frame, Tools};
use crate::gpu::Stream;
use crate::scene::Settled;
use wgpu::*;

pub(super) struct Buffers {
    pub drawn: Stream,
    pub quads: Stream,
    pub finish: Stream,
    view: Stream,
    dispatches: Stream,
    jobs: Stream,
    edits: Stream,
    poses: Stream,
    lamps: Stream,
    lists: Stream,
    /// With the shadow map that they were made for.
    groups: Option<(Groups, TextureView)>,
}

#[derive(Clone)]
pub(super) struct Groups {
    pub posing: BindGroup,
    pub view: BindGroup,
    /// The same, without the shadow map.
    pub shadow: BindGroup,
}

impl Buffers {
    fn new(tools: &Tools) -> Self {
        let [drawn, quads] = [BufferUsages::VERTEX; 2].map(|usage| Stream::new(tools.gpu, usage));
        let [finish, view, dispatches] =
            [BufferUsages::UNIFORM; 3].map(|usage| Stream::new(tools.gpu, usage));
        let [jobs, edits, poses, lamps, lists] =
            [BufferUsages::STORAGE; 5].map(|usage| Stream::new(tools.gpu, usage));
        Self { drawn, quads, finish, view, dispatches, jobs, edits, poses, lamps, lists, groups: None }
    }

    fn bind(&self, Tools { gpu, bindings, shadow_map, .. }: &Tools) -> Groups {
        let [view, shadow] = [*shadow_map, &bindings.no_shadow].map(|map| {
            let (map, sampler) =
                (BindingResource::TextureView(map), BindingResource::Sampler(&bindings.shadow_sampler));
            gpu.bind(
                &bindings.view,
                [
                    self.view.binding(),
                    self.poses.binding(),
                    self.lamps.binding(),
                    self.lists.binding(),
                    map,
                    sampler,
                ],
            )
        });
        let range = BufferBinding {
            buffer: &self.dispatches.buffer,
            offset: 0,
            size: BufferSize::new(size_of::<Dispatch>() as u64),
        };
        let posing =
            [BindingResource::Buffer(range), self.jobs.binding(), self.edits.binding(), self.poses.binding()];
        Groups { posing: gpu.bind(&bindings.posing, posing), view, shadow }
    }
}

impl Frame {
    /// Copies what was prepared to the GPU.
    pub(super) fn upload(&mut self, settled: &Settled, tools: &mut Tools) -> Groups {
        let own = self.buffers.get_or_insert_with(|| Buffers::new(tools));
        let Tools { gpu, uploads, encoder, .. } = tools;
        uploads.write(gpu, encoder, &mut own.drawn, &self.crowd.drawn);
        uploads.write(gpu, encoder, &mut own.quads, &self.quads.sorted);
        uploads.write(gpu, encoder, &mut own.finish, &[self.finish]);
        uploads.write(gpu, encoder, &mut own.view, &[self.view]);
        let grew = [
            uploads.write(gpu, encoder, &mut own.dispatches, &self.crowd.dispatches),
            uploads.write(gpu, encoder, &mut own.jobs, &self.crowd.jobs),
            uploads.write(gpu, encoder, &mut own.edits, &settled.edits),
            uploads.write(gpu, encoder, &mut own.lamps, &self.clusters.lamps),
            uploads.write(gpu, encoder, &mut own.lists, &self.clusters.lists),
            own.poses.reserve(gpu, 16 * u64::from(self.crowd.pose_rows)),
        ];
        let known = own.groups.take().filter(|(_, map)| !grew.contains(&true) && map == tools.shadow_map);
        let groups = known.unwrap_or_else(|| (own.bind(tools), tools.shadow_map.clone()));
        own.groups.insert(groups).0.clone()
    }
}
