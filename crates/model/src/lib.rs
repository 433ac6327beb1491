//! Models as a game uses them: meshes, materials, skeletons and clips, and the `.mesh` file that holds them.
//!
//! It reads no FBX, glTF or OBJ, which is `madang-import`'s work, and it draws nothing. Space is in metres, +Y up
//! and right-handed. A triangle's front is counter-clockwise, and V runs down an image.
//!
//! ```
//! use madang_model::{Pose, Shape};
//!
//! let teapot = Shape::Teapot.model();
//! let bounds = Pose::rest(&teapot).bounds(&teapot);
//! assert!(bounds.size().x > bounds.size().y);
//! ```

mod asset;
mod bounds;
mod clip;
mod color;
mod deform;
mod draft;
mod error;
mod material;
mod mipmaps;
mod model;
mod pose;
mod retarget;
mod rows;
mod shapes;
mod soundness;
mod tables;
mod teapot;
mod texture;
mod transform;
mod vertex;

pub use asset::Asset;
pub use bounds::Bounds;
pub use color::Color;
pub use deform::{Deformed, Posed};
pub use error::{Error, Problem};
pub use glam;
pub use material::{Alpha, Filter, Material, Shading, Slot, White, Wrap};
pub use pose::Pose;
pub use rows::*;
pub use shapes::Shape;
pub use tables::{Draft, Model};
pub use texture::{Role, Texture};
pub use transform::Transform;
pub use vertex::{Influences, Vertex};
