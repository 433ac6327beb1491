//! What a layout of widgets shows.

use crate::{Picture, Place, Rect};
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use madang_model::Color;
use std::ops::Range;

/// A corner of a widget's triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct WidgetVertex {
    /// In points from the layout's top left.
    pub position: Vec2,
    /// Where it lies on its picture.
    pub uv: Vec2,
    /// Light and opacity. It multiplies the picture.
    pub color: [f32; 4],
}

impl WidgetVertex {
    /// The two triangles of a rectangle.
    pub(super) fn of_rect(rect: Rect, color: Color, opacity: f32) -> [Self; 6] {
        let corners = [Vec2::ZERO, Vec2::Y, Vec2::X, Vec2::X, Vec2::Y, Vec2::ONE];
        corners.map(|uv| Self {
            position: rect.origin + rect.size * uv,
            uv,
            color: color.0.extend(opacity).into(),
        })
    }
}

/// Panels and triangles, from the bottom up. They stay until it is cleared. A toolkit draws its widgets as triangles.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    pub(super) marks: Vec<(Mark, Option<Picture>)>,
    pub(super) vertices: Vec<WidgetVertex>,
}

#[derive(Clone, Debug)]
pub(super) enum Mark {
    Panel(Place, Color, f32),
    Triangles(Range<usize>),
}

impl Canvas {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.marks.clear();
        self.vertices.clear();
    }

    /// Adds a rectangle of one colour, or a picture that is multiplied by that.
    pub fn panel(&mut self, place: Place, color: Color, opacity: f32, picture: Option<&Picture>) {
        self.marks.push((Mark::Panel(place, color, opacity), picture.cloned()));
    }

    /// Whether any of it lies at a pixel, when it fills `rect`.
    pub(super) fn covers(&self, pixel: Vec2, rect: Rect, scale: f32) -> bool {
        let point = (pixel - rect.origin) / scale;
        let holds = |triangle: &[WidgetVertex; 3]| {
            let [a, b, c] = triangle.map(|corner| corner.position - point);
            let sides = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
            sides.iter().any(|&side| side > 0.0) != sides.iter().any(|&side| side < 0.0)
        };
        self.marks.iter().any(|(mark, _)| match mark {
            Mark::Panel(place, ..) => place.rect(rect, scale).contains(pixel),
            Mark::Triangles(range) => self.vertices[range.clone()].as_chunks().0.iter().any(holds),
        })
    }

    /// Adds triangles.
    pub fn triangles(
        &mut self,
        triangles: impl IntoIterator<Item = [WidgetVertex; 3]>,
        picture: Option<&Picture>,
    ) {
        let start = self.vertices.len();
        self.vertices.extend(triangles.into_iter().flatten());
        self.marks.push((Mark::Triangles(start..self.vertices.len()), picture.cloned()));
    }
}
