//! A file's layers.

use super::file::PanelFields;
use crate::*;
use madang_model::Color;

impl Show {
    /// A file that has none shows its first camera.
    pub(super) fn layers(
        &mut self,
        file: &ShowFile,
        sources: &impl Sources,
        renderer: &mut Renderer,
    ) -> Vec<Layer> {
        if file.fields.layers.is_empty() {
            let mut cameras: Vec<_> = file
                .fields
                .objects
                .iter()
                .filter(|(_, fields)| fields.camera.is_some())
                .map(|(name, _)| name)
                .collect();
            cameras.sort_by_key(|name| name.span().start);
            let view = View::new(cameras.into_iter().flat_map(|name| self.objects(name.get_ref())).copied());
            return vec![Layer::new("world", [Layout::new("main", Place::default(), view)])];
        }
        let layers = file.fields.layers.iter().map(|layer| Layer {
            hidden: layer.hidden,
            ..Layer::new(
                &layer.name,
                layer.layouts.iter().map(|fields| self.layout(fields.get_ref(), sources, renderer)),
            )
        });
        layers.collect()
    }

    fn layout(&mut self, fields: &PanelFields, sources: &impl Sources, renderer: &mut Renderer) -> Layout {
        let mut canvas = Canvas::default();
        let own = fields.image.as_ref().map(|_| (fields, Place::default()));
        let widgets = fields
            .widgets
            .iter()
            .map(|widget| (widget.get_ref(), widget.get_ref().place()))
            .filter(|(widget, _)| !widget.hidden);
        for (widget, place) in own.into_iter().chain(widgets) {
            let picture = widget
                .image
                .as_ref()
                .map(|path| renderer.picture(path.get_ref(), || self.image(path.get_ref(), sources)));
            canvas.panel(
                place,
                widget.fill.unwrap_or(Color::WHITE),
                widget.opacity.unwrap_or(1.0),
                picture.as_ref(),
            );
        }
        let mut view =
            View::new(fields.cameras.iter().flat_map(|name| self.objects(name.get_ref())).copied());
        view.transparent = fields.transparent;
        let shows = if fields.cameras.is_empty() { Shows::from(canvas) } else { view.into() };
        let fill = fields.fill.filter(|_| own.is_none()).map(|color| (color, fields.opacity.unwrap_or(1.0)));
        Layout { hidden: fields.hidden, fill, ..Layout::new(&fields.name, fields.place(), shows) }
    }
}
