//! Draws scenes, with crowds of animated characters, into a window or an image.
//!
//! It knows no game, and reads no model's source: it takes [`Asset`](madang_model::Asset)s. `docs/rendering.md` is
//! its manual, and `examples/window.rs` a whole program.
//!
//! A [`Scene`] is a tree of objects that carry [`Figure`]s, [`Light`]s, [`Camera`]s and [`Effect`]s. A [`Display`]
//! stacks [`Layer`]s of [`Layout`]s, each of which shows a scene or widgets. A [`Renderer`] owns the GPU and draws.
//!
//! ```no_run
//! use madang_model::{Shape, Transform};
//! use madang_render::{Camera, Figure, Light, Renderer, Scene};
//!
//! let mut renderer = Renderer::new()?;
//! let teapot = renderer.model("teapot", || Ok(Shape::Teapot.model().into()))?;
//! let mut scene = Scene::new();
//! scene.add(Transform::IDENTITY, Figure::new(&teapot));
//! scene.add(Transform::at([1.0, 2.0, 1.0]).looking_at([0.0; 3]), Light::sun(2.0));
//! let camera = scene.add(Transform::at([0.0, 0.5, 1.5]).looking_at([0.0; 3]), Camera::default());
//!
//! let mut display = renderer.image([640, 360]);
//! display.show(camera);
//! renderer.draw(&mut display, &mut scene)?;
//! renderer.read(&display)?.save("teapot.png".as_ref())?;
//! # Ok::<(), madang_render::Error>(())
//! ```

mod display;
mod effect;
mod error;
mod frame;
mod gpu;
mod ground;
mod prefab;
mod renderer;
mod resources;
mod scene;
mod show;
#[cfg(feature = "window")]
mod window;

pub use display::{
    Anchor, Canvas, Display, Extent, Image, Layer, Layout, Place, Rect, Shows, View, WidgetVertex,
};
pub use effect::{Blend, Decal, Effect, EffectFile, Line, Particles, Running, Sprite, Trail};
pub use error::Error;
pub use gpu::Limits;
pub use ground::{Ground, GroundCell};
pub use prefab::Prefab;
pub use renderer::{Prepared, Quality, Renderer, Stats};
pub use resources::{Picture, Shader};
pub use scene::{
    Camera, Content, Figure, Hit, Light, LightKind, Look, Object, ObjectId, Play, Ray, Scene, Sky,
};
pub use show::{Show, ShowFile, Sources};
#[cfg(feature = "window")]
pub use window::{Input, Window};
