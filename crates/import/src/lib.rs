//! FBX, glTF and OBJ in; a `.mesh`, its material file and its textures out.
//!
//! It draws nothing, and a game that ships cooked models does without it. `docs/models.md` is its manual.
//!
//! A reader for each format fills a [`Draft`](madang_model::Draft), and hands each mesh to one pipeline, which
//! completes, welds and orders it. Then come the settings file, the levels of detail and the images.
//!
//! ```
//! let knight = madang_import::Source::new("../../games/arena/models/knight.glb".as_ref(), &[]).load()?;
//! assert!(knight.model.clip("run").is_some());
//! # Ok::<(), madang_model::Error>(())
//! ```

mod batch;
mod budget;
mod cook;
mod fbx;
mod finder;
mod gltf;
mod images;
mod levels;
mod library;
mod material_file;
mod mirrors;
mod parsed;
mod settings;
mod source;
mod stamp;
mod surface;

pub use batch::{Job, plan, run};
pub use cook::Cooked;
pub use library::{Library, open};
pub use source::{Source, with_clips_of};
