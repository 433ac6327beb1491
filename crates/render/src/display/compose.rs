//! Putting a display's layouts together, from the bottom up.

use super::canvas::Mark;
use super::*;
use crate::frame::{Tools, Window};
use crate::gpu::{self, Stream, attachment};
use crate::{Limits, Picture, Quality, Scene, Stats};
use glam::Vec4;
use std::ops::Range;
use wgpu::{BufferUsages, TextureView};

/// A display's flat triangles, and the order of all that it shows.
#[derive(Default)]
pub(crate) struct Widgets {
    /// In clip space.
    vertices: Vec<WidgetVertex>,
    /// Each with the rectangle outside which it is cut.
    steps: Vec<(Rect, Step)>,
    stream: Option<Stream>,
}

enum Step {
    Triangles(Range<u32>, Option<Picture>),
    /// That of this layer and layout.
    View(usize, usize),
}

impl Widgets {
    fn add(
        &mut self,
        whole: Rect,
        scissor: Rect,
        vertices: impl IntoIterator<Item = WidgetVertex>,
        picture: &Option<Picture>,
    ) {
        let (start, to_clip) = (self.vertices.len() as u32, |pixel: Vec2| {
            (pixel / whole.size * 2.0 - 1.0) * Vec2::new(1.0, -1.0)
        });
        self.vertices.extend(
            vertices.into_iter().map(|vertex| WidgetVertex { position: to_clip(vertex.position), ..vertex }),
        );
        let end = self.vertices.len() as u32;
        match self.steps.last_mut() {
            Some((last, Step::Triangles(range, its))) if *last == scissor && its == picture => {
                range.end = end
            }
            _ => self.steps.push((scissor, Step::Triangles(start..end, picture.clone()))),
        }
    }
}

impl Display {
    /// The CPU's share of a frame.
    pub(crate) fn prepare(
        &mut self,
        scenes: &mut [Scene],
        quality: &Quality,
        limits: Limits,
        stats: &mut Stats,
    ) {
        let (whole, scale, widgets) = (self.whole(), self.scale, &mut self.widgets);
        widgets.vertices.clear();
        widgets.steps.clear();
        for (at_layer, layer) in self.layers.iter_mut().enumerate().filter(|(_, layer)| !layer.hidden) {
            for (at_layout, layout) in
                layer.layouts.iter_mut().enumerate().filter(|(_, layout)| !layout.hidden)
            {
                let rect = layout.place.rect(whole, scale);
                let Some(scissor) = rect.within(&whole) else { continue };
                layout.fill.inspect(|&(color, opacity)| {
                    widgets.add(whole, scissor, WidgetVertex::of_rect(rect, color, opacity), &None)
                });
                match &mut layout.shows {
                    Shows::Scene(view) => {
                        let Some(scene) = scenes.get_mut(view.scene) else { continue };
                        scene.settle();
                        // Larger than its display, it would only waste memory.
                        let size = (rect.size * (whole.size / rect.size).min_element().min(1.0))
                            .round()
                            .max(Vec2::ONE);
                        let Some(lens) = view.aim(scene, rect, size) else { continue };
                        let window = Window {
                            rect,
                            size: size.as_uvec2().into(),
                            scale,
                            is_transparent: view.transparent,
                        };
                        view.frame.prepare(scene, &lens, &window, quality, limits.buffer_bytes, stats);
                        widgets.steps.push((scissor, Step::View(at_layer, at_layout)));
                    }
                    Shows::Widgets(canvas) => {
                        for (mark, picture) in &canvas.marks {
                            let placed = |vertex: &WidgetVertex| WidgetVertex {
                                position: rect.origin + vertex.position * scale,
                                ..*vertex
                            };
                            match mark {
                                Mark::Panel(place, color, opacity) => widgets.add(
                                    whole,
                                    scissor,
                                    WidgetVertex::of_rect(place.rect(rect, scale), *color, *opacity),
                                    picture,
                                ),
                                Mark::Triangles(range) => widgets.add(
                                    whole,
                                    scissor,
                                    canvas.vertices[range.clone()].iter().map(placed),
                                    picture,
                                ),
                            }
                        }
                    }
                }
            }
        }
    }

    /// Draws each view into images of its own, and then everything into `image`.
    pub(crate) fn encode(&mut self, scenes: &[Scene], image: &TextureView, tools: &mut Tools) {
        let Widgets { vertices, steps, stream } = &mut self.widgets;
        for (_, step) in steps.iter() {
            if let Step::View(layer, layout) = *step
                && let Some(view) = self.layers[layer].layouts[layout].view_mut()
            {
                view.frame.encode(&scenes[view.scene].settled, tools);
            }
        }
        let Tools { gpu, encoder, uploads, pipelines, white, stats, .. } = tools;
        let (stream, format) =
            (stream.get_or_insert_with(|| Stream::new(gpu, BufferUsages::VERTEX)), self.target.format());
        uploads.write(gpu, encoder, stream, vertices);
        let mut pass = gpu::pass(encoder, Some(attachment(image, Some(Vec4::W))), None);
        pass.set_vertex_buffer(0, stream.buffer.slice(..));
        for (Rect { origin, size }, step) in steps.iter() {
            pass.set_scissor_rect(origin.x as u32, origin.y as u32, size.x as u32, size.y as u32);
            match step {
                Step::View(layer, layout) => {
                    self.layers[*layer].layouts[*layout]
                        .view()
                        .inspect(|view| view.frame.finish(&mut pass, gpu, pipelines, format));
                }
                Step::Triangles(range, picture) => {
                    pass.set_pipeline(pipelines.flat(gpu, crate::frame::Flat::Widgets { format }));
                    pass.set_bind_group(0, &picture.as_ref().unwrap_or(white).0, &[]);
                    pass.draw(range.clone(), 0..1);
                }
            }
            stats.draw_calls += 1;
        }
    }
}
