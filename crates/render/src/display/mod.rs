//! Displays, their layers, and the layouts on those.

mod canvas;
mod compose;
mod image;
mod place;
mod target;
mod view;

pub use canvas::{Canvas, WidgetVertex};
pub use image::Image;
pub use place::{Anchor, Extent, Place, Rect};
pub(crate) use target::Target;
pub use view::View;

use crate::{ObjectId, Ray};
use glam::Vec2;
use madang_model::Color;

/// A window or an image.
pub struct Display {
    /// From the bottom up. Each is as large as the display.
    pub layers: Vec<Layer>,
    /// Pixels to a point, in which layouts and widgets are measured. A window keeps it at its screen's.
    pub scale: f32,
    pub(crate) target: Target,
    pub(crate) widgets: compose::Widgets,
}

/// Layouts that come and go together, such as the world, a HUD or a menu.
#[derive(Default)]
pub struct Layer {
    /// What a program finds it by.
    pub name: String,
    /// Whether it is left out.
    pub hidden: bool,
    /// From the bottom up.
    pub layouts: Vec<Layout>,
}

/// A rectangle of a layer. Nothing of it shows outside that.
pub struct Layout {
    /// What a program finds it by.
    pub name: String,
    /// Whether it is left out.
    pub hidden: bool,
    /// Where it is.
    pub place: Place,
    /// A colour and its opacity, behind what it shows.
    pub fill: Option<(Color, f32)>,
    /// What is in it.
    pub shows: Shows,
}

/// What a layout shows.
pub enum Shows {
    /// A scene, through one of several cameras.
    Scene(Box<View>),
    /// Flat shapes and pictures.
    Widgets(Canvas),
}

impl From<View> for Shows {
    fn from(view: View) -> Self {
        Self::Scene(Box::new(view))
    }
}

impl From<Canvas> for Shows {
    fn from(canvas: Canvas) -> Self {
        Self::Widgets(canvas)
    }
}

impl Layer {
    /// One that is shown.
    pub fn new(name: &str, layouts: impl IntoIterator<Item = Layout>) -> Self {
        Self { name: name.to_owned(), hidden: false, layouts: layouts.into_iter().collect() }
    }
}

impl Layout {
    /// One that is shown, with no fill.
    pub fn new(name: &str, place: Place, shows: impl Into<Shows>) -> Self {
        Self { name: name.to_owned(), hidden: false, place, fill: None, shows: shows.into() }
    }

    /// Its view, if it shows a scene.
    pub fn view(&self) -> Option<&View> {
        if let Shows::Scene(view) = &self.shows { Some(view) } else { None }
    }

    /// The same, to be changed.
    pub fn view_mut(&mut self) -> Option<&mut View> {
        if let Shows::Scene(view) = &mut self.shows { Some(view) } else { None }
    }

    /// Its widgets, if it shows those.
    pub fn canvas_mut(&mut self) -> Option<&mut Canvas> {
        if let Shows::Widgets(canvas) = &mut self.shows { Some(canvas) } else { None }
    }
}

impl Display {
    pub(crate) fn new(target: Target) -> Self {
        Self { layers: Vec::new(), scale: 1.0, target, widgets: compose::Widgets::default() }
    }

    /// Replaces its layers with one, `world`, whose one layout, `main`, shows the first scene through `camera`.
    pub fn show(&mut self, camera: ObjectId) {
        self.layers = vec![Layer::new("world", [Layout::new("main", Place::default(), View::new([camera]))])];
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.target.size()
    }

    /// Changes an image's size. A window's follows the window.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.target.resize(size);
    }

    /// The layer with this name.
    pub fn layer(&mut self, name: &str) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|layer| layer.name == name)
    }

    /// The lowest layout with this name.
    pub fn layout(&mut self, name: &str) -> Option<&mut Layout> {
        self.layers.iter_mut().flat_map(|layer| &mut layer.layouts).find(|layout| layout.name == name)
    }

    /// The top layout that shows something at a pixel. Between its widgets, one with no fill does not.
    pub fn layout_at(&self, pixel: Vec2) -> Option<&Layout> {
        let shown = self.layers.iter().filter(|layer| !layer.hidden).flat_map(|layer| &layer.layouts);
        shown.rev().find(|layout| {
            let rect = layout.place.rect(self.whole(), self.scale);
            let is_there = match &layout.shows {
                Shows::Widgets(canvas) if layout.fill.is_none() => canvas.covers(pixel, rect, self.scale),
                _ => true,
            };
            !layout.hidden && rect.contains(pixel) && is_there
        })
    }

    /// The ray through a pixel as it was last drawn, unless the top layout there shows no scene.
    pub fn ray(&self, pixel: Vec2) -> Option<Ray> {
        self.layout_at(pixel)?.view()?.ray(pixel)
    }

    fn whole(&self) -> Rect {
        Rect { origin: Vec2::ZERO, size: glam::UVec2::from(self.size()).as_vec2() }
    }
}
