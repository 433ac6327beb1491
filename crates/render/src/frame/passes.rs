//! Telling the GPU to draw one view.

use super::crowd::{Call, Dispatch};
use super::pipelines::{Flat, MeshKey, Purpose};
use super::targets::{Needs, Targets};
use super::{Frame, Pipelines, Tools};
use crate::Stats;
use crate::gpu::{self, Gpu, attachment};
use crate::scene::Settled;
use glam::Vec4;
use wgpu::*;

/// As `@workgroup_size` in `pose.wgsl`.
const POSES_PER_GROUP: u32 = 32;
/// A shadow is soft and lies on the ground, so its caster may stray this many times as far as what is seen.
const SHADOW_SLACK: f32 = 2.0;

impl Frame {
    /// Everything up to the display's own pass.
    pub fn encode(&mut self, settled: &Settled, tools: &mut Tools) {
        let groups = self.upload(settled, tools);
        let (has_outlines, buffers) =
            (self.has_outlines(), self.buffers.as_ref().expect("they were just filled"));
        let had_outlines = self.targets.as_ref().is_some_and(|targets| targets.needs.has_outlines);
        let needs = Needs {
            size: self.size,
            samples: tools.samples,
            has_bloom: self.finish.bloom > 0.0,
            has_outlines: has_outlines || had_outlines,
        };
        self.targets.take_if(|targets| targets.needs != needs);
        let targets = &*self.targets.get_or_insert_with(|| Targets::new(tools, needs, &buffers.finish));
        let Tools { gpu, encoder, pipelines, stats, samples, .. } = tools;
        let mut painter = Painter { gpu, pipelines, stats, settled, drawn: &buffers.drawn.buffer };

        if !self.crowd.dispatches.is_empty() {
            painter.pose(
                &mut encoder.begin_compute_pass(&Default::default()),
                &self.crowd.dispatches,
                &groups.posing,
            );
        }
        if self.view.shadow_texel > 0.0 {
            let mut pass = gpu::pass(encoder, None, Some(tools.shadow_map));
            painter.figures(&mut pass, &groups.shadow, &self.crowd.calls, Purpose::Shadow);
        }

        let color = match &targets.samples {
            Some(several) => RenderPassColorAttachment {
                resolve_target: Some(&targets.light),
                ..attachment(several, Some(self.background))
            },
            None => attachment(&targets.light, Some(self.background)),
        };
        let mut pass = gpu::pass(encoder, Some(color), Some(&targets.depth));
        painter.figures(&mut pass, &groups.view, &self.crowd.calls, Purpose::Solid { samples: *samples });
        painter.figures(
            &mut pass,
            &groups.view,
            &self.crowd.blended_calls,
            Purpose::Blended { samples: *samples },
        );
        pass.set_vertex_buffer(0, buffers.quads.buffer.slice(..));
        for run in &self.quads.runs {
            pass.set_pipeline(
                painter.pipelines.flat(gpu, Flat::Quads { samples: *samples, on_top: run.on_top }),
            );
            pass.set_bind_group(1, &run.picture.as_ref().unwrap_or(tools.white).0, &[]);
            pass.draw(0..4, run.quads.clone());
            painter.stats.draw_calls += 1;
        }
        drop(pass);

        if has_outlines {
            let mut pass = gpu::pass(encoder, Some(attachment(&targets.outlines, Some(Vec4::ZERO))), None);
            painter.figures(&mut pass, &groups.view, &self.crowd.calls, Purpose::Outline);
        }
        painter.bloom(encoder, targets);
    }

    /// Puts the view on its display, within the pass's scissor.
    pub fn finish(&self, pass: &mut RenderPass, gpu: &Gpu, pipelines: &mut Pipelines, format: TextureFormat) {
        let Some(targets) = &self.targets else { return };
        pass.set_pipeline(pipelines.flat(
            gpu,
            Flat::Finish { format, has_bloom: targets.needs.has_bloom, has_outlines: self.has_outlines() },
        ));
        pass.set_bind_group(0, &targets.finish_group, &[]);
        pass.draw(0..3, 0..1);
    }

    fn has_outlines(&self) -> bool {
        self.crowd.calls.iter().any(|call| call.manner.is_outlined() && !call.seen.is_empty())
    }
}

struct Painter<'a> {
    gpu: &'a Gpu,
    pipelines: &'a mut Pipelines,
    stats: &'a mut Stats,
    settled: &'a Settled,
    drawn: &'a Buffer,
}

impl Painter<'_> {
    fn pose(&mut self, pass: &mut ComputePass, dispatches: &[Dispatch], group: &BindGroup) {
        pass.set_pipeline(self.pipelines.posing(self.gpu));
        for (index, &[_, jobs, prefab, ..]) in dispatches.iter().enumerate() {
            pass.set_bind_group(0, group, &[(index * size_of::<Dispatch>()) as u32]);
            pass.set_bind_group(1, &self.settled.prefabs[prefab as usize].0.rig_group, &[]);
            pass.dispatch_workgroups(jobs.div_ceil(POSES_PER_GROUP), 1, 1);
        }
    }

    fn figures(&mut self, pass: &mut RenderPass, view: &BindGroup, calls: &[Call], purpose: Purpose) {
        pass.set_bind_group(0, view, &[]);
        pass.set_vertex_buffer(3, self.drawn.slice(..));
        let mut bound = None;
        for call in calls {
            let prefab = &self.settled.prefabs[call.prefab].0;
            let (figures, level) = match purpose {
                Purpose::Shadow => (&call.shadowing, prefab.levels.coarser(call.level, SHADOW_SLACK)),
                Purpose::Outline if !call.manner.is_outlined() => continue,
                _ => (&call.seen, call.level),
            };
            for batch in
                prefab.batches.iter().filter(|batch| purpose.draws(&batch.style) && !figures.is_empty())
            {
                if bound.replace(call.prefab) != Some(call.prefab) {
                    prefab
                        .streams
                        .iter()
                        .zip(0..)
                        .for_each(|(stream, slot)| pass.set_vertex_buffer(slot, stream.slice(..)));
                    pass.set_index_buffer(prefab.indices.slice(..), IndexFormat::Uint32);
                }
                pass.set_pipeline(
                    self.pipelines.mesh(self.gpu, MeshKey::new(purpose, prefab, batch, call.manner)),
                );
                pass.set_bind_group(1, &batch.group, &[]);
                pass.draw_indexed(batch.levels[level].clone(), 0, figures.clone());
                self.stats.draw_calls += 1;
                self.stats.triangles += batch.levels[level].len() / 3 * figures.len();
            }
        }
    }

    fn bloom(&mut self, encoder: &mut CommandEncoder, Targets { bloom, light_group, .. }: &Targets) {
        let first = bloom.first().map(|(image, _)| (Flat::PickBright, light_group, image));
        let down = bloom.array_windows().map(|[(_, larger), (smaller, _)]| (Flat::Shrink, larger, smaller));
        let up =
            bloom.array_windows().rev().map(|[(larger, _), (_, smaller)]| (Flat::AddBack, smaller, larger));
        for (step, source, target) in first.into_iter().chain(down).chain(up) {
            let mut pass = gpu::pass(
                encoder,
                Some(attachment(target, (step != Flat::AddBack).then_some(Vec4::ZERO))),
                None,
            );
            pass.set_pipeline(self.pipelines.flat(self.gpu, step));
            pass.set_bind_group(0, source, &[]);
            pass.draw(0..3, 0..1);
            self.stats.draw_calls += 1;
        }
    }
}
